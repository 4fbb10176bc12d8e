import { writeFileSync } from "node:fs";
import { openReplay } from "puerfsm/testing";
import { expect, it } from "vitest";
import { game } from "./game.js";
import { sentinel, sentinelWith } from "./npcs.js";
import { brute, lookout } from "./released-npcs.js";

const sample = new URL("sample.pfrec", import.meta.url);

// To record it again, which is only right before it has been released: npx vitest run replay/sample --mode remake
it.runIf(import.meta.env.MODE === "remake")("records the sample", async () => {
  const { world, save, spawn, ada } = await game({ limits: { seconds: 2 } });
  world.run(2.5);
  const bo = spawn("Bo", [5, 3]);
  world.run(0.5);
  world.reload([sentinel]);
  ada.setInput("health", 50);
  world.run(0.5);
  bo.destroy();
  world.run(0.5);
  const file = save();
  expect(openReplay(file, [sentinel], { tolerance: 0 }).run().matches).toBe(true);
  writeFileSync(sample, file);
});

it("replays the sample that version 1 recorded: a keyframe, a spawn, a reload and a despawn", () => {
  const replay = openReplay(sample, [sentinel]);
  expect(replay.npc("Ada").memory.laps).toBe(2);
  expect(replay.verify()).toMatchObject({
    firstTick: 52,
    lastTick: 200,
    reloads: [150],
    beforeReloads: [],
    notes: [],
  });
  expect(replay.npcs.map(({ name, states }) => [name, states])).toEqual([["Ada", ["Chase"]]]);
  expect(replay.npc("Bo").timeline.at(-1)).toMatchObject({ kind: "despawn" });
});

it("tells changed code from the sample", () => {
  expect(openReplay(sample, [sentinelWith({ near: 3 })]).run().difference).toMatchObject({
    recorded: { is: "Entered", state: "Chase" },
  });
});

it("matches a recording of wire version 1 in which an NPC sees, hears and walks as it does today", () => {
  const replay = openReplay(new URL("v1-lookout.pfrec", import.meta.url), [lookout]);
  expect(replay.verify().matches).toBe(true);
  expect(replay.timeline.flatMap(({ states }) => states ?? [])).toEqual([
    "Patrol",
    "Alarm",
    "Listen",
    "Patrol",
  ]);
});

it("reports a correction as a difference from such a recording, and plays on to its end", () => {
  const replay = openReplay(new URL("v1-brute.pfrec", import.meta.url), [brute]);
  expect(replay.run().report).toMatch(/differs from the recording at tick 126.*Brute.*in Chase/);
  while (replay.step());
  expect([replay.tick, replay.npcs[0].halted]).toEqual([250, false]);
});
