import { type NpcCore, NpcStatus } from "../../npc/core.js";
import { Entity } from "../../npc/scene/entity.js";
import type { Scene } from "../../npc/scene.js";
import type { SaveData, SavedEntity, SavedNpc } from "./format.js";

const placeholders = new WeakMap<SavedEntity, Entity>();

/** The one placeholder for a saved entity that the scene does not have. */
export function lostEntity(scene: Scene, saved: SavedEntity): Entity {
  const [, name, knownTag, x, y, z] = saved;
  const entity = placeholders.get(saved) ?? Object.assign(new Entity(scene.entities, 0), { name, knownTag });
  placeholders.set(saved, entity);
  entity.markGone();
  entity.knownPosition.set(x, y, z);
  return entity;
}

/** Where an NPC's params name destroyed objects, which the host cannot send to a new bundle. */
export function lostParams(npc: NpcCore, indexOf: (entity: Entity) => number): SavedNpc["lost"] {
  const params = npc.paramStore.setByGame;
  let lost: SavedNpc["lost"];
  for (const name in params) {
    const value = params[name];
    const items = Array.isArray(value) ? value : [value];
    for (let at = 0; at < items.length; at++) {
      const item = items[at];
      if (item instanceof Entity && item.gone)
        lost = [...(lost ?? []), [name, item === value ? -1 : at, indexOf(item)]];
    }
  }
  return lost;
}

/** Puts them back before the NPCs are built, or a path would shift, and a required param refuse the reload. */
export function refillParams(scene: Scene, { portable, npcs, entities }: SaveData): void {
  for (const { entity, lost } of portable ? [] : npcs) {
    if (!lost) continue;
    const npc = scene.npc(Number(entities[entity][0]));
    if (npc?.status !== NpcStatus.Spawned) continue;
    const params = npc.paramStore.setByGame;
    for (const [name, at, index] of lost) {
      const value = params[name];
      if (at < 0) params[name] ??= lostEntity(scene, entities[index]);
      else if (Array.isArray(value) && at < value.length) value[at] ??= lostEntity(scene, entities[index]);
    }
  }
}
