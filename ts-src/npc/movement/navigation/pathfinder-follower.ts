import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { NO_DIRECTION, type ReadonlyVector3, Vector3 } from "../../../math/vector3.js";
import { PathStatus } from "../../../wire/codes.js";
import type { readCorners } from "../../../wire/records.g.js";
import { CornerPath } from "./corner-path.js";
import { ARRIVE_SLACK, EDGE_SLACK, type Goal } from "./goal.js";
import type { NavigationOwner } from "./owner.js";
import { findWayPast, Passing } from "./passing.js";
import { type PathFollower, Reach } from "./path-follower.js";
import { PathRequest } from "./path-request.js";
import { hasStraightWay } from "./queries.js";
import type { NavFailure } from "./types.js";
import { WallGuard } from "./wall-guard.js";

/** A path is of no use once the aim or the body has jumped this far. */
const JUMP_METRES = 3;
/** The least time between requests for an aim that moves. */
const REPATH_SECONDS = 0.2;
/** A path is found again this often anyway, since the level may have changed. */
const REFRESH_SECONDS = 1;
/** From this near to where it would stop, the last leg follows an aim that moves, without waiting for a path. */
const DIRECT_METRES = 4;
const PASSING_SECONDS = 0.25;
const PASS_POINT_METRES = 0.25;
const TURN_RATE = 10;

/** Moves any kind of body along the paths that the game's own pathfinder finds. */
export class PathfinderFollower implements PathFollower {
  reach = Reach.Unknown;
  failure: NavFailure = "noPath";
  remaining = Infinity;
  readonly isOnNavMesh = true;
  private readonly request: PathRequest;
  private readonly way: CornerPath;
  private readonly wallGuard: WallGuard;
  /** The aim that the last answer was for, and whether that answer leads to it. */
  private readonly pathAim = new Vector3();
  private leadsToAim = false;
  /** The aim is a new one, and must be sent whether or not it has moved far. */
  private aimIsNew = true;
  /** Whether there is an answer for this aim. Until then, the NPC walks on along its old path. */
  private isAnswered = false;
  /** The aim and the NPC's position when it last drove. */
  private readonly lastAim = new Vector3();
  private readonly lastPosition = new Vector3();
  /** Whether it first goes to a point beside another NPC, and when it next looks for one. */
  private isPassing = false;
  private readonly passPoint = new Vector3();
  private passAgainAt = 0;

  constructor(
    private readonly npc: NavigationOwner,
    private readonly goal: Goal,
  ) {
    this.request = new PathRequest(npc);
    this.way = new CornerPath(npc);
    this.wallGuard = new WallGuard(npc, goal);
  }

  get isStraight(): boolean {
    return this.leadsToAim && this.way.isOnLastLeg;
  }

  get heading(): ReadonlyVector3 {
    return this.way.exists ? this.way.next : this.goal.aim;
  }

  get cornersLeft(): readonly ReadonlyVector3[] {
    return this.way.cornersLeft;
  }

  get hasStandingGoal(): boolean {
    return this.request.isOpen;
  }

  arriveHere(): void {
    this.request.cancel();
    this.headStraightForAim();
    this.aimIsNew = false;
    this.isAnswered = true;
  }

  replan(): void {
    // Otherwise an open request stands, or a goal that is set anew in each tick would never get a slow pathfinder's answer.
    if (this.npc.space.distance(this.lastAim, this.goal.aim) > JUMP_METRES) this.suspend();
    this.aimIsNew = true;
    this.isAnswered = false;
  }

  /** Takes a `Corners` record. */
  takeAnswer({ request: id, status, corners }: ReturnType<typeof readCorners>): void {
    const { request, way } = this;
    if (!request.isOpen || id !== request.id) return;
    request.isOpen = false;
    if (status === PathStatus.Invalid) {
      this.takeFailure();
      return;
    }
    const { aim } = request;
    const { stopWithin } = this.goal;
    const isComplete = status === PathStatus.Complete;
    way.begin(corners as Vector3[], request.from, isComplete ? request.to : undefined);
    const isNear = way.distance(way.end, aim) <= stopWithin + (isComplete ? EDGE_SLACK : 0);
    const isOverhead =
      this.npc.space.heightAbove(aim, way.end) >
      Math.max(this.npc.type.navigation.maxHeightGap + ARRIVE_SLACK, stopWithin);
    this.noteAnswer(isNear && !isOverhead, isNear ? "height" : "noPath");
  }

  update(): void {
    const { npc, goal, way } = this;
    if (this.request.checkTimeout()) {
      this.aimIsNew = false;
      this.takeFailure();
    }
    const expected = JUMP_METRES + goal.speed * npc.dt;
    if (this.isUnderWay && way.distance(npc.position, this.lastPosition) > expected) this.suspend();
    way.advance();
    this.followMovedAim();
    this.remaining = way.exists ? way.remaining : Infinity;
    if (this.isAnswered && !this.leadsToAim) this.reach = Reach.Never;
    else if (way.exists) this.reach = this.isThere() ? Reach.There : Reach.OnTheWay;
    else if (
      this.reach === Reach.There &&
      way.distance(npc.position, goal.aim) > goal.stopWithin + EDGE_SLACK
    )
      this.reach = Reach.Unknown;
  }

  drive(): void {
    const { npc, goal, way } = this;
    const { body, dt } = npc;
    if (this.needsPath()) {
      if (goal.isCircling) this.checkWayRoundGoal();
      this.request.send(goal.aim);
      this.aimIsNew = false;
    }
    this.lastAim.copy(goal.aim);
    this.lastPosition.copy(npc.position);
    // A goal that runs away will have gone farther by the next tick, which matters at a low think rate.
    const headway = goal.recededAt === npc.time && this.isStraight ? goal.recedingSpeed * dt : 0;
    const left = way.exists ? this.metresToStop() + headway : 0;
    if (left <= ARRIVE_SLACK || dt === 0) {
      body.move(Vector3.zero);
      return;
    }
    this.updatePassing(left);
    const to = this.isPassing ? this.passPoint : way.next;
    let step = Math.min(goal.speed * dt, left, way.distance(npc.position, to) + headway);
    if (npc.type.navigation.avoidObstacles) step = this.wallGuard.allow(to, step);
    body.moveTowards(to, Math.min(goal.speed, step / dt));
    if (!body.hasTurned) body.turnTowards(to, TURN_RATE);
  }

  suspend(): void {
    this.request.cancel();
    this.way.clear();
    this.aimIsNew = true;
    this.isAnswered = this.isPassing = false;
  }

  resync(): void {
    this.request.resync();
  }

  saveAndLoad(form: SavedForm): void {
    this.request.saveAndLoad(form);
    this.way.saveAndLoad(form);
    this.wallGuard.saveAndLoad(form);
    this.pathAim.copy(form.field("pathAim", this.pathAim));
    this.leadsToAim = form.field("leadsToAim", this.leadsToAim);
    this.aimIsNew = form.field("aimIsNew", this.aimIsNew);
    this.isAnswered = form.field("answered", this.isAnswered);
    this.lastAim.copy(form.field("lastAim", this.lastAim));
    this.lastPosition.copy(form.field("drivenFrom", this.lastPosition));
    this.isPassing = form.field("passing", this.isPassing);
    this.passPoint.copy(form.field("passPoint", this.passPoint));
    this.passAgainAt = form.field("passAgainAt", this.passAgainAt);
  }

  private get isUnderWay(): boolean {
    return this.way.exists || this.request.isOpen;
  }

  private takeFailure(): void {
    this.way.clear();
    this.noteAnswer(false, "noPath");
  }

  private noteAnswer(leadsToAim: boolean, failure: NavFailure): void {
    this.pathAim.copy(this.request.aim);
    this.leadsToAim = leadsToAim;
    this.failure = failure;
    this.isAnswered = !this.aimIsNew;
    this.wallGuard.forget();
  }

  private headStraightForAim(): void {
    this.way.goStraightTo(this.goal.aim);
    this.pathAim.copy(this.goal.aim);
    this.leadsToAim = true;
  }

  private followMovedAim(): void {
    const { npc, goal, pathAim } = this;
    const { aim } = goal;
    if (!this.isStraight || npc.space.distance(pathAim, aim) < NO_DIRECTION) return;
    const isNear = this.npc.space.distance(npc.position, aim) <= goal.stopWithin + DIRECT_METRES;
    const isLevel =
      Math.abs(this.npc.space.heightAbove(aim, this.way.end)) <= npc.type.navigation.maxHeightGap;
    if (!isNear || !isLevel || !hasStraightWay(npc, npc.position, aim)) return;
    const groundHeight = npc.space.heightOf(this.way.end);
    this.headStraightForAim();
    if (!npc.body.flying) npc.space.setHeight(this.way.end, groundHeight);
  }

  /** Metres along the path to where the NPC stops. The aim may lie beyond the path's end, and may have moved since. */
  private metresToStop(): number {
    const { way, pathAim, goal } = this;
    if (!this.leadsToAim) return way.remaining;
    const { position } = this.npc;
    const stopShort = Math.max(goal.stopWithin - way.distance(way.end, pathAim), 0);
    const receded = Math.max(way.distance(position, goal.aim) - way.distance(position, pathAim), 0);
    return way.remaining + receded - stopShort;
  }

  private isThere(): boolean {
    const moved = this.npc.space.distance(this.pathAim, this.goal.aim);
    const isSameAim =
      moved <= (this.isAnswered ? Math.max(this.goal.stopWithin, ARRIVE_SLACK) : ARRIVE_SLACK);
    return this.leadsToAim && isSameAim && this.metresToStop() <= ARRIVE_SLACK;
  }

  /** Going round the goal to a spot on its far side works only in the open. Otherwise the path leads to the spot. */
  private checkWayRoundGoal(): void {
    const { npc, goal } = this;
    if (hasStraightWay(npc, npc.position, goal.aim) && hasStraightWay(npc, goal.aim, goal.position)) return;
    goal.mayCircle = false;
    goal.updateAim(npc.position, npc.body.flying);
    this.isAnswered = false;
  }

  private needsPath(): boolean {
    const { npc, goal, request } = this;
    if (request.isOpen) return false;
    if (this.aimIsNew) return true;
    const age = npc.time - request.sentAt;
    const moved = this.npc.space.distance(this.pathAim, goal.aim);
    if (age >= REFRESH_SECONDS) return this.reach !== Reach.There || moved > ARRIVE_SLACK;
    const isStale = moved > ARRIVE_SLACK && moved > this.remaining / 10;
    return this.leadsToAim && isStale && age >= REPATH_SECONDS;
  }

  private updatePassing(left: number): void {
    const { npc, goal, way, passPoint } = this;
    if (this.isPassing && way.distance(npc.position, passPoint) <= PASS_POINT_METRES) this.isPassing = false;
    if (npc.time < this.passAgainAt || !npc.type.navigation.spread) return;
    this.passAgainAt = npc.time + PASSING_SECONDS;
    const toCorner = Math.min(left, way.distance(npc.position, way.next));
    this.isPassing =
      findWayPast(npc, goal, way.next, toCorner, passPoint) === Passing.Aside &&
      hasStraightWay(npc, passPoint, way.next);
  }
}
