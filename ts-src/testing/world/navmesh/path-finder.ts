import { Vector3, type Vector3Like } from "../../../math/vector3.js";
import type { DirectedLink } from "../../host/crossing.js";
import type { NavMeshQuery, QueryFilter, Recast } from "./recast.js";
import { Flag, GRID_ORIGIN, TILE_METRES } from "./tile.js";
import type { TiledNavmesh } from "./tiled-navmesh.js";

const MAX_POLYGONS = 4096;
const MAX_CORNERS = 1024;
/** In metres. A ray between two corners leaves this out at each end, where it would graze a wall. */
const GRAZE = 0.02;
/** In metres. Points that differ less in height cannot be on different storeys. */
const STOREY = 2;

export interface NavPath {
  readonly complete: boolean;
  readonly length: number;
  readonly end: Vector3;
  /** From its start to its end. */
  readonly corners: readonly Vector3[];
  /** Its first off-mesh link, if it has any. */
  readonly firstLink: DirectedLink | undefined;
  /** Whether it goes through an area before any link. */
  readonly entersArea: boolean;
  readonly polygons: readonly number[];
}

/** Searches a navmesh as it is. Its public methods take and give the world's coordinates. */
export class PathFinder {
  private readonly query: NavMeshQuery;
  private readonly all: QueryFilter;
  private readonly withoutJumps: QueryFilter;
  private readonly plainFloor: QueryFilter;

  constructor(
    private readonly recast: Recast,
    private readonly navmesh: TiledNavmesh,
  ) {
    this.query = new recast.NavMeshQuery(navmesh.mesh, { maxNodes: 16384 });
    this.all = this.query.defaultFilter;
    this.withoutJumps = Object.assign(new recast.QueryFilter(), { excludeFlags: Flag.JumpLink });
    this.plainFloor = Object.assign(new recast.QueryFilter(), { includeFlags: Flag.Plain });
  }

  get filters(): QueryFilter[] {
    return [this.all, this.withoutJumps, this.plainFloor];
  }

  nearest(near: Vector3Like, metres: number): Vector3 | undefined {
    const { frame } = this.navmesh;
    const [position, range] = [frame.toNavmesh(near), metres * frame.scale];
    const found = this.query.findNearestPoly(position, { halfExtents: { x: range, y: range, z: range } });
    const point = found.nearestRef ? frame.toWorld(found.nearestPoint) : undefined;
    return point && frame.toNavmesh(point).distanceTo(position) <= range ? point : undefined;
  }

  /** Both ends are on the navmesh. Without `jumps`, it leaves out the links of the area Jump. */
  find(origin: Vector3, goal: Vector3, jumps: boolean): NavPath | undefined {
    const { mesh, links, hasAreas, frame } = this.navmesh;
    const [from, to] = [origin, goal].map(frame.toNavmesh);
    const polygons = this.corridor(from, to, jumps ? this.all : this.withoutJumps);
    if (polygons.length === 0) return undefined;
    const points: Vector3[] = [];
    let firstLink: NavPath["firstLink"];
    let entersArea = false;
    let [legStart, legFirst] = [from, 0];
    // Detour's own string-pulling loses a link that begins at the start, so each leg between links is pulled alone.
    for (let i = 0; i < polygons.length && (hasAreas || links.length > 0); i++) {
      const { flags } = mesh.getPolyFlags(polygons[i]);
      if (flags === Flag.Costly && !firstLink) entersArea = true;
      if (flags !== Flag.Link && flags !== Flag.JumpLink) continue;
      const ends = mesh.getOffMeshConnectionPolyEndPoints(polygons[i - 1], polygons[i]);
      const [start, end] = [Vector3.from(ends.start), Vector3.from(ends.end)];
      const link = links[mesh.getOffMeshConnectionByRef(polygons[i]).userId()];
      firstLink ??= { ...link.traits, start, end };
      points.push(...this.cornersOf(legStart, start, polygons.slice(legFirst, i)));
      [legStart, legFirst] = [end, i + 1];
    }
    // A partial path may stop on a link. It then ends where that link starts.
    if (legFirst < polygons.length) {
      const last = this.query.closestPointOnPoly(polygons[polygons.length - 1], to).closestPoint;
      points.push(...this.cornersOf(legStart, last, polygons.slice(legFirst)));
    } else if (firstLink?.end === legStart) firstLink = undefined;
    const corners = points.map(frame.toWorld);
    firstLink &&= { ...firstLink, start: frame.toWorld(firstLink.start), end: frame.toWorld(firstLink.end) };
    const end = corners[corners.length - 1];
    const length = corners.reduce((sum, corner, i) => sum + corner.distanceTo(corners[i - 1] ?? corner), 0);
    return { complete: end.distanceTo(goal) < 0.05, length, end, corners, firstLink, entersArea, polygons };
  }

  dispose(): void {
    for (const filter of this.filters) this.recast.Raw.destroy(filter.raw);
    this.query.destroy();
  }

  private corridor(from: Vector3, to: Vector3, filter: QueryFilter): number[] {
    const [first, last] = [from, to].map((point) => this.query.findNearestPoly(point).nearestRef);
    if (!first || !last) return [];
    const { success, polys } = this.query.findPath(first, last, from, to, {
      filter,
      maxPathPolys: MAX_POLYGONS,
    });
    const polygons = success ? Array.from({ length: polys.size }, (_, i) => polys.get(i)) : [];
    polys.destroy();
    return polygons;
  }

  private cornersOf(from: Vector3, to: Vector3Like, polygons: number[]): Vector3[] {
    const found = this.query.findStraightPath(from, to, polygons, { maxStraightPathPoints: MAX_CORNERS });
    const corners = Array.from({ length: found.straightPathCount }, (_, i) => {
      const [x, y, z] = [0, 1, 2].map((axis) => found.straightPath.get(3 * i + axis));
      return new Vector3(x, y, z);
    });
    for (const array of [found.straightPath, found.straightPathFlags, found.straightPathRefs])
      array.destroy();
    return this.straightened(corners);
  }

  /** A corridor may pass a corner of a tile, of an area's margin or of Unity's tiles on the wrong side, which bends the path on open floor. */
  private straightened(corners: Vector3[]): Vector3[] {
    for (let i = 1; i < corners.length - 1; ) {
      const [before, corner, after] = [corners[i - 1], corners[i], corners[i + 1]];
      const { hasAreas, baked } = this.navmesh;
      const mayBeOpen =
        isTileCorner(corner) || ((hasAreas || baked) && Math.abs(before.y - after.y) < STOREY);
      // Detour's rays ignore height, so one alone could pass under the other point.
      if (mayBeOpen && this.isOpen(before, after) && this.isOpen(after, before)) {
        corners.splice(i, 1);
        i = Math.max(1, i - 1);
      } else i++;
    }
    return corners;
  }

  /** Whether a straight line stays on plain floor. */
  private isOpen(from: Vector3, to: Vector3): boolean {
    const [start, end] = [Vector3.moveTowards(from, to, GRAZE), Vector3.moveTowards(to, from, GRAZE)];
    const options = { filter: this.plainFloor };
    const { nearestRef, isOverPoly } = this.query.findNearestPoly(start, options);
    return isOverPoly && this.query.raycast(nearestRef, start, end, options).t >= 1;
  }
}

function isTileCorner({ x, z }: Vector3): boolean {
  const isOnBorder = (metres: number) => {
    const tiles = (metres - GRID_ORIGIN) / TILE_METRES;
    return Math.abs(tiles - Math.round(tiles)) < 1e-4;
  };
  return isOnBorder(x) && isOnBorder(z);
}
