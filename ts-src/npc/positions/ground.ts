import { type ReadonlyVector3, Vector3 } from "../../math/vector3.js";
import type { NavigationOwner } from "../movement/navigation/owner.js";
import {
  groundBelow,
  hasOwnPaths,
  nearestNavPoint,
  pathLength,
  wallDistance,
} from "../movement/navigation/queries.js";
import type { Npc } from "../npc.js";
import { isEntity, type Place, positionOf } from "../scene/entity.js";

/** Metres above and below a point within which its ground is looked for. */
const HEIGHT_METRES = 2;
/** A point by a wall moves this far at most, to where the body fits. */
const SHIFT_METRES = 0.6;

const from = new Vector3();
const to = new Vector3();

export const ownerOf = (npc: Npc): NavigationOwner => npc as unknown as NavigationOwner;

/** Whether the navmesh, or the game's pathfinder, decides where this NPC can go. It may ask the host. */
export function walksOnNavMesh(npc: Npc): boolean {
  const owner = ownerOf(npc);
  if (hasOwnPaths(owner)) return true;
  if (npc.body.flying || !owner.type.navigation.avoidObstacles) return false;
  return nearestNavPoint(owner, npc.position, HEIGHT_METRES) !== undefined;
}

/** Where the NPC can stand at a point, or within `shift` metres of it. Except in side view, it asks the host twice at most. */
export function groundAt(
  npc: Npc,
  point: ReadonlyVector3,
  shift: number,
  isOnNavMesh: boolean,
): Vector3 | undefined {
  const owner = ownerOf(npc);
  if (isOnNavMesh) {
    const found = nearestNavPoint(owner, point, HEIGHT_METRES);
    return found && npc.space.flatDistance(found, point) <= shift ? found : undefined;
  }
  const { avoidObstacles, obstacles } = owner.type.navigation;
  const ground = point.clone();
  if (!avoidObstacles) return ground;
  if (npc.walker) return npc.nav.nearestPoint(point, HEIGHT_METRES);
  const { space } = npc;
  const { waist, radius } = space.usualBody;
  space.raise(from.copy(point), waist);
  if (!npc.body.flying && space.hasHeight) {
    const depth = groundBelow(owner, from, waist + HEIGHT_METRES);
    if (depth === undefined) return undefined;
    space.raise(from, waist - depth);
    space.setHeight(ground, space.heightOf(from) - waist);
  }
  return npc.overlap(from, radius, obstacles).every((entity) => entity.npc ?? entity.isRemote)
    ? ground
    : undefined;
}

/**
 * Where the NPC can stand at a point that belongs with another place, such as a slot round a target. Undefined if the
 * point is in a wall or over a drop, or a wall parts it from `beside`. It asks the host up to four times.
 */
export function standingPoint(npc: Npc, point: ReadonlyVector3, beside: Place): Vector3 | undefined {
  const isOnNavMesh = walksOnNavMesh(npc);
  const ground = groundAt(npc, point, SHIFT_METRES, isOnNavMesh);
  if (ground === undefined || !ownerOf(npc).type.navigation.avoidObstacles) return ground;
  const center = positionOf(beside);
  const { space } = npc;
  space.raise(from.copy(center), space.usualBody.waist);
  space.raise(to.copy(ground), space.usualBody.waist);
  if (wallDistance(ownerOf(npc), to, from, isEntity(beside) ? beside : undefined) < Infinity)
    return undefined;
  if (!isOnNavMesh) return ground;
  // A low fence or a ditch is seen over.
  const length = pathLength(ownerOf(npc), center, ground) ?? Infinity;
  return length <= 1.3 * npc.space.distance(center, ground) + 1 ? ground : undefined;
}
