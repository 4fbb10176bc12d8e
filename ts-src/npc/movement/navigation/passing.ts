import { type ReadonlyVector3, Vector3 } from "../../../math/vector3.js";
import { spacingOf } from "./crowd.js";
import type { Goal } from "./goal.js";
import { isLedgeAhead } from "./obstacles.js";
import type { NavigationOwner, Neighbor } from "./owner.js";
import { freeDistance, isBarredByPathfinder } from "./queries.js";

/** Others are looked for within this many metres, plus as far as the NPC goes in a second. */
const NEAR_METRES = 2;
/** It steps aside when it would meet another within this many seconds. */
const MEETING_SECONDS = 0.6;

const forward = new Vector3();
const right = new Vector3();
const offset = new Vector3();

export enum Passing {
  NobodyNear,
  /** Others are near, so it is worth looking again soon. */
  NobodyInTheWay,
  /** Through the point that was written. */
  Aside,
}

/** For a body without an agent: finds a point beside the first NPC that is in its way to `toward`, `left` metres off. */
export function findWayPast(
  npc: NavigationOwner,
  goal: Goal,
  toward: ReadonlyVector3,
  left: number,
  out: Vector3,
): Passing {
  const { position, space } = npc;
  if (!space.hasSides) return Passing.NobodyNear;
  const found = npc.grid.search(position, NEAR_METRES + goal.speed, undefined, npc);
  if (found.count === 0) return Passing.NobodyNear;
  const others = found.npcs.slice(0, found.count).filter(({ entity }) => entity !== goal.following);
  const spacing = spacingOf(npc);
  space.flatDirection(position, toward, forward);
  space.rightOf(forward, right);
  const isInTheWay = (other: Neighbor): boolean => {
    offset.copy(other.position).subtract(position);
    const ahead = offset.dot(forward);
    const closing = goal.speed - other.velocity.dot(forward);
    const isSoon = closing > goal.speed / 3 && ahead < spacing + closing * MEETING_SECONDS;
    return (
      isSoon &&
      ahead > 0 &&
      ahead < left &&
      Math.abs(offset.dot(right)) < 0.8 * spacing &&
      Math.abs(space.heightOf(offset)) < spacing
    );
  };
  const blocker = others.find(isInTheWay);
  if (!blocker) return Passing.NobodyInTheWay;
  // Head-on, both go to their right.
  const first = offset.copy(blocker.position).subtract(position).dot(right) > 0.1 ? -1 : 1;
  for (const side of [first, -first, 2 * first, -2 * first]) {
    out.copy(blocker.position).addScaled(right, side * spacing);
    space.setHeight(out, space.heightOf(position));
    if (others.some((other) => other !== blocker && space.flatDistance(other.position, out) < 0.8 * spacing))
      continue;
    if (freeDistance(npc, out, goal.following) < Infinity || isBarredByPathfinder(npc, out)) continue;
    if (npc.body.flying || !isLedgeAhead(npc, out, space.distance(position, out))) return Passing.Aside;
  }
  return Passing.NobodyInTheWay;
}
