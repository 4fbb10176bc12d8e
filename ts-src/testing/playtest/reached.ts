import type { MachineGraph } from "../../machine/graph.js";
import type { NpcCore, NpcTrace } from "../../npc/core.js";

/** Something that a run can reach: a kind, an NPC type and an id, as JSON. */
export type Landmark = string;

/** A transition that is taken for the 2nd, 3rd, 4th or 8th time is new ground too, as the third blow that ends a fight is. */
const NOTABLE_COUNTS = [2, 3, 4, 8];

/** Collects the states, transitions and failures that one run reaches, and when it first does. */
export class Reached {
  readonly times = new Map<Landmark, number>();
  /** The machine of each type that has run. */
  readonly graphs = new Map<string, MachineGraph>();
  private readonly counts = new Map<Landmark, number>();

  constructor(private readonly now: () => number) {}

  noteState(npc: NpcCore, state: string): void {
    if (npc.machine && !this.graphs.has(npc.type.name))
      this.graphs.set(npc.type.name, npc.machine.describe());
    this.add("state", npc, state);
  }

  noteTrace(npc: NpcCore, trace: NpcTrace): void {
    if (trace.kind === "visited") this.add("node", npc, trace.id);
    else if (trace.kind === "failed") this.add("failure", npc, `${trace.state} ${trace.reason}`);
    else if (trace.kind === "stuck") this.add("stuck", npc, `${npc.machine?.active} ${trace.reason}`);
    else if (trace.kind === "ignored") this.add("ignored", npc, `${trace.active} ${String(trace.event)}`);
    else if (trace.kind === "transition") {
      if (trace.id !== undefined) this.add("transition", npc, trace.id);
      // One transition of a parent state is another situation in each of its children.
      this.add("change", npc, `${npc.machine?.active} ${trace.to}`);
      const key = `${npc.entity.name} ${trace.id ?? trace.to}`;
      const count = (this.counts.get(key) ?? 0) + 1;
      this.counts.set(key, count);
      if (NOTABLE_COUNTS.includes(count)) this.add("repeat", npc, `${trace.id ?? trace.to} ${count}`);
    }
  }

  private add(kind: string, npc: NpcCore, id: string): void {
    const landmark = JSON.stringify([kind, npc.type.name, id]);
    if (!this.times.has(landmark)) this.times.set(landmark, this.now());
  }
}

export const readLandmark = (landmark: Landmark): [kind: string, type: string, id: string] =>
  JSON.parse(landmark);

/** How much it is worth to go on from a landmark. A state is more than one more way into it. */
export function worthOf(landmark: Landmark): number {
  const [kind] = readLandmark(landmark);
  return kind === "state" || kind === "node" ? 12 : kind === "transition" || kind === "failure" ? 3 : 1;
}
