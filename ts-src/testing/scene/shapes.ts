import type * as Rapier from "@dimforge/rapier3d-deterministic-compat";
import { Quaternion } from "../../math/quaternion.js";
import { Vector3 } from "../../math/vector3.js";
import { boundsOf } from "../world/geometry.js";
import { type ColliderData, lookUp, type MeshData, type ObjectData, type SceneData } from "./format.js";
import { type Patch, Terrain } from "./terrain.js";

/** Of a box's corners, in the order of `cornersOf`. */
const BOX_TRIANGLES = [
  [0, 1, 3, 2],
  [4, 6, 7, 5],
  [0, 4, 5, 1],
  [2, 3, 7, 6],
  [0, 2, 6, 4],
  [1, 5, 7, 3],
].flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);

/** A collider's shape, in its own space. Colliders and worlds share one, since a mesh is slow to build. */
export class Shape {
  private built: Rapier.Shape | undefined;

  constructor(
    readonly kind: "box" | "round" | "convex" | "concave" | "terrain",
    /** For a round shape or a terrain, the corners of its bounds. */
    readonly points: readonly Vector3[],
    /** Indices of the points, clockwise from outside. Empty for a round shape or a terrain. */
    readonly triangles: readonly number[],
    private readonly build: (rapier: typeof Rapier) => Rapier.Shape,
  ) {}

  inRapier(rapier: typeof Rapier): Rapier.Shape {
    if (this.built) return this.built;
    // Rapier builds a shape again for each collider, and then frees it. This one is left to the garbage collector.
    const shape = this.build(rapier);
    const raw = Object.assign(shape.intoRaw(), { free() {} });
    this.built = Object.assign(shape, { intoRaw: () => raw });
    return this.built;
  }
}

/** A shape where the file has it, in world space. */
export interface PlacedShape {
  readonly shape: Shape;
  readonly position: Vector3;
  readonly rotation: Quaternion;
  readonly trigger: boolean;
}

export function worldPointsOf({ shape, position, rotation }: PlacedShape): Vector3[] {
  return shape.points.map((point) => rotation.rotate(point).add(position));
}

export function vectorsOf(xyz: readonly number[]): Vector3[] {
  return Array.from(
    { length: xyz.length / 3 },
    (_, i) => new Vector3(xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2]),
  );
}

/** Makes the shapes of a scene's colliders. */
export class Shapes {
  private readonly meshes: Map<string, MeshData>;
  private readonly terrains: Map<string, Terrain>;
  private readonly scaledMeshes = new Map<string, Shape>();

  constructor({ meshes, terrains }: SceneData) {
    this.meshes = new Map(meshes.map((mesh) => [mesh.id, mesh]));
    this.terrains = new Map(terrains.map((terrain) => [terrain.id, new Terrain(terrain)]));
  }

  terrain(id: string): Terrain {
    return lookUp(this.terrains, id, "terrain");
  }

  of(collider: ColliderData, { position, rotation }: ObjectData): PlacedShape[] {
    const { trigger } = collider;
    const at = (shape: Shape, position: Vector3, rotation = new Quaternion()) => [
      { shape, position, rotation, trigger },
    ];
    switch (collider.shape) {
      case "box":
        return at(boxShape(collider.size.times(0.5)), collider.center, collider.rotation);
      case "sphere":
        return at(roundShape(collider.radius, 0), collider.center);
      case "capsule": {
        const axis = collider.to.minus(collider.from);
        const shape = roundShape(collider.radius, axis.magnitude / 2);
        return at(shape, collider.from.clone().addScaled(axis, 0.5), turnOfUpTo(axis));
      }
      case "mesh": {
        const axes = collider.axes.map((axis) => rotation.inverse.rotate(axis));
        return at(this.meshShape(collider.mesh, axes, collider.convex), position, rotation);
      }
      case "terrain": {
        const terrain = this.terrain(collider.terrain);
        return terrain.patches.flatMap((patch) => {
          const made = patchShape(terrain, patch);
          return made ? at(made.shape, made.middle.add(position)) : [];
        });
      }
    }
  }

  /** The axes hold the scale, and any shear from a scaled parent. */
  private meshShape(id: string, axes: Vector3[], isConvex: boolean): Shape {
    const longest = Math.max(...axes.map(({ magnitude }) => magnitude));
    const rounded = axes
      .flatMap(({ x, y, z }) => [x, y, z])
      .map((value) => Math.round((value / longest) * 1e4));
    const key = `${isConvex} ${longest.toPrecision(5)} ${rounded} ${id}`;
    const known = this.scaledMeshes.get(key);
    if (known) return known;
    const mesh = lookUp(this.meshes, id, "mesh");
    const [right, up, forward] = axes;
    const points = vectorsOf(mesh.vertices).map(({ x, y, z }) =>
      right.times(x).addScaled(up, y).addScaled(forward, z),
    );
    const isMirrored = right.cross(up).dot(forward) < 0;
    const triangles = isMirrored ? [...mesh.triangles].reverse() : mesh.triangles;
    const shape = new Shape(
      isConvex ? "convex" : "concave",
      points,
      triangles,
      (rapier) => (isConvex && hullOf(rapier, points)) || triangleMesh(rapier, points, triangles),
    );
    this.scaledMeshes.set(key, shape);
    return shape;
  }
}

function boxShape(half: Vector3): Shape {
  return new Shape(
    "box",
    cornersOf(half.times(-1), half),
    BOX_TRIANGLES,
    ({ Cuboid }) => new Cuboid(half.x, half.y, half.z),
  );
}

/** A sphere, or an upright capsule. */
function roundShape(radius: number, halfLength: number): Shape {
  const half = new Vector3(radius, radius + halfLength, radius);
  return new Shape("round", cornersOf(half.times(-1), half), [], ({ Ball, Capsule }) =>
    halfLength > 0 ? new Capsule(halfLength, radius) : new Ball(radius),
  );
}

/** Undefined for a patch that is all holes. Rapier's heightfields have none, so a patch with some is a mesh. */
function patchShape(terrain: Terrain, patch: Patch): { shape: Shape; middle: Vector3 } | undefined {
  const count = terrain.trianglesOf(patch).length;
  if (count === 0) return undefined;
  const { min, max } = boundsOf(terrain.pointsOf(patch));
  const middle = Vector3.lerp(min, max, 0.5);
  const offset = middle.clone();
  const shape = new Shape("terrain", cornersOf(min.minus(middle), max.minus(middle)), [], (rapier) => {
    const points = terrain.pointsOf(patch).map((point) => point.subtract(offset));
    if (count < 6 * patch.cells ** 2) return triangleMesh(rapier, points, terrain.trianglesOf(patch));
    const heights = Float32Array.from(points, ({ y }) => y);
    const scale = { x: max.x - min.x, y: 1, z: max.z - min.z };
    return new rapier.Heightfield(
      patch.cells,
      patch.cells,
      heights,
      scale,
      rapier.HeightFieldFlags.FIX_INTERNAL_EDGES,
    );
  });
  return { shape, middle };
}

/** Undefined if the points lie in one plane. */
function hullOf(rapier: typeof Rapier, points: readonly Vector3[]): Rapier.Shape | undefined {
  const hull = new rapier.ConvexPolyhedron(floatsOf(points), null);
  const raw = hull.intoRaw();
  raw?.free();
  return raw && hull;
}

function triangleMesh(
  rapier: typeof Rapier,
  points: readonly Vector3[],
  triangles: readonly number[],
): Rapier.Shape {
  return new rapier.TriMesh(
    floatsOf(points),
    Uint32Array.from(triangles),
    rapier.TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED,
  );
}

function floatsOf(points: readonly Vector3[]): Float32Array {
  return Float32Array.from(points.flatMap(({ x, y, z }) => [x, y, z]));
}

function cornersOf(min: Vector3, max: Vector3): Vector3[] {
  return [min.x, max.x].flatMap((x) =>
    [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new Vector3(x, y, z))),
  );
}

/** A capsule is the same either way up, so an axis along Y needs no turn. */
function turnOfUpTo(axis: Vector3): Quaternion {
  const { x, y, z } = axis.normalized;
  return x === 0 && z === 0 ? new Quaternion() : new Quaternion(z, 0, -x, 1 + y).normalize();
}
