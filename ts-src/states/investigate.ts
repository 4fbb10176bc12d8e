import { type EventOf, hasElapsed, type SavedForm } from "../machine/index.js";
import { Quaternion, Vector3 } from "../math/index.js";
import { ConfigurableState, type Npc, type Place, param, paramsOf, type StateOptions } from "../npc/index.js";
import { common, positionIn, travel } from "./common.js";
import { isOnItsWay } from "./on-its-way.js";

const fields = {
  place: param.place({
    tooltip: "Where to look. By default, where the event happened, or the newest lead.",
  }),
  seconds: param.number(3, { min: 0, tooltip: "How long it looks round once there." }),
  sweep: param.number(70, { min: 0, max: 180, tooltip: "Degrees that it turns to each side." }),
  ...travel(2.5, 1),
  ...common,
};

const lookRotation = new Quaternion();

/**
 * Walks to a noise or a sighting, looks to both sides, and completes. A newer lead becomes its goal. It sends
 * `Arrived`, or `Unreachable` and looks from where it stands, or `NoTarget` if there is nothing to investigate.
 */
export class Investigate<Owner extends Npc = Npc> extends ConfigurableState<typeof fields, Owner> {
  /** Its settings as a group of params, so that the Inspector shows them. Pass any defaults that you want changed. */
  static readonly params = paramsOf(fields);
  #place: Place | undefined = undefined;
  /** Seconds spent looking round, or -1 on the way. */
  #secondsLooking = -1;
  #arrivalYaw = 0;
  #done = false;
  /** When it last took up a lead. A lead from after this time becomes its goal. */
  #leadTime = -1;
  #isPlacePicked = false;

  constructor(options: StateOptions<typeof fields, Owner> = {}) {
    super(fields, options);
  }

  onEnter(npc: Owner, event?: EventOf<Owner>, resumed?: boolean): void {
    super.onEnter(npc);
    if (!resumed || this.#done) {
      const known = npc.lastKnown();
      // A noise or a message is investigated once.
      const isFresh = known && (known.by === "sight" || known.time > this.#leadTime);
      const position = positionIn(event) ?? (isFresh ? known.position : undefined);
      const picked = this.pick(npc, "place");
      this.#place = picked ?? (position && Vector3.from(position));
      this.#isPlacePicked = picked !== undefined;
      this.#leadTime = npc.time;
      // The state that follows, such as a Search, must not go back to something older.
      const told = positionIn(event);
      if (told && !npc.lead?.position.equals(told)) npc.alertTo(told);
    }
    this.#secondsLooking = -1;
    this.#done = false;
  }

  onEvent(_npc: Owner, event: EventOf<Owner>): void {
    const noise = (event as { readonly type: unknown }).type === "Heard" && positionIn(event);
    if (!noise || this.#done) return;
    this.#place = Vector3.from(noise);
    this.#secondsLooking = -1;
  }

  act(npc: Owner, dt: number): void {
    if (this.#done) return;
    const settings = this.settings(npc);
    const { lead } = npc;
    if (lead && lead.time > this.#leadTime && !settings.place && !this.#isPlacePicked) {
      this.#leadTime = lead.time;
      this.#place = lead.position;
      this.#secondsLooking = -1;
    }
    const goal = settings.place ?? this.#place;
    if (goal && this.#secondsLooking < 0) {
      npc.nav.goTo(goal, settings);
      const { status } = npc.nav;
      if (status === "pending" || status === "moving") return;
      npc.nav.stop();
      this.#secondsLooking = 0;
      this.#arrivalYaw = npc.space.yawOf(npc.rotation);
      this.send(status === "arrived" ? "Arrived" : "Unreachable");
      return;
    }
    this.#secondsLooking += dt;
    this.#done = !goal || hasElapsed(this.#secondsLooking, settings.seconds);
    if (this.#done) this.finish(npc, goal ? undefined : "NoTarget");
    else {
      const side = Math.fround(Math.sin((2 * Math.PI * this.#secondsLooking) / settings.seconds));
      // In side view it cannot turn a little, so it looks behind instead.
      const behind = settings.sweep > 0 && side < -0.5 ? 180 : 0;
      const turn = npc.space.hasSides ? settings.sweep * side : behind;
      npc.body.setRotation(npc.space.facing(this.#arrivalYaw + turn, lookRotation));
    }
  }

  canWait(npc: Owner): boolean | number {
    if (this.#done || this.#secondsLooking >= 0) return this.#done;
    const settings = this.settings(npc);
    const { lead } = npc;
    if (lead && lead.time > this.#leadTime && !settings.place && !this.#isPlacePicked) return false;
    return isOnItsWay(npc, settings.place ?? this.#place, settings);
  }

  onExit(npc: Owner): void {
    npc.nav.stop();
  }

  saveAndLoad(form: SavedForm): void {
    super.saveAndLoad(form);
    this.#place = form.field("lead", this.#place);
    this.#secondsLooking = form.field("looked", this.#secondsLooking);
    this.#arrivalYaw = form.field("yaw", this.#arrivalYaw);
    this.#done = form.field("done", this.#done);
    this.#leadTime = form.field("leadTime", this.#leadTime);
    this.#isPlacePicked = form.field("placePicked", this.#isPlacePicked);
  }
}
