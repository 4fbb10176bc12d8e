import type { EventOf, SavedForm } from "../machine/index.js";
import { Vector3 } from "../math/index.js";
import {
  ConfigurableState,
  type NavStatus,
  type Npc,
  type Outcome,
  type Place,
  param,
  paramsOf,
  type StateOptions,
} from "../npc/index.js";
import { common, travel } from "./common.js";
import { isOnItsWay } from "./on-its-way.js";

const fields = { place: param.place({ tooltip: "Where to go." }), ...travel(3.5, 0.5), ...common };

/** A body that has not turned in this time cannot, as when the game has it. */
const MAX_TURN_SECONDS = 3;
const TURN_RATE = 6;

const outcomes: Partial<Record<NavStatus, Outcome>> = {
  arrived: "Arrived",
  unreachable: "Unreachable",
  lost: "TargetLost",
};

/**
 * Walks to a place. It sends `Arrived`, `Unreachable`, `TargetLost` or `NoTarget`, and completes in each case,
 * so that a sequence never hangs on it.
 */
export class GoTo<Owner extends Npc = Npc> extends ConfigurableState<typeof fields, Owner> {
  /** Its settings as a group of params, so that the Inspector shows them. Pass any defaults that you want changed. */
  static readonly params = paramsOf(fields);
  #pickedPlace: Place | undefined = undefined;
  #done = false;
  /** When it began to turn at its place, or -1 until then. */
  #arrivedAt = -1;

  constructor(options: StateOptions<typeof fields, Owner> = {}) {
    super(fields, options);
  }

  onEnter(npc: Owner, _event?: EventOf<Owner>, resumed?: boolean): void {
    super.onEnter(npc);
    if (!resumed || this.#done) this.#pickedPlace = this.pick(npc, "place");
    this.#done = false;
    this.#arrivedAt = -1;
  }

  act(npc: Owner): void {
    if (this.#done) return;
    const settings = this.settings(npc);
    const place = settings.place ?? this.#pickedPlace;
    let outcome: Outcome | undefined = "Arrived";
    if (this.#arrivedAt < 0) {
      const goal = place ?? this.fallback(npc);
      if (goal) npc.nav.goTo(goal, settings);
      outcome = goal ? outcomes[npc.nav.status] : "NoTarget";
      if (!outcome) return;
      npc.nav.stop();
    }
    const isHome = outcome === "Arrived" && !place && this.fallback(npc) === npc.home;
    const yaw = isHome ? npc.homeYaw : undefined;
    if (yaw !== undefined && !this.#turnTo(npc, yaw)) return;
    this.#done = true;
    this.finish(npc, outcome);
  }

  canWait(npc: Owner): boolean | number {
    if (this.#done || this.#arrivedAt >= 0) return this.#done;
    const settings = this.settings(npc);
    return isOnItsWay(npc, settings.place ?? this.#pickedPlace ?? this.fallback(npc), settings);
  }

  onExit(npc: Owner): void {
    npc.nav.stop();
  }

  saveAndLoad(form: SavedForm): void {
    super.saveAndLoad(form);
    this.#pickedPlace = form.field("picked", this.#pickedPlace);
    this.#done = form.field("done", this.#done);
    this.#arrivedAt = form.field("arrivedAt", this.#arrivedAt);
  }

  /** Where to go when no setting gives a place. */
  protected fallback(_npc: Owner): Place | undefined {
    return undefined;
  }

  /** Returns true once it faces that way, or has tried for long enough. */
  #turnTo(npc: Owner, yaw: number): boolean {
    const wanted = npc.space.facing(yaw);
    const degrees = npc.rotation.angleTo(wanted);
    if (this.#arrivedAt < 0) this.#arrivedAt = npc.time;
    if (degrees < 0.1 || npc.time - this.#arrivedAt > MAX_TURN_SECONDS) return true;
    if (degrees < 3) npc.body.setRotation(wanted);
    else npc.body.face(wanted.rotate(Vector3.forward), TURN_RATE);
    return false;
  }
}

/** A `GoTo` whose place is, by default, `npc.home`. There it also turns to `npc.homeYaw`, before it sends `Arrived`. */
export class ReturnHome<Owner extends Npc = Npc> extends GoTo<Owner> {
  protected fallback(npc: Owner): Place {
    return npc.home;
  }
}
