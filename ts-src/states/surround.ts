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
  visionOf,
} from "../npc/index.js";
import { common, travel } from "./common.js";
import { RINGS_METRES, ringSlots, ringsRound } from "./ring-slots.js";

const fields = {
  target: param.entity({
    tooltip: "Whom to surround. By default, whoever was just seen, or the current target.",
  }),
  radius: param.number(3.5, { min: 1, tooltip: "Metres from the target to the innermost ring." }),
  turnRate: param.number(10, { min: 0, tooltip: "How fast it turns to its target. 0 is not at all." }),
  loseAfter: param.number(5, { min: 0, tooltip: "Seconds behind a wall until the target is lost." }),
  ...travel(4, 0.3),
  ...common,
};

const THINK_SECONDS = 0.4;
/** It takes a slot when it is this near to the outermost ring. */
const JOIN_METRES = 1.5;
/** The slots stay where they are while the target moves less than this. */
const MOVED_METRES = 0.3;

const slotPosition = new Vector3();
/** One object for every call of `nav.goTo`, which copies it. */
const going = { speed: 0, acceleration: 0, angularSpeed: 0, arriveDistance: 0 };

/**
 * Takes a slot in a ring round a target, and keeps it as the target moves. All who surround one target spread out round
 * it, and face it. It sends `NoTarget`, `TargetLost` and `Unreachable` once each time they become true.
 */
export class Surround<Owner extends Npc = Npc> extends ConfigurableState<typeof fields, Owner> {
  /** Its settings as a group of params, so that the Inspector shows them. Pass any defaults that you want changed. */
  static readonly params = paramsOf(fields);
  #thinkAt = 0;
  /** By `npc.time`: when it last had a clear line to the target. */
  #clearAt = 0;
  #isHidden = false;
  /** Where the target was when the slot was last tested for walls. */
  #testedAt = new Vector3();
  #lastOutcome: Outcome | undefined = undefined;

  constructor(options: StateOptions<typeof fields, Owner> = {}) {
    super(fields, options);
  }

  onEnter(npc: Owner, event?: EventOf<Owner>, resumed?: boolean): void {
    super.onEnter(npc);
    this.#thinkAt = 0;
    this.#clearAt = npc.time;
    this.#lastOutcome = undefined;
    if (!this.settings(npc).target) npc.chooseTarget(resumed ? undefined : event);
  }

  act(npc: Owner): void {
    const target = this.settings(npc).target ?? npc.chooseTarget();
    const outcome = target?.active
      ? this.#surround(npc, target)
      : (target ?? npc.target)
        ? "TargetLost"
        : "NoTarget";
    if (outcome === "TargetLost" || outcome === "NoTarget") {
      ringSlots.claimOf(npc, this)?.release();
      npc.nav.stop();
    }
    if (outcome && outcome !== this.#lastOutcome) this.sendFailure(outcome);
    this.#lastOutcome = outcome;
  }

  onExit(npc: Owner): void {
    npc.nav.stop();
  }

  saveAndLoad(form: SavedForm): void {
    super.saveAndLoad(form);
    this.#thinkAt = form.field("thinkAt", this.#thinkAt);
    this.#clearAt = form.field("clearAt", this.#clearAt);
    this.#isHidden = form.field("hidden", this.#isHidden);
    this.#testedAt = form.field("testedAt", this.#testedAt);
    this.#lastOutcome = form.field("reported", this.#lastOutcome);
  }

  #surround(npc: Owner, target: Entity): "TargetLost" | "Unreachable" | undefined {
    const settings = this.settings(npc);
    if (npc.time >= this.#thinkAt) this.#think(npc, target, settings.radius);
    if (this.#isHidden && visionOf(npc) && hasElapsed(npc.time - this.#clearAt, settings.loseAfter))
      return "TargetLost";
    const claim = ringSlots.claimOf(npc, this);
    if (claim?.isHeld && claim.key === target) {
      npc.nav.goTo(ringsRound(npc, target, settings.radius).locate(claim.slot, slotPosition), settings);
      if (settings.turnRate > 0) npc.body.turnTowards(target, settings.turnRate);
      return undefined;
    }
    going.speed = settings.speed;
    going.acceleration = settings.acceleration;
    going.angularSpeed = settings.angularSpeed;
    going.arriveDistance = this.#isHidden ? settings.radius / 2 : settings.radius;
    npc.nav.goTo(target, going);
    const { status } = npc.nav;
    if (status !== "moving" && settings.turnRate > 0) npc.body.turnTowards(target, settings.turnRate);
    const stillCutOff = status === "pending" && this.#lastOutcome === "Unreachable";
    return status === "unreachable" || stillCutOff ? "Unreachable" : undefined;
  }

  #think(npc: Owner, target: Entity, radius: number): void {
    this.#thinkAt = npc.time + THINK_SECONDS;
    this.#isHidden = !npc.hasClearLineTo(target);
    if (!this.#isHidden) this.#clearAt = npc.time;
    const claim = ringSlots.claimOf(npc, this);
    const own = claim?.isHeld && claim.key === target ? claim.slot : -1;
    const isCutOff = npc.nav.status === "unreachable";
    const hasMoved = npc.space.distance(this.#testedAt, target.position) > MOVED_METRES;
    if (hasMoved) this.#testedAt.copy(target.position);
    // From behind a wall, its bearing says nothing of the side by which it will come.
    const isNear =
      npc.distanceTo(target) <= radius + RINGS_METRES + JOIN_METRES && (own >= 0 || !this.#isHidden);
    const slot = isNear && !isCutOff ? ringsRound(npc, target, radius).choose(own, hasMoved) : -1;
    if (slot >= 0) ringSlots.claim(npc, this, target, slot);
    else claim?.release();
  }
}
