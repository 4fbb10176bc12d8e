import { Vector3 } from "../../../math/vector3.js";
import { toTriple } from "../../host/point.js";
import { DynamicBody } from "../../world/bodies.js";
import type { World } from "../../world/world.js";
import type { Sighting } from "../finding.js";
import type { Activity } from "./activity.js";

/** An NPC has left the level once it is this many metres below it, or beside it. */
const OUTSIDE_METRES = { below: 3, beside: 10 };
/** A body that was this near to another character, this shortly before it began to fall, was pushed. */
const PUSHED = { metres: 1, seconds: 1 };
/** Only a load moves an NPC up or down this far in one step. */
const LOADED_METRES = 1;

/** Notices an NPC that has fallen out of the level, or walked out. A flier may go anywhere, and in side view a shove over a ledge is play. */
export class LevelEdge {
  /** Measuring the level takes long, so that is done again only when an NPC seems to be outside. */
  private bounds: World["bounds"];
  private readonly outside = new WeakSet<Activity>();
  /** For each NPC in side view, when it last touched a character or was disabled, and when it last was not falling. */
  private readonly touches = new WeakMap<
    Activity,
    { touchedAt: number; uprightAt: number; height: number }
  >();

  constructor(private readonly world: World) {}

  check(activity: Activity): Sighting | undefined {
    const { npc } = activity;
    if (this.isFallExcused(activity)) return undefined;
    if (!npc.active || npc.history.script?.body.flying || this.outside.has(activity)) return undefined;
    if (this.bounds && !this.compare(activity)) return undefined;
    this.bounds = this.world.bounds;
    const sighting = this.compare(activity);
    if (sighting) this.outside.add(activity);
    return sighting;
  }

  /** Whether it was pushed, disabled in the air, or put there by the load of a save that was made as it fell. */
  private isFallExcused(activity: Activity): boolean {
    const { npc } = activity;
    const { space, time, host } = this.world;
    if (space.hasSides) return false;
    const times = this.touches.get(activity) ?? {
      touchedAt: -Infinity,
      uprightAt: time,
      height: npc.position.y,
    };
    this.touches.set(activity, times);
    // A round body slides off a corner slowly at first.
    if (npc.pose.velocity.y > -0.02) times.uprightAt = time;
    const height = npc.pose.position.y;
    if (!npc.active || Math.abs(height - times.height) > LOADED_METRES) times.touchedAt = time;
    times.height = height;
    for (const other of npc.motor instanceof DynamicBody ? host.actors : []) {
      const isCharacter = other !== npc && other.active && (other.isNpc || other.tag === "Player");
      if (isCharacter && npc.distanceTo(other) < PUSHED.metres) times.touchedAt = time;
    }
    return times.touchedAt >= times.uprightAt - PUSHED.seconds;
  }

  private compare({ npc, lastFooting }: Activity): Sighting | undefined {
    if (this.bounds === undefined) return undefined;
    const { space } = this.world;
    const { min, max } = this.bounds;
    const { position } = npc.pose;
    const inside = new Vector3(
      ...(["x", "y", "z"] as const).map((axis) => Math.min(Math.max(position[axis], min[axis]), max[axis])),
    );
    const hasFallen = space.heightOf(inside) - space.heightOf(position) > OUTSIDE_METRES.below;
    if (!hasFallen && space.flatDistance(position, inside) <= OUTSIDE_METRES.beside) return undefined;
    return {
      kind: "fall",
      key: "",
      text: hasFallen ? "falls out of the level" : "walks out of the level",
      details: "A plain move does not stop at an edge. Use nav.goTo, or steering with avoidObstacles.",
      position: toTriple(hasFallen ? lastFooting : inside),
    };
  }
}
