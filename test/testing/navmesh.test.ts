import { Random } from "puerfsm";
import { expect, test, vi } from "vitest";
import { surfacesOf } from "../../ts-src/tools/sim/picture/level.js";
import { levelMessage } from "../../ts-src/tools/studio/sources/world-info.js";
import { room } from "./npcs.js";
import { idle, takeOver, v } from "./wire.js";

async function field(size, position = [0, 0]) {
  const world = await room();
  world.addFloor({ size: [size, size] });
  const npc = world.spawn(idle, { body: "agent", position });
  const wire = takeOver(world, npc);
  const length = (from, to) => wire.ask("PathLength", { from, to });
  /** Sends the agent there, and returns where it was in each step. */
  const walk = (goal) => {
    const track = [];
    wire.goTo(goal.x, goal.y, goal.z);
    world.runUntil(() => track.push(npc.position) && npc.distanceTo(goal) < 0.2, 90);
    return track;
  };
  return { world, npc, wire, length, walk };
}

test("paths across tile borders are straight", async () => {
  const { npc, length, walk } = await field(160);
  const random = new Random(1);
  const place = () => v(random.range(-75, 75), 0, random.range(-75, 75));
  for (let i = 0; i < 200; i++) {
    const [from, to] = [place(), place()];
    expect(length(from, to)).toBeCloseTo(from.distanceTo(to), 2);
  }
  for (let i = 0; i < 8; i++) {
    npc.position = place();
    const [from, to] = [npc.position, place()];
    const along = to.minus(from).normalized;
    const offLine = walk(to).map((at) => Math.abs(at.minus(from).cross(along).y));
    expect(Math.max(...offLine)).toBeLessThan(0.1);
  }
});

test("a door bakes its own tile alone, and an agent that walks by keeps its speed", async () => {
  const { world, npc, wire } = await field(140);
  const door = world.addWall({ from: [5, 5], to: [8, 5] });
  wire.goTo(0, 0, 40);
  world.run(1);
  const added = vi.spyOn(world.host.environment.navigation.navmesh.mesh, "addTile");
  door.disable();
  for (let i = 0; i < 3; i++) {
    expect(wire.next("Path")[0].end.z).toBeCloseTo(40);
    expect(npc.velocity.z).toBeCloseTo(3.5, 2);
  }
  expect(added).toHaveBeenCalledTimes(1);
});

test("an agent goes round a door that swings into its way, on a tile's border", async () => {
  const { world, wire, walk } = await field(70, [0, 15]);
  const door = world.addBox({ position: [3, 24], size: [0.5, 3, 10] });
  wire.goTo(0, 0, 30);
  world.run(0.5);
  door.yaw = 90;
  expect(Math.min(...walk(v(0, 0, 30)).map(({ x }) => x))).toBeLessThan(-2.3);
});

test("an agent whose floor goes is off the navmesh until it comes back", async () => {
  const world = await room();
  const floor = world.addFloor({ position: [60, 0], size: [10, 10] });
  const npc = world.spawn(idle, { body: "agent", position: [60, -4] });
  takeOver(world, npc).goTo(60, 0, 4);
  world.step(5);
  floor.disable();
  world.step(5);
  expect(world.logs).toHaveLength(1);
  floor.enable();
  world.runUntil(() => npc.distanceTo([60, 4]) < 0.2, 4);
});

test.each([
  [1.1, false],
  [4, true],
  [50, true],
])("for an area that costs %d, going round is %s", async (cost, goesRound) => {
  const { world, length, walk } = await field(40, [0, -8]);
  const area = world.addArea({ size: [8, 6], cost });
  const track = walk(v(0, 0, 8));
  expect(track.every(({ x, z }) => Math.abs(x) > 3.5 || Math.abs(z) > 2.5)).toBe(goesRound);
  expect(length(v(0, 0, -8), v(0, 0, 8))).toBeCloseTo(goesRound ? 18.8 : 16, 0);
  area.disable();
  expect(length(v(0, 0, -8), v(0, 0, 8))).toBeCloseTo(16);
});

test.each([0, 2])("an agent from x = %d passes an area without doubling back", async (x) => {
  const { world, length, walk } = await field(24, [x, -9]);
  world.addArea({ size: [8, 4], cost: 5, yaw: 20 });
  const planned = length(v(x, 0, -9), v(0, 0, 11));
  const track = walk(v(0, 0, 11));
  const walked = track.reduce((sum, at, i) => sum + at.distanceTo(track[i - 1] ?? at), 0);
  expect(walked).toBeLessThan(planned + 0.5);
});

test("an agent enters an area that has its goal, or that it is pushed into", async () => {
  const { world, npc, wire, walk } = await field(40, [-5, -8]);
  world.addArea({ size: [8, 6], cost: 20 });
  wire.goTo(-5, 0, 8);
  world.runUntil(() => npc.position.z > -1.5);
  wire.send("Impulse", { velocity: v(10, 0, 0) });
  world.run(0.3);
  expect(npc.position.x).toBeGreaterThan(-3.5);
  walk(v(0, 0, 0));
});

test("links and areas are in the level, the picture and the studio's map", async () => {
  const world = await room();
  world.addArea({ name: "Mud", size: [2, 4], cost: 3 });
  world.addLink({ from: [0, 0], to: [0, 5], bidirectional: false });
  const level = world.level();
  expect(level).toMatchObject({ areas: [{ name: "Mud", cost: 3 }], links: [{ to: [0, 0, 5], cost: 2 }] });
  expect(surfacesOf(level).map(([surface]) => surface)).toEqual(["floor", "area", "link"]);
  expect(JSON.parse(levelMessage(level))).toMatchObject({
    areas: [[-1, -2, -1, 2, 1, 2, 1, -2]],
    links: [
      [0, 0, 0, 5],
      [0.25, 4.5, 0, 5, -0.25, 4.5],
    ],
  });
});
