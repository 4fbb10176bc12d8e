import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { Vector3 } from "../../../math/vector3.js";
import type { Entity } from "../../scene/entity.js";
import type { Footing } from "./footing.js";
import { findJump, type Jump } from "./jump.js";
import { feetAt, nearestStand, type Platform } from "./platform.js";
import type { Probe } from "./probe.js";

const { abs } = Math;

/** Between two bodies in a queue. */
const GAP_METRES = 0.2;
const MAX_QUEUE = 12;
/** Below this speed, in m/s, another NPC stands. */
const STANDING_SPEED = 0.3;
/** Of two who meet, the one who goes right hops first, so that they do not meet again in the air. */
const HOP_SECONDS_GOING_RIGHT = 0.3;
const HOP_SECONDS_GOING_LEFT = 0.8;
/** Shares of the speed that it asked for. Below the first it may have bumped into something, and below the second it is stuck. */
const BUMPED_SHARE = 0.75;
const STALLED_SHARE = 0.1;
const HOP_AGAIN_SECONDS = 1;

const origin = new Vector3();

/** What the NPCs between a walker and its goal mean for it. */
export enum Queue {
  Free,
  /** One just ahead is still walking there. */
  Wait,
  /** It stands behind the last of those who have arrived. */
  Joined,
}

/** Whether the walker is in a queue of NPCs that reaches to within `stopWithin` of `goalX`. */
export function placeInQueue(probe: Probe, goalX: number, stopWithin: number, leader?: Entity): Queue {
  const { npc, x } = probe;
  const spacing = 2 * probe.halfWidth + GAP_METRES;
  const left = abs(goalX - x);
  if (!npc.type.navigation.spread || left > stopWithin + MAX_QUEUE * spacing) return Queue.Free;
  const direction = goalX < x ? -1 : 1;
  const { npcs, count } = npc.grid.search(npc.position, left + spacing, undefined, npc);
  let between = 0;
  let queue = Queue.Free;
  for (let i = 0; i < count; i++) {
    const other = npcs[i];
    const ahead = (other.position.x - npc.position.x) * direction;
    const speed = other.velocity.x * direction;
    const isLevel = abs(other.position.y - npc.position.y) <= probe.height / 2 + abs(ahead) / 2;
    // Of two on the same spot, the older one is ahead.
    const isAhead = abs(ahead) < 0.01 ? other.serial < npc.serial : ahead > 0;
    if (!isLevel || !isAhead || speed < -STANDING_SPEED || other.entity === leader || other.machine?.ended)
      continue;
    if (ahead <= left + spacing / 2) between++;
    if (ahead <= spacing && queue !== Queue.Joined)
      queue = speed > STANDING_SPEED ? Queue.Wait : Queue.Joined;
  }
  return between > 0 && left <= stopWithin + (between + 0.5) * spacing ? queue : Queue.Free;
}

/** Whether a character that the body collides with is where it would stand. */
function isTaken(probe: Probe, x: number, y: number): boolean {
  const { npc, collidesWith } = probe;
  if (collidesWith === 0) return false;
  origin.set(x, y + probe.height / 2, npc.position.z);
  return npc
    .overlap(origin, probe.halfWidth + GAP_METRES / 2, collidesWith)
    .some((other) => (other.npc ?? other.isRemote) || other.tag === "Player" || other.team !== "");
}

/** The jump itself if its landing is free, or else one past whoever stands there. It would bounce off them, into the gap. */
export function avoidTakenLanding(probe: Probe, jump: Jump, onto: Platform): Jump | undefined {
  const { fromX, fromY } = jump;
  if (!isTaken(probe, jump.toX, jump.toY)) return jump;
  const direction = jump.toX < fromX ? -1 : 1;
  // From straight below, every jump passes through that place.
  if (abs(jump.toX - fromX) < probe.inset) return undefined;
  for (const insets of [2.5, 4]) {
    const toX = nearestStand(probe, onto, jump.toX + direction * insets * probe.inset);
    const toY = feetAt(probe, onto, toX);
    if (isTaken(probe, toX, toY)) continue;
    const past = findJump(probe, { fromX, fromY, toX, toY }, toY + probe.height);
    if (past) return past;
  }
  return undefined;
}

/** Notices when something that is no scenery holds a walker up. */
export class Traffic {
  /** What it has walked into, and now waits for. */
  blocker: Entity | undefined = undefined;
  /** Seconds for which it has been held up at about the same place. */
  heldSeconds = 0;
  private heldAtX = 0;
  private hopAt = 0;

  constructor(
    private readonly probe: Probe,
    private readonly footing: Footing,
  ) {}

  reset(): void {
    this.blocker = undefined;
    this.heldSeconds = this.hopAt = 0;
  }

  /** Call in each tick in which it means to walk in this direction. */
  update(direction: number): void {
    const { probe } = this;
    const { npc } = probe;
    this.blocker = this.blocker === undefined ? this.findBlocker() : this.touching(direction);
    if ((probe.x - this.heldAtX) * direction > 2 * probe.halfWidth || abs(probe.x - this.heldAtX) > 3)
      this.heldSeconds = this.hopAt = 0;
    if (this.blocker === undefined && !this.isSlowedTo(STALLED_SHARE)) return;
    if (this.heldSeconds === 0) this.heldAtX = probe.x;
    this.heldSeconds += npc.dt;
  }

  /** What its last move has walked it into, if anything. */
  findBlocker(): Entity | undefined {
    return this.isSlowedTo(BUMPED_SHARE) ? this.touching(Math.sign(this.footing.askedSpeed)) : undefined;
  }

  /** A jump over what holds it up, if it is time for one, and the platform has room. */
  findHop(platform: Platform, direction: number): Jump | undefined {
    const { probe } = this;
    const wait = direction > 0 ? HOP_SECONDS_GOING_RIGHT : HOP_SECONDS_GOING_LEFT;
    if (this.heldSeconds < wait + this.hopAt) return undefined;
    this.hopAt = this.heldSeconds - wait + HOP_AGAIN_SECONDS;
    const { x: fromX, inset } = probe;
    const toX = nearestStand(probe, platform, fromX + direction * 5 * inset);
    if ((toX - fromX) * direction < 4 * inset) return undefined;
    const fromY = feetAt(probe, platform, fromX);
    // Without a blocker, it is caught on a seam of the ground.
    const over = this.blocker === undefined ? -Infinity : fromY + 1.1 * probe.height;
    return findJump(probe, { fromX, fromY, toX, toY: feetAt(probe, platform, toX) }, over, true);
  }

  saveAndLoad(form: SavedForm): void {
    this.blocker = form.field("blocker", this.blocker);
    this.heldSeconds = form.field("heldSeconds", this.heldSeconds);
    this.heldAtX = form.field("heldAtX", this.heldAtX);
    this.hopAt = form.field("hopAt", this.hopAt);
  }

  private isSlowedTo(share: number): boolean {
    const { askedSpeed } = this.footing;
    if (abs(askedSpeed) < STANDING_SPEED) return false;
    return (this.probe.npc.velocity.x - this.footing.sense().velocityX) / askedSpeed < share;
  }

  private touching(direction: number): Entity | undefined {
    const { probe } = this;
    const { npc } = probe;
    origin.set(probe.x, probe.y + probe.height / 2, npc.position.z);
    const way = direction < 0 ? Vector3.left : Vector3.right;
    const range = probe.halfWidth + GAP_METRES;
    // A slope or a wall is scenery, which the ray below would hit too.
    if (probe.cast(origin.x, origin.y, 0, 0, direction * range, 0)) return undefined;
    const hit = npc.raycast(origin, way, range);
    return hit && Math.abs(hit.normal.x) > 0.5 ? hit.entity : undefined;
  }
}
