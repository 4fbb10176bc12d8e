import { registerBuiltInClass } from "../machine/snapshot/classes.js";

/** Anything with x, y and z. Functions that only read a vector accept this. */
export interface Vector3Like {
  /** Positive is to the right. */
  readonly x: number;
  /** Positive is up. */
  readonly y: number;
  /** Positive is forward. */
  readonly z: number;
}

/** A vector that may be read and computed with, but not changed. `clone()` it to keep or change it. */
export type ReadonlyVector3 = Readonly<
  Omit<
    Vector3,
    "set" | "copy" | "add" | "subtract" | "addScaled" | "scale" | "normalize" | "limit" | "flatten"
  >
>;

/** At or below this length, Unity treats a vector as having no direction. */
export const NO_DIRECTION = 1e-5;

/**
 * A point or direction in Unity's space: left-handed, +Y up, +Z forward, metres.
 * `plus`, `minus` and `times` return a new vector; `add`, `subtract` and `scale` change this one in place.
 */
export class Vector3 {
  // Not frozen: a frozen object has a hidden class of its own, which slows all code that reads vectors.
  /** (0, 0, 0). Like the directions below, it is shared, so `clone()` it to change it. */
  static readonly zero: ReadonlyVector3 = new Vector3(0, 0, 0);
  /** (0, 1, 0). */
  static readonly up: ReadonlyVector3 = new Vector3(0, 1, 0);
  /** (0, -1, 0). */
  static readonly down: ReadonlyVector3 = new Vector3(0, -1, 0);
  /** (0, 0, 1), in world space. For the way that an NPC faces, read `npc.forward`. */
  static readonly forward: ReadonlyVector3 = new Vector3(0, 0, 1);
  /** (0, 0, -1). */
  static readonly back: ReadonlyVector3 = new Vector3(0, 0, -1);
  /** (1, 0, 0). */
  static readonly right: ReadonlyVector3 = new Vector3(1, 0, 0);
  /** (-1, 0, 0). */
  static readonly left: ReadonlyVector3 = new Vector3(-1, 0, 0);

  // Declared, not defined: a field that starts as undefined makes V8 box every number stored in it.
  /** Positive is to the right. */
  declare x: number;
  /** Positive is up. */
  declare y: number;
  /** Positive is forward. */
  declare z: number;

  constructor(x = 0, y = 0, z = 0) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /** A new vector with the same components. */
  static from(v: Vector3Like): Vector3 {
    return new Vector3(v.x, v.y, v.z);
  }

  /** The point `t` of the way from `a` to `b`; `t` is clamped to 0..1. */
  static lerp(a: Vector3Like, b: Vector3Like, t: number, out = new Vector3()): Vector3 {
    const k = Math.min(1, Math.max(0, t));
    return out.set(a.x + (b.x - a.x) * k, a.y + (b.y - a.y) * k, a.z + (b.z - a.z) * k);
  }

  /** `from`, moved at most `maxDistance` metres toward `to`. */
  static moveTowards(from: Vector3Like, to: Vector3Like, maxDistance: number, out = new Vector3()): Vector3 {
    const x = to.x - from.x;
    const y = to.y - from.y;
    const z = to.z - from.z;
    const distance = Math.sqrt(x * x + y * y + z * z);
    if (distance === 0 || distance <= maxDistance) return out.copy(to);
    const k = maxDistance / distance;
    return out.set(from.x + x * k, from.y + y * k, from.z + z * k);
  }

  /** Its length. */
  get magnitude(): number {
    return Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z);
  }

  /** Its length squared, which is cheaper than `magnitude` for comparing lengths. */
  get sqrMagnitude(): number {
    return this.x * this.x + this.y * this.y + this.z * this.z;
  }

  /** A new vector of length 1, or zero if this one is 1e-5 long or less. */
  get normalized(): Vector3 {
    return this.clone().normalize();
  }

  /** A new vector with y set to 0. */
  get flat(): Vector3 {
    return new Vector3(this.x, 0, this.z);
  }

  /** A new vector with the same components, which you may keep and change. */
  clone(): Vector3 {
    return new Vector3(this.x, this.y, this.z);
  }

  /** This vector + `v`, as a new vector. */
  plus(v: Vector3Like): Vector3 {
    return this.clone().add(v);
  }

  /** This vector - `v`, as a new vector. It points from `v` to this one. */
  minus(v: Vector3Like): Vector3 {
    return this.clone().subtract(v);
  }

  /** This vector multiplied by `factor`, as a new vector. */
  times(factor: number): Vector3 {
    return this.clone().scale(factor);
  }

  /** The dot product. For two vectors of length 1, it is the cosine of the angle between them. */
  dot(v: Vector3Like): number {
    return this.x * v.x + this.y * v.y + this.z * v.z;
  }

  /** By the left-hand rule: up × forward is right. */
  cross(v: Vector3Like, out = new Vector3()): Vector3 {
    return out.set(this.y * v.z - this.z * v.y, this.z * v.x - this.x * v.z, this.x * v.y - this.y * v.x);
  }

  /** Metres between two points, in a straight line. */
  distanceTo(v: Vector3Like): number {
    const x = v.x - this.x;
    const y = v.y - this.y;
    const z = v.z - this.z;
    return Math.sqrt(x * x + y * y + z * z);
  }

  /** The distance on the XZ plane, which is the ground in 3D. `npc.space.flatDistance` also serves 2D. */
  flatDistanceTo(v: Vector3Like): number {
    const x = v.x - this.x;
    const z = v.z - this.z;
    return Math.sqrt(x * x + z * z);
  }

  /** The unsigned angle between two directions, 0 to 180 degrees; 0 if either is zero. */
  angleTo(v: Vector3Like): number {
    const lengths = Math.sqrt(this.sqrMagnitude * (v.x * v.x + v.y * v.y + v.z * v.z));
    if (lengths < 1e-15) return 0;
    return Math.fround((Math.acos(Math.min(1, Math.max(-1, this.dot(v) / lengths))) * 180) / Math.PI);
  }

  /** True within 1e-5 metres, like Unity's `==`. */
  equals(v: Vector3Like): boolean {
    return this.distanceTo(v) < NO_DIRECTION;
  }

  /** Replaces all three components, in place. */
  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  /** Takes the components of `v`, in place. */
  copy(v: Vector3Like): this {
    this.x = v.x;
    this.y = v.y;
    this.z = v.z;
    return this;
  }

  // The methods below do not call `set`, because V8 allocates each non-integer passed to a call that it has
  // not inlined.
  /** Adds `v`, in place. `plus` makes a new vector instead. */
  add(v: Vector3Like): this {
    this.x += v.x;
    this.y += v.y;
    this.z += v.z;
    return this;
  }

  /** Subtracts `v`, in place. `minus` makes a new vector instead. */
  subtract(v: Vector3Like): this {
    this.x -= v.x;
    this.y -= v.y;
    this.z -= v.z;
    return this;
  }

  /** Adds `v` times `factor`, in place. */
  addScaled(v: Vector3Like, factor: number): this {
    this.x += v.x * factor;
    this.y += v.y * factor;
    this.z += v.z * factor;
    return this;
  }

  /** Multiplies by `factor`, in place. `times` makes a new vector instead. */
  scale(factor: number): this {
    this.x *= factor;
    this.y *= factor;
    this.z *= factor;
    return this;
  }

  /** Makes the length 1, or zero if it is 1e-5 or less, in place. */
  normalize(): this {
    const { x, y, z } = this;
    const length = Math.sqrt(x * x + y * y + z * z);
    if (!(length > NO_DIRECTION)) return this.set(0, 0, 0);
    const k = 1 / length;
    this.x = x * k;
    this.y = y * k;
    this.z = z * k;
    return this;
  }

  /** Shortens this vector to `maxLength` if it is longer, in place. */
  limit(maxLength: number): this {
    const length = this.magnitude;
    return length > maxLength ? this.scale(maxLength / length) : this;
  }

  /** Sets y to 0, in place. `npc.space.flatten` also serves 2D. */
  flatten(): this {
    this.y = 0;
    return this;
  }

  /** Text for logs, such as "(1.00, 0.00, 2.50)". */
  toString(): string {
    return `(${this.x.toFixed(2)}, ${this.y.toFixed(2)}, ${this.z.toFixed(2)})`;
  }
}

registerBuiltInClass("Vector3", Vector3, true);
