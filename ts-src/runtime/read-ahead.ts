import { ACTIVE } from "../machine/state.js";
import type { NpcCore } from "../npc/core.js";

/** Fewer NPCs than this stay in the processor's cache from tick to tick, so reading ahead would only cost. */
export const CROWD = 2000;
/** How many NPCs are read ahead at a time. */
export const BATCH = 64;

/** Takes what was read, or the compiler would drop the reading. */
const sink = new Float64Array(1);

/**
 * Brings into the cache what the ticks of some NPCs will read, and changes nothing. A tick waits for memory at one
 * object after another, but these loops are so short that the processor waits for many NPCs' objects at once.
 */
export function readAhead(npcs: readonly NpcCore[], from: number, to: number): void {
  let sum = 0;
  for (let i = from; i < to; i++) {
    const { time, position, rotation, entity, body } = npcs[i];
    sum += time + position.x + position.z + rotation.y + rotation.w + entity.handle + (body.flying ? 1 : 0);
  }
  for (let i = from; i < to; i++) {
    const { senses, machine, navigation } = npcs[i];
    if (senses.active[0]?.sense) sum++;
    if (navigation !== undefined) sum += navigation.goal.x + navigation.applied[0];
    if (machine?.leading?.[ACTIVE]) sum++;
  }
  sink[0] = sum;
}
