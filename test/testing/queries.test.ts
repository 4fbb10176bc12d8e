import { createWorld, mockActor, mockNpc } from "puerfsm/testing";
import { expect, onTestFinished, test } from "vitest";
import { RecordedAnswers } from "../../ts-src/testing/replay/answers.js";
import { queries } from "../../ts-src/wire/layouts.js";
import { room } from "./npcs.js";
import { idle, takeOver, v } from "./wire.js";

async function asker(options) {
  const world = await room(options);
  return { world, wire: takeOver(world, world.spawn(idle)) };
}

test("Hidden needs every sight point hidden, and characters hide nothing", async () => {
  const { world, wire } = await asker();
  const [body, marker] = [world.addActor({ position: [0, 6] }), world.addMarker([0, 6])];
  const hidden = () => [body, marker].map((target) => wire.ask("Hidden", { target: wire.id(target) }));
  world.addActor({ position: [0, 3], height: 4 });
  expect(hidden()).toEqual([undefined, undefined]);
  world.addWall({ from: [-2, 5], to: [2, 5], height: 1.3 });
  expect(hidden()).toEqual([undefined, true]);
  world.addWall({ from: [-2, 4], to: [2, 4] });
  expect(hidden()).toEqual([true, true]);
});

test("Obstacle, Ground and Radius measure colliders, and pass characters", async () => {
  const { world, wire } = await asker();
  const other = world.addActor({ position: [0, 2], radius: 0.7 });
  const post = world.addBox({ position: [0.8, 5], size: [1, 3, 4] });
  const obstacle = (fields) => wire.ask("Obstacle", { point: v(0, 0, 9), ignored: 0, wide: true, ...fields });
  expect(obstacle()).toBeCloseTo(2.74, 1);
  expect([obstacle({ wide: false }), obstacle({ ignored: wire.id(post) })]).toEqual([undefined, undefined]);
  const ground = (range) => wire.ask("Ground", { point: v(0, 4, 2), range });
  expect([ground(5), ground(3)]).toEqual([expect.closeTo(4), undefined]);
  const radii = [other, post, world.addMarker([0, 0])].map((each) => {
    const entity = wire.id(each);
    return wire.ask("Radius", { entity });
  });
  expect(radii).toEqual([0.7, expect.closeTo(0.5), undefined]);
});

test("NextCorner and PathClearance follow the path round a wall", async () => {
  const { world, wire } = await asker();
  world.addWall({ from: [-9, 5], to: [3, 5] });
  const corner = (x, z) => wire.ask("NextCorner", { to: v(x, 0, z) });
  expect(corner(0, 10)).toMatchObject({ x: expect.closeTo(3.6, 0), z: expect.closeTo(4.4, 0) });
  expect([corner(0, 3), corner(0, 50)]).toEqual([true, false]);
  const clearance = (z) => wire.ask("PathClearance", { to: v(0, 0, z), point: v(6, 0, 5) });
  expect([clearance(10), clearance(50)]).toEqual([expect.closeTo(2.3, 0), undefined]);
});

test("NextCorner takes a link unless it is in the area Jump", async () => {
  const { world, wire } = await asker();
  world.addWall({ from: [-20, 5], to: [20, 5] });
  world.addLink({ from: [4, 3], to: [4, 7] });
  expect(wire.ask("NextCorner", { to: v(0, 0, 10) })).toBe(false);
  world.addLink({ from: [-4, 3], to: [-4, 7], area: 0 });
  expect(wire.ask("NextCorner", { to: v(0, 0, 10) })).toMatchObject({ x: -4, z: 3 });
});

test.each([
  ["no floor", {}, undefined],
  ["too large a floor", {}, [5000, 5000]],
  ["navmesh: false", { navmesh: false }, [40, 40]],
])("with %s, NextCorner is answered with nothing", async (_, options, size) => {
  const world = await createWorld(options);
  onTestFinished(() => world.dispose());
  if (size) world.addFloor({ size });
  expect(takeOver(world, world.spawn(idle)).ask("NextCorner", { to: v(0, 0, 5) })).toBeUndefined();
  expect(world.logs).toEqual([]);
});

test("a mock has a clear line and no wall until it is told otherwise", () => {
  const npc = mockNpc(idle);
  const wire = takeOver(npc);
  const fields = { target: wire.id(mockActor()), point: v(0, 0, 5), to: v(0, 0, 5) };
  const all = ["Hidden", "Obstacle", "Ground", "NextCorner", "PathClearance", "Radius"];
  const answers = () => all.map((is) => wire.ask(is, fields)).filter((value) => value !== undefined);
  expect(answers()).toEqual([]);
  npc.setClearLine(false);
  npc.setWall(2);
  expect(answers()).toEqual([true, 2]);
  npc.setWall(6);
  expect(answers()).toEqual([true]);
  expect(() => npc.setWall(-1)).toThrow(/0 or more/);
});

test("a replay answers a query with nothing only if the recording's wire lacked it", () => {
  const { Radius: _, ...older } = queries;
  const answerBy = (table) => new RecordedAnswers(table, 0).answerTo({ is: "Radius", entity: 1 });
  expect([answerBy(older), answerBy(queries)]).toEqual([[], undefined]);
});
