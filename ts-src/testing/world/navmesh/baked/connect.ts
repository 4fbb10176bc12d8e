import type { Vector3 } from "../../../../math/vector3.js";
import { type Between, edgesOf, heightOn, type Polygon, sizeOf, TOLERANCE, turn } from "./polygon.js";

/** Detour's limit. */
export const MAX_CORNERS = 6;
/** In metres. Points that differ less in height are on one storey. */
const STOREY = 0.75;
/** In metres: how far from a line a point may be, and still be on it. */
const ON_LINE = 2.5 * TOLERANCE;
/** In metres: how far from one plane two polygons may be, and still be merged. */
const MAX_BEND = 0.25;

/** Finds the polygon that has an edge. Neighbours have their shared edge in opposite directions. */
export class EdgeOwners {
  private readonly owners = new Map<Vector3, Map<Vector3, Polygon>>();

  constructor(polygons: readonly Polygon[]) {
    for (const polygon of polygons) this.add(polygon);
  }

  add(polygon: Polygon): void {
    for (const [from, to] of edgesOf(polygon.points))
      this.owners.set(from, (this.owners.get(from) ?? new Map()).set(to, polygon));
  }

  of(from: Vector3, to: Vector3): Polygon | undefined {
    return this.owners.get(from)?.get(to);
  }
}

/**
 * Makes polygons that touch into neighbours, which share whole edges and the very objects of their corners. Unity
 * repeats corners, and where its tiles meet, a corner of one polygon lies on the side of another.
 */
export function connect(polygons: readonly Polygon[], between: Between): Polygon[] {
  return merge(addMeetingCorners(weld(polygons), between).flatMap(split));
}

function weld(polygons: readonly Polygon[]): Polygon[] {
  const cells = new Map<string, Vector3[]>();
  const cellOf = (metres: number) => Math.floor(metres * 4 + 0.37);
  const shared = (point: Vector3): Vector3 => {
    const isSame = (other: Vector3) =>
      other.flatDistanceTo(point) <= TOLERANCE && Math.abs(other.y - point.y) <= STOREY;
    for (let x = cellOf(point.x - TOLERANCE); x <= cellOf(point.x + TOLERANCE); x++) {
      for (let z = cellOf(point.z - TOLERANCE); z <= cellOf(point.z + TOLERANCE); z++) {
        const same = cells.get(`${x} ${z}`)?.find(isSame);
        if (same) return same;
      }
    }
    const key = `${cellOf(point.x)} ${cellOf(point.z)}`;
    cells.set(key, [...(cells.get(key) ?? []), point]);
    return point;
  };
  return polygons
    .map(({ points, area }) => ({ points: [...new Set(points.map(shared))], area }))
    .filter(({ points }) => sizeOf(points) > TOLERANCE * longestSide(points));
}

function longestSide(points: readonly Vector3[]): number {
  return Math.max(...edgesOf(points).map(([from, to]) => from.flatDistanceTo(to)));
}

/** Gives each side without a neighbour the corners of other polygons that lie on it. */
function addMeetingCorners(polygons: readonly Polygon[], between: Between): Polygon[] {
  const owners = new EdgeOwners(polygons);
  const isOpen = ([from, to]: Vector3[]) => !owners.of(to, from);
  const ends = [...new Set(polygons.flatMap(({ points }) => edgesOf(points).filter(isOpen).flat()))];
  ends.sort((a, b) => a.x - b.x);
  const cornersOn = (from: Vector3, to: Vector3): Vector3[] => {
    const length = from.flatDistanceTo(to);
    const found: [share: number, corner: Vector3][] = [];
    const right = Math.max(from.x, to.x) + ON_LINE;
    for (let i = firstFrom(ends, Math.min(from.x, to.x) - ON_LINE); ends[i]?.x <= right; i++) {
      const end = ends[i];
      if (Math.abs(turn(from, to, end)) > ON_LINE * length) continue;
      const share = ((end.x - from.x) * (to.x - from.x) + (end.z - from.z) * (to.z - from.z)) / length ** 2;
      if (share <= 0 || share >= 1) continue;
      const isNear = (y: number) => Math.abs(y - end.y) <= STOREY;
      if (isNear(from.y + (to.y - from.y) * share) || isNear(between(from, to, share).y))
        found.push([share, end]);
    }
    return found.sort(([a], [b]) => a - b).map(([, corner]) => corner);
  };
  return polygons.map(({ points, area }) => {
    const added = (edge: [Vector3, Vector3]) =>
      isOpen(edge) ? cornersOn(...edge).filter((corner) => !points.includes(corner)) : [];
    return { points: [...new Set(edgesOf(points).flatMap((edge) => [edge[0], ...added(edge)]))], area };
  });
}

/** The index of the first point whose x is at least this. */
function firstFrom(sorted: readonly Vector3[], x: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle].x < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Detour's rays cannot tell two sides on one line apart, so a polygon must turn at each corner. */
function isStraightAt(points: readonly Vector3[], i: number): boolean {
  const [before, after] = [points[(i + points.length - 1) % points.length], points[(i + 1) % points.length]];
  return turn(before, points[i], after) <= ON_LINE * before.flatDistanceTo(after);
}

/** Splits a polygon until each piece has few enough corners, and turns at all of them. */
function split(polygon: Polygon): Polygon[] {
  const { points, area } = polygon;
  if (points.length === 3) return sizeOf(points) > 0 ? [polygon] : [];
  const straight = points.findIndex((_, i) => isStraightAt(points, i));
  if (straight < 0 && points.length <= MAX_CORNERS) return [polygon];
  const ring = startingAt(points, points[Math.max(straight, 0)]);
  const halves = ring.slice(2, -1).map((_, i) => [ring.slice(0, i + 3), [...ring.slice(i + 2), ring[0]]]);
  const smaller = (pieces: Vector3[][]) => Math.min(...pieces.map(sizeOf));
  const best = halves.reduce((a, b) => (smaller(b) > smaller(a) ? b : a));
  return best.flatMap((piece) => split({ points: piece, area }));
}

/** Joins triangles into the larger polygons that they were cut from. A search over those finds shorter paths. */
function merge(polygons: readonly Polygon[]): Polygon[] {
  const owners = new EdgeOwners(polygons);
  const left = new Set(polygons);
  const edges = polygons.flatMap(({ points }) => edgesOf(points).filter(([from, to]) => owners.of(to, from)));
  edges.sort(([a, b], [c, d]) => c.flatDistanceTo(d) - a.flatDistanceTo(b));
  for (const [from, to] of edges) {
    const [one, other] = [owners.of(from, to) as Polygon, owners.of(to, from) as Polygon];
    if (!left.has(one) || !left.has(other) || one.area !== other.area) continue;
    const rest = startingAt(other.points, from).slice(1, -1);
    const points = [...startingAt(one.points, to), ...rest];
    if (points.length > MAX_CORNERS || points.some((_, i) => isStraightAt(points, i))) continue;
    if (rest.some((point) => Math.abs(heightOn(from, to, points[1], point) - point.y) > MAX_BEND)) continue;
    const merged = { points, area: one.area };
    left.delete(one);
    left.delete(other);
    left.add(merged);
    owners.add(merged);
  }
  return [...left];
}

function startingAt(points: readonly Vector3[], first: Vector3): Vector3[] {
  const index = points.indexOf(first);
  return [...points.slice(index), ...points.slice(0, index)];
}
