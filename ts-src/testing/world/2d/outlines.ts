import { Vector3 } from "../../../math/vector3.js";
import type { Space } from "../../../npc/space/space.js";
import { positive } from "../../host/point.js";
import { boundsOf } from "../geometry.js";
import { turnAt } from "./polygon.js";

const MAX_POINTS = 10_000;

/** The shape of a 2D solid. */
export interface Outline {
  readonly position: Vector3;
  /** Relative to `position`, before any yaw turns them. */
  readonly paths: readonly (readonly Vector3[])[];
  /** True for chains of edges, which have no inside. */
  readonly isOpen?: boolean;
}

export function checkPair(size: readonly number[], what: string): void {
  if (size.length !== 2)
    throw new TypeError(`In 2D the size of ${what} is [x, y], not [${size.join(", ")}].`);
}

/** A rectangle whose lower side is `bottom` metres above its pivot. */
export function rectangle(position: Vector3, size: readonly number[], bottom: number, what: string): Outline {
  checkPair(size, what);
  const [width, height] = size.map((side) => positive(side, `Each side of ${what}`));
  const [right, top] = [width / 2, bottom + height];
  const corners = [
    [-right, bottom],
    [right, bottom],
    [right, top],
    [-right, top],
  ];
  return { position, paths: [corners.map(([x, y]) => new Vector3(x, y, 0))] };
}

/** A strip along the line between two points. */
export function strip(from: Vector3, to: Vector3, thickness: number, space: Space): Outline {
  const along = space.offset(from, to).normalize();
  if (along.sqrMagnitude === 0)
    throw new RangeError(`The ends of a wall are both at ${from}. Move them apart.`);
  const side = new Vector3(-along.y, along.x, 0).scale(positive(thickness, "A wall's thickness") / 2);
  return through([from.minus(side), to.minus(side), to.plus(side), from.plus(side)], false, space);
}

/** A triangle that stands as low as the lower end of its slope. */
export function slope(from: Vector3, to: Vector3, space: Space): Outline {
  if (from.x === to.x || from.y === to.y)
    throw new RangeError(
      `A ramp from ${from} to ${to} does not slope. Its ends must differ in both x and y.`,
    );
  const [low, high] = from.y < to.y ? [from, to] : [to, from];
  return through([low, new Vector3(high.x, low.y, 0), high], false, space);
}

/** Its pivot is the middle of its bounds, or in side view of their lower side. */
export function through(points: readonly Vector3[], isOpen: boolean, space: Space): Outline {
  const what = isOpen ? "A chain of edges" : "A polygon";
  if (points.length > MAX_POINTS)
    throw new RangeError(`${what} has ${MAX_POINTS} points at most. This has ${points.length}.`);
  const path = cornersOf(points, isOpen);
  if (path.length < (isOpen ? 2 : 3))
    throw new RangeError(
      `${what} needs ${isOpen ? "two different points" : "three points that are not on one line"}.`,
    );
  const { min, max } = boundsOf(path);
  const position = space.levelWith(Vector3.lerp(min, max, 0.5), min);
  return { position, paths: [path.map((point) => point.minus(position))], isOpen };
}

/** Without depth, repeats, or points on a straight stretch, where a sliding body would catch. */
export function cornersOf(points: readonly Vector3[], isOpen: boolean): Vector3[] {
  const flat = points.map(({ x, y }) => new Vector3(x, y, 0));
  const distinct = flat.filter((point, i) => (isOpen && i === 0) || !point.equals(flat.at(i - 1) as Vector3));
  return distinct.filter((point, i) => {
    if (isOpen && (i === 0 || i === distinct.length - 1)) return true;
    const [before, after] = [distinct.at(i - 1) as Vector3, distinct[(i + 1) % distinct.length]];
    const turnsBack = point.minus(before).dot(after.minus(point)) < 0;
    return turnsBack || Math.abs(turnAt(before, point, after)) > 1e-9;
  });
}
