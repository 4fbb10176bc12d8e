import { READY } from "../../machine/machine.js";
import { Encoder } from "../../machine/snapshot/encoder.js";
import { dropUntouched, saveMachine, stateDefaults } from "../../machine/snapshot/machines.js";
import { assign, type Defaults, type Fields } from "../../machine/snapshot/nodes.js";
import { hasSavedForm } from "../../machine/snapshot/saved-form.js";
import { NpcCore, NpcStatus } from "../../npc/core.js";
import type { BlackboardData } from "../../npc/messages/blackboard.js";
import { Entity } from "../../npc/scene/entity.js";
import { hostClockOf } from "../../npc/scene/host-clock.js";
import type { HostLink } from "../../npc/scene/host-link.js";
import { BuiltInSensor } from "../../npc/senses/built-in-sensor.js";
import { RECORD, type Sensor } from "../../npc/senses/sensor.js";
import { writeIdentifyQuery } from "../../wire/records.g.js";
import { build } from "../lifecycle.js";
import type { Population } from "../population.js";
import type { SaveData, SavedBoard, SavedEntity, SavedNpc } from "./format.js";
import { lostParams } from "./lost-entities.js";
import { NamedParts, PartNames, sensorLabel } from "./part-names.js";
import { saveIds } from "./saved-ids.js";

export interface TakeOptions {
  /** Saves this NPC alone, without blackboards. */
  readonly only?: NpcCore;
  /** Asks the host for ids that outlive the scene. Otherwise entities are named by handle. */
  readonly portable?: boolean;
  /** Hears of each value that cannot be kept. The message begins with the NPC's type or the blackboard. */
  readonly report: (message: string) => void;
}

const typeDefaults = new WeakMap<object, Defaults>();

/**
 * All that the NPCs know, as plain data. One that has not started is left out. It changes nothing. The data is a copy, and is
 * the same after a trip through JSON, which a reload leaves out. So coordinates have `+ 0`, which turns -0 into 0.
 */
export function takeSnapshot({ scene, seeds, spawned }: Population, options: TakeOptions): SaveData {
  const { only, portable = false } = options;
  const npcs = (only ? [only] : [...scene.npcs]).filter((npc) => npc.machine?.phase === READY);
  const parts = npcs.map((npc, index) => new NamedParts(npc, index));
  const names = new PartNames(parts);
  const entities = new Map<Entity, number>();
  const indexOf = (entity: Entity): number =>
    entities.get(entity) ?? entities.set(entity, entities.size).size - 1;
  let owner = "";
  let holder: NamedParts | undefined;
  const encoder = new Encoder(
    (value) => (value instanceof Entity ? ["entity", indexOf(value)] : names.nameOf(value, holder)),
    (message) => options.report(`${owner}: ${message}`),
  );
  const defaults: Record<string, Defaults> = {};
  const saved = parts.map((each): SavedNpc => {
    holder = each;
    const { npc, states, sensors } = each;
    const base = defaultsOf(npc);
    const { rotation: q, velocity: v } = npc;
    owner = npc.type.name;
    assign(defaults, owner, base);
    return {
      entity: indexOf(npc.entity),
      type: owner,
      halted: npc.status === NpcStatus.Halted || undefined,
      lost: portable ? undefined : lostParams(npc, indexOf),
      motion: [q.x + 0, q.y + 0, q.z + 0, q.w + 0, v.x + 0, v.y + 0, v.z + 0],
      announced: npc.announcer.active.slice(),
      roots: saveRoots(npc, sensors, encoder, base),
      machine: saveMachine(npc.machine as NonNullable<NpcCore["machine"]>, encoder, base, states),
    };
  });
  owner = "Blackboard";
  const boards = only ? [] : [...scene.blackboards.byName.values()].map((board) => saveBoard(board, encoder));
  for (const { machine, type } of saved) dropUntouched(machine, defaults[type]);
  // A reload leaves the host's clock running.
  const clock = portable && !only ? hostClockOf(scene) : undefined;
  const lastOwnTeams: SaveData["lastOwnTeams"] = [];
  for (const entity of portable ? [] : scene.entities.listExisting())
    if (entity.lastOwnTeam !== undefined) lastOwnTeams.push([indexOf(entity), entity.lastOwnTeam]);
  const hasIds = !portable || scene.entities.ids.issued > 0;
  const ids = hasIds && saveIds(scene.entities, entities, only && [saved, encoder.shared]);
  return {
    portable,
    ...(!only && { scene: { seeds: seeds.state, spawned, boards } }),
    ...(clock?.update() && { clock: clock.seconds }),
    entities: describe([...entities.keys()], portable ? scene.link : undefined),
    ...(ids && { ids }),
    ...(lastOwnTeams.length > 0 && { lastOwnTeams }),
    defaults,
    npcs: saved,
    shared: encoder.shared,
  };
}

function saveRoots(
  npc: NpcCore,
  sensors: Map<string, Sensor>,
  encoder: Encoder,
  base?: Defaults,
): Record<string, Fields> {
  const roots: Record<string, Fields> = { npc: encoder.builtInRoot("npc", "", npc, base) };
  if (npc.navigation) roots.nav = encoder.builtInRoot("nav", "nav", npc.navigation, base);
  if (npc.steering) roots.steering = encoder.builtInRoot("steering", "steering", npc.steering, base);
  sensors.forEach((sensor, name) => {
    const isBuiltIn = sensor instanceof BuiltInSensor;
    if (isBuiltIn && !sensor[RECORD].id) return;
    roots[name] = encoder.builtInRoot(name, sensor.kind, sensor[RECORD]);
    if (!isBuiltIn) roots[name].fields = encoder.root(name, sensorLabel(name), sensor, base);
    else if (hasSavedForm(sensor)) encoder.builtInRoot(name, sensor.kind, sensor, base, roots[name]);
  });
  return roots;
}

/** What a new NPC of this one's type has before it starts. */
function defaultsOf(npc: NpcCore): Defaults {
  // What two new NPCs both have is a constant of the module.
  const defaults = typeDefaults.get(npc.type) ?? modelOf(npc, modelOf(npc));
  typeDefaults.set(npc.type, defaults);
  return defaults;
}

function modelOf({ type, scene, params }: NpcCore, first?: Defaults): Defaults {
  const model = new NpcCore(scene, type, new Entity(scene.entities, 0), 0, 0, 0);
  Object.assign(model.params, params);
  build(model);
  const parts = new NamedParts(model, 0);
  const encoder = new Encoder((value) => parts.nameOf(value));
  const { memory, group, body, thinkRate } = model;
  const roots = stateDefaults(model.machine as NonNullable<NpcCore["machine"]>, encoder, first);
  parts.sensors.forEach((sensor, name) => {
    if (!(sensor instanceof BuiltInSensor)) roots[name] = encoder.root(name, "", sensor, first);
  });
  // Of the NPC's own fields, only these have defaults that an edit of the user's code can change.
  const npc = encoder.root("npc", "", { memory, group, flying: body.flying, thinkRate }, first);
  return { roots: { npc, ...roots }, shared: encoder.shared };
}

function saveBoard({ blackboard: { name, create }, data }: BlackboardData, encoder: Encoder): SavedBoard {
  const model = new Encoder(() => undefined);
  const defaults = { roots: { board: model.root("board", "", { [name]: create() }) }, shared: model.shared };
  return {
    name,
    defaults,
    data: [...data].map(([key, value]) => [key, encoder.root("board", "", { [name]: value }, defaults)]),
  };
}

/** With a link, the host is asked for ids that outlive the scene. */
function describe(entities: readonly Entity[], link: HostLink | undefined): SavedEntity[] {
  const owners = new Map<unknown, Entity>();
  return entities.map((entity) => {
    const { handle, gone, name, knownTag, knownPosition } = entity;
    let id: unknown = gone ? undefined : handle;
    if (link && !gone) {
      writeIdentifyQuery(link.request, handle);
      id = link.answer();
      if (id !== undefined && owners.has(id)) {
        throw new Error(`${owners.get(id)} and ${entity} have the same save id, "${id}". Give each its own.`);
      }
      owners.set(id, entity);
    }
    return [
      (id ?? null) as SavedEntity[0],
      name,
      knownTag,
      knownPosition.x + 0,
      knownPosition.y + 0,
      knownPosition.z + 0,
    ];
  });
}
