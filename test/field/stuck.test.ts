import { event, GoTo, Idle, Seek, State, Wander } from "puerfsm";
import { createWorld, mockNpc } from "puerfsm/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { addPlayer, BODIES, chartType, field, goingTo, rangeOf, SOLID_BODIES, v } from "./support.js";

const reasonsIn = (world) => world.timeline.filter(({ kind }) => kind === "stuck").map(({ name }) => name);

function addPen(world, half = 3) {
  const corners = [
    [-half, -half],
    [half, -half],
    [half, half],
    [-half, half],
  ];
  return corners.map((from, i) => world.addWall({ from, to: corners[(i + 1) % 4] }));
}

describe("giving up", () => {
  it.each(SOLID_BODIES)("a %s that is shut in says why, to its state and in the timeline", async (body) => {
    const world = await field({ navmesh: false });
    addPen(world);
    const npc = world.spawn(goingTo(v(0, 0, 12)), { body });
    expect(world.runUntil(() => npc.is("GaveUp"), 15)).toBeGreaterThan(4);
    expect([npc.script.nav.failure, reasonsIn(world)]).toEqual(["blocked", ["blocked"]]);
  });

  it("an agent that a player blocks in a doorway gives up, and walks on when the way is free", async () => {
    const world = await field();
    world.addWall({ from: [-50, 5], to: [-0.8, 5], thickness: 2 });
    world.addWall({ from: [0.8, 5], to: [50, 5], thickness: 2 });
    const blocker = world.spawn(chartType({ Stand: { run: Idle } }), { body: "agent", position: [0, 5] });
    blocker.onStep = () => {
      blocker.position = [0, 5];
    };
    const reasons = [];
    class Walk extends State {
      act(npc) {
        npc.nav.goTo(v(0, 0, 12));
      }
    }
    const type = chartType({
      Walk: { run: Walk, on: { Stuck: { do: (_, { payload }) => reasons.push(payload.reason) } } },
    });
    const npc = world.spawn(type, { body: "agent" });
    world.run(20);
    expect([reasons, npc.script.nav.status]).toEqual([["blocked"], "unreachable"]);
    blocker.destroy();
    world.run(6);
    expect([npc.script.nav.status, npc.script.nav.failure]).toEqual(["arrived", undefined]);
  });

  it.each(SOLID_BODIES)("a %s stops at a drop", async (body) => {
    const world = await createWorld({ navmesh: false });
    onTestFinished(() => world.dispose());
    world.addFloor({ size: [10, 10] });
    const npc = world.spawn(goingTo(v(0, 0, 12)), { body });
    world.run(10);
    expect([npc.states, npc.script.nav.failure, npc.position.y > -0.1]).toEqual([["GaveUp"], "ledge", true]);
  });

  it.each(BODIES)("the body %s under a goal is not at it", async (body) => {
    const world = await field({ navmesh: body === "agent" });
    const npc = world.spawn(goingTo(v(0, 6, 5)), { body });
    world.run(10);
    expect(npc.entered).toEqual(["Going", "GaveUp"]);
  });

  it("never happens with a giveUpAfter of Infinity", async () => {
    const world = await field({ navmesh: false });
    addPen(world);
    const npc = world.spawn(goingTo(v(0, 0, 12), { navigation: { giveUpAfter: Infinity } }), {
      body: "character",
    });
    world.run(30);
    expect([npc.states, reasonsIn(world)]).toEqual([["Going"], []]);
  });

  it("does not send Stuck to a shape that has its own event of that name", async () => {
    const world = await field({ navmesh: false });
    addPen(world);
    const payloads = [];
    const type = chartType(
      {
        Going: {
          run: () => new GoTo({ place: v(0, 0, 12) }),
          on: { Stuck: { do: (_, { payload }) => payloads.push(payload) } },
        },
      },
      { events: { Stuck: event() } },
    );
    const npc = world.spawn(type, { body: "character" });
    world.run(15);
    npc.send("Stuck", "in glue");
    world.step();
    expect([payloads, reasonsIn(world)]).toEqual([["in glue"], ["blocked"]]);
  });

  it("does not happen to a mock that a test holds still", () => {
    const npc = mockNpc(goingTo(v(0, 0, 12)));
    npc.onStep = () => {
      npc.position = [0, 0];
    };
    npc.run(20);
    expect(npc.states).toEqual(["Going"]);
  });

  it("refuses a wrong setting by name", () => {
    expect(() => goingTo(v(0, 0, 0), { navigation: { giveUpAfer: 2 } })).toThrow(/giveUpAfer.*giveUpAfter/s);
    expect(() => goingTo(v(0, 0, 0), { navigation: { giveUpAfter: 0 } })).toThrow(
      "giveUpAfter must be above 0",
    );
  });
});

describe("with no navmesh", () => {
  it.each(BODIES.slice(1))("the body %s finds its way round a short wall", async (body) => {
    const world = await field({ navmesh: false });
    world.addWall({ from: [-3, 4], to: [3, 4] });
    const npc = world.spawn(goingTo(v(0, 0, 8)), { body });
    world.run(12);
    expect(npc.states).toEqual(["There"]);
  });

  it("a ghost walks straight through it", async () => {
    const world = await field({ navmesh: false });
    world.addWall({ from: [-30, 4], to: [30, 4] });
    const npc = world.spawn(goingTo(v(0, 0, 8), { navigation: { avoidObstacles: false } }), { body: "none" });
    const sideways = rangeOf(npc, () => Math.abs(npc.position.x));
    world.run(4);
    expect([npc.states, sideways.max]).toEqual([["There"], 0]);
  });

  it.each(SOLID_BODIES)("a wandering %s in a small pen keeps walking", async (body) => {
    const world = await field({ navmesh: false });
    addPen(world);
    const npc = world.spawn(chartType({ Wander: { run: Wander } }), { body });
    world.run(60);
    let walked = 0;
    npc.onStep = (dt) => {
      walked += npc.script.velocity.flat.magnitude * dt;
    };
    world.run(30);
    expect(walked).toBeGreaterThan(8);
  });
});

describe.each(BODIES)("the body %s gives up on one who paces", (body) => {
  const seeker = () =>
    chartType({
      Seek: { run: () => new Seek({ tag: "Player" }), on: { Unreachable: "GaveUp" } },
      GaveUp: {},
    });
  const navmeshes = body === "agent" ? [true] : [true, false];

  it.each(navmeshes)("in a sealed room, with navmesh %s", async (navmesh) => {
    const world = await field({ navmesh });
    addPen(world, 5);
    addPlayer(world, [0, 0]).walk(
      [
        [2, 0],
        [-2, 0],
      ],
      { speed: 2, loop: true },
    );
    const npc = world.spawn(seeker(), { body, position: [0, -12] });
    expect(world.runUntil(() => npc.is("GaveUp"), 60)).toBeLessThan(30);
  });

  it.each(navmeshes)("on a roof, with navmesh %s", async (navmesh) => {
    const world = await field({ navmesh });
    world.addBox({ position: [0, 0, 10], size: [3, 3, 3] });
    addPlayer(world, [0, 3, 10]).walk(
      [
        [1, 3, 10],
        [-1, 3, 10],
      ],
      { speed: 1.5, loop: true },
    );
    const npc = world.spawn(seeker(), { body });
    expect(world.runUntil(() => npc.is("GaveUp"), 60)).toBeLessThan(30);
  });
});

it("an agent that is slow to turn does not give up when it overshoots a corner", async () => {
  const world = await field();
  world.addWall({ from: [0, -30], to: [0, 8] });
  const run = () => new GoTo({ place: v(3, 0, -10), speed: 6, acceleration: 2 });
  const npc = world.spawn(chartType({ Going: { run, on: { Arrived: "There" } }, There: {} }), {
    body: "agent",
    position: [-3, -10],
  });
  world.run(20);
  expect(npc.states).toEqual(["There"]);
});
