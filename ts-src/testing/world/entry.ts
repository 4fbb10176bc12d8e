import type * as Rapier from "@dimforge/rapier3d-deterministic-compat";
import type { Vector3 } from "../../math/vector3.js";
import type { Actor } from "../host/actor.js";

/** How far each sight point is above the centre of a collider's bounds, as a share of the bounds' height. */
export const SIGHT_POINTS = [0, 0.4, -0.4] as const;

export interface Bounds {
  /** Height of the collider's centre above the pivot, which is half the height of its bounds. */
  readonly centreHeight: number;
  /** Half the narrower side on the ground plane. */
  readonly radius: number;
}

/** An actor's collider and rigid body. A collider with a body is an upright capsule. */
export interface PhysicsEntry extends Bounds {
  readonly actor: Actor;
  readonly mask: number;
  readonly isTrigger: boolean;
  readonly collider: Rapier.Collider;
  readonly body: Rapier.RigidBody | undefined;
}

/** A new vector. Point 0 is the centre of the bounds. */
export function sightPoint({ actor, centreHeight }: PhysicsEntry, index: number): Vector3 {
  const point = actor.position;
  point.y += centreHeight * (1 + 2 * SIGHT_POINTS[index]);
  return point;
}

/** As the wire defines the word. Every capsule counts. */
export function isCharacter({ actor, body }: PhysicsEntry): boolean {
  return body !== undefined || actor.tag === "Player" || Boolean(actor.team);
}
