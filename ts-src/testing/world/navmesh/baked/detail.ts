import type { Vector3 } from "../../../../math/vector3.js";
import { FLAT_ENOUGH, type Ground } from "./ground.js";
import { edgesOf, type Polygon } from "./polygon.js";

/** Detour counts a polygon's triangles and their points in one byte each. Each split adds up to three of both. */
const MAX_TRIANGLES = 244;
/** In metres. Splitting a smaller triangle would only trace the steps of a stair. */
const MIN_SIDE = 1.5;

export interface DetailTriangle {
  /** Indices of its points. */
  readonly corners: readonly number[];
  /** Whether the side from each corner to the next is on the polygon's outline. */
  readonly outer: readonly boolean[];
}

/** The triangles from which Detour reads the height in a polygon. The polygon's own corners are the first points. */
export interface Detail {
  readonly points: readonly Vector3[];
  readonly triangles: readonly DetailTriangle[];
}

/** Splits the triangle that is furthest from the ground into four, until all are near it. */
export function detailOf(polygon: Polygon, ground: Ground): Detail {
  const points = [...polygon.points];
  const middles = new Map<number, number>();
  const middleOf = ([a, b]: number[]): number => {
    const key = Math.min(a, b) * 256 + Math.max(a, b);
    if (!middles.has(key)) middles.set(key, points.push(ground.between(points[a], points[b], 0.5)) - 1);
    return middles.get(key) as number;
  };
  const triangle = (corners: number[], outer: boolean[]) => ({
    corners,
    outer,
    error: errorOf(
      corners.map((index) => points[index]),
      ground,
    ),
  });
  const last = points.length - 1;
  const triangles = points
    .slice(2)
    .map((_, i) => triangle([0, i + 1, i + 2], [i === 0, true, i + 2 === last]));
  while (triangles.length < MAX_TRIANGLES) {
    const worst = triangles.reduce((a, b) => (b.error > a.error ? b : a));
    if (worst.error <= FLAT_ENOUGH) break;
    const [a, b, c] = worst.corners;
    const [ab, bc, ca] = edgesOf(worst.corners).map(middleOf);
    const [first, second, third] = worst.outer;
    triangles.splice(
      triangles.indexOf(worst),
      1,
      triangle([a, ab, ca], [first, false, third]),
      triangle([ab, b, bc], [first, second, false]),
      triangle([ca, bc, c], [false, second, third]),
      triangle([ab, bc, ca], [false, false, false]),
    );
  }
  return { points, triangles };
}

/** Measured along the sides, and across the middle. */
function errorOf(corners: Vector3[], ground: Ground): number {
  const sides = edgesOf(corners);
  if (sides.every(([from, to]) => from.flatDistanceTo(to) < MIN_SIDE)) return 0;
  const [a, b, c] = corners;
  return Math.max(...[...sides, [a, b.plus(c).scale(0.5)]].map(([from, to]) => ground.errorAlong(from, to)));
}
