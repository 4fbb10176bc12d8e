import { createWorld, mockActor, mockNpc, mockPlace, runScenario } from "puerfsm/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { PathStatus } from "../../ts-src/wire/codes.js";
import { typeWith } from "./npcs.js";
import { idle, takeOver, v } from "./wire.js";

const TYPES = { topDown: typeWith({}, { space: "topDown" }), sideView: typeWith({}, { space: "sideView" }) };

async function level(space, text?: string) {
  const world = await createWorld({ space });
  onTestFinished(() => world.dispose());
  const map = text && world.addMap(text);
  /** An NPC that the test commands. */
  const spawn = (options) => {
    const npc = world.spawn(TYPES[space], options);
    const wire = takeOver(world, npc);
    const move = (velocity, seconds) => {
      for (let step = 0; step < Math.round(seconds * 50); step++) {
        wire.send("Move", { velocity, flying: false });
        world.step();
      }
    };
    return { npc, wire, move };
  };
  return { world, map, spawn };
}

function expectAt({ x, y, z }, ...parts: number[]) {
  expect([x, y, z]).toEqual(parts.map((part) => expect.closeTo(part, 1)));
}

test("a type of another space, and what a space lacks, are clear errors", async () => {
  const { world } = await level("sideView");
  expect(() => world.spawn(idle)).toThrow(/has the space "3d", but this world's is "sideView".*space: "3d"/);
  expect(() => world.spawn(TYPES.sideView, { body: "agent" })).toThrow(/cannot have the body "agent"/);
  expect(() => world.addLink({ from: [0, 0], to: [1, 0] })).toThrow('"sideView" has no addLink');
  expect(() => world.addBox({ size: [1, 1, 1] })).toThrow(
    "In 2D the size of a box is [x, y], not [1, 1, 1].",
  );
  expect(() =>
    world.addPolygon({
      points: [
        [0, 0],
        [1, 0],
      ],
    }),
  ).toThrow(/three points/);
  expect(() => world.addMap("#~#")).toThrow(/column 2: "~" means nothing.*one-way platform/);
  expect(() => world.addActor().jump()).toThrow(/cannot jump.*"rigidbody"/);
  await expect(createWorld({ space: "topdown" as never })).rejects.toThrow('Did you mean "topDown"?');
});

describe("top-down", () => {
  const ROOMS = `
    #########
    #A..#..B#
    #...#...#
    ##.###.##
    #.......#
    #########`;

  test("an agent goes through gaps of one cell at its speed, faces its way, and keeps its depth", async () => {
    const { world, map, spawn } = await level("topDown", ROOMS);
    expectAt(map.at("B"), 7, 4, 0);
    const { npc, wire } = spawn({ body: "agent", position: [1, 4, 7], agent: { angularSpeed: 720 } });
    const length = wire.ask("PathLength", { from: npc.position, to: v(7, 4, -3) });
    expect(length).toBeGreaterThan(9);
    expect(length).toBeLessThan(11);
    wire.goTo(7, 4, -3);
    world.runUntil(() => npc.position.x > 4.5, 5);
    expect(npc.position.y).toBeLessThan(1.3);
    expect(npc.velocity.magnitude).toBeCloseTo(3.5, 0);
    expect(npc.yaw).toBeCloseTo(90, -1.5);
    expect(wire.next("Path")[0].status).toBe(PathStatus.Complete);
    world.run(3);
    expectAt(npc.position, 7, 4, 7);
  });

  test("there is no navmesh in a wall, in a polygon or over a pit, and a link crosses a pit", async () => {
    const { world, spawn } = await level("topDown", "......~~...\n".repeat(7));
    world.addPolygon({
      points: [
        [1, 1],
        [4, 1],
        [4, 5],
        [2.5, 4],
        [1, 5],
      ],
    });
    expect(world.nearestPoint([2.5, 2.5], 1)).toBeUndefined();
    expect(world.findPath([0, 3], [5, 3])?.length).toBeGreaterThan(2);
    expect(world.findPath([5, 3], [9, 3])).toBeUndefined();
    expect(world.isClear([5, 3], [9, 3])).toBe(true);
    expect(world.isClear([0, 3], [5, 3])).toBe(false);
    world.addLink({ from: [5, 3], to: [8, 4] });
    const { wire } = spawn({ body: "agent", position: [5, 0] });
    wire.goTo(10, 4, 0);
    const { start, end } = wire.waitFor("Link");
    expectAt(start, 5, 3, 0);
    expectAt(end, 8, 4, 0);
  });

  test("paths go round an area that costs more", async () => {
    const { world } = await level("topDown", `${".".repeat(11)}\n`.repeat(9));
    world.addArea({ position: [5, 4], size: [4, 2], cost: 20 });
    const corners = world.findPath([0, 4], [10, 4]);
    expect(Math.max(...corners.map(({ y }) => Math.abs(y - 4)))).toBeCloseTo(1.2, 0);
  });

  test("a dynamic body has no gravity, stops at a wall, and reports contacts in the plane", async () => {
    const { world, spawn } = await level("topDown", ROOMS);
    const entered = [];
    world.addTrigger({ position: [2, 4], size: [0.5, 0.5], onEnter: ({ name }) => entered.push(name) });
    const { npc, wire, move } = spawn({ body: "rigidbody", position: [1, 4, 2] });
    const events = [];
    npc.lifetime.queue = (name, payload) => events.push({ name, ...payload });
    wire.send("Contacts", { sensor: 1 });
    move(v(2, 0, 0), 2);
    expectAt(npc.position, 3.25, 4, 2);
    expect(entered).toEqual([npc.name]);
    expect(events.map(({ name }) => name)).toEqual(["TriggerEnter", "TriggerExit", "CollisionEnter"]);
    expectAt(events[2].normal, -1, 0, 0);
    move(v(0, -1, 0), 0.5);
    wire.send("Teleport", { position: v(1, 1, 0) });
    expectAt(npc.position, 1, 1, 2);
  });

  test("sight is a cone in XY that ignores depth, and sees a body's side round a corner", async () => {
    const { world, spawn } = await level("topDown");
    const { wire } = spawn({ position: [0, 0, -5] });
    for (const [name, position] of Object.entries({ ahead: [0, 5, 40], aside: [5, 1], behind: [0, -2] }))
      world.addActor({ name, tag: "Foe", position: position as never });
    wire.scan({ origin: v(0, 0, 0), cosine: 0.5, sine: 0 });
    expect(wire.found()).toEqual(["ahead"]);
    const wall = world.addWall({ from: [-3, 4], to: [0.05, 4] });
    expect(wire.found()).toEqual(["ahead"]);
    wall.position = [-1, 4];
    expect(wire.found()).toEqual([]);
    wire.scan({ rayBudget: 0, range: 3 });
    expect(wire.found()).toEqual(["behind"]);
  });

  test("a ray misses what it starts in, and a circle that touches a wall still meets it", async () => {
    const { world, spawn } = await level("topDown");
    const { wire } = spawn({ position: [20, 20] });
    world.addPolygon({
      points: [
        [0, 0],
        [4, 0],
        [4, 4],
        [3, 4],
        [3, 1],
        [0, 1],
      ],
    });
    world.addEdges({
      points: [
        [6, -2],
        [6, 5],
      ],
    });
    const ask = (y, radius) =>
      wire.ask("WallBetween", { from: v(1, y, 9), to: v(9, y, 0), ignored: 0, radius });
    expect(ask(0.5, 0)).toBeCloseTo(5, 1);
    expect(ask(2, 0.25)).toBeCloseTo(1.75, 1);
    expect(ask(1.1, 0.25)).toBeCloseTo(2, 1);
  });
});

describe("side view", () => {
  const HILL = `
    ..............#
    ...==......B..#
    ........../####
    .A......./#####
    #####.#########`;

  test("a map has marks at feet, and ground, slopes and platforms", async () => {
    const { world, map } = await level("sideView", HILL);
    expectAt(map.at("A"), 1, 0, 0);
    expectAt(map.at("B"), 11, 2, 0);
    const { solids, space } = world.level();
    expect(space).toBe("sideView");
    expect(solids.filter(({ kind }) => kind === "ramp").length).toBe(1);
    const heights = [1, 3.2, 5, 9, 10.25, 12].map((x) => world.nearestPoint([x, 5], 9)?.y);
    expect(heights).toEqual(
      [0, 3, undefined, 0.5, 1.75, 2].map((y) => (y === undefined ? y : expect.closeTo(y, 2))),
    );
  });

  test("Sweep is exact, starts inside at 0, and meets a one-way platform only from above", async () => {
    const { world, spawn } = await level("sideView", HILL);
    const { npc } = spawn({ position: [1, 0] });
    world.addActor({ position: [2, 0] });
    const sweep = (x, y, way, half = 0.25) =>
      world.host.environment.sweep(npc, {
        center: v(x, y, 0),
        halfWidth: half,
        halfHeight: half,
        way,
        layers: -1,
      });
    expect(sweep(2, 2, v(0, -5, 0))).toMatchObject({ distance: 1.75, normal: { y: 1 }, oneWay: false });
    expect(sweep(3, 4, v(0, -5, 0))).toMatchObject({ distance: 0.75, oneWay: true });
    expect(sweep(3, 3, v(0, -5, 0))).toMatchObject({ distance: 2.75, oneWay: false });
    expect(sweep(3, 1, v(0, 5, 0))).toBeUndefined();
    expect(sweep(1, 0.25, v(6, 0, 0))).toBeUndefined();
    expect(sweep(1, 0.25, v(0, 1, 0))).toBeUndefined();
    expect(sweep(1, 0.25, v(0, -1, 0)).distance).toBe(0);
    expect(sweep(1, 0.1, v(0, 1, 0)).distance).toBe(0);
    expect(sweep(5, 1, v(0, -9, 0))).toBeUndefined();
    const slope = sweep(7, 0.5, v(5, 0, 0), 0);
    expect(slope.distance).toBeCloseTo(2);
    expectAt(slope.normal, -0.71, 0.71, 0);
  });

  describe.each(["rigidbody", "kinematic", "none"])("the body %s", (body) => {
    test("lands, climbs a slope, and stops at a wall", async () => {
      const { world, spawn } = await level("sideView", HILL);
      const { npc, move } = spawn({ body, position: [7, 2, 3], pivot: "centre" });
      expect(npc.grounded).toBe(false);
      world.run(1);
      expect(npc.grounded).toBe(true);
      expectAt(npc.position, 7, 0.45, 3);
      move(v(3, 0, 0), 5);
      expectAt(npc.position, 13.2, 2.45, 3);
    });

    test("jumps through a one-way platform, stands on it, and falls off its end", async () => {
      const { world, spawn } = await level("sideView", HILL);
      const { npc, wire, move } = spawn({ body, position: [3, 0] });
      wire.send("Launch", { speed: 9 });
      world.run(2);
      expectAt(npc.position, 3, 3, 0);
      move(v(-1, 0, 0), 2);
      expect(npc.position.y).toBeCloseTo(0, 1);
    });

    test("does not wedge itself through a ceiling over a slope, even if it jumps", async () => {
      const { spawn } = await level("sideView", "..####\n.../##\n######");
      const { npc, wire, move } = spawn({ body, position: [0, 0] });
      move(v(6, 0, 0), 1);
      wire.send("Launch", { speed: 3 });
      move(v(8, 0, 0), 1);
      expect(npc.position.x).toBeLessThan(2.6);
      expect(npc.position.y).toBeLessThan(0.15);
    });

    test("after a load in the air, repeats its next steps", async () => {
      const { spawn } = await level("sideView", HILL);
      const { npc, wire, move } = spawn({ body, position: [1, 0, 4] });
      wire.send("Launch", { speed: 6 });
      move(v(1, 0, 0), 0.2);
      const saved = { position: npc.position, velocity: npc.velocity };
      move(v(1, 0, 0), 0.6);
      const { position } = npc;
      for (const is of ["Teleport", "Velocity"]) wire.send(is, saved);
      move(v(1, 0, 0), 0.6);
      expect(npc.position.distanceTo(position)).toBeLessThan(0.001);
    });

    test("rides a platform that moves", async () => {
      const { world, spawn } = await level("sideView");
      const platform = world.addPlatform({ width: 3, oneWay: true });
      const { npc } = spawn({ body });
      platform.walk(
        [
          [4, 0],
          [4, 2],
          [4, -1],
        ],
        { speed: 1 },
      );
      world.run(10);
      expect(npc.position.x).toBeCloseTo(4, 0);
      expect(npc.position.y).toBeCloseTo(-1, 1);
    });
  });

  test.each(["rigidbody", "kinematic"] as const)("an actor with the body %s jumps", async (body) => {
    const { world } = await level("sideView", HILL);
    world.addBox({ position: [-1, -1], size: [1, 3] });
    const player = world.addActor({ body, position: [2, 0] });
    world.step();
    expect(player.jumpTo([7, 0])).toBe(true);
    world.run(0.2);
    expect(player.jump()).toBe(false);
    world.run(1);
    expect(player.distanceTo([7, 0])).toBeLessThan(0.3);
    player.position = [0, 0];
    player.walk([[-1, 0]]);
    world.run(0.5);
    player.jump(2.5);
    world.run(2);
    expect(player.distanceTo([-1, 2])).toBeLessThan(0.2);
    expect(player.yaw).toBe(270);
  });
});

test.each(["rigidbody", "character"] as const)("in 3D an actor with the body %s jumps too", async (body) => {
  const { world } = await level("3d");
  world.addFloor();
  const player = world.addActor({ body });
  world.run(0.1);
  expect(player.jump(2)).toBe(true);
  world.run(0.64);
  expect(player.position.y).toBeCloseTo(2, 0);
  world.run(1);
  expect(player.grounded).toBe(true);
});

describe("a mock", () => {
  test("gives its space to the actors and places that were made before it", () => {
    const player = mockActor({ position: [3, 4], yaw: 90 });
    player.walk([[3, 8]], { speed: 4 });
    const bed = mockPlace("Bed", { position: [1, 1], yaw: 90, slots: [{ position: [0, 2] }] });
    const npc = mockNpc(TYPES.topDown, { actors: [player, bed], position: [0, 0, 9] });
    expect(npc.distanceTo(player)).toBe(5);
    expect(player.yaw).toBeCloseTo(90);
    expectAt(bed.slots[0].position, 3, 1, 0);
    expectAt(bed.slots[0].forward, 1, 0, 0);
    takeOver(npc).goTo(0, 2, 0);
    npc.run(1);
    expectAt(npc.position, 0, 2, 9);
    expectAt(player.position, 3, 8, 0);
  });

  test("in side view stands on a floor at the height that it was put at", () => {
    const npc = mockNpc(TYPES.sideView, { position: [0, 5] });
    takeOver(npc).send("Launch", { speed: 5 });
    npc.run(0.5);
    expect(npc.position.y).toBeGreaterThan(6);
    expect(npc.grounded).toBe(false);
    npc.run(1);
    expectAt(npc.position, 0, 5, 0);
    expect(npc.grounded).toBe(true);
  });
});

test("a run says its space, and has outlines and headings in it", async () => {
  const run = await runScenario({
    name: "Flat",
    space: "topDown",
    seconds: 1,
    setup(world) {
      world.addBox({ position: [5, 5], size: [2, 4], yaw: 90 });
      world.addActor().walk([[0, -9]]);
    },
  });
  expect(run.level.space).toBe("topDown");
  expect(run.level.solids[0].corners).toEqual([
    [3, 6, 0],
    [3, 4, 0],
    [7, 4, 0],
    [7, 6, 0],
  ]);
  expect(run.actors[0].track.at(-1)).toMatchObject({ position: [0, -3, 0], yaw: 180 });
});
