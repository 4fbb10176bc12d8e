import { watchResult } from "../../machine/async-hooks.js";
import type { MachineContext } from "../../machine/context.js";
import type { SavedForm } from "../../machine/snapshot/saved-form.js";
import { speaksFor, type WaitCheck } from "../../machine/wait-check.js";
import type { WireReader } from "../../wire/reader.js";
import { writeStopSensor } from "../../wire/records.g.js";
import type { Noise } from "../messages/noise.js";
import { BuiltInSensor } from "./built-in-sensor.js";
import { RECORD, type Sensor } from "./sensor.js";
import type { SensorOwner } from "./sensor-record.js";
import type { Sight } from "./sight.js";

const NONE: readonly never[] = [];
const isIdle = (sensor: Sensor): boolean | undefined => (sensor as BuiltInSensor).isIdle?.();
const byId = (a: Sensor, b: Sensor): number => a[RECORD].id - b[RECORD].id;

function mayOwnSensorWait(sensor: Sensor, check: WaitCheck): boolean {
  // That hook runs between ticks, and would find a waiting NPC's time out of date.
  if (sensor.onNoise !== undefined) return check.refuse("has onNoise");
  if (sensor.sense === undefined) return true;
  return speaksFor(sensor, "sense") ? check.askHook(sensor) : check.refuse("has sense, and no canWait");
}

type SetOwner = SensorOwner & MachineContext;

/** Runs the sensors of one NPC that are switched on. */
export class SensorSet {
  /**
   * By id, not by when they were switched on, so that a restored NPC gets their events in the same order. The list
   * is replaced and never pushed to, after which V8 would keep room for 17 in each NPC.
   */
  active: readonly Sensor[] = NONE;
  /** Those of them that are vision. */
  sights: readonly Sight[] = NONE;
  private lastId = 0;
  /** While this is false, a tick need not look at the sensors' records. */
  private hasPending = false;

  /** Whether every active sensor can say that it is idle. */
  private canBeIdle = true;

  constructor(private readonly owner: SetOwner) {}

  start(sensor: Sensor): void {
    const record = sensor[RECORD];
    if (record.owner)
      throw new Error("Two NPCs share one sensor. Make it in a state's field, or in the shape.");
    record.id ||= ++this.lastId;
    record.startFrame = this.owner.scene.entities.frame;
    record.owner = this.owner;
    this.hasPending = true;
    this.owner.hasSensorWork = true;
    this.active = this.active.length === 0 ? [sensor] : this.active.concat([sensor]).sort(byId);
    this.noteActiveSensors();
    this.configure(sensor);
  }

  /** Switches a sensor off, if it is on, and clears its readings. */
  stop(sensor: Sensor): void {
    const record = sensor[RECORD];
    if (record.owner && sensor instanceof BuiltInSensor && sensor.runsInHost) {
      writeStopSensor(this.owner.link.out, this.owner.entity.handle, record.id);
    }
    record.owner = undefined;
    record.hasSensed = false;
    this.active = this.active.filter((other) => other !== sensor);
    this.noteActiveSensors();
    watchResult(this.owner, sensor.onStop?.(), undefined);
  }

  /** Reads every sensor's options again, and repeats them to the host. */
  configureAll(): void {
    for (const sensor of this.active) this.configure(sensor);
  }

  /** Runs before each tick, while the NPC `hasSensorWork`. */
  update(npc: SensorOwner): void {
    const active = this.active;
    if (this.hasPending) this.updateWithPending(npc);
    else {
      for (let i = 0; i < active.length; i++) {
        const result = active[i].sense?.(npc as never, npc.dt);
        if (result !== undefined) watchResult(this.owner, result, undefined);
      }
      if (this.canBeIdle) this.owner.hasSensorWork = !active.every(isIdle);
    }
  }

  /** Passes a `Hit` or a `Found` on to the sensor that has this id. */
  readSample(id: number, reader: WireReader): void {
    const { active } = this;
    this.owner.hasSensorWork = true;
    for (let i = 0; i < active.length; i++) {
      if (active[i][RECORD].id === id) (active[i] as BuiltInSensor).readSample?.(reader, this.owner);
    }
  }

  hear(noise: Noise, range: number): void {
    this.owner.hasSensorWork = true;
    for (const sensor of this.active)
      watchResult(this.owner, sensor.onNoise?.(this.owner as never, { ...noise }, range), undefined);
  }

  /** Whether no sensor has anything to do until the host's results change. */
  mayWait(check: WaitCheck): boolean {
    if (!this.owner.hasSensorWork) return true;
    const { active } = this;
    for (let i = 0; i < active.length; i++) {
      const sensor = active[i];
      const { kind, hasSensed } = sensor[RECORD];
      check.ask("sensor", kind);
      if (!hasSensed) return check.refuse("is pending");
      if (!(sensor instanceof BuiltInSensor ? sensor.mayWait(check) : mayOwnSensorWait(sensor, check)))
        return false;
    }
    return true;
  }

  saveAndLoad(form: SavedForm): void {
    this.lastId = form.field("sensorsMade", this.lastId);
  }

  /** The host has sampled nothing for a sensor that was switched on in this frame, so that one waits. */
  private updateWithPending(npc: SensorOwner): void {
    this.hasPending = false;
    for (const sensor of this.active) {
      const record = sensor[RECORD];
      if (record.startFrame === npc.scene.entities.frame) this.hasPending = true;
      else {
        record.hasSensed = true;
        watchResult(this.owner, sensor.sense?.(npc as never, npc.dt), undefined);
      }
    }
  }

  private noteActiveSensors(): void {
    this.sights = NONE;
    this.canBeIdle = true;
    for (const sensor of this.active) {
      const builtIn = sensor instanceof BuiltInSensor ? sensor : undefined;
      if (builtIn?.asSight) this.sights = this.sights.concat([builtIn.asSight]);
      if (builtIn?.isIdle === undefined) this.canBeIdle = false;
    }
  }

  private configure(sensor: Sensor): void {
    sensor[RECORD].resolveSettings();
    watchResult(this.owner, sensor.onConfigure?.(this.owner as never), undefined);
  }
}
