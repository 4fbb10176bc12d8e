import type { Vector3Like } from "../../../math/vector3.js";
import type { Space } from "../../space/space.js";
import type { Goal } from "./goal.js";
import { PROBE_DEPTH, PROBE_HEIGHT } from "./obstacles.js";
import type { NavigationOwner } from "./owner.js";
import { groundBelow } from "./queries.js";

const SAME_PLANE_METRES = 0.01;

export const GAME_MAY_BE_2D =
  "it cannot get to its goal, which is above or below it. " +
  'If the game is 2D, add space: "topDown" or space: "sideView" to its defineNpc. If it is meant to fly, add flying: true.';

/** Whether the way of a 3D walker goes up or down by more than it can reach, and by more than it goes along the ground. */
export function isMostlyVertical(
  space: Space,
  from: Vector3Like,
  to: Vector3Like,
  maxHeightGap: number,
): boolean {
  return (
    !space.is2d &&
    Math.abs(space.heightAbove(to, from)) > Math.max(maxHeightGap, space.flatDistance(from, to))
  );
}

export const isInOneXyPlane = (a: Vector3Like, b: Vector3Like): boolean =>
  Math.abs(a.z - b.z) < SAME_PLANE_METRES;

/**
 * For an NPC that has failed to get to its goal. A 3D walker in a 2D game fails like this: its goal differs mostly in
 * height, and either is a point in its own XY plane, or there is no ground at all.
 */
export function warnIfGameIs2d(npc: NavigationOwner, goal: Goal): void {
  const { space, position, body, type } = npc;
  if (body.flying || !isMostlyVertical(space, position, goal.position, type.navigation.maxHeightGap)) return;
  const isInPlane = !goal.following && isInOneXyPlane(goal.position, position);
  if (isInPlane || groundBelow(npc, space.above(position, PROBE_HEIGHT), PROBE_DEPTH) === undefined)
    npc.warn(GAME_MAY_BE_2D);
}
