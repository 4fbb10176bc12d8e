// The old code and the new run in one engine, and so share its globals. A large save for a reload stays there as
// data, since writing it as text and reading it again would take a third of the reload.
import {
  checkData,
  MAX_SAVE_CHARACTERS,
  orDamaged,
  SAVE_VERSION,
  type SaveData,
  writeSave,
} from "./format.js";

/** With fewer NPCs than this, the text takes too little time to matter. */
export const MIN_NPCS_TO_KEEP = 100;

/** Stands on the wire for a save that is kept. */
export const KEPT_IN_ENGINE = "puerfsm-save: kept in the script engine";

const engine = globalThis as { __puerfsmReloadSave?: { readonly version: number; readonly data: SaveData } };

/** What the host is given of a reload's save: its text, or `KEPT_IN_ENGINE`. */
export function writeReloadSave(data: SaveData): string {
  engine.__puerfsmReloadSave = undefined;
  const text = data.npcs.length < MIN_NPCS_TO_KEEP ? writeSave(data) : undefined;
  if (text !== undefined && text.length <= MAX_SAVE_CHARACTERS) return text;
  engine.__puerfsmReloadSave = { version: SAVE_VERSION, data };
  return KEPT_IN_ENGINE;
}

/** The save that waits for the next bundle, if any. */
export const peekReloadSave = (): SaveData | undefined => engine.__puerfsmReloadSave?.data;

export function takeReloadSave(): SaveData {
  const kept = engine.__puerfsmReloadSave;
  engine.__puerfsmReloadSave = undefined;
  // Any other recording has the save's text in its place.
  if (kept === undefined)
    throw new Error("The NPCs' data was too large for a recording to hold this reload.");
  if (kept.version !== SAVE_VERSION)
    throw new Error("The running bundle is from another release of puerfsm. Start the game again.");
  return orDamaged(() => checkData(kept.data));
}
