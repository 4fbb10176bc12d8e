import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { Quaternion, Vector3 } from "puerfsm";
import { describe, expect, it } from "vitest";
import { wireAsCSharp } from "../../ts-src/tools/wire/csharp.js";
import { codesOf } from "../../ts-src/tools/wire/offsets.js";
import { wireAsTypeScript } from "../../ts-src/tools/wire/typescript.js";
import * as codes from "../../ts-src/wire/codes.js";
import { commands, inputs, queries } from "../../ts-src/wire/layouts.js";
import { WireReader } from "../../ts-src/wire/reader.js";
import { commandRecords, inputRecords, queryRecords } from "../../ts-src/wire/record-codec.js";
import { Input } from "../../ts-src/wire/records.g.js";
import { WireWriter } from "../../ts-src/wire/writer.js";

const newWriter = () => new WireWriter(() => undefined);
const newReader = () => new WireReader((handle) => `entity ${handle}`);
const seeded = { seed: 3, numRuns: 100 };

const float = fc.float({ min: -1e6, max: 1e6, noNaN: true });
const text = fc.oneof(fc.string({ unit: "binary" }), fc.constant("\ud800 unpaired\0"));
const vector = fc.tuple(float, float, float).map((xyz) => new Vector3(...xyz));
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(
      fc.constant(undefined),
      fc.boolean(),
      fc.double({ min: -1e30, max: 1e30, noNaN: true }),
      text,
      vector,
    ),
    fc.array(tie("value"), { maxLength: 4 }),
    fc.dictionary(text, tie("value"), { maxKeys: 4, noNullPrototype: true }),
  ),
}));
const rotation = fc.tuple(float, float, float, float).map((xyzw) => new Quaternion(...xyzw));
const fields = {
  float,
  vector,
  rotation,
  value,
  text,
  name: text,
  bool: fc.boolean(),
  bytes: fc.uint8Array(),
};

function recordsOf(layouts) {
  const all = Object.entries(layouts).map(([is, [, layout]]) => {
    const each = Object.entries(layout).map(([field, kind]) => [field, fields[kind] ?? fc.integer()]);
    return fc.record({ is: fc.constant(is), ...Object.fromEntries(each) });
  });
  return fc.tuple(...all);
}

function frameOf(...records) {
  const writer = newWriter();
  for (const record of records) inputRecords.write(writer, record);
  return new Int32Array(writer.finish());
}

describe("round trips", () => {
  it.each([
    ["input", inputRecords, inputs],
    ["command", commandRecords, commands],
    ["query", queryRecords, queries],
  ])("every %s record comes back as it was written, frame after frame", (_, codec, layouts) => {
    const writer = newWriter();
    const reader = newReader();
    const property = fc.property(recordsOf(layouts), (records) => {
      for (const record of records) codec.write(writer, record);
      expect(codec.read(reader, writer.finish())).toEqual(records);
    });
    fc.assert(property, seeded);
  });

  it("carries long text, and more names than its table keeps", () => {
    const writer = newWriter();
    const reader = newReader();
    for (const prefix of ["a", "b", "a"]) {
      const keys = Array.from({ length: 5000 }, (_, i) => [prefix + i, i]);
      const record = { is: "Answer", value: [Object.fromEntries(keys), "é😀".repeat(100_001)] };
      inputRecords.write(writer, record);
      expect(inputRecords.read(reader, writer.finish())).toEqual([record]);
    }
  });

  it("sends a name's text once", () => {
    const writer = newWriter();
    const words = () => {
      writer.begin(1).name("FollowingPath").end();
      return new Int32Array(writer.finish())[0];
    };
    expect([words(), words()]).toEqual([13, 3]);
  });
});

describe("what cannot be sent", () => {
  const loop = [];
  loop.push(loop);

  it.each([
    [{ first: 1, second: Number.NaN }, /finite/],
    [new Vector3(0, Infinity, 0), /finite/],
    [1e39, /finite/],
    [() => 1, /A function cannot be sent/],
    [new Map(), /A Map cannot be sent/],
    [loop, /contain itself/],
  ])("value %# is refused, and leaves the frame whole", (bad, message) => {
    const writer = newWriter();
    expect(() => inputRecords.write(writer, { is: "Answer", value: bad })).toThrow(message);
    const good = { is: "Answer", value: { first: 2 } };
    inputRecords.write(writer, good);
    expect(inputRecords.read(newReader(), writer.finish())).toEqual([good]);
  });
});

describe("damaged frames", () => {
  const read = (words) => inputRecords.read(newReader(), words.buffer);

  it.each([
    ["a count beyond the buffer", 0, 1e6],
    ["a count of zero", 0, 0],
    ["a record of no length", 1, Input.Answer],
    ["a record that outruns the frame", 1, Input.Answer | (99 << codes.LENGTH_SHIFT)],
    ["an unknown kind of value", 2, 77],
    ["text longer than its record", 3, 2 ** 30],
    ["text of negative length", 3, -1],
  ])("%s is reported", (_, at, word) => {
    const words = frameOf({ is: "Answer", value: "hello" });
    words[at] = word;
    expect(() => read(words)).toThrow(/damaged/);
  });

  it("a name that was never sent is reported", () => {
    const writer = newWriter();
    writer.begin(Input.Event).int(1).int(42).value(undefined).end();
    expect(() => read(new Int32Array(writer.finish()))).toThrow(/damaged/);
  });

  it("any one wrong word gives records or the wire's own error", () => {
    const good = frameOf({ is: "Event", npc: 1, name: "Hit", payload: { by: ["a", 1, Vector3.up] } });
    const word = fc.oneof(fc.integer(), fc.nat(12));
    const property = fc.property(fc.nat(good[0] - 1), word, (at, wrong) => {
      try {
        return read(good.with(at, wrong)).length <= good[0];
      } catch (error) {
        return /damaged|no record/.test(error.message);
      }
    });
    fc.assert(property, { ...seeded, numRuns: 1000 });
  });
});

describe("the two sides agree", () => {
  it("Records.g.cs is what `npm run generate` writes", () => {
    const file = new URL("../../Assets/Plugins/PuerFsm/Runtime/Wire/Records.g.cs", import.meta.url);
    expect(readFileSync(file, "utf8").replaceAll("\r\n", "\n")).toBe(wireAsCSharp());
  });

  it("records.g.ts is what `npm run generate` writes", () => {
    const file = new URL("../../ts-src/wire/records.g.ts", import.meta.url);
    expect(readFileSync(file, "utf8").replaceAll("\r\n", "\n")).toBe(wireAsTypeScript());
  });

  it("two records of one code are refused", () => {
    expect(() => codesOf({ A: [3, {}], B: [3, {}] })).toThrow("A and B both have the code 3");
    expect(() => codesOf({ A: [256, {}] })).toThrow("from 1 to 255");
  });

  it("the format changes only together with WIRE_VERSION", () => {
    const { WIRE_VERSION: version, ...rest } = codes;
    const format = JSON.stringify([Object.entries(rest).sort(), inputs, commands, queries]);
    const fingerprint = createHash("sha256").update(format).digest("hex").slice(0, 12);
    const advice = "If this version was released, raise WIRE_VERSION. Then pin the new pair here.";
    expect({ version, fingerprint }, advice).toEqual({ version: 2, fingerprint: "018c1e459781" });
  });
});
