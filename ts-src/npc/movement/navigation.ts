import type { SavedForm } from "../../machine/snapshot/saved-form.js";
import type { Random } from "../../math/random.js";
import { type ReadonlyVector3, Vector3, type Vector3Like } from "../../math/vector3.js";
import { Driver, Parts, PathStatus } from "../../wire/codes.js";
import type { WireReader } from "../../wire/reader.js";
import {
  PathField,
  writeAgent,
  writeGoTo,
  writeNavPointQuery,
  writePathLengthQuery,
  writeStopPath,
} from "../../wire/records.g.js";
import { checkFinite, nonNegative } from "../checks.js";
import { Entity, type Place, positionOf } from "../scene/entity.js";
import type { HostLink } from "../scene/host-link.js";
import type { Body } from "./body.js";

/** `lost` means that the entity being followed was destroyed. */
export type NavStatus = "idle" | "pending" | "moving" | "arrived" | "unreachable" | "lost";

/** What is left out stays as it is on the NavMeshAgent. */
export interface GoOptions {
  /** In m/s. */
  readonly speed?: number;
  /** In m/s². */
  readonly acceleration?: number;
  /** In degrees a second. */
  readonly angularSpeed?: number;
  /** How near to stop, and how near counts as arrived. 0.5 m by default. */
  readonly arriveDistance?: number;
}

/** What navigation needs of its NPC. */
export interface NavigationOwner {
  readonly entity: Entity;
  readonly link: HostLink;
  readonly components: number;
  readonly body: Body;
  readonly random: Random;
  readonly position: ReadonlyVector3;
  readonly forward: ReadonlyVector3;
  readonly time: number;
  readonly dt: number;
}

const AS_SPAWNED = -1;
/** A NavMeshAgent's default, for bodies that have none. */
const DEFAULT_SPEED = 3.5;
/** An agent brakes to a halt a little short of its stopping distance. */
const ARRIVE_SLACK = 0.1;
/** The navmesh ends an agent's radius from a wall, so a goal this far beyond it is still in reach. */
const EDGE_SLACK = 0.75;
/** A point this near the last one is the same goal, moving, as in `goTo(player.position)` on every tick. */
const SAME_GOAL_METRES = 0.5;
/** A path says nothing about a goal that has since moved farther than this. */
const OUTDATED_METRES = 2;
/** An agent that brakes for where its target was stays behind it for ever, so it aims this much nearer. */
const HEADWAY_METRES = 1.5;
const HEADWAY_SECONDS = 0.25;
const REPATH_SECONDS = 0.2;
const UNREACHABLE_REPATH_SECONDS = 1;

/** Ways to flee: straight away first, then ever more to either side. */
const FLEE_SIDEWAYS = [0, 0.6, -0.6, 1.7, -1.7, 10, -10];
const NO_OPTIONS: GoOptions = {};

const end = new Vector3();
const away = new Vector3();
const side = new Vector3();
const candidate = new Vector3();

/** What `measure` returns, in metres. One reused object, because V8 allocates a fraction that a call returns. */
class Measures {
  /** From the NPC to the goal. */
  left = 0;
  /** From the goal that the host has to the goal. */
  moved = 0;
  /** Whether the goal has moved so far that its path is worth replacing. */
  stale = false;
  /** Where the agent should stop, short of the path's end. */
  stoppingDistance = 0;
}

const measures = /* @__PURE__ */ new Measures();

/** Takes the NPC somewhere: over the navmesh with a NavMeshAgent, and in a straight line without one. */
export class Navigation {
  /** @internal */
  readonly goal = new Vector3();
  /** @internal The settings that the host has, in the order of `settings`. A recording's keyframe holds them. */
  readonly applied = [AS_SPAWNED, AS_SPAWNED, AS_SPAWNED, AS_SPAWNED];
  private currentStatus: NavStatus = "idle";
  private following: Entity | undefined = undefined;
  /** The goal that the host has, and the time at which it was sent. */
  private readonly sentGoal = new Vector3();
  private sentAt = 0;
  /** Tells this goal's path from reports about earlier ones. 0 while the host has none. */
  private goalId = 0;
  private goalsSent = 0;
  /** The goal must be sent, whether or not it has moved far. */
  private goalIsNew = false;
  private pathIsPending = false;
  /** How far the path's end is from the goal. */
  private pathEndGap = 0;
  /** What is left of the path is a straight line. */
  private pathIsStraight = false;
  /** When the goal last moved away from the NPC. */
  private recededAt = -1;
  /** Speed, acceleration, angular speed and arrive distance. */
  private settings = [AS_SPAWNED, AS_SPAWNED, AS_SPAWNED, 0.5];

  /** @internal */
  constructor(private readonly npc: NavigationOwner) {}

  /** Pending in the tick that sets a goal. A moving goal can go from arrived or unreachable back to moving. */
  get status(): NavStatus {
    return this.currentStatus;
  }

  /** Goes to a point, or follows an entity, until `stop`. Calling it again for the same place costs nothing. */
  goTo(place: Place, options: GoOptions = NO_OPTIONS): void {
    const position = positionOf(place);
    checkFinite(position, "nav.goTo");
    const { settings } = this;
    settings[0] = setting(options.speed, "speed");
    settings[1] = setting(options.acceleration, "acceleration");
    settings[2] = setting(options.angularSpeed, "angularSpeed");
    settings[3] = nonNegative(options.arriveDistance ?? 0.5, "arriveDistance");
    const entity = place instanceof Entity ? place : undefined;
    if (entity === this.following && this.currentStatus !== "idle") {
      if (entity !== undefined) return;
      const { goal } = this;
      const same = goal.x === position.x && goal.y === position.y && goal.z === position.z;
      if (this.hasGoal && (same || goal.distanceTo(position) <= SAME_GOAL_METRES)) {
        if (!same) this.moveGoal(position);
        if (this.currentStatus !== "pending") this.checkArrival();
        return;
      }
    }
    this.pathIsStraight = false;
    this.recededAt = -1;
    this.following = entity;
    this.goal.copy(position);
    this.currentStatus = entity?.exists === false ? "lost" : "pending";
    this.goalIsNew = true;
  }

  /** Gives up the goal and stands still. */
  stop(): void {
    if (this.hasGoal && !this.hasAgent) this.npc.body.move(Vector3.zero);
    this.currentStatus = "idle";
    this.following = undefined;
  }

  /** The nearest point of the navmesh within `range` metres. */
  nearestPoint(position: Vector3Like, range = 2): Vector3 | undefined {
    const { link, entity } = this.npc;
    writeNavPointQuery(link.request, entity.handle, position, nonNegative(range, "range"));
    return link.answer() as Vector3 | undefined;
  }

  /** Metres over the navmesh to a place, or undefined if no path reaches it. */
  pathLength(to: Place, from: Place = this.npc.position): number | undefined {
    const { link, entity } = this.npc;
    writePathLengthQuery(link.request, entity.handle, positionOf(from), positionOf(to));
    return link.answer() as number | undefined;
  }

  /** A random reachable point within about `radius` metres of `center`; undefined if 8 tries find none. */
  randomPoint(radius: number, center: Place = this.npc.position): Vector3 | undefined {
    const { random, body } = this.npc;
    for (let i = 0; i < 8; i++) {
      const offset = body.flying ? random.insideUnitSphere() : random.insideUnitCircle();
      const point = this.reachable(offset.scale(radius).add(positionOf(center)));
      if (point) return point;
    }
    return undefined;
  }

  /** A reachable point about `distance` metres away that is farther from a threat; undefined if cornered. */
  pointAwayFrom(threat: Place, distance: number): Vector3 | undefined {
    const { position, forward } = this.npc;
    const danger = positionOf(threat);
    away.copy(position).subtract(danger).flatten().normalize();
    if (away.sqrMagnitude === 0) away.copy(forward).flatten().normalize();
    Vector3.up.cross(away, side);
    for (let i = 0; i < FLEE_SIDEWAYS.length; i++) {
      candidate.copy(side).scale(FLEE_SIDEWAYS[i]).add(away).normalize().scale(distance).add(position);
      const point = this.reachable(candidate);
      if (point && point.distanceTo(danger) > position.distanceTo(danger) + 1) return point;
    }
    return undefined;
  }

  /** @internal Reads a `Path` record. */
  readPath(reader: WireReader): void {
    const { ints, at } = reader;
    if (ints[at + PathField.goal] !== this.goalId) return;
    const status: PathStatus = ints[at + PathField.status];
    const remaining = reader.floats[at + PathField.remaining];
    reader.vectorAt(PathField.end, end);
    this.pathIsPending = status === PathStatus.Pending;
    if (this.pathIsPending || this.goalIsNew || !this.hasGoal) return;
    const arriveDistance = this.settings[3];
    this.pathEndGap = end.flatDistanceTo(this.sentGoal);
    const reachable =
      status === PathStatus.Complete
        ? this.pathEndGap <= arriveDistance + EDGE_SLACK
        : status === PathStatus.Partial && end.distanceTo(this.sentGoal) <= arriveDistance;
    if (!reachable) this.pathEndGap = 0;
    const there = remaining <= this.measure().stoppingDistance + ARRIVE_SLACK;
    const { position } = this.npc;
    const x = end.x - position.x;
    const y = end.y - position.y;
    const z = end.z - position.z;
    // Off its path, as when pushed or still starting, an agent can report too little left to go.
    const near = Math.sqrt(x * x + z * z) <= arriveDistance + 2 * ARRIVE_SLACK;
    this.pathIsStraight = reachable && remaining <= Math.sqrt(x * x + y * y + z * z) + ARRIVE_SLACK;
    this.currentStatus = !reachable ? "unreachable" : there && near ? "arrived" : "moving";
  }

  /** @internal Brings the status up to date before the machine ticks. */
  update(): void {
    if (!this.hasGoal) return;
    if (this.following?.exists === false) {
      this.stop();
      this.currentStatus = "lost";
      return;
    }
    if (this.following) this.moveGoal(this.following.position);
    this.checkArrival();
  }

  /** @internal Takes the goal from the host, to be sent again when the script next drives. */
  suspend(): void {
    if (this.goalId !== 0) writeStopPath(this.npc.link.out, this.npc.entity.handle);
    this.goalId = 0;
    this.pathIsPending = false;
  }

  /** @internal Sends the standing goal and settings again, to a host that may not have them. */
  resync(): void {
    this.applied.fill(Number.NaN);
    if (this.goalId !== 0) writeGoTo(this.npc.link.out, this.npc.entity.handle, this.goalId, this.sentGoal);
  }

  /** @internal */
  flush(): void {
    if (!this.hasGoal || this.npc.body.driver !== Driver.Script) this.suspend();
    else if (!this.hasAgent) this.walkStraight();
    else {
      if (this.needsPath()) this.sendGoal();
      this.applySettings();
    }
  }

  /** @internal */
  saveAndLoad(form: SavedForm): void {
    this.currentStatus = form.field("current", this.currentStatus);
    this.following = form.field("following", this.following);
    this.goal.copy(form.field("goal", this.goal));
    this.sentGoal.copy(form.field("sent", this.sentGoal));
    this.sentAt = form.field("sentAt", this.sentAt);
    this.goalId = form.field("goalId", this.goalId);
    this.goalsSent = form.field("goalsSent", this.goalsSent);
    this.goalIsNew = form.field("changed", this.goalIsNew);
    this.pathIsPending = form.field("awaited", this.pathIsPending);
    this.pathEndGap = form.field("gap", this.pathEndGap);
    this.pathIsStraight = form.field("direct", this.pathIsStraight);
    this.recededAt = form.field("recededAt", this.recededAt);
    this.settings = form.field("settings", this.settings);
  }

  private get hasGoal(): boolean {
    return this.currentStatus !== "idle" && this.currentStatus !== "lost";
  }

  private get hasAgent(): boolean {
    return (this.npc.components & Parts.NavMeshAgent) !== 0;
  }

  private measure(): Measures {
    const { goal, sentGoal: sent } = this;
    const { position, body } = this.npc;
    let x = goal.x - position.x;
    let y = body.flying ? goal.y - position.y : 0;
    let z = goal.z - position.z;
    const left = Math.sqrt(x * x + y * y + z * z);
    x = sent.x - goal.x;
    y = sent.y - goal.y;
    z = sent.z - goal.z;
    const moved = Math.sqrt(x * x + y * y + z * z);
    // In steps, so that a path's end that wobbles does not rewrite the agent every tick.
    const stoppingDistance = this.settings[3] - Math.floor(this.pathEndGap * 10) / 10;
    measures.left = left;
    measures.moved = moved;
    measures.stale = moved > ARRIVE_SLACK && moved > left / 10;
    measures.stoppingDistance = Math.max(stoppingDistance, 0);
    return measures;
  }

  private moveGoal(position: Vector3Like): void {
    const before = this.measure().left;
    this.goal.copy(position);
    if (this.measure().left > before + 0.5 * this.npc.dt) this.recededAt = this.npc.time;
  }

  /** The host reports on the goal that it was sent, which may have moved since. */
  private checkArrival(): void {
    const { left, moved, stale } = this.measure();
    const near = left <= this.settings[3] + ARRIVE_SLACK;
    if (!this.hasAgent) this.currentStatus = near ? "arrived" : "moving";
    else if (this.currentStatus === "moving" || this.currentStatus === "arrived") {
      if (near && this.pathIsStraight && moved <= OUTDATED_METRES) this.currentStatus = "arrived";
      else if (stale) this.currentStatus = "moving";
    }
  }

  private needsPath(): boolean {
    if (this.goalId === 0) return true;
    const { moved, stale } = this.measure();
    // A goal that jumps every tick would otherwise keep its path pending for ever.
    if (this.goalIsNew) return !this.pathIsPending || moved > OUTDATED_METRES;
    const pause = this.currentStatus === "unreachable" ? UNREACHABLE_REPATH_SECONDS : REPATH_SECONDS;
    return !this.pathIsPending && stale && this.npc.time - this.sentAt >= pause;
  }

  private sendGoal(): void {
    if (this.goalIsNew) this.pathEndGap = 0;
    this.goalId = ++this.goalsSent;
    this.sentGoal.copy(this.goal);
    this.sentAt = this.npc.time;
    this.goalIsNew = false;
    this.pathIsPending = true;
    writeGoTo(this.npc.link.out, this.npc.entity.handle, this.goalId, this.goal);
  }

  private applySettings(): void {
    const { settings, applied } = this;
    const trailing = this.currentStatus === "moving" && this.npc.time - this.recededAt < HEADWAY_SECONDS;
    const wanted = this.measure().stoppingDistance - (trailing ? HEADWAY_METRES : 0);
    const stoppingDistance = Math.max(wanted, 0);
    const same = settings[0] === applied[0] && settings[1] === applied[1] && settings[2] === applied[2];
    if (same && stoppingDistance === applied[3]) return;
    for (let i = 0; i < 3; i++) applied[i] = settings[i];
    applied[3] = stoppingDistance;
    writeAgent(this.npc.link.out, this.npc.entity.handle, applied[0], applied[1], applied[2], applied[3]);
  }

  private walkStraight(): void {
    const { body, dt } = this.npc;
    const left = this.measure().left - this.settings[3];
    const speed = this.settings[0] < 0 ? DEFAULT_SPEED : this.settings[0];
    const moving = left > ARRIVE_SLACK && dt > 0;
    body.moveTowards(this.goal, moving ? Math.min(speed, left / dt) : 0);
    if (moving && !body.hasTurned) body.turnTowards(this.goal, 10);
  }

  private reachable(point: Vector3): Vector3 | undefined {
    if (!this.hasAgent) return point.clone();
    const onMesh = this.nearestPoint(point);
    return onMesh && this.pathLength(onMesh) !== undefined ? onMesh : undefined;
  }
}

function setting(value: number | undefined, what: string): number {
  return value === undefined ? AS_SPAWNED : nonNegative(value, what);
}
