import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { Driver } from "../../../wire/codes.js";
import type { readWalked } from "../../../wire/records.g.js";
import type { WaitConditions } from "../../waiting/conditions.js";
import { AgentFollower } from "./agent-follower.js";
import { CLAIM_METRES, claimSpot } from "./crowd.js";
import { ARRIVE_SLACK, type Goal, Spot } from "./goal.js";
import type { NavigationOwner } from "./owner.js";
import { type PathFollower, Reach } from "./path-follower.js";
import { Finding, Recovery } from "./recovery.js";
import type { NavFailure, NavStatus } from "./types.js";
import { warnIfGameIs2d } from "./wrong-space.js";

/** A spot is chosen again this often, if the goal has moved or the spot is a poor one. */
const RECLAIM_SECONDS = 1;
/** A goal that has moved this recently is on the move. */
const MOVING_SECONDS = 0.25;

/** One journey to a goal: decides where exactly the NPC aims, and when it has arrived. */
export class Trip {
  failure: NavFailure | undefined = undefined;
  private readonly recovery: Recovery;
  private claimedAt = -RECLAIM_SECONDS;
  private leadAgainAt = 0;

  constructor(
    private readonly npc: NavigationOwner,
    private readonly goal: Goal,
    private readonly follower: PathFollower,
  ) {
    this.recovery = new Recovery(npc, goal, follower);
  }

  /** With `isNearLast`, the goal has replaced one that was close by, as a target's last known place replaces the target. */
  begin(isNearLast: boolean): void {
    this.failure = undefined;
    this.recovery.begin(isNearLast);
    this.claimedAt = -RECLAIM_SECONDS;
    this.follower.reach = Reach.Unknown;
    this.changeAim();
  }

  /** The time from now until the next `update` does not count against it. */
  pause(): void {
    this.recovery.progress.isWatching = false;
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
      this.recovery.stuckReason = undefined;
      this.failure = undefined;
      return "arrived";
    }
    // An aim that cannot be reached says nothing of the goal.
    const isUnreachable = reach === Reach.Never && !aimsElsewhere;
    const failure = isUnreachable ? follower.failure : this.recovery.stuckReason;
    if (failure && !this.failure) warnIfGameIs2d(this.npc, goal);
    this.failure = failure;
    return failure ? "unreachable" : reach === Reach.Unknown ? "pending" : "moving";
  }

  /** Gives this tick's commands. */
  drive(): void {
    this.recovery.drive();
  }

  /** Whether `update` and `drive` would change nothing, until the host sees the path end, stall or change. */
  mayWait(check: WaitConditions, agent: AgentFollower, status: NavStatus): boolean {
    const { npc, goal, recovery } = this;
    if (goal.lead > 0 || npc.time - Math.max(goal.recededAt, goal.movedAt) < MOVING_SECONDS)
      return check.refuse("follows something that moves");
    if (!agent.hasCurrentPath) return check.refuse("is looking for a path");
    if (recovery.isBusy) return check.refuse("is stuck, or getting round others");
    const { reach } = agent;
    const isStanding =
      reach === Reach.There ? status === "arrived" : reach === Reach.Never && status === "unreachable";
    const isSteady = isStanding
      ? !recovery.progress.isWatching
      : reach === Reach.OnTheWay && status === "moving";
    if (!isSteady || goal.isCircling || (goal.mayGoRound && !agent.standsAtAim))
      return check.refuse("is finding its place at its goal");
    if (reach === Reach.Never) return check.keepPath(0, 0, Infinity);
    if (this.wantsSpot(status)) check.wakeIn(this.claimedAt + RECLAIM_SECONDS - npc.time);
    if (isStanding) return agent.keepThere(check) || check.refuse("is at the edge of its goal");
    const progress = recovery.progress.nextCheck();
    if (progress === undefined) return check.refuse("has just set out");
    // It looks for its spot once it is near both in a line and by the path, so it must stay beyond one of the two.
    let leastDistance = 0;
    let leastRemaining = 0;
    if (this.needsSpot(status) && !this.wantsSpot(status)) {
      const near = goal.settings[3] + CLAIM_METRES;
      if (npc.space.flatDistance(npc.position, goal.position) <= near) leastRemaining = 2 * near;
      else leastDistance = near;
    }
    const isFar = leastDistance === 0 || check.keepDistance(goal.position, true, leastDistance, Infinity);
    return (
      (isFar && agent.keepOnTheWay(check, leastRemaining, progress)) || check.refuse("is about to arrive")
    );
  }

  addWalk(record: ReturnType<typeof readWalked>): void {
    this.recovery.progress.addWalk(record);
  }

  saveAndLoad(form: SavedForm): void {
    const { follower } = this;
    follower.reach = form.field("reach", follower.reach);
    follower.failure = form.field("pathFailure", follower.failure);
    this.failure = form.field("failure", this.failure);
    this.claimedAt = form.field("claimedAt", this.claimedAt);
    this.leadAgainAt = form.field("leadAgainAt", this.leadAgainAt);
    this.recovery.saveAndLoad(form);
  }

  private changeAim(): void {
    this.goal.updateAim(this.npc.position, this.npc.body.flying);
    this.follower.replan();
    this.recovery.progress.changeAim();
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
    goal.lead = Math.max(0, goal.headwayAt(npc) - stopsShort);
  }

  /** A goal on the move does not wait for each follower to take its own spot. */
  private hasCaughtUp(): boolean {
    const { npc, goal, follower } = this;
    if (npc.time - goal.movedAt >= MOVING_SECONDS || !follower.isStraight) return false;
    return npc.space.distance(npc.position, goal.position) <= goal.arriveDistance + ARRIVE_SLACK;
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
    if (wasBeside && isBeside && npc.space.distance(before, goal.spotOffset) < 0.3) {
      goal.spotOffset.copy(before);
      return false;
    }
    return this.headForNewAim();
  }

  /** Whether it will look for a spot, once it is near its goal. */
  private needsSpot(status: NavStatus): boolean {
    const { npc, goal } = this;
    if (goal.spot !== Spot.None) {
      const isOutside =
        status === "arrived" && goal.following && goal.spotOffset.magnitude > goal.settings[3];
      if (!isOutside && goal.movedAt <= this.claimedAt) return false;
    }
    return npc.type.navigation.spread && (status === "moving" || status === "arrived");
  }

  private wantsSpot(status: NavStatus): boolean {
    const { npc, goal } = this;
    if (!this.needsSpot(status)) return false;
    const near = goal.settings[3] + CLAIM_METRES;
    // The length of the way counts too, or it would claim a spot on the far side of a wall.
    return (
      (this.follower.remaining <= 2 * near || status === "arrived") &&
      npc.space.flatDistance(npc.position, goal.position) <= near
    );
  }

  private headForNewAim(): true {
    this.follower.reach = Reach.OnTheWay;
    this.changeAim();
    return true;
  }

  /** Returns whether the status may have changed. */
  private watchProgress(status: NavStatus): boolean {
    const finding = this.recovery.update(status === "arrived");
    if (finding === Finding.NearEnough) this.arriveHere();
    return finding !== Finding.Nothing;
  }

  private arriveHere(): void {
    const { npc, goal } = this;
    goal.spot = Spot.Beside;
    npc.space.flatten(goal.spotOffset.copy(npc.position).subtract(goal.position));
    this.claimedAt = npc.time;
    this.changeAim();
    this.follower.arriveHere();
  }
}
