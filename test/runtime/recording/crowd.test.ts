import { defineBlackboard, defineChart, defineNpc, defineShape, event, State, Vector3 } from "puerfsm";
import { createWorld, openReplay } from "puerfsm/testing";
import { expect, it, onTestFinished } from "vitest";
import { MIN_NPCS_TO_KEEP } from "../../../ts-src/runtime/save/reload-save.js";
import { flightRecorder, saver } from "../../testing/replay/game.js";

const rumours = defineBlackboard("rumours", { count: 0 });
const shape = defineShape({ memory: { heard: [], motto: "Schön" }, events: { Rumour: event<number>() } });

/** How it moves depends on what all the others have done, and it changes its memory in place. */
class Gossip extends State {
  onEvent(npc, { payload }) {
    npc.memory.heard.unshift(payload);
    npc.memory.heard.length = Math.min(npc.memory.heard.length, 2);
  }

  act(npc) {
    if (npc.random.next() < 0.05) npc.to({ within: 1.5 }).send("Rumour", ++npc.shared(rumours).count);
    npc.body.move(new Vector3(0, 0, (npc.memory.heard[1] ?? 0) / 1000));
  }
}
const machine = defineChart(shape, { states: { Gossip: { run: Gossip } } });
const gossip = defineNpc({ name: "Gossip", shape, machine });

/** So many NPCs that the text of a snapshot takes several frames. */
async function crowd(limits) {
  const { plugin, recorders } = flightRecorder(limits);
  const world = await createWorld({ plugins: [plugin] });
  onTestFinished(() => world.dispose());
  world.addFloor({ size: [2 * MIN_NPCS_TO_KEEP + 2, 10] });
  const npcs = Array.from({ length: MIN_NPCS_TO_KEEP }, (_, x) => world.spawn(gossip, { position: [x, 0] }));
  const hasGap = () =>
    recorders.at(-1).ring.segments.some(({ pages }) => pages.some(({ words }) => words.length === 0));
  const stepToGap = () => {
    for (let i = 0; i < 50 && !hasGap(); i++) world.step();
    expect(hasGap()).toBe(true);
  };
  const save = saver(world.host);
  const replay = () => openReplay(save(), [gossip], { tolerance: 0 });
  return { world, npcs, hasGap, stepToGap, replay };
}

it("replays from a snapshot whose text was written while the NPCs went on", async () => {
  const { world, npcs, hasGap, stepToGap, replay } = await crowd({ seconds: 0.2 });
  world.step(13);
  stepToGap();
  world.step(4);
  expect(hasGap()).toBe(false);
  expect(replay().verify()).toMatchObject({ firstTick: expect.toSatisfy((tick) => tick > 1), notes: [] });
  expect(npcs.some(({ memory }) => memory.heard.length === 2)).toBe(true);
});

it("finishes a snapshot's text for a recording that is saved at once", async () => {
  const { world, hasGap, stepToGap, replay } = await crowd({ seconds: 0.2 });
  stepToGap();
  world.step();
  expect(hasGap()).toBe(true);
  const played = replay();
  played.seek(played.lastTick);
  // Going back starts from the newest snapshot before that tick.
  played.seek(played.lastTick - 1);
  expect(played.verify().lastTick).toBe(Math.round(world.time / 0.02));
});

it("replays reloads whose saves never became text, even straight after a snapshot", async () => {
  const { world, npcs, stepToGap, replay } = await crowd({ seconds: 0.4 });
  const saves = [];
  world.host.onCommand((command) => command.is === "Saved" && saves.push(command.save));
  stepToGap();
  const memories = JSON.stringify(npcs.map(({ memory }) => memory));
  world.reload([gossip]);
  expect(JSON.stringify(npcs.map(({ memory }) => memory))).toBe(memories);
  world.step();
  expect(() => world.reload([])).toThrow(/Gossip/);
  world.reload([gossip]);
  world.step(4);
  expect(saves.map(({ length }) => length < 100)).toEqual([true, true, true]);
  expect(replay().verify()).toMatchObject({
    reloads: [expect.any(Number), expect.any(Number)],
    beforeReloads: [],
  });
});

it("goes on from the snapshot before, if the text of one turns out too long", async () => {
  const { world, npcs, stepToGap, replay } = await crowd({ seconds: 0.4, megabytes: 2 });
  world.step();
  for (const { memory } of npcs) memory.motto = "x".repeat(3000);
  stepToGap();
  expect(replay().verify().firstTick).toBe(1);
  expect(world.logs.map(({ message }) => message)).toEqual([
    expect.stringMatching(/cannot take a snapshot. Raise recorderLimits.megabytes/),
  ]);
});
