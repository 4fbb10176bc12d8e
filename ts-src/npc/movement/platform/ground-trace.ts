import { LEVEL_SLOPE, MAX_SLOPE, type Probe, SKIN } from "./probe.js";

/** A step up or down of this many metres is only a seam in the ground. */
const SEAM_METRES = 0.06;
/** An edge is found to within a stride, halved this many times. */
const HALVINGS = 4;

/** How the ground ends on one side. */
export enum End {
  /** It goes on, as far as it has been followed. */
  Open,
  Wall,
  Ledge,
}

/** A point on the ground, and the ground's rise for each metre along +X. */
export interface GroundPoint {
  readonly x: number;
  readonly y: number;
  readonly slope: number;
}

/** Follows walkable ground along X, with head room, up to a wall or a ledge. */
export class GroundTrace implements GroundPoint {
  x = 0;
  y = 0;
  slope = 0;
  end = End.Open;
  /** Whether any of the ground that it has passed is a one-way platform. */
  hasOneWay = false;
  /** Whether all of it is level. */
  isLevel = true;
  private direction = 1;
  private allowsMoving = false;

  /** `direction` is 1 for right and -1 for left. Without `allowsMoving`, a moving platform is no ground. */
  begin(from: GroundPoint, direction: number, allowsMoving: boolean): this {
    this.x = from.x;
    this.y = from.y;
    this.slope = from.slope;
    this.direction = direction;
    this.allowsMoving = allowsMoving;
    this.end = End.Open;
    this.hasOneWay = false;
    this.isLevel = Math.abs(from.slope) <= LEVEL_SLOPE;
    return this;
  }

  /** Goes on by a stride, or by less where the ground bends or ends. */
  advance(probe: Probe): void {
    let length = probe.stride;
    if (this.step(probe, length) === End.Open) return;
    for (let i = 0; i < HALVINGS; i++) {
      length /= 2;
      this.step(probe, length);
    }
    this.end = this.step(probe, length);
  }

  /** Goes on until it has passed `x`, or the ground ends. */
  advanceTo(probe: Probe, x: number): this {
    while (this.end === End.Open && (x - this.x) * this.direction > 0) this.advance(probe);
    return this;
  }

  /** Moves on if it can, and otherwise says why not. */
  private step(probe: Probe, length: number): End {
    const wayX = length * this.direction;
    const reach = MAX_SLOPE * length + SEAM_METRES;
    const hasHit = probe.findGround(this.x + wayX, this.y + reach, 2 * reach);
    const { slope, isOneWay } = probe;
    const rise = probe.groundY - this.y;
    // Ground that bends rises by something between its two slopes. Anything else is a step.
    const isJoined =
      hasHit &&
      probe.isWalkable &&
      (this.allowsMoving || !probe.isMoving) &&
      rise >= Math.min(slope * wayX, this.slope * wayX) - SEAM_METRES &&
      rise <= Math.max(slope * wayX, this.slope * wayX) + SEAM_METRES;
    if (!isJoined && hasHit && rise > SEAM_METRES / 2) return End.Wall;
    // A pole, and not the whole body, whose corners would dig into a slope.
    const foot = SEAM_METRES + SKIN;
    const half = (probe.height - foot - SKIN / 2) / 2;
    if (probe.cast(this.x, this.y + foot + half, SKIN / 6, half, wayX, isJoined ? rise : 0)) return End.Wall;
    if (!isJoined) return End.Ledge;
    this.x += wayX;
    this.y += rise;
    this.slope = slope;
    this.isLevel &&= Math.abs(slope) <= LEVEL_SLOPE;
    this.hasOneWay ||= isOneWay;
    return End.Open;
  }
}

/** NPCs tick one at a time, and none keeps a trace between two calls. */
export const trace = new GroundTrace();
