import type { Vector3Like } from "../math/vector3.js";
import { MAX_FLOAT } from "../wire/writer.js";

/** Stands for an infinite range, which the wire does not carry. */
const FARTHEST = 1e6;

const { abs } = Math;

/** Refuses a negative distance or speed, and makes an infinite one fit the wire. */
export function nonNegative(value: number, what: string): number {
  if (!(value >= 0)) throw new RangeError(`${what} must be 0 or more, but is ${value}.`);
  return Math.min(value, FARTHEST);
}

export function checkFinite(v: Vector3Like, what: string): void {
  if (!(abs(v.x) + abs(v.y) + abs(v.z) < MAX_FLOAT)) {
    throw new RangeError(
      v.x === undefined
        ? `${what} got ${Array.isArray(v) ? "a list" : "something else"} where it needs a Vector3.`
        : `${what} got (${v.x}, ${v.y}, ${v.z}): numbers must be finite.`,
    );
  }
}
