import type { Vector3, Vector3Like } from "../../../math/vector3.js";
import { Parts } from "../../../wire/codes.js";
import {
  writeGroundQuery,
  writeNavPointQuery,
  writeNextCornerQuery,
  writeObstacleQuery,
  writePathClearanceQuery,
  writePathLengthQuery,
  writeRadiusQuery,
  writeStraightWayQuery,
  writeWallBetweenQuery,
} from "../../../wire/records.g.js";
import type { Entity } from "../../scene/entity.js";
import type { NavigationOwner } from "./owner.js";

// wire/layouts.ts says what each answer means.

/** Each end of a path may be this far from walkable ground. */
const END_METRES = 2;
/** The guess at a way round a wall: this many times the straight line, and these metres more. */
const DETOUR_FACTOR = 1.5;
const DETOUR_METRES = 2;

/** Whether a NavMeshAgent or the game's pathfinder finds all of the NPC's paths. */
export const hasOwnPaths = ({ components }: NavigationOwner): boolean =>
  (components & (Parts.NavMeshAgent | Parts.Pathfinder)) !== 0;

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

export function pathLength(npc: NavigationOwner, from: Vector3Like, to: Vector3Like): number | undefined {
  writePathLengthQuery(npc.link.request, npc.entity.handle, from, to);
  const length = npc.link.answer() as number | false | undefined;
  return length === false ? estimatePathLength(npc, from, to) : length;
}

/** For a pathfinder that cannot answer at once. Whether a way round exists is learnt only by setting out. */
function estimatePathLength(npc: NavigationOwner, from: Vector3Like, to: Vector3Like): number | undefined {
  const start = nearestNavPoint(npc, from, END_METRES);
  const end = start && nearestNavPoint(npc, to, END_METRES);
  if (!start || !end) return undefined;
  const straight = npc.space.distance(start, end);
  return hasStraightWay(npc, start, end) ? straight : DETOUR_FACTOR * straight + DETOUR_METRES;
}

/** Whether the game's pathfinder has walkable ground all along a line. */
export function hasStraightWay(
  { link, entity }: NavigationOwner,
  from: Vector3Like,
  to: Vector3Like,
): boolean {
  writeStraightWayQuery(link.request, entity.handle, from, to);
  return link.answer() === true;
}

/** Whether the NPC has a pathfinder that knows of a wall on the straight line to a point. Such a wall need have no collider. */
export function isBarredByPathfinder(npc: NavigationOwner, to: Vector3Like): boolean {
  return (npc.components & Parts.Pathfinder) !== 0 && !hasStraightWay(npc, npc.position, to);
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

/** Metres that the body can move straight toward a point before it meets a wall, or Infinity. Unless `wide`, only its middle counts. */
export function freeDistance(npc: NavigationOwner, to: Vector3Like, ignored?: Entity, wide = true): number {
  const layers = obstacleLayers(npc);
  writeObstacleQuery(npc.link.request, npc.entity.handle, to, ignored?.handle ?? 0, wide, layers);
  return (npc.link.answer() as number | undefined) ?? Infinity;
}

/** Metres to the first wall between two points, or Infinity. Characters are no walls. In 2D, a `radius` casts a circle. */
export function wallDistance(
  npc: NavigationOwner,
  from: Vector3Like,
  to: Vector3Like,
  ignored?: Entity,
  radius = 0,
): number {
  const layers = obstacleLayers(npc);
  writeWallBetweenQuery(npc.link.request, npc.entity.handle, from, to, ignored?.handle ?? 0, layers, radius);
  return (npc.link.answer() as number | undefined) ?? Infinity;
}

/** Metres from a point down to the ground, or undefined if there is none within `range`. */
export function groundBelow(npc: NavigationOwner, point: Vector3Like, range: number): number | undefined {
  if (!npc.space.hasHeight) return undefined;
  const layers = obstacleLayers(npc);
  writeGroundQuery(npc.link.request, npc.entity.handle, point, range, layers);
  return npc.link.answer() as number | undefined;
}

export function radiusOf({ link, space }: NavigationOwner, entity: Entity): number {
  writeRadiusQuery(link.request, entity.handle);
  return (link.answer() as number | undefined) ?? space.usualBody.radius;
}
