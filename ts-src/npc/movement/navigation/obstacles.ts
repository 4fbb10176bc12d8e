import { type ReadonlyVector3, Vector3 } from "../../../math/vector3.js";
import type { NavigationOwner } from "./owner.js";
import { freeDistance, groundBelow } from "./queries.js";

/** A body without a navmesh turns aside at least this far before a wall. */
export const LOOK_AHEAD_METRES = 2;
/** Ground is looked for from this far above the pivot, so that a rise counts. */
export const PROBE_HEIGHT = 1;
/** From there: a pivot in the middle of the body, and a drop of 3 m that it may take. */
export const PROBE_DEPTH = 5;

/** The ways to try, ever farther from straight on: how much forward, and how much to the side. */
const TURNS = [
  [1, 1],
  [0.25, 1],
  [-0.25, 1],
  [-1, 1],
];

const forward = new Vector3();
const right = new Vector3();
const probe = new Vector3();

/** Whether the ground ends this far toward a point. Where there is no ground at all, as in a mock, it never does. */
export function isLedgeAhead(npc: NavigationOwner, toward: ReadonlyVector3, distance: number): boolean {
  const { space } = npc;
  if (!space.hasHeight) return false;
  space.flatDirection(npc.position, toward, probe).scale(distance).add(npc.position);
  space.raise(probe, PROBE_HEIGHT);
  if (groundBelow(npc, probe, PROBE_DEPTH) !== undefined) return false;
  // A ray that starts inside a tall wall finds no ground either.
  space.raise(probe, -PROBE_HEIGHT);
  if (freeDistance(npc, probe) < distance) return false;
  return groundBelow(npc, space.raise(probe.copy(npc.position), PROBE_HEIGHT), PROBE_DEPTH) !== undefined;
}

/**
 * Finds a free point `distance` metres away, as nearly toward `goal` as can be, and writes it into `out`. It keeps to
 * `lastSide` while it can, so as to follow a wall. Returns the side, 1 for right and -1 for left, or 0 if there is none.
 */
export function findDetour(
  npc: NavigationOwner,
  goal: ReadonlyVector3,
  lastSide: number,
  distance: number,
  out: Vector3,
): number {
  const { position, body, space } = npc;
  space.flatDirection(position, goal, forward);
  if (forward.sqrMagnitude === 0) space.flatten(forward.copy(npc.forward)).normalize();
  space.rightOf(forward, right);
  const isFree = (ahead: number, aside: number, up: number): boolean => {
    out.copy(forward).scale(ahead).addScaled(right, aside).addScaled(space.up, up);
    out.normalize().scale(distance).add(position);
    return freeDistance(npc, out) === Infinity && (body.flying || !isLedgeAhead(npc, out, distance));
  };
  const side = lastSide || 1;
  for (const [ahead, aside] of TURNS) {
    if (body.flying && ahead >= 0 && isFree(ahead, 0, aside)) return side;
    if (isFree(ahead, side * aside, 0)) return side;
    if (lastSide === 0 && isFree(ahead, -aside, 0)) return -1;
  }
  if (lastSide !== 0) for (const [ahead, aside] of TURNS) if (isFree(ahead, -side * aside, 0)) return -side;
  return 0;
}
