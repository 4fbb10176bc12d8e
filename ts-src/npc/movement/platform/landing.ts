import type { Vector3Like } from "../../../math/vector3.js";
import { End, type GroundPoint, trace } from "./ground-trace.js";
import { findDrop, findJump, type Jump, longestJump } from "./jump.js";
import { MAX_SLOPE, type Probe, SKIN } from "./probe.js";

/** Each try of a landing costs a dozen casts or more. */
const MAX_LANDINGS_TRIED = 3;

/** A `GroundPoint` that can be filled again. */
export class Ground implements GroundPoint {
  x = 0;
  y = 0;
  slope = 0;

  /** Finds the walkable ground that a place means, at most `depth` below it. False if there is none. */
  findBelow(probe: Probe, place: Vector3Like, depth: number): boolean {
    const { x, y } = place;
    let lift = probe.height / 4;
    let hasHit = probe.findGround(x, y + lift, lift + depth);
    // A point that is a little inside the ground means the surface above it.
    while (hasHit && probe.distance === 0 && lift < probe.npc.type.navigation.maxHeightGap && lift < depth) {
      lift += probe.height / 2;
      hasHit = probe.findGround(x, y + lift, lift + depth);
    }
    let isFound = hasHit && probe.isWalkable;
    if (isFound) this.take(probe, x);
    if (isFound && y - this.y < probe.height / 4) return true;
    // The middle of a character that stands at a ledge may be past it.
    const reach = 1.5 * probe.halfWidth;
    for (let side = -reach; side <= reach; side += 2 * reach) {
      lift = probe.height / 4;
      if (!probe.findGround(x + side, y + lift, lift + Math.min(depth, 1.5 * probe.height))) continue;
      const isHigher = !isFound || probe.groundY - this.y > MAX_SLOPE * reach + SKIN;
      if (!probe.isWalkable || !isHigher) continue;
      this.take(probe, x + side);
      isFound = true;
    }
    return isFound;
  }

  copy({ x, y, slope }: GroundPoint): this {
    this.x = x;
    this.y = y;
    this.slope = slope;
    return this;
  }

  /** Takes what the probe has just found. */
  take(probe: Probe, x: number): this {
    this.x = x;
    this.y = probe.groundY;
    this.slope = probe.slope;
    return this;
  }
}

/** The height of the feet of a body that stands there. On a slope, a box rests on its corner. */
export const feetOn = (probe: Probe, { y, slope }: GroundPoint): number =>
  y + Math.abs(slope) * probe.halfWidth;

const found = new Ground();

/** The nearest jump or drop that leads on from an end of the ground, in that direction. */
export function findWayOn(probe: Probe, edge: GroundPoint, direction: number): Jump | undefined {
  const { jumpHeight, dropHeight } = probe.npc.type.navigation;
  const { inset, stride } = probe;
  const { x: edgeX, y: edgeY, slope } = edge;
  const fromX = edgeX - direction * inset;
  const fromY = feetOn(probe, { x: fromX, y: edgeY - slope * direction * inset, slope });
  const top = fromY + jumpHeight + probe.height / 4;
  let tries = MAX_LANDINGS_TRIED;
  for (let metres = 3 * SKIN; metres <= longestJump(probe) && tries > 0; metres += stride) {
    const x = edgeX + direction * metres;
    if (!probe.findGround(x, top, top - fromY + dropHeight + SKIN) || !probe.isWalkable || probe.isMoving)
      continue;
    tries--;
    // The landing is measured from where that ground begins, so that its longest jump is found too.
    trace.begin(found.take(probe, x), -direction, false).advanceTo(probe, x - direction * stride);
    const nearX = direction * Math.max(direction * trace.x, direction * edgeX);
    const wantedX = nearX + direction * (inset + 2 * SKIN);
    trace.begin(found, direction, false).advanceTo(probe, wantedX);
    const toX = trace.end === End.Open ? wantedX : (nearX + trace.x) / 2;
    const toY = feetOn(probe, trace) - trace.slope * (trace.x - toX);
    const span = { fromX, fromY, toX, toY };
    const jump = findDrop(probe, span, edgeX) ?? findJump(probe, span);
    if (jump) return jump;
  }
  return undefined;
}
