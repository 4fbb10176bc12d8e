import type { Cause } from "./context.js";

/** A machine's states and transitions as plain data, for coverage and diagrams. */
export interface MachineGraph {
  readonly kind: "fsm" | "parallel" | "chart";
  /** Paths of the states that the machine starts in. */
  readonly initial: readonly string[];
  /** Parents first, in declaration order. */
  readonly states: readonly GraphState[];
  readonly transitions: readonly GraphTransition[];
}

/** One state of a {@link MachineGraph}. */
export interface GraphState {
  readonly path: string;
  /** The name that `active` and the context use: its own name, or its path if another state has that name. */
  readonly name: string;
  /** Null at the top level. */
  readonly parent: string | null;
  readonly type: "leaf" | "compound" | "parallel" | "final" | "shallowHistory" | "deepHistory";
  /** Where a compound or history state leads by default. */
  readonly initial?: readonly string[];
}

/** One transition of a {@link MachineGraph}. */
export interface GraphTransition {
  readonly id: string;
  /** Null when it applies in every state. */
  readonly source: string | null;
  readonly targets: readonly string[];
  readonly trigger: Exclude<Cause, "request">;
  readonly event?: string;
  readonly label: string;
  /** The guard's source code, if it has no name to put in the label. */
  readonly guard?: string;
}
