import { listedValues, loadListedValues, type SavedForm } from "../../../machine/snapshot/saved-form.js";
import { Vector3, type Vector3Like } from "../../../math/vector3.js";
import { Driver, Parts } from "../../../wire/codes.js";
import type { readLink, readWalked } from "../../../wire/records.g.js";
import { checkFinite, nonNegative } from "../../checks.js";
import { saveAndLoadPart } from "../../saved-part.js";
import { Entity, type Place, positionOf } from "../../scene/entity.js";
import type { WaitConditions } from "../../waiting/conditions.js";
import { PlatformTrip, SideViewBody } from "../platform/index.js";
import { AgentFollower } from "./agent-follower.js";
import { BodyFollower } from "./body-follower.js";
import { Goal, Spot } from "./goal.js";
import { LinkCrossing } from "./link-crossing.js";
import type { NavigationOwner } from "./owner.js";
import { type PathFollower, Reach } from "./path-follower.js";
import { PathfinderFollower } from "./pathfinder-follower.js";
import { pointAwayFrom, randomPoint } from "./point-picker.js";
import { nearestNavPoint, pathLength } from "./queries.js";
import { Trip } from "./trip.js";
import type { GoOptions, NavFailure, NavLink, NavStatus } from "./types.js";

/** A point this near the last one is the same goal, moving, as in `goTo(player.position)` on every tick. */
const SAME_GOAL_METRES = 0.5;
/** A new goal this near the last one does not start the wait for progress again. */
const NEAR_GOAL_METRES = 2;
const NO_OPTIONS: GoOptions = {};

const REACH_OF_STATUS: Partial<Record<NavStatus, Reach>> = {
  moving: Reach.OnTheWay,
  arrived: Reach.There,
  unreachable: Reach.Never,
};

/** Takes the NPC somewhere, whatever kind of body it has. */
export class Navigation {
  /** @internal False in a release bundle whose NPCs never navigate. */
  static readonly isInBundle: boolean = true;
  /** @internal */
  readonly goal: Goal;
  /** @internal Undefined unless a NavMeshAgent finds its paths. */
  readonly agent: AgentFollower | undefined;
  /** @internal Undefined unless the game's pathfinder does. */
  readonly pathfinder: PathfinderFollower | undefined;
  /** @internal */
  crossing: LinkCrossing | undefined = undefined;
  /** @internal */
  readonly follower: PathFollower;
  private readonly trip: Trip;
  /** In side view, it takes the place of `trip` while the NPC walks. */
  private readonly platformTrip: PlatformTrip | undefined;
  private currentStatus: NavStatus = "idle";
  /** False while the status is "idle" or "lost". */
  private hasGoal = false;
  /** For a goal that was given with `onlyThisTick`, the time of that tick. Otherwise -1. */
  private lastsUntil = -1;

  /** @internal */
  constructor(private readonly npc: NavigationOwner) {
    const { components } = npc;
    this.goal = new Goal(npc.space);
    this.pathfinder = components & Parts.Pathfinder ? new PathfinderFollower(npc, this.goal) : undefined;
    this.agent =
      components & Parts.NavMeshAgent && !this.pathfinder ? new AgentFollower(npc, this.goal) : undefined;
    this.follower = this.pathfinder ?? this.agent ?? new BodyFollower(npc, this.goal);
    this.trip = new Trip(npc, this.goal, this.follower);
    const { body, type } = npc;
    this.platformTrip =
      body instanceof SideViewBody && type.navigation.avoidObstacles
        ? new PlatformTrip(body.walker, this.goal)
        : undefined;
  }

  /** @internal Undefined unless it finds its way along platforms now. */
  get onPlatforms(): PlatformTrip | undefined {
    return this.platformTrip === undefined || this.npc.body.flying ? undefined : this.platformTrip;
  }

  /** @internal Whether it is in the middle of something that a low think rate would spoil. */
  get needsEveryTick(): boolean {
    return this.crossing !== undefined || (this.hasGoal && this.onPlatforms?.needsEveryTick === true);
  }

  /** Pending in the tick that sets a goal. A moving goal can go from arrived or unreachable back to moving. */
  get status(): NavStatus {
    return this.currentStatus;
  }

  /** Why the status is "unreachable". It stays after `stop`, until the next goal, so that the next state can read it. */
  get failure(): NavFailure | undefined {
    return (this.onPlatforms ?? this.trip).failure;
  }

  /** The off-mesh link that the NPC is crossing, if any. */
  get link(): NavLink | undefined {
    return this.crossing;
  }

  /** Goes to a point, or follows an entity, until `stop`. Calling it again for the same place costs nothing. */
  goTo(place: Place, options: GoOptions = NO_OPTIONS): void {
    const position = positionOf(place);
    checkFinite(position, "nav.goTo");
    const { goal, npc } = this;
    const arriveDistance = goal.settings[3];
    goal.configure(options);
    this.lastsUntil = options.onlyThisTick ? npc.time : -1;
    const entity = place instanceof Entity ? place : undefined;
    if (entity === goal.following && this.currentStatus !== "idle") {
      const old = goal.position;
      const same =
        entity !== undefined || (old.x === position.x && old.y === position.y && old.z === position.z);
      if (same && (arriveDistance === goal.settings[3] || !this.hasGoal)) return;
      if (this.hasGoal && (same || this.npc.space.distance(old, position) <= SAME_GOAL_METRES)) {
        goal.moveTo(position, npc);
        goal.updateAim(npc.position, npc.body.flying);
        if (this.currentStatus !== "pending" && !this.crossing)
          this.currentStatus = (this.onPlatforms ?? this.trip).currentStatus();
        return;
      }
    }
    const isNearLast = this.hasGoal && this.npc.space.distance(goal.position, position) <= NEAR_GOAL_METRES;
    goal.begin(position, entity);
    this.hasGoal = entity?.exists !== false;
    this.currentStatus = this.hasGoal ? "pending" : "lost";
    this.trip.begin(isNearLast);
    this.platformTrip?.begin(isNearLast);
  }

  /** Whether that is its goal already, with these options, so that `goTo` would change nothing. */
  isGoingTo(place: Place, options: GoOptions = NO_OPTIONS): boolean {
    const { goal } = this;
    if (this.currentStatus === "idle" || options.onlyThisTick || !goal.isConfiguredAs(options)) return false;
    if (place instanceof Entity) return place === goal.following;
    const { x, y, z } = goal.position;
    return goal.following === undefined && x === place.x && y === place.y && z === place.z;
  }

  /** Gives up the goal and stands still. On an off-mesh link, it first crosses to the end. */
  stop(): void {
    if (this.hasGoal && !this.agent) this.npc.body.move(Vector3.zero);
    this.platformTrip?.end();
    this.currentStatus = "idle";
    this.hasGoal = false;
    this.lastsUntil = -1;
    this.goal.following = undefined;
  }

  /** The nearest point of the navmesh, or of the game's pathfinder, or in side view of the ground above or below, within `range` metres. */
  nearestPoint(position: Vector3Like, range = 2): Vector3 | undefined {
    nonNegative(range, "range");
    const { onPlatforms } = this;
    return onPlatforms
      ? onPlatforms.points.nearest(position, range)
      : nearestNavPoint(this.npc, position, range);
  }

  /** Metres over the navmesh, or over platforms, to a place, or undefined if no path reaches it. A pathfinder that answers only later gives an estimate. */
  pathLength(to: Place, from: Place = this.npc.position): number | undefined {
    if (this.onPlatforms) return this.onPlatforms.points.pathLength(positionOf(from), positionOf(to));
    return pathLength(this.npc, positionOf(from), positionOf(to));
  }

  /** A random reachable point within about `radius` metres of `center`, by the route; undefined if 8 tries find none. */
  randomPoint(radius: number, center: Place = this.npc.position): Vector3 | undefined {
    if (this.onPlatforms) return this.onPlatforms.points.random(radius, positionOf(center));
    return randomPoint(this.npc, radius, positionOf(center));
  }

  /** A point about `distance` metres away, by a route that does not pass the threat; undefined if cornered. */
  pointAwayFrom(threat: Place, distance: number): Vector3 | undefined {
    if (this.onPlatforms) return this.onPlatforms.points.awayFrom(positionOf(threat), distance);
    return pointAwayFrom(this.npc, positionOf(threat), distance);
  }

  /** @internal Writes where it means to stop. False until it is near enough to its goal to have chosen that. */
  readClaimedSpot(out: Vector3): boolean {
    const { goal } = this;
    if (goal.spot === Spot.None) return false;
    out.copy(goal.position).add(goal.spotOffset);
    // Just after it has stopped there, its velocity does not show yet that it stands.
    return this.hasGoal || this.npc.space.flatDistance(this.npc.position, out) < 0.3;
  }

  /** @internal Writes the way that it is trying to go. False if it is not trying. */
  readWantedDirection(out: Vector3): boolean {
    if (!this.hasGoal || this.follower.reach !== Reach.OnTheWay) return false;
    this.npc.space.flatDirection(this.npc.position, this.follower.heading, out);
    return true;
  }

  /** @internal The host has sent a `Link`. */
  reachLink(record: ReturnType<typeof readLink>, entity: Entity | undefined): void {
    if (this.crossing) return;
    this.crossing = new LinkCrossing(this.npc);
    this.crossing.begin(record, entity, this.goal.speed);
    this.npc.sendNavigationEvent("LinkReached", this.crossing.info);
  }

  /** @internal For a load that leaves the body where it is. */
  takeLinkFrom(old: Navigation | undefined): void {
    this.crossing = old?.crossing && new LinkCrossing(this.npc);
    if (old?.crossing && this.crossing) loadListedValues(this.crossing, listedValues(old.crossing));
  }

  /** @internal Brings the status up to date before the machine ticks. */
  update(): void {
    if (!this.hasGoal) return;
    const { following } = this.goal;
    if (following !== undefined) {
      if (!following.exists) {
        this.stop();
        this.currentStatus = "lost";
        return;
      }
      this.goal.moveTo(following.position, this.npc);
    }
    // In an interpreter, a field costs less than the getter.
    if (this.platformTrip !== undefined && !this.npc.body.flying)
      this.currentStatus = this.platformTrip.update();
    else if (this.crossing === undefined) this.currentStatus = this.trip.update();
    else {
      this.trip.pause();
      if (this.currentStatus === "arrived") this.currentStatus = "moving";
    }
  }

  /** @internal Takes the goal from the host, to be sent again when the script next drives. */
  suspend(): void {
    this.follower.suspend();
  }

  /** @internal Like `stop`, but it also leaves any link, as when the body is put somewhere else. */
  abandon(): void {
    this.stop();
    this.crossing = undefined;
  }

  /** @internal Whether it has nothing to do until the host sees the path end, stall or change. */
  mayWait(check: WaitConditions): boolean {
    if (this.crossing !== undefined) return check.refuse("is crossing an off-mesh link");
    if (!this.hasGoal) return true;
    const { agent, goal } = this;
    if (agent === undefined)
      return check.refuse("has a goal, and no NavMeshAgent that walks there by itself");
    if (this.lastsUntil >= 0 || this.npc.body.driver !== Driver.Script)
      return check.refuse("has a goal for one tick, or one that waits for a hand-over");
    const { following } = goal;
    if (
      following !== undefined &&
      (!following.exists || this.npc.space.distance(following.position, goal.position) > 0)
    )
      return check.refuse("follows something that moves");
    return this.trip.mayWait(check, agent, this.currentStatus);
  }

  /** @internal Takes what the host has seen of the path during a wait. */
  addWalk(record: ReturnType<typeof readWalked>): void {
    this.agent?.takePath(record.position, record.remaining, record.end);
    this.trip.addWalk(record);
  }

  /** @internal Gives this tick's commands. */
  flush(): void {
    if (this.lastsUntil >= 0 && this.npc.time > this.lastsUntil) this.stop();
    if (this.crossing?.drive() === false) this.crossing = undefined;
    if (!this.hasGoal || this.npc.body.driver !== Driver.Script) this.follower.suspend();
    else if (this.platformTrip !== undefined && !this.npc.body.flying) this.platformTrip.drive();
    else this.trip.drive();
  }

  /** @internal */
  saveAndLoad(form: SavedForm): void {
    const { npc, goal, follower } = this;
    this.currentStatus = form.field("current", this.currentStatus);
    this.hasGoal = this.currentStatus !== "idle" && this.currentStatus !== "lost";
    // A save without the key "reach" has only the status.
    if (form.isLoading) follower.reach = REACH_OF_STATUS[this.currentStatus] ?? Reach.Unknown;
    this.lastsUntil = form.field("lastsUntil", this.lastsUntil);
    goal.saveAndLoad(form);
    follower.saveAndLoad(form);
    this.trip.saveAndLoad(form);
    const { platformTrip } = this;
    if (platformTrip) saveAndLoadPart(form, "platforms", platformTrip, () => platformTrip);
    this.crossing = saveAndLoadPart(form, "link", this.crossing, () => new LinkCrossing(npc));
  }
}
