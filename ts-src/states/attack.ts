import { type EventOf, hasElapsed, type SavedForm } from "../machine/index.js";
import { Vector3 } from "../math/index.js";
import {
  ConfigurableState,
  type Entity,
  type Npc,
  type Outcome,
  param,
  paramsOf,
  type StateOptions,
} from "../npc/index.js";
import { common, throughWalls } from "./common.js";

const fields = {
  target: param.entity({ tooltip: "Whom to attack. By default, the NPC's current target." }),
  range: param.number(3, { min: 0, tooltip: "Metres between the two pivots." }),
  angle: param.number(120, {
    min: 0,
    max: 360,
    tooltip: "The whole width in front in which a blow lands, in degrees.",
  }),
  turnRate: param.number(10, { min: 0, tooltip: "How fast it turns to its target. 0 is not at all." }),
  follow: param.boolean(true, { tooltip: "After a Chase, it keeps up with a target that moves." }),
  throughWalls,
  windUp: param.number(0.4, { min: 0, tooltip: "Seconds from the start of a swing to its landing." }),
  cooldown: param.number(1, { min: 0, tooltip: "Seconds from the end of a swing to the next." }),
  damage: param.number(10, { tooltip: "What the game is told with each blow that lands, in its own units." }),
  swings: param.integer(0, { min: 0, tooltip: "It completes after this many swings. 0 is never." }),
  animation: param.text("", { tooltip: "The Animator state to blend to at each swing, if any." }),
  next: common.next,
};

/** In m/s. A target that is slower than this stands. */
const MOVING_SPEED = 0.5;
/** Nearer than this on the ground plane, as when one is above the other, there is no way to face. */
const OVERLAP_METRES = 0.1;
/** While a wall is in the way, it looks this often for a clear line. */
const RECHECK_SECONDS = 0.25;
/** A target that it follows has not escaped until it has been out of range for this long, or by this much. */
const KEEP_UP_SECONDS = 1.5;
const KEEP_UP_METRES = 2;
/** An attacker that others have pushed this far out of range steps back in. */
const PUSHED_METRES = 0.5;

const offset = new Vector3();
const heading = new Vector3();

/**
 * Turns to a target and swings at it, and emits `Attack` for each swing that lands. A blow needs range, facing and a
 * clear line. Once the target is out of reach it sends `TargetEscaped`, `TargetLost` or `NoTarget`, and completes. In
 * a chart, a swing holds off its exit.
 */
export class Attack<Owner extends Npc = Npc> extends ConfigurableState<typeof fields, Owner> {
  /** Its settings as a group of params, so that the Inspector shows them. Pass any defaults that you want changed. */
  static readonly params = paramsOf(fields);
  /** Seconds into the swing, or -1 between swings. */
  #swingSeconds = -1;
  /** By `npc.time`, so that leaving the state does not cut the cooldown short. */
  #lastSwingAt: number | undefined = undefined;
  #swingsMade = 0;
  #done = false;
  #isFollowing = false;
  #recheckAt = 0;
  #secondsOutOfRange = 0;

  constructor(options: StateOptions<typeof fields, Owner> = {}) {
    super(fields, options);
  }

  onEnter(npc?: Owner, event?: EventOf<Owner>, resumed?: boolean): void {
    this.#swingSeconds = -1;
    this.#swingsMade = 0;
    this.#done = false;
    this.#isFollowing = false;
    this.#recheckAt = 0;
    this.#secondsOutOfRange = 0;
    if (!npc) return;
    const named = this.settings(npc).target;
    if (event && !resumed && !named && !npc.target?.active) npc.chooseTarget(event);
    // At once, so that an NPC at a run does not brake for a tick.
    const target = named ?? npc.target;
    if (target?.active) this.#follow(npc, target);
  }

  reason(npc: Owner, dt: number): void {
    const settings = this.settings(npc);
    // A swing that has begun stays with its target.
    const target = settings.target ?? (this.#swingSeconds >= 0 ? npc.target : npc.chooseTarget());
    const isThere = target?.active === true;
    if (isThere) {
      if (settings.turnRate > 0) npc.body.turnTowards(target, settings.turnRate);
      this.#follow(npc, target);
    }
    const inRange = isThere && npc.distanceTo(target) <= settings.range;
    this.#secondsOutOfRange = inRange ? 0 : this.#secondsOutOfRange + dt;
    if (this.#swingSeconds >= 0) {
      this.#swingSeconds += dt;
      if (!hasElapsed(this.#swingSeconds, settings.windUp)) return;
      this.#swingSeconds = -1;
      this.#lastSwingAt = npc.time;
      if (inRange && this.#isFacing(npc, target) && this.#hasLine(npc, target)) {
        (npc as Npc).emit("Attack", { target, damage: settings.damage });
      }
      if (settings.swings > 0 && ++this.#swingsMade % settings.swings === 0) this.finish(npc);
    } else if (!inRange) {
      if (isThere && this.#isKeepingUp(npc, target)) return;
      this.#giveUp(npc, isThere ? "TargetEscaped" : (target ?? npc.target) ? "TargetLost" : "NoTarget");
    } else if (
      this.#lastSwingAt === undefined ||
      hasElapsed(npc.time - this.#lastSwingAt, settings.cooldown)
    ) {
      if (npc.time < this.#recheckAt || !this.#isFacing(npc, target)) return;
      if (this.#hasLine(npc, target)) this.#beginSwing(npc);
      else {
        this.#recheckAt = npc.time + RECHECK_SECONDS;
        this.#giveUp(npc, "TargetEscaped");
      }
    }
  }

  onExit(npc: Owner): void {
    this.#stopFollowing(npc);
  }

  canExit(): boolean {
    return this.#swingSeconds < 0;
  }

  saveAndLoad(form: SavedForm): void {
    super.saveAndLoad(form);
    this.#swingSeconds = form.field("swung", this.#swingSeconds);
    this.#lastSwingAt = form.field("lastSwingAt", this.#lastSwingAt);
    this.#swingsMade = form.field("swings", this.#swingsMade);
    this.#done = form.field("done", this.#done);
    this.#isFollowing = form.field("following", this.#isFollowing);
    this.#recheckAt = form.field("recheckAt", this.#recheckAt);
    this.#secondsOutOfRange = form.field("outOfRange", this.#secondsOutOfRange);
  }

  #beginSwing(npc: Owner): void {
    this.#done = false;
    this.#swingSeconds = 0;
    this.animate(npc);
  }

  #giveUp(npc: Owner, outcome: Outcome): void {
    this.#stopFollowing(npc);
    if (!this.#done) this.finish(npc, outcome);
    this.#done = true;
  }

  #follow(npc: Owner, target: Entity): void {
    const { follow, range } = this.settings(npc);
    const { approach } = npc;
    if (approach === undefined) return;
    if (approach.target === target) approach.attackRange ??= range;
    if (!follow || this.#done) return;
    // Another state may be moving the NPC.
    const { status } = npc.nav;
    if (!this.#isFollowing && status !== "idle") return;
    const isTargetMoving = target.velocity.sqrMagnitude > MOVING_SPEED * MOVING_SPEED;
    const beyondRange = npc.distanceTo(target) - range;
    const wasPushed = beyondRange > 0 && beyondRange <= PUSHED_METRES;
    if (!isTargetMoving && !wasPushed && !(this.#isFollowing && status === "moving"))
      this.#stopFollowing(npc);
    else {
      this.#isFollowing = true;
      npc.nav.goTo(target, approach);
    }
  }

  #isKeepingUp(npc: Owner, target: Entity): boolean {
    if (!this.#isFollowing || this.#secondsOutOfRange >= KEEP_UP_SECONDS) return false;
    return npc.distanceTo(target) <= this.settings(npc).range + KEEP_UP_METRES;
  }

  #stopFollowing(npc: Owner): void {
    if (this.#isFollowing) npc.nav.stop();
    this.#isFollowing = false;
  }

  #isFacing(npc: Owner, target: Entity): boolean {
    const { angle } = this.settings(npc);
    npc.space.flatten(offset.copy(target.position).subtract(npc.position));
    if (angle >= 360 || offset.magnitude < OVERLAP_METRES) return true;
    return npc.space.flatten(heading.copy(npc.forward)).angleTo(offset) <= angle / 2;
  }

  #hasLine(npc: Owner, target: Entity): boolean {
    return this.settings(npc).throughWalls || npc.hasClearLineTo(target);
  }
}
