import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { Vector3 } from "../../../math/vector3.js";
import { Driver } from "../../../wire/codes.js";
import { ARRIVE_SLACK, type Goal } from "../navigation/goal.js";
import type { NavFailure, NavStatus, StuckReason } from "../navigation/types.js";
import { GoalGround } from "./goal-ground.js";
import { End, trace } from "./ground-trace.js";
import type { Jump } from "./jump.js";
import { findWayOn } from "./landing.js";
import { Planner } from "./planner.js";
import { heightAt, type Link, nearestStand } from "./platform.js";
import { PlatformPoints } from "./points.js";
import type { Probe, WalkerOwner } from "./probe.js";
import { avoidTakenLanding, placeInQueue, Queue, type Traffic } from "./traffic.js";
import type { Walker } from "./walker.js";

const { abs, max, min, sqrt } = Math;

/** It is at a take-off or an edge when it is this near. Two looks at one edge differ by less. */
const AT_METRES = 0.06;
/** Under a goal that it cannot reach, it stands until the goal is this much farther away. */
const SHADOW_METRES = 1;
/** Behind a goal that moves, it turns no more often than this. */
const TURN_SECONDS = 0.5;
/** A goal that has moved this recently is on the move. */
const MOVING_SECONDS = 0.25;
/** After giving up, it stands for this long, and then tries again. */
const RETRY_SECONDS = 2;
/** Held up by someone whom it cannot jump over, it gives up after this share of `giveUpAfter`. */
const BLOCKER_PATIENCE = 0.5;
/** It stands for this long between two jumps, so that a player and an Animator see it land. */
const LANDING_SECONDS = 0.15;
/** It gives up after this many missed jumps in a row. */
const MAX_MISSES = 4;
/** It looks this often for a way off a moving platform, and at a landing where someone stands. */
const TRY_SECONDS = 0.25;

const place = new Vector3();

/** One journey of a side-view walker: takes it along its route, and decides when it has arrived or must give up. */
export class PlatformTrip {
  readonly points: PlatformPoints;
  failure: NavFailure | undefined = undefined;
  private status: NavStatus = "pending";
  private readonly npc: WalkerOwner;
  private readonly probe: Probe;
  private readonly ground: GoalGround;
  readonly planner: Planner;
  private readonly traffic: Traffic;
  /** Whether it walks in this tick, and to where. */
  private isWalking = false;
  private walkToX = 0;
  /** A jump that it begins at the end of this tick, and the link that it is for, if any. */
  private takeOff: Jump | undefined = undefined;
  private takeOffLink: Link | undefined = undefined;
  /** The goal's x and arrive distance for which `status` was decided. */
  private judgedX = 0;
  private judgedDistance = 0;
  private turnedAt = -TURN_SECONDS;
  private retryAt = 0;
  /** Since when it has waited for a landing to come free, or -1, and when it last looked. */
  private waitingSince = -1;
  private triedAt = 0;
  /** Seconds in which it has had no ground, or has waited on a moving platform. */
  private idleSeconds = 0;

  constructor(
    private readonly walker: Walker,
    private readonly goal: Goal,
  ) {
    this.probe = walker.probe;
    this.npc = walker.probe.npc;
    this.points = new PlatformPoints(walker);
    this.ground = new GoalGround(this.probe, goal);
    this.planner = new Planner(this.probe, walker.footing, this.ground);
    this.traffic = walker.traffic;
  }

  /** Whether a low think rate would make it late, for a jump or with a route. */
  get needsEveryTick(): boolean {
    const isNew = this.status === "pending" && this.idleSeconds === 0;
    return this.takeOff !== undefined || isNew || (this.planner.isSearching && this.status === "moving");
  }

  /** With `isNearLast`, the goal has replaced one that was close by, so the wait for progress runs on. */
  begin(isNearLast: boolean): void {
    if (!isNearLast || this.failure !== undefined) {
      this.traffic.reset();
      this.planner.misses = this.idleSeconds = 0;
      this.waitingSince = -1;
    }
    this.status = "pending";
    this.failure = this.takeOff = undefined;
    this.retryAt = 0;
    this.ground.begin();
    this.planner.begin();
  }

  /** The goal has been given up. */
  end(): void {
    this.isWalking = false;
    this.takeOff = undefined;
    this.traffic.reset();
  }

  /** Call before the machine ticks. */
  update(): NavStatus {
    const { npc, walker, goal } = this;
    this.takeOff = undefined;
    if (npc.body.driver !== Driver.Script || npc.time < this.retryAt) return this.status;
    this.judgedX = goal.position.x;
    this.judgedDistance = goal.arriveDistance;
    this.probe.measure();
    this.ground.update();
    walker.flight.update();
    if (walker.isJumping) this.report("moving");
    else if (!walker.footing.sense().hasGround) this.waitForGround();
    else if (walker.footing.isMoving) this.ride();
    else this.followRoute();
    return this.status;
  }

  /** The status, after the goal has been changed a little in the middle of a tick. */
  currentStatus(): NavStatus {
    const { goal } = this;
    const isSame =
      goal.arriveDistance >= this.judgedDistance && abs(goal.position.x - this.judgedX) <= ARRIVE_SLACK;
    return this.status === "arrived" && !isSame ? "moving" : this.status;
  }

  /** Gives this tick's commands. */
  drive(): void {
    const { npc, probe, walker, goal, traffic } = this;
    const { body } = npc;
    // A new goal is most often on the same platform, and then the walk goes on without a pause.
    if (this.status === "pending" && this.planner.isNew && this.idleSeconds === 0) this.update();
    if (!walker.hasGround) return;
    if (this.takeOff !== undefined) {
      walker.flight.begin(this.takeOff, goal.speed);
      this.planner.flying = this.takeOffLink;
      this.takeOff = this.takeOffLink = undefined;
      return;
    }
    const left = this.isWalking ? this.walkToX - probe.x : 0;
    const toGoal = goal.following === undefined ? 0 : goal.position.x - probe.x;
    const isWaiting = npc.time < this.retryAt || traffic.blocker !== undefined;
    // At rest it watches whom it follows, unless they are overhead.
    const way = abs(left) > 0.01 ? left : abs(toGoal) > 2 * probe.halfWidth ? toGoal : 0;
    const turns = way * npc.forward.x < 0 && !body.hasTurned;
    const mayTurn = npc.time - this.turnedAt >= TURN_SECONDS || npc.time - goal.movedAt >= MOVING_SECONDS;
    if (turns && mayTurn) {
      body.faceAlongX(way);
      this.turnedAt = npc.time;
    }
    if (isWaiting || (turns && !mayTurn) || abs(left) <= 0.01) {
      body.moveAlongX(0);
      return;
    }
    const speed = min(goal.speed, abs(left) / npc.scene.step);
    body.moveTowards(probe.pivotAt(this.walkToX, probe.y, place), speed);
  }

  saveAndLoad(form: SavedForm): void {
    this.failure = form.field("failure", this.failure);
    this.status = form.field("status", this.status);
    this.isWalking = form.field("walking", this.isWalking);
    this.walkToX = form.field("walkToX", this.walkToX);
    this.judgedX = form.field("judgedX", this.judgedX);
    this.judgedDistance = form.field("judgedDistance", this.judgedDistance);
    this.turnedAt = form.field("turnedAt", this.turnedAt);
    this.retryAt = form.field("retryAt", this.retryAt);
    this.waitingSince = form.field("waitingSince", this.waitingSince);
    this.triedAt = form.field("triedAt", this.triedAt);
    this.idleSeconds = form.field("idleSeconds", this.idleSeconds);
    this.ground.saveAndLoad(form);
    this.planner.saveAndLoad(form);
  }

  private followRoute(): void {
    const { planner, probe, goal } = this;
    this.idleSeconds = 0;
    planner.update();
    if (planner.misses >= MAX_MISSES && this.npc.type.navigation.giveUpAfter < Infinity) {
      planner.misses = 0;
      this.giveUp("blocked");
    } else if (planner.isSearching) {
      // It walks on to where it was going, but an old verdict on another goal must not stand.
      if (this.status === "arrived") this.report("moving");
      if (this.isWalking && (goal.position.x - probe.x) * (this.walkToX - probe.x) < 0)
        this.isWalking = false;
    } else if (planner.nextLink === undefined) this.approachGoal();
    else if (goal.following !== undefined && this.isInViewAndNear()) this.stand("arrived");
    else this.approachLink(planner.nextLink);
  }

  private approachLink(link: Link): void {
    const { probe, planner, walker } = this;
    const { footing } = walker;
    const left = link.fromX - probe.x;
    // One that is past the take-off of a drop need not go back for it.
    const isPast = link.edgeX !== undefined && left * (link.toX - link.fromX) < 0;
    const isThere = abs(left) <= AT_METRES || isPast;
    if (!isThere) this.waitingSince = -1;
    const stillFails = this.failure === "blocked" ? this.waitingSince >= 0 : !planner.isComplete;
    if (this.status !== "unreachable" || !stillFails) this.report("moving");
    if (!isThere) this.walkTo(link.fromX);
    else if (footing.isPerched) this.stand(this.status);
    else {
      this.isWalking = false;
      if (footing.isGrounded && this.goal.speed > 0) this.tryToTakeOff(link);
    }
  }

  private tryToTakeOff(link: Link): void {
    const { npc, planner } = this;
    if (npc.time - this.walker.flight.endedAt < LANDING_SECONDS) return;
    if (this.waitingSince >= 0 && npc.time - this.triedAt < TRY_SECONDS) return;
    this.triedAt = npc.time;
    const jump = planner.confirm(link);
    this.takeOff = jump && avoidTakenLanding(this.probe, jump, planner.platformAfter(link));
    this.takeOffLink = link;
    if (this.takeOff !== undefined || jump === undefined) this.waitingSince = -1;
    else if (link.fromX === link.toX) planner.avoid(link);
    else if (this.waitingSince < 0) this.waitingSince = npc.time;
    else if (
      npc.time - this.waitingSince >= BLOCKER_PATIENCE * npc.type.navigation.giveUpAfter &&
      this.failure !== "blocked"
    )
      this.reportStuck("blocked");
  }

  /** On the last platform of its route. */
  private approachGoal(): void {
    const { npc, probe, planner, goal, ground, traffic } = this;
    const { platform } = planner;
    const { x } = probe;
    const { maxHeightGap, jumpHeight } = npc.type.navigation;
    const highest = max(goal.following ? maxHeightGap : maxHeightGap + jumpHeight, goal.arriveDistance);
    const isTooHigh = ground.restHeight > highest + (goal.following ? probe.height / 2 : 0);
    const isReachable = planner.isComplete && !isTooHigh;
    const goalX = goal.position.x;
    const across = abs(goalX - x);
    const direction = goalX < x ? -1 : 1;
    const standX = nearestStand(probe, platform, goalX);
    const rise = heightAt(platform, goalX) - heightAt(platform, x);
    // On a slope, a metre along X is more than a metre from the goal.
    const stopWithin =
      across === 0 ? 0 : (goal.arriveDistance * across) / sqrt(across * across + rise * rise);
    const toEnd = (standX - x) * direction;
    const left = min(across - (isReachable ? stopWithin : min(stopWithin, SHADOW_METRES)), toEnd);
    const queue = left > ARRIVE_SLACK ? placeInQueue(probe, standX, stopWithin, goal.following) : Queue.Free;
    const isTouching = traffic.blocker !== undefined && traffic.blocker === goal.following;
    const isThere = left <= ARRIVE_SLACK || queue === Queue.Joined || isTouching;
    const isMoving = npc.time - goal.movedAt < MOVING_SECONDS;
    if (isReachable) {
      const isNear = !ground.isInAir || this.distanceToGoal() <= goal.arriveDistance + ARRIVE_SLACK;
      this.report(isThere && isNear ? "arrived" : "moving");
    } else if (this.isInViewAndNear() && !isTooHigh) {
      this.stand("arrived");
      return;
    } else if (isThere || this.status === "unreachable") {
      this.report("unreachable", planner.isComplete ? "height" : "noPath");
      // A door may have opened.
      if (toEnd <= AT_METRES && across > probe.inset && this.hasRoom(direction, probe.stride))
        planner.forget();
    } else this.report("moving");
    const slack = this.status === "unreachable" ? SHADOW_METRES : ARRIVE_SLACK;
    const keepsUp = this.isWalking && left > (isMoving && isReachable ? -ARRIVE_SLACK : AT_METRES);
    if (queue !== Queue.Free || !(keepsUp || left > slack)) this.stand(this.status);
    else {
      // A goal that runs away will have gone farther by the next tick, which matters at a low think rate.
      const headway = goal.recededAt === npc.time ? goal.recedingSpeed * npc.dt : 0;
      this.walkTo(x + direction * max(min(left + headway, toEnd), 0));
    }
  }

  /** On a moving platform no map holds, so it heads straight for the goal, and gets off when ground comes within reach. */
  private ride(): void {
    const { npc, probe, goal, walker } = this;
    const direction = goal.position.x < probe.x ? -1 : 1;
    const left = abs(goal.position.x - probe.x) - goal.arriveDistance;
    const isLevel = abs(goal.position.y - npc.position.y) <= npc.type.navigation.maxHeightGap;
    const before = this.idleSeconds;
    this.isWalking = left > ARRIVE_SLACK && this.hasRoom(direction, AT_METRES);
    this.walkToX = probe.x + direction * left;
    this.idleSeconds = this.isWalking || (left <= ARRIVE_SLACK && isLevel) ? 0 : before + npc.dt;
    if (this.idleSeconds >= npc.type.navigation.giveUpAfter)
      this.report("unreachable", left > ARRIVE_SLACK ? "ledge" : "height");
    else this.report(left <= ARRIVE_SLACK && isLevel ? "arrived" : "moving");
    const isDue = Math.floor(this.idleSeconds / TRY_SECONDS) > Math.floor(before / TRY_SECONDS);
    if (!isDue || left <= ARRIVE_SLACK || !walker.footing.isGrounded) return;
    trace.begin(walker.footing, direction, true).advanceTo(probe, probe.x + direction * 2 * probe.inset);
    if (trace.end !== End.Open) this.takeOff = findWayOn(probe, trace, direction);
    this.takeOffLink = undefined;
  }

  private waitForGround(): void {
    const { npc } = this;
    this.idleSeconds += npc.dt;
    if (this.idleSeconds < npc.type.navigation.giveUpAfter || this.failure === "offMesh") return;
    this.report("unreachable", "offMesh");
    if (this.walker.footing.isPerched)
      npc.warn(
        "it finds no ground to walk on. Give the ground a Collider2D that is no trigger, on a layer that is in navigation.obstacles and that the NPC's layer collides with.",
      );
  }

  private walkTo(x: number): void {
    const { npc, probe, traffic, planner } = this;
    const left = abs(x - probe.x);
    const direction = x < probe.x ? -1 : 1;
    this.isWalking = true;
    this.walkToX = x;
    if (left > 2 * AT_METRES && !this.hasRoom(direction, AT_METRES / 2)) {
      // The level has changed since it was mapped.
      planner.forget();
      planner.misses++;
      return;
    }
    traffic.update(direction);
    if (traffic.heldSeconds === 0 || (traffic.blocker && traffic.blocker === this.goal.following)) return;
    const patience = npc.type.navigation.giveUpAfter * (traffic.blocker ? BLOCKER_PATIENCE : 1);
    if (traffic.heldSeconds >= patience) this.giveUp("blocked");
    else if (this.walker.footing.isGrounded) {
      this.takeOff = traffic.findHop(planner.platform, direction);
      this.takeOffLink = undefined;
    }
  }

  private stand(status: NavStatus): void {
    const { npc, probe, traffic } = this;
    this.report(status, this.failure);
    const isTouching = traffic.blocker !== undefined && traffic.blocker === this.goal.following;
    if (isTouching) traffic.update(this.goal.position.x < probe.x ? -1 : 1);
    else traffic.reset();
    traffic.heldSeconds = 0;
    // It does not stay on someone's head.
    this.isWalking = this.walker.footing.isPerched && probe.gravity > 0;
    if (!this.isWalking) return;
    const ahead = npc.forward.x < 0 ? -1 : 1;
    this.walkToX = probe.x + (this.hasRoom(ahead, AT_METRES) ? ahead : -ahead) * 2 * probe.inset;
  }

  private giveUp(reason: StuckReason): void {
    this.isWalking = false;
    this.traffic.reset();
    this.retryAt = this.npc.time + RETRY_SECONDS;
    this.reportStuck(reason);
  }

  private reportStuck(reason: StuckReason): void {
    const { npc } = this;
    this.report("unreachable", reason);
    npc.traceStuck(reason);
    npc.sendNavigationEvent("Stuck", { reason });
  }

  private report(status: NavStatus, failure?: NavFailure): void {
    this.status = status;
    this.failure = status === "unreachable" ? failure : undefined;
  }

  private hasRoom(direction: number, metres: number): boolean {
    return this.walker.lookout.room(direction, metres, this.isWalking ? this.goal.speed : 0) >= metres;
  }

  private distanceToGoal(): number {
    const x = this.goal.position.x - this.npc.position.x;
    const y = this.goal.position.y - this.npc.position.y;
    return sqrt(x * x + y * y);
  }

  /** Whether a goal on another platform is within the arrive distance, with no wall between. */
  private isInViewAndNear(): boolean {
    const { probe, goal, ground } = this;
    const slack = this.status === "arrived" ? ARRIVE_SLACK : 0;
    if (ground.isInAir || this.distanceToGoal() > goal.arriveDistance + slack) return false;
    // From the lower of the two, since a one-way platform stops only a ray that goes down.
    const half = probe.height / 2;
    const wayX = ground.x - probe.x;
    const wayY = ground.y - probe.y;
    return wayY >= 0
      ? !probe.cast(probe.x, probe.y + half, 0, 0, wayX, wayY)
      : !probe.cast(ground.x, ground.y + half, 0, 0, -wayX, -wayY);
  }
}
