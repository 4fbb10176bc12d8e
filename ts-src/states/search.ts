import { type EventOf, hasElapsed, type SavedForm } from "../machine/index.js";
import { Vector3 } from "../math/index.js";
import {
  ConfigurableState,
  type Npc,
  param,
  paramsOf,
  positionOf,
  type StateOptions,
  visionOf,
} from "../npc/index.js";
import { common, positionIn, travel } from "./common.js";
import { roam } from "./roam.js";

const fields = {
  center: param.place({
    tooltip: "Where to search. By default, where the event happened, or the last sighting, or here.",
  }),
  radius: param.number(6, { min: 0, tooltip: "In metres." }),
  seconds: param.number(10, { min: 0, tooltip: "How long until it gives up." }),
  pause: param.number(0.8, { min: 0, tooltip: "Seconds to stand at each point, on average." }),
  ...travel(3, 0.5),
  ...common,
};

/** Goes to where a target was last known to be, searches the area round it for `seconds`, and completes. */
export class Search<Owner extends Npc = Npc> extends ConfigurableState<typeof fields, Owner> {
  static readonly params = paramsOf(fields);
  #center = new Vector3();
  #elapsed = 0;
  #pauseLeft = 0;
  #done = false;

  constructor(options: StateOptions<typeof fields, Owner> = {}) {
    super(fields, options);
  }

  onEnter(npc: Owner, event?: EventOf<Owner>, resumed?: boolean): void {
    super.onEnter(npc);
    const settings = this.settings(npc);
    if (!resumed || this.#done) {
      const sighting = visionOf(npc, npc.target)?.lastSeen(npc.target);
      const center = this.pick(npc, "center") ?? positionIn(event) ?? sighting?.position ?? npc.position;
      this.#center.copy(positionOf(center));
      this.#elapsed = 0;
    }
    this.#pauseLeft = -1;
    this.#done = false;
    npc.nav.goTo(settings.center ?? this.#center, settings);
  }

  act(npc: Owner, dt: number): void {
    if (this.#done) return;
    const settings = this.settings(npc);
    this.#elapsed += dt;
    this.#done = hasElapsed(this.#elapsed, settings.seconds);
    if (this.#done) {
      npc.nav.stop();
      this.finish(npc);
    } else this.#pauseLeft = roam(npc, settings.center ?? this.#center, settings, this.#pauseLeft, dt);
  }

  onExit(npc: Owner): void {
    npc.nav.stop();
  }

  saveAndLoad(form: SavedForm): void {
    super.saveAndLoad(form);
    this.#center = form.field("lead", this.#center);
    this.#elapsed = form.field("elapsed", this.#elapsed);
    this.#pauseLeft = form.field("rest", this.#pauseLeft);
    this.#done = form.field("done", this.#done);
  }
}
