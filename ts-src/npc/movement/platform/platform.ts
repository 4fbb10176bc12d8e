import { End, type GroundPoint, trace } from "./ground-trace.js";
import type { Jump, Span } from "./jump.js";
import { type Probe, SKIN } from "./probe.js";

/** A point that is this near to the line between its neighbours is left out. */
const STRAIGHT_METRES = 0.005;

/** A possible way through the air to another platform. Whether it has room is found only when a search needs it. */
export interface Link extends Span {
  /** The index of the platform that it leads to. */
  readonly to: number;
  /** For a drop, the x of the ledge that it steps off. */
  readonly edgeX: number | undefined;
  jump: Jump | undefined;
  isBlocked: boolean;
  /** How often the walker has tried it, and landed somewhere else. */
  misses: number;
}

/** Ground that can be walked from end to end. It is plain data, which a save holds as it is. */
export interface Platform {
  /** Its surface, from left to right. */
  readonly points: { x: number; y: number; slope: number }[];
  left: End;
  right: End;
  hasOneWay: boolean;
  /** How many columns have been searched for other platforms, or -1 once all have. */
  columnsSearched: number;
  /** How many of the map's platforms `links` covers. */
  platformsLinked: number;
  readonly links: Link[];
}

export function createPlatform({ x, y, slope }: GroundPoint): Platform {
  return {
    points: [{ x, y, slope }],
    left: End.Open,
    right: End.Open,
    hasOneWay: false,
    columnsSearched: 0,
    platformsLinked: 0,
    links: [],
  };
}

// In these, a `direction` is 1 for the right end and -1 for the left.

export const endOf = (platform: Platform, direction: number): End =>
  direction < 0 ? platform.left : platform.right;

export const endPoint = ({ points }: Platform, direction: number): GroundPoint =>
  points[direction < 0 ? 0 : points.length - 1];

/** The x nearest to `x` at which the body stands on it. */
export function nearestStand(probe: Probe, platform: Platform, x: number): number {
  const left = endPoint(platform, -1).x + (platform.left === End.Open ? 0 : probe.inset);
  const right = endPoint(platform, 1).x - (platform.right === End.Open ? 0 : probe.inset);
  return left > right ? (left + right) / 2 : Math.min(Math.max(x, left), right);
}

/** Beyond an end, it is the height of that end. */
export function heightAt({ points }: Platform, x: number): number {
  let i = 0;
  while (i < points.length && points[i].x < x) i++;
  if (i === 0 || i === points.length) return points[i === 0 ? 0 : i - 1].y;
  const from = points[i - 1];
  const to = points[i];
  return from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x);
}

/** The height of the feet of a body that stands there. On a slope, a box rests on its corner. */
export const feetAt = ({ halfWidth }: Probe, platform: Platform, x: number): number =>
  Math.max(heightAt(platform, x - halfWidth), heightAt(platform, x), heightAt(platform, x + halfWidth));

/** Whether a point of the ground is part of it. */
export function holds(probe: Probe, platform: Platform, point: GroundPoint): boolean {
  const beyond = Math.max(endPoint(platform, -1).x - point.x, point.x - endPoint(platform, 1).x);
  // Between two points, the line cuts the corner where a slope begins. Just past an end, the next step begins.
  const slack = beyond > 0 ? 2 * SKIN : 0.6 * probe.stride;
  return beyond <= 1.5 * SKIN && Math.abs(heightAt(platform, point.x) - point.y) <= slack;
}

/** Follows the ground by one more stride, if it is not known as far as `x` yet. Returns whether it did. */
export function extendToward(probe: Probe, platform: Platform, direction: number, x: number): boolean {
  const { points } = platform;
  const index = direction < 0 ? 0 : points.length - 1;
  const last = points[index];
  if (endOf(platform, direction) !== End.Open || (x - last.x) * direction <= 0) return false;
  trace.begin(last, direction, false).advance(probe);
  if (direction < 0) platform.left = trace.end;
  else platform.right = trace.end;
  platform.hasOneWay ||= trace.hasOneWay;
  if (trace.x === last.x) return true;
  const before = points.length > 1 ? points[index - direction] : undefined;
  const isStraight =
    before !== undefined &&
    Math.abs(before.y + ((trace.y - before.y) * (last.x - before.x)) / (trace.x - before.x) - last.y) <=
      STRAIGHT_METRES;
  if (isStraight) {
    last.x = trace.x;
    last.y = trace.y;
    last.slope = trace.slope;
  } else points.splice(direction < 0 ? 0 : points.length, 0, { x: trace.x, y: trace.y, slope: trace.slope });
  return true;
}
