import { Vector3 } from "../../math/vector3.js";
import type { HeightAt } from "../world/navmesh/baked/ground.js";
import { heightOn, turn } from "../world/navmesh/baked/polygon.js";
import { type PlacedShape, worldPointsOf } from "./shapes.js";
import type { Terrain } from "./terrain.js";

/** In metres. */
const CELL = 2;
/** The cosine of 60°, which is the steepest slope that Unity bakes. */
const STEEPEST = 0.5;

type Triangle = readonly [Vector3, Vector3, Vector3];

/** What can be stood on, for looking up the height of the ground under the navmesh. */
export class Surfaces {
  private readonly cells = new Map<number, Triangle[]>();
  private readonly terrains: { readonly terrain: Terrain; readonly origin: Vector3 }[] = [];
  private readonly point = new Vector3();

  /** Only what is under the navmesh's triangles is kept, since a floor may be far larger. */
  constructor(private readonly bounds: { readonly min: Vector3; readonly max: Vector3 }) {}

  addTerrain(terrain: Terrain, origin: Vector3): void {
    this.terrains.push({ terrain, origin });
  }

  addShape(placed: PlacedShape): void {
    const { triangles } = placed.shape;
    const points = worldPointsOf(placed);
    for (let i = 0; i < triangles.length; i += 3) {
      const [a, b, c] = [points[triangles[i]], points[triangles[i + 1]], points[triangles[i + 2]]];
      if (b.minus(a).cross(c.minus(a)).normalize().y >= STEEPEST) this.addTriangle([a, b, c]);
    }
  }

  readonly heightAt: HeightAt = (x, z, lowest, highest) => {
    const point = this.point.set(x, 0, z);
    let best = lowest;
    for (const { terrain, origin } of this.terrains) {
      const y = origin.y + (terrain.heightAt(x - origin.x, z - origin.z) ?? -Infinity);
      if (y > best && y <= highest) best = y;
    }
    for (const [a, b, c] of this.cells.get(keyOf(cellOf(x), cellOf(z))) ?? []) {
      if (turn(a, b, point) < 0 || turn(b, c, point) < 0 || turn(c, a, point) < 0) continue;
      const y = heightOn(a, b, c, point);
      if (y > best && y <= highest) best = y;
    }
    return best > lowest ? best : undefined;
  };

  private addTriangle(triangle: Triangle): void {
    const { min, max } = this.bounds;
    const [[left, right], [near, far]] = (["x", "z"] as const).map((axis) => {
      const values = triangle.map((corner) => corner[axis]);
      return [Math.max(min[axis], Math.min(...values)), Math.min(max[axis], Math.max(...values))].map(cellOf);
    });
    for (let x = left; x <= right; x++) {
      for (let z = near; z <= far; z++) {
        const cell = this.cells.get(keyOf(x, z));
        if (cell) cell.push(triangle);
        else this.cells.set(keyOf(x, z), [triangle]);
      }
    }
  }
}

function cellOf(metres: number): number {
  return Math.floor(metres / CELL);
}

/** Cells that are kilometres apart may share a key, which costs only a test. */
function keyOf(x: number, z: number): number {
  return ((x & 0xfff) << 12) | (z & 0xfff);
}
