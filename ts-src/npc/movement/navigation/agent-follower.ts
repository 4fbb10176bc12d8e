import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { type ReadonlyVector3, Vector3 } from "../../../math/vector3.js";
import { PathStatus } from "../../../wire/codes.js";
import type { WireReader } from "../../../wire/reader.js";
import { PathField, writeAgent, writeGoTo, writeStopPath } from "../../../wire/records.g.js";
import type { ProgressCheck, WaitConditions } from "../../waiting/conditions.js";
import { ARRIVE_SLACK, AS_SPAWNED, EDGE_SLACK, type Goal } from "./goal.js";
import type { NavigationOwner } from "./owner.js";
import { type PathFollower, Reach } from "./path-follower.js";
import type { NavFailure } from "./types.js";

/** A path says nothing about a goal that has since moved farther than this. */
const OUTDATED_METRES = 2;
/** An agent that brakes for where its target was stays behind it for ever. So it stops nearer, for this long. */
const HEADWAY_SECONDS = 0.25;
const REPATH_SECONDS = 0.2;
const UNREACHABLE_REPATH_SECONDS = 1;

const { sqrt } = Math;

/** What `measure` returns, in metres. One reused object, because V8 allocates a fraction that a call returns. */
class Measures {
  /** From the NPC to the aim, on the ground plane. */
  left = 0;
  /** From the aim that the host has to the aim. */
  moved = 0;
  /** Whether the aim has moved so far that its path is worth replacing. */
  stale = false;
}

const measures = /* @__PURE__ */ new Measures();

/** Keeps a NavMeshAgent on its way, and reads what the host reports of its path. */
export class AgentFollower implements PathFollower {
  reach = Reach.Unknown;
  failure: NavFailure = "noPath";
  remaining = Infinity;
  isStraight = false;
  readonly isOnNavMesh = true;
  /** Whether the host is still looking for the path. */
  private isPending = false;
  /** The settings that the host has, in the order of the goal's. A recording's keyframe holds them. */
  readonly applied = [AS_SPAWNED, AS_SPAWNED, AS_SPAWNED, AS_SPAWNED];
  /** The aim that the host has, and the time at which it was sent. */
  private readonly sentAim = new Vector3();
  private sentAt = 0;
  /** Tells this goal's path from reports about earlier ones. 0 while the host has none. */
  private goalId = 0;
  private goalsSent = 0;
  /** The aim must be sent, whether or not it has moved far. */
  private aimIsNew = false;
  /** How far the path's end is from the aim. */
  private pathEndGap = 0;
  /** As the latest `Path` gave it. */
  private readonly end = new Vector3();
  private readonly is2d: boolean;

  constructor(
    private readonly npc: NavigationOwner,
    private readonly goal: Goal,
  ) {
    this.is2d = npc.space.is2d;
  }

  get heading(): ReadonlyVector3 {
    const { npc, goal } = this;
    // The script does not know the corners of the path, but an agent faces the next one.
    return this.isStraight ? goal.aim : npc.position.plus(npc.forward);
  }

  arriveHere(): void {
    this.reach = Reach.There;
    this.isStraight = true;
  }

  replan(): void {
    this.isStraight = false;
    this.aimIsNew = true;
    this.remaining = Infinity;
  }

  /** Reads a `Path` record. */
  readPath(reader: WireReader): void {
    const { ints, at } = reader;
    if (ints[at + PathField.goal] !== this.goalId) return;
    const status: PathStatus = ints[at + PathField.status];
    this.isPending = status === PathStatus.Pending;
    if (this.isPending || this.aimIsNew) return;
    const remaining = reader.floats[at + PathField.remaining];
    const end = reader.vectorAt(PathField.end, this.end);
    const { sentAim, npc } = this;
    const { stopWithin } = this.goal;
    const { space } = npc;
    const gap = space.flatDistance(end, sentAim);
    // The host moves a goal to the nearest point of the navmesh, which may be the floor far under it.
    const isOverhead =
      sentAim.y - end.y > Math.max(npc.type.navigation.maxHeightGap + ARRIVE_SLACK, stopWithin) &&
      space.hasHeight;
    const reachable =
      status === PathStatus.Complete
        ? gap <= stopWithin + EDGE_SLACK && !isOverhead
        : status === PathStatus.Partial && space.distance(end, sentAim) <= stopWithin;
    this.pathEndGap = reachable || status === PathStatus.Partial ? gap : 0;
    this.remaining = remaining;
    if (!reachable) {
      this.reach = Reach.Never;
      this.isStraight = false;
      this.failure =
        status === PathStatus.OffMesh
          ? "offMesh"
          : status === PathStatus.Complete && isOverhead
            ? "height"
            : "noPath";
      return;
    }
    this.isStraight = remaining <= space.distance(end, npc.position) + ARRIVE_SLACK;
    // Off its path, as when pushed or still starting, an agent can report too little left to go.
    const near =
      remaining <= stopWithin + ARRIVE_SLACK &&
      space.flatDistance(end, npc.position) <= stopWithin + 2 * ARRIVE_SLACK;
    this.reach = near && remaining <= this.stoppingDistance + ARRIVE_SLACK ? Reach.There : Reach.OnTheWay;
  }

  /** Takes the last path of a wait, in which `reach` has stayed as it was. */
  takePath(position: ReadonlyVector3, remaining: number, end: ReadonlyVector3): void {
    this.remaining = remaining;
    if (this.reach !== Reach.Never)
      this.isStraight = remaining <= this.npc.space.distance(end, position) + ARRIVE_SLACK;
  }

  /** Whether the host has found the path to today's aim. */
  get hasCurrentPath(): boolean {
    const isKnown = this.goalId !== 0 && !this.isPending && !this.aimIsNew;
    return isKnown && this.npc.space.distance(this.sentAim, this.goal.aim) <= ARRIVE_SLACK;
  }

  /** Whether it has arrived, and at the aim itself rather than at the navmesh's nearest point. */
  get standsAtAim(): boolean {
    return this.reach === Reach.There && this.pathEndGap < ARRIVE_SLACK;
  }

  /** Has the host wake the NPC before `reach` could stop being There. False if that is so already. */
  keepThere(check: WaitConditions): boolean {
    return (
      check.keepPath(this.remaining, 0, this.stoppingDistance + ARRIVE_SLACK) &&
      check.keepDistance(this.end, true, 0, this.goal.stopWithin + 2 * ARRIVE_SLACK)
    );
  }

  /** The same for OnTheWay, and before less than `leastRemaining` metres are left. */
  keepOnTheWay(check: WaitConditions, leastRemaining: number, progress: ProgressCheck): boolean {
    const least = Math.max(leastRemaining, this.stoppingDistance + ARRIVE_SLACK);
    return (
      check.keepPath(this.remaining, least, Infinity, progress) &&
      check.keepDistance(this.goal.aim, true, this.goal.stopWithin + ARRIVE_SLACK, Infinity)
    );
  }

  /** The host reports on the aim that it was sent, which may have moved since. */
  update(): void {
    if (this.reach !== Reach.OnTheWay && this.reach !== Reach.There) return;
    const { left, moved, stale } = this.measure();
    const near = left <= this.goal.stopWithin + ARRIVE_SLACK;
    if (near && this.isStraight && moved <= OUTDATED_METRES) this.reach = Reach.There;
    else if (stale) this.reach = Reach.OnTheWay;
  }

  drive(): void {
    if (this.needsPath()) this.sendAim();
    this.applySettings();
  }

  suspend(): void {
    if (this.goalId !== 0) writeStopPath(this.npc.link.out, this.npc.entity.handle);
    this.goalId = 0;
    this.isPending = false;
  }

  /** Sends the standing goal and settings again, to a host that may not have them. */
  resync(): void {
    this.applied.fill(Number.NaN);
    if (this.goalId !== 0) writeGoTo(this.npc.link.out, this.npc.entity.handle, this.goalId, this.sentAim);
  }

  get hasStandingGoal(): boolean {
    return this.goalId !== 0;
  }

  saveAndLoad(form: SavedForm): void {
    this.sentAim.copy(form.field("sent", this.sentAim));
    this.sentAt = form.field("sentAt", this.sentAt);
    this.goalId = form.field("goalId", this.goalId);
    this.goalsSent = form.field("goalsSent", this.goalsSent);
    this.aimIsNew = form.field("changed", this.aimIsNew);
    this.isPending = form.field("awaited", this.isPending);
    this.pathEndGap = form.field("gap", this.pathEndGap);
    this.isStraight = form.field("direct", this.isStraight);
    this.remaining = form.field("remaining", this.remaining);
  }

  /** Where the agent should stop, short of the path's end. */
  private get stoppingDistance(): number {
    if (this.pathEndGap === 0) return this.goal.stopWithin;
    // In steps, so that a path's end that wobbles does not rewrite the agent every tick.
    return Math.max(this.goal.stopWithin - Math.floor(this.pathEndGap * 10) / 10, 0);
  }

  private measure(): Measures {
    const { sentAim, goal } = this;
    const { aim } = goal;
    const { position } = this.npc;
    // It runs several times in a tick, so the space's distances are written out. In 2D, an agent is top-down.
    let x = aim.x - position.x;
    let z = this.is2d ? aim.y - position.y : aim.z - position.z;
    const left = sqrt(x * x + z * z);
    const y = sentAim.y - aim.y;
    x = sentAim.x - aim.x;
    z = this.is2d ? 0 : sentAim.z - aim.z;
    const moved = sqrt(x * x + y * y + z * z);
    measures.left = left;
    measures.moved = moved;
    measures.stale = moved > ARRIVE_SLACK && moved > left / 10;
    return measures;
  }

  private needsPath(): boolean {
    if (this.goalId === 0) return true;
    // A goal that jumps every tick would otherwise keep its path pending for ever.
    if (this.aimIsNew) return !this.isPending || this.measure().moved > OUTDATED_METRES;
    const { sentAim } = this;
    const { aim } = this.goal;
    if (this.isPending || (aim.x === sentAim.x && aim.y === sentAim.y && aim.z === sentAim.z)) return false;
    const pause = this.reach === Reach.Never ? UNREACHABLE_REPATH_SECONDS : REPATH_SECONDS;
    return this.npc.time - this.sentAt >= pause && this.measure().stale;
  }

  private sendAim(): void {
    const { npc, goal } = this;
    if (this.aimIsNew) this.pathEndGap = 0;
    this.goalId = ++this.goalsSent;
    this.sentAim.copy(goal.aim);
    this.sentAt = npc.time;
    this.aimIsNew = false;
    this.isPending = true;
    writeGoTo(npc.link.out, npc.entity.handle, this.goalId, goal.aim);
  }

  private applySettings(): void {
    const { applied, goal, npc } = this;
    const { settings } = goal;
    const trailing = this.reach === Reach.OnTheWay && npc.time - goal.recededAt < HEADWAY_SECONDS;
    // In steps, like the stopping distance itself.
    const headway = trailing ? Math.ceil(2 * goal.headwayAt(npc)) / 2 : 0;
    const wanted = this.stoppingDistance - headway;
    const stoppingDistance = Math.max(wanted, 0);
    const same = settings[0] === applied[0] && settings[1] === applied[1] && settings[2] === applied[2];
    if (same && stoppingDistance === applied[3]) return;
    for (let i = 0; i < 3; i++) applied[i] = settings[i];
    applied[3] = stoppingDistance;
    writeAgent(npc.link.out, npc.entity.handle, applied[0], applied[1], applied[2], applied[3]);
  }
}
