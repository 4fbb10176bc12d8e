import type { LevelView } from "../protocol.js";
import type { Body, Place } from "./moment.js";

/** An NPC that is this near to a slot, or whose goal is, may be using it. */
const NEAR_METRES = 1.5;

/** A slot of a marked place. */
export interface Slot extends Place {
  readonly name: string;
  readonly kind: string;
  readonly index: number;
  readonly forward: Place;
}

const known = new WeakMap<LevelView, Slot[]>();

export function slotsOf(level: LevelView | undefined): Slot[] {
  if (!level?.places) return [];
  const slots =
    known.get(level) ??
    level.places.flatMap(({ name, kind, slots }) =>
      Array.from({ length: slots.length / 4 }, (_, index) => {
        const [x, z, east, north] = slots.slice(index * 4);
        return { name, kind, index, x, z, forward: { x: east, z: north } };
      }),
    );
  known.set(level, slots);
  return slots;
}

/** Who holds each slot. Of places that share a name, an NPC is taken to hold the one that it is at or going to. */
export function holdersOf(slots: readonly Slot[], bodies: readonly Body[]): Map<Slot, Body> {
  const holders = new Map<Slot, Body>();
  for (const body of bodies) {
    for (const mark of body.marks) {
      if (mark[0] !== "slot") continue;
      const named = slots.filter(({ name, index }) => name === mark[1] && index === mark[2]);
      const goal =
        body.marks.flatMap((each) => (each[0] === "goal" ? { x: each[1], z: each[2] } : []))[0] ?? body;
      const metres = ({ x, z }: Place) => Math.hypot(x - goal.x, z - goal.z);
      const [nearest] = named.sort((a, b) => metres(a) - metres(b));
      if (nearest && (named.length === 1 || metres(nearest) < NEAR_METRES)) holders.set(nearest, body);
    }
  }
  return holders;
}
