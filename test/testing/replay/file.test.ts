import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { openReplay } from "puerfsm/testing";
import { describe, expect, it } from "vitest";
import { BufferKind, checksum } from "../../../ts-src/runtime/recording/format.js";
import { RecordingFile } from "../../../ts-src/testing/replay/file.js";
import { game, temporaryFile } from "./game.js";
import { sentinel, sentinelWith } from "./npcs.js";

const sample = new Uint8Array(readFileSync(new URL("sample.pfrec", import.meta.url)));
const run = (bytes, type = sentinel) => openReplay(bytes, [type]).run();
const offset = fc.noBias(fc.nat(sample.length - 1));
const check = (numRuns, ...rest) => fc.assert(fc.property(...rest), { seed: 5, numRuns });

function refusal(bytes) {
  try {
    run(bytes);
  } catch (error) {
    expect(error.name).toBe("RecordingError");
    expect(error.message).not.toContain("\n");
    return error.message;
  }
}

/** A file whose blocks have been edited, and whose checksums are right. */
function edited(bytes, edit) {
  const file = new RecordingFile(bytes);
  const parts = [bytes.subarray(0, 12)];
  let sum = 1;
  for (let at = 3; 4 * at < bytes.length; at = file.block(at).end) {
    const { kind, data: old } = file.block(at);
    const data = edit(kind, new Uint8Array(old), at) ?? old;
    const words = new Int32Array(4 + Math.ceil(data.length / 4));
    new Uint8Array(words.buffer).set(data, 12);
    words.set([kind, data.length]);
    words[2] = checksum(sum, words, 0, 2);
    sum = words[words.length - 1] = checksum(words[2], words, 3, words.length - 1);
    parts.push(new Uint8Array(words.buffer));
  }
  return Buffer.concat(parts);
}

const withHeader = (bytes, change) =>
  edited(bytes, (kind, data) => {
    if (kind !== BufferKind.Header) return undefined;
    const header = JSON.parse(Buffer.from(data).toString());
    change(header);
    return Buffer.from(JSON.stringify(header));
  });

describe("a file that was cut short", () => {
  it("replays every whole tick before the cut, and says so", () => {
    const file = new RecordingFile(sample);
    const tickEnds = [];
    for (let at = 3; 4 * at < sample.length; at = file.block(at).end) {
      if (file.block(at).kind === BufferKind.Tick) tickEnds.push(4 * file.block(at).end);
    }
    const cutAt = (length) => {
      const cut = sample.subarray(0, length);
      const ticks = tickEnds.filter((end) => end <= length).length;
      if (ticks === 0) return void expect(refusal(cut)).toMatch(/cut short before its first tick|empty/);
      const lastTick = file.segments[0].start[0] + ticks;
      const report = expect.stringContaining(`cut short after tick ${lastTick}`);
      expect(run(cut)).toMatchObject({ matches: true, cutShort: true, lastTick, report });
    };
    check(150, offset, cutAt);
    for (const length of [0, 3, 8, 12, 20, tickEnds[0], sample.length - 16, sample.length - 1]) cutAt(length);
  });
});

describe("one clear line refuses", () => {
  it("a file with any byte changed", () => {
    check(500, offset, fc.integer({ min: 1, max: 255 }), (at, flip) => {
      expect(refusal(sample.with(at, sample[at] ^ flip))).toMatch(/damaged|not a puerfsm|Update puerfsm/);
    });
  });

  it("a file that has lost, gained or zeroed a stretch", () => {
    check(200, fc.noBias(fc.nat(sample.length - 2000)), fc.integer({ min: 8, max: 400 }), (at, length) => {
      const [before, after] = [sample.subarray(0, at), sample.subarray(at + length)];
      const stretch = sample.subarray(at, at + length);
      for (const middle of [[], [stretch, stretch], [new Uint8Array(length)]]) {
        const changed = Buffer.concat([before, ...middle, after]);
        if (!changed.equals(sample)) expect(refusal(changed)).toMatch(/damaged|not a puerfsm|Update puerfsm/);
      }
    });
    expect(refusal(Buffer.concat([sample, sample]))).toMatch(/damaged/);
  });

  it("a file that was copied as text", () => {
    const text = Buffer.from(sample).toString("latin1");
    expect(refusal(Buffer.from(text.replaceAll("\r\n", "\n"), "latin1"))).toMatch(/as a binary file/);
  });

  it("a foreign file, a missing one and a folder", () => {
    expect(refusal(gzipSync(sample))).toMatch(/not a puerfsm recording/);
    expect(refusal(Buffer.from('{"format":"puerfsm-save"}'))).toMatch(/not a puerfsm recording/);
    expect(refusal(temporaryFile("none.pfrec"))).toMatch(/no such file/);
    expect(refusal(temporaryFile("."))).toMatch(/no such file/);
  });

  it("a newer file, or one of a newer wire", () => {
    expect(refusal(sample.with(8, 99))).toMatch(/has version 99.*Update puerfsm/);
    expect(refusal(withHeader(sample, (header) => (header.wire = 99)))).toMatch(/wire version 99/);
  });

  it("an oversized file", () => {
    const path = temporaryFile("huge.pfrec");
    writeFileSync(path, sample);
    truncateSync(path, 513 * 2 ** 20);
    expect(refusal(path)).toMatch(/513 MB, and the limit is 512 MB/);
  });

  it("a tick that would unpack to too much", () => {
    const claiming = (bytes) => {
      const data = new Uint8Array(bytes);
      data.set([BufferKind.Frame, 0x80, 0x80, 0x80, 0x10]);
      return edited(sample, (kind) => (kind === BufferKind.Keyframe ? data : undefined));
    };
    expect(refusal(claiming(100))).toMatch(/damaged/);
    expect(refusal(claiming(5_000_000))).toMatch(/over 64 MB/);
  });

  it("nonsense under right checksums, unless it happens to replay", () => {
    const outcomes = new Set();
    check(300, offset, fc.nat(255), (at, byte) => {
      const file = edited(sample, (_, data, word) => {
        data[at - 4 * word - 12] = byte;
        return data;
      });
      outcomes.add(refusal(file) === undefined);
    });
    expect(outcomes.size).toBe(2);
  });
});

describe("a file from an earlier wire", () => {
  const rename = (table, from, to) => {
    table[to] = table[from];
    delete table[from];
  };

  it("is not held to commands and fields that it lacks", async () => {
    const { world, save } = await game();
    world.run(0.5);
    const changed = sentinelWith({ stride: 2 });
    const withoutMove = withHeader(save(), ({ commands }) => rename(commands, "Move", "Retired"));
    const withoutVelocity = withHeader(save(), ({ commands }) => {
      commands.Move[1] = { npc: "handle", retired: "vector", flying: "bool" };
    });
    expect([save(), withoutMove, withoutVelocity].map((file) => run(file, changed).matches)).toEqual([
      false,
      true,
      true,
    ]);
  });

  it("has blanks for the fields that its inputs lack", () => {
    const earlier = withHeader(sample, ({ inputs, keys }) => {
      delete inputs.Tick[1].velocity;
      delete inputs.Hit[1].normal;
      delete keys.Entity[1].velocity;
    });
    expect(run(earlier)).toMatchObject({ matches: true, lastTick: 200 });
  });
});
