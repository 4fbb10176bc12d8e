// Turning a large snapshot into text takes longer than taking it. A snapshot is a copy, so that can wait for later frames.
import { LENGTH_SHIFT } from "../../wire/codes.js";
import { headerOf, type WireWriter } from "../../wire/writer.js";
import { MAX_SAVE_CHARACTERS, type SaveData } from "../save/format.js";

/** Work that pauses until the next frame at each `yield`. */
export type Spread<Result> = Generator<void, Result, void>;

/** On V8, this many take about a third of a millisecond. */
const CHARACTERS_PER_FRAME = 24_000;
/** More NPCs fill the ring sooner, so a frame writes at least this many characters for each. */
const CHARACTERS_PER_NPC = 24;
const ITEMS_PER_PIECE = 16;

/** Adds the JSON of a snapshot to an open text. Gives up, and returns false, if that gets longer than a save may be. */
export function* appendSnapshot(out: WireWriter, place: TextPlace, data: SaveData): Spread<boolean> {
  const perFrame = Math.max(CHARACTERS_PER_FRAME, CHARACTERS_PER_NPC * data.npcs.length);
  let written = 0;
  for (const piece of jsonInPieces(data)) {
    if (written >= perFrame) {
      yield;
      written = 0;
    }
    if (out.ints[place.length] + piece.length >= MAX_SAVE_CHARACTERS) return false;
    appendText(out, place, piece);
    written += piece.length;
  }
  return true;
}

/** The words at which a record begins, and at which its last field, a text, has its length. */
export interface TextPlace {
  readonly record: number;
  readonly length: number;
}

/** Ends the open record with an empty text, to which more can be added until the next record begins. */
export function endWithOpenText(out: WireWriter): TextPlace {
  const record = out.finished;
  out.text("").end();
  return { record, length: out.finished - 1 };
}

export function appendText(out: WireWriter, place: TextPlace, text: string): void {
  const before = out.ints[place.length];
  const after = before + text.length;
  out.reserve(((after + 1) >> 1) - ((before + 1) >> 1));
  const { ints, finished } = out;
  const units = new Uint16Array(ints.buffer, 4 * (place.length + 1) + 2 * before);
  for (let i = 0; i < text.length; i++) units[i] = text.charCodeAt(i);
  if (after & 1) units[text.length] = 0;
  ints[place.length] = after;
  ints[place.record] = headerOf(ints[place.record] & ((1 << LENGTH_SHIFT) - 1), finished - place.record - 1);
}

/** Joined, the pieces are `JSON.stringify(data)`. */
function* jsonInPieces(data: SaveData): Iterable<string> {
  let before = "{";
  for (const [key, value] of Object.entries(data)) {
    yield `${before}"${key}":`;
    before = ",";
    if (!Array.isArray(value) || value.length === 0) {
      yield JSON.stringify(value);
      continue;
    }
    for (let i = 0; i < value.length; i += ITEMS_PER_PIECE) {
      yield i === 0 ? "[" : ",";
      yield JSON.stringify(value.slice(i, i + ITEMS_PER_PIECE)).slice(1, -1);
    }
    yield "]";
  }
  yield "}";
}
