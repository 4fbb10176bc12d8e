import type { Clock } from "./clock.js";
import { BufferKind, checksum, endsBlock, header, MAGIC, RECORDING_VERSION } from "./format.js";
import { Predictor } from "./predictor.js";
import type { Page } from "./ring.js";

/** A block's kind, its length in bytes, and a checksum of those two. */
const HEAD_BYTES = 12;

/** Turns segments into the bytes of a file, which can be taken as they come. */
export class FileWriter {
  private bytes = new Uint8Array(1 << 16);
  /** Where the open block begins, which is also how many bytes are finished. */
  private start = MAGIC.length + 4;
  private at = this.start + HEAD_BYTES;
  private words = new Int32Array(this.bytes.buffer);
  private sum = RECORDING_VERSION;
  private predictor = new Predictor();

  constructor() {
    this.bytes.set(MAGIC);
    this.words[MAGIC.length / 4] = RECORDING_VERSION;
    this.json(BufferKind.Header, header());
  }

  /** How many bytes wait to be taken. */
  get length(): number {
    return this.start;
  }

  segment(start: Clock): void {
    this.abandon();
    this.json(BufferKind.Segment, start);
    this.predictor = new Predictor();
  }

  page({ words, used }: Page): void {
    for (let at = 0; at < used; at += 1 + words[at + 1]) {
      this.buffer(words[at], words, at + 2, at + 1 + words[at + 1]);
      if (endsBlock(words[at])) this.close(words[at]);
    }
  }

  end(): void {
    this.abandon();
    this.close(BufferKind.End);
  }

  /** The blocks that are finished. */
  take(): Uint8Array {
    const taken = this.bytes.slice(0, this.start);
    this.bytes.copyWithin(0, this.start, this.at);
    this.at -= this.start;
    this.start = 0;
    return taken;
  }

  /** Drops the buffers of a frame that threw, and so has no reply. */
  private abandon(): void {
    this.at = this.start + HEAD_BYTES;
  }

  /** For each eight words, a byte that marks those that were guessed wrongly, and then their errors. */
  private buffer(kind: BufferKind, words: Int32Array, from: number, to: number): void {
    const { predictor } = this;
    const bytes = this.reserve(6 * (to - from) + 16);
    bytes[this.at] = kind;
    let at = writeVarint(bytes, this.at + 1, to - from);
    predictor.begin(kind);
    for (let i = from; i < to; ) {
      const marksAt = at++;
      let marks = 0;
      for (let bit = 1; bit < 256 && i < to; bit <<= 1) {
        const error = predictor.next(words[i++], false);
        if (error === 0) continue;
        marks |= bit;
        at = writeVarint(bytes, at, (error << 1) ^ (error >> 31));
      }
      bytes[marksAt] = marks;
    }
    this.at = at;
  }

  /** The value must hold nothing but ASCII. */
  private json(kind: BufferKind, value: unknown): void {
    const text = JSON.stringify(value);
    const bytes = this.reserve(text.length);
    for (let i = 0; i < text.length; i++) bytes[this.at++] = text.charCodeAt(i);
    this.close(kind);
  }

  private close(kind: BufferKind): void {
    this.reserve(8 + HEAD_BYTES).fill(0, this.at, this.at + 3);
    const { words } = this;
    const first = this.start / 4;
    const last = Math.ceil(this.at / 4);
    words[first] = kind;
    words[first + 1] = this.at - this.start - HEAD_BYTES;
    words[first + 2] = checksum(this.sum, words, first, first + 2);
    this.sum = checksum(words[first + 2], words, first + 3, last);
    words[last] = this.sum;
    this.start = 4 * (last + 1);
    this.at = this.start + HEAD_BYTES;
  }

  private reserve(more: number): Uint8Array {
    if (this.at + more > this.bytes.length) {
      const bytes = new Uint8Array(4 * Math.ceil((this.at + more) / 2));
      bytes.set(this.bytes);
      this.bytes = bytes;
      this.words = new Int32Array(bytes.buffer);
    }
    return this.bytes;
  }
}

/** Seven bits to a byte, lowest first, of a word taken as unsigned. */
function writeVarint(bytes: Uint8Array, from: number, word: number): number {
  let at = from;
  let rest = word;
  for (; rest & ~127; rest >>>= 7) bytes[at++] = rest | 128;
  bytes[at] = rest;
  return at + 1;
}
