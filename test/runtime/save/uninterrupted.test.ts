import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { Vector3 } from "puerfsm";
import { createWorld } from "puerfsm/testing";
import { expect, it } from "vitest";
import * as examples from "../../../ts-src/examples/index.js";
import { takeSnapshot } from "../../../ts-src/runtime/save/take-snapshot.js";
import { Actor } from "../../../ts-src/testing/host/actor.js";
import { buildBundle } from "../../../ts-src/tools/build/bundle.js";
import { runOnQuickJs } from "./quickjs.js";

const STEPS = 400;
const types = Object.values(examples);
const point = fc.tuple(fc.integer({ min: -12, max: 12 }), fc.integer({ min: -12, max: 12 }));
const step = fc.noBias(fc.integer({ min: 0, max: STEPS - 1 }));

const happenings = {
  noise: ({ world }, at) => world.noise(at, { range: 30 }),
  jump: ({ player }, at) => Object.assign(player, { position: at }),
  hide: ({ player }) => (player.active ? player.disable() : player.enable()),
  damage: ({ enemy }) => enemy.send("Damaged"),
  kill: ({ enemy }) => enemy.send("Killed"),
  stagger: ({ boss }) => boss.send("Staggered"),
  wound: ({ boss }, [x]) => boss.setInput("health", 20 + 2 * x),
  retune: ({ guard }, [x]) => guard.setParams({ speed: Math.abs(x) }),
  pool: ({ watcher }) => (watcher.active ? watcher.disable() : watcher.enable()),
  vanish: ({ path }) => path[1].destroy(),
  breed: ({ world }, at) => world.spawn(examples.sheep, { position: at }),
};

const scenarios = fc.record({
  seed: fc.nat(1000),
  places: fc.uniqueArray(fc.noBias(point), { minLength: 14, maxLength: 14, selector: String }),
  story: fc.array(fc.tuple(step, fc.constantFrom(...Object.keys(happenings)), point), {
    minLength: 8,
    maxLength: 16,
  }),
  reloads: fc.array(step, { minLength: 20, maxLength: 20 }),
});

function populate(world, places) {
  const [a, b, c, ...rest] = places;
  const spawn = (type, options) => world.spawn(type, { position: rest.pop(), ...options });
  world.addFloor({ size: [40, 40] });
  world.addBox({ position: [0.5, 0.5], size: [3, 3, 1] });
  const player = world.addActor({ tag: "Player", position: rest.pop() });
  player.walk([a, b, c], { loop: true });
  const path = [c, a, b].map((at) => world.addMarker(at));
  const clip = { seconds: 0.7, rootVelocity: [0, 0, 1], events: { Strike: 0.4 } };
  for (let i = 0; i < 3; i++) spawn(examples.sheep, { body: "character" });
  spawn(examples.stealthGuard);
  spawn(examples.shooter, { params: { magazine: 2 }, queries: { findCover: new Vector3(a[0], 0, a[1]) } });
  return {
    world,
    player,
    path,
    guard: spawn(examples.guard, { params: { player, path } }),
    watcher: spawn(examples.stealthGuard, { params: { Patrol: { path } } }),
    enemy: spawn(examples.enemy),
    boss: spawn(examples.boss, {
      params: { player },
      clips: { Slash: clip, Lunge: clip, Roar: clip, Flinch: clip },
    }),
  };
}

/** What the scripts command in each step, reloading before the steps given. */
async function play({ seed, places, story }, reloads, plugins = []) {
  const world = await createWorld({ seed, plugins });
  const cast = populate(world, places);
  const lines = [];
  const agents = new Map();
  let reloading = false;
  world.host.onCommand((command) => {
    const line = JSON.stringify(command, (_, value) => (value instanceof Actor ? value.name : value));
    // A resync repeats standing state, which changes nothing at the host.
    const standing = reloading && /^(Saved|Welcome|Restored|Ray|Scan|Track|GoTo|Pace)$/.test(command.is);
    // A reload also ends every wait.
    if (standing || /^(Watch|Wait|Wake|ReportPoses)/.test(command.is) || agents.get(command.npc) === line)
      return;
    if (command.is === "Agent") agents.set(command.npc, line);
    lines.push(`${world.time} ${line}`);
  });
  for (let i = 0; i < STEPS; i++) {
    for (const [when, what, at] of story) if (when === i) happenings[what](cast, at);
    reloading = reloads.includes(i);
    if (reloading) world.reload(types);
    reloading = false;
    world.step();
  }
  world.dispose();
  return lines;
}

function expectSame(lines, expected) {
  const at = Math.max(0, expected.findIndex((line, i) => line !== lines[i]) - 2);
  expect(lines.slice(at, at + 5)).toEqual(expected.slice(at, at + 5));
  expect(lines).toHaveLength(expected.length);
}

it("NPCs restored into a fresh runtime at any tick command what they would have anyway", async () => {
  const entered = new Set();
  const property = fc.asyncProperty(scenarios, async (scenario) => {
    const expected = await play(scenario, []);
    expectSame(await play(scenario, scenario.reloads), expected);
    for (const line of expected) entered.add(/"Entered".*"state":"(.*)"/.exec(line)?.[1]);
  });
  await fc.assert(property, { seed: 4, numRuns: Number(process.env.FUZZ_RUNS ?? 6), endOnFailure: true });
  expect(entered.size).toBeGreaterThan(25);
});

// A large reload restores from the snapshot itself, and the recorder writes its text some frames later.
it("a snapshot equals its own JSON, and no later tick changes it", async () => {
  const [scenario] = fc.sample(scenarios, { seed: 6, numRuns: 1 });
  const taken = [];
  const plugin = ({ population, scene }) => ({
    onReply() {
      if (scene.entities.frame % 40 !== 0) return;
      const data = takeSnapshot(population, { report() {} });
      taken.push([data, JSON.parse(JSON.stringify(data))]);
    },
  });
  await play(scenario, [], [plugin]);
  expect(taken.length).toBeGreaterThan(5);
  for (const [data, copy] of taken) expect(data).toEqual(copy);
});

it.each([
  ["QuickJS alone", () => true],
  ["QuickJS and V8 in turn", (count) => count % 2 === 0],
])("so do those of a release bundle on %s", async (_, isQuickJs) => {
  const entry = fileURLToPath(new URL("../../../ts-src/examples/index.ts", import.meta.url));
  const bundle = await buildBundle({ entry, mode: "release" });
  const [scenario] = fc.sample(scenarios, { seed: 5, numRuns: 1 });
  const engines = [];
  const choose = () => {
    let count = 0;
    return (runtime) => {
      if (isQuickJs(count++)) engines.push(runOnQuickJs(runtime, bundle));
      return {};
    };
  };
  expectSame(
    await play(scenario, scenario.reloads.slice(0, 8), [choose()]),
    await play(scenario, [], [choose()]),
  );
  expect(engines.length).toBeGreaterThan(4);
  for (const free of engines) free();
});
