import { Vector3, type Vector3Like } from "../../math/vector3.js";
import type { Space } from "../../npc/space/space.js";
import { SPACES } from "../../npc/space/spaces.js";
import { isFinite32 } from "../../wire/writer.js";

/** A position in metres: a vector, `[x, y, z]`, or a pair. A pair is `[x, z]` at height 0 in 3D, and `[x, y]` in 2D. */
export type Point =
  Vector3Like | readonly [x: number, z: number] | readonly [x: number, y: number, z: number];

/** A point as plain data. */
export type Triple = readonly [x: number, y: number, z: number];

/** A new vector. `what` names the point in the error. */
export function toVector(point: Point, what = "A position", { is2d }: Space = SPACES["3d"]): Vector3 {
  const { x, y, z } = (point ?? {}) as Vector3Like;
  const coordinates: number[] = Array.isArray(point) ? point : [x, y, z];
  const parts = [...coordinates];
  if (parts.length === 2) parts.splice(is2d ? 2 : 1, 0, 0);
  if (parts.length !== 3 || !parts.every((part) => typeof part === "number" && isFinite32(part))) {
    throw new TypeError(
      `${what} must be [x, ${is2d ? "y" : "z"}], [x, y, z] or a Vector3, all finite, not [${coordinates.join(", ")}].`,
    );
  }
  return new Vector3(parts[0], parts[1], parts[2]);
}

/** Moves `position` to a point, in place. In 2D its z is its depth, and stays as it is. */
export function moveTo(position: Vector3, { x, y, z }: Vector3Like, { is2d }: Space): Vector3 {
  return position.set(x, y, is2d ? position.z : z);
}

/** To the millimetre, which keeps a run small. Adding 0 turns -0 into 0, as JSON would. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000 + 0;
}

export function toTriple(v: Vector3Like): Triple {
  return [rounded(v.x), rounded(v.y), rounded(v.z)];
}

/** Returns the value if it is a finite number above 0. */
export function positive(value: number, what: string): number {
  if (Number.isFinite(value) && value > 0) return value;
  throw new RangeError(`${what} must be a finite number above 0, not ${value}.`);
}
