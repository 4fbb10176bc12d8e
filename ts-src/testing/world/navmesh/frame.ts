import { Vector3, type Vector3Like } from "../../../math/vector3.js";
import type { Space } from "../../../npc/space/space.js";

/** How the world's coordinates map to those of Recast and Detour, whose ground is always the XZ plane. */
export interface NavmeshFrame {
  /** Detour's metres in one of the world's. */
  readonly scale: number;
  /** A new point or vector. */
  toNavmesh(v: Vector3Like): Vector3;
  /** A new point or vector. */
  toWorld(v: Vector3Like): Vector3;
}

const AS_IT_IS: NavmeshFrame = { scale: 1, toNavmesh: Vector3.from, toWorld: Vector3.from };

/** Bodies and cells are half as large in 2D, so the level is doubled, and is then baked as one in 3D is. */
const LAID_FLAT: NavmeshFrame = {
  scale: 2,
  toNavmesh: ({ x, y }) => new Vector3(2 * x, 0, 2 * y),
  toWorld: ({ x, z }) => new Vector3(x / 2, z / 2, 0),
};

export function frameOf({ is2d }: Space): NavmeshFrame {
  return is2d ? LAID_FLAT : AS_IT_IS;
}
