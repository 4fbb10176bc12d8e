import { Quaternion } from "../../math/quaternion.js";
import { Vector3 } from "../../math/vector3.js";
import { BufferKind, keys } from "../../runtime/recording/format.js";
import { Predictor } from "../../runtime/recording/predictor.js";
import { commands, type FieldKind, inputs, queries, type RecordTable } from "../../wire/layouts.js";
import { WireReader } from "../../wire/reader.js";
import {
  type CommandRecord,
  type InputRecord,
  type QueryRecord,
  RecordCodec,
} from "../../wire/record-codec.js";
import { damaged, RecordingError, type RecordingFile } from "./file.js";
import { unpack } from "./unpack.js";

/** An entity in a recorded value. */
export class Handle {
  constructor(readonly handle: number) {}
}

export const handleReader = (): WireReader =>
  new WireReader((handle) => (handle === 0 ? undefined : new Handle(handle)));

export type KeyframeRecord = ReturnType<RecordCodec<typeof keys>["read"]>[number];

export interface RecordedQuery {
  readonly query: QueryRecord;
  readonly answer: InputRecord[];
}

/** One frame, with its queries and its reply. */
export interface Exchange {
  readonly frame: InputRecord[];
  readonly recordedQueries: RecordedQuery[];
  readonly reply: CommandRecord[];
}

/** What a field that an earlier wire lacked is taken to have held. For any other kind it is 0. */
const MISSING_FIELD_VALUES: Partial<Record<FieldKind, unknown>> = {
  bool: false,
  name: "",
  text: "",
  value: undefined,
  bytes: new Uint8Array(),
  vector: Vector3.zero,
  rotation: new Quaternion(),
};

/** Reads buffers by the layouts in the file's header, and gives records of today's wire. */
class Translator {
  readonly reader = handleReader();
  private readonly codec: RecordCodec<RecordTable>;
  /** For each record that both wires have, the fields that it has gained. */
  private readonly gained = new Map<string, object | undefined>();

  constructor(table: RecordTable, today: RecordTable) {
    const records = Object.entries(table);
    this.codec = new RecordCodec(table);
    for (const [name, [, layout]] of records.filter(([name]) => Object.hasOwn(today, name))) {
      const blanks = Object.entries(today[name][1])
        .filter(([field]) => !Object.hasOwn(layout, field))
        .map(([field, kind]) => [field, kind in MISSING_FIELD_VALUES ? MISSING_FIELD_VALUES[kind] : 0]);
      this.gained.set(name, blanks.length > 0 ? Object.fromEntries(blanks) : undefined);
    }
  }

  read<T>(buffer: ArrayBuffer): T[] {
    const records = this.codec.read(this.reader, buffer).filter(({ is }) => this.gained.has(is));
    for (const record of records) Object.assign(record, this.gained.get(record.is));
    return records as T[];
  }
}

/** A recording from one of its segments on: that segment's keyframe, if it has one, and then each exchange. */
export function* readExchanges(
  file: RecordingFile,
  first: number,
): Generator<Exchange | KeyframeRecord[], undefined> {
  const { header } = file;
  const wire = new Map<BufferKind, Translator>();
  const read = <T>(kind: BufferKind, buffer: ArrayBuffer): T[] =>
    (wire.get(kind) as Translator).read<T>(buffer);
  try {
    wire.set(BufferKind.Frame, new Translator(header.inputs, inputs));
    wire.set(BufferKind.Query, new Translator(header.queries, queries));
    wire.set(BufferKind.Answer, new Translator(header.inputs, inputs));
    wire.set(BufferKind.Reply, new Translator(header.commands, commands));
    for (const segment of file.segments.slice(first)) {
      const predictor = new Predictor();
      for (let at = segment.from; at < segment.to; ) {
        const block = file.block(at);
        const buffers = unpack(block.data, predictor);
        if (block.kind !== BufferKind.Keyframe) yield exchangeOf(buffers, read);
        else if (at === file.segments[first].from) {
          const records = new Translator(header.keys, keys).read<KeyframeRecord>(buffers[0][1]);
          for (const record of records) {
            if (record.is === "Name")
              (wire.get(record.kind) as Translator).reader.names[record.id] = record.text;
          }
          yield records;
        }
        at = block.end;
      }
    }
  } catch (error) {
    throw error instanceof RecordingError ? error : damaged();
  }
}

function exchangeOf(
  buffers: [BufferKind, ArrayBuffer][],
  read: <T>(kind: BufferKind, buffer: ArrayBuffer) => T[],
): Exchange {
  // An earlier frame in the block is one that threw.
  const own = buffers.slice(buffers.map(([kind]) => kind).lastIndexOf(BufferKind.Frame));
  let frame: InputRecord[] | undefined;
  const recordedQueries: RecordedQuery[] = [];
  for (const [kind, buffer] of own) {
    if (kind === BufferKind.Frame) frame = read(kind, buffer);
    else if (kind === BufferKind.Query)
      recordedQueries.push({ query: read<QueryRecord>(kind, buffer)[0], answer: [] });
    else if (kind === BufferKind.Answer)
      Object.assign(recordedQueries[recordedQueries.length - 1], { answer: read(kind, buffer) });
    else if (frame)
      return {
        frame,
        recordedQueries: recordedQueries.filter(({ query }) => query),
        reply: read(BufferKind.Reply, buffer),
      };
  }
  throw damaged();
}
