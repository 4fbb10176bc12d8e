import { readFileSync, statSync } from "node:fs";
import type { Clock } from "../../runtime/recording/clock.js";
import {
  BufferKind,
  checksum,
  endsBlock,
  type Header,
  MAGIC,
  RECORDING_VERSION,
} from "../../runtime/recording/format.js";
import { WIRE_VERSION } from "../../wire/codes.js";

export const MAX_RECORDING_BYTES = 512 * 2 ** 20;
const MAX_JSON_BYTES = 2 ** 20;

/** A recording that cannot be replayed. The message is one line. */
export class RecordingError extends Error {
  override readonly name = "RecordingError";
}

export const damaged = (): RecordingError =>
  new RecordingError("The recording is damaged. Copy it again from where it was saved, as a binary file.");

export interface Block {
  readonly kind: BufferKind;
  readonly data: Uint8Array;
  /** The word at which the next block begins. */
  readonly end: number;
}

/** A part of the recording from which a replay can start. */
export interface Segment {
  readonly start: Clock;
  /** The word at which its first block of buffers begins. */
  readonly from: number;
  to: number;
  /** False if it begins with a new runtime. */
  keyframe: boolean;
  ticks: number;
}

/** A file whose every checksum has been checked. Its buffers stay packed until they are needed. */
export class RecordingFile {
  readonly bytes: Uint8Array;
  readonly header: Header;
  readonly segments: Segment[] = [];
  readonly cutShort: boolean;
  private readonly words: Int32Array;

  constructor(source: string | URL | Uint8Array) {
    const contents = source instanceof Uint8Array ? source : read(source);
    checkSize(contents.length);
    this.bytes = contents.byteOffset % 4 === 0 ? contents : new Uint8Array(contents);
    this.words = new Int32Array(this.bytes.buffer, this.bytes.byteOffset, contents.length >> 2);
    this.checkVersion();
    const blocks = this.checkedBlocks();
    const first = blocks.next().value;
    if (!first) throw tooShort();
    this.header = checkHeader(first);
    let last = first;
    for (last of blocks) this.index(last);
    this.cutShort = last.kind !== BufferKind.End;
    const final = this.segments.at(-1);
    if (final && final.from === final.to) this.segments.pop();
    if (this.cutShort && !this.segments.some(({ ticks }) => ticks > 0)) throw tooShort();
    if (this.segments.length === 0 || (!this.cutShort && 4 * last.end !== contents.length)) throw damaged();
  }

  block(at: number): Block {
    const from = 4 * (at + 3);
    const length = this.words[at + 1];
    const data = this.bytes.subarray(from, from + length);
    return { kind: this.words[at], data, end: at + 4 + Math.ceil(length / 4) };
  }

  private checkVersion(): void {
    const { bytes, words } = this;
    if (bytes.length === 0) throw new RecordingError("The file is empty. Save the recording again.");
    const same = (length: number): boolean => bytes.subarray(0, length).every((byte, i) => byte === MAGIC[i]);
    if (!same(5)) {
      throw new RecordingError(
        "This is not a puerfsm recording. Name a file that the game or `puerfsm sim --record` saved.",
      );
    }
    if (!same(MAGIC.length) || words[2] < 1) throw damaged();
    if (words[2] > RECORDING_VERSION) throw newer("version", words[2], RECORDING_VERSION);
  }

  /**
   * Stops where the file was cut short. A block's length has its own checksum, so a damaged length does not
   * look like a cut.
   */
  private *checkedBlocks(): Generator<Block, undefined> {
    const { words } = this;
    let sum = words[2];
    for (let at = 3; at + 3 <= words.length; ) {
      if (words[at + 2] !== checksum(sum, words, at, at + 2) || words[at + 1] < 0) throw damaged();
      const block = this.block(at);
      if (block.end > words.length) return;
      sum = checksum(words[at + 2], words, at + 3, block.end - 1);
      if (sum !== words[block.end - 1]) throw damaged();
      yield block;
      if (block.kind === BufferKind.End) return;
      at = block.end;
    }
  }

  private index(block: Block): void {
    const segment = this.segments.at(-1);
    if (block.kind === BufferKind.Segment) {
      const start = parse(block);
      if (!Array.isArray(start) || start.length !== 3 || !start.every(Number.isFinite)) throw damaged();
      if (segment && segment.from === segment.to) throw damaged();
      this.segments.push({
        start: start as Clock,
        from: block.end,
        to: block.end,
        keyframe: false,
        ticks: 0,
      });
    } else if (segment && endsBlock(block.kind)) {
      segment.to = block.end;
      if (block.kind === BufferKind.Keyframe) segment.keyframe = true;
      if (block.kind === BufferKind.Tick) segment.ticks++;
    } else if (block.kind !== BufferKind.End) throw damaged();
  }
}

function read(path: string | URL): Uint8Array {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new RecordingError("There is no such file. Name a recording.");
  checkSize(stats.size);
  return readFileSync(path);
}

function checkSize(bytes: number): void {
  if (bytes <= MAX_RECORDING_BYTES) return;
  const [size, limit] = [bytes, MAX_RECORDING_BYTES].map((each) => Math.ceil(each / 2 ** 20));
  throw new RecordingError(`The file has ${size} MB, and the limit is ${limit} MB. Record a shorter run.`);
}

function parse({ data }: Block): unknown {
  if (data.length > MAX_JSON_BYTES) throw damaged();
  try {
    return JSON.parse(new TextDecoder().decode(data));
  } catch {
    throw damaged();
  }
}

function checkHeader(block: Block): Header {
  const header: Header = Object(parse(block));
  if (block.kind !== BufferKind.Header || !Number.isInteger(header.wire)) throw damaged();
  if (header.wire > WIRE_VERSION) throw newer("wire version", header.wire, WIRE_VERSION);
  for (const table of [header.inputs, header.commands, header.queries, header.keys]) {
    if (!table || !Object.values(table).every((record) => Array.isArray(record) && record[1]))
      throw damaged();
  }
  return header;
}

function tooShort(): RecordingError {
  return new RecordingError("The recording was cut short before its first tick. Copy or save it again.");
}

function newer(what: string, found: number, known: number): RecordingError {
  return new RecordingError(
    `The recording has ${what} ${found}, but this puerfsm reads up to ${known}. Update puerfsm.`,
  );
}
