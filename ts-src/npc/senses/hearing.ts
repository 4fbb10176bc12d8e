import type { SavedForm } from "../../machine/snapshot/saved-form.js";
import type { Settings } from "../definition/setting.js";
import type { Noise } from "../messages/noise.js";
import type { Npc } from "../npc.js";
import { BuiltInSensor } from "./built-in-sensor.js";

export interface HearingOptions {
  /** It hears nothing farther away than this, in metres. By default the noise's own range decides. */
  readonly range: number;
  /** It hears nothing this faint or fainter; 0 by default. */
  readonly threshold: number;
  /** Seconds for which `last` is remembered; 10 by default. */
  readonly forgetAfter: number;
}

const defaults: HearingOptions = { range: Infinity, threshold: 0, forgetAfter: 10 };

/** Made by `hearing`. */
export class HearingSensor extends BuiltInSensor<HearingOptions> {
  private lastNoise: Noise | undefined = undefined;
  /** `npc.time` at the tick that brought the last noise, or -1 until that tick. */
  private heardAt = 0;

  /** @internal */
  constructor(options: object) {
    super("hearing", defaults, options);
  }

  /** The latest noise, or the loudest of those heard together; undefined once forgotten. */
  get last(): Noise | undefined {
    return this.lastNoise;
  }

  /** @internal */
  get runsInHost(): boolean {
    return false;
  }

  /** @internal */
  onNoise(npc: Npc, noise: Noise): void {
    const { range, threshold } = this.settings;
    if (noise.loudness <= threshold || npc.position.distanceTo(noise.position) > range) return;
    if (!this.lastNoise || this.heardAt >= 0 || this.lastNoise.loudness < noise.loudness)
      this.lastNoise = noise;
    this.heardAt = -1;
    this.send("Heard", noise);
  }

  /** @internal */
  sense(npc: Npc): void {
    if (this.heardAt < 0) this.heardAt = npc.time;
    else if (this.lastNoise && npc.time - this.heardAt > this.settings.forgetAfter)
      this.lastNoise = undefined;
  }

  /** @internal */
  onStop(): void {
    this.lastNoise = undefined;
  }

  /** @internal */
  saveAndLoad(form: SavedForm): void {
    this.lastNoise = form.field("heard", this.lastNoise);
    this.heardAt = form.field("heardAt", this.heardAt);
  }
}

/** A sensor for the noises of the game and of other NPCs, also through walls. It sends `Heard`. */
export function hearing<Owner = Npc>(options: Settings<HearingOptions, Owner> = {}): HearingSensor {
  return new HearingSensor(options);
}
