import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { MAX_SLOPE, type Probe } from "./probe.js";

/** Feet that are this near to the ground are on it. */
const TOUCH_METRES = 0.08;
/** A body that has neither risen nor fallen for this long rests on something. */
const PERCH_SECONDS = 0.3;
const PERCH_DEPTH = 10;

/** The ground under a walker, sensed once in a tick at most. */
export class Footing {
  /** Whether its feet touch scenery. */
  isGrounded = false;
  /** Whether it rests on something that is no scenery, such as another character. */
  isPerched = false;
  /** Whether it can walk, and the fields below hold: it is grounded, just above the ground, or perched above it. */
  hasGround = false;
  /** Whether only a corner of it is on the ground, and its middle hangs over a drop. */
  isHanging = false;
  /** A point of that ground. It is off the body's middle if that hangs over an edge. */
  x = 0;
  y = 0;
  slope = 0;
  isMoving = false;
  velocityX = 0;
  velocityY = 0;
  /** The speed along X that the walker asked for in its last tick. */
  askedSpeed = 0;
  private sensedAt = -1;
  /** Since when it has hung still in the air, or -1. */
  private stillSince = -1;

  constructor(private readonly probe: Probe) {}

  sense(): this {
    const { probe } = this;
    const { time, velocity } = probe.npc;
    if (time === this.sensedAt) return this;
    this.sensedAt = time;
    probe.measure();
    const { x, y, halfWidth } = probe;
    this.isGrounded = this.isPerched = false;
    this.hasGround = this.look(x, MAX_SLOPE * halfWidth + probe.height / 3);
    this.isGrounded =
      (this.hasGround && y - this.y <= TOUCH_METRES + Math.abs(this.slope) * halfWidth) ||
      this.look(x - 0.95 * halfWidth, TOUCH_METRES) ||
      this.look(x + 0.95 * halfWidth, TOUCH_METRES);
    this.isHanging = this.isGrounded && !this.hasGround;
    this.hasGround ||= this.isGrounded;
    // No slope makes it rise so fast: it has jumped, or has been thrown.
    const speed = Math.max(Math.abs(velocity.x), Math.abs(this.askedSpeed));
    if (this.hasGround && velocity.y - this.velocityY > MAX_SLOPE * speed + 1)
      this.hasGround = this.isGrounded = false;
    if (this.isGrounded || Math.abs(velocity.y) > 0.05) this.stillSince = -1;
    else if (this.stillSince < 0) this.stillSince = time;
    else if (time - this.stillSince >= PERCH_SECONDS) {
      this.isPerched = true;
      this.hasGround ||= this.look(x, PERCH_DEPTH);
    }
    return this;
  }

  saveAndLoad(form: SavedForm): void {
    this.askedSpeed = form.field("askedSpeed", this.askedSpeed);
    this.stillSince = form.field("stillSince", this.stillSince);
    if (form.isLoading) this.sensedAt = -1;
  }

  /** Takes the ground that is at most `depth` below the feet, if there is any. */
  private look(x: number, depth: number): boolean {
    const { probe } = this;
    // From only a little above the feet, or a one-way platform that the body stands in would count.
    const lift = probe.height / 5;
    if (!probe.findGround(x, probe.y + lift, lift + depth) || !probe.isWalkable) return false;
    this.x = x;
    this.y = probe.groundY;
    this.slope = probe.slope;
    this.isMoving = probe.isMoving;
    this.velocityX = probe.velocity.x;
    this.velocityY = probe.velocity.y;
    return true;
  }
}
