// What the world uses of recast-navigation. Its own declarations import without file extensions, and so
// are empty under Node's module resolution.
import type { Vector3Like as Xyz } from "../../../math/vector3.js";

export interface Destroyable {
  destroy(): void;
}

/** An array in WebAssembly's memory. */
interface WasmArray extends Destroyable {
  readonly size: number;
  get(index: number): number;
  copy(values: ArrayLike<number>): void;
  resize(size: number): void;
}

export type TileData = WasmArray;

export interface OffMeshConnection {
  readonly startPosition: Xyz;
  readonly endPosition: Xyz;
  readonly radius: number;
  readonly bidirectional: boolean;
  readonly area: number;
  readonly flags: number;
  readonly userId: number;
}

export interface NavMesh extends Destroyable {
  initTiled(params: object): boolean;
  addTile(data: TileData, flags: number, lastRef: number): void;
  removeTile(ref: number): void;
  getTileRefAt(x: number, z: number, layer: number): number;
  isValidPolyRef(polygon: number): boolean;
  getPolyFlags(polygon: number): { flags: number };
  getOffMeshConnectionPolyEndPoints(previous: number, polygon: number): { start: Xyz; end: Xyz };
  getOffMeshConnectionByRef(polygon: number): { userId(): number };
}

export interface QueryFilter {
  readonly raw: object;
  includeFlags: number;
  excludeFlags: number;
  setAreaCost(area: number, cost: number): void;
}

export interface NavMeshQuery extends Destroyable {
  readonly defaultFilter: QueryFilter;
  findNearestPoly(
    position: Xyz,
    options?: { halfExtents?: Xyz; filter?: QueryFilter },
  ): { nearestRef: number; nearestPoint: Xyz; isOverPoly: boolean };
  closestPointOnPoly(polygon: number, position: Xyz): { closestPoint: Xyz };
  findPath(
    first: number,
    last: number,
    from: Xyz,
    to: Xyz,
    options: { filter: QueryFilter; maxPathPolys: number },
  ): { success: boolean; polys: WasmArray };
  findStraightPath(
    from: Xyz,
    to: Xyz,
    polygons: number[],
    options: { maxStraightPathPoints: number },
  ): Record<"straightPath" | "straightPathFlags" | "straightPathRefs", WasmArray> & {
    straightPathCount: number;
  };
  /** `t` is the share of the way at which it meets a wall. */
  raycast(first: number, from: Xyz, to: Xyz, options: { filter: QueryFilter }): { t: number };
}

export interface CrowdAgent {
  readonly raw: {
    readonly params: {
      maxSpeed: number;
      maxAcceleration: number;
      updateFlags: number;
      queryFilterType: number;
    };
    /** How many neighbours it has. */
    readonly nneis: number;
    /** 0 once Detour has found no navmesh under it. */
    readonly state: number;
    get_npos(axis: number): number;
    set_npos(axis: number, value: number): void;
    set_vel(axis: number, value: number): void;
  };
  position(): Xyz;
  corners(): Xyz[];
  requestMoveTarget(position: Xyz): boolean;
  resetMoveTarget(): void;
}

export interface Crowd extends Destroyable {
  addAgent(position: Xyz, params: Readonly<Record<string, number>>): CrowdAgent;
  removeAgent(agent: CrowdAgent): void;
  getFilter(index: number): QueryFilter;
  update(dt: number): void;
}

interface PolyMesh {
  npolys(): number;
  areas(index: number): number;
  setFlags(index: number, flags: number): void;
}

interface NavMeshCreateParams extends Destroyable {
  readonly raw: object;
  setPolyMeshCreateParams(polygons: PolyMesh): void;
  setPolyMeshDetailCreateParams(detail: object): void;
  setOffMeshConnections(connections: readonly OffMeshConnection[]): void;
}

type Intermediate = "Heightfield" | "CompactHeightfield" | "ContourSet" | "PolyMeshDetail";

/** The steps of a bake. Each takes the arguments of Recast's C function of the same name. */
type BakeStep =
  | "createHeightfield"
  | "markWalkableTriangles"
  | "rasterizeTriangles"
  | "filterLowHangingWalkableObstacles"
  | "filterLedgeSpans"
  | "filterWalkableLowHeightSpans"
  | "erodeWalkableArea"
  | "markConvexPolyArea"
  | `build${"CompactHeightfield" | "DistanceField" | "Regions" | "Contours" | "PolyMesh" | "PolyMeshDetail"}`;

export interface Recast
  extends Record<BakeStep, (context: object, ...rest: (object | number)[]) => boolean | undefined>,
    Record<`alloc${Intermediate}`, () => object>,
    Record<`free${Intermediate | "PolyMesh"}`, (item: object) => void>,
    Record<
      "VerticesArray" | "TrianglesArray" | "TriangleAreasArray" | "UnsignedCharArray",
      new () => WasmArray
    > {
  init(): Promise<void>;
  Raw: { destroy(raw: object): void };
  Detour: { DT_TILE_FREE_DATA: number };
  RecastBuildContext: new (logs: boolean) => Destroyable;
  NavMeshCreateParams: new () => NavMeshCreateParams;
  NavMeshParams: { create(params: object): { raw: object } };
  NavMesh: new () => NavMesh;
  NavMeshQuery: new (mesh: NavMesh, params: { maxNodes: number }) => NavMeshQuery;
  QueryFilter: new () => QueryFilter;
  Crowd: new (mesh: NavMesh, params: { maxAgents: number; maxAgentRadius: number }) => Crowd;
  allocPolyMesh(): PolyMesh;
  createNavMeshData(params: NavMeshCreateParams): { success: boolean; navMeshData: TileData };
  getNavMeshPositionsAndIndices(mesh: NavMesh): [positions: number[], indices: number[]];
}
