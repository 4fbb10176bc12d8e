import { createWorld } from "puerfsm/testing";
import { expect, it, onTestFinished } from "vitest";
import { buildBundle } from "../../ts-src/tools/build/bundle.js";
import { runOnQuickJs } from "../runtime/save/quickjs.js";
import * as npcs from "./warned.js";

async function warningsOf(mode) {
  const bundle = await buildBundle({ entry: `${import.meta.dirname}/warned.ts`, mode });
  const engines = [];
  const useBundle = (runtime) => {
    engines.push(runOnQuickJs(runtime, bundle));
    return {};
  };
  const world = await createWorld({ plugins: [useBundle] });
  onTestFinished(() => {
    world.dispose();
    for (const free of engines) free();
  });
  world.addFloor();
  world.addWall({ from: [-5, 2], to: [5, 2] });
  world.addActor({ position: [20, 2] });
  world.spawn(npcs.rammer, { body: "character", params: { metres: 10 } });
  world.spawn(npcs.rammer, {
    name: "At its goal",
    body: "character",
    position: [20, 0],
    params: { metres: 2 },
  });
  world.spawn(npcs.ditherer, { position: [-20, 0] });
  world.run(9);
  return world.logs.map(({ level, message }) => `${level}: ${message}`);
}

it("a dev bundle warns once of flicker and once of an NPC that is stuck", async () => {
  expect(await warningsOf("dev")).toEqual([
    expect.stringMatching(
      /^warning: Ditherer "Ditherer" at .* flickers between "Left" and "Right", \d+ times a second/,
    ),
    expect.stringMatching(
      /^warning: Rammer "Rammer" at .* is stuck in "Ram": it has been told to move for 6 s/,
    ),
  ]);
});

it("a release bundle has neither check", async () => {
  expect(await warningsOf("release")).toEqual([]);
});
