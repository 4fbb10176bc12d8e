import type * as Rapier from "@dimforge/rapier3d-deterministic-compat";
import type { Vector3 } from "../../math/vector3.js";
import type { Actor } from "../host/actor.js";
import type { Polygon } from "./2d/polygon.js";

/** How far each sight point is above the centre of a collider's bounds, as a share of the bounds' height. */
export const SIGHT_POINTS = [0, 0.4, -0.4] as const;

export interface Bounds {
  /** How far along Y the collider's centre is from the pivot. */
  readonly centreHeight: number;
  /** Half the size of its bounds along Y. Default: `centreHeight`, for a collider that stands on its pivot. */
  readonly halfHeight?: number;
  /** The outline of a 2D solid. */
  polygon?: Polygon;
  readonly oneWay?: boolean;
  /** Half the narrower side on the ground plane. */
  readonly radius: number;
}

/** An actor's collider and rigid body. A collider with a body is an upright capsule, unless it has a polygon. */
export interface PhysicsEntry extends Bounds {
  readonly actor: Actor;
  readonly halfHeight: number;
  readonly mask: number;
  readonly isTrigger: boolean;
  readonly collider: Rapier.Collider;
  readonly body: Rapier.RigidBody | undefined;
}

/** A new vector. Point 0 is the centre of the bounds. In top-down the others are beside it, as seen from `eye`. */
export function sightPoint(entry: PhysicsEntry, index: number, eye: Vector3): Vector3 {
  const { actor, centreHeight, halfHeight, radius } = entry;
  const { space } = actor.pose;
  const point = space.dropDepth(actor.position);
  const share = 2 * SIGHT_POINTS[index];
  point.y += centreHeight;
  if (space.hasHeight) return space.raise(point, share * halfHeight);
  return point.addScaled(space.rightOf(space.flatDirection(eye, point)), share * radius);
}

/** As the wire defines the word. Every capsule counts. */
export function isCharacter({ actor, body, polygon }: PhysicsEntry): boolean {
  return (body !== undefined && !polygon) || actor.tag === "Player" || Boolean(actor.team);
}
