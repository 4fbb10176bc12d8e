// Turns the poses and bodies of a scene file into the options of a world, in that world's space.
import { Vector3 } from "../../math/vector3.js";
import type { Space } from "../../npc/space/space.js";
import type { SlotOptions } from "../host/places.js";
import { isSideView } from "../host/space.js";
import type { BodyOptions } from "../world/bodies.js";
import type { Block } from "../world/geometry.js";
import type { ObjectData, PoseData } from "./format.js";

export type BodyData = NonNullable<ObjectData["body"]>;

/** In 2D, an object faces the way that its art does: by default, along its own X. */
export function yawOf({ rotation, facing }: PoseData, space: Space): number {
  if (!space.is2d) return rotation.yaw;
  const { x, y } = facing ?? rotation.rotate(Vector3.right);
  return (Math.atan2(x, y) * 180) / Math.PI;
}

/** Whether its body and its colliders belong to the physics that this space does not use. */
export function hasOtherPhysics({ physics }: BodyData, { is2d }: Space): boolean {
  return physics === (is2d ? "3d" : "2d");
}

export function bodyOptionsOf(
  body: BodyData,
  pivot: Vector3,
  space: Space,
): BodyOptions & { position: Vector3 } {
  const { kind, feet, radius, height = 0, gravity, gravityScale, damping } = body;
  if (hasOtherPhysics(body, space)) return { position: pivot, body: "none" };
  const options = {
    body: kind === "agent" && isSideView(space) ? "none" : kind,
    radius,
    height: body.height,
    gravityScale,
    damping,
    ...(gravity !== undefined && { gravity }),
  };
  if (!space.is2d) return { ...options, position: feet };
  if (kind === "agent") return { ...options, position: pivot };
  const centre = feet.plus({ x: 0, y: height / 2, z: 0 });
  const isAtFeet = space.hasHeight && pivot.y <= feet.y + height / 4;
  return isAtFeet ? { ...options, position: feet } : { ...options, position: centre, pivot: "centre" };
}

/** Relative to a place that has this pose. */
export function slotsOf(slots: readonly PoseData[], place: PoseData, space: Space): SlotOptions[] {
  const toLocal = space.facing(0).times(space.facing(yawOf(place, space)).inverse);
  return slots.map((slot) => ({
    position: toLocal.rotate(space.offset(place.position, slot.position)),
    yaw: space.yawOf(toLocal.times(space.facing(yawOf(slot, space)))),
  }));
}

export function obstacleBlockOf(
  { center, size }: NonNullable<ObjectData["obstacle"]>,
  pose: PoseData,
  space: Space,
): Block {
  if (space.is2d) return { position: center, size: new Vector3(size.x, size.z, size.y), yaw: 0, rise: 0 };
  return {
    position: center.clone().addScaled(Vector3.down, size.y / 2),
    size,
    yaw: pose.rotation.yaw,
    rise: 0,
  };
}
