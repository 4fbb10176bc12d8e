import { MAX_SAVE_CHARACTERS, type SaveData } from "./format.js";
import { fieldSizesOf } from "./largest-fields.js";

/** Throws if a save is too long, and warns once it is half of that. A reload's save has no limit. */
export function checkWrittenSize(text: string, data: SaveData, warn: (message: string) => void): void {
  if (text.length <= MAX_SAVE_CHARACTERS / 2) return;
  const npcs = data.npcs.length === 1 ? "1 NPC" : `${data.npcs.length} NPCs`;
  const problem =
    `${describeLength(text)} It holds ${npcs}. ${fieldSizesOf(data).describeLargest()} ` +
    `Keep less in those${data.npcs.length > 1 ? ", or save the NPCs one at a time" : ""}.`;
  if (text.length > MAX_SAVE_CHARACTERS) throw new Error(problem);
  warn(problem);
}

export function checkReadSize(text: string): void {
  if (text.length > MAX_SAVE_CHARACTERS)
    throw new Error(`${describeLength(text)} It cannot be one of puerfsm's.`);
}

function describeLength({ length }: string): string {
  return `The save has ${length} characters, and the limit is ${MAX_SAVE_CHARACTERS}.`;
}
