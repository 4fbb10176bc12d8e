import { fileURLToPath } from "node:url";
import { openReplay } from "puerfsm/testing";
import { expect, it } from "vitest";
import { buildBundle } from "../../../ts-src/tools/build/bundle.js";
import { flightRecorder, saver } from "../../testing/replay/game.js";
import { playedWithoutMemory } from "../without-memory.js";
import { chaser, patroller } from "./steady-npcs.js";
import { addPlayer, level } from "./support.js";

const ISLANDS = `
  ......................P.
  ..............===....###
  S......###...........###
  ####...###..######...###`;

it("walkers who patrol, and follow a player, allocate nothing", async () => {
  const buffers = [];
  const keep = (buffer) => buffers.push([...new Int32Array(buffer, 0, new Int32Array(buffer)[0])]);
  const plugins = [() => ({ onFrame: keep, onQuery: (_, answer) => keep(answer) })];
  const { world } = await level(".###....########", { plugins });
  // Each keeps to one cell of the grid of neighbours, since a change of cell allocates.
  const player = addPlayer(world, [10, 0]);
  player.walk([[15, 0]], { speed: 0.6 });
  world.spawn(patroller, { body: "rigidbody", position: [2, 0] });
  world.spawn(chaser, { body: "rigidbody", position: [8.2, 0], params: { player } });
  world.run(2);
  const steadyFrom = buffers.length;
  world.run(2);
  const entry = fileURLToPath(new URL("steady-npcs.ts", import.meta.url));
  const bundle = await buildBundle({ entry, mode: "release" });
  expect(await playedWithoutMemory(bundle, buffers, steadyFrom)).toBe(buffers.length);
});

it.each([
  ["patrol", patroller, 2.5, 20],
  ["chase over platforms", chaser, 3.5, 80],
])("a %s asks the host little", async (_, type, usual, most) => {
  const counts = [];
  const plugins = [() => ({ onFrame: () => counts.push(0), onQuery: () => counts[counts.length - 1]++ })];
  const { world, map } = await level(ISLANDS, { plugins });
  world.spawn(type, { params: { player: addPlayer(world, map.at("P")) } });
  world.run(6);
  expect(counts.reduce((a, b) => a + b) / counts.length).toBeLessThan(usual);
  expect(Math.max(...counts)).toBeLessThan(most);
});

it("a chase over platforms replays bit for bit, wherever its keyframe fell", async () => {
  const { plugin } = flightRecorder({ seconds: 0.2 });
  const { world, map } = await level(ISLANDS, { plugins: [plugin] });
  const record = saver(world.host);
  const player = addPlayer(world, map.at("P"));
  const npc = world.spawn(chaser, { body: "rigidbody", params: { player } });
  for (let i = 0; i < 16; i++) {
    world.run(0.42);
    player.jump();
    expect(openReplay(record(), [chaser], { tolerance: 0 }).verify().notes).toEqual([]);
  }
  expect(npc.position.x).toBeGreaterThan(14);
});
