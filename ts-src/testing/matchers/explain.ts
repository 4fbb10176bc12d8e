import type { GraphState, GraphTransition, MachineGraph } from "../../machine/graph.js";
import type { NpcActor } from "../host/npc-actor.js";
import type { TraceCount } from "../host/npc-history.js";

/** For each transition that leads to a state, a line on why it has not put the NPC there. */
export function explain(npc: NpcActor, state: string): string[] {
  const machine = npc.history.script?.machine;
  if (npc.halted) return ["A script error has stopped it: see its logs."];
  if (!npc.active) return ["It is not enabled."];
  if (!machine || !npc.lifetime?.handle) return ["It has not started. Take a step first."];
  const graph = machine.describe();
  const wanted = findState(graph, state);
  const incoming = graph.transitions.filter(
    ({ source, targets }) =>
      !source?.startsWith(`${wanted?.path}.`) && targets.some((path) => enters(graph, path, wanted)),
  );
  if (incoming.length === 0)
    return [`No listed transition leads to ${state}, and no state has switched to it just now.`];
  return incoming.map(
    (transition) =>
      `${transition.source ?? "any state"} -> ${transition.targets.join(" + ")} (${transition.label}): ${why(npc, graph, transition)}.`,
  );
}

/** By its name, or by its path. */
export function findState(graph: MachineGraph, state: string): GraphState | undefined {
  return graph.states.find(({ name, path }) => name === state || path === state);
}

/** Whether going to the state at `path` can make `wanted` active. */
function enters(graph: MachineGraph, path: string, wanted: GraphState | undefined): boolean {
  const state = graph.states.find((each) => each.path === path);
  if (!state || !wanted) return false;
  if (`${path}.`.startsWith(`${wanted.path}.`)) return true;
  if (state.type.endsWith("History"))
    return state.parent === null || wanted.path.startsWith(`${state.parent}.`);
  const children = graph.states.filter(({ parent, type }) => parent === path && !type.endsWith("History"));
  const next = state.type === "parallel" ? children.map((child) => child.path) : (state.initial ?? []);
  return next.some((child) => enters(graph, child, wanted));
}

function why(npc: NpcActor, graph: MachineGraph, transition: GraphTransition): string {
  const all = [...npc.history.traceCounts.values()].sort((a, b) => b.order - a.order);
  const own = all.find(({ trace }) => "id" in trace && trace.id === transition.id);
  if (own?.trace.kind === "withheld") return `exit was withheld by ${own.trace.by} ${times(own)}`;
  if (own?.trace.kind === "refused") return `its guard said no ${times(own)}`;
  if (own) return `it fired ${times(own)}, but the NPC has moved on`;
  const other = all.find(
    ({ trace }) =>
      "event" in trace && transition.event !== undefined && String(trace.event) === transition.event,
  );
  if (other?.trace.kind === "ignored") {
    return `${transition.event} came ${times(other)}, but was ignored in ${other.trace.active.join(" + ")}`;
  }
  if (other?.trace.kind === "transition") {
    return `${transition.event} came ${times(other)}, but another transition took it, from ${other.trace.from.join(" + ")}`;
  }
  const source = graph.states.find(({ path }) => path === transition.source);
  const cause = {
    event: other
      ? `${transition.event} came while its source was not active`
      : `the event ${transition.event} never came`,
    timer: "its timer has not run out",
    always: "its condition has not held for long enough",
    done: `${transition.source} has not completed`,
  }[transition.trigger];
  if (!source || npc.history.entered.includes(source.name)) return cause;
  return transition.trigger === "event"
    ? `${cause}, and ${source.name} was never active`
    : `${source.name} was never active`;
}

function times({ count, lastTime }: TraceCount): string {
  return count === 1 ? `at ${lastTime} s` : `${count} times, last at ${lastTime} s`;
}
