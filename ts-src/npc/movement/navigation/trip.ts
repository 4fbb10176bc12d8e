import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { Vector3 } from "../../../math/vector3.js";
import { Driver } from "../../../wire/codes.js";
import { saveAndLoadPart } from "../../saved-part.js";
import { AgentFollower } from "./agent-follower.js";
import { BodyFollower } from "./body-follower.js";
import {
  CLAIM_METRES,
  claimSpot,
  isAtEdgeOfCrowd,
  isInCrowd,
  isInMovingQueue,
  isTouchingAhead,
  patienceInCrowd,
} from "./crowd.js";
import { ARRIVE_SLACK, EDGE_SLACK, type Goal, Spot } from "./goal.js";
import type { NavigationOwner } from "./owner.js";
import { type PathFollower, Reach } from "./path-follower.js";
import { Check, ProgressMonitor } from "./progress.js";
import { Sidestep } from "./sidestep.js";
import type { NavFailure, NavStatus, StuckReason } from "./types.js";

/** While the host is still looking for the path, time counts for this much. */
const PENDING_SHARE = 0.25;
/** An NPC that has moved about for this long without progress may be circling a crowd. */
const CIRCLING_SECONDS = 2;
/** After giving up, a body without an agent stands for this long, and then tries again. */
const RETRY_SECONDS = 2;
/** A spot is chosen again this often, if the goal has moved or the spot is a poor one. */
const RECLAIM_SECONDS = 1;
/** A goal that has moved this recently is on the move. */
const MOVING_SECONDS = 0.25;

/** One journey to a goal: decides when the NPC has arrived, finds it a spot in a crowd, and frees it or gives up. */
export class Trip {
  failure: NavFailure | undefined = undefined;
  private readonly progress: ProgressMonitor;
  private sidestep: Sidestep | undefined = undefined;
  private stuckReason: StuckReason | undefined = undefined;
  private retryAt = 0;
  private claimedAt = -RECLAIM_SECONDS;
  private leadAgainAt = 0;

  constructor(
    private readonly npc: NavigationOwner,
    private readonly goal: Goal,
    private readonly follower: PathFollower,
  ) {
    this.progress = new ProgressMonitor(npc, goal);
  }

  /** With `isNearLast`, the goal has replaced one that was close by, as a target's last known place replaces the target. */
  begin(isNearLast: boolean): void {
    this.failure = undefined;
    if (!isNearLast || this.stuckReason) {
      this.sidestep = undefined;
      this.pause();
    }
    this.stuckReason = undefined;
    this.retryAt = 0;
    this.claimedAt = -RECLAIM_SECONDS;
    this.follower.reach = Reach.Unknown;
    this.changeAim();
  }

  /** The time from now until the next `update` does not count against it. */
  pause(): void {
    this.progress.isWatching = false;
  }

  /** Call before the machine ticks. */
  update(): NavStatus {
    const { npc, goal } = this;
    if (npc.time - goal.recededAt < MOVING_SECONDS) this.leadOnRunner();
    else goal.lead = 0;
    goal.updateAim(npc.position, npc.body.flying);
    let status = this.currentStatus();
    if (npc.body.driver !== Driver.Script) this.pause();
    else if (this.updateSpot(status) || this.watchProgress(status)) status = this.currentStatus();
    return status;
  }

  currentStatus(): NavStatus {
    const { follower, goal } = this;
    follower.update();
    const { reach } = follower;
    const aimsElsewhere = goal.spot === Spot.Beside || goal.lead > 0;
    if (reach === Reach.There ? !goal.isCircling : aimsElsewhere && this.hasCaughtUp()) {
      this.stuckReason = undefined;
      this.failure = undefined;
      return "arrived";
    }
    // An aim that cannot be reached says nothing of the goal.
    const isUnreachable = reach === Reach.Never && !aimsElsewhere;
    this.failure = isUnreachable ? follower.failure : this.stuckReason;
    return this.failure ? "unreachable" : reach === Reach.Unknown ? "pending" : "moving";
  }

  /** Gives this tick's commands. */
  drive(): void {
    const { npc, follower, sidestep } = this;
    if (npc.time < this.retryAt) {
      npc.body.move(Vector3.zero);
      return;
    }
    follower.drive();
    if (sidestep !== undefined && sidestep.secondsLeft > 0) sidestep.drive();
  }

  saveAndLoad(form: SavedForm): void {
    const { follower, npc } = this;
    follower.reach = form.field("reach", follower.reach);
    follower.failure = form.field("pathFailure", follower.failure);
    this.failure = form.field("failure", this.failure);
    this.stuckReason = form.field("stuck", this.stuckReason);
    this.retryAt = form.field("retryAt", this.retryAt);
    this.claimedAt = form.field("claimedAt", this.claimedAt);
    this.leadAgainAt = form.field("leadAgainAt", this.leadAgainAt);
    this.progress.saveAndLoad(form);
    this.sidestep = saveAndLoadPart(form, "sidestep", this.sidestep, () => new Sidestep(npc));
  }

  private changeAim(): void {
    this.goal.updateAim(this.npc.position, this.npc.body.flying);
    this.follower.replan();
    this.progress.changeAim();
  }

  /** An agent brakes for its aim, so behind a fast runner it must aim beyond. That is safe only on a straight way. */
  private leadOnRunner(): void {
    const { npc, goal, follower } = this;
    const mayLead = follower instanceof AgentFollower && npc.time >= this.leadAgainAt;
    // A lead that has ended in a wall stays until its path is known, so that it is not taken for the goal.
    if (mayLead && follower.reach === Reach.Never) return;
    goal.lead = 0;
    if (!mayLead || follower.reach === Reach.Unknown || !follower.isStraight) return;
    const stopsShort = goal.spot === Spot.Beside ? 0 : goal.settings[3];
    goal.lead = Math.max(0, goal.headwayAt(npc.position) - stopsShort);
  }

  /** A goal on the move does not wait for each follower to take its own spot. */
  private hasCaughtUp(): boolean {
    const { npc, goal, follower } = this;
    if (npc.time - goal.movedAt >= MOVING_SECONDS || !follower.isStraight) return false;
    return npc.position.distanceTo(goal.position) <= goal.arriveDistance + ARRIVE_SLACK;
  }

  /** Returns whether the aim has changed. */
  private updateSpot(status: NavStatus): boolean {
    const { npc, goal, follower } = this;
    const wasBeside = goal.spot === Spot.Beside;
    if ((wasBeside || goal.lead > 0) && follower.reach === Reach.Never) {
      goal.spot = Spot.None;
      goal.lead = 0;
      this.leadAgainAt = npc.time + RECLAIM_SECONDS;
      this.claimedAt = npc.time;
      return this.headForNewAim();
    }
    if (npc.time - this.claimedAt < RECLAIM_SECONDS || !this.wantsSpot(status)) return false;
    const before = goal.spotOffset.clone();
    this.claimedAt = npc.time;
    claimSpot(npc, goal, follower.isOnNavMesh);
    const isBeside = goal.spot === Spot.Beside;
    if (!wasBeside && !isBeside) return false;
    if (wasBeside && isBeside && before.distanceTo(goal.spotOffset) < 0.3) {
      goal.spotOffset.copy(before);
      return false;
    }
    return this.headForNewAim();
  }

  private wantsSpot(status: NavStatus): boolean {
    const { npc, goal } = this;
    if (goal.spot !== Spot.None) {
      const isOutside =
        status === "arrived" && goal.following && goal.spotOffset.magnitude > goal.settings[3];
      if (!isOutside && goal.movedAt <= this.claimedAt) return false;
    }
    if (!npc.type.navigation.spread || (status !== "moving" && status !== "arrived")) return false;
    const near = goal.settings[3] + CLAIM_METRES;
    const x = goal.position.x - npc.position.x;
    const z = goal.position.z - npc.position.z;
    // The length of the way counts too, or it would claim a spot on the far side of a wall.
    return x * x + z * z <= near * near && (this.follower.remaining <= 2 * near || status === "arrived");
  }

  private headForNewAim(): true {
    this.follower.reach = Reach.OnTheWay;
    this.changeAim();
    return true;
  }

  /** Returns whether the status may have changed. */
  private watchProgress(status: NavStatus): boolean {
    const { npc, follower, progress } = this;
    if (status === "arrived" || follower.reach === Reach.Never) {
      progress.isWatching = false;
      return false;
    }
    if (npc.time < this.retryAt) return false;
    const isPending = follower.reach === Reach.Unknown;
    const check = progress.update(isPending ? PENDING_SHARE * npc.dt : npc.dt, follower.remaining);
    if (check === Check.NotDue) return false;
    if (check === Check.Progress) {
      const wasStuck = this.stuckReason !== undefined;
      this.stuckReason = undefined;
      return wasStuck;
    }
    if (follower instanceof AgentFollower && isInMovingQueue(npc)) {
      progress.secondsWithoutProgress = 0;
      return false;
    }
    const isStalled = check === Check.Stalled && !isPending;
    if (isStalled || progress.secondsWithoutProgress >= CIRCLING_SECONDS) {
      if (!isPending && this.isAsNearAsCanBe()) return this.arriveHere();
    }
    const reason = this.reasonToGiveUp(isStalled);
    if (reason) this.giveUp(reason);
    else if (isStalled) this.tryToGetFree();
    return reason !== undefined;
  }

  private isAsNearAsCanBe(): boolean {
    const { npc, goal, follower } = this;
    if (
      npc.type.navigation.spread &&
      isAtEdgeOfCrowd(npc, goal, follower.isOnNavMesh, this.progress.secondsWithoutProgress)
    )
      return true;
    // As for an agent, a goal that is a little inside a wall counts as reached from the edge of the navmesh.
    if (!(follower instanceof BodyFollower) || !follower.isOnNavMesh || follower.isUnderOrAboveAim)
      return false;
    const isLevel = Math.abs(goal.aim.y - npc.position.y) <= npc.type.navigation.maxHeightGap;
    return isLevel && follower.remaining <= goal.stopWithin + EDGE_SLACK;
  }

  private arriveHere(): true {
    const { npc, goal } = this;
    goal.spot = Spot.Beside;
    goal.spotOffset.copy(npc.position).subtract(goal.position).flatten();
    this.claimedAt = npc.time;
    this.sidestep = undefined;
    this.changeAim();
    this.follower.arriveHere();
    return true;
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
    return seconds >= giveUpAfter && seconds >= patienceInCrowd(npc) * giveUpAfter ? "blocked" : undefined;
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
    // With nothing in its way, the game has stopped the agent, as for a stun, and it must not slide about.
    if (follower instanceof AgentFollower && !isInCrowd(npc) && !isTouchingAhead(npc, follower.heading))
      return;
    follower.replan();
    this.sidestep ??= new Sidestep(npc);
    this.sidestep.begin(follower.heading, goal.speed);
  }
}
