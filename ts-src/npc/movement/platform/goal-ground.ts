import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import type { Goal } from "../navigation/goal.js";
import { Ground } from "./landing.js";
import { LEVEL_SLOPE, MAX_SLOPE, type Probe, SKIN } from "./probe.js";

const { abs } = Math;

/** It looks under a goal this often while the goal moves, and else only in case the ground has changed. */
const MOVING_SECONDS = 0.1;
const STILL_SECONDS = 1;
/** A goal that keeps its height above the ground for this many looks has landed. */
const LOOKS_TO_SETTLE = 2;
/** A goal that has been over other ground for this long is there, even if it never stops hopping. */
const AWAY_SECONDS = 1.2;
const DEPTH_METRES = 30;

const below = new Ground();

/** The ground that a goal stands on. It stays put while the goal is in the air, so that a walker does not copy each hop. */
export class GoalGround extends Ground {
  /** False if there is no ground under the goal. The point is then the goal itself. */
  exists = false;
  /** Metres from the ground to the goal's pivot when it stands, or hovers. */
  restHeight = 0;
  /** Whether the goal is in a jump or a fall. */
  isInAir = false;
  private lookedAt = -Infinity;
  /** At the last look: where the goal was, and how far above the ground, or -1 with none. */
  private seenX = 0;
  private seenY = 0;
  private seenHeight = 0;
  private steadyLooks = 0;
  /** When it was last over this ground. */
  private overAt = 0;
  private isNew = true;

  constructor(
    private readonly probe: Probe,
    private readonly goal: Goal,
  ) {
    super();
  }

  /** A state that takes over a target in mid-jump goes on with what the last one knew. */
  begin(): void {
    const { following, position } = this.goal;
    const isRecent = this.probe.npc.time - this.lookedAt <= STILL_SECONDS + MOVING_SECONDS;
    const isInJump = following !== undefined && abs(following.velocity.y) > 0.5;
    this.isNew ||= !(isInJump && isRecent && abs(position.x - this.seenX) < 3);
  }

  update(): void {
    const { probe, goal } = this;
    const { time } = probe.npc;
    const { position } = goal;
    const isBusy = this.isInAir || position.x !== this.seenX || position.y !== this.seenY;
    if (!this.isNew && time - this.lookedAt < (isBusy ? MOVING_SECONDS : STILL_SECONDS) - 1e-4) return;
    const isFound = below.findBelow(probe, position, DEPTH_METRES);
    const height = isFound ? Math.max(position.y - below.y, 0) : -1;
    const isSteady =
      abs(height - this.seenHeight) <= SKIN && (isFound || abs(position.y - this.seenY) <= SKIN);
    this.steadyLooks = isSteady ? this.steadyLooks + 1 : 0;
    this.lookedAt = time;
    this.seenX = position.x;
    this.seenY = position.y;
    this.seenHeight = height;
    const hasSettled = this.steadyLooks >= LOOKS_TO_SETTLE || (this.isNew && goal.following === undefined);
    if (hasSettled) this.restHeight = height;
    else if (this.isNew) this.restHeight = Math.min(height, probe.height);
    const isDown = isFound && height <= this.restHeight + probe.height / 4;
    const isOver = this.isNew || hasSettled || (isFound && this.isLevelWith(below));
    // At a low think rate one look has to do, and a goal that is as low as it stands has landed.
    const hasLanded = isDown && abs(goal.following?.velocity.y ?? 1) < 0.1;
    const accepts = isOver || hasLanded || (isFound && time - this.overAt >= AWAY_SECONDS);
    this.isNew = false;
    this.isInAir = !hasSettled && !(accepts && isDown);
    if (!accepts) return;
    this.overAt = time;
    this.exists = isFound;
    if (isFound) this.copy(below);
    else {
      this.x = position.x;
      this.y = position.y;
    }
  }

  saveAndLoad(form: SavedForm): void {
    this.x = form.field("goalX", this.x);
    this.y = form.field("goalY", this.y);
    this.slope = form.field("goalSlope", this.slope);
    this.exists = form.field("goalHasGround", this.exists);
    this.restHeight = form.field("restHeight", this.restHeight);
    this.isInAir = form.field("goalInAir", this.isInAir);
    this.lookedAt = form.field("lookedAt", this.lookedAt);
    this.seenX = form.field("seenX", this.seenX);
    this.seenY = form.field("seenY", this.seenY);
    this.seenHeight = form.field("seenHeight", this.seenHeight);
    this.steadyLooks = form.field("steadyLooks", this.steadyLooks);
    this.overAt = form.field("overAt", this.overAt);
    this.isNew = form.field("goalIsNew", this.isNew);
  }

  private isLevelWith(other: Ground): boolean {
    const isSloped = abs(this.slope) + abs(other.slope) > LEVEL_SLOPE;
    return (
      this.exists && abs(other.y - this.y) <= 2 * SKIN + (isSloped ? MAX_SLOPE * abs(other.x - this.x) : 0)
    );
  }
}
