import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { Vector3 } from "../../../math/vector3.js";
import { saveAndLoadPart } from "../../saved-part.js";
import { AgentFollower } from "./agent-follower.js";
import { BodyFollower } from "./body-follower.js";
import { isAtEdgeOfCrowd, isInCrowd, isInMovingQueue, isTouchingAhead, patienceInCrowd } from "./crowd.js";
import { GivingWay } from "./giving-way.js";
import { EDGE_SLACK, type Goal } from "./goal.js";
import type { NavigationOwner } from "./owner.js";
import { PacingMonitor } from "./pacing.js";
import { type PathFollower, Reach } from "./path-follower.js";
import { Check, ProgressMonitor } from "./progress.js";
import { Sidestep } from "./sidestep.js";
import type { StuckReason } from "./types.js";

/** An agent that is slow to turn overshoots corners. Alone and this far without progress, it gets more time. */
const OVERSHOOT_METRES = 3;
const OVERSHOOT_PATIENCE = 3;
/** While the host is still looking for the path, time counts for this much. */
const PENDING_SHARE = 0.25;
/** An NPC that has moved about for this long without progress may be circling a crowd. */
const CIRCLING_SECONDS = 2;
/** After giving up, a body without an agent stands for this long, and then tries again. */
const RETRY_SECONDS = 2;

/** What `Recovery.update` has found. */
export enum Finding {
  Nothing,
  /** It has given up, or has got going again. */
  StuckChanged,
  /** It is not at its aim, but as near as it will get. */
  NearEnough,
}

/** Watches an NPC's progress. If there is none, it tries to get the NPC free, and then gives up. */
export class Recovery {
  stuckReason: StuckReason | undefined = undefined;
  readonly progress: ProgressMonitor;
  private pacing: PacingMonitor | undefined = undefined;
  private sidestep: Sidestep | undefined = undefined;
  private givingWay: GivingWay | undefined = undefined;
  private retryAt = 0;

  constructor(
    private readonly npc: NavigationOwner,
    private readonly goal: Goal,
    private readonly follower: PathFollower,
  ) {
    this.progress = new ProgressMonitor(npc, goal);
  }

  /** Whether it has given up, or is trying to get the NPC free. */
  get isBusy(): boolean {
    const isAside = this.sidestep !== undefined && this.sidestep.secondsLeft > 0;
    return this.stuckReason !== undefined || isAside || this.givingWay?.isActive === true;
  }

  /** There is a new goal. With `isNearLast`, the wait for progress runs on. */
  begin(isNearLast: boolean): void {
    if (!isNearLast || this.stuckReason) {
      this.sidestep = this.givingWay = undefined;
      this.progress.isWatching = false;
    }
    this.stuckReason = undefined;
    this.retryAt = 0;
  }

  /** Call before the machine ticks. */
  update(hasArrived: boolean): Finding {
    const { npc, follower, progress } = this;
    if (hasArrived) this.pacing?.reset();
    if (hasArrived || follower.reach === Reach.Never || this.givingWay?.isActive) {
      progress.isWatching = false;
      return Finding.Nothing;
    }
    if (npc.time < this.retryAt) return Finding.Nothing;
    const isPending = follower.reach === Reach.Unknown;
    const check = progress.update(isPending ? PENDING_SHARE * npc.dt : npc.dt, follower.remaining);
    return check === Check.NotDue ? Finding.Nothing : this.actOn(check, isPending);
  }

  /** Gives this tick's commands: the follower's, or others in their place. */
  drive(): void {
    const { npc, follower, sidestep } = this;
    if (npc.time < this.retryAt) npc.body.move(Vector3.zero);
    else if (this.givingWay?.isActive) {
      follower.suspend();
      this.givingWay.drive(this.goal.speed);
    } else {
      follower.drive();
      if (sidestep !== undefined && sidestep.secondsLeft > 0) sidestep.drive();
    }
  }

  saveAndLoad(form: SavedForm): void {
    const { npc, goal } = this;
    this.stuckReason = form.field("stuck", this.stuckReason);
    this.retryAt = form.field("retryAt", this.retryAt);
    this.progress.saveAndLoad(form);
    this.pacing = saveAndLoadPart(form, "pacing", this.pacing, () => new PacingMonitor(npc, goal));
    this.sidestep = saveAndLoadPart(form, "sidestep", this.sidestep, () => new Sidestep(npc));
    this.givingWay = saveAndLoadPart(form, "givingWay", this.givingWay, () => new GivingWay(npc));
  }

  private actOn(check: Check, isPending: boolean): Finding {
    const { npc, goal, follower, progress } = this;
    if (this.isPacing()) {
      if (this.isAsNearAsCanBe(Infinity)) return this.stopHere();
      const isLevel =
        Math.abs(npc.space.heightAbove(goal.aim, npc.position)) <= npc.type.navigation.maxHeightGap;
      this.giveUp(isLevel ? "blocked" : "height");
      return Finding.StuckChanged;
    }
    if (check === Check.Progress) {
      if (this.stuckReason === undefined) return Finding.Nothing;
      this.stuckReason = undefined;
      return Finding.StuckChanged;
    }
    if (follower instanceof AgentFollower && isInMovingQueue(npc)) {
      progress.secondsWithoutProgress = 0;
      return Finding.Nothing;
    }
    const isStalled = check === Check.Stalled && !isPending;
    const seconds = progress.secondsWithoutProgress;
    if ((isStalled || seconds >= CIRCLING_SECONDS) && !isPending && this.isAsNearAsCanBe(seconds))
      return this.stopHere();
    const reason = this.reasonToGiveUp(isStalled);
    if (reason) this.giveUp(reason);
    else if (isStalled) this.tryToGetFree();
    return reason ? Finding.StuckChanged : Finding.Nothing;
  }

  private stopHere(): Finding {
    this.sidestep = undefined;
    return Finding.NearEnough;
  }

  private isPacing(): boolean {
    if (!(this.follower instanceof BodyFollower)) return false;
    this.pacing ??= new PacingMonitor(this.npc, this.goal);
    if (this.follower.hasWayRound) this.pacing.reset();
    return this.pacing.update();
  }

  private isAsNearAsCanBe(secondsTried: number): boolean {
    const { npc, goal, follower } = this;
    if (npc.type.navigation.spread && isAtEdgeOfCrowd(npc, goal, follower.isOnNavMesh, secondsTried))
      return true;
    // As for an agent, a goal that is a little inside a wall counts as reached from the edge of the navmesh.
    if (!(follower instanceof BodyFollower) || !follower.isOnNavMesh || follower.isUnderOrAboveAim)
      return false;
    const isLevel =
      Math.abs(npc.space.heightAbove(goal.aim, npc.position)) <= npc.type.navigation.maxHeightGap;
    return isLevel && follower.remaining <= goal.stopWithin + EDGE_SLACK;
  }

  private reasonToGiveUp(isStalled: boolean): StuckReason | undefined {
    const { npc, follower } = this;
    const { giveUpAfter } = npc.type.navigation;
    if (giveUpAfter === Infinity) return undefined;
    if (isStalled && follower instanceof BodyFollower) {
      if (follower.isUnderOrAboveAim) return "height";
      if (follower.isAtLedge) return "ledge";
    }
    const seconds = this.progress.secondsWithoutProgress;
    if (seconds < giveUpAfter) return undefined;
    const hasOvershot =
      follower instanceof AgentFollower && this.progress.metresWithoutProgress > OVERSHOOT_METRES;
    const patience = hasOvershot && !isInCrowd(npc) ? OVERSHOOT_PATIENCE : patienceInCrowd(npc);
    return seconds >= patience * giveUpAfter ? "blocked" : undefined;
  }

  private giveUp(reason: StuckReason): void {
    const { npc } = this;
    this.progress.secondsWithoutProgress = 0;
    this.sidestep = undefined;
    // An agent keeps its path, and walks on as soon as it can.
    if (!(this.follower instanceof AgentFollower)) this.retryAt = npc.time + RETRY_SECONDS;
    if (this.stuckReason === undefined) {
      npc.traceStuck(reason);
      npc.sendNavigationEvent("Stuck", { reason });
    }
    this.stuckReason = reason;
  }

  private tryToGetFree(): void {
    const { npc, goal, follower } = this;
    if (npc.type.navigation.giveUpAfter === Infinity) return;
    const heading = follower.heading.clone();
    // With nothing in its way, the game has stopped the agent, as for a stun, and it must not slide about.
    if (follower instanceof AgentFollower && !isInCrowd(npc) && !isTouchingAhead(npc, heading)) return;
    follower.replan();
    if (npc.type.navigation.spread && isInCrowd(npc)) {
      this.givingWay ??= new GivingWay(npc);
      if (this.givingWay.tryToBegin(heading)) return;
    }
    this.sidestep ??= new Sidestep(npc);
    this.sidestep.begin(heading, goal.speed);
  }
}
