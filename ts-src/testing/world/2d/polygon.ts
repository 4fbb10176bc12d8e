import { Vector3, type Vector3Like } from "../../../math/vector3.js";
import type { SweptBox } from "../../host/fall.js";
import { boundsOf } from "../geometry.js";

/** In metres. Shapes that overlap by less than this only touch: positions have come through 32-bit floats. */
const TOUCH = 1e-4;

export type Edge = readonly [from: Vector3, to: Vector3];

/** Where a swept box first meets a polygon. */
export interface Impact {
  /** The share of the way that the box gets, from 0 to 1. */
  readonly share: number;
  readonly normal: Vector3;
  readonly startsInside: boolean;
}

/** The outline of a 2D collider, in world space. Of closed paths, one inside another is a hole. */
export class Polygon {
  readonly edges: readonly Edge[];
  readonly min: Vector3;
  readonly max: Vector3;

  constructor(
    readonly paths: readonly (readonly Vector3[])[],
    readonly isOpen: boolean,
  ) {
    this.edges = paths.flatMap((path) =>
      path.slice(isOpen ? 1 : 0).map((point, i): Edge => [path.at(isOpen ? i : i - 1) as Vector3, point]),
    );
    ({ min: this.min, max: this.max } = boundsOf(paths.flat()));
  }

  /** Whether it is one closed path that turns the same way at every corner. */
  get isConvex(): boolean {
    const { edges, paths } = this;
    if (this.isOpen || paths.length > 1) return false;
    const turns = edges.map(([from, to], i) => Math.sign(turnAt(from, to, edges[(i + 1) % edges.length][1])));
    return turns.every((turn) => turn === turns[0]);
  }

  contains({ x, y }: Vector3Like): boolean {
    const { min, max } = this;
    if (this.isOpen || x < min.x || x > max.x || y < min.y || y > max.y) return false;
    let isInside = false;
    for (const [a, b] of this.edges)
      if (a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x)) isInside = !isInside;
    return isInside;
  }

  /** The way to a point from the nearest part of the polygon. It is zero for a point inside. */
  offsetTo(point: Vector3Like): Vector3 {
    const nearest = new Vector3(Infinity, 0, 0);
    if (this.contains(point)) return nearest.set(0, 0, 0);
    for (const [a, b] of this.edges) {
      const [dx, dy, px, py] = [b.x - a.x, b.y - a.y, point.x - a.x, point.y - a.y];
      const share = Math.min(1, Math.max(0, (px * dx + py * dy) / (dx * dx + dy * dy)));
      const [x, y] = [px - share * dx, py - share * dy];
      if (x * x + y * y < nearest.sqrMagnitude) nearest.set(x, y, 0);
    }
    return nearest;
  }

  /** This is exact, where Rapier's casts of a box are rough at corners and along flat ground. */
  sweep(box: SweptBox): Impact | undefined {
    const { center, halfWidth, halfHeight, way } = box;
    const { min, max } = this;
    if (
      center.x + halfWidth + Math.max(0, way.x) < min.x - TOUCH ||
      center.x - halfWidth + Math.min(0, way.x) > max.x + TOUCH ||
      center.y + halfHeight + Math.max(0, way.y) < min.y - TOUCH ||
      center.y - halfHeight + Math.min(0, way.y) > max.y + TOUCH
    )
      return undefined;
    if (this.contains(center)) return fromInside(way);
    let first: Impact | undefined;
    for (const edge of this.edges) {
      const impact = sweepToEdge(box, edge);
      if (impact?.startsInside) return impact;
      if (impact && impact.share < (first?.share ?? Infinity)) first = impact;
    }
    return first;
  }
}

/** Above 0 for a turn to the left, and 0 for a straight line. */
export function turnAt(before: Vector3, corner: Vector3, after: Vector3): number {
  return (corner.x - before.x) * (after.y - corner.y) - (corner.y - before.y) * (after.x - corner.x);
}

/** As Physics2D reports it. */
function fromInside(way: Vector3Like): Impact {
  return { share: 0, normal: new Vector3(-way.x, -way.y, 0).normalize(), startsInside: true };
}

/** A box and an edge meet while their shadows overlap on three axes: the edge's normal, Y and X. */
function sweepToEdge({ center, halfWidth, halfHeight, way }: SweptBox, [a, b]: Edge): Impact | undefined {
  const across = new Vector3(a.y - b.y, b.x - a.x, 0).normalize();
  const isRay = halfWidth === 0 && halfHeight === 0;
  const normal = new Vector3();
  let [enter, exit, isOverlapping] = [-Infinity, Infinity, true];
  for (const axis of [across, Vector3.up, Vector3.right]) {
    const reach = halfWidth * Math.abs(axis.x) + halfHeight * Math.abs(axis.y);
    const [first, second] = [a, b].map(({ x, y }) => (x - center.x) * axis.x + (y - center.y) * axis.y);
    const [low, high] = [Math.min(first, second) - reach, Math.max(first, second) + reach];
    const speed = way.x * axis.x + way.y * axis.y;
    const overlaps = low < -TOUCH && high > TOUCH;
    isOverlapping &&= overlaps;
    if (Math.abs(speed) < 1e-9) {
      // A box slides along what it touches. A ray must not slip between two edges that meet.
      if (isRay && axis !== across ? low > 0 || high < 0 : !overlaps) return undefined;
      continue;
    }
    const [from, to] = speed > 0 ? [low / speed, high / speed] : [high / speed, low / speed];
    // It is leaving what it touches, or has left it.
    if (to * Math.abs(speed) < TOUCH && (!isRay || to < 0)) return undefined;
    if (from > enter + 1e-9) {
      enter = from;
      normal.set(0, 0, 0).addScaled(axis, -Math.sign(speed));
    }
    exit = Math.min(exit, to);
  }
  if (isOverlapping) return fromInside(way);
  return enter <= Math.min(1, exit + 1e-9)
    ? { share: Math.max(0, enter), normal, startsInside: false }
    : undefined;
}
