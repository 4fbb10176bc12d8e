import { defineNpc, defineShape, FSMSystem, Vector3 } from "puerfsm";
import { matchers, mockNpc } from "puerfsm/testing";
import { describe, expect, it } from "vitest";
import { goingTo } from "../../field/support.js";
import { eachTick, inTick, started } from "../support.js";
import { level, SIDE, watch } from "./support.js";

expect.extend(matchers);

async function puppet(config = {}) {
  const { world, map } = await level(`
    ...............#
    .......S../#...#
    ###..#######..##`);
  const { npc } = started(world, { position: map.at("S") }, {}, { ...SIDE, ...config });
  return { world, npc, ask: (question) => inTick(world, npc, question) };
}

describe("npc.walker", () => {
  it("finds the ends of its platform, over a slope too", async () => {
    const { ask } = await puppet();
    const edge = (...args) => ask((npc) => structuredClone(npc.walker.edgeAhead(...args)));
    expect(edge(10)).toMatchObject({
      kind: "ledge",
      distance: expect.closeTo(4.15, 1),
      position: { x: expect.closeTo(11.15, 1), y: expect.closeTo(1) },
    });
    expect(edge(3)).toBeUndefined();
    expect(edge(10, -1).distance).toBeCloseTo(2.15, 1);
    expect(() => edge(10, 0)).toThrow("A direction is 1 for right or -1 for left");
  });

  it("jumps as high as it is told, and only from the ground", async () => {
    const { world, npc, ask } = await puppet();
    const seen = watch(npc);
    expect(ask(({ walker }) => [walker.jump(1.5), walker.jump()])).toEqual([true, false]);
    expect(ask(({ walker }) => [walker.hasGround, walker.jump()])).toEqual([false, false]);
    world.run(2);
    expect(seen.highest).toBeCloseTo(1.5, 1);
  });

  it("jumps to a place within its reach, and to no other", async () => {
    const { world, npc, ask } = await puppet();
    const jumpTo = (x) => ask(({ walker }) => walker.jumpTo(new Vector3(x, 0, 0)));
    expect([jumpTo(1), jumpTo(3.5), jumpTo(5)]).toEqual([false, false, true]);
    world.run(1);
    expect(jumpTo(2)).toBe(true);
    world.run(1.5);
    expect(npc).toBeNear([2, 0], 0.1);
  });

  it("walks off a ledge only when told that it may", async () => {
    const { world, npc } = await puppet();
    eachTick(npc, ({ body }) => {
      body.move(new Vector3(-2, 0, 0));
      body.face(Vector3.left);
    });
    world.run(2);
    expect(npc.script.walker.isAtEdge).toBe(true);
    npc.script.walker.stopsAtEdges = false;
    world.run(1.5);
    expect(npc.position.y).toBeLessThan(-1);
  });

  it("steps back when it is told to stand while it hangs over a ledge", async () => {
    const { world } = await level("###..");
    const { npc } = started(world, { body: "rigidbody", position: [2.65, 0] }, {}, SIDE);
    eachTick(npc, ({ body }) => body.stop());
    world.run(3);
    expect(npc).toBeNear([2.45, 0], 0.1);
  });

  it("does not slide off a ledge when its moves end, but a knockback takes it off", async () => {
    const heightAfter = async (knockback) => {
      const { world } = await level("######....");
      const { npc } = started(world, { body: "rigidbody" }, {}, SIDE);
      eachTick(npc, ({ body }) => body.move(new Vector3(4, 0, 0)));
      world.runUntil(() => npc.position.x > 4.8);
      inTick(world, npc, ({ body }) => knockback && body.impulse(new Vector3(knockback, 0, 0)));
      world.run(1.5);
      return npc.position.y;
    };
    expect(await heightAfter(0)).toBeCloseTo(0);
    expect(await heightAfter(3)).toBeLessThan(-1);
  });

  it("is undefined for a flier", async () => {
    const { ask } = await puppet({ flying: true });
    expect(ask((npc) => npc.walker)).toBeUndefined();
  });
});

it("nav measures and picks points on platforms", async () => {
  const { ask } = await puppet();
  expect(ask(({ nav }) => nav.pathLength(new Vector3(0, 0, 0)))).toBeCloseTo(7);
  expect(ask(({ nav }) => nav.pathLength(new Vector3(-5, 0, 0)))).toBeUndefined();
  expect(ask(({ nav }) => nav.nearestPoint(new Vector3(4.55, 1, 0)))).toMatchObject({
    x: expect.closeTo(4.85, 1),
    y: expect.closeTo(0),
  });
});

it("a mock walker walks on its endless floor", () => {
  const npc = mockNpc(goingTo(new Vector3(-8, 0, 0), SIDE));
  npc.runUntil(() => npc.is("There"));
  expect(npc).toBeNear([-7.5, 0], 0.15);
});

it.each([-1, Number.NaN, Infinity])("a jumpHeight of %s is refused", (jumpHeight) => {
  const config = { name: "Frog", shape: defineShape(), machine: () => new FSMSystem(), ...SIDE };
  expect(() => defineNpc({ ...config, navigation: { jumpHeight } })).toThrow(
    "Frog: jumpHeight must be from 0 to 100 metres",
  );
});
