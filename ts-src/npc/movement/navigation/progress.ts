import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { type ReadonlyVector3, Vector3 } from "../../../math/vector3.js";
import type { readWalked } from "../../../wire/records.g.js";
import type { ProgressCheck } from "../../waiting/conditions.js";
import type { Goal } from "./goal.js";
import type { NavigationOwner } from "./owner.js";

/** How often an NPC is checked. One that has hardly moved in this time has stalled. */
const CHECK_SECONDS = 0.6;
/** For an agent that keeps its own speed, which the script does not know. Guessing low is safe. */
const SLOW_SPEED = 1;

/** The metres by which an NPC must get on from one check to the next. */
const leastGain = (speed: number): number => Math.min(speed / 2, 1.5);

const coming: ProgressCheck = { every: CHECK_SECONDS, since: 0, gain: 0, from: Vector3.zero, remaining: 0 };

export enum Check {
  NotDue,
  /** It has got clearly farther than ever before. */
  Progress,
  /** It moves, but has not got clearly farther. */
  Moving,
  Stalled,
}

/** Notices when an NPC that should be moving gets nowhere. */
export class ProgressMonitor {
  secondsWithoutProgress = 0;
  metresWithoutProgress = 0;
  /** Seconds since the last check, and whether it has been anywhere else in them. */
  private seconds = 0;
  private hasMoved = false;
  private readonly lastPosition = new Vector3();
  /** At the last progress: where the NPC and its aim were, and how far it had left to go. */
  private readonly bestPosition = new Vector3();
  private readonly bestAim = new Vector3();
  private bestRemaining = Infinity;
  /** False until the first tick on the way has set those. */
  isWatching = false;

  constructor(
    private readonly npc: NavigationOwner,
    private readonly goal: Goal,
  ) {}

  /** Call on each tick in which the NPC should move. `remaining` is Infinity if it is not known. */
  update(seconds: number, remaining: number): Check {
    if (!this.isWatching) {
      this.isWatching = true;
      this.seconds = 0;
      this.lastPosition.copy(this.npc.position);
      this.noteProgress(remaining);
      return Check.NotDue;
    }
    this.hasMoved ||= this.npc.space.flatDistance(this.npc.position, this.lastPosition) > 0;
    this.seconds += seconds;
    return this.seconds < CHECK_SECONDS ? Check.NotDue : this.check(remaining);
  }

  /** The aim has changed, but it is still much the same journey, so the time without progress runs on. */
  changeAim(): void {
    this.bestAim.copy(this.goal.aim);
    this.bestRemaining = Infinity;
  }

  /** What the next checks must find to count as progress, for the host to compare. The object is reused. */
  nextCheck(): ProgressCheck | undefined {
    if (!this.isWatching || this.npc.space.distance(this.bestAim, this.goal.aim) > 1) return undefined;
    coming.since = this.seconds;
    coming.gain = leastGain(this.speed);
    coming.from = this.bestPosition;
    coming.remaining = this.bestRemaining;
    return coming;
  }

  /** Takes up from where the host's checks have got to. */
  addWalk({
    position,
    hasPassed,
    checkedPosition,
    checkedRemaining,
    sinceCheck,
  }: ReturnType<typeof readWalked>): void {
    if (!this.isWatching) return;
    if (hasPassed) {
      this.hasMoved = false;
      this.lastPosition.copy(checkedPosition);
      this.noteProgress(checkedRemaining, checkedPosition);
    }
    this.hasMoved ||= this.npc.space.flatDistance(position, this.lastPosition) > 0;
    this.seconds = sinceCheck as number;
  }

  saveAndLoad(form: SavedForm): void {
    this.isWatching = form.field("watching", this.isWatching);
    this.hasMoved = form.field("hasMoved", this.hasMoved);
    this.seconds = form.field("sinceCheck", this.seconds);
    this.secondsWithoutProgress = form.field("sinceProgress", this.secondsWithoutProgress);
    this.metresWithoutProgress = form.field("metresSinceProgress", this.metresWithoutProgress);
    this.bestRemaining = form.field("bestRemaining", this.bestRemaining);
    this.lastPosition.copy(form.field("lastPosition", this.lastPosition));
    this.bestPosition.copy(form.field("bestPosition", this.bestPosition));
    this.bestAim.copy(form.field("bestAim", this.bestAim));
  }

  private get speed(): number {
    return this.goal.settings[0] < 0 ? SLOW_SPEED : this.goal.settings[0];
  }

  private check(remaining: number): Check {
    const { position, velocity } = this.npc;
    const { speed } = this;
    const moved = this.npc.space.distance(position, this.lastPosition);
    this.secondsWithoutProgress += this.seconds;
    this.metresWithoutProgress += moved;
    this.seconds = 0;
    this.lastPosition.copy(position);
    // A body that reports a speed, and yet has not moved at all, is being held on purpose, as a pinned mock is.
    const isHeld =
      speed === 0 || (moved === 0 && !this.hasMoved && velocity.sqrMagnitude > 0.01 * speed * speed);
    this.hasMoved = false;
    if (isHeld || this.gainSinceBest(position, remaining) >= leastGain(speed)) {
      this.noteProgress(remaining);
      return Check.Progress;
    }
    if (this.bestRemaining === Infinity) this.bestRemaining = remaining;
    return moved < Math.min(speed / 8, 0.2) ? Check.Stalled : Check.Moving;
  }

  private gainSinceBest(position: ReadonlyVector3, remaining: number): number {
    const moved = this.npc.space.distance(position, this.bestPosition);
    // Behind a goal that runs away, or on a path of unknown length, getting somewhere else is all that can be asked.
    if (
      remaining === Infinity ||
      this.bestRemaining === Infinity ||
      this.npc.space.distance(this.bestAim, this.goal.aim) > 1
    )
      return moved;
    // The way has become longer than any step back explains, as when a door has shut.
    if (remaining > this.bestRemaining + 2 * moved + 1) this.bestRemaining = remaining;
    return this.bestRemaining - remaining;
  }

  private noteProgress(remaining: number, position = this.npc.position): void {
    this.secondsWithoutProgress = 0;
    this.metresWithoutProgress = 0;
    this.bestPosition.copy(position);
    this.bestAim.copy(this.goal.aim);
    this.bestRemaining = remaining;
  }
}
