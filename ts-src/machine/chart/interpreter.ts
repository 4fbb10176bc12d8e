import type { AnyEvent, Request } from "../events.js";
import { BaseMachine } from "../machine.js";
import type { Slot, State } from "../state.js";
import { describeLoop, MAX_CHAIN, MAX_JOBS } from "../work.js";
import { SECONDS } from "./clock-layout.js";
import { advanceClocks, earliestDue, spend, startClock, startClocks } from "./clocks.js";
import type { CompiledChart } from "./compiled-chart.js";
import type { Configuration } from "./configuration.js";
import type { Node, Transition } from "./node.js";
import { findPushed, type Plan, Planner, withoutConflicts } from "./plan.js";
import { allows, firstAllowed, isUnconditional, isWithheld, selectAlways, selectForEvent } from "./select.js";

/** A transition that waits for `canExit`. */
export interface Pending {
  readonly transition: Transition;
  readonly event: AnyEvent | undefined;
}

const NO_CLOCKS: number[] = [];

/** Takes a chart's transitions. Holds only what differs between the machines of one chart. */
export abstract class Interpreter extends BaseMachine {
  configuration: Configuration;
  readonly clocks: number[];
  /** What each history state stands for, and what each pushed state interrupted. */
  recall: Map<Node, readonly Node[]> | undefined = undefined;
  /** Oldest first. */
  pending: readonly Pending[] | undefined = undefined;
  /** While a timer fires: the seconds of this tick that came after it. */
  overshoot = 0;
  /** While a tick's timers and `always` are handled: its `dt`. */
  private passing = 0;

  constructor(
    readonly chart: CompiledChart,
    readonly states: readonly State[],
  ) {
    super();
    this.configuration = chart.configurations.stopped;
    this.clocks = chart.clockSpace === 0 ? NO_CLOCKS : new Array<number>(chart.clockSpace).fill(0);
  }

  get headStart(): number {
    // Its state was entered in this tick, and so gets one step of a long one.
    return this.overshoot - Math.max(0, this.passing - (this.context.longTick?.lag ?? 0));
  }

  planner(): Planner {
    return new Planner(this.chart.configurations, this.configuration, this.recall);
  }

  planFor(transition: Transition): Plan {
    const { plans, shared } = this.configuration;
    let plan = plans.get(transition);
    if (plan === undefined) {
      plan = this.planner().plan([transition]);
      if (shared && plan.next.shared && !plan.recalls) plans.set(transition, plan);
    }
    return plan;
  }

  enterNode(node: Node, event: AnyEvent | undefined, resumed?: boolean): void {
    if (node.parent !== undefined) {
      this.enter(node.name, node.instance < 0 ? undefined : this.states[node.instance], event, resumed);
    }
    // After onEnter, so that a computed length sees what that hook has set.
    if (node.clocked.length > 0) startClocks(this, node);
    if (node.final) this.completeAncestors(node);
  }

  /** Takes withheld transitions that may now go, and `always` transitions, until none is left. */
  settle(): void {
    while (!this.configuration.ended) {
      if (this.pending !== undefined && this.retry(undefined) !== undefined) continue;
      const selected = this.configuration.polls ? selectAlways(this) : undefined;
      if (selected === undefined || !this.extendChain("always")) return;
      const plan = this.merge(withoutConflicts(selected.map((transition) => this.planFor(transition))));
      for (const taken of plan.transitions) if (taken.duration !== undefined) startClock(this, taken, 0);
      this.execute(plan, undefined);
      if (plan.exits.length === 0) return;
    }
  }

  protected enterInitial(): void {
    this.recall = undefined;
    this.depth = 1;
    this.configuration = this.chart.initial;
    for (const node of this.configuration.nodes) this.enterNode(node, undefined);
    this.settle();
  }

  protected exitAll(): void {
    const { nodes } = this.configuration;
    for (let i = nodes.length - 1; i > 0; i--) this.exitNode(nodes[i]);
    this.configuration = this.chart.configurations.stopped;
    this.pending = undefined;
  }

  protected deliver(event: AnyEvent): void {
    const from = this.configuration;
    const { listeners } = from;
    for (let i = 0; i < listeners.length; i++) this.notify(this.states[listeners[i].instance], event);
    const plan = from.shortcuts.get(event.type) ?? this.planForEvent(event);
    if (plan === undefined) return;
    this.execute(plan, event);
    if (plan.next.polls || this.pending !== undefined) this.settle();
  }

  protected grant(request: Request, source: Slot | undefined): void {
    const node = source as Node;
    if (this.configuration.ended) return;
    const back =
      request === "back" && node.back && allows(this, node.back, undefined) ? node.back : undefined;
    const transition = request === "back" ? back : firstAllowed(this, node.done, undefined);
    // A state that is done no longer holds anything up, and what waited for it came first.
    const waited = request === "complete" || back ? this.retry(node) : undefined;
    if (transition !== undefined && !waited?.exits.includes(node) && !this.configuration.ended) {
      const plan = this.planFor(transition);
      if (isWithheld(this, plan, node)) this.withhold(transition, undefined);
      else this.execute(plan, undefined);
    } else if (waited === undefined) return;
    this.settle();
  }

  /** The part of a tick before `reason`. False when the tick must end. */
  protected watch(dt: number): boolean {
    let going = true;
    if (dt > 0 && advanceClocks(this, dt)) going = this.fireTimers(dt);
    if (!going || !this.configuration.polls) return going && (this.work === undefined || this.drain());
    this.passing = dt;
    this.settle();
    going = this.work === undefined || this.drain();
    this.depth = 0;
    this.passing = 0;
    return going;
  }

  private fireTimers(dt: number): boolean {
    let going = true;
    let chain: string[] | undefined;
    this.passing = dt;
    for (let fired = 1; going; fired++) {
      const timer = earliestDue(this);
      if (timer === undefined) break;
      this.overshoot = spend(this, timer, dt);
      // Timers that take time are catching up with a long tick; only those that take none can be a loop.
      const instant = this.clocks[timer.clock + SECONDS] === 0;
      chain = instant ? [...(chain ?? []), `${timer.source.name} (after)`] : undefined;
      this.depth = 1;
      if (chain !== undefined && chain.length > MAX_CHAIN) this.runAway(describeLoop(chain));
      else if (fired > MAX_JOBS) this.runAway(`more than ${MAX_JOBS} timers in one tick, last "${timer.id}"`);
      else {
        this.execute(this.planFor(timer), undefined);
        this.settle();
      }
      going = this.work === undefined || this.drain();
    }
    this.depth = this.passing = this.overshoot = 0;
    return going;
  }

  private planForEvent(event: AnyEvent): Plan | undefined {
    const from = this.configuration;
    const selected = from.ended ? [] : selectForEvent(this, event);
    if (selected.length === 0) {
      this.context.trace?.({ kind: "ignored", event: event.type, active: from.names });
      return undefined;
    }
    const plans = withoutConflicts(selected.map((transition) => this.planFor(transition)));
    const free = plans.filter((plan) => !isWithheld(this, plan, undefined));
    for (const plan of plans) if (!free.includes(plan)) this.withhold(plan.transitions[0], event);
    if (free.length === 0) return undefined;
    const plan = this.merge(free);
    const constant = selected.every((transition) => from.plans.has(transition));
    if (constant && plan.next.shared && isUnconditional(this, event))
      from.learn(event.type, plan, this.chart.remembers);
    return plan;
  }

  private merge(plans: readonly Plan[]): Plan {
    return plans.length === 1 ? plans[0] : this.planner().plan(plans.map((plan) => plan.transitions[0]));
  }

  private withhold(transition: Transition, event: AnyEvent | undefined): void {
    const others = this.pending?.filter((each) => each.transition !== transition) ?? [];
    this.pending = [...others, { transition, event }];
  }

  /** Takes the oldest withheld transition that may now go. */
  private retry(willing: Node | undefined): Plan | undefined {
    const pending = this.pending;
    for (let i = 0; pending !== undefined && i < pending.length; i++) {
      const plan = this.planFor(pending[i].transition);
      if (isWithheld(this, plan, willing)) continue;
      this.keepPending((each) => each !== pending[i]);
      this.execute(plan, pending[i].event);
      return plan;
    }
    return undefined;
  }

  private keepPending(wanted: (pending: Pending) => boolean): void {
    const kept = this.pending?.filter(wanted);
    this.pending = kept?.length ? kept : undefined;
  }

  private execute(plan: Plan, event: AnyEvent | undefined): void {
    const { transitions, exits, entries } = plan;
    if (this.context.trace !== undefined) this.traceTaken(plan, event);
    if (this.chart.remembers) this.remember(plan);
    for (let i = 0; i < exits.length; i++) this.exitNode(exits[i]);
    this.configuration = plan.next;
    if (this.pending !== undefined) this.dropPending(plan);
    for (let i = 0; i < transitions.length; i++) {
      const { action, source } = transitions[i];
      try {
        action?.(this.owner, event);
      } catch (error) {
        this.fail(error, source.name || undefined);
      }
    }
    for (let i = 0; i < entries.length; i++) this.enterNode(entries[i], event, plan.resumed?.has(entries[i]));
  }

  private dropPending({ exits, next }: Plan): void {
    this.keepPending(({ transition }) => !next.ended && !exits.includes(transition.source));
  }

  private exitNode(node: Node): void {
    if (node.instance >= 0) this.exit(node.name, this.states[node.instance]);
    else {
      this.work?.dropRequestsOf(node);
      this.exit(node.name, undefined);
    }
  }

  private remember({ transitions, exits, entries, records, recalls }: Plan): void {
    this.recall ??= new Map();
    const { recall, configuration } = this;
    for (const [history, nodes] of records ?? []) recall.set(history, nodes);
    // A state that is entered afresh has interrupted nothing. One that restarts, or is returned to, still has.
    if (!recalls) for (const node of entries) if (!configuration.set.has(node)) recall.delete(node);
    for (const transition of transitions) {
      if (transition.pop) recall.delete(findPushed(transition.source, configuration, recall) as Node);
      if (!transition.push) continue;
      const own = transitions.length === 1 ? exits : this.planFor(transition).exits;
      const left = configuration.leaves.filter((leaf) => own.includes(leaf));
      for (const target of transition.targets) {
        const pushed = target.history ? (target.parent as Node) : target;
        if (!configuration.set.has(pushed)) recall.set(pushed, left);
      }
    }
  }

  private completeAncestors(final: Node): void {
    const { set } = this.configuration;
    // A region that this transition has yet to enter will do the completing itself.
    const finished = (node: Node): boolean =>
      node.parallel
        ? node.children.every(finished)
        : node.final ||
          node.children.some((child) => child.final && set.has(child) && child.order <= final.order);
    for (let node = final.parent; node?.parent !== undefined && finished(node); node = node.parent) {
      if (node.done.length > 0)
        this.enqueue({ kind: "complete", source: node, names: [], depth: this.depth });
      if (!node.parent.parallel) return;
    }
  }

  private traceTaken({ transitions, entries }: Plan, event: AnyEvent | undefined): void {
    for (const { id, source, targets, cause, pop } of transitions) {
      const to = pop ? entries.filter((node) => node.children.length === 0) : targets;
      this.context.trace?.({
        kind: "transition",
        id: cause === "request" ? undefined : id,
        from: source.parent ? [source.path] : this.configuration.leaves.map((leaf) => leaf.path),
        to: to.map((node) => node.path),
        cause,
        event: event?.type,
      });
    }
  }
}
