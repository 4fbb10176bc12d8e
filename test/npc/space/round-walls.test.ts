import { Attack, Chase, Peek, Random, TakeCover, Vector3 } from "puerfsm";
import { describe, expect, it } from "vitest";
import { chartType, goingTo } from "../../field/support.js";
import { typeWith } from "../support.js";
import { apart, dungeon, MAZE, odometer, TOP_DOWN } from "./support.js";

const TWO_DOORS = `
  ###########
  #....#....#
  #.A..D..B.#
  #....#....#
  #....#....#
  #.........#
  ###########`;

/** A level of 20 by 14 cells, a quarter of them walls, with A and B in opposite corners. */
function randomLevel(seed: number): string {
  const random = new Random(seed);
  const cell = (x, y) => {
    if (x === 0 || y === 0 || x === 19 || y === 13) return "#";
    if (x === 1 && y === 1) return "A";
    return x === 18 && y === 12 ? "B" : random.chance(0.27) ? "#" : ".";
  };
  return Array.from({ length: 14 }, (_, y) => Array.from({ length: 20 }, (_, x) => cell(x, y)).join("")).join(
    "\n",
  );
}

describe.each(["none", "kinematic", "rigidbody"])("without a navmesh, the body %s", (body) => {
  it.each([Infinity, 5])(
    "goes through a maze by the shortest way, at a think rate of %d",
    async (thinkRate) => {
      const { world, map } = await dungeon(MAZE);
      const npc = world.spawn(goingTo(map.at("B"), { ...TOP_DOWN, thinkRate }), {
        body,
        position: map.at("A"),
      });
      const walk = odometer(npc);
      const seconds = world.runUntil(() => !npc.is("Going") && world.time > 0);
      expect(npc.states).toEqual(["There"]);
      expect(walk.metres).toBeLessThan(26);
      expect(seconds).toBeLessThan(thinkRate === 5 ? 11 : 7.5);
    },
  );

  it("gets wherever a navmesh has a path, nearly as directly, and else says that it cannot", async () => {
    const outcomes = new Set();
    for (let seed = 5; seed < 5 + Number(process.env.FUZZ_RUNS ?? 4); seed++) {
      const { world: meshed, map } = await dungeon(randomLevel(seed), { navmesh: true });
      const found = meshed.findPath(map.at("A"), map.at("B"));
      const path = found && apart(found.at(-1), map.at("B")) < 0.5 ? found : undefined;
      const { world } = await dungeon(randomLevel(seed));
      const npc = world.spawn(goingTo(map.at("B"), TOP_DOWN), { body, position: map.at("A") });
      const walk = odometer(npc);
      world.runUntil(() => npc.is("There") || npc.is("GaveUp"));
      expect(npc.states, `seed ${seed}`).toEqual([path ? "There" : "GaveUp"]);
      outcomes.add(npc.states[0]);
      const shortest = path?.reduce((sum, corner, i) => sum + apart(corner, path[i - 1] ?? corner), 0);
      if (shortest) expect(walk.metres, `seed ${seed}`).toBeLessThan(1.3 * shortest);
      if (shortest) expect(world.time, `seed ${seed}`).toBeLessThan((1.15 * walk.metres) / 3.5 + 0.2);
    }
    expect(outcomes.size).toBe(2);
  });

  it("takes the other door when one shuts in its face", async () => {
    const { world, map } = await dungeon(TWO_DOORS);
    const npc = world.spawn(goingTo(map.at("B"), TOP_DOWN), { body, position: map.at("A") });
    world.at(0.5, () => world.addBox({ position: map.at("D"), size: [1, 1] }));
    const walk = odometer(npc);
    world.run(5);
    expect(npc.states).toEqual(["There"]);
    expect(walk.metres).toBeGreaterThan(8);
  });

  it("chases one who runs through the maze, with two others, and all come to blows", async () => {
    const { world, map } = await dungeon(MAZE);
    const player = world.addActor({ tag: "Player", position: [7, 5] });
    player.walk(
      [
        [13, 5],
        [13, 3],
        [11, 3],
      ],
      { speed: 2 },
    );
    const target = (npc) => npc.findNearest("Player");
    const hunter = chartType(
      { Chase: { run: () => new Chase({ target }), done: "Attack" }, Attack: { run: Attack, done: "Chase" } },
      {},
      TOP_DOWN,
    );
    const npcs = [map.at("A"), [1, 1], [13, 1]].map((position) => world.spawn(hunter, { body, position }));
    world.run(12);
    expect(npcs.map((npc) => npc.emitted("Attack").length > 0)).toEqual([true, true, true]);
  });
});

it("keeps a Transform, which no wall stops, out of the walls", async () => {
  const { world, map } = await dungeon(MAZE);
  const npc = world.spawn(goingTo(map.at("B"), TOP_DOWN), { position: map.at("A") });
  const edges = [
    [0.15, 0.15],
    [-0.15, 0.15],
    [0.15, -0.15],
    [-0.15, -0.15],
  ];
  npc.onStep = () => {
    const { x, y } = npc.position;
    for (const [right, up] of edges)
      expect(world.isClear([x, y], [x + right, y + up]), `${x}, ${y}`).toBe(true);
  };
  world.runUntil(() => npc.is("There"));
});

it("leaves out a gap that is too narrow for its body", async () => {
  const { world } = await dungeon("....");
  world.addWall({ from: [-6, 5], to: [-0.5, 5] });
  world.addWall({ from: [0.5, 5], to: [6, 5] });
  const metres = [0.25, 0.8].map((radius) => {
    const npc = world.spawn(goingTo(new Vector3(0, 9, 0), TOP_DOWN), {
      body: "rigidbody",
      radius,
      position: [0, 2],
    });
    const walk = odometer(npc);
    world.runUntil(() => npc.is("There"));
    npc.destroy();
    return walk.metres;
  });
  expect(metres[0]).toBeLessThan(7);
  expect(metres[1]).toBeGreaterThan(14);
});

it("goes as near as it can to a goal that is shut in, says so, and goes on when the door opens", async () => {
  const { world, map } = await dungeon(TWO_DOORS.replace("#.........#", "#....#....#"));
  const door = world.addBox({ position: map.at("D"), size: [1, 1] });
  const type = typeWith({ act: (npc) => npc.nav.goTo(map.at("B")) }, TOP_DOWN);
  const npc = world.spawn(type, { body: "rigidbody", position: map.at("A") });
  world.run(1.5);
  for (let i = 0; i < 200; i++) {
    world.step();
    expect(npc.script.nav).toMatchObject({ status: "unreachable", failure: "noPath" });
  }
  expect(npc.position.x).toBeGreaterThan(3.5);
  door.disable();
  world.runUntil(() => npc.script.nav.status === "arrived", 2);
});

it("counts a point that is a little inside a wall as reached from beside it", async () => {
  const { world, map } = await dungeon(TWO_DOORS);
  const npc = world.spawn(goingTo(new Vector3(5, 2, 0), TOP_DOWN), {
    body: "rigidbody",
    position: map.at("A"),
  });
  world.run(3);
  expect(npc.states).toEqual(["There"]);
});

it("serves one who flies in side view", async () => {
  const { world, map } = await dungeon(MAZE, { space: "sideView" });
  const place = map.at("B").plus({ x: 0, y: 0.2, z: 0 });
  const type = goingTo(place, { space: "sideView", flying: true });
  const bat = world.spawn(type, { body: "rigidbody", radius: 0.25, height: 0.5, position: map.at("A") });
  world.run(9);
  expect(bat.states).toEqual(["There"]);
});

it.each([true, false])(
  "takes cover behind a pillar of one tile and peeks out, with navmesh: %s",
  async (navmesh) => {
    const { world, map } = await dungeon(
      ".............\n....A........\n.............\n...#.......P.\n.............\n.............",
      { navmesh },
    );
    const player = world.addActor({ tag: "Player", position: map.at("P") });
    const from = (npc) => npc.findNearest("Player");
    const type = chartType(
      { Hide: { run: () => new TakeCover({ from }), done: "Peek" }, Peek: { run: () => new Peek({ from }) } },
      {},
      TOP_DOWN,
    );
    const npc = world.spawn(type, { body: "rigidbody", position: map.at("A") });
    world.runUntil(() => npc.is("Peek"));
    expect(world.isClear(npc.position, player.position)).toBe(false);
    world.run(2);
    expect(world.isClear(npc.position, player.position)).toBe(true);
  },
);
