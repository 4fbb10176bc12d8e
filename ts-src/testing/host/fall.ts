import { Vector3, type Vector3Like } from "../../math/vector3.js";
import type { Answer } from "./environment.js";
import type { Pose } from "./motor.js";

/** In m/s². */
export const GRAVITY = 9.81;
/** The wire's `BodyBox` of a body without a collider. */
export const DEFAULT_BOX = { offset: new Vector3(0, 0.45, 0), halfWidth: 0.3, halfHeight: 0.45 } as const;

// In metres, as the wire's `Launch` specifies.
const SIDE_MARGIN = 0.02;
const GAP = 0.01;
const MIN_RISE = 0.001;
const LIFT_IN_AIR = 0.05;
const LIFT_ON_GROUND = 0.1;
/** The rise of the steepest ground for each metre along it. */
const MAX_RISE = 1.2;

/** An upright box, and the way that it is cast. */
export interface SweptBox {
  readonly center: Vector3Like;
  readonly halfWidth: number;
  readonly halfHeight: number;
  readonly way: Vector3Like;
}

/** A side-view body, and the scenery round it. */
export interface SweptBody {
  readonly box: Answer<"BodyBox">;
  sweep(box: SweptBox): Answer<"Surface"> | undefined;
}

/** The wire's `Grounded` in side view. */
export function standsOnGround(body: SweptBody, { position, velocity }: Pose): boolean {
  const lift = body.box.halfHeight / 2;
  const ground = sweepUpperPart(body, position, lift, 0, -lift - LIFT_ON_GROUND);
  return ground !== undefined && velocity.y - ground.velocity.y <= MAX_RISE * Math.abs(velocity.x) + 0.1;
}

/** The gravity of a side-view body that has no dynamics, as the wire's `Launch` specifies. */
export class Fall {
  /** In m/s, upward. */
  speed = 0;
  /** What it stands on. */
  ground: Answer<"Surface"> | undefined;

  constructor(private readonly body: SweptBody) {}

  reset(): void {
    this.speed = 0;
    this.ground = undefined;
  }

  /** Where a step of `dx` metres along x ends. Returns the way from `from` to there, in `out`. */
  step(from: Vector3, dx: number, dt: number, out: Vector3): Vector3 {
    const { body } = this;
    const ground = this.speed > 0 ? undefined : this.ground;
    const lift = ground
      ? Math.min(body.box.halfHeight, LIFT_ON_GROUND + MAX_RISE * Math.abs(dx))
      : LIFT_IN_AIR;
    const wall = dx === 0 ? undefined : sweepUpperPart(body, from, lift, dx, 0);
    out.set(wall?.distance ? Math.sign(dx) * Math.max(0, wall.distance - GAP) : dx, 0, 0);
    const position = from.plus(out);
    this.speed -= body.box.gravity * dt;
    out.y = this.speed * dt;
    if (this.speed > 0) {
      this.ground = undefined;
      const ceiling = sweepUpperPart(body, position, lift, 0, out.y);
      if (!ceiling?.distance) return out;
      this.speed = 0;
      out.y = Math.max(0, ceiling.distance - GAP);
      return out;
    }
    this.ground = sweepUpperPart(body, position, lift, 0, -lift - Math.max(-out.y, ground ? lift : 0));
    if (!this.ground) return out;
    this.speed = 0;
    out.y = this.ground.distance > 0 ? lift - this.ground.distance : 0;
    // Once its head was in a ceiling, no wall would stop it.
    const isTooLow = out.y > MIN_RISE && sweepUpperPart(body, position, lift, 0, out.y + GAP)?.distance;
    return isTooLow ? out.set(0, 0, 0) : out;
  }
}

/** Casts the body's box without its lowest `lift` metres. */
function sweepUpperPart(body: SweptBody, pivot: Vector3, lift: number, x: number, y: number) {
  const { offset, halfWidth, halfHeight } = body.box;
  return body.sweep({
    center: { x: pivot.x + offset.x, y: pivot.y + offset.y + lift / 2, z: 0 },
    halfWidth: Math.max(0, halfWidth - SIDE_MARGIN),
    halfHeight: halfHeight - lift / 2,
    way: { x, y, z: 0 },
  });
}
