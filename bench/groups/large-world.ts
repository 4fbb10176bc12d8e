import type { Group } from "../bench.js";
import { compare } from "../compare.js";
import { atMost, ratio, row } from "../report.js";

/** A dense crowd in the headless world, in which everyone watches everyone else. */
export const watchers: Group = async function* (bench) {
  const crowd = (npcs: number) => bench.worker("watchers", { npcs });
  const results = await compare(
    bench,
    { 250: await crowd(250), 500: await crowd(500), 1000: await crowd(1000) },
    7,
  );
  for (const [npcs, { figures }] of Object.entries(results))
    yield row(`a tick of ${Number(npcs).toLocaleString("en")} NPCs who watch each other`, "ms", figures.tick);
  // Linear growth would be 4, and quadratic 16.
  yield row("  against 250", "×", ratio(results[1000].figures.tick, results[250].figures.tick), atMost(6));
};

/** A change to a large level in the headless world. */
export const door: Group = async function* (bench) {
  const { figures } = (await compare(bench, { level: await bench.worker("door", {}) })).level;
  yield row("the first bake of 5,000 walls", "ms", figures.firstBake.slice(0, 1));
  yield row("opening or shutting a door among them", "ms", figures.door);
  yield row("  against the first bake", "×", ratio(figures.door, figures.firstBake), atMost(0.1));
};
