import type { SavedForm } from "../../machine/snapshot/saved-form.js";
import type { WaitCheck } from "../../machine/wait-check.js";
import { writeObstacleQuery } from "../../wire/records.g.js";
import type { Settings } from "../definition/setting.js";
import type { Noise } from "../messages/noise.js";
import type { Npc } from "../npc.js";
import { DEFAULT_LAYERS, type Layers } from "../scene/project-settings.js";
import { BuiltInSensor } from "./built-in-sensor.js";
import { ATTITUDES, type Attitude, checkAttitude } from "./teams.js";

/** What `hearing` takes. Each setting may be left out. */
export interface HearingOptions {
  /** It hears nothing farther away than this, in metres. By default the noise's own range decides. */
  readonly range: number;
  /** It hears nothing this faint or fainter; 0 by default. */
  readonly threshold: number;
  /** Seconds for which `last` is remembered; 10 by default. */
  readonly forgetAfter: number;
  /** Through a wall, a noise carries this share of its range: 0.5 by default, 1 to ignore walls, and 0 not at all. */
  readonly throughWalls?: number;
  /** What counts as a wall. By default, every layer but Ignore Raycast. */
  readonly blockers?: Layers;
  /** Only noises from those toward whom the NPC has this attitude, or one of these. One with no source is neutral. */
  readonly attitude?: Attitude | readonly Attitude[];
}

const defaults: Required<HearingOptions> = {
  range: Infinity,
  threshold: 0,
  forgetAfter: 10,
  throughWalls: 0.5,
  blockers: DEFAULT_LAYERS,
  attitude: ATTITUDES,
};

/** What lies this near to a noise, such as the floor that a bottle has hit, is not between it and the NPC. */
const AT_SOURCE_METRES = 0.6;

/** Made by `hearing`. */
export class HearingSensor extends BuiltInSensor<Required<HearingOptions>> {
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
  onConfigure(): void {
    const { throughWalls, attitude } = this.settings;
    if (!(throughWalls >= 0 && throughWalls <= 1)) {
      throw new RangeError(`Hearing's throughWalls must be from 0 to 1, but is ${throughWalls}.`);
    }
    [attitude].flat().forEach(checkAttitude);
  }

  /** @internal */
  onNoise(npc: Npc, inTheOpen: Noise, carries: number): void {
    const { range, threshold, throughWalls, attitude } = this.settings;
    const { position, source } = inTheOpen;
    const distance = npc.space.distance(npc.position, position);
    if (inTheOpen.loudness <= threshold || distance > range) return;
    if (![attitude].flat().includes(source ? npc.attitudeTo(source) : "neutral")) return;
    let noise = inTheOpen;
    if (throughWalls < 1 && this.isBehindWall(noise, distance)) {
      if (distance >= throughWalls * Math.min(range, carries)) return;
      const atSource = noise.loudness / (1 - distance / carries);
      noise = { ...noise, loudness: atSource * (1 - distance / (throughWalls * carries)) };
      if (noise.loudness <= threshold) return;
    }
    if (!this.lastNoise || this.heardAt >= 0 || this.lastNoise.loudness < noise.loudness)
      this.lastNoise = noise;
    this.heardAt = -1;
    this.send("Heard", noise);
  }

  /** @internal */
  sense(npc: Npc): void {
    if (this.heardAt < 0) {
      this.heardAt = npc.time;
      if (this.lastNoise)
        this.owner.knowledge.addLead(this.lastNoise.position, this.lastNoise.source, "sound");
    } else if (this.lastNoise && npc.time - this.heardAt > this.settings.forgetAfter)
      this.lastNoise = undefined;
  }

  /** @internal */
  mayWait(check: WaitCheck): boolean {
    if (this.heardAt < 0) return check.refuse("has just heard something");
    if (this.lastNoise) check.wakeIn(this.heardAt + this.settings.forgetAfter - this.owner.time);
    return true;
  }

  /** @internal */
  isIdle(): boolean {
    return this.lastNoise === undefined;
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

  private isBehindWall({ position, source }: Noise, distance: number): boolean {
    const { link, entity, scene } = this.owner;
    const layers = scene.project.layerMask(this.settings.blockers);
    writeObstacleQuery(link.request, entity.handle, position, source?.handle ?? 0, false, layers);
    return ((link.answer() as number | undefined) ?? Infinity) < distance - AT_SOURCE_METRES;
  }
}

/** A sensor for the noises of the game and of other NPCs. Walls muffle them. It sends `Heard`. */
export function hearing<Owner = Npc>(options: Settings<HearingOptions, Owner> = {}): HearingSensor {
  return new HearingSensor(options);
}
