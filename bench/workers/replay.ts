// Feeds a bundle prepared frames, so that only the script's own time and garbage count.
import { readFileSync } from "node:fs";
import { deserialize, GCProfiler, getHeapStatistics } from "node:v8";
import { runInThisContext } from "node:vm";
import type { Connect } from "../../ts-src/wire/link.js";
import { POPULATION } from "../level.js";
import type { WireCapture } from "../wire-capture.js";
import { serve, settings, time } from "./serve.js";

/** Spawning and the first paths are not steady. */
const SETTLING_FRAMES = 50;

const captures: WireCapture[] = deserialize(readFileSync(settings.captures));
const connect: Connect = runInThisContext(
  `${readFileSync(settings.bundle, "utf8")}; __puerfsm`,
  settings.bundle,
);

/** The bytes that the work allocates, whether or not they have been collected. */
function allocatedBy(work: () => void): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  work();
  const after = getHeapStatistics().used_heap_size;
  const freed = profiler
    .stop()
    .statistics.map(
      ({ beforeGC, afterGC }) => beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
    );
  return freed.reduce((sum, bytes) => sum + bytes, after - before);
}

function start({ frames, answers }: WireCapture): (frame: number) => ArrayBuffer {
  let asked = 0;
  const exchange = connect({ query: () => answers[asked++], gameObject: () => undefined });
  return (frame) => exchange(frames[frame]);
}

function requireReply({ name, replies }: WireCapture, frame: number, reply: ArrayBuffer): void {
  const expected = Buffer.from(replies[frame]);
  if (!expected.equals(Buffer.from(reply).subarray(0, expected.length))) {
    throw new Error(`${name}: the bundle's reply to frame ${frame} is not the one given in the world.`);
  }
}

function measure(capture: WireCapture): [string, number][] {
  const play = start(capture);
  const { length } = capture.frames;
  for (let frame = 0; frame < SETTLING_FRAMES; frame++) requireReply(capture, frame, play(frame));
  let nanoseconds = 0;
  const bytes = allocatedBy(() => {
    nanoseconds = time(() => {
      for (let frame = SETTLING_FRAMES; frame < length - 1; frame++) play(frame);
    });
  });
  requireReply(capture, length - 1, play(length - 1));
  const npcTicks = (length - 1 - SETTLING_FRAMES) * POPULATION;
  return [
    [`${capture.name} bytes`, bytes / npcTicks],
    [`${capture.name} time`, nanoseconds / npcTicks],
  ];
}

const chosen = captures.filter(({ name }) => name === (settings.type ?? name));
await serve(5, () => Object.fromEntries(chosen.flatMap(measure)));
