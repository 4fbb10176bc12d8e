import { Vector3, type Vector3Like } from "../../math/vector3.js";
import { type Triple, toTriple } from "../host/point.js";
import type { Engines } from "./engines.js";
import { distanceToSegment, triangulate } from "./geometry.js";
import type { Crowd, NavMesh, NavMeshQuery } from "./recast.js";

/** Metres across. Baking time and memory grow with the area. */
const MAX_EXTENT = 500;
const MAX_AGENTS = 2000;
const CELL = 0.25;
const CELL_HEIGHT = 0.05;
/** How far each end of a measured path may be from the navmesh, as the wire's `PathLength` specifies. */
const PATH_REACH = 2;
/** In metres. The wire's `NextCorner` passes over a corner that is this near. */
const CORNER_REACHED = 0.3;

export interface NavPath {
  readonly complete: boolean;
  readonly length: number;
  readonly end: Vector3;
  /** From its start to its end. */
  readonly corners: readonly Vector3Like[];
}

interface Baked {
  readonly mesh: NavMesh;
  readonly query: NavMeshQuery;
  readonly crowd: Crowd;
}

/** The navmesh, for Unity's default agent size. Baked on first use, and again after the level changes. */
export class Navigation {
  private baked: Baked | undefined;
  private used = false;
  private stale = true;
  /** Why the level has no navmesh, if it is too large for one. */
  private tooLarge: string | undefined;

  /** `blocks` gives the corners of each solid. */
  constructor(
    private readonly engines: Engines,
    private readonly blocks: () => Vector3[][],
  ) {}

  invalidate(): void {
    this.stale = true;
  }

  /** A new one after each bake, and undefined while nothing is walkable. */
  get crowd(): Crowd | undefined {
    return this.current()?.crowd;
  }

  /** False for a crowd that a later bake has destroyed. */
  owns(crowd: Crowd | undefined): boolean {
    return crowd === this.baked?.crowd;
  }

  /** Empty if nothing has needed a navmesh. */
  triangles(): [Triple, Triple, Triple][] {
    const baked = this.used ? this.bakeIfStale() : undefined;
    if (!baked) return [];
    const [xyz, indices] = this.engines.recast.getNavMeshPositionsAndIndices(baked.mesh);
    const corner = (at: number) => {
      const i = indices[at] * 3;
      return toTriple({ x: xyz[i], y: xyz[i + 1], z: xyz[i + 2] });
    };
    return Array.from({ length: indices.length / 3 }, (_, i) => [
      corner(3 * i),
      corner(3 * i + 1),
      corner(3 * i + 2),
    ]);
  }

  nearest(position: Vector3Like, range: number): Vector3 | undefined {
    const halfExtents = { x: range, y: range, z: range };
    const found = this.current()?.query.findNearestPoly(position, { halfExtents });
    const point = found?.nearestRef ? Vector3.from(found.nearestPoint) : undefined;
    return point && point.distanceTo(position) <= range ? point : undefined;
  }

  /** Both ends are on the navmesh. */
  findPath(from: Vector3, to: Vector3): NavPath | undefined {
    const path = this.current()?.query.computePath(from, to, {
      maxPathPolys: 4096,
      maxStraightPathPoints: 1024,
    }).path;
    if (!path?.length) return undefined;
    const end = Vector3.from(path[0]);
    let length = 0;
    for (const corner of path) {
      length += end.distanceTo(corner);
      end.copy(corner);
    }
    return { complete: end.distanceTo(to) < 0.05, length, end, corners: path };
  }

  pathLength(from: Vector3, to: Vector3): number | undefined {
    return this.completePath(from, to)?.length;
  }

  /** The wire's `NextCorner`. Any body may ask, so a level that is too large for a navmesh is no error. */
  nextCorner(from: Vector3, to: Vector3): Vector3 | boolean | undefined {
    if (!this.bakeIfStale() || !this.nearest(from, PATH_REACH)) return undefined;
    const corners = this.completePath(from, to)?.corners;
    if (!corners) return false;
    const next = corners.slice(1, -1).find((corner) => from.flatDistanceTo(corner) > CORNER_REACHED);
    return next ? Vector3.from(next) : true;
  }

  /** The wire's `PathClearance`. */
  pathClearance(from: Vector3, to: Vector3, point: Vector3): number | undefined {
    const corners = this.bakeIfStale() && this.completePath(from, to)?.corners;
    if (!corners) return undefined;
    return Math.min(
      ...corners.map((corner, i) => distanceToSegment(point, corners[i - 1] ?? corner, corner)),
    );
  }

  step(dt: number): void {
    this.baked?.crowd.update(dt);
  }

  dispose(): void {
    this.baked?.crowd.destroy();
    this.baked?.query.destroy();
    this.baked?.mesh.destroy();
    this.baked = undefined;
  }

  private completePath(from: Vector3, to: Vector3): NavPath | undefined {
    const start = this.nearest(from, PATH_REACH);
    const end = this.nearest(to, PATH_REACH);
    const navPath = start && end && this.findPath(start, end);
    return navPath?.complete ? navPath : undefined;
  }

  private current(): Baked | undefined {
    const baked = this.bakeIfStale();
    if (this.tooLarge) throw new RangeError(this.tooLarge);
    return baked;
  }

  private bakeIfStale(): Baked | undefined {
    if (this.stale) {
      this.dispose();
      this.tooLarge = undefined;
      this.baked = this.bake();
      this.stale = false;
      this.used = true;
    }
    return this.baked;
  }

  private bake(): Baked | undefined {
    const { recast, generators } = this.engines;
    const { positions, indices } = triangulate(this.blocks());
    if (indices.length === 0) return undefined;
    const { bbMin, bbMax } = generators.getBoundingBox(positions, indices);
    const extent = Math.max(bbMax[0] - bbMin[0], bbMax[2] - bbMin[2]);
    if (extent > MAX_EXTENT) {
      this.tooLarge = `The level is ${Math.ceil(extent)} m across, and a navmesh covers ${MAX_EXTENT} m at most. Make it smaller.`;
      return undefined;
    }
    const { navMesh: mesh } = generators.generateSoloNavMesh(positions, indices, {
      bounds: [bbMin, [bbMax[0], bbMax[1] + 1, bbMax[2]]],
      cs: CELL,
      ch: CELL_HEIGHT,
      walkableSlopeAngle: 45,
      walkableRadius: 0.5 / CELL,
      walkableHeight: 2 / CELL_HEIGHT,
      walkableClimb: 0.75 / CELL_HEIGHT,
      minRegionArea: Math.round(Math.SQRT2 / CELL),
      maxEdgeLen: 0,
      maxSimplificationError: 1,
    });
    if (!mesh) return undefined;
    const query = new recast.NavMeshQuery(mesh, { maxNodes: 16384 });
    return { mesh, query, crowd: new recast.Crowd(mesh, { maxAgents: MAX_AGENTS, maxAgentRadius: 1 }) };
  }
}

export function checkAgentLimit(crowd: Crowd): void {
  if (Object.keys(crowd.agents).length < MAX_AGENTS) return;
  throw new RangeError(`A world holds ${MAX_AGENTS} agents at most. Give the others another kind of body.`);
}
