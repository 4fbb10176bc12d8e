import { Attack, Chase, Patrol, Search, steer, vision, Wander } from "puerfsm";
import { openReplay } from "puerfsm/testing";
import { describe, expect, it } from "vitest";
import { chartType, goingTo, v } from "../../field/support.js";
import { flightRecorder, saver } from "../../testing/replay/game.js";
import { typeWith } from "../support.js";
import { apart, dungeon, MAZE, TOP_DOWN } from "./support.js";

const BODIES = ["agent", "rigidbody", "kinematic", "none"];

const HALLS = `
  #################
  #.......#.......#
  #.......#.......#
  #...A.......B...#
  #.......#.......#
  #.......#.......#
  #################`;

describe.each(BODIES)("top-down, the body %s", (body) => {
  const level = (text) => dungeon(text, { navmesh: body === "agent" });

  it.each([Infinity, 4])("strikes a runner again and again, at a think rate of %d", async (thinkRate) => {
    const { world } = await level(Array(60).fill(".....").join("\n"));
    world.addActor({ tag: "Player", position: [2, 5] }).walk([[2, 58]], { speed: 3 });
    const hunter = chartType(
      {
        Wait: { on: { Detected: "Chase" } },
        Chase: { run: Chase, done: "Attack", on: { TargetLost: "Wait" } },
        Attack: { run: Attack, done: "Chase" },
      },
      { sensors: { eyes: vision() } },
      { ...TOP_DOWN, thinkRate },
    );
    const npc = world.spawn(hunter, { body, position: [2, 1] });
    world.run(14);
    expect(npc.emitted("Attack").length).toBeGreaterThan(4);
  });

  it("gets through one door with three others, against four who come the other way", async () => {
    const { world } = await level(HALLS);
    const npcs = [1, 2, 4, 5].flatMap((y) => [
      world.spawn(goingTo(v(13, y, 0), TOP_DOWN), { body, position: [4, y] }),
      world.spawn(goingTo(v(2, y, 0), TOP_DOWN), { body, position: [11, y] }),
    ]);
    world.runUntil(() => npcs.every((npc) => npc.is("There") || npc.is("GaveUp")), 40);
    expect(npcs.map(({ states }) => states[0])).toEqual(Array(8).fill("There"));
  });

  it("stands beside five others who have the same goal", async () => {
    const { world, map } = await level(HALLS);
    const type = goingTo(map.at("B"), TOP_DOWN);
    const npcs = [1, 3, 5].flatMap((y) =>
      [2, 6].map((x) => world.spawn(type, { body, damping: 10, position: [x, y] })),
    );
    world.runUntil(() => npcs.every((npc) => npc.is("There")), 20);
    const gaps = npcs.flatMap((a, i) => npcs.slice(0, i).map((b) => apart(a.position, b.position)));
    expect(Math.min(...gaps)).toBeGreaterThan(0.35);
    expect(Math.max(...gaps)).toBeLessThan(4);
  });
});

it("steers round a pillar that it heads straight for", async () => {
  const { world } = await dungeon(".");
  world.addBox({ position: [0, 4], size: [1, 1] });
  const act = (npc) =>
    void steer(npc, { speed: 3 })
      .arrive(v(0, 9, 30))
      .avoidObstacles();
  const npc = world.spawn(typeWith({ act }, TOP_DOWN), { body: "rigidbody" });
  world.run(6);
  expect(apart(npc.position, v(0, 9, 0))).toBeLessThan(0.5);
});

it("follows the game's own pathfinder, whatever the depth of its corners", async () => {
  const { world } = await dungeon(".");
  const pathfinder = {
    findPath: (request) =>
      request.complete(
        request.from.y < 3.5 ? [request.from, [0, 4, 9], request.to] : [request.from, request.to],
      ),
    nearestPoint: ({ x, y }) => [x, y, -4],
  };
  const npc = world.spawn(goingTo(v(5, 4, 20), TOP_DOWN), { pathfinder, position: [0, 0, 2] });
  world.run(1);
  expect([npc.position.x, npc.position.y > 3]).toEqual([0, true]);
  world.run(2);
  expect([npc.states, npc.position.z]).toEqual([["There"], 2]);
});

describe("a guard who patrols, chases and searches in a maze", () => {
  const guard = (config = {}) =>
    chartType(
      {
        Patrol: {
          run: () => new Patrol({ path: [v(9, 3, 0), v(30, 3, 0), v(3, 3, 0)], speed: 4, pause: 0.5 }),
          on: { Detected: "Chase" },
        },
        Chase: { run: Chase, on: { TargetLost: "Search" } },
        Search: { run: () => new Search({ seconds: 2 }), done: "Wander" },
        Wander: { run: Wander },
      },
      { sensors: { eyes: vision({ range: 6, detectAfter: 0.2 }) } },
      { ...TOP_DOWN, ...config },
    );

  async function play(type, body, eachStep = (_world, _step) => {}, plugins = []) {
    const { world } = await dungeon(MAZE, { navmesh: body === "agent", plugins });
    const save = saver(world.host);
    const npc = world.spawn(type, { name: "Ada", body, position: [3, 3, 5] });
    // One who stands outside has the whole open plane to search, which takes many ticks.
    const outsider = world.spawn(type, { name: "Ben", body, position: body === "agent" ? [1, 1] : [-3, 3] });
    const player = world.addActor({ tag: "Player", position: [13, 1] });
    world.at(4, () => (player.position = [13, 4]));
    npc.onEnter((state) => state === "Chase" && world.at(world.time + 0.5, () => player.disable()));
    const track: string[] = [];
    for (let step = 0; step < 650; step++) {
      eachStep(world, step);
      world.step();
      track.push(`${npc.position} ${npc.states} ${outsider.position}`);
    }
    expect(npc.entered).toEqual(["Patrol", "Chase", "Search", "Wander"]);
    expect(world.logs).toEqual([]);
    return { track, save };
  }

  it.each(["rigidbody", "agent"])(
    "does the same across reloads and loads, with the body %s",
    async (body) => {
      const type = guard();
      const { track } = await play(type, body);
      const interrupted = await play(type, body, (world, step) => {
        if (step % 37 === 3) world.reload([type]);
        if (step % 83 === 5) world.load(world.save(), { moveBodies: false });
      });
      expect(interrupted.track).toEqual(track);
    },
  );

  it.each(["rigidbody", "agent"])(
    "does the same while it waits for changes, with the body %s",
    async (body) => {
      const { track } = await play(guard(), body);
      expect((await play(guard({ tickOnChange: true }), body)).track).toEqual(track);
    },
  );

  it.each([60, 1])("replays exactly from a ring of %d s", async (seconds) => {
    const type = guard();
    const { save } = await play(type, "rigidbody", undefined, [flightRecorder({ seconds }).plugin]);
    expect(openReplay(save(), [type], { tolerance: 0 }).run()).toMatchObject({
      matches: true,
      lastTick: 650,
    });
  });
});
