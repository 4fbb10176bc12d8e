import { Quaternion, type ReadonlyQuaternion } from "../../math/quaternion.js";
import type { Random } from "../../math/random.js";
import { Vector3, type Vector3Like } from "../../math/vector3.js";
import { SpaceKind } from "../../wire/codes.js";
import { Space, type SpaceName } from "./space.js";

const { abs, sqrt, SQRT1_2 } = Math;

/** The ground is the XZ plane. */
class Space3d extends Space {
  readonly name = "3d";
  readonly up = Vector3.up;
  readonly is2d = false;
  readonly hasHeight = true;
  readonly hasSides = true;
  readonly usualBody = { radius: 0.5, waist: 1, eyes: 1.6 };

  distance(a: Vector3Like, b: Vector3Like): number {
    const x = b.x - a.x;
    const y = b.y - a.y;
    const z = b.z - a.z;
    return sqrt(x * x + y * y + z * z);
  }

  flatDistance(a: Vector3Like, b: Vector3Like): number {
    const x = b.x - a.x;
    const z = b.z - a.z;
    return sqrt(x * x + z * z);
  }

  heightOf(v: Vector3Like): number {
    return v.y;
  }

  setHeight(point: Vector3, height: number): Vector3 {
    point.y = height;
    return point;
  }

  flatten(v: Vector3): Vector3 {
    v.y = 0;
    return v;
  }

  dropDepth(v: Vector3): Vector3 {
    return v;
  }

  offset(from: Vector3Like, to: Vector3Like, out = new Vector3()): Vector3 {
    out.x = to.x - from.x;
    out.y = to.y - from.y;
    out.z = to.z - from.z;
    return out;
  }

  onGround(right: number, ahead: number, out = new Vector3()): Vector3 {
    return out.set(right, 0, ahead);
  }

  yawOf(rotation: ReadonlyQuaternion): number {
    return rotation.yaw;
  }

  facing(yaw: number, out?: Quaternion): Quaternion {
    return Quaternion.euler(0, yaw, 0, out);
  }

  randomInAir(random: Random, out?: Vector3): Vector3 {
    return random.insideUnitSphere(out);
  }
}

/** Everything is in the XY plane. */
abstract class Space2d extends Space {
  readonly is2d = true;

  distance(a: Vector3Like, b: Vector3Like): number {
    const x = b.x - a.x;
    const y = b.y - a.y;
    return sqrt(x * x + y * y);
  }

  dropDepth(v: Vector3): Vector3 {
    v.z = 0;
    return v;
  }

  offset(from: Vector3Like, to: Vector3Like, out = new Vector3()): Vector3 {
    out.x = to.x - from.x;
    out.y = to.y - from.y;
    out.z = 0;
    return out;
  }

  randomInAir(random: Random, out = new Vector3()): Vector3 {
    const { x, z } = random.insideUnitCircle(out);
    return out.set(x, z, 0);
  }
}

/** The whole plane is ground. It is the 3D ground, stood up to face the camera: +Z has become +Y, and +Y has become -Z. */
class TopDown extends Space2d {
  readonly name = "topDown";
  readonly up = Vector3.back;
  readonly hasHeight = false;
  readonly hasSides = true;
  readonly usualBody = { radius: 0.25, waist: 0, eyes: 0 };

  flatDistance(a: Vector3Like, b: Vector3Like): number {
    return this.distance(a, b);
  }

  heightOf(): number {
    return 0;
  }

  setHeight(point: Vector3): Vector3 {
    return point;
  }

  flatten(v: Vector3): Vector3 {
    v.z = 0;
    return v;
  }

  onGround(right: number, ahead: number, out = new Vector3()): Vector3 {
    return out.set(right, ahead, 0);
  }

  yawOf({ x, y, z, w }: ReadonlyQuaternion): number {
    return new Quaternion((x + w) * SQRT1_2, (y - z) * SQRT1_2, (z + y) * SQRT1_2, (w - x) * SQRT1_2).yaw;
  }

  facing(yaw: number, out = new Quaternion()): Quaternion {
    const { y, w } = Quaternion.euler(0, yaw, 0, out);
    return out.set(-w * SQRT1_2, y * SQRT1_2, -y * SQRT1_2, w * SQRT1_2);
  }
}

/** The ground is the X axis, and +Y is up. */
class SideView extends Space2d {
  readonly name = "sideView";
  readonly up = Vector3.up;
  readonly hasHeight = true;
  readonly hasSides = false;
  readonly usualBody = { radius: 0.3, waist: 0.45, eyes: 0.45 };

  flatDistance(a: Vector3Like, b: Vector3Like): number {
    return abs(b.x - a.x);
  }

  heightOf(v: Vector3Like): number {
    return v.y;
  }

  setHeight(point: Vector3, height: number): Vector3 {
    point.y = height;
    return point;
  }

  flatten(v: Vector3): Vector3 {
    v.y = 0;
    v.z = 0;
    return v;
  }

  onGround(right: number, _ahead: number, out = new Vector3()): Vector3 {
    return out.set(right, 0, 0);
  }

  yawOf(rotation: ReadonlyQuaternion): number {
    return rotation.yaw <= 180 ? 90 : 270;
  }

  facing(yaw: number, out = new Quaternion()): Quaternion {
    return out.set(0, ((yaw % 360) + 360) % 360 <= 180 ? SQRT1_2 : -SQRT1_2, 0, SQRT1_2);
  }

  facingAlong(direction: Vector3Like, out?: Quaternion): Quaternion {
    return this.facing(direction.x < 0 ? 270 : 90, out);
  }
}

/** Each space, by its name. */
export const SPACES: Readonly<Record<SpaceName, Space>> = {
  "3d": new Space3d(),
  topDown: new TopDown(),
  sideView: new SideView(),
};

/** What the wire calls each space. */
export const SPACE_KINDS: Readonly<Record<SpaceName, SpaceKind>> = {
  "3d": SpaceKind.ThreeD,
  topDown: SpaceKind.TopDown,
  sideView: SpaceKind.SideView,
};

/** The space that a manifest names. */
export function spaceOfKind(kind: SpaceKind = SpaceKind.ThreeD): Space {
  return SPACES[kind === SpaceKind.TopDown ? "topDown" : kind === SpaceKind.SideView ? "sideView" : "3d"];
}
