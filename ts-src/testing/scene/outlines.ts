import { Quaternion } from "../../math/quaternion.js";
import { Vector3 } from "../../math/vector3.js";
import { boundsOf, localCorners, spanBlock } from "../world/geometry.js";
import type { SolidData } from "../world/level.js";
import { type PlacedShape, worldPointsOf } from "./shapes.js";

/** In metres. What is lower is ground, and not a wall. */
const STEP = 0.3;
/** In metres. A narrower mesh is drawn as one box, and a wider solid may be ground. */
const SMALL = 3;
const WALL_THICKNESS = 0.1;
/** Of one mesh. The longest are drawn. */
const MAX_WALLS = 2000;

/** An upright box, with its corners in the order of `SolidData`. */
export interface Outline {
  readonly kind: SolidData["kind"];
  readonly corners: readonly Vector3[];
}

/** The boxes that stand for a collider on a map. A large mesh, such as a whole dungeon, is its floor and its walls. */
export function outlinesOf(placed: PlacedShape): Outline[] {
  const { shape, trigger } = placed;
  const points = worldPointsOf(placed);
  const { corners, size } = boxRound(points, placed.rotation);
  if (trigger) return [{ kind: "trigger", corners }];
  if (shape.kind === "terrain") return [{ kind: "floor", corners }];
  if (shape.kind === "concave" && Math.max(size.x, size.z) > SMALL) {
    const { walls, hasFloor } = facesOf(points, shape.triangles);
    return hasFloor ? [{ kind: "floor", corners }, ...walls] : walls;
  }
  // As in Editor/Studio/StudioScenery.cs: what is low, or much wider than it is high, is ground.
  const isFlat = size.y < STEP || Math.min(size.x, size.z) > Math.max(SMALL, 2 * size.y);
  if (shape.kind === "box" && isRamp(placed)) return [{ kind: "ramp", corners }];
  return [{ kind: isFlat ? "floor" : "wall", corners }];
}

/** The upright box round the points, turned with the most level of the rotation's axes. */
function boxRound(points: readonly Vector3[], rotation: Quaternion): { corners: Vector3[]; size: Vector3 } {
  const axes = [Vector3.forward, Vector3.right].map((axis) => rotation.rotate(axis));
  const level = axes.reduce((a, b) => (Math.abs(b.y) < Math.abs(a.y) ? b : a));
  const turn = Quaternion.lookRotation(level.flat);
  const undo = turn.inverse;
  const { min, max } = boundsOf(points.map((point) => undo.rotate(point)));
  const size = max.minus(min);
  const position = new Vector3((min.x + max.x) / 2, min.y, (min.z + max.z) / 2);
  const corners = localCorners({ position, size, yaw: 0, rise: 0 }).map((corner) =>
    turn.rotate(corner.add(position)),
  );
  return { corners, size };
}

/** Whether a box's largest face slopes, but not too much to walk on. */
function isRamp({ shape, rotation }: PlacedShape): boolean {
  const { x, y, z } = boundsOf(shape.points).max;
  const thinnest = y <= Math.min(x, z) ? Vector3.up : x <= z ? Vector3.right : Vector3.forward;
  const upness = Math.abs(rotation.rotate(thinnest).y);
  return upness > Math.SQRT1_2 && upness < 0.999;
}

function facesOf(
  points: readonly Vector3[],
  triangles: readonly number[],
): { walls: Outline[]; hasFloor: boolean } {
  const walls = new Map<string, { from: Vector3; to: Vector3; height: number }>();
  let hasFloor = false;
  for (let i = 0; i < triangles.length; i += 3) {
    const [a, b, c] = [points[triangles[i]], points[triangles[i + 1]], points[triangles[i + 2]]];
    const upness = b.minus(a).cross(c.minus(a)).normalize().y;
    hasFloor ||= upness > Math.SQRT1_2;
    const { min, max } = boundsOf([a, b, c]);
    if (Math.abs(upness) > 0.5 || max.y - min.y < STEP) continue;
    const axis = max.x - min.x > max.z - min.z ? "x" : "z";
    const [from, , to] = [a, b, c]
      .map(({ x, z }) => new Vector3(x, min.y, z))
      .sort((p, q) => p[axis] - q[axis]);
    // The two triangles of a wall look the same from above.
    const key = [from.x, from.z, to.x, to.z, min.y].map((metres) => Math.round(metres * 20)).join();
    if (from.distanceTo(to) > WALL_THICKNESS) walls.set(key, { from, to, height: max.y - min.y });
  }
  const longest = [...walls.values()].sort((a, b) => b.from.distanceTo(b.to) - a.from.distanceTo(a.to));
  return {
    hasFloor,
    walls: longest.slice(0, MAX_WALLS).map(({ from, to, height }) => {
      const block = spanBlock(from, to, WALL_THICKNESS, height, "a wall");
      const turn = Quaternion.euler(0, block.yaw, 0);
      return {
        kind: "wall",
        corners: localCorners(block).map((corner) => turn.rotate(corner).add(block.position)),
      };
    }),
  };
}
