import { Quaternion, type ReadonlyQuaternion } from "../../math/quaternion.js";
import type { Random } from "../../math/random.js";
import { type ReadonlyVector3, Vector3, type Vector3Like } from "../../math/vector3.js";

/** The spaces that an NPC type can live in. */
export type SpaceName = "3d" | "topDown" | "sideView";

/**
 * Which plane is the ground, and which way is up. A state that asks `npc.space` works in 3D and in both views of 2D.
 * In 2D, z is only an object's *depth*, for sorting: it never counts in a distance.
 */
export abstract class Space {
  /** As the type's `space` setting has it. */
  abstract readonly name: SpaceName;
  /** +Y, but in top-down -Z, toward the camera. */
  abstract readonly up: ReadonlyVector3;
  /** Whether z is only depth. */
  abstract readonly is2d: boolean;
  /** False in top-down, where nothing is above or below anything else. */
  abstract readonly hasHeight: boolean;
  /** False in side view, where the ground is a line and nothing can step aside. */
  abstract readonly hasSides: boolean;
  /** The size of a usual body here, in metres: its radius, and how high its middle and its eyes are. */
  abstract readonly usualBody: { readonly radius: number; readonly waist: number; readonly eyes: number };

  /** Metres between two points, in a straight line. */
  abstract distance(a: Vector3Like, b: Vector3Like): number;
  /** Metres between two points along the ground, ignoring height. */
  abstract flatDistance(a: Vector3Like, b: Vector3Like): number;
  /** How high a point is, or how much a vector rises. Always 0 in top-down. */
  abstract heightOf(v: Vector3Like): number;
  /** Puts a point at this height, in place. */
  abstract setHeight(point: Vector3, height: number): Vector3;
  /** Leaves only the part of a vector that lies along the ground, in place. */
  abstract flatten(v: Vector3): Vector3;
  /** Takes the depth out of a vector, in place. In 3D that changes nothing. */
  abstract dropDepth(v: Vector3): Vector3;
  /** The vector from one point to another, without depth. */
  abstract offset(from: Vector3Like, to: Vector3Like, out?: Vector3): Vector3;
  /** A vector on the ground, from its parts along a heading of 90 degrees and along one of 0. */
  abstract onGround(right: number, ahead: number, out?: Vector3): Vector3;
  /** The heading of a rotation, 0 up to 360 degrees. 90 faces +X, and 0 faces +Z in 3D and +Y in top-down. */
  abstract yawOf(rotation: ReadonlyQuaternion): number;
  /** The upright rotation that has this heading. In side view it faces left or right, whichever is nearer. */
  abstract facing(yaw: number, out?: Quaternion): Quaternion;

  /** The upright rotation that faces a direction on the ground. */
  facingAlong(direction: Vector3Like, out?: Quaternion): Quaternion {
    return Quaternion.lookRotation(direction, this.up, out);
  }

  /** Metres by which a point is higher than another. It is negative if the point is lower. */
  heightAbove(point: Vector3Like, other: Vector3Like): number {
    return this.hasHeight ? point.y - other.y : 0;
  }

  /** Moves a point up by this many metres, in place. */
  raise(point: Vector3, metres: number): Vector3 {
    return this.setHeight(point, this.heightOf(point) + metres);
  }

  /** A new point, this many metres above the given one. */
  above(point: Vector3Like, metres: number): Vector3 {
    return this.raise(Vector3.from(point), metres);
  }

  /** A new point, above or below `point` and as high as `other`. */
  levelWith(point: Vector3Like, other: Vector3Like): Vector3 {
    return this.setHeight(Vector3.from(point), this.heightOf(other));
  }

  /** The way along the ground from one point to another. Its length is 1, or 0 if one is straight above the other. */
  flatDirection(from: Vector3Like, to: Vector3Like, out = new Vector3()): Vector3 {
    return this.flatten(out.copy(to).subtract(from)).normalize();
  }

  /** A direction on the ground, turned a quarter turn to the right. Zero in side view. */
  rightOf(direction: Vector3Like, out = new Vector3()): Vector3 {
    return this.dropDepth(this.up.cross(direction, out));
  }

  /** The direction on the ground that has this heading in degrees, as a vector of length 1. */
  directionOf(yaw: number, out = new Vector3()): Vector3 {
    return this.flatten(this.facing(yaw).rotate(Vector3.forward, out)).normalize();
  }

  /** A point of the circle of 1 m on the ground, at a heading in radians. In side view, that circle is seen from its edge. */
  onCircle(radians: number): Vector3 {
    return this.onGround(Math.fround(Math.sin(radians)), Math.fround(Math.cos(radians)));
  }

  /** A random vector on the ground, at most 1 m long. */
  randomOnGround(random: Random, out = new Vector3()): Vector3 {
    const { x, z } = random.insideUnitCircle(out);
    return this.onGround(x, z, out);
  }

  /** A random vector that may also rise or fall, at most 1 m long. */
  abstract randomInAir(random: Random, out?: Vector3): Vector3;
}
