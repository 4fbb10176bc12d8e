import { type ReadonlyVector3, Vector3 } from "../../../math/vector3.js";
import { type Goal, Spot } from "./goal.js";
import type { NavigationOwner, Neighbor } from "./owner.js";
import {
  freeDistance,
  groundBelow,
  isBarredByPathfinder,
  nearestNavPoint,
  pathLength,
  radiusOf,
  wallDistance,
} from "./queries.js";

/** An NPC looks for its spot when it is this much farther from the goal than its arrive distance. */
export const CLAIM_METRES = 5;
/** Others are looked for this much farther out again. */
const SEARCH_METRES = 4;
/** Between two bodies that stand side by side. */
const GAP_METRES = 0.2;
/** Below this speed, in m/s, an NPC that has claimed no spot stands where it is. */
const STANDING_SPEED = 0.5;
/** Each spot that looks free costs queries, so only this many are tried. */
const MAX_TRIED = 16;
/** Half a turn round the goal is as bad as this many metres farther from it. Those who follow someone surround them. */
const HALF_TURN_METRES = 1.5;
const HALF_TURN_METRES_WHEN_FOLLOWING = 0.4;
const MAX_STEPS = 24;
const QUEUE_METRES = 6;
const MAX_PATIENCE = 3;

const { cos, fround, sin } = Math;
const bearing = new Vector3();
const side = new Vector3();
const candidate = new Vector3();
const taken: Vector3[] = [];

/** The distance between the centers of two such NPCs who stand side by side. */
export const spacingOf = (npc: NavigationOwner): number => 2 * radiusOf(npc, npc.entity) + GAP_METRES;

function isStanding({ velocity }: Neighbor): boolean {
  return velocity.sqrMagnitude < STANDING_SPEED * STANDING_SPEED;
}

/** Fills `taken` with where the NPCs near a goal stand, or will, and returns how many they are. */
function findTakenPlaces(npc: NavigationOwner, goal: Goal, radius: number): number {
  const { npcs, count } = npc.grid.search(goal.position, radius, undefined, npc);
  let found = 0;
  for (let i = 0; i < count; i++) {
    const other = npcs[i];
    // Others step over the dead.
    if (other.entity === goal.following || other.machine?.ended) continue;
    if (found === taken.length) taken.push(new Vector3());
    const place = taken[found];
    if (!other.navigation?.readClaimedSpot(place)) {
      if (!isStanding(other)) continue;
      place.copy(other.position);
    }
    if (Math.abs(npc.space.heightAbove(place, goal.position)) <= npc.type.navigation.maxHeightGap) found++;
  }
  return found;
}

function isCandidateFree(npc: NavigationOwner, takenCount: number, spacing: number): boolean {
  for (let i = 0; i < takenCount; i++)
    if (npc.space.flatDistance(taken[i], candidate) < spacing - GAP_METRES / 2) return false;
  return true;
}

/** Sets the goal's spot: where the NPC would stop anyway if that is free, and else the nearest free place on a ring. */
export function claimSpot(npc: NavigationOwner, goal: Goal, isOnNavMesh: boolean): void {
  const { position, arriveDistance } = goal;
  const left = npc.space.flatDistance(npc.position, position);
  npc.space.flatDirection(position, npc.position, bearing);
  if (bearing.sqrMagnitude === 0) npc.space.flatten(bearing.copy(npc.forward)).normalize().scale(-1);
  goal.spot = Spot.Natural;
  goal.spotOffset.copy(bearing).scale(Math.min(left, arriveDistance));
  const takenCount = findTakenPlaces(
    npc,
    goal,
    Math.max(left, arriveDistance + CLAIM_METRES) + SEARCH_METRES,
  );
  if (takenCount === 0) return;
  const spacing = spacingOf(npc);
  candidate.copy(position).add(goal.spotOffset);
  if (isCandidateFree(npc, takenCount, spacing)) return;

  npc.space.rightOf(bearing, side);
  const touching = goal.following ? radiusOf(npc, goal.following) + spacing / 2 : 0;
  const innermost = Math.max(0.85 * arriveDistance, touching, spacing / 2);
  const outermost = innermost + spacing * (1 + Math.sqrt(takenCount));
  const turnCost = (goal.following ? HALF_TURN_METRES_WHEN_FOLLOWING : HALF_TURN_METRES) / Math.PI;
  const refused: Vector3[] = [];
  for (const { radius, angle } of ringPlaces(innermost, outermost, spacing / 2, turnCost)) {
    candidate
      .copy(position)
      .addScaled(bearing, radius * fround(cos(angle)))
      .addScaled(side, radius * fround(sin(angle)));
    // A place next to one that was refused is likely in the same wall.
    if (
      !isCandidateFree(npc, takenCount, spacing) ||
      refused.some((place) => npc.space.distance(place, candidate) < 0.75 * spacing)
    )
      continue;
    if (canStandAt(npc, goal, candidate, isOnNavMesh)) {
      goal.spot = Spot.Beside;
      goal.spotOffset.copy(candidate).subtract(position);
      return;
    }
    if (refused.push(candidate.clone()) === MAX_TRIED) break;
  }
  // Among walls, the way that it comes by is the surest ground.
  for (let radius = innermost; radius < left; radius += spacing / 2) {
    candidate.copy(position).addScaled(bearing, radius);
    if (!isCandidateFree(npc, takenCount, spacing)) continue;
    if (!canStandAt(npc, goal, candidate, isOnNavMesh)) return;
    goal.spot = Spot.Beside;
    goal.spotOffset.copy(candidate).subtract(position);
    return;
  }
}

/** Places `step` metres apart on rings round a goal, best first. `angle` is in radians from the NPC's own side. */
function ringPlaces(innermost: number, outermost: number, step: number, turnCost: number) {
  const places: { radius: number; angle: number; cost: number; order: number }[] = [];
  for (let radius = innermost; radius <= outermost; radius += step) {
    const steps = Math.min(Math.floor((Math.PI * radius) / step), MAX_STEPS);
    for (let i = -steps; i <= steps; i++) {
      const angle = (i * step) / radius;
      places.push({ radius, angle, cost: radius + Math.abs(angle) * turnCost, order: places.length });
    }
  }
  // QuickJS does not promise a stable sort.
  return places.sort((a, b) => a.cost - b.cost || a.order - b.order);
}

/** Whether there is ground at a spot, on the goal's side of any wall. */
function canStandAt(npc: NavigationOwner, goal: Goal, spot: Vector3, isOnNavMesh: boolean): boolean {
  if (isOnNavMesh) {
    const onMesh = nearestNavPoint(npc, spot, 2);
    if (!onMesh || npc.space.flatDistance(onMesh, spot) > GAP_METRES) return false;
    return (
      (pathLength(npc, goal.position, onMesh) ?? Infinity) <=
      1.2 * npc.space.flatDistance(spot, goal.position) + 0.5
    );
  }
  if (!npc.type.navigation.avoidObstacles) return true;
  const { space } = npc;
  const level = space.levelWith(
    spot,
    npc.body.flying && space.heightAbove(spot, npc.position) > 0 ? spot : npc.position,
  );
  if (freeDistance(npc, level, goal.following) < Infinity) return false;
  if (space.is2d && wallDistance(npc, level, goal.position, goal.following) < Infinity) return false;
  const hasGround = (point: ReadonlyVector3): boolean =>
    groundBelow(npc, space.above(point, 1), 4) !== undefined;
  return npc.body.flying || hasGround(level) || !hasGround(npc.position);
}

/** Whether another NPC is near enough to be in this one's way. */
export function isInCrowd(npc: NavigationOwner): boolean {
  return npc.grid.search(npc.position, 2 * spacingOf(npc), undefined, npc).count > 0;
}

/** How many times as long as usual an NPC waits before it gives up. A queue moves slowly, but one other is no queue. */
export function patienceInCrowd(npc: NavigationOwner): number {
  if (!isInCrowd(npc)) return 1;
  const { count } = npc.grid.search(npc.position, 4 * spacingOf(npc), undefined, npc);
  return Math.min(count, MAX_PATIENCE);
}

/** Whether another NPC nearby is on its way over an off-mesh link, which takes one at a time. */
export function isInMovingQueue(npc: NavigationOwner): boolean {
  const { npcs, count } = npc.grid.search(npc.position, QUEUE_METRES, undefined, npc);
  for (let i = 0; i < count; i++) if (npcs[i].navigation?.link && !isStanding(npcs[i])) return true;
  return false;
}

/** Whether there is a collider just ahead of the NPC, on its way to a point. */
export function isTouchingAhead(npc: NavigationOwner, toward: ReadonlyVector3): boolean {
  const radius = radiusOf(npc, npc.entity);
  const origin = npc.space.above(npc.position, npc.space.usualBody.waist / 2);
  return (
    npc.raycast(origin, npc.space.flatten(toward.minus(npc.position)), radius + 0.5, {
      radius: 0.6 * radius,
    }) !== undefined
  );
}

/** Whether an NPC that gets no farther is as near to its goal as those who stand round that goal allow. */
export function isAtEdgeOfCrowd(
  npc: NavigationOwner,
  goal: Goal,
  isOnNavMesh: boolean,
  secondsStalled: number,
): boolean {
  const { position } = goal;
  const left = npc.space.flatDistance(npc.position, position);
  if (Math.abs(npc.space.heightAbove(position, npc.position)) > npc.type.navigation.maxHeightGap)
    return false;
  const { npcs, count } = npc.grid.search(position, left + 1, undefined, npc);
  const nearer = npcs.slice(0, count).filter(isStanding).length;
  const width = goal.following ? radiusOf(npc, goal.following) : 0;
  // The longer it has tried, the looser the crowd that it accepts.
  const rows = Math.sqrt(nearer) * Math.min(0.35 + 0.15 * secondsStalled, 1);
  if (left > goal.arriveDistance + width + spacingOf(npc) * (1 + rows)) return false;
  // A player is no NPC, and so is found by touch.
  if (nearer === 0 && !isTouchingAhead(npc, position)) return false;
  const level = npc.space.levelWith(position, npc.position);
  const isInView = freeDistance(npc, level, goal.following) >= left - goal.arriveDistance;
  if (isInView && !isBarredByPathfinder(npc, level)) return true;
  // A crowd may reach round a corner.
  return isOnNavMesh && nearer > 1 && (pathLength(npc, npc.position, position) ?? Infinity) <= 1.5 * left;
}
