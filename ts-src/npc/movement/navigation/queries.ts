import type { Vector3, Vector3Like } from "../../../math/vector3.js";
import {
  writeGroundQuery,
  writeNavPointQuery,
  writeNextCornerQuery,
  writeObstacleQuery,
  writePathClearanceQuery,
  writePathLengthQuery,
  writeRadiusQuery,
} from "../../../wire/records.g.js";
import type { Entity } from "../../scene/entity.js";
import type { NavigationOwner } from "./owner.js";

// wire/layouts.ts says what each answer means.

/** That of Unity's capsule and of its default agent. */
const USUAL_RADIUS = 0.5;

const obstacleLayers = ({ scene, type }: NavigationOwner): number =>
  scene.project.layerMask(type.navigation.obstacles);

export function nearestNavPoint(
  { link, entity }: NavigationOwner,
  position: Vector3Like,
  range: number,
): Vector3 | undefined {
  writeNavPointQuery(link.request, entity.handle, position, range);
  return link.answer() as Vector3 | undefined;
}

export function pathLength(
  { link, entity }: NavigationOwner,
  from: Vector3Like,
  to: Vector3Like,
): number | undefined {
  writePathLengthQuery(link.request, entity.handle, from, to);
  return link.answer() as number | undefined;
}

export function pathClearance(
  { link, entity }: NavigationOwner,
  to: Vector3Like,
  point: Vector3Like,
): number | undefined {
  writePathClearanceQuery(link.request, entity.handle, to, point);
  return link.answer() as number | undefined;
}

/** A corner, true for a straight way, false for no path, or undefined if the NPC is not on a navmesh. */
export function nextCorner(
  { link, entity }: NavigationOwner,
  to: Vector3Like,
): Vector3 | boolean | undefined {
  writeNextCornerQuery(link.request, entity.handle, to);
  return link.answer() as Vector3 | boolean | undefined;
}

/** Metres that the body can move straight toward a point before it meets a wall, or Infinity. */
export function freeDistance(npc: NavigationOwner, to: Vector3Like, ignored?: Entity): number {
  const layers = obstacleLayers(npc);
  writeObstacleQuery(npc.link.request, npc.entity.handle, to, ignored?.handle ?? 0, true, layers);
  return (npc.link.answer() as number | undefined) ?? Infinity;
}

/** Metres from a point down to the ground, or undefined if there is none within `range`. */
export function groundBelow(npc: NavigationOwner, point: Vector3Like, range: number): number | undefined {
  const layers = obstacleLayers(npc);
  writeGroundQuery(npc.link.request, npc.entity.handle, point, range, layers);
  return npc.link.answer() as number | undefined;
}

export function radiusOf({ link }: NavigationOwner, entity: Entity): number {
  writeRadiusQuery(link.request, entity.handle);
  return (link.answer() as number | undefined) ?? USUAL_RADIUS;
}
