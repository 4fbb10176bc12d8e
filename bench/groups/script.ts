import { readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { serialize } from "node:v8";
import { gzipSync } from "node:zlib";
import { npcTypesIn } from "../../ts-src/runtime/install.js";
import type { Group } from "../bench.js";
import { compare } from "../compare.js";
import * as npcs from "../npcs/ready-made.js";
import { atLeast, atMost, row } from "../report.js";
import { captureWire, type WireCapture } from "../wire-capture.js";
import { GUARD } from "./guard.js";

const STEALTH_GUARD = "ts-src/examples/stealth-guard.ts";

/** What the release bundle allocates on Node's V8. One process runs every type, as a game does. */
export const garbage: Group = async function* (bench) {
  const types = npcTypesIn(npcs);
  const recorded: WireCapture[] = [];
  for (const type of types) recorded.push(await captureWire(type, types, 8));
  const bundle = await bench.release("ready-made", "bench/npcs/ready-made.ts");
  const captures = join(bench.out, "captures.bin");
  await writeFile(captures, serialize(recorded));
  const { replay } = await compare(bench, { replay: await bench.worker("replay", { bundle, captures }) });
  for (const { name } of types) {
    yield row(
      `${name}: script garbage per NPC per tick`,
      "bytes",
      replay.figures[`${name} bytes`],
      atMost(32),
    );
    yield row("  script time", "ns", replay.figures[`${name} time`]);
  }
};

export const size: Group = async function* (bench) {
  for (const [name, entry] of Object.entries({ "classic guard": GUARD, "stealth guard": STEALTH_GUARD })) {
    const bundle = await readFile(await bench.release(basename(entry, ".ts"), entry));
    yield row(`the ${name}'s release bundle`, "KB", [bundle.length / 1000]);
    yield row("  gzipped", "KB", [gzipSync(bundle).length / 1000]);
  }
};

/** The headless world, with its physics and navmesh. */
export const world: Group = async function* (bench) {
  const results = await compare(bench, {
    "classic guards": await bench.worker("world", { type: "Guard" }),
    "stealth guards": await bench.worker("world", { type: "StealthGuard" }),
    "CharacterControllers on patrol": await bench.worker("world", { type: "Walker" }),
  });
  for (const [name, { figures }] of Object.entries(results)) {
    yield row(`100 ${name}, against real time`, "×", figures.speed, atLeast(20));
  }
};

/** How much a playtest searches, on one core. */
export const playtest: Group = async function* (bench) {
  const contenders = {
    "two stealth guards": await bench.worker("playtest", { scenario: "Stealth guards" }),
    "six brawlers": await bench.worker("playtest", { scenario: "Brawl" }),
  };
  for (const [name, { figures }] of Object.entries(await compare(bench, contenders, 3)))
    yield row(`game time searched in a minute, ${name}`, "hours", figures.hours);
};
