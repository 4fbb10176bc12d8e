import { hasElapsed, type SavedForm } from "../machine/index.js";
import {
  ConfigurableState,
  type Npc,
  type Outcome,
  param,
  paramsOf,
  type StateOptions,
} from "../npc/index.js";
import { common } from "./common.js";

const fields = {
  target: param.entity({ tooltip: "Whom to attack. By default, the NPC's current target." }),
  range: param.number(3, {
    min: 0,
    tooltip: "Metres. Keep it 1.5 above the arrive distance of the approach.",
  }),
  windUp: param.number(0.4, { min: 0, tooltip: "Seconds from the start of a swing to its landing." }),
  cooldown: param.number(1, { min: 0, tooltip: "Seconds from the end of a swing to the next." }),
  damage: param.number(10),
  animation: param.text("", { tooltip: "The Animator state to blend to at each swing, if any." }),
  next: common.next,
};

/**
 * Swings at a target in range, and emits `Attack` for each swing that lands. Once the target is out of reach
 * it sends `TargetEscaped`, `TargetLost` or `NoTarget`, and completes. In a chart, a swing holds off its exit.
 */
export class Attack<Owner extends Npc = Npc> extends ConfigurableState<typeof fields, Owner> {
  static readonly params = paramsOf(fields);
  /** Seconds into the swing, or -1 between swings. */
  #swingSeconds = -1;
  /** By `npc.time`, so that leaving the state does not cut the cooldown short. */
  #lastSwingAt: number | undefined = undefined;
  #done = false;

  constructor(options: StateOptions<typeof fields, Owner> = {}) {
    super(fields, options);
  }

  onEnter(): void {
    this.#swingSeconds = -1;
    this.#done = false;
  }

  reason(npc: Owner, dt: number): void {
    const { target = npc.target, range, windUp, cooldown, damage } = this.settings(npc);
    const problem: Outcome | undefined = !target
      ? "NoTarget"
      : !target.active
        ? "TargetLost"
        : npc.distanceTo(target) > range
          ? "TargetEscaped"
          : undefined;
    if (this.#swingSeconds >= 0) {
      this.#swingSeconds += dt;
      if (!hasElapsed(this.#swingSeconds, windUp)) return;
      this.#swingSeconds = -1;
      this.#lastSwingAt = npc.time;
      if (target && !problem) (npc as Npc).emit("Attack", { target, damage });
    } else if (problem) {
      if (!this.#done) this.finish(npc, problem);
      this.#done = true;
    } else if (this.#lastSwingAt === undefined || hasElapsed(npc.time - this.#lastSwingAt, cooldown)) {
      this.#done = false;
      this.#swingSeconds = 0;
      this.animate(npc);
    }
  }

  canExit(): boolean {
    return this.#swingSeconds < 0;
  }

  saveAndLoad(form: SavedForm): void {
    super.saveAndLoad(form);
    this.#swingSeconds = form.field("swung", this.#swingSeconds);
    this.#lastSwingAt = form.field("lastSwingAt", this.#lastSwingAt);
    this.#done = form.field("done", this.#done);
  }
}
