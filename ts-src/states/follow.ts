import type { SavedForm } from "../machine/index.js";
import { Vector3 } from "../math/index.js";
import {
  ConfigurableState,
  type Entity,
  type Npc,
  type Outcome,
  param,
  paramsOf,
  type StateOptions,
  standingPoint,
} from "../npc/index.js";
import { common, travel } from "./common.js";
import { followSlots, rankOf, slotInShorterColumn } from "./follow-slots.js";

const fields = {
  leader: param.entity({ tooltip: "Whom to follow. By default, the nearest object with the tag." }),
  tag: param.tag("Player", { tooltip: "The leader's tag, if there is no leader." }),
  distance: param.number(2.5, { min: 1, tooltip: "Metres from the leader to the first row." }),
  spacing: param.number(1.8, { min: 1, tooltip: "Metres between two followers." }),
  columns: param.integer(2, { min: 1, tooltip: "How many walk side by side." }),
  ...travel(7, 0.3),
  speed: param.number(7, {
    min: 0,
    tooltip: "Its top speed, in m/s. In its slot, it keeps the leader's pace.",
  }),
  ...common,
};

const THINK_SECONDS = 0.3;
/** One that stands sets off when the leader is this much farther away than its slot is. */
const SLACK_METRES = 0.8;
/** One that is this far to a side of its neighbour is on that side. */
const SIDE_METRES = 0.3;
/** In m/s. A leader that is slower than this stands. */
const MOVING_SPEED = 0.5;
const WALKING_SPEED = 2;
/** It keeps this far from the leader's line, if the leader will pass within these seconds. */
const ROOM_METRES = 1.3;
const ROOM_SECONDS = 1.2;

const { abs, ceil, max, min } = Math;
const ahead = new Vector3();
const side = new Vector3();
const goal = new Vector3();
/** One object for every call of `nav.goTo`, which copies it. */
const going = { speed: 0, acceleration: 0, angularSpeed: 0, arriveDistance: 0 };

type Mode = "standing" | "inFormation" | "inFile" | "makingRoom";

/**
 * Keeps a slot behind a leader, at the leader's pace. Followers close ranks, go through doors in file, and make room
 * for a leader who turns back. It sends `NoTarget`, `TargetLost` and `Unreachable` once each time they become true.
 */
export class Follow<Owner extends Npc = Npc> extends ConfigurableState<typeof fields, Owner> {
  /** Its settings as a group of params, so that the Inspector shows them. Pass any defaults that you want changed. */
  static readonly params = paramsOf(fields);
  #leader: Entity | undefined = undefined;
  /** The middle of its row. The leader drags it as a car does a trailer, so a turn on the spot does not move it. */
  #trailer = new Vector3();
  /** From the middle of its row to the right, as the row stands. It does not swap sides when the leader turns back. */
  #right = new Vector3();
  #mode: Mode = "inFile";
  /** Its slot, in metres: behind the leader, and to the right. */
  #behind = 0;
  #aside = 0;
  #thinkAt = 0;
  #lastOutcome: Outcome | undefined = undefined;

  constructor(options: StateOptions<typeof fields, Owner> = {}) {
    super(fields, options);
  }

  onEnter(npc: Owner): void {
    super.onEnter(npc);
    this.#leader = this.#lastOutcome = undefined;
    this.#thinkAt = 0;
  }

  act(npc: Owner): void {
    const leader = this.#findLeader(npc);
    if (leader?.active) this.#follow(npc, leader);
    else {
      followSlots.claimOf(npc, this)?.release();
      npc.nav.stop();
    }
    const { status } = npc.nav;
    const isCutOff = status === "pending" ? this.#lastOutcome === "Unreachable" : status === "unreachable";
    const unreachable = isCutOff && this.#mode === "inFile" ? "Unreachable" : undefined;
    const outcome = leader?.active ? unreachable : leader ? "TargetLost" : "NoTarget";
    if (outcome && outcome !== this.#lastOutcome) this.sendFailure(outcome);
    this.#lastOutcome = outcome;
  }

  onExit(npc: Owner): void {
    npc.nav.stop();
  }

  saveAndLoad(form: SavedForm): void {
    super.saveAndLoad(form);
    this.#leader = form.field("leader", this.#leader);
    this.#trailer = form.field("trailer", this.#trailer);
    this.#right = form.field("right", this.#right);
    this.#mode = form.field("mode", this.#mode);
    this.#behind = form.field("behind", this.#behind);
    this.#aside = form.field("aside", this.#aside);
    this.#thinkAt = form.field("thinkAt", this.#thinkAt);
    this.#lastOutcome = form.field("reported", this.#lastOutcome);
  }

  #findLeader(npc: Owner): Entity | undefined {
    const { leader: named, tag } = this.settings(npc);
    let leader = named ?? this.#leader;
    if (!named && !leader?.active && tag !== "" && npc.time >= this.#thinkAt) {
      leader = npc.findNearest(tag) ?? leader;
      this.#thinkAt = npc.time + 1;
    }
    if (leader !== this.#leader) {
      this.#leader = leader;
      this.#trailer.copy(npc.position);
      this.#right.set(0, 0, 0);
      this.#mode = "inFile";
      this.#thinkAt = 0;
    }
    return leader;
  }

  #follow(npc: Owner, leader: Entity): void {
    const { speed, acceleration, angularSpeed, arriveDistance, spacing } = this.settings(npc);
    const pace = leader.velocity.magnitude;
    going.acceleration = acceleration;
    going.angularSpeed = angularSpeed;
    going.arriveDistance = arriveDistance;
    going.speed = min(speed, max(pace, WALKING_SPEED) + 1);
    if (npc.time >= this.#thinkAt) {
      this.#thinkAt = npc.time + THINK_SECONDS;
      this.#takeSlot(npc, leader);
      const makesRoom = npc.space.hasSides && pace > MOVING_SPEED && this.#makeRoom(npc, leader, pace);
      this.#mode = makesRoom ? "makingRoom" : this.#chooseMode(npc, leader);
      if (this.#mode === "standing") npc.nav.stop();
    } else this.#drag(npc, leader, false);
    if (this.#isWaiting) return;
    const isInFile = this.#mode === "inFile";
    goal.copy(this.#trailer).addScaled(this.#right, this.#aside);
    if (isInFile) going.arriveDistance = this.#behind + (this.#aside > 0 ? spacing / 2 : 0);
    const gap = isInFile
      ? npc.distanceTo(leader) - going.arriveDistance
      : npc.space.flatDistance(npc.position, goal);
    // In steps, so that an agent's settings are not written in every tick.
    going.speed = min(speed, ceil(2 * max(pace + max(gap - 0.5, 0), WALKING_SPEED)) / 2);
    npc.nav.goTo(isInFile ? leader : goal, going);
  }

  get #isWaiting(): boolean {
    return this.#mode === "standing" || this.#mode === "makingRoom";
  }

  #takeSlot(npc: Owner, leader: Entity): void {
    const { distance, spacing } = this.settings(npc);
    const columns = npc.space.hasSides ? this.settings(npc).columns : 1;
    if (!(Number.isInteger(columns) && columns >= 1))
      throw new RangeError(`Its columns must be a whole number, 1 or more, but is ${columns}.`);
    const claim = followSlots.claimOf(npc, this);
    let { slot } = claim?.isHeld && claim.key === leader ? claim : followSlots.claim(npc, this, leader);
    const better = slotInShorterColumn(npc, leader, slot, rankOf(npc, leader, slot, columns));
    if (better >= 0) slot = followSlots.claim(npc, this, leader, better).slot;
    const { row, lengths, neighbor } = rankOf(npc, leader, slot, columns);
    let inRow = 0;
    for (let i = 0; i < columns; i++) if (lengths[i] > row) inRow++;
    const behind = distance + row * spacing;
    const hasChangedRow = behind !== this.#behind;
    this.#behind = behind;
    // One that is alone in its row keeps to the middle.
    this.#aside = inRow > 1 ? ((slot % columns) - (columns - 1) / 2) * spacing : 0;
    this.#drag(npc, leader, hasChangedRow && !this.#isWaiting);
    if (!neighbor) return;
    // Two who have come by different ways may not agree on which side is the right one. Each keeps the side that it is on.
    const apart = goal.copy(npc.position).subtract(neighbor.position).dot(this.#right);
    if (apart * Math.sign(this.#aside) < -SIDE_METRES) this.#right.scale(-1);
  }

  /** With `mayPush`, it also moves away from the leader. */
  #drag(npc: Owner, leader: Entity, mayPush: boolean): void {
    npc.space.flatten(ahead.copy(leader.position).subtract(this.#trailer));
    if (ahead.magnitude <= this.#behind && !mayPush && (this.#right.sqrMagnitude > 0 || !npc.space.hasSides))
      return;
    if (ahead.normalize().sqrMagnitude === 0) npc.space.directionOf(0, ahead);
    this.#trailer.copy(leader.position).addScaled(ahead, -this.#behind);
    npc.space.rightOf(ahead, side);
    this.#right.copy(side.dot(this.#right) < 0 ? side.scale(-1) : side);
  }

  #chooseMode(npc: Owner, leader: Entity): Mode {
    const mode = this.#mode;
    const { status } = npc.nav;
    const isLeaderStill = leader.velocity.magnitude <= MOVING_SPEED;
    if (mode === "makingRoom" && status === "moving") return mode;
    if (this.#isWaiting) {
      const isNear = npc.distanceTo(leader) <= this.#behind + abs(this.#aside) / 2 + SLACK_METRES;
      if (isNear && (isLeaderStill || npc.hasClearLineTo(leader))) return "standing";
    } else if (status === "arrived" && isLeaderStill) return "standing";
    // A slot behind the leader may be in the air, or on another platform.
    if (npc.walker) return "inFile";
    goal.copy(this.#trailer).addScaled(this.#right, this.#aside);
    const isBlocked = mode === "inFormation" && status === "unreachable";
    return !isBlocked && standingPoint(npc, goal, leader) ? "inFormation" : "inFile";
  }

  /** Steps aside if the leader is coming its way, or else backs off. False if it is not in the way. */
  #makeRoom(npc: Owner, leader: Entity, pace: number): boolean {
    npc.space.flatten(ahead.copy(leader.velocity)).normalize();
    npc.space.rightOf(ahead, side);
    goal.copy(npc.position).subtract(leader.position);
    const along = goal.dot(ahead);
    const across = goal.dot(side);
    if (along < 0 || along > ROOM_METRES + pace * ROOM_SECONDS || abs(across) >= ROOM_METRES - 0.2)
      return false;
    const way = across < 0 ? -1 : 1;
    const step = (sign: number, forward: number) =>
      standingPoint(npc, npc.position.clone().addScaled(side, sign).addScaled(ahead, forward), npc.position);
    const spot =
      step(way * (ROOM_METRES + 0.4) - across, 0) ??
      step(-way * (ROOM_METRES + 0.4) - across, 1) ??
      step(0, 3);
    if (spot) npc.nav.goTo(spot, going);
    return spot !== undefined;
  }
}
