import { Vector3 } from "../math/index.js";
import { defineResource, type Entity, type Npc, type Space, standingPoint } from "../npc/index.js";

/** The slots round each target. A slot's number says which radius, which ring and which bearing it has. */
export const ringSlots = defineResource("puerfsm.surround", { capacity: Infinity });

const BEARINGS = 24;
const RINGS = 4;
/** Between two rings, and at least between two NPCs on a ring. */
const APART_METRES = 1.4;
/** A new slot is at most a quarter turn away, so that the way there does not lead through the target. */
const MAX_TURN = BEARINGS / 4;
/** It goes at most this many bearings for a slot that lies beyond another NPC's. Otherwise it waits in an outer ring. */
const MAX_PASSING = 2;
/** To spread out, it moves this many bearings at a time. */
const MAX_SHIFT = 4;
/** Each slot that is tried costs queries. */
const MAX_TRIED = 8;
/** Metres from the innermost ring to the outermost. */
export const RINGS_METRES = (RINGS - 1) * APART_METRES;

const { abs, ceil, floor, min, PI, round } = Math;
/** The direction of each bearing, for each space that has been used. */
const directionsIn = new Map<Space, readonly Vector3[]>();
const point = new Vector3();

const ringOf = (slot: number): number => floor(slot / BEARINGS) % RINGS;
/** The slot that is some bearings further round the same ring. */
const turned = (slot: number, by: number): number =>
  slot - (slot % BEARINGS) + ((slot + by + BEARINGS) % BEARINGS);

/** The rings round one target, as one NPC sees them. One object serves every NPC in turn. */
class Rings {
  declare npc: Npc;
  declare target: Entity;
  radius = 0;
  directions: readonly Vector3[] = [];
  /** The bearing at which the NPC stands. */
  private bearing = 0;
  private triesLeft = 0;

  /**
   * The slot that the NPC should have now, or -1 if none near it is free and clear of walls. `own` is the slot that it
   * has, or -1. With `checksOwn`, that one is tested for walls again.
   */
  choose(own: number, checksOwn: boolean): number {
    const { npc, target, directions } = this;
    point.copy(npc.position).subtract(target.position);
    for (let i = 0; i < BEARINGS; i++)
      if (i === 0 || directions[i].dot(point) > directions[this.bearing].dot(point)) this.bearing = i;
    this.triesLeft = MAX_TRIED;
    const first = this.firstSlot;
    const isKept =
      own >= first &&
      own < first + RINGS * BEARINGS &&
      this.turnTo(own) <= MAX_TURN + 1 &&
      (!checksOwn || this.isClear(own));
    // Those in an outer ring move in as soon as there is room.
    for (let ring = 0; ring < (isKept ? ringOf(own) : RINGS); ring++) {
      const slot = this.nearestFree(first + ring * BEARINGS + this.bearing);
      if (slot >= 0) return slot;
    }
    return !isKept ? -1 : npc.space.hasSides ? this.spread(own) : own;
  }

  /** Writes where a slot is now. */
  locate(slot: number, out: Vector3): Vector3 {
    return out.copy(this.target.position).addScaled(this.directions[slot % BEARINGS], this.radiusOf(slot));
  }

  /** Those who keep another distance, as archers do, have rings of their own. */
  private get firstSlot(): number {
    return round(this.radius / APART_METRES) * RINGS * BEARINGS;
  }

  private radiusOf(slot: number): number {
    return this.radius + ringOf(slot) * APART_METRES;
  }

  private turnTo(slot: number): number {
    const turn = abs((slot % BEARINGS) - this.bearing);
    return min(turn, BEARINGS - turn);
  }

  private nearestFree(ahead: number): number {
    const apart = ceil(APART_METRES / ((2 * PI * this.radiusOf(ahead)) / BEARINGS) - 0.1);
    // Walls that rule out one ring must leave tries for the next.
    this.triesLeft = MAX_TRIED;
    // In side view, a ring has one slot on each side, and the far one lies beyond the target.
    for (let i = 0; i <= (this.npc.space.hasSides ? 2 * MAX_TURN : 0); i++) {
      const turn = ceil(i / 2);
      const way = i % 2 === 0 ? 1 : -1;
      if (turn > MAX_PASSING && this.gap(ahead, way) < turn) continue;
      const slot = turned(ahead, way * turn);
      if (min(this.gap(slot, 1), this.gap(slot, -1)) >= apart && this.isClear(slot)) return slot;
    }
    return -1;
  }

  /** Moves toward the middle between its two neighbours. So all keep their order, and no two cross. */
  private spread(own: number): number {
    if (this.turnTo(own) > MAX_SHIFT / 2) return own;
    const offCenter = (this.gap(own, 1) - this.gap(own, -1)) / 2;
    for (let shift = min(floor(abs(offCenter)), MAX_SHIFT); shift > 0; shift--) {
      const slot = turned(own, offCenter > 0 ? shift : -shift);
      if (this.isClear(slot)) return slot;
    }
    return own;
  }

  /** How many bearings lie between a slot and the next that another NPC holds, one way round. */
  private gap(slot: number, way: number): number {
    const { npc, target } = this;
    for (let gap = 0; gap < BEARINGS; gap++) {
      const holder = ringSlots.holderOf(npc, target, turned(slot, way * gap));
      if (holder !== undefined && holder !== npc.entity) return gap;
    }
    return BEARINGS;
  }

  private isClear(slot: number): boolean {
    return (
      this.triesLeft-- > 0 && standingPoint(this.npc, this.locate(slot, point), this.target) !== undefined
    );
  }
}

const rings = new Rings();

/** The rings of this radius round a target. The next call reuses the object. */
export function ringsRound(npc: Npc, target: Entity, radius: number): Pick<Rings, "choose" | "locate"> {
  const { space } = npc;
  if (!directionsIn.has(space))
    directionsIn.set(
      space,
      Array.from({ length: BEARINGS }, (_, i) => space.onCircle((2 * PI * i) / BEARINGS)),
    );
  rings.directions = directionsIn.get(space) as Vector3[];
  rings.npc = npc;
  rings.target = target;
  rings.radius = radius;
  return rings;
}
