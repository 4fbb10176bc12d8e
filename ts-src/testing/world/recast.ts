// What the world uses of recast-navigation. Its own declarations import without file extensions, and so
// are empty under Node's module resolution.
import type { Vector3Like as Xyz } from "../../math/vector3.js";

export interface NavMesh {
  destroy(): void;
}

export interface NavMeshQuery {
  findNearestPoly(position: Xyz, options: { halfExtents: Xyz }): { nearestRef: number; nearestPoint: Xyz };
  computePath(
    from: Xyz,
    to: Xyz,
    limits: { maxPathPolys: number; maxStraightPathPoints: number },
  ): { path: Xyz[] };
  destroy(): void;
}

export interface CrowdAgent {
  readonly raw: {
    readonly params: { maxSpeed: number; maxAcceleration: number; updateFlags: number };
    /** How many neighbours it has. */
    readonly nneis: number;
    get_npos(axis: number): number;
    set_vel(axis: number, value: number): void;
    set_npos(axis: number, value: number): void;
  };
  position(): Xyz;
  corners(): Xyz[];
  requestMoveTarget(position: Xyz): boolean;
  resetMoveTarget(): void;
}

export interface Crowd {
  readonly agents: Readonly<Record<string, CrowdAgent>>;
  addAgent(position: Xyz, params: Readonly<Record<string, number>>): CrowdAgent;
  removeAgent(agent: CrowdAgent): void;
  update(dt: number): void;
  destroy(): void;
}

export interface Recast {
  init(): Promise<void>;
  NavMeshQuery: new (mesh: NavMesh, params: { maxNodes: number }) => NavMeshQuery;
  Crowd: new (mesh: NavMesh, params: { maxAgents: number; maxAgentRadius: number }) => Crowd;
  getNavMeshPositionsAndIndices(mesh: NavMesh): [positions: number[], indices: number[]];
}

export interface Generators {
  getBoundingBox(positions: number[], indices: number[]): { bbMin: number[]; bbMax: number[] };
  generateSoloNavMesh(
    positions: number[],
    indices: number[],
    config: object,
  ): { navMesh: NavMesh | undefined };
}
