import { WireReader } from "../../wire/reader.js";
import { Input, readRestore } from "../../wire/records.g.js";
import type { WireWriter } from "../../wire/writer.js";
import { type SaveData, textBeforeData } from "../save/format.js";
import { KEPT_IN_ENGINE } from "../save/reload-save.js";
import { appendSnapshot, appendText, endWithOpenText, type Spread } from "./save-text.js";

/** A copy of a reload's frame in which `Restore` holds the text of the save, as a replay needs it. `out` must be empty. */
export function* withSaveText(frame: ArrayBuffer, data: SaveData, out: WireWriter): Spread<ArrayBuffer> {
  const words = new Int32Array(frame.slice(0, 4 * new Int32Array(frame, 0, 1)[0]));
  const reader = new WireReader(() => undefined).open(words.buffer);
  let code = reader.next();
  while (code !== 0 && code !== Input.Restore) code = reader.next();
  const start = reader.at - 1;
  const restore = code === Input.Restore ? readRestore(reader) : undefined;
  if (restore?.save !== KEPT_IN_ENGINE) return words.buffer;
  copy(words.subarray(1, start), out);
  const place = endWithOpenText(out.begin(Input.Restore).int(restore.npc).int(Number(restore.place)));
  appendText(out, place, textBeforeData(""));
  if (!(yield* appendSnapshot(out, place, data))) return words.buffer;
  appendText(out, place, "}");
  copy(words.subarray(reader.at), out);
  return out.finish();
}

function copy(records: Int32Array, out: WireWriter): void {
  const at = out.reserve(records.length);
  out.ints.set(records, at);
}
