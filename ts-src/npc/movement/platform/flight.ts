import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { writeLaunch } from "../../../wire/records.g.js";
import type { Footing } from "./footing.js";
import { crossingSpeed, type Jump, secondsToFall } from "./jump.js";
import { type Probe, SKIN } from "./probe.js";

const { abs, max, min, sqrt } = Math;

/** A change of speed that is this large, in m/s, and that no wall explains, is a knockback. */
const KNOCK_SPEED = 2;
/** A jump that takes this much longer than it should has failed. */
const LATE_SECONDS = 0.6;
/** In m/s. Below its landing, only a wall can make a body this slow. */
const HANGING_SPEED = 0.1;
/** It steps off a ledge at least this fast, in m/s, so that a round body does not slide down the corner. */
const STEP_OFF_SPEED = 2;

/** Sends the vertical speed that takes the body this much higher, and returns it. */
export function launch(probe: Probe, metres: number): number {
  const { link, entity, scene } = probe.npc;
  // Physics applies gravity before it moves a body, which loses half a step's worth.
  const speed = sqrt(2 * probe.gravity * max(metres, 0)) + (probe.gravity * scene.step) / 2;
  writeLaunch(link.out, entity.handle, speed);
  return speed;
}

/** Steers a walker through one jump or drop, by where it is and not by the clock, so that errors do not add up. */
export class Flight {
  jump: Jump | undefined = undefined;
  /** When the last jump ended. */
  endedAt = -1;
  /** The speed along X that it last asked for. */
  private speed = 0;
  private topSpeed = 0;
  /** It cannot have landed before the first time, and has failed by the second. */
  private landsFrom = 0;
  private landsBy = 0;
  /** False until the end of the tick in which it began. */
  private hasLeft = false;

  constructor(
    private readonly probe: Probe,
    private readonly footing: Footing,
  ) {}

  /** `walkSpeed` is how fast it steps off a ledge. */
  begin(jump: Jump, walkSpeed: number): void {
    const { probe } = this;
    const stepOff = max(walkSpeed, STEP_OFF_SPEED);
    const up = secondsToFall(probe, jump.apex - jump.fromY);
    const down = secondsToFall(probe, jump.apex - jump.toY);
    this.jump = jump;
    this.hasLeft = false;
    this.topSpeed = up > 0 ? 1.5 * crossingSpeed(probe, jump) + 1 : max(stepOff, crossingSpeed(probe, jump));
    this.landsFrom = probe.npc.time + up;
    this.landsBy = this.landsFrom + abs(jump.startX - jump.fromX) / stepOff + down + LATE_SECONDS;
  }

  /** Ends the jump if it has landed, missed or been knocked aside. */
  update(): void {
    const { jump, probe, speed } = this;
    if (jump === undefined || !this.hasLeft) return;
    const { time, velocity, body } = probe.npc;
    if (velocity.x > max(speed, 0) + KNOCK_SPEED || velocity.x < min(speed, 0) - KNOCK_SPEED) {
      this.jump = undefined;
      return;
    }
    if (time <= this.landsFrom) return;
    const depth = jump.toY - probe.y;
    const hangsOnWall = depth > probe.halfWidth && abs(velocity.x) + abs(velocity.y) < HANGING_SPEED;
    const hasMissed = hangsOnWall || depth > probe.height / 2 + probe.halfWidth;
    const footing = this.footing.sense();
    const hasLanded = footing.isGrounded && metresToClear(jump, footing.x) < probe.inset - SKIN;
    if (!hasMissed && !hasLanded && time < this.landsBy) return;
    this.jump = undefined;
    this.endedAt = time;
    // A body that pressed on would slide off a narrow landing, or hang on a wall by friction.
    if (body.speedAlongX === undefined || hasMissed) body.moveAlongX(0);
  }

  /** Gives this tick's commands. */
  drive(jump: Jump): void {
    const { probe } = this;
    const { body, scene, velocity } = probe.npc;
    const rising = this.hasLeft || jump.apex === jump.fromY ? velocity.y : launch(probe, jump.apex - probe.y);
    const left = jump.toX - probe.x;
    const square = rising * rising + 2 * probe.gravity * (probe.y - jump.crossBy - SKIN);
    const seconds = metresToClear(jump, probe.x) > 0 ? 0 : (rising + sqrt(max(square, 0))) / probe.gravity;
    const isBesideWall = jump.riseTo > jump.fromY && probe.y < jump.riseTo && rising > 0;
    const wanted = isBesideWall ? 0 : left / max(seconds, scene.step);
    this.speed = min(max(wanted, -this.topSpeed), this.topSpeed);
    body.moveAlongX(this.speed);
    if (!this.hasLeft && !body.hasTurned && abs(jump.toX - jump.fromX) > probe.halfWidth)
      body.faceAlongX(jump.toX - jump.fromX);
    this.hasLeft = true;
  }

  saveAndLoad(form: SavedForm): void {
    this.jump = form.field("jump", this.jump);
    this.endedAt = form.field("landedAt", this.endedAt);
    this.speed = form.field("airSpeed", this.speed);
    this.topSpeed = form.field("topAirSpeed", this.topSpeed);
    this.landsFrom = form.field("landsFrom", this.landsFrom);
    this.landsBy = form.field("landsBy", this.landsBy);
    this.hasLeft = form.field("hasLeft", this.hasLeft);
  }
}

/** How far a drop has to walk from `x` until the whole body is past its ledge. 0 for a jump. */
function metresToClear({ fromX, startX }: Jump, x: number): number {
  return (startX - x) * Math.sign(startX - fromX);
}
