import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { Vector3, type Vector3Like } from "../../../math/vector3.js";
import { saveAndLoadPart } from "../../saved-part.js";
import { ARRIVE_SLACK, EDGE_SLACK, type Goal, Spot } from "./goal.js";
import { findDetour, isLedgeAhead, LOOK_AHEAD_METRES } from "./obstacles.js";
import type { NavigationOwner } from "./owner.js";
import { findWayPast, Passing } from "./passing.js";
import { type PathFollower, Reach } from "./path-follower.js";
import { freeDistance, groundBelow, nearestNavPoint, nextCorner, wallDistance } from "./queries.js";
import { Way, WayRound } from "./round-walls/way-round.js";
import type { NavFailure } from "./types.js";
import { WallGuard } from "./wall-guard.js";

/** Less than the 0.3 m within which the host passes over a corner. */
const CORNER_METRES = 0.25;
/** How often the way is looked at again: along a navmesh, and where only looking ahead finds walls and ledges. */
const NAVMESH_SECONDS = 1;
const LOOK_AHEAD_SECONDS = 0.25;
/** A goal that has moved this far has its way looked at again, but no more often than looking ahead. */
const MOVED_METRES = 1;
/** With no way round a wall, it goes this near to it. */
const DEAD_END_METRES = 0.4;
const TURN_RATE = 10;

enum Leg {
  /** Straight to the aim. */
  Last,
  /** To a corner of a path over the navmesh, or round the walls of a 2D level. */
  Corner,
  /** To a point beside an obstacle. */
  Detour,
  /** Nowhere, since the ground ends. */
  AtLedge,
  /** Nowhere, since it is at a wall and there is no way round. */
  DeadEnd,
}

/** Moves a body that has no NavMeshAgent: along the navmesh if there is one, and else straight, round obstacles. In 2D it searches for its way round them. */
export class BodyFollower implements PathFollower {
  reach = Reach.Unknown;
  failure: NavFailure = "noPath";
  remaining = Infinity;
  isOnNavMesh = false;
  private readonly wallGuard: WallGuard;
  private leg = Leg.Last;
  private readonly waypoint = new Vector3();
  /** The aim and the time of the last plan, and the seconds for which that holds. */
  private readonly plannedAim = new Vector3();
  private plannedAt = 0;
  private planSeconds = 0;
  /** The side on which it passed the last obstacle, which it keeps to: 1 for right, -1 for left, or 0. */
  private detourSide = 0;
  /** Whether it first goes to a point beside another NPC. */
  private isPassing = false;
  private readonly passPoint = new Vector3();
  private wayRound: WayRound | undefined = undefined;

  constructor(
    private readonly npc: NavigationOwner,
    private readonly goal: Goal,
  ) {
    this.wallGuard = new WallGuard(npc, goal);
  }

  get isStraight(): boolean {
    return this.leg === Leg.Last;
  }

  /** Whether it has found a way round walls to its aim, without a navmesh. */
  get hasWayRound(): boolean {
    return this.wayRound?.hasWay === true;
  }

  get cornersLeft(): readonly Vector3[] {
    if (this.leg !== Leg.Corner && this.leg !== Leg.Detour) return [];
    return this.wayRound?.cornersLeft ?? [this.waypoint];
  }

  get isAtLedge(): boolean {
    return this.leg === Leg.AtLedge;
  }

  /** Whether it has come as near as it can on the ground plane, and only the height is wrong. */
  get isUnderOrAboveAim(): boolean {
    return this.leg === Leg.Last && this.distanceTo(this.goal.aim) <= this.goal.stopWithin + ARRIVE_SLACK;
  }

  get heading(): Vector3 {
    return this.leg === Leg.Corner || this.leg === Leg.Detour ? this.waypoint : this.goal.aim;
  }

  arriveHere(): void {
    this.leg = Leg.Last;
  }

  replan(): void {
    this.planSeconds = 0;
    this.wayRound?.forgetIfElsewhere();
  }

  update(): void {
    const { npc, goal, leg } = this;
    const left = this.distanceTo(goal.aim);
    this.remaining = leg === Leg.Corner ? Infinity : left;
    const rise = npc.space.heightAbove(goal.aim, npc.position);
    const gap = Math.max(npc.type.navigation.maxHeightGap, goal.stopWithin);
    // A goal that is under the navmesh, such as a point with y left at 0 on a hill, means the ground above it.
    const isLevel = rise <= gap && (rise >= -gap || this.isOnNavMesh);
    const there = left <= goal.stopWithin + ARRIVE_SLACK && isLevel && leg !== Leg.Corner;
    // A new goal has no plan yet.
    const isDeadEnd = leg === Leg.DeadEnd && this.planSeconds > 0;
    // As on a navmesh, a point that is a little inside a wall counts as reached from beside it.
    const isBeside =
      isDeadEnd && this.wayRound !== undefined && !goal.following && left <= goal.stopWithin + EDGE_SLACK;
    this.reach = there || isBeside ? Reach.There : isDeadEnd ? Reach.Never : Reach.OnTheWay;
  }

  drive(): void {
    const { npc, goal } = this;
    const { body, dt } = npc;
    if (npc.type.navigation.avoidObstacles && this.needsPlan()) {
      this.plan();
      this.planPassing();
    }
    if (this.isPassing && this.distanceTo(this.passPoint) <= CORNER_METRES) this.isPassing = false;
    const isLast = (this.leg === Leg.Last && !this.isPassing) || this.reach === Reach.There;
    const to = isLast ? goal.aim : this.isPassing ? this.passPoint : this.waypoint;
    // A goal that runs away will have gone farther by the next tick, which matters at a low think rate.
    const headway = goal.recededAt === npc.time ? goal.recedingSpeed * dt : 0;
    const left = this.distanceTo(to) - (isLast ? goal.stopWithin - headway : 0);
    const moving = left > ARRIVE_SLACK && dt > 0 && this.leg !== Leg.AtLedge && this.leg !== Leg.DeadEnd;
    let step = moving ? Math.min(goal.speed * dt, left) : 0;
    if (moving && npc.type.navigation.avoidObstacles) step = this.wallGuard.allow(to, step);
    body.moveTowards(to, step === 0 ? 0 : Math.min(goal.speed, step / dt));
    if (moving && !body.hasTurned) body.turnTowards(to, TURN_RATE);
  }

  suspend(): void {
    this.planSeconds = 0;
  }

  saveAndLoad(form: SavedForm): void {
    this.leg = form.field("leg", this.leg);
    this.waypoint.copy(form.field("waypoint", this.waypoint));
    this.plannedAim.copy(form.field("plannedAim", this.plannedAim));
    this.plannedAt = form.field("plannedAt", this.plannedAt);
    this.planSeconds = form.field("planSeconds", this.planSeconds);
    this.detourSide = form.field("detourSide", this.detourSide);
    this.wallGuard.saveAndLoad(form);
    this.isPassing = form.field("passing", this.isPassing);
    this.passPoint.copy(form.field("passPoint", this.passPoint));
    this.isOnNavMesh = form.field("onNavMesh", this.isOnNavMesh);
    this.wayRound = saveAndLoadPart(form, "wayRound", this.wayRound, () => new WayRound(this.npc, this.goal));
  }

  private distanceTo(point: Vector3Like): number {
    return this.npc.body.travelDistance(this.npc.position, point);
  }

  private needsPlan(): boolean {
    const age = this.npc.time - this.plannedAt;
    if (this.planSeconds === 0) return true;
    if (this.reach === Reach.There && this.npc.space.distance(this.plannedAim, this.goal.aim) < ARRIVE_SLACK)
      return false;
    if (age >= this.planSeconds || this.wayRound?.isSearching) return true;
    if (this.leg === Leg.Corner || this.leg === Leg.Detour) {
      if (this.distanceTo(this.waypoint) <= CORNER_METRES) return true;
    }
    return (
      age >= LOOK_AHEAD_SECONDS && this.npc.space.distance(this.plannedAim, this.goal.aim) > MOVED_METRES
    );
  }

  private plan(): void {
    const { npc } = this;
    const { aim } = this.goal;
    const corner = npc.body.flying ? undefined : nextCorner(npc, aim);
    const movesOverPlane = npc.space.is2d && (npc.body.flying || !npc.space.hasHeight);
    this.plannedAim.copy(aim);
    this.plannedAt = npc.time;
    this.wallGuard.forget();
    this.planSeconds = NAVMESH_SECONDS;
    this.isOnNavMesh = corner !== undefined && corner !== false;
    if (this.goal.isCircling && this.isOnNavMesh && corner !== true) this.goal.mayCircle = false;
    this.leg = Leg.Last;
    if (corner instanceof Vector3) {
      this.leg = Leg.Corner;
      this.waypoint.copy(corner);
    } else if (corner === false && nearestNavPoint(npc, aim, 1)) this.goAsNearAsCanBe();
    else if (corner !== true && movesOverPlane) this.findWayRound();
    else if (corner !== true) this.lookAhead();
    // The path ends at the navmesh's nearest point, and the aim itself may hang over a drop.
    else if (npc.space.hasHeight && groundBelow(npc, npc.space.above(aim, 1), 5) === undefined)
      this.watchForLedge(aim);
  }

  private planPassing(): void {
    const { npc, goal, heading } = this;
    const left = this.distanceTo(heading) - (this.leg === Leg.Last ? goal.stopWithin : 0);
    const passing = npc.type.navigation.spread
      ? findWayPast(npc, goal, heading, left, this.passPoint)
      : Passing.NobodyNear;
    this.isPassing = passing === Passing.Aside;
    if (passing !== Passing.NobodyNear) this.planSeconds = LOOK_AHEAD_SECONDS;
  }

  /** For an aim on a part of the navmesh that no path leads to. The body may still fit where an agent does not. */
  private goAsNearAsCanBe(): void {
    const { npc, goal } = this;
    const free = freeDistance(npc, npc.space.levelWith(goal.aim, npc.position), goal.following);
    this.watchForLedge(goal.aim);
    if (free <= DEAD_END_METRES + goal.speed * npc.dt) this.leg = Leg.DeadEnd;
  }

  private findWayRound(): void {
    const { npc, goal } = this;
    // The goal has moved on, and has left the spot beside it in a wall or beyond one.
    if (goal.spot === Spot.Beside && wallDistance(npc, goal.position, goal.aim, goal.following) < Infinity) {
      if (goal.isCircling) goal.mayCircle = false;
      else goal.spot = Spot.None;
      goal.updateAim(npc.position, npc.body.flying);
    }
    this.wayRound ??= new WayRound(npc, goal);
    const way = this.wayRound.plan(this.waypoint);
    this.planSeconds = LOOK_AHEAD_SECONDS;
    if (way === Way.Straight) return;
    this.leg = way === Way.Round ? Leg.Corner : Leg.DeadEnd;
    if (goal.isCircling) goal.mayCircle = false;
  }

  private lookAhead(): void {
    const { npc, goal } = this;
    const level = npc.body.flying ? goal.aim : npc.space.levelWith(goal.aim, npc.position);
    const free = freeDistance(npc, level, goal.following);
    const lookAhead = Math.max(LOOK_AHEAD_METRES, goal.speed * 2 * Math.max(LOOK_AHEAD_SECONDS, npc.dt));
    this.planSeconds = LOOK_AHEAD_SECONDS;
    if (free < Math.min(lookAhead, this.distanceTo(goal.aim) - goal.stopWithin)) {
      this.detourSide = findDetour(npc, level, this.detourSide, lookAhead, this.waypoint);
      if (this.detourSide !== 0) this.leg = Leg.Detour;
    } else if (free === Infinity) this.detourSide = 0;
    if (!npc.body.flying) this.watchForLedge(this.leg === Leg.Detour ? this.waypoint : goal.aim);
  }

  private watchForLedge(toward: Vector3): void {
    const { npc, goal } = this;
    const reach = goal.speed * Math.max(LOOK_AHEAD_SECONDS, npc.dt) + 0.6;
    const left = this.distanceTo(toward) - (this.leg === Leg.Last ? goal.stopWithin : 0);
    this.planSeconds = LOOK_AHEAD_SECONDS;
    if (left > 0 && isLedgeAhead(npc, toward, Math.min(reach, left))) this.leg = Leg.AtLedge;
  }
}
