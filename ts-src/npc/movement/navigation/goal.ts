import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { type ReadonlyVector3, Vector3, type Vector3Like } from "../../../math/vector3.js";
import { nonNegative } from "../../checks.js";
import type { Entity } from "../../scene/entity.js";
import type { Space } from "../../space/space.js";
import type { GoOptions } from "./types.js";

/** For a setting: whatever the agent had when it spawned. */
export const AS_SPAWNED = -1;
/** A NavMeshAgent's default, for bodies that have none. */
export const DEFAULT_SPEED = 3.5;
const DEFAULT_ACCELERATION = 8;
const MAX_HEADWAY_METRES = 8;
const PATH_AGE_SECONDS = 0.13;
/** An agent brakes to a halt a little short of its stopping distance. */
export const ARRIVE_SLACK = 0.1;
/** The navmesh ends an agent's radius from a wall, so a goal this far beyond it is still in reach. */
export const EDGE_SLACK = 0.75;
/** How near to its own spot in a crowd an NPC stops. */
const SPOT_METRES = 0.15;
/** A goal that moves faster than this, in m/s, is on the move. */
const MOVING_SPEED = 0.5;
/** A spot is approached straight if the cosine of its angle round the goal, from the NPC, is above this. */
const SAME_SIDE = 0.3;

const bearing = new Vector3();
const side = new Vector3();

interface Follower {
  readonly position: ReadonlyVector3;
  readonly time: number;
  readonly dt: number;
}

export enum Spot {
  /** It has not come near enough to look for one. */
  None,
  /** Nobody is where it would stop anyway, and it has claimed that place. */
  Natural,
  /** It heads for a place beside the others. */
  Beside,
}

/** Where an NPC is going, how, and where exactly it means to stop. */
export class Goal {
  readonly position = new Vector3();
  following: Entity | undefined = undefined;
  /** Speed, acceleration, angular speed and arrive distance. */
  settings = [AS_SPAWNED, AS_SPAWNED, AS_SPAWNED, 0.5];
  /** When it last moved away from the NPC, and when it last moved at all. */
  recededAt = -1;
  movedAt = -1;
  /** How fast it moves away from the NPC, in m/s, smoothed. */
  recedingSpeed = 0;
  /** Metres by which the aim lies beyond it. */
  lead = 0;
  spot = Spot.None;
  /** From the goal to the spot. */
  readonly spotOffset = new Vector3();
  /** What the body heads for: the goal, the spot, or a point on the way round the goal to the spot. */
  readonly aim = new Vector3();
  /** How near to the aim it stops. */
  stopWithin = 0.5;
  /** Whether the aim is only a point on the way round. */
  isCircling = false;
  /** False once a wall has been found on that way round. */
  mayCircle = true;

  constructor(private readonly space: Space) {}

  get arriveDistance(): number {
    return this.settings[3];
  }

  /** In m/s. For an agent that keeps its own speed, this is a guess. */
  get speed(): number {
    return this.settings[0] < 0 ? DEFAULT_SPEED : this.settings[0];
  }

  /**
   * Metres that an agent needs to brake from the speed that it should have, plus what a path's age loses.
   * That speed is a little more than the goal's until it has caught up, and then a little less.
   */
  headwayAt({ position: from, dt }: Follower): number {
    const behind = this.space.flatDistance(from, this.position) - this.settings[3];
    const speed = Math.max(0, this.recedingSpeed + Math.min(Math.max(3 * behind + 0.7, -1), 1));
    const acceleration = this.settings[1] > 0 ? this.settings[1] : DEFAULT_ACCELERATION;
    return Math.min(
      (speed * speed) / (2 * acceleration) + (PATH_AGE_SECONDS + dt) * this.recedingSpeed,
      MAX_HEADWAY_METRES,
    );
  }

  configure({ speed, acceleration, angularSpeed, arriveDistance = 0.5 }: GoOptions): void {
    const { settings } = this;
    // Most calls repeat the last one's settings, which were checked then.
    if (speed !== settings[0]) settings[0] = checked(speed, "speed");
    if (acceleration !== settings[1]) settings[1] = checked(acceleration, "acceleration");
    if (angularSpeed !== settings[2]) settings[2] = checked(angularSpeed, "angularSpeed");
    if (arriveDistance === settings[3]) return;
    settings[3] = nonNegative(arriveDistance ?? 0.5, "arriveDistance");
    this.spot = Spot.None;
  }

  isConfiguredAs({ speed, acceleration, angularSpeed, arriveDistance }: GoOptions): boolean {
    const { settings } = this;
    return (
      (speed ?? AS_SPAWNED) === settings[0] &&
      (acceleration ?? AS_SPAWNED) === settings[1] &&
      (angularSpeed ?? AS_SPAWNED) === settings[2] &&
      (arriveDistance ?? 0.5) === settings[3]
    );
  }

  /** Whether the aim depends on the side from which the NPC comes. */
  get mayGoRound(): boolean {
    return this.spot === Spot.Beside && this.mayCircle && this.spotOffset.magnitude > 1;
  }

  begin(position: Vector3Like, following: Entity | undefined): void {
    this.position.copy(position);
    this.following = following;
    this.recededAt = -1;
    this.movedAt = -1;
    this.recedingSpeed = 0;
    this.lead = 0;
    this.mayCircle = true;
    this.spot = Spot.None;
  }

  /** The same goal has moved. */
  moveTo(to: Vector3Like, npc: Follower): void {
    const { position } = this;
    if (to.x === position.x && to.y === position.y && to.z === position.z) return;
    const least = MOVING_SPEED * npc.dt;
    const receded =
      this.space.flatDistance(npc.position, to) - this.space.flatDistance(npc.position, position);
    if (receded > least) {
      const speed = Math.min(receded / Math.max(npc.dt, 1e-3), this.speed);
      this.recedingSpeed += (speed - this.recedingSpeed) * Math.min(1, 10 * npc.dt);
      this.recededAt = npc.time;
    }
    if (this.space.distance(position, to) > least) this.movedAt = npc.time;
    position.copy(to);
  }

  /** Call after the goal, the spot or the NPC has moved. */
  updateAim(from: ReadonlyVector3, flying: boolean): void {
    const { aim, position } = this;
    aim.x = position.x;
    aim.y = position.y;
    aim.z = position.z;
    this.stopWithin = this.settings[3];
    this.isCircling = false;
    if (this.spot === Spot.Beside) this.aimAtSpot(from);
    else if (this.lead > 0) this.stopWithin = 0;
    if (this.lead > 0) aim.addScaled(this.space.flatDirection(from, position, bearing), this.lead);
    if (!flying || this.following === undefined || !this.space.hasHeight) return;
    // It keeps to the middle of a usual body, since the pivot of what it follows is often on the ground.
    const lift = Math.min(this.space.usualBody.waist, 0.7 * this.settings[3]);
    this.space.raise(aim, lift);
    if (this.spot !== Spot.Beside)
      this.stopWithin = Math.sqrt(this.settings[3] * this.settings[3] - lift * lift);
  }

  saveAndLoad(form: SavedForm): void {
    this.following = form.field("following", this.following);
    this.position.copy(form.field("goal", this.position));
    this.settings = form.field("settings", this.settings);
    this.recededAt = form.field("recededAt", this.recededAt);
    this.movedAt = form.field("movedAt", this.movedAt);
    this.recedingSpeed = form.field("recedingSpeed", this.recedingSpeed);
    this.lead = form.field("lead", this.lead);
    this.mayCircle = form.field("mayCircle", this.mayCircle);
    this.spot = form.field("spot", this.spot);
    this.spotOffset.copy(form.field("spotOffset", this.spotOffset));
    // The next path report, and other NPCs, read these before this NPC's next tick works them out.
    this.aim.copy(form.field("aim", this.aim));
    this.stopWithin = form.field("stopWithin", this.stopWithin);
    this.isCircling = form.field("circling", this.isCircling);
  }

  /** A spot on the far side is reached by going round the goal, outside those who stand there. */
  private aimAtSpot(from: ReadonlyVector3): void {
    const { aim, spotOffset } = this;
    const radius = spotOffset.magnitude;
    this.stopWithin = SPOT_METRES;
    this.space.flatDirection(this.position, from, bearing);
    this.isCircling =
      this.mayCircle &&
      this.space.hasSides &&
      radius > 1 &&
      bearing.sqrMagnitude > 0 &&
      bearing.dot(spotOffset) < SAME_SIDE * radius;
    if (!this.isCircling) {
      aim.add(spotOffset);
      return;
    }
    this.space.rightOf(bearing, side);
    aim.addScaled(bearing.addScaled(side, side.dot(spotOffset) < 0 ? -1.7 : 1.7).normalize(), radius + 1.3);
  }
}

function checked(value: number | undefined, what: string): number {
  return value === undefined ? AS_SPAWNED : nonNegative(value, what);
}
