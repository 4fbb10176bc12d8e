import { type EventOf, hasElapsed, type SavedForm } from "../machine/index.js";
import {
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
import { common, entityIn, travel } from "./common.js";

const fields = {
  target: param.entity({
    tooltip: "Whom to chase. By default, whoever was just seen, or the current target.",
  }),
  loseAfter: param.number(3, { min: 0, tooltip: "Seconds out of sight until the target is lost." }),
  giveUpDistance: param.number(0, { min: 0, tooltip: "Metres at which the target has escaped. 0 is never." }),
  ...travel(5, 1.5),
  ...common,
};

/**
 * Runs after a target, which it keeps in `npc.target`. With vision, it runs to where it last saw the target.
 * Each time it catches up it sends `Arrived` and completes. It sends `NoTarget`, `TargetLost`,
 * `TargetEscaped` and `Unreachable` once each time they become true.
 */
export class Chase<Owner extends Npc = Npc> extends ConfigurableState<typeof fields, Owner> {
  static readonly params = paramsOf(fields);
  #secondsUnseen = 0;
  #lastOutcome: Outcome | undefined = undefined;

  constructor(options: StateOptions<typeof fields, Owner> = {}) {
    super(fields, options);
  }

  onEnter(npc: Owner, event?: EventOf<Owner>, resumed?: boolean): void {
    super.onEnter(npc);
    this.#secondsUnseen = 0;
    this.#lastOutcome = undefined;
    const inSight = npc.target?.active ? undefined : visionOf(npc)?.nearest;
    npc.target = this.settings(npc).target ?? entityIn(resumed ? undefined : event) ?? inSight ?? npc.target;
  }

  act(npc: Owner, dt: number): void {
    const settings = this.settings(npc);
    npc.target = settings.target ?? npc.target ?? visionOf(npc)?.nearest;
    const outcome = npc.target ? this.#pursue(npc, npc.target, dt) : "NoTarget";
    if (outcome === this.#lastOutcome) return;
    this.#lastOutcome = outcome;
    if (outcome === "Arrived") this.finish(npc, outcome);
    else if (outcome) this.send(outcome);
  }

  onExit(npc: Owner): void {
    npc.nav.stop();
  }

  saveAndLoad(form: SavedForm): void {
    super.saveAndLoad(form);
    this.#secondsUnseen = form.field("unseen", this.#secondsUnseen);
    this.#lastOutcome = form.field("reported", this.#lastOutcome);
  }

  #pursue(npc: Owner, target: Entity, dt: number): Outcome | undefined {
    const settings = this.settings(npc);
    const eyes = visionOf(npc, target);
    const hidden = eyes !== undefined && !eyes.pending && !eyes.sees(target);
    this.#secondsUnseen = hidden ? this.#secondsUnseen + dt : 0;
    const lost = !target.active || (hidden && hasElapsed(this.#secondsUnseen, settings.loseAfter));
    if (lost || (settings.giveUpDistance > 0 && npc.distanceTo(target) >= settings.giveUpDistance)) {
      npc.nav.stop();
      return lost ? "TargetLost" : "TargetEscaped";
    }
    // An NPC that was only told of the target has no sighting. It follows the target itself until it gives up.
    const goal: Place = (hidden && eyes.lastSeen(target)?.position) || target;
    npc.nav.goTo(goal, settings);
    const { status } = npc.nav;
    if (status === "pending") return this.#lastOutcome === "Unreachable" ? this.#lastOutcome : undefined;
    if (status === "unreachable") return "Unreachable";
    return status === "arrived" && goal === target ? "Arrived" : undefined;
  }
}
