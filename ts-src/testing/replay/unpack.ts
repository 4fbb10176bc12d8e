import type { BufferKind } from "../../runtime/recording/format.js";
import type { Predictor } from "../../runtime/recording/predictor.js";
import { damaged, RecordingError } from "./file.js";

/** What one block may unpack to. */
const MAX_MEGABYTES = 64;

/** The wire buffers of a block, as `FileWriter` packed them. */
export function unpack(data: Uint8Array, predictor: Predictor): [BufferKind, ArrayBuffer][] {
  const buffers: [BufferKind, ArrayBuffer][] = [];
  let at = 0;
  const varint = (): number => {
    let word = 0;
    for (let shift = 0; shift < 35; shift += 7) {
      word |= (data[at] & 127) << shift;
      if (data[at++] < 128) return word;
    }
    throw damaged();
  };
  for (let room = (MAX_MEGABYTES * 2 ** 20) / 4; at < data.length; ) {
    const kind = data[at++];
    const count = varint();
    // Each word takes at least a bit, so a small file cannot ask for much memory.
    if (count < 0 || count > 8 * (data.length - at)) throw damaged();
    // A buffer costs memory even when it is empty.
    room -= count + 16;
    if (room < 0) {
      throw new RecordingError(
        `One tick unpacks to over ${MAX_MEGABYTES} MB, which is the limit. Record fewer NPCs.`,
      );
    }
    const words = new Int32Array(count + 1);
    words[0] = words.length;
    predictor.begin(kind);
    for (let i = 0, marks = 0; i < count; i++, marks >>= 1) {
      if (i % 8 === 0) marks = data[at++];
      const error = marks & 1 ? varint() : 0;
      words[i + 1] = predictor.next((error >>> 1) ^ -(error & 1), true);
    }
    buffers.push([kind, words.buffer]);
  }
  if (at > data.length) throw damaged();
  return buffers;
}
