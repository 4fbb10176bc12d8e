import { didYouMean } from "../../machine/suggest.js";
import { Vector3 } from "../../math/vector3.js";
import { type NpcCore, NpcStatus } from "../../npc/core.js";
import type { Entity } from "../../npc/scene/entity.js";
import type { ParamKind } from "../../wire/manifest.js";
import { Input, readStudio } from "../../wire/records.g.js";
import { setParam } from "../lifecycle.js";
import type { Plugin } from "../plugin.js";
import type { Runtime } from "../runtime.js";
import { type Edit, type EditResult, readToScript } from "./messages.js";

/** Makes the edit once the frame has been read, since a param runs users' code. */
export function queueEdit(
  runtime: Runtime,
  edit: Edit,
  done?: (npc: NpcCore, result: EditResult) => void,
): void {
  runtime.scene.mail.defer(() => {
    const npc = runtime.npc(edit.id);
    const result = npc && applyEdit(npc, edit);
    if (npc && result) done?.(npc, result);
  });
}

/** A plugin with which a replay repeats the studio's edits. Each edit is recorded whole in its frame. */
export function repeatEdits(runtime: Runtime): Plugin {
  return {
    onRecord(code, reader) {
      const message = code === Input.Studio ? readToScript(readStudio(reader).message) : undefined;
      if (message?.is === "send" || message?.is === "param") queueEdit(runtime, message);
    },
  };
}

/** Sends the event or sets the param. Bad input changes nothing. */
function applyEdit(npc: NpcCore, { is, name, text }: Edit): EditResult {
  try {
    if (npc.status === NpcStatus.Halted) throw new Error("It has stopped on an error. Fix its code first.");
    return { kind: "edit", text: is === "send" ? send(npc, name, text.trim()) : change(npc, name, text) };
  } catch (error) {
    return { kind: "problem", text: (error as Error).message };
  }
}

function send(npc: NpcCore, event: string, payload: string): string {
  if (!npc.eventNames.has(event)) {
    throw new Error(`"${event}" is not in its shape's events.${didYouMean(event, npc.eventNames)}`);
  }
  npc.queueEvent(event, payload ? readJson(npc, payload) : undefined);
  return `Sent ${event} ${payload}`.trim();
}

function change(npc: NpcCore, name: string, text: string): string {
  const { params } = npc.type.shape;
  const field = params.fields.get(name);
  if (!field) throw new Error(params.undeclared(name));
  const value = readParam(npc, field.kind, text);
  const problem = params.assign({}, name, value);
  if (problem) throw new Error(`The ${problem}`);
  setParam(npc, name, value);
  return value === undefined ? `Set ${name} to its default` : `Set ${name} to ${text}`;
}

function readParam(npc: NpcCore, kind: ParamKind, text: string): unknown {
  if (kind === "text" || kind === "choice" || kind === "tag") return text;
  const items = text.split(",").flatMap((item) => item.trim() || []);
  if (kind === "states") return items;
  if (items.length === 0) return undefined;
  if (kind === "entity") return findEntity(npc, text.trim());
  if (kind === "boolean") return text === "true";
  const numbers = items.map(Number);
  if (!numbers.every(Number.isFinite)) return kind === "layers" ? items : text;
  if (kind === "vector" && numbers.length === 3) return new Vector3(...numbers);
  return numbers.length === 1 ? numbers[0] : text;
}

/** `{"x":1,"y":0,"z":2}` is a vector, and `{"$entity":"Player"}` an entity. */
function readJson(npc: NpcCore, text: string): unknown {
  try {
    return JSON.parse(text, (_, value) => {
      if (typeof value !== "object" || value === null) return value;
      const keys = Object.keys(value).sort().join();
      if (keys === "$entity") return findEntity(npc, value.$entity);
      return keys === "x,y,z" && Object.values(value).every(Number.isFinite) ? Vector3.from(value) : value;
    });
  } catch (error) {
    throw error instanceof SyntaxError
      ? new Error('The payload is not JSON. Write it like {"amount": 5}.')
      : error;
  }
}

function findEntity(npc: NpcCore, name: string): Entity {
  const found = npc.scene.entities.slots.find((entity) => entity?.name === name && !entity.gone);
  if (found) return found;
  throw new Error(`No script has used an entity named "${name}".`);
}
