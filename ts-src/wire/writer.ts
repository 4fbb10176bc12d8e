import { AnimationCurve, WRAP_MODES } from "../math/animation-curve.js";
import type { QuaternionLike } from "../math/quaternion.js";
import { Vector3, type Vector3Like } from "../math/vector3.js";
import { Asset } from "./asset.js";
import { LENGTH_SHIFT, MAX_VALUE_DEPTH, NAME_RECORD, ValueKind } from "./codes.js";

/** Beyond this many names the table starts again, so that made-up record keys cannot grow it for ever. */
const MAX_NAMES = 4096;
const MAX_RECORD_WORDS = 2 ** (31 - LENGTH_SHIFT) - 1;
const float64 = new Float64Array(1);
const float64Words = new Int32Array(float64.buffer);

/** A little less than the largest float32. */
export const MAX_FLOAT = 3.4e38;

/** Whether a number survives as a finite float32. */
export function isFinite32(value: number): boolean {
  return value > -MAX_FLOAT && value < MAX_FLOAT;
}

/** Throws unless a number survives as a finite float32. */
export function checkFloat(value: number): void {
  if (!(value > -MAX_FLOAT && value < MAX_FLOAT)) throw notFinite(value);
}

/** The first word of a record whose fields take this many words. */
export const headerOf = (code: number, fields: number): number => code | ((fields + 1) << LENGTH_SHIFT);

/** Writes records into one reused buffer. A record that is begun and never ended leaves no trace. */
export class WireWriter {
  /** @internal */
  ints = new Int32Array(256);
  /** @internal */
  floats = new Float32Array(this.ints.buffer);
  /** The length of those. Asking a typed array for it is a call in QuickJS. */
  private capacity = this.ints.length;
  /** Where the open record starts, which is also how many words are finished. */
  private start = 1;
  private at = 1;
  /** In the order of their numbers. */
  readonly names = new Map<string, number>();

  /** `handleOf` gives the handle of an object that stands for an entity, and undefined for any other. */
  constructor(private readonly handleOf: (value: object) => number | undefined) {}

  /** How many words the finished records take, with the count before them. */
  get finished(): number {
    return this.start;
  }

  /** The buffer, which is overwritten by the next record written. */
  finish(): ArrayBuffer {
    this.ints[0] = this.start;
    this.start = 1;
    if (this.names.size > MAX_NAMES) this.forgetNames();
    return this.ints.buffer;
  }

  /** Sends every name again on its next use, for a reader that has not seen the earlier frames. */
  forgetNames(): void {
    this.names.clear();
  }

  /** Adds words for the caller to fill with whole records, and returns the index of the first in `ints` and `floats`. */
  reserve(words: number): number {
    const start = this.start;
    this.start = start + words;
    if (this.start > this.capacity) this.grow(this.start);
    return start;
  }

  /** Adds a record of a handle and a name, as each transition does twice, without a call for each field. */
  handleAndName(code: number, handle: number, name: string): void {
    const id = this.names.get(name);
    if (id === undefined) {
      this.begin(code).int(handle).name(name).end();
      return;
    }
    const at = this.reserve(3);
    const ints = this.ints;
    ints[at] = code | (3 << LENGTH_SHIFT);
    ints[at + 1] = handle;
    ints[at + 2] = id;
  }

  begin(code: number): this {
    this.at = this.start;
    return this.int(code);
  }

  end(): void {
    const length = this.at - this.start;
    if (length > MAX_RECORD_WORDS) throw new RangeError("More than 32 MB cannot be sent at once.");
    this.ints[this.start] |= length << LENGTH_SHIFT;
    this.start = this.at;
  }

  int(value: number): this {
    if (this.at >= this.capacity) this.grow(this.at + 1);
    this.ints[this.at++] = value;
    return this;
  }

  /** Any number at all; a host reports what it finds. */
  anyFloat(value: number): this {
    if (this.at >= this.capacity) this.grow(this.at + 1);
    this.floats[this.at++] = value;
    return this;
  }

  float(value: number): this {
    if (!(value > -MAX_FLOAT && value < MAX_FLOAT)) throw notFinite(value);
    if (this.at >= this.capacity) this.grow(this.at + 1);
    this.floats[this.at++] = value;
    return this;
  }

  vector(v: Vector3Like): this {
    const { x, y, z } = v;
    // The three at once, since V8 allocates each fraction that crosses a call which it has not inlined.
    if (!(x * x + y * y + z * z < MAX_FLOAT)) return this.float(x).float(y).float(z);
    const { at } = this;
    this.at = at + 3;
    if (this.at > this.capacity) this.grow(this.at);
    const { floats } = this;
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = z;
    return this;
  }

  rotation(q: QuaternionLike): this {
    return this.vector(q).float(q.w);
  }

  text(text: string): this {
    const { length } = text;
    const end = this.int(length).at + ((length + 1) >> 1);
    if (end > this.capacity) this.grow(end);
    const { ints, at } = this;
    for (let i = 1; i < length; i += 2)
      ints[at + (i >> 1)] = text.charCodeAt(i - 1) | (text.charCodeAt(i) << 16);
    if (length & 1) ints[end - 1] = text.charCodeAt(length - 1);
    this.at = end;
    return this;
  }

  bytes(bytes: Uint8Array): this {
    const end = this.int(bytes.length).at + ((bytes.length + 3) >> 2);
    if (end > this.capacity) this.grow(end);
    new Uint8Array(this.ints.buffer).set(bytes, this.at * 4);
    this.at = end;
    return this;
  }

  name(name: string): this {
    return this.int(this.names.get(name) ?? this.define(name));
  }

  value(value: unknown, depth = 0): this {
    if (value === undefined || value === null) return this.int(ValueKind.Nothing);
    if (typeof value === "boolean") return this.int(value ? ValueKind.True : ValueKind.False);
    if (typeof value === "string") return this.int(ValueKind.Text).text(value);
    if (typeof value === "number") {
      if (!isFinite32(value)) throw notFinite(value);
      float64[0] = value;
      return this.int(ValueKind.Number).int(float64Words[0]).int(float64Words[1]);
    }
    if (typeof value !== "object") throw notSendable(typeof value);
    if (value instanceof Vector3) return this.int(ValueKind.Vector).vector(value);
    const handle = this.handleOf(value);
    if (handle !== undefined) return handle ? this.int(ValueKind.Entity).int(handle) : this.value(undefined);
    if (value instanceof Asset) return this.int(ValueKind.Asset).name(value.id).name(value.name);
    if (value instanceof AnimationCurve) return this.int(ValueKind.Curve).curve(value);
    if (depth >= MAX_VALUE_DEPTH) {
      throw new RangeError(`A value may nest ${MAX_VALUE_DEPTH} deep at most. Does this one contain itself?`);
    }
    if (Array.isArray(value)) {
      this.int(ValueKind.List).int(value.length);
      for (let i = 0; i < value.length; i++) this.value(value[i], depth + 1);
      return this;
    }
    const prototype: unknown = Object.getPrototypeOf(value);
    if (prototype !== Object.prototype && prototype !== null) throw notSendable(value.constructor.name);
    const keys = Object.keys(value);
    const fields = Object.values(value);
    this.int(ValueKind.Record).int(keys.length);
    for (let i = 0; i < keys.length; i++) this.name(keys[i]).value(fields[i], depth + 1);
    return this;
  }

  private curve({ keys, preWrapMode, postWrapMode }: AnimationCurve): this {
    this.int(WRAP_MODES.indexOf(preWrapMode))
      .int(WRAP_MODES.indexOf(postWrapMode))
      .int(6 * keys.length);
    for (const { time, value, inTangent = 0, outTangent = 0, inWeight = -1, outWeight = -1 } of keys)
      this.float(time).float(value).anyFloat(inTangent).anyFloat(outTangent).float(inWeight).float(outWeight);
    return this;
  }

  /** Inserts the name's own record before the open one, so that a reader may skip any other record. */
  private define(name: string): number {
    const open = this.ints.slice(this.start, this.at);
    const id = this.names.size;
    this.begin(NAME_RECORD).int(id).text(name).end();
    this.names.set(name, id);
    this.at += open.length;
    if (this.at > this.capacity) this.grow(this.at);
    this.ints.set(open, this.start);
    return id;
  }

  private grow(words: number): void {
    const ints = new Int32Array(Math.max(words, this.ints.length * 2));
    ints.set(this.ints);
    this.ints = ints;
    this.capacity = ints.length;
    this.floats = new Float32Array(ints.buffer);
  }
}

function notFinite(value: number): Error {
  return new RangeError(`${value} cannot be sent to the game: numbers must be finite.`);
}

function notSendable(what: string): Error {
  return new TypeError(
    `A ${what} cannot be sent. Use numbers, text, booleans, vectors, entities, assets, curves, arrays and plain objects.`,
  );
}
