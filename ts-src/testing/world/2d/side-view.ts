import { Vector3 } from "../../../math/vector3.js";
import type { Actor } from "../../host/actor.js";
import type { Answer } from "../../host/environment.js";
import type { SweptBox } from "../../host/fall.js";
import { isCharacter, type PhysicsEntry } from "../entry.js";
import type { Impact } from "./polygon.js";

/** A one-way platform holds only what meets it where the y of its normal is above this, as the wire specifies. */
const MIN_NORMAL_Y = 0.5;
/** In metres. A body that has sunk no deeper than this into a one-way platform stands on it. */
const MAX_SINKING = 0.06;

/** The wire's `Sweep`. */
export function sweepScenery(
  solids: Iterable<PhysicsEntry>,
  self: Actor | undefined,
  box: SweptBox,
  layers: number,
): Answer<"Surface"> | undefined {
  let first: { impact: Impact; entry: PhysicsEntry } | undefined;
  for (const entry of solids) {
    if (entry.isTrigger || (entry.mask & layers) === 0 || (entry.oneWay && box.way.y >= 0)) continue;
    const impact = entry.polygon?.sweep(box);
    if (!impact || entry.actor === self || isCharacter(entry)) continue;
    if (entry.oneWay && (impact.startsInside || impact.normal.y <= MIN_NORMAL_Y)) continue;
    if (!first || impact.share < first.impact.share) first = { impact, entry };
  }
  if (!first) return undefined;
  const { impact, entry } = first;
  const distance = impact.share * new Vector3(box.way.x, box.way.y, 0).magnitude;
  return { distance, normal: impact.normal, velocity: entry.actor.velocity, oneWay: entry.oneWay ?? false };
}

/** Whether a one-way platform is solid for a capsule: when the capsule's round bottom is above it. */
export function holds(platform: PhysicsEntry, capsule: PhysicsEntry): boolean {
  const { actor, centreHeight, halfHeight, radius } = capsule;
  const bottom = actor.position.addScaled(Vector3.up, centreHeight - halfHeight + radius);
  const offset = platform.polygon?.offsetTo(bottom) ?? Vector3.zero;
  return offset.y > 0 && offset.magnitude >= radius - MAX_SINKING;
}
