import { type ReadonlyVector3, Vector3 } from "../../../math/vector3.js";
import { PROBE_DEPTH, PROBE_HEIGHT } from "./obstacles.js";
import type { NavigationOwner } from "./owner.js";
import {
  freeDistance,
  groundBelow,
  hasOwnPaths,
  nearestNavPoint,
  nextCorner,
  pathClearance,
  pathLength,
} from "./queries.js";

const RANDOM_TRIES = 8;
/** Ways to flee: straight away first, then ever more to either side. */
const FLEE_SIDEWAYS = [0, 0.6, -0.6, 1.7, -1.7, 10, -10];
/** A way out may be this many times as long as the straight line. */
const MAX_FLEE_DETOUR = 3;
/** On its way out it keeps this share of its distance from the threat. */
const FLEE_CLEARANCE = 0.75;
/** Metres that a picked point keeps from a wall, and a flier's from the ground. */
const WALL_METRES = 0.5;
const FLYING_HEIGHT = 1;
/** The ground is checked this often along a straight way. */
const GROUND_STEP_METRES = 1.5;

const away = new Vector3();
const side = new Vector3();
const candidate = new Vector3();

/** A point that the NPC can get to, and the metres of the way there. */
interface Reachable {
  readonly point: Vector3;
  readonly length: number;
  readonly isOnNavMesh: boolean;
}

const isNearlyStraight = (length: number, straight: number): boolean => length <= 1.25 * straight + 1;

export function randomPoint(
  npc: NavigationOwner,
  radius: number,
  center: ReadonlyVector3,
): Vector3 | undefined {
  const { random, body, position } = npc;
  for (let i = 0; i < RANDOM_TRIES; i++) {
    const offset = body.flying ? npc.space.randomInAir(random) : npc.space.randomOnGround(random);
    const found = reachable(npc, offset.scale(radius).add(center));
    if (!found) continue;
    const { point, length, isOnNavMesh } = found;
    if (isNearlyStraight(length, npc.space.distance(position, point))) return point;
    // A point just behind a long wall is near in a straight line only.
    if (isOnNavMesh && isNearlyStraight(pathLength(npc, center, point) ?? Infinity, radius)) return point;
  }
  return undefined;
}

export function pointAwayFrom(
  npc: NavigationOwner,
  threat: ReadonlyVector3,
  distance: number,
): Vector3 | undefined {
  const { position, forward } = npc;
  const now = npc.space.distance(position, threat);
  npc.space.flatDirection(threat, position, away);
  if (away.sqrMagnitude === 0) npc.space.flatten(away.copy(forward)).normalize();
  npc.space.rightOf(away, side);
  let short: Vector3 | undefined;
  for (let i = 0; i < FLEE_SIDEWAYS.length; i++) {
    candidate.copy(side).scale(FLEE_SIDEWAYS[i]).add(away).normalize().scale(distance).add(position);
    const found = reachable(npc, candidate);
    if (
      !found ||
      npc.space.distance(found.point, threat) <= now + 1 ||
      found.length > MAX_FLEE_DETOUR * distance
    )
      continue;
    if (found.isOnNavMesh && (pathClearance(npc, found.point, threat) ?? now) < FLEE_CLEARANCE * now)
      continue;
    // A straight way that a wall has cut short serves only if there is no longer one.
    if (found.isOnNavMesh || found.length > distance / 2) return found.point;
    short ??= found.point;
  }
  return short;
}

/** The nearest that the NPC can come to a point: over the navmesh if it is on one, and else in a straight line. */
function reachable(npc: NavigationOwner, wanted: Vector3): Reachable | undefined {
  if (!hasOwnPaths(npc)) {
    if (!npc.type.navigation.avoidObstacles) return straightTo(npc, wanted.clone());
    if (npc.body.flying) return inTheAir(npc, wanted.clone());
    if (nextCorner(npc, wanted) === undefined) return onTheGround(npc, wanted.clone());
  }
  const point = nearestNavPoint(npc, wanted, 2);
  const length = point && pathLength(npc, npc.position, point);
  return point && length !== undefined ? { point, length, isOnNavMesh: true } : undefined;
}

function straightTo(npc: NavigationOwner, point: Vector3): Reachable {
  return { point, length: npc.space.distance(npc.position, point), isOnNavMesh: false };
}

/** Moves the point back toward the NPC, to before the first wall. False if that leaves no way to go. */
function stopAtWall(npc: NavigationOwner, point: Vector3): boolean {
  const distance = npc.space.distance(npc.position, point);
  const direction = npc.space.offset(npc.position, point).normalize();
  const free = freeDistance(npc, point.clone().addScaled(direction, WALL_METRES)) - WALL_METRES;
  if (free < distance) point.copy(npc.position).addScaled(direction, free);
  return free >= Math.min(distance, 1);
}

function inTheAir(npc: NavigationOwner, point: Vector3): Reachable | undefined {
  const { position, space } = npc;
  const height = space.heightOf(point);
  // From the NPC's own height, since a ray from a point under the ground would find none.
  const top = Math.max(height, space.heightOf(position) + PROBE_HEIGHT);
  const depth = groundBelow(npc, space.setHeight(point.clone(), top), top - height + FLYING_HEIGHT);
  if (depth !== undefined) space.setHeight(point, top - depth + FLYING_HEIGHT);
  return stopAtWall(npc, point) ? straightTo(npc, point) : undefined;
}

function onTheGround(npc: NavigationOwner, point: Vector3): Reachable | undefined {
  const { position, space } = npc;
  space.setHeight(point, space.heightOf(position));
  if (!stopAtWall(npc, point)) return undefined;
  const probe = space.above(position, PROBE_HEIGHT);
  const ownDepth = groundBelow(npc, probe, PROBE_DEPTH);
  if (ownDepth === undefined) return straightTo(npc, point);
  // Follows the ground up and down, and ends where it drops away.
  const steps = Math.min(Math.ceil(npc.space.distance(position, point) / GROUND_STEP_METRES), 16);
  const step = point.minus(position).scale(1 / steps);
  point.copy(position);
  for (let i = 0; i < steps; i++) {
    const depth = groundBelow(npc, probe.add(step), ownDepth + GROUND_STEP_METRES);
    if (depth === undefined) return i > 1 ? straightTo(npc, point.subtract(step)) : undefined;
    space.raise(probe, ownDepth - depth);
    space.raise(point.copy(probe), -PROBE_HEIGHT);
  }
  return straightTo(npc, point);
}
