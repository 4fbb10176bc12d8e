import { defaultContext } from "../../machine/context.js";
import type { Json } from "../../machine/control.js";
import { BaseMachine } from "../../machine/machine.js";
import { stateRoot } from "../../machine/snapshot/machines.js";
import { machineOf } from "../../machine/snapshot/nested.js";
import { State } from "../../machine/state.js";
import { Random } from "../../math/random.js";
import { Vector3 } from "../../math/vector3.js";
import { NpcCore } from "../../npc/core.js";
import { Body } from "../../npc/movement/body.js";
import { Navigation } from "../../npc/movement/navigation/navigation.js";
import { SideViewBody, Walker } from "../../npc/movement/platform/index.js";
import { Sensor } from "../../npc/senses/sensor.js";

/** The names that have been made for each field, since making one takes longer than saving its sensor. */
const sensorRoots = new Map<string, { kind: string; holder: string; root: string }[]>();

/** A sensor's name among the roots. `holder` is a state's path, or "" for the shape. */
export function sensorRoot(kind: string, holder: string, field: string): string {
  const known = sensorRoots.get(field) ?? [];
  for (const each of known) if (each.kind === kind && each.holder === holder) return each.root;
  const root = `sensor:${JSON.stringify([kind, holder, field])}`;
  sensorRoots.set(field, [...known, { kind, holder, root }]);
  return root;
}

/** The inverse of `sensorRoot`. */
export function parseSensorRoot(root: string): [kind: string, holder: string, field: string] {
  return JSON.parse(root.slice("sensor:".length));
}

/** How messages and renames name a sensor: "sensors.nose", or "Patrol.nose". */
export function sensorLabel(root: string): string {
  const [, holder, field] = parseSensorRoot(root);
  return `${holder || "sensors"}.${field}`;
}

/** Every sensor of the shape and of the states, active or not, by the name of its root. */
export function sensorsOf(npc: NpcCore, states: ReadonlyMap<string, object>): Map<string, Sensor> {
  const sensors = new Map<string, Sensor>();
  const look = (holder: object, path: string): void => {
    for (const field of Object.keys(holder)) {
      const value = (holder as Record<string, unknown>)[field];
      if (value instanceof Sensor && keyOf(sensors, value) === undefined)
        sensors.set(sensorRoot(value.kind, path, field), value);
    }
  };
  look(npc.sensors, "");
  states.forEach(look);
  return sensors;
}

/** The parts of an NPC that a field may refer to, and that a restored NPC has its own of. */
export const PARTS: Readonly<Record<string, (npc: NpcCore, create: boolean) => object | undefined>> = {
  npc: (npc) => npc,
  machine: (npc) => npc.machine,
  body: (npc) => npc.body,
  random: (npc) => npc.random,
  home: (npc) => npc.home,
  position: (npc) => npc.position,
  params: (npc) => npc.params,
  inputs: (npc, create) => (create ? npc.entity.inputs(npc.type.shape) : npc.inputs) as object | undefined,
  walker: (npc) => (npc.body instanceof SideViewBody ? npc.body.walker : undefined),
  nav: (npc, create) => (create && Navigation.isInBundle ? npc.nav : npc.navigation),
};

/** The classes of states, sensors and the parts above, except those that are vectors or plain objects. */
const PART_CLASSES = [Sensor, State, NpcCore, BaseMachine, Body, Random, Navigation, Walker];
const PART_NAMES = Object.keys(PARTS);
const PART_GETTERS = Object.values(PARTS);

/** The objects of one NPC that are not saved as values. `index` is its place in the save. */
export class NamedParts {
  readonly states: Map<string, State>;
  readonly sensors: Map<string, Sensor>;

  constructor(
    readonly npc: NpcCore,
    private readonly index: number,
  ) {
    this.states = (npc.machine as NonNullable<NpcCore["machine"]>).statesByPath();
    this.sensors = sensorsOf(npc, this.states);
  }

  /** Visits those that the NPC has made so far, and undefined for the others. */
  forEach(visit: (part: unknown) => void): void {
    for (const get of PART_GETTERS) visit(get(this.npc, false));
    this.states.forEach(visit);
    this.sensors.forEach(visit);
  }

  /** Undefined unless it is one of this NPC's. */
  nameOf(part: object): Json[] | undefined {
    const path = keyOf(this.states, part);
    const name: string | undefined =
      (path === undefined ? keyOf(this.sensors, part) : stateRoot(path)) ??
      PART_NAMES[PART_GETTERS.findIndex((get) => get(this.npc, false) === part)];
    return name === undefined ? undefined : [name, this.index];
  }
}

/**
 * Names the parts of all the NPCs in a save. A table of every part is slow to fill, and only a field that refers into
 * another NPC needs one. Until such a field turns up, it holds just the parts that cannot be recognised by their class.
 */
export class PartNames {
  private readonly owners = new Map<unknown, NamedParts>();
  private complete = false;

  constructor(private readonly all: readonly NamedParts[]) {
    for (const parts of all) {
      const { home, position, params, inputs } = parts.npc;
      this.owners.set(home, parts).set(position, parts).set(params, parts).set(inputs, parts);
    }
  }

  /** `holder` is the NPC whose field has the value, if any. */
  nameOf(value: object, holder: NamedParts | undefined): Json[] | undefined {
    if (!this.complete && isOfPartClass(value)) {
      const own = holder?.nameOf(value);
      if (own) return own;
      // A machine in a user's field is no part of an NPC, and nor are its states.
      if (machineOf(value)?.context === defaultContext) return undefined;
      for (const parts of this.all) parts.forEach((part) => void this.owners.set(part, parts));
      this.complete = true;
    }
    return this.owners.get(value)?.nameOf(value);
  }
}

function isOfPartClass(value: object): boolean {
  // Most values are of these two, and each test of a class walks the value's prototypes.
  if (value.constructor === Object || value.constructor === Vector3) return false;
  for (let i = 0; i < PART_CLASSES.length; i++) if (value instanceof PART_CLASSES[i]) return true;
  return false;
}

function keyOf(map: ReadonlyMap<string, unknown>, value: unknown): string | undefined {
  for (const key of map.keys()) if (map.get(key) === value) return key;
  return undefined;
}
