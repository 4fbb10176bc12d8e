import { Vector3 } from "../../../math/vector3.js";
import { toTriple } from "../../host/point.js";
import type { World } from "../../world/world.js";
import type { Sighting } from "../finding.js";
import type { Activity } from "./activity.js";

/** An NPC has left the level once it is this many metres below it, or beside it. */
const OUTSIDE_METRES = { below: 3, beside: 10 };

/** Notices an NPC that has fallen out of the level, or walked out. A flier may go anywhere, and so may the dead. */
export class LevelEdge {
  /** Measuring the level takes long, so that is done again only when an NPC seems to be outside. */
  private bounds: World["bounds"];
  private readonly outside = new WeakSet<Activity>();

  constructor(private readonly world: World) {}

  check(activity: Activity): Sighting | undefined {
    const { npc } = activity;
    if (!npc.active || npc.history.script?.body.flying || this.outside.has(activity)) return undefined;
    if (activity.shoves.explainFall || npc.history.script?.machine?.ended) return undefined;
    if (this.bounds && !this.compare(activity)) return undefined;
    this.bounds = this.world.bounds;
    const sighting = this.compare(activity);
    if (sighting) this.outside.add(activity);
    return sighting;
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
