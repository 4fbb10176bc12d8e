import { event, hearing, Quaternion, Vector3 } from "puerfsm";
import { createWorld, mockNpc } from "puerfsm/testing";
import { describe, expect, it } from "vitest";
import { SPACES } from "../../../ts-src/npc/space/spaces.js";
import { BODIES, chartType, field, goingTo, v } from "../../field/support.js";
import { messagesOf, sent, typeWith } from "../support.js";
import { dungeon, TOP_DOWN } from "./support.js";

const parts = ({ x, y, z }) => [x, y, z].map((part) => Math.round(part * 1000) / 1000 + 0);

describe.each([
  ["3d", { distance: 13, flat: Math.hypot(3, 12), height: 4, north: [0, 0, 1], rightOfEast: [0, 0, -1] }],
  ["topDown", { distance: 5, flat: 5, height: 0, north: [0, 1, 0], rightOfEast: [0, -1, 0] }],
  ["sideView", { distance: 5, flat: 3, height: 4, north: [1, 0, 0], rightOfEast: [0, 0, 0] }],
])("the space %s", (name, expected) => {
  const space = SPACES[name];

  it("measures along its own axes", () => {
    const [a, b] = [v(1, 1, 1), v(4, 5, 13)];
    expect(space.distance(a, b)).toBe(expected.distance);
    expect(space.offset(a, b).magnitude).toBe(expected.distance);
    expect(space.flatDistance(a, b)).toBeCloseTo(expected.flat);
    expect(space.flatten(b.minus(a)).magnitude).toBeCloseTo(expected.flat);
    expect(space.heightAbove(b, a)).toBe(expected.height);
    expect(space.heightAbove(space.levelWith(a, b), b)).toBe(0);
  });

  it("turns headings into directions and rotations, and back", () => {
    expect(parts(space.directionOf(0))).toEqual(expected.north);
    expect(parts(space.directionOf(-90))).toEqual([-1, 0, 0]);
    expect(parts(space.rightOf(space.directionOf(90)))).toEqual(expected.rightOfEast);
    for (const yaw of space.hasSides ? [10, 90, 200, 270] : [90, 270]) {
      const facing = space.facing(yaw);
      expect(space.yawOf(facing)).toBeCloseTo(yaw, 3);
      expect(parts(facing.rotate(Vector3.up))).toEqual(parts(space.up));
      expect(space.facingAlong(space.directionOf(yaw)).angleTo(facing)).toBeLessThan(0.1);
    }
  });
});

it("a mistyped space is an error that names the right one", () => {
  expect(() => chartType({ Idle: {} }, {}, { space: "topdown" })).toThrow(
    '"topdown" is not a space. Did you mean "topDown"?',
  );
});

describe("a body in 2D", () => {
  const once = (space, act, config = {}) => {
    const npc = mockNpc(typeWith({ act }, { space, ...config }), { yaw: 90 });
    npc.step();
    return npc;
  };

  it.each([
    ["topDown", false, [3, 4, 0]],
    ["topDown", true, [3, 4, 0]],
    ["sideView", true, [3, 4, 0]],
  ])("in %s, flying: %s, heads for a place whatever its depth", (space, flying, velocity) => {
    const npc = once(space, ({ body }) => body.moveTowards(v(6, 8, 50), 5), { flying });
    expect(parts(sent(npc, "Move")[0].velocity)).toEqual(velocity);
  });

  it("flips at once in side view, but not for what is straight above it", () => {
    const flipped = once("sideView", ({ body }) => body.turnTowards(v(-1, 3, 0), 2));
    expect(
      parts(Quaternion.identity.times(sent(flipped, "Turn")[0].rotation).rotate(Vector3.forward)),
    ).toEqual([-1, 0, 0]);
    expect(
      sent(
        once("sideView", ({ body }) => body.turnTowards(v(-0.01, 3, 0))),
        "Turn",
      ),
    ).toEqual([]);
  });

  it("warns of a turn about Z, which is how a sprite turns but faces no way", () => {
    const npc = once("topDown", ({ body }) => body.setRotation(Quaternion.euler(0, 0, 45)));
    expect(sent(npc, "Turn")).toEqual([]);
    expect(messagesOf(npc)).toEqual([expect.stringContaining("use body.face(direction)")]);
  });
});

it("neighbours, messages and noises in 2D count x and y, and no depth", async () => {
  const { world } = await dungeon(".");
  const type = chartType(
    { Idle: { on: { Hey: "Told" } }, Told: {} },
    { events: { Hey: event() }, sensors: { ears: hearing() } },
    TOP_DOWN,
  );
  const [first, deep, far] = [
    [0, 20, 0],
    [0, 23, 90],
    [0, 29, 0],
  ].map((position) => world.spawn(type, { position }));
  world.step();
  expect(first.script.neighbors(5)).toEqual([deep.script.entity]);
  first.script.to({ within: 5 }).send("Hey");
  world.noise([0, 24, -50], { range: 2 });
  world.step(3);
  expect([deep.states, far.states]).toEqual([["Told"], ["Idle"]]);
  expect([deep, far].map(({ script }) => script.sensors.ears.last?.loudness)).toEqual([0.5, undefined]);
});

describe("a 3D NPC that is sent up the Y axis", () => {
  it.each(BODIES)("says that its game may be 2D, with the body %s", async (body) => {
    const world = await field();
    const npc = world.spawn(goingTo(v(1, 6, 0)), { body });
    world.runUntil(() => npc.is("GaveUp"));
    expect(messagesOf(world)).toEqual([expect.stringContaining('add space: "topDown"')]);
  });

  it("says so where there is no ground, whatever the goal's depth", async () => {
    const world = await createWorld();
    const npc = world.spawn(goingTo(v(0, 6, -2)));
    world.runUntil(() => npc.is("GaveUp"));
    expect(messagesOf(world)).toEqual([expect.stringContaining('add space: "topDown"')]);
    world.dispose();
  });

  it("says so in a mock", () => {
    const npc = mockNpc(goingTo(v(0, 6, 0)));
    npc.run(1);
    expect(messagesOf(npc)).toEqual([expect.stringContaining('add space: "topDown"')]);
  });

  it("says nothing of a roof in a 3D level", async () => {
    const world = await field();
    const npc = world.spawn(goingTo(v(1, 6, 3)), { body: "agent" });
    world.runUntil(() => npc.is("GaveUp"));
    expect(world.logs).toEqual([]);
  });
});
