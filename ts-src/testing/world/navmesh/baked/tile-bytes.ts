// Writes a tile as Detour holds it in memory, in version 7 of its format. Detour's own builder takes only Recast's
// output, whose corners lie on a grid.
import { Vector3, type Vector3Like } from "../../../../math/vector3.js";
import { boundsOf } from "../../geometry.js";
import type { OffMeshConnection } from "../recast.js";
import { flagOfArea, GRID_ORIGIN, TILE_METRES } from "../tile.js";
import { EdgeOwners, MAX_CORNERS } from "./connect.js";
import type { Detail } from "./detail.js";
import { edgesOf, type Polygon, TOLERANCE } from "./polygon.js";

const MAGIC = 0x444e4156;
const VERSION = 7;
/** Marks a side that lies on the tile's border. */
const PORTAL = 0x8000;
const LINK_POLYGON = 1 << 6;
const INSIDE_TILE = 0xff;
/** Detour's number for the neighbouring tile in each direction, by z and then by x. */
const SIDES = [
  [5, 6, 7],
  [4, INSIDE_TILE, 0],
  [3, 2, 1],
];
/** Detour's record of one way from a polygon to the next, which it fills in when the tile is added. */
const WAY_BYTES = 12;
/** A side on the border, or a link, has this many ways at most. */
const MAX_WAYS = 4;
/** The tree of bounds counts in eighths of a metre. */
const UNITS_PER_METRE = 8;

/** The agent that a navmesh was baked for, in metres. */
export interface AgentSize {
  readonly radius: number;
  readonly height: number;
  readonly climb: number;
}

class Bytes {
  readonly all: number[] = [];
  private readonly scratch = new DataView(new ArrayBuffer(4));

  integers(size: 1 | 2 | 4, values: readonly number[]): this {
    for (const value of values) for (let i = 0; i < size; i++) this.all.push((value >> (8 * i)) & 0xff);
    return this;
  }

  floats(values: readonly number[]): this {
    for (const value of values) {
      this.scratch.setFloat32(0, value);
      this.integers(4, [this.scratch.getInt32(0)]);
    }
    return this;
  }

  points(points: readonly Vector3Like[]): this {
    for (const { x, y, z } of points) this.floats([x, y, z]);
    return this;
  }
}

/** The polygons are connected, and lie within the tile. Of the links, it keeps those that start in it. */
export function tileBytes(
  [x, z]: readonly [number, number],
  polygons: readonly Polygon[],
  details: readonly Detail[],
  nearLinks: readonly OffMeshConnection[],
  agent: AgentSize,
): Uint8Array {
  const heights = boundsOf(details.flatMap(({ points }) => points));
  const min = new Vector3(GRID_ORIGIN + x * TILE_METRES, heights.min.y - 1, GRID_ORIGIN + z * TILE_METRES);
  const max = new Vector3(min.x + TILE_METRES, heights.max.y + 1, min.z + TILE_METRES);
  const sideOf = (point: Vector3Like, inset: number) => {
    const place = (axis: "x" | "z") =>
      point[axis] < min[axis] + inset ? 0 : point[axis] >= max[axis] - inset ? 2 : 1;
    return { column: place("x"), row: place("z") };
  };
  const neighbourTile = (point: Vector3Like) => SIDES[sideOf(point, 0).row][sideOf(point, 0).column];
  const portalOf = (edge: Vector3[]): number => {
    const [from, to] = edge.map((point) => sideOf(point, 2 * TOLERANCE));
    if (from.column === to.column && from.column !== 1) return PORTAL | SIDES[1][from.column];
    return from.row === to.row && from.row !== 1 ? PORTAL | SIDES[from.row][1] : 0;
  };

  const links = nearLinks.filter(({ startPosition }) => neighbourTile(startPosition) === INSIDE_TILE);
  const corners = [...new Set(polygons.flatMap(({ points }) => points))];
  const [cornerIndex, polygonIndex] = [indexOf(corners), indexOf<Polygon | undefined>(polygons)];
  const owners = new EdgeOwners(polygons);
  const neighbours = polygons.map(({ points }) =>
    edgesOf(points).map(([from, to]) => polygonIndex(owners.of(to, from)) + 1 || portalOf([from, to])),
  );
  const ways =
    sum(neighbours.flat().map((each) => (each & PORTAL ? MAX_WAYS : 1))) + MAX_WAYS * nearLinks.length;
  const extraPoints = details.map(({ points }, i) => points.slice(polygons[i].points.length));
  const triangles = details.flatMap((detail) => detail.triangles);
  const tree = treeOf(details.map(({ points }, index) => ({ index, ...boundsOf(points) })));

  const bytes = new Bytes()
    .integers(4, [
      MAGIC,
      VERSION,
      x,
      z,
      0,
      0,
      polygons.length + links.length,
      corners.length + 2 * links.length,
    ])
    .integers(4, [ways, polygons.length, extraPoints.flat().length, triangles.length, tree.length])
    .integers(4, [links.length, polygons.length])
    .floats([agent.height, agent.radius, agent.climb])
    .points([min, max])
    .floats([UNITS_PER_METRE])
    .points([...corners, ...links.flatMap((link) => [link.startPosition, link.endPosition])]);
  const writePolygon = (indices: number[], sides: number[], flags: number, area: number) =>
    bytes
      .integers(4, [0])
      .integers(2, [...padded(indices), ...padded(sides), flags])
      .integers(1, [indices.length, area]);
  for (const [i, { points, area }] of polygons.entries())
    writePolygon(points.map(cornerIndex), neighbours[i], flagOfArea(area), area);
  for (const [i, { flags, area }] of links.entries())
    writePolygon([corners.length + 2 * i, corners.length + 2 * i + 1], [], flags, area | LINK_POLYGON);
  bytes.integers(1, Array(ways * WAY_BYTES).fill(0));

  let [firstPoint, firstTriangle] = [0, 0];
  for (const [i, detail] of details.entries()) {
    const counts = [extraPoints[i].length, detail.triangles.length];
    bytes.integers(4, [firstPoint, firstTriangle]).integers(1, [...counts, 0, 0]);
    firstPoint += counts[0];
    firstTriangle += counts[1];
  }
  bytes.points(extraPoints.flat());
  for (const triangle of triangles)
    bytes.integers(1, [
      ...triangle.corners,
      sum(triangle.outer.map((isOuter, i) => Number(isOuter) << (2 * i))),
    ]);

  const units = (point: Vector3, round: (value: number) => number) =>
    (["x", "y", "z"] as const).map((axis) => Math.max(0, round((point[axis] - min[axis]) * UNITS_PER_METRE)));
  for (const node of tree)
    bytes
      .integers(2, [...units(node.min, Math.floor), ...units(node.max, Math.ceil)])
      .integers(4, [node.index]);
  for (const [i, link] of links.entries()) {
    bytes
      .points([link.startPosition, link.endPosition])
      .floats([link.radius])
      .integers(2, [polygons.length + i])
      .integers(1, [Number(link.bidirectional), neighbourTile(link.endPosition)])
      .integers(4, [link.userId]);
  }
  return Uint8Array.from(bytes.all);
}

interface TreeNode {
  /** A polygon's index. For a branch, minus the count of its nodes. */
  readonly index: number;
  readonly min: Vector3;
  readonly max: Vector3;
}

/** A tree of bounds, with each branch before what it holds. */
function treeOf(leaves: TreeNode[]): TreeNode[] {
  if (leaves.length === 1) return leaves;
  const { min, max } = boundsOf(leaves.flatMap((leaf) => [leaf.min, leaf.max]));
  const axis = max.x - min.x > max.z - min.z ? "x" : "z";
  leaves.sort((a, b) => a.min[axis] - b.min[axis]);
  const half = leaves.length >> 1;
  const nodes = [...treeOf(leaves.slice(0, half)), ...treeOf(leaves.slice(half))];
  return [{ index: -1 - nodes.length, min, max }, ...nodes];
}

function indexOf<T>(items: readonly T[]): (item: T) => number {
  const indices = new Map(items.map((item, i) => [item, i]));
  return (item) => indices.get(item) ?? -1;
}

function padded(values: readonly number[]): number[] {
  return Array.from({ length: MAX_CORNERS }, (_, i) => values[i] ?? 0);
}

function sum(values: readonly number[]): number {
  return values.reduce((a, b) => a + b, 0);
}
