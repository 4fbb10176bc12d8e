import { Vector3 } from "../../../../math/vector3.js";

/** In metres: how far apart the heights along a line are read. */
const STRIDE = 0.75;
/** In metres: how far the ground may rise or fall in one stride. */
const MAX_RISE = 1;
const MAX_FALL = 1.5;

/** The height of the highest ground at a point that is between two heights, if there is any. */
export type HeightAt = (x: number, z: number, lowest: number, highest: number) => number | undefined;

/**
 * Follows the ground under a navmesh. Unity gives only the corners of its polygons, and on a hill the ground between
 * them may be metres higher. Going there in strides keeps to the right storey.
 */
export class Ground {
  constructor(private readonly heightAt: HeightAt) {}

  /** The point a share of the way along a line, at the height of the ground. */
  readonly between = (from: Vector3, to: Vector3, share: number): Vector3 => {
    const point = Vector3.lerp(from, to, share);
    const { last } = this.offsets(from, point);
    if (Math.abs(last) > FLAT_ENOUGH) point.y += last;
    return point;
  };

  /** In metres: the most that the ground is above or below a line. */
  errorAlong(from: Vector3, to: Vector3): number {
    return this.offsets(from, to).most;
  }

  private offsets(from: Vector3, to: Vector3): { last: number; most: number } {
    const strides = Math.ceil(from.flatDistanceTo(to) / STRIDE);
    let [last, most, height] = [0, 0, from.y];
    for (let i = 1; i <= strides; i++) {
      const share = i / strides;
      const x = from.x + (to.x - from.x) * share;
      const y = from.y + (to.y - from.y) * share;
      const z = from.z + (to.z - from.z) * share;
      height = this.heightAt(x, z, height - MAX_FALL, height + MAX_RISE) ?? y + last;
      last = height - y;
      most = Math.max(most, Math.abs(last));
    }
    return { last, most };
  }
}

/** In metres. A navmesh lies up to about this far above the ground that it was baked from. */
export const FLAT_ENOUGH = 0.15;
