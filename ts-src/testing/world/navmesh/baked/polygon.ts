import type { Vector3 } from "../../../../math/vector3.js";

/** In metres: how far apart two points may be on the ground plane, and still be one. */
export const TOLERANCE = 0.004;

/** Convex, and clockwise from above, as Detour needs it. */
export interface Polygon {
  readonly points: readonly Vector3[];
  readonly area: number;
}

/** Gives the point that is a share of the way from one point to another. */
export type Between = (from: Vector3, to: Vector3, share: number) => Vector3;

/** Twice the area of a triangle from above. Positive if it is clockwise. */
export function turn(a: Vector3, b: Vector3, c: Vector3): number {
  return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

/** Twice the area of an outline from above. Positive if it is clockwise. */
export function sizeOf(points: readonly Vector3[]): number {
  return points.reduce((sum, point, i) => (i < 2 ? sum : sum + turn(points[0], points[i - 1], point)), 0);
}

export function clockwise(points: readonly Vector3[]): readonly Vector3[] {
  return sizeOf(points) < 0 ? [...points].reverse() : points;
}

/** Each corner with the next. */
export function edgesOf<T>(corners: readonly T[]): [T, T][] {
  return corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);
}

/** The height of a triangle's plane at a point. */
export function heightOn(a: Vector3, b: Vector3, c: Vector3, point: Vector3): number {
  return (turn(point, b, c) * a.y + turn(a, point, c) * b.y + turn(a, b, point) * c.y) / turn(a, b, c);
}

/** Cuts a polygon along a line. `depth` gives a point's metres from the line: positive on the inner side. */
export function cut(
  polygon: Polygon,
  depth: (point: Vector3) => number,
  between: Between,
): { inner?: Polygon; outer?: Polygon } {
  const { points, area } = polygon;
  const depths = points.map(depth).map((metres) => (Math.abs(metres) < TOLERANCE / 2 ? 0 : metres));
  if (depths.every((metres) => metres >= 0)) return { inner: polygon };
  if (depths.every((metres) => metres <= 0)) return { outer: polygon };
  const [inner, outer]: Vector3[][] = [[], []];
  points.forEach((point, i) => {
    const next = (i + 1) % points.length;
    if (depths[i] >= 0) inner.push(point);
    if (depths[i] <= 0) outer.push(point);
    if (depths[i] * depths[next] >= 0) return;
    // Always from the inner end, so that the polygon on the edge's other side gets the same point.
    const [from, to] = depths[i] > 0 ? [i, next] : [next, i];
    const crossing = between(points[from], points[to], depths[from] / (depths[from] - depths[to]));
    inner.push(crossing);
    outer.push(crossing);
  });
  return { inner: { points: inner, area }, outer: { points: outer, area } };
}

/** The part of a polygon that is within `margin` metres of each side of a convex outline, and the other parts. */
export function cutOut(
  polygon: Polygon,
  outline: readonly Vector3[],
  margin: number,
  between: Between,
): { inside: Polygon; outside: Polygon[] } | undefined {
  const outside: Polygon[] = [];
  let inside = polygon;
  for (const [a, b] of edgesOf(clockwise(outline))) {
    const length = a.flatDistanceTo(b);
    const { inner, outer } = cut(inside, (point) => turn(a, b, point) / length + margin, between);
    if (!inner) return undefined;
    if (outer) outside.push(outer);
    inside = inner;
  }
  return { inside, outside };
}
