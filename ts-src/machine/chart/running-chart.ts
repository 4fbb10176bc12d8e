import { defaultContext } from "../context.js";
import type { Encode, Json } from "../control.js";
import { BUSY, READY } from "../dispatcher.js";
import type { Key } from "../events.js";
import type { MachineGraph } from "../graph.js";
import type { BaseMachine } from "../machine.js";
import type { Restore } from "../restore.js";
import { ACTIVE, bind, type Slot, type State, unfit } from "../state.js";
import { readChart, saveChart } from "./chart-control.js";
import { SECONDS } from "./clock-layout.js";
import { runningClocks } from "./clocks.js";
import type { CompiledChart } from "./compiled-chart.js";
import { describeChart } from "./describe.js";
import { Interpreter } from "./interpreter.js";

/** A new machine, with its own instance of each state. */
export function createChartMachine(chart: CompiledChart): BaseMachine {
  const states = new Array<State>(chart.runners.length);
  const machine = new RunningChart(chart, states);
  for (const node of chart.runners) {
    const state = node.create?.() as State;
    const problem = unfit(state);
    if (problem !== undefined) throw new Error(`Chart: what ${node.label} runs ${problem}`);
    chart.learn(node, state);
    bind(state, machine, node);
    states[node.instance] = state;
  }
  return machine;
}

/** The machine that `chart.create()` returns. */
class RunningChart extends Interpreter {
  get kind(): "chart" {
    return "chart";
  }

  get active(): readonly string[] {
    return this.configuration.names;
  }

  get ended(): boolean {
    return this.configuration.ended;
  }

  get leading(): State | undefined {
    const { runners } = this.configuration;
    return runners.length > 0 ? this.states[runners[0].instance] : undefined;
  }

  get eventNames(): ReadonlySet<string> | undefined {
    return this.context.eventNames ?? this.chart.eventNames;
  }

  is(state: string): boolean {
    const { tree } = this.chart;
    const { set } = this.configuration;
    const exact = tree.byPath.get(state);
    if (exact !== undefined) return set.has(exact);
    const found = tree.byKey.get(state) ?? tree.lookUp(String(state), tree.root);
    for (let i = 0; i < found.length; i++) if (set.has(found[i])) return true;
    if (found.length > 0) return false;
    throw this.error(`"${state}" is not a state.${tree.suggest(String(state), tree.root)}`);
  }

  tick(dt: number): void {
    if (this.phase !== READY || !(dt >= 0 && dt < Infinity)) throw this.tickError(dt);
    this.phase = BUSY;
    const only = this.configuration.only;
    if (only >= 0) {
      // The commonest case, without loops or calls: in an interpreter such as QuickJS they are most of the cost.
      const state = this.states[only];
      try {
        state.reason?.(this.owner, dt);
        if (this.work === undefined) state.act?.(this.owner, dt);
        else if (this.drain()) this.pass(true, dt);
      } catch (error) {
        this.fail(error, state.name);
      }
    } else if ((!this.configuration.watches || this.watch(dt)) && this.pass(false, dt)) this.pass(true, dt);
    if (this.work === undefined) this.phase = READY;
    else this.finish();
  }

  tickLong(dt: number): void {
    this.phase = BUSY;
    if ((!this.configuration.watches || this.watch(dt)) && this.pass(false, dt)) this.pass(true, dt);
    this.finish();
  }

  send(type: Key, payload?: unknown): void {
    const swap = this.configuration.swaps.get(type);
    if (swap === undefined || this.phase !== READY || this.context !== defaultContext) {
      this.post(type, payload, undefined);
      return;
    }
    // A swap that no context hears of is `exit` and `enter` written out: an interpreter pays dearly for calls.
    const { states, owner } = this;
    const from = states[swap.from.instance];
    const to = states[swap.to.instance];
    const event = payload === undefined ? swap.bare : { type, payload };
    this.phase = BUSY;
    this.depth = 1;
    from[ACTIVE] = false;
    if (from.onExit !== undefined || this.unentered !== undefined) this.exit(swap.from.name, from);
    this.configuration = swap.next;
    to[ACTIVE] = true;
    try {
      to.onEnter?.(owner, event as never);
    } catch (error) {
      this.failToEnter(error, swap.to.name, to, event);
    }
    this.depth = 0;
    if (this.work === undefined) this.phase = READY;
    else this.finish();
  }

  post(type: Key, payload: unknown, sender: string | undefined): void {
    const swap = this.configuration.swaps.get(type);
    if (swap === undefined || this.phase !== READY || this.context.trace !== undefined) {
      super.post(type, payload, sender);
      return;
    }
    // An event that has led somewhere from here before needs neither checking nor selecting.
    const { from, to } = swap;
    this.phase = BUSY;
    this.depth = 1;
    this.exit(from.name, this.states[from.instance]);
    this.configuration = swap.next;
    this.enter(to.name, this.states[to.instance], payload === undefined ? swap.bare : { type, payload });
    this.finish();
  }

  untilTimer(): number {
    const left = runningClocks(this).map((clock) => this.clocks[clock + SECONDS] - this.clocks[clock]);
    return Math.min(super.untilTimer(), ...left);
  }

  skip(seconds: number): void {
    super.skip(seconds);
    for (const clock of runningClocks(this)) this.clocks[clock] += seconds;
  }

  twin(): BaseMachine {
    return createChartMachine(this.chart);
  }

  describe(): MachineGraph {
    return describeChart(this.chart);
  }

  statePaths(): ReadonlyMap<string, unknown> {
    return this.chart.tree.byPath;
  }

  protected ownStates(): Iterable<State> {
    return this.states;
  }

  protected validate(): void {
    if (this.eventNames === this.chart.eventNames) return;
    for (const [event, node] of this.chart.handled) this.checkEvent(event, `${node.label} handles`);
  }

  protected saveOwn(encode: Encode): Record<string, Json> {
    return saveChart(this, encode);
  }

  protected readOwn(restore: Restore): () => void {
    return readChart(this, restore);
  }

  /** Runs `reason` or `act` on each state that is active now and stays so. False when the tick must end. */
  private pass(acting: boolean, dt: number): boolean {
    const { runners } = this.configuration;
    const { states, owner } = this;
    const { longTick } = this.context;
    let gone: readonly Slot[] | undefined;
    for (let i = 0; i < runners.length; i++) {
      const node = runners[i];
      if (gone?.includes(node)) continue;
      const state = states[node.instance];
      const share = longTick?.isNew(state) ? longTick.step : dt;
      try {
        if (acting) state.act?.(owner, share);
        else state.reason?.(owner, share);
      } catch (error) {
        this.fail(error, node.name);
      }
      const work = this.work;
      if (work === undefined) continue;
      if (!this.drain()) return false;
      gone = gone?.concat(work.exited) ?? work.exited;
    }
    return true;
  }
}
