import type { EventOf, SavedForm } from "../machine/index.js";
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

const fields = { place: param.place({ tooltip: "Where to go." }), ...travel(3.5, 0.5), ...common };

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
  static readonly params = paramsOf(fields);
  #pickedPlace: Place | undefined = undefined;
  #done = false;

  constructor(options: StateOptions<typeof fields, Owner> = {}) {
    super(fields, options);
  }

  onEnter(npc: Owner, _event?: EventOf<Owner>, resumed?: boolean): void {
    super.onEnter(npc);
    if (!resumed || this.#done) this.#pickedPlace = this.pick(npc, "place");
    this.#done = false;
  }

  act(npc: Owner): void {
    if (this.#done) return;
    const settings = this.settings(npc);
    const goal = settings.place ?? this.#pickedPlace ?? this.fallback(npc);
    if (goal) npc.nav.goTo(goal, settings);
    const outcome = goal ? outcomes[npc.nav.status] : "NoTarget";
    if (!outcome) return;
    this.#done = true;
    npc.nav.stop();
    this.finish(npc, outcome);
  }

  onExit(npc: Owner): void {
    npc.nav.stop();
  }

  saveAndLoad(form: SavedForm): void {
    super.saveAndLoad(form);
    this.#pickedPlace = form.field("picked", this.#pickedPlace);
    this.#done = form.field("done", this.#done);
  }

  /** Where to go when no setting gives a place. */
  protected fallback(_npc: Owner): Place | undefined {
    return undefined;
  }
}

/** A `GoTo` whose place is, by default, `npc.home`. */
export class ReturnHome<Owner extends Npc = Npc> extends GoTo<Owner> {
  protected fallback(npc: Owner): Place {
    return npc.home;
  }
}
