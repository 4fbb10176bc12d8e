import { mockNpc } from "puerfsm/testing";
import { expect, test } from "vitest";
import { Driver, LinkKind, PathStatus } from "../../ts-src/wire/codes.js";
import { room } from "./npcs.js";
import { idle, takeOver, v } from "./wire.js";

const near = (x, y, z) => ({ x: expect.closeTo(x, 0), y: expect.closeTo(y, 0), z: expect.closeTo(z, 0) });

/** A gap from z = 20 to 28, on a tile's border, with a link over it. The agent is on its way across. */
async function gap(options) {
  const world = await room();
  world.addFloor({ position: [0, 38], size: [20, 20] });
  const link = world.addLink({ from: [0, 19], to: [0, 29], ...options });
  const npc = world.spawn(idle, { body: "agent", position: [0, 15] });
  const wire = takeOver(world, npc);
  wire.goTo(0, 0, 33);
  return { world, link, npc, wire };
}

test("an agent stops at a link, and says so in each tick until the script crosses it", async () => {
  const { world, link, npc, wire } = await gap();
  const reached = { start: near(0, 0, 19), end: near(0, 0, 29), kind: LinkKind.Manual, area: 2 };
  expect(wire.waitFor("Link")).toMatchObject({ ...reached, owner: wire.id(link) });
  const { position } = npc;
  world.run(2);
  expect(npc.position).toEqual(position);
  expect(wire.next("Link")).toHaveLength(1);
  expect(wire.next("Path")[0].status).toBe(PathStatus.Pending);

  wire.send("Cross", { position: position.plus(v(0, 0.1, 0.1)) });
  expect(wire.next("Link")).toEqual([]);
  expect(npc.velocity).toMatchObject(near(0, 5, 5));
  wire.send("EndCross", { position: v(0, 0, 29) });
  world.runUntil(() => npc.distanceTo([0, 33]) < 0.2, 3);
  expect(world.logs).toEqual([]);
});

test("a GoTo waits until the agent is off its link, and may take it straight back", async () => {
  const { npc, wire } = await gap();
  const { end } = wire.waitFor("Link");
  wire.send("StopPath");
  expect(wire.next("Link")).toHaveLength(1);
  wire.send("Cross", { position: v(0, 3, 24) });
  wire.goTo(0, 0, 0, 2);
  expect(wire.next("Path")).toMatchObject([{ goal: 2, status: PathStatus.Pending }]);
  expect(npc.position).toEqual(v(0, 3, 24));
  wire.send("EndCross", { position: end });
  expect(wire.waitFor("Link", 1)).toMatchObject({ start: near(0, 0, 29), end: near(0, 0, 19) });
});

test("while a Cross stands, Move and Impulse do nothing, but the game moves the body freely", async () => {
  const { world, npc, wire } = await gap();
  wire.send("Cross", { position: v(0, 3, 24) });
  wire.send("Move", { velocity: v(5, 0, 0) });
  wire.send("Impulse", { velocity: v(5, 0, 0) });
  world.step(2);
  expect(npc.position).toEqual(v(0, 3, 24));
  wire.send("Control", { driver: Driver.Game });
  npc.position = [1, 4, 24];
  npc.velocity = [0, 0, 1];
  world.run(1);
  expect(npc.position).toMatchObject(near(1, 4, 25));
  expect(world.logs).toEqual([]);
});

test("a load in the air keeps the agent there if a Cross follows its Teleport", async () => {
  const { world, npc, wire } = await gap();
  world.step(5);
  wire.send("Teleport", { position: v(0, 3, 24) });
  wire.send("Velocity", { velocity: v(0, 0, 3) });
  wire.send("Cross", { position: v(0, 3, 24) });
  expect(wire.next("Tick")).toMatchObject([{ position: v(0, 3, 24), velocity: v(0, 0, 3) }]);
  wire.send("Teleport", { position: v(0, 0, 30) });
  world.runUntil(() => npc.distanceTo([0, 33]) < 0.2, 3);
  expect(world.logs).toEqual([]);
});

test("an NPC that halts on a link finishes it at its own speed, and one that is disabled at once", async () => {
  const [halted, disabled] = [await gap(), await gap()];
  for (const { wire } of [halted, disabled]) {
    wire.waitFor("Link");
    wire.send("Cross", { position: v(0, 0, 22) });
  }
  halted.wire.send("Halt");
  disabled.npc.disable();
  halted.world.run(1);
  expect(halted.npc.position).toMatchObject(near(0, 0, 25.5));
  halted.world.run(2);
  for (const { npc } of [halted, disabled]) expect(npc.position).toMatchObject(near(0, 0, 29));
});

test("an NPC that halts in a Cross without a link is put on the navmesh", async () => {
  const { npc, wire } = await gap();
  wire.send("Cross", { position: v(0, 3, 10) });
  wire.send("Halt");
  expect(npc.position).toMatchObject(near(0, 0, 10));
});

test("reaching a link wakes a sleeping NPC, once", async () => {
  const { wire } = await gap({ kind: "jumpAcross" });
  wire.send("Rest", { seconds: -1, coast: false });
  expect(wire.waitFor("Link")).toMatchObject({ kind: LinkKind.JumpAcross, owner: 0 });
  wire.send("Rest", { seconds: -1, coast: false });
  expect(wire.next("Tick")).toEqual([]);
});

test("a link takes one agent at a time", async () => {
  const { world, wire } = await gap();
  wire.waitFor("Link");
  const second = takeOver(world, world.spawn(idle, { body: "agent", position: [2, 15] }));
  second.goTo(3, 0, 33);
  world.run(4);
  expect(second.next("Link")).toEqual([]);
  wire.send("EndCross", { position: v(0, 0, 29) });
  second.waitFor("Link", 0.1);
});

test("a link that is disabled, or leads the other way, leaves the path partial", async () => {
  const { world, link, wire } = await gap();
  const status = () => [wire.next("Path"), wire.next("Path")][1][0].status;
  expect(status()).toBe(PathStatus.Complete);
  link.disable();
  world.addLink({ from: [3, 29], to: [3, 19], bidirectional: false });
  expect(status()).toBe(PathStatus.Partial);
  link.enable();
  expect(status()).toBe(PathStatus.Complete);
});

test("a path takes a link only if that is cheaper than walking round", async () => {
  const world = await room();
  world.addWall({ from: [-8, 5], to: [8, 5] });
  const wire = takeOver(world, world.spawn(idle));
  const length = () => wire.ask("PathLength", { from: v(0, 0, 0), to: v(0, 0, 10) });
  world.addLink({ from: [0, 3], to: [0, 7], cost: 30 });
  expect(length()).toBeGreaterThan(19);
  world.addLink({ from: [0.1, 3], to: [0.1, 7] });
  expect(length()).toBeCloseTo(10, 0);
});

test("a ladder leads up to a platform", async () => {
  const world = await room();
  world.addBox({ position: [0, 10], size: [8, 4, 8] });
  world.addLink({ from: [0, 0, 5.5], to: [0, 4, 6.5] });
  const wire = takeOver(world, world.spawn(idle, { body: "agent" }));
  wire.goTo(0, 4, 12);
  expect(wire.waitFor("Link").end.y).toBeCloseTo(4, 0);
});

test("a bad link is refused", async () => {
  const world = await room();
  const add = (options) => () => world.addLink({ from: [0, 0], to: [0, 5], ...options });
  expect(add({ to: [0, 0] })).toThrow(/Move them apart/);
  expect(add({ to: [0, 60] })).toThrow(/48 m at most/);
  expect(add({ cost: 0.5 })).toThrow(/1 or more/);
  expect(add({ area: 40 })).toThrow(/0 to 31/);
  expect(add({ kind: "ladder" })).toThrow(/not a kind of link/);
});

test("a mock reaches a link when it is told to", () => {
  const npc = mockNpc(idle);
  const wire = takeOver(npc);
  wire.goTo(0, 0, 10);
  npc.reachLink({ to: [0, 4] });
  expect(wire.next("Link")).toMatchObject([{ start: v(0, 0, 0), end: v(0, 0, 4), owner: 0 }]);
  expect(npc.position).toEqual(v(0, 0, 0));
  expect(() => npc.reachLink({ to: [0, 4] })).toThrow(/still crossing/);
  wire.send("Cross", { position: v(0, 1, 2) });
  wire.send("EndCross", { position: v(0, 0, 4) });
  npc.runUntil(() => npc.distanceTo([0, 10]) < 0.01, 2);
  expect(npc.commands.map(({ is }) => is)).toEqual(["GoTo", "Cross", "EndCross"]);
});
