import type { Plugin } from "./plugin.js";

/** A frame that adds this many NPCs is a long one already. */
const MIN_CROWD = 50;
/** About twice what an NPC gains after its first tick, as it enters its other states. */
const BYTES_PER_NPC = 4096;
const MAX_BYTES = 16 << 20;

/** Of the engines that PuerTS ships, only QuickJS has this class. */
export const isQuickJs = (): boolean => "InternalError" in globalThis;

/**
 * QuickJS collects whenever its heap has grown by half, which stops the game for tens of milliseconds among a thousand
 * NPCs. If a crowd that has just spawned would soon reach that size, this has it collect in the frame of the spawn instead.
 */
export function earlyCollection(npcs: { readonly size: number }): Plugin {
  let before = 0;
  return {
    beforeReply() {
      const added = npcs.size - before;
      before = npcs.size;
      // The engine looks at its heap's size as it makes the second object. Both are freed at once.
      if (added >= MIN_CROWD) new DataView(new ArrayBuffer(Math.min(added * BYTES_PER_NPC, MAX_BYTES)));
    },
  };
}
