import type { SavedForm } from "../../machine/snapshot/saved-form.js";
import { type ReadonlyVector3, Vector3 } from "../../math/vector3.js";
import type { Settings } from "../definition/setting.js";
import type { Npc, NpcBase } from "../npc.js";
import type { Entity } from "../scene/entity.js";
import { DEFAULT_LAYERS, type Layers } from "../scene/project-settings.js";
import { BuiltInSensor } from "./built-in-sensor.js";
import { type ScanOptions, ScanSensor } from "./scan.js";
import { RECORD } from "./sensor.js";

export interface VisionOptions extends ScanOptions {
  /** The whole width of the cone, in degrees; 110 by default. */
  readonly angle: number;
  /** Metres above the NPC's pivot; 1.6 by default. */
  readonly eyeHeight: number;
  /** What it cannot see through. By default, every layer but Ignore Raycast. */
  readonly blockers: Layers;
  /** Seconds in sight until awareness is full: this long at full range, and a quarter of it up close. */
  readonly detectAfter: number;
  /** Seconds for full awareness to fade once nothing is in sight; 4 by default. */
  readonly calmAfter: number;
  /** Seconds for which a sighting is remembered; 10 by default. */
  readonly forgetAfter: number;
}

/** The last time that something was seen. */
export interface Sighting {
  readonly entity: Entity;
  readonly position: ReadonlyVector3;
  /** `npc.time` then. */
  readonly time: number;
}

interface Memory extends Sighting {
  readonly position: Vector3;
  time: number;
}

const defaults: VisionOptions = {
  range: 15,
  tag: "Player",
  layers: DEFAULT_LAYERS,
  angle: 110,
  eyeHeight: 1.6,
  blockers: DEFAULT_LAYERS,
  detectAfter: 1,
  calmAfter: 4,
  forgetAfter: 10,
};

/** Made by `vision`. */
export class VisionSensor extends ScanSensor<VisionOptions> {
  /** From 0 to 1: it rises while something is in sight, and fades otherwise. States may set it. */
  awareness = 0;
  /** @internal */
  memories: Memory[] = [];
  /** Whom `Detected` was sent for, until awareness falls or that one goes out of sight. Clear it to be told again. */
  detected: Entity | undefined = undefined;

  /** @internal */
  constructor(options: object) {
    super("vision", defaults, options);
  }

  /** All that is in sight, nearest first. The list is reused from tick to tick. */
  get visible(): readonly Entity[] {
    return this.found;
  }

  get nearest(): Entity | undefined {
    return this.found[0];
  }

  /** True if it has looked and sees nothing. Never true while pending. */
  get seesNothing(): boolean {
    return !this.pending && this.found.length === 0;
  }

  sees(entity: Entity | undefined): boolean {
    return entity !== undefined && this.found.includes(entity);
  }

  /** The last sighting of an entity, or the latest of any; undefined once forgotten. It is updated in place. */
  lastSeen(entity: Entity | undefined = this.found[0]): Sighting | undefined {
    let latest: Memory | undefined;
    for (let i = 0; i < this.memories.length; i++) {
      const memory = this.memories[i];
      if (memory.entity === entity) return memory;
      if (entity === undefined && (latest === undefined || memory.time > latest.time)) latest = memory;
    }
    return latest;
  }

  /** @internal */
  onConfigure(): void {
    const { angle, eyeHeight, blockers } = this.settings;
    if (!(angle > 0)) throw new RangeError(`A vision's angle must be above 0 degrees, but is ${angle}.`);
    this.startScan(Vector3.up.times(eyeHeight), Math.cos((Math.min(angle, 360) * Math.PI) / 360), blockers);
  }

  /** @internal */
  sense(npc: Npc, dt: number): void {
    super.sense(npc, dt);
    this.remember(npc);
    this.updateAwareness(npc, dt);
  }

  /** @internal */
  protected onFound(entity: Entity): void {
    if (!this.lastSeen(entity)) this.memories.push({ entity, position: new Vector3(), time: 0 });
    this.report("Saw", entity, entity.knownPosition);
  }

  /** @internal */
  protected onLost(entity: Entity): void {
    this.report("LostSight", entity, this.lastSeen(entity)?.position ?? entity.knownPosition);
  }

  /** @internal */
  onStop(): void {
    super.onStop();
    this.memories = [];
    this.awareness = 0;
    this.detected = undefined;
  }

  /** @internal */
  saveAndLoad(form: SavedForm): void {
    super.saveAndLoad(form);
    this.awareness = form.field("awareness", this.awareness);
    this.memories = form.field("memories", this.memories);
    this.detected = form.field("detected", this.detected);
  }

  private remember(npc: Npc): void {
    const { memories } = this;
    for (let i = memories.length - 1; i >= 0; i--) {
      const memory = memories[i];
      const { entity } = memory;
      if (this.found.includes(entity)) {
        memory.position.copy(entity.knownPosition);
        memory.time = npc.time;
      } else if (npc.time - memory.time >= this.settings.forgetAfter || !entity.exists) {
        memories.splice(i, 1);
        this.report("Forgot", entity, memory.position);
      }
    }
  }

  private updateAwareness(npc: Npc, dt: number): void {
    const { range, detectAfter, calmAfter } = this.settings;
    const { nearest } = this;
    if (nearest === undefined) {
      this.awareness = calmAfter > 0 ? Math.max(0, this.awareness - dt / calmAfter) : 0;
      this.detected = undefined;
      return;
    }
    const distanceShare = range > 0 ? Math.min(1, npc.position.distanceTo(nearest.knownPosition) / range) : 0;
    const seconds = detectAfter * (0.25 + 0.75 * distanceShare);
    this.awareness = seconds > 0 ? Math.min(1, this.awareness + dt / seconds) : 1;
    if (this.awareness < 1) this.detected = undefined;
    else if (!this.sees(this.detected)) {
      this.detected = nearest;
      this.report("Detected", nearest, nearest.knownPosition);
    }
  }

  private report(
    type: "Saw" | "Detected" | "LostSight" | "Forgot",
    entity: Entity,
    position: ReadonlyVector3,
  ): void {
    this.send(type, { entity, position: position.clone(), sensor: this });
  }
}

/**
 * A cone of sight, 15 m long by default, with a memory and an awareness meter. It sends `Saw`, `Detected`,
 * `LostSight` and `Forgot`. Triggers and the NPC's own colliders never block it.
 */
export function vision<Owner = Npc>(options: Settings<VisionOptions, Owner> = {}): VisionSensor {
  return new VisionSensor(options);
}

/** The NPC's vision that is on, if any. Of several, it is the first that sees `entity`, or else the first. */
export function visionOf(npc: NpcBase, entity?: Entity): VisionSensor | undefined {
  const sensors = npc.activeSensors;
  let first: VisionSensor | undefined;
  for (let i = 0; i < sensors.length; i++) {
    // Not instanceof VisionSensor, which would put the whole class in every bundle that calls this.
    if (sensors[i][RECORD].kind !== "vision" || !(sensors[i] instanceof BuiltInSensor)) continue;
    const eyes = sensors[i] as VisionSensor;
    if (eyes.sees(entity)) return eyes;
    first ??= eyes;
  }
  return first;
}
