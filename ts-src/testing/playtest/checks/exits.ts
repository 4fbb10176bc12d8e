import { flatGraph, pathOfNode } from "../../../machine/flat-graph.js";
import type { GraphState, GraphTransition, MachineGraph } from "../../../machine/graph.js";
import { FAILURE_EVENTS } from "./activity.js";

/** The events by which a ready-made state tells how its work has ended. */
const OUTCOME_EVENTS = ["Arrived", "TargetEscaped", ...FAILURE_EVENTS];

const contains = (outer: string | null, path: string): boolean =>
  outer === null || `${path}.`.startsWith(`${outer}.`);
const isOutcome = ({ event = "" }: GraphTransition): boolean => OUTCOME_EVENTS.includes(event);

/** The ways out of one state of a machine. One that leads to a final state, as death does, does not count. */
export class Exits {
  readonly path: string;
  private readonly own: readonly GraphTransition[];
  private readonly inherited: readonly GraphTransition[];

  constructor(
    private readonly graph: MachineGraph,
    name: string,
  ) {
    const { states, transitions } = graph;
    const path = states.find((state) => state.name === name)?.path ?? name;
    const isFinal = (target: string) =>
      states.some((state) => state.path === target && state.type === "final");
    const counted = transitions.filter((each) => !(each.trigger === "event" && each.targets.some(isFinal)));
    this.path = path;
    this.own = counted.filter(({ source }) => source === path);
    this.inherited = counted.filter(({ source }) => source !== path && contains(source, path));
  }

  /** Whether something is meant to follow when its work ends. */
  get awaitsOutcome(): boolean {
    return (
      this.own.some((each) => each.trigger === "done" || isOutcome(each)) ||
      this.inherited.some(({ event }) => event === "Arrived" || event === "TargetEscaped")
    );
  }

  get hasOwn(): boolean {
    return this.own.length > 0;
  }

  /** Whether the game or a sensor can take it out. */
  get canBeSentOut(): boolean {
    return this.own.some((each) => each.trigger === "event" && !isOutcome(each));
  }

  /** Whether a transition that stays in the state may change the NPC's memory meanwhile. */
  get hasSideEffects(): boolean {
    return this.graph.transitions.some(
      ({ targets, label }) => targets.length === 0 && !label.includes("(pop)"),
    );
  }

  /** Whether a running leaf of its tree is a wait, or has later steps waiting for it. */
  holdsUpTree(leaves: readonly string[]): boolean {
    const { nodes } = flatGraph(this.graph);
    return nodes.some((node) => {
      if (!contains(this.path, node.id) || !leaves.includes(node.name ?? node.id)) return false;
      const steps = nodes.filter(({ parent }) =>
        nodes.some(({ id, kind }) => id === parent && kind === "sequence"),
      );
      const step = steps.find(({ id }) => pathOfNode(id) === node.id);
      return (
        node.kind.startsWith("wait") ||
        (step !== undefined && steps.filter(({ parent }) => parent === step.parent).at(-1) !== step)
      );
    });
  }
}

/** The states that a transition leads to and none leads out of, but that are not final. A `ParallelFSM` does not list all of its transitions. */
export function deadEndsOf({ kind, states, transitions }: MachineGraph): string[] {
  if (kind !== "chart") return [];
  const isDeadEnd = ({ type, path }: GraphState) =>
    type === "leaf" &&
    transitions.some(({ targets }) => targets.includes(path)) &&
    !transitions.some(
      ({ source, targets, label }) =>
        contains(source, path) && (label.includes("(pop)") || targets.some((to) => to !== path)),
    );
  return states.filter(isDeadEnd).map(({ name }) => name);
}
