import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import type { Footing } from "./footing.js";
import { End, trace } from "./ground-trace.js";
import type { Probe } from "./probe.js";

/** What it has seen ahead holds for this long. */
const FRESH_SECONDS = 0.2;

/** Watches the ground just ahead of a walker. */
export class Lookout {
  /** Whether the ground that it last looked at has no slope. */
  isLevel = true;
  private end = End.Open;
  /** The ground is walkable from `fromX` to `toX`, at about the height `fromY`. */
  private fromX = 0;
  private fromY = 0;
  private toX = 0;
  private direction = 0;
  private seenAt = 0;

  constructor(
    private readonly probe: Probe,
    private readonly footing: Footing,
  ) {}

  /**
   * How many of `wanted` metres the body can walk. It needs a footing that has ground. With a `speed`, it looks so far
   * that the next ticks need no casts.
   */
  room(direction: number, wanted: number, speed = 0): number {
    const { probe, footing } = this;
    const { x, inset } = probe;
    const gone = (footing.x - this.fromX) * direction;
    const isKnown =
      direction === this.direction &&
      !footing.isMoving &&
      probe.npc.time - this.seenAt < FRESH_SECONDS &&
      gone >= -probe.halfWidth &&
      (this.toX - footing.x) * direction >= 0 &&
      Math.abs(footing.y - this.fromY) <= 2 * Math.abs(gone) + probe.halfWidth &&
      (this.end !== End.Open || (this.toX - x) * direction >= inset + wanted);
    if (!isKnown) {
      const metres = inset + wanted + (footing.isMoving ? 0 : speed * FRESH_SECONDS);
      // A walker does not step onto a moving platform, which may be gone a moment later.
      trace.begin(footing, direction, footing.isMoving).advanceTo(probe, x + direction * metres);
      this.fromX = footing.x;
      this.fromY = footing.y;
      this.toX = trace.x;
      this.end = trace.end;
      this.isLevel = trace.isLevel;
      this.direction = direction;
      this.seenAt = probe.npc.time;
    }
    return Math.max(0, Math.min(wanted, (this.toX - x) * direction - inset));
  }

  saveAndLoad(form: SavedForm): void {
    this.end = form.field("ahead", this.end);
    this.isLevel = form.field("levelAhead", this.isLevel);
    this.fromX = form.field("seenFromX", this.fromX);
    this.fromY = form.field("seenFromY", this.fromY);
    this.toX = form.field("seenToX", this.toX);
    this.direction = form.field("seenDirection", this.direction);
    this.seenAt = form.field("seenAt", this.seenAt);
  }
}
