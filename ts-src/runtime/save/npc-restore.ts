import type { Decoder } from "../../machine/snapshot/decoder.js";
import { type Changes, MachineRestore, mergeOf } from "../../machine/snapshot/machines.js";
import { damaged } from "../../machine/snapshot/nodes.js";
import { type HasSavedForm, hasSavedForm } from "../../machine/snapshot/saved-form.js";
import { ACTIVE, type State } from "../../machine/state.js";
import { Vector3 } from "../../math/vector3.js";
import { type NpcCore, NpcStatus } from "../../npc/core.js";
import { steeringFactory } from "../../npc/movement/steering-factory.js";
import { BuiltInSensor } from "../../npc/senses/built-in-sensor.js";
import { RECORD, type Sensor } from "../../npc/senses/sensor.js";
import { releaseClaims, replaceClaims } from "../../npc/sharing/claim-owner.js";
import { Driver } from "../../wire/codes.js";
import {
  writeCross,
  writeStopPath,
  writeTeleport,
  writeTurn,
  writeVelocity,
  writeWake,
} from "../../wire/records.g.js";
import { beginRunning, fail } from "../lifecycle.js";
import type { SavedEntity, SavedNpc } from "./format.js";
import { PARTS, parseSensorRoot, sensorLabel, sensorRoot, sensorsOf } from "./part-names.js";

/** One saved NPC on its way into a new one. Until `resume`, neither the scene nor the host sees a change. */
export class NpcRestore {
  readonly machine: MachineRestore;
  /** The serial that the NPC had before the saved one was loaded. */
  readonly serialBefore: number;
  private readonly sensors: Map<string, Sensor>;

  /** `old` is the NPC that the new one replaces. Without it, the host has the saved NPC's standing state. */
  constructor(
    readonly npc: NpcCore,
    private readonly old: NpcCore | undefined,
    readonly saved: SavedNpc,
    decoder: Decoder,
    private readonly changes: Changes,
  ) {
    const { roots } = saved;
    this.machine = new MachineRestore(
      npc.machine as NonNullable<NpcCore["machine"]>,
      saved.machine,
      decoder,
      changes,
    );
    this.sensors = sensorsOf(npc, this.machine.states);
    this.serialBefore = npc.serial;
    decoder.addBuiltIn(npc, roots.npc, mergeOf(changes, "npc", ""));
    if (roots.steering) npc.steering = steeringFactory.create?.(npc);
    for (const name of Object.keys(roots)) {
      const part = name === "nav" ? PARTS.nav(npc, true) : name === "steering" ? npc.steering : undefined;
      if (part) decoder.addBuiltIn(part as HasSavedForm, roots[name], mergeOf(changes, name, name));
      const sensor = this.sensor(name);
      if (sensor) this.addSensor(sensor, name, decoder);
    }
  }

  /** Today's object for a name that `NamedParts` gave. */
  outside(name: string): object | undefined {
    if (Object.hasOwn(PARTS, name)) return PARTS[name](this.npc, true);
    return this.sensor(name) ?? this.machine.state(name);
  }

  /** Once the decoder has finished, throws if the runtime itself could not run with what was saved. */
  check(): void {
    const { inbox, memory, body, claims, actionCalls } = this.npc;
    const areListsValid =
      isListWith(inbox, "type", "string") &&
      isListWith(claims, "rejoin", "function") &&
      isListWith(actionCalls, "adopt", "function");
    if (!areListsValid || !memory || !(body.driver in Driver)) throw damaged();
  }

  private addSensor(sensor: Sensor, savedRoot: string, decoder: Decoder): void {
    const saved = this.saved.roots[savedRoot];
    const merge = mergeOf(this.changes, "", savedRoot);
    decoder.addBuiltIn(sensor[RECORD], saved, merge);
    if (!(sensor instanceof BuiltInSensor)) {
      const label = sensorLabel(this.currentSensorRoot(savedRoot));
      decoder.add(sensor, saved.fields ?? {}, mergeOf(this.changes, savedRoot, label));
    } else if (hasSavedForm(sensor)) decoder.addBuiltIn(sensor, saved, merge);
  }

  private sensor(savedRoot: string): Sensor | undefined {
    return savedRoot.startsWith("sensor:") ? this.sensors.get(this.currentSensorRoot(savedRoot)) : undefined;
  }

  private currentSensorRoot(savedRoot: string): string {
    const { fields = {}, states } = this.changes.renamed;
    if (!states && this.sensors.has(savedRoot)) return savedRoot;
    const [kind, holder, field] = parseSensorRoot(savedRoot);
    const path = holder && (this.machine.pathOf(holder) ?? holder);
    return sensorRoot(kind, path, fields[`${path || "sensors"}.${field}`] ?? field);
  }

  /** Undoes what the old NPC had told the host, and puts this one where it was saved if `place` says so. */
  replaceOld(entity: SavedEntity, place: boolean, isAlone: boolean): void {
    const { npc, old } = this;
    replaceClaims(npc, old, isAlone && old?.status === NpcStatus.Spawned);
    for (const call of old?.actionCalls ?? []) call.cancel();
    // The host has cancelled the calls of an NPC that halted.
    for (const call of npc.actionCalls ?? [])
      call.adopt(npc, old !== undefined || this.saved.halted === true);
    if (old) npc.body.driver = old.body.driver;
    if (old?.status === NpcStatus.Running) {
      for (const sensor of old.senses.active) old.senses.stop(sensor);
      // A `GoTo` replaces the host's goal, and leaves the path as it is if the goal is the same.
      if (!npc.navigation?.follower.hasStandingGoal) old.navigation?.suspend();
    }
    if (!old || place) this.place(entity);
    else if (old.status === NpcStatus.Running) {
      old.body.move(Vector3.zero);
      old.body.flush();
      // The body stays where it is, and so on any link that it is on.
      if (old.navigation?.crossing ?? npc.navigation?.crossing) npc.nav.takeLinkFrom(old.navigation);
    }
  }

  private place(entity: SavedEntity): void {
    const { npc, old } = this;
    const { motion } = this.saved;
    const { out } = npc.link;
    const { handle } = npc.entity;
    const position = new Vector3(entity[3], entity[4], npc.space.is2d ? npc.position.z : entity[5]);
    const isThere = npc.position.distanceTo(position) < 1e-3 && !old?.navigation?.crossing;
    npc.position.copy(position);
    npc.rotation.set(motion[0], motion[1], motion[2], motion[3]);
    npc.velocity.set(motion[4], motion[5], motion[6]);
    if (!old) return;
    npc.body.setDriver(Driver.Script);
    // A teleport would put an agent on the navmesh, and drop its path.
    if (npc.navigation?.crossing) writeCross(out, handle, position);
    else if (!isThere) writeTeleport(out, handle, position);
    writeTurn(out, handle, npc.rotation);
    writeVelocity(out, handle, npc.velocity);
  }

  /** Runs the hooks of states that are newly active, and tells the host what has changed. */
  resume(): void {
    const { npc, old, saved } = this;
    npc.scene.claims?.finishLoad();
    // Today's code decides for itself how many ticks to skip.
    if ((old ?? npc).schedule?.isSkipping) writeWake(npc.link.out, npc.entity.handle);
    // A bundle without navigation cannot go on with the path that the host still follows.
    if (saved.roots.nav && !npc.navigation) writeStopPath(npc.link.out, npc.entity.handle);
    npc.announcer.announceDifference(old?.announcer.active ?? saved.announced, () => {
      try {
        // A path that is kept would outlive the state that wanted it.
        if (this.machine.lostActiveState) npc.body.stop();
        beginRunning(npc);
        this.machine.resume(npc);
        // Changed code may have left a state without its exit.
        releaseClaims(npc, ({ state }) => !(state as State)[ACTIVE]);
        for (const call of npc.actionCalls ?? []) call.resume();
        // Its state may no longer be active, and must not start it with an old reading.
        for (const sensor of this.sensors.values()) {
          const { owner, hasSensed } = sensor[RECORD];
          if (!owner && (hasSensed || sensor instanceof BuiltInSensor)) npc.senses.stop(sensor);
        }
        npc.attachments.updateDriver();
        npc.navigation?.follower.resync?.();
      } catch (error) {
        fail(npc, error);
      }
    });
  }
}

/** Whether it is absent, or a list whose items all have a member of this type. */
function isListWith(list: unknown, member: string, type: "string" | "function"): boolean {
  if (!Array.isArray(list)) return list === undefined;
  for (const item of list) if (typeof item?.[member] !== type) return false;
  return true;
}
