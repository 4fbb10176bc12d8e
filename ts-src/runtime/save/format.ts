import { type Json, paths } from "../../machine/control.js";
import { isDefaults, type SavedMachine } from "../../machine/snapshot/machines.js";
import { type Defaults, damaged, type Fields, isFields } from "../../machine/snapshot/nodes.js";
import { hashOf } from "../../math/hash.js";
import { isEntityId } from "../../npc/scene/entity-ids.js";
import { MAX_CLOCK_DAYS } from "../../wire/codes.js";
import { isFinite32 } from "../../wire/writer.js";

/** docs/internals/save-format.md describes each version, and test/runtime/save/samples holds one of each. */
export const SAVE_VERSION = 1;
const FORMAT = "puerfsm-save";
export const MAX_SAVE_CHARACTERS = 16_000_000;

/** Its id (a handle, the host's text, or null if it is gone), name, tag, and position. */
export type SavedEntity = [
  id: number | string | null,
  name: string,
  tag: string,
  x: number,
  y: number,
  z: number,
];

export interface SavedNpc {
  /** An index into the save's entities. */
  readonly entity: number;
  readonly type: string;
  readonly halted?: true;
  /** For a reload: each destroyed entity in its params, with its place in a list, or -1. */
  readonly lost?: [param: string, at: number | (string | number)[], entity: number][];
  /** Its rotation, then its velocity. */
  readonly motion: number[];
  /** The active states as the game was told of them. */
  readonly announced: string[];
  /** Fields by the name of their root: "npc", "nav", "steering" and each "sensor:". */
  readonly roots: Record<string, Fields>;
  readonly machine: SavedMachine;
}

export interface SaveData {
  /** Whether entities are named by the host's ids, rather than by handle. */
  readonly portable: boolean;
  /** In a save of all NPCs: the source of seeds, the count of spawns, and each blackboard's data by key. */
  readonly scene?: { readonly seeds: number; readonly spawned: number; readonly boards: SavedBoard[] };
  /** In a portable save of all NPCs: the game clock, in seconds. */
  readonly clock?: number;
  readonly entities: SavedEntity[];
  /** A portable save lacks this until a script has read an `Entity.id`. */
  readonly ids?: SavedIds;
  /** In a reload's save: the teams that scripts gave to NPCs which other hosts have since taken over. */
  readonly lastOwnTeams?: [entity: number, team: string][];
  /** By NPC type. */
  readonly defaults: Record<string, Defaults>;
  readonly npcs: SavedNpc[];
  readonly shared: Json[];
}

export interface SavedIds {
  readonly seed: number;
  readonly issued: number;
  /** Each `Entity.id`, with an index into the save's entities. */
  readonly entities: [entity: number, id: string][];
}

export interface SavedBoard {
  readonly name: string;
  readonly defaults: Defaults;
  readonly data: [key: string, fields: Fields][];
}

export function writeSave(data: SaveData): string {
  const json = JSON.stringify(data);
  // A reload's save never reaches a disk.
  return `${textBeforeData(data.portable ? hashOf(json) : "")}${json}}`;
}

/** A save's text is this, the JSON of its data, and a closing brace. */
export const textBeforeData = (checksum: string): string =>
  `{"format":"${FORMAT}","version":${SAVE_VERSION},"checksum":"${checksum}","data":`;

export function readSave(text: string): SaveData {
  let save: { format?: unknown; version?: unknown; checksum?: unknown; data: SaveData } | undefined;
  try {
    save = JSON.parse(text.trim());
  } catch {
    if (text.includes(FORMAT)) throw new Error("The save has been cut short or edited. Load another.");
  }
  if (save?.format !== FORMAT) throw new Error("This is not a puerfsm save, or its beginning is missing.");
  const { version, checksum: sum, data } = save;
  if (typeof version === "number" && version > SAVE_VERSION) {
    throw new Error(
      `The save has version ${version}, but this game reads up to ${SAVE_VERSION}. Update the game.`,
    );
  }
  // A tool may have spelt the same JSON another way.
  const written = text.slice(text.indexOf('"data":') + '"data":'.length, -1);
  const intact =
    (sum === "" && data?.portable === false) ||
    sum === hashOf(written) ||
    sum === orDamaged(() => hashOf(JSON.stringify(data)));
  if (version !== SAVE_VERSION || !intact) {
    throw new Error("The save has been cut short or edited: its checksum does not match. Load another.");
  }
  return orDamaged(() => checkData(data));
}

/** Whatever the engine itself throws over a save's contents means that they are damaged. */
export function orDamaged<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw (error as Error).name === "Error" ? error : damaged();
  }
}

/** Checks all that the decoder and the machines do not. */
export function checkData(data: SaveData): SaveData {
  const each = <T>(list: T[] | undefined, test: (item: T) => unknown): boolean =>
    Array.isArray(list) && list.every((item) => item && test(item));
  const numbers = (list: unknown[], length: number): boolean =>
    Array.isArray(list) &&
    list.length === length &&
    list.every((item) => typeof item === "number" && isFinite32(item));
  const valid =
    isFields(data) &&
    Array.isArray(data.shared) &&
    (data.clock === undefined ||
      (numbers([data.clock], 1) && data.clock >= 0 && data.clock < MAX_CLOCK_DAYS * 86_400)) &&
    each(
      data.entities,
      (entity) =>
        Array.isArray(entity) &&
        (entity[0] === null || typeof entity[0] === (data.portable ? "string" : "number")) &&
        paths(entity.slice(1, 3)) &&
        numbers(entity.slice(3), 3),
    ) &&
    each(
      data.npcs,
      (npc) =>
        Array.isArray(data.entities[npc.entity]) &&
        isDefaults(data.defaults?.[npc.type]) &&
        numbers(npc.motion, 7) &&
        paths(npc.announced) &&
        isFields(npc.roots),
    ) &&
    (!data.ids ||
      (data.ids.issued === data.ids.issued >>> 0 &&
        each(data.ids.entities, ([index, id]) => Array.isArray(data.entities[index]) && isEntityId(id)))) &&
    each(data.lastOwnTeams ?? [], ([index, team]) => Array.isArray(data.entities[index]) && paths([team])) &&
    (!data.scene ||
      each(data.scene.boards, (board) => isDefaults(board.defaults) && each(board.data, Array.isArray)));
  if (!valid) throw damaged();
  return data;
}
