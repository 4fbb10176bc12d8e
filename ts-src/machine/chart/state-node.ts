import type { Cause } from "../context.js";
import type { Duration } from "../duration.js";
import type { AnyEvent, Key } from "../events.js";
import type { Slot } from "../state.js";

/** A compiled transition. */
export interface Transition {
  readonly id: string;
  readonly source: StateNode;
  readonly targets: readonly StateNode[];
  readonly cause: Cause;
  readonly event: string | undefined;
  readonly when: ((owner: unknown, event: AnyEvent | undefined) => boolean) | undefined;
  readonly action: ((owner: unknown, event: AnyEvent | undefined) => void) | undefined;
  /** Its targets are all inside its source, so it exits only what must change. */
  readonly local: boolean;
  readonly force: boolean;
  readonly push: boolean;
  readonly pop: boolean;
  /** A timer's length, or how long an `always` guard must hold. */
  readonly duration: Duration<unknown> | undefined;
  /** Where its clock is among a machine's clocks, if it has a duration. */
  readonly clockIndex: number;
}

/** A compiled state, shared by every machine of its chart. */
export class StateNode implements Slot {
  readonly parentSequence = undefined;
  readonly path: string;
  /** Its key, or its path where keys repeat. */
  name: string;
  /** The `order` of its last descendant. */
  lastDescendantOrder: number;
  readonly children: StateNode[] = [];
  readonly histories: StateNode[] = [];
  parallel = false;
  final = false;
  history: "shallow" | "deep" | undefined = undefined;
  initial: readonly StateNode[] = [];
  /** The root of the chart or sub-chart that declared it. */
  scope: StateNode = this;
  create: (() => unknown) | undefined = undefined;
  /** Where its instance is among a machine's states, or -1. */
  instanceIndex = -1;
  /** Whether an instance has had `canExit`. */
  hasCanExit = false;
  /** Whether an instance has had `onEvent`. */
  hasOnEvent = false;
  readonly on = new Map<Key, Transition[]>();
  readonly any = new Map<Key, Transition[]>();
  readonly always: Transition[] = [];
  readonly after: Transition[] = [];
  readonly done: Transition[] = [];
  /** Its timers and held conditions. */
  readonly timedTransitions: Transition[] = [];
  /** What `goBack()` takes. */
  back: Transition | undefined = undefined;
  /** The last search that came through here. It spares a search a set of visited states. */
  lastSearch = 0;

  constructor(
    readonly key: string,
    readonly parent: StateNode | undefined,
    /** Its place in declaration order, parents first. */
    readonly order: number,
  ) {
    this.path = parent?.path ? `${parent.path}.${key}` : key;
    this.name = key;
    this.lastDescendantOrder = order;
  }

  /** True for a proper descendant. */
  contains(other: StateNode): boolean {
    return other.order > this.order && other.order <= this.lastDescendantOrder;
  }

  /** How messages call it. */
  get label(): string {
    return this.parent === undefined ? "the chart" : `state "${this.path}"`;
  }
}

export const byOrder = (a: StateNode, b: StateNode): number => a.order - b.order;

/** Whether two states lie in different regions of a parallel state. */
export function inSeparateRegions(a: StateNode, b: StateNode): boolean {
  // A history state can stand for any part of its parent.
  const [x, y] = [a, b].map((node) => (node.history ? (node.parent as StateNode) : node));
  if (x === y || x.contains(y) || y.contains(x)) return false;
  let common = x.parent as StateNode;
  while (!common.contains(y)) common = common.parent as StateNode;
  return common.parallel;
}
