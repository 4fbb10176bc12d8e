import type { AnyEvent, Key } from "../events.js";
import type { StateChange } from "./state-change.js";
import type { StateNode, Transition } from "./state-node.js";

/** Beyond this many, configurations are worked out afresh, so that parallel regions cannot fill memory. */
const MAX_CACHED = 8_192;

/** The commonest transition: from one instance to another, with no action, clock or completion. */
export interface SimpleTransition {
  readonly from: StateNode;
  readonly to: StateNode;
  readonly next: ActiveStates;
  /** The event, for whenever it has no payload. */
  readonly eventWithoutPayload: AnyEvent;
}

/** A set of active states, with all that a tick needs of it worked out. Machines in the same states share one. */
export class ActiveStates {
  readonly set: ReadonlySet<StateNode>;
  readonly leaves: readonly StateNode[];
  readonly names: readonly string[];
  /** Those with an instance. */
  readonly nodesWithInstance: readonly StateNode[];
  readonly listeners: readonly StateNode[];
  /** Inner states first, which settles ties. */
  readonly timers: readonly Transition[];
  readonly heldConditions: readonly Transition[];
  /** Whether there is an `always` to poll, or may be a withheld transition to try again. */
  readonly needsPolling: boolean;
  /** Whether a tick has anything to do before `reason`. */
  readonly needsTimersOrPolling: boolean;
  /** The instance that is all that a tick has to run, or -1. */
  readonly onlyInstanceIndex: number;
  readonly changes = new Map<Transition, StateChange>();
  /** The plans of events that lead to the same place every time, with nothing to ask on the way. */
  readonly changesByEvent = new Map<Key, StateChange>();
  /** Those among them that do nothing but exit one state and enter another. */
  readonly simpleTransitions = new Map<Key, SimpleTransition>();

  constructor(
    /** In declaration order, the root first. */
    readonly nodes: readonly StateNode[],
    readonly ended: boolean,
    readonly cached: boolean,
  ) {
    const live = ended ? [] : nodes;
    this.set = new Set(nodes);
    this.leaves = nodes.filter((node) => node.children.length === 0);
    this.names = Object.freeze(this.leaves.map((node) => node.name));
    this.nodesWithInstance = nodes.filter((node) => node.instanceIndex >= 0);
    this.listeners = live.filter((node) => node.hasOnEvent);
    this.timers = [...live]
      .sort((a, b) => a.lastDescendantOrder - b.lastDescendantOrder || b.order - a.order)
      .flatMap((node) => node.after);
    this.heldConditions = live.flatMap((node) => node.always.filter((each) => each.duration !== undefined));
    this.needsPolling = live.some((node) => node.hasCanExit || node.always.length > 0);
    this.needsTimersOrPolling = this.needsPolling || this.timers.length > 0;
    this.onlyInstanceIndex =
      this.nodesWithInstance.length === 1 && !this.needsTimersOrPolling
        ? this.nodesWithInstance[0].instanceIndex
        : -1;
  }

  /** Notes an event whose outcome depends on nothing but these states. A chart that `remembers` has no swaps. */
  cacheEvent(event: Key, change: StateChange, hasHistoryOrPush: boolean): void {
    this.changesByEvent.set(event, change);
    if (hasHistoryOrPush) return;
    const { transitions, exits, entries, next } = change;
    if (transitions.length !== 1 || exits.length !== 1 || entries.length !== 1) return;
    const [[{ action }], [from], [to]] = [transitions, exits, entries];
    if (action || this.listeners.length > 0 || from.instanceIndex < 0 || to.instanceIndex < 0) return;
    if (to.timedTransitions.length === 0 && !to.final && !next.needsPolling)
      this.simpleTransitions.set(event, {
        from,
        to,
        next,
        eventWithoutPayload: { type: event, payload: undefined },
      });
  }
}

/** The configurations that a chart's machines have been in. */
export class ActiveStatesCache {
  /** Before start and after stop. */
  readonly stopped = new ActiveStates([], false, false);
  /** Restored after its end, into a chart that has no final state for it. */
  readonly endedWithoutFinalState = new ActiveStates([], true, false);
  private readonly known = new Map<string, ActiveStates>();

  of(nodes: readonly StateNode[]): ActiveStates {
    const key = nodes.map((node) => node.order).join();
    let found = this.known.get(key);
    if (found === undefined) {
      found = new ActiveStates(nodes, !nodes[0].parallel && nodes[1].final, this.known.size < MAX_CACHED);
      if (found.cached) this.known.set(key, found);
    }
    return found;
  }

  /** For when an instance has shown a hook that its state was not known to have. */
  clear(): void {
    this.known.clear();
  }
}
