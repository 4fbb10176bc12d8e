import { type EventOf, hasElapsed, type SavedForm } from "../machine/index.js";
import {
  type Approach,
  ConfigurableState,
  type Entity,
  type Npc,
  type Outcome,
  type Place,
  param,
  paramsOf,
  type StateOptions,
  visionOf,
} from "../npc/index.js";
import { common, throughWalls, travel } from "./common.js";

const fields = {
  target: param.entity({
    tooltip: "Whom to chase. By default, whoever was just seen, or the current target.",
  }),
  loseAfter: param.number(3, { min: 0, tooltip: "Seconds out of sight until the target is lost." }),
  giveUpDistance: param.number(0, { min: 0, tooltip: "Metres at which the target has escaped. 0 is never." }),
  throughWalls,
  ...travel(5, 1.5),
  ...common,
};

/** It stops within this share of the range of the attack that follows, and has caught up within the second. */
const STOP_SHARE = 0.7;
const REACH_SHARE = 0.98;
/** On the way, it has caught up once it is within this share of that range, and all but touches its target. */
const CLOSE_SHARE = 0.9;
const TOUCHING_METRES = 1.25;
/** Without a clear line it comes ever nearer, down to this many metres. */
const NEAREST_METRES = 0.5;
/** While it cannot get nearer, it looks this often at whether the target is in reach. */
const RECHECK_SECONDS = 0.25;

/** One object for every call of `nav.goTo`, which copies it. */
const going = { speed: 0, acceleration: 0, angularSpeed: 0, arriveDistance: 0 };

/**
 * Runs after a target, which `npc.chooseTarget` picks. With vision, it runs to where it last knew the target to be.
 * Each time the target is in reach, with a clear line, it sends `Arrived` and completes. It sends `NoTarget`,
 * `TargetLost`, `TargetEscaped` and `Unreachable` once each time they become true.
 */
export class Chase<Owner extends Npc = Npc> extends ConfigurableState<typeof fields, Owner> {
  /** Its settings as a group of params, so that the Inspector shows them. Pass any defaults that you want changed. */
  static readonly params = paramsOf(fields);
  #secondsUnseen = 0;
  #lastOutcome: Outcome | undefined = undefined;
  /** Its last catch, and the range of the attack that its catches lead to, once it has seen one. */
  #approach: Approach | undefined = undefined;
  #attackRange = Infinity;
  /** The share of its arrive distance at which it stops. It shrinks while a wall is in the way. */
  #closeness = 1;
  #recheckAt = 0;

  constructor(options: StateOptions<typeof fields, Owner> = {}) {
    super(fields, options);
  }

  onEnter(npc: Owner, event?: EventOf<Owner>, resumed?: boolean): void {
    super.onEnter(npc);
    this.#secondsUnseen = 0;
    this.#lastOutcome = undefined;
    this.#closeness = 1;
    this.#recheckAt = 0;
    this.#attackRange = this.#approach?.attackRange ?? this.#attackRange;
    const { target } = this.settings(npc);
    if (target) npc.target = target;
    else npc.chooseTarget(resumed ? undefined : event);
  }

  act(npc: Owner, dt: number): void {
    const before = npc.target;
    const named = this.settings(npc).target;
    if (named) npc.target = named;
    const target = named ?? npc.chooseTarget();
    if (before && npc.target !== before) {
      this.#secondsUnseen = 0;
      this.#closeness = 1;
    }
    if (!target) npc.nav.stop();
    const outcome = target ? this.#pursue(npc, target, dt) : npc.target ? "TargetLost" : "NoTarget";
    if (outcome === this.#lastOutcome) return;
    this.#lastOutcome = outcome;
    if (outcome === "Arrived" && target) {
      npc.approach = this.#approach = { ...going, onlyThisTick: true, target, attackRange: undefined };
      this.finish(npc, outcome);
    } else if (outcome && outcome !== "Arrived") this.sendFailure(outcome);
  }

  onExit(npc: Owner): void {
    npc.nav.stop();
  }

  saveAndLoad(form: SavedForm): void {
    super.saveAndLoad(form);
    this.#secondsUnseen = form.field("unseen", this.#secondsUnseen);
    this.#lastOutcome = form.field("reported", this.#lastOutcome);
    this.#approach = form.field("approach", this.#approach);
    this.#attackRange = form.field("attackRange", this.#attackRange);
    this.#closeness = form.field("closeness", this.#closeness);
    this.#recheckAt = form.field("recheckAt", this.#recheckAt);
  }

  #pursue(npc: Owner, target: Entity, dt: number): Outcome | undefined {
    const settings = this.settings(npc);
    const eyes = visionOf(npc, target);
    const hidden = eyes !== undefined && !eyes.pending && !eyes.sees(target);
    const known = hidden ? npc.lastKnown(target) : undefined;
    // A noise from the target, or a message about it, is as good as a glimpse.
    const sinceKnown = known && known.by !== "sight" ? npc.time - known.time : Infinity;
    this.#secondsUnseen = hidden ? Math.min(this.#secondsUnseen + dt, sinceKnown) : 0;
    const lost = !target.active || (hidden && hasElapsed(this.#secondsUnseen, settings.loseAfter));
    if (lost && !settings.target && eyes?.detected) {
      const next = npc.chooseTarget({ type: "Detected", payload: { entity: eyes.detected } });
      this.#secondsUnseen = next === target ? this.#secondsUnseen : 0;
      if (next && next !== target) return undefined;
    }
    if (lost || (settings.giveUpDistance > 0 && npc.distanceTo(target) >= settings.giveUpDistance)) {
      npc.nav.stop();
      return lost ? "TargetLost" : "TargetEscaped";
    }
    // An NPC that was only told whom to chase follows the target itself, until it gives up.
    const goal: Place = known?.position ?? target;
    going.speed = settings.speed;
    going.acceleration = settings.acceleration;
    going.angularSpeed = settings.angularSpeed;
    going.arriveDistance =
      this.#closeness * Math.min(settings.arriveDistance, STOP_SHARE * this.#attackRange);
    // To see round the corner where the target went, it goes all the way there.
    if (known) going.arriveDistance = Math.min(going.arriveDistance, npc.space.usualBody.radius);
    npc.nav.goTo(goal, going);
    const { status } = npc.nav;
    if (status === "pending") return this.#lastOutcome === "Unreachable" ? this.#lastOutcome : undefined;
    if (status === "moving")
      return goal === target && this.#isCloseEnough(npc, target) ? "Arrived" : undefined;
    if (goal === target) return this.#outcomeWhenStopped(npc, target, status === "arrived");
    return status === "unreachable" ? "Unreachable" : undefined;
  }

  /** An attack of short range asks for a place that the two bodies may leave no room for. */
  #isCloseEnough(npc: Owner, target: Entity): boolean {
    if (this.#attackRange === Infinity || this.#closeness < 1) return false;
    const reach = Math.min(CLOSE_SHARE * this.#attackRange, TOUCHING_METRES);
    return npc.distanceTo(target) <= reach && (this.settings(npc).throughWalls || npc.hasClearLineTo(target));
  }

  #outcomeWhenStopped(npc: Owner, target: Entity, arrived: boolean): Outcome | undefined {
    const last = this.#lastOutcome;
    if (npc.time < this.#recheckAt && last !== undefined) return last;
    this.#recheckAt = npc.time + RECHECK_SECONDS;
    const { arriveDistance, throughWalls } = this.settings(npc);
    // A target on a table, or behind a low fence, is in reach although no path leads there.
    const guess = arrived ? Infinity : 2 * arriveDistance;
    const reach = this.#attackRange < Infinity ? REACH_SHARE * this.#attackRange : guess;
    const inRange = npc.distanceTo(target) <= reach;
    if (inRange && (throughWalls || npc.hasClearLineTo(target))) return "Arrived";
    if (!arrived) return "Unreachable";
    // In the second row of a crowd, it waits for a place.
    if (
      !inRange &&
      npc.space.flatDistance(npc.position, target.position) > going.arriveDistance + NEAREST_METRES
    )
      return undefined;
    if (going.arriveDistance <= NEAREST_METRES) return "Unreachable";
    this.#closeness /= 2;
    return undefined;
  }
}
