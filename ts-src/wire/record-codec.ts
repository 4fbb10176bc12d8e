import type { Quaternion, QuaternionLike } from "../math/quaternion.js";
import type { Vector3, Vector3Like } from "../math/vector3.js";
import { commands, type FieldKind, inputs, queries, type RecordTable } from "./layouts.js";
import type { WireReader } from "./reader.js";
import type { WireWriter } from "./writer.js";

type FieldOf<Kind, V, Q> = Kind extends "vector"
  ? V
  : Kind extends "rotation"
    ? Q
    : Kind extends "name" | "text"
      ? string
      : Kind extends "bool"
        ? boolean
        : Kind extends "bytes"
          ? Uint8Array
          : Kind extends "value"
            ? unknown
            : number;

type RecordOf<Table extends RecordTable, V, Q> = {
  [Name in keyof Table]: { readonly is: Name } & {
    readonly [Field in keyof Table[Name][1]]: FieldOf<Table[Name][1][Field], V, Q>;
  };
}[keyof Table];

interface RecordType {
  readonly name: string;
  readonly code: number;
  readonly fields: readonly string[];
  readonly kinds: readonly FieldKind[];
}

/** Records as objects, such as `{ is: "Gone", entity }`. Hosts and tools use them; the game's bundle does not. */
export class RecordCodec<Table extends RecordTable> {
  private readonly byName = new Map<string, RecordType>();
  private readonly byCode: RecordType[] = [];

  constructor(table: Table) {
    for (const [name, [code, layout]] of Object.entries(table)) {
      const type = { name, code, fields: Object.keys(layout), kinds: Object.values(layout) };
      this.byName.set(name, type);
      this.byCode[code] = type;
    }
  }

  write(writer: WireWriter, record: RecordOf<Table, Vector3Like, QuaternionLike>): void {
    const values: Readonly<Record<string, unknown>> = record;
    const { code, fields, kinds } = this.byName.get(values.is as string) ?? unknown(values.is);
    writer.begin(code);
    for (let i = 0; i < fields.length; i++) writeField(writer, kinds[i], values[fields[i]]);
    writer.end();
  }

  /** Every record in the buffer. */
  read(reader: WireReader, buffer: ArrayBuffer): RecordOf<Table, Vector3, Quaternion>[] {
    const records: Record<string, unknown>[] = [];
    reader.open(buffer);
    for (let code = reader.next(); code; code = reader.next()) {
      const { name, fields, kinds } = this.byCode[code] ?? unknown(code);
      const record: Record<string, unknown> = { is: name };
      for (let i = 0; i < fields.length; i++) record[fields[i]] = readField(reader, kinds[i]);
      records.push(record);
    }
    return records as RecordOf<Table, Vector3, Quaternion>[];
  }
}

function unknown(record: unknown): never {
  throw new Error(`The wire has no record ${record}.`);
}

export const inputRecords = new RecordCodec(inputs);
export const commandRecords = new RecordCodec(commands);
export const queryRecords = new RecordCodec(queries);

export type InputRecord = RecordOf<typeof inputs, Vector3Like, QuaternionLike>;
export type CommandRecord = RecordOf<typeof commands, Vector3, Quaternion>;
export type QueryRecord = RecordOf<typeof queries, Vector3, Quaternion>;

function writeField(writer: WireWriter, kind: FieldKind, value: unknown): WireWriter {
  switch (kind) {
    case "float":
      return writer.anyFloat(value as number);
    case "vector":
      return writer.vector(value as Vector3Like);
    case "rotation":
      return writer.rotation(value as QuaternionLike);
    case "name":
    case "text":
      return writer[kind](value as string);
    case "bytes":
      return writer.bytes(value as Uint8Array);
    case "value":
      return writer.value(value);
    default:
      return writer.int(Number(value));
  }
}

function readField(reader: WireReader, kind: FieldKind): unknown {
  switch (kind) {
    case "bool":
      return reader.int() !== 0;
    case "float":
    case "vector":
    case "rotation":
    case "name":
    case "text":
    case "bytes":
    case "value":
      return reader[kind]();
    default:
      return reader.int();
  }
}
