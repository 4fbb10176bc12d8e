import { Flee, GoTo, Search, State, Wander } from "puerfsm";
import { createWorld } from "puerfsm/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { addPlayer, BODIES, chartType, field, rangeOf, v } from "./support.js";

describe.each(BODIES)("with the body %s", (body) => {
  it("a searcher does not walk round a long wall to look just behind it", async () => {
    const world = await field();
    world.addWall({ from: [-30, 1.5], to: [30, 1.5] });
    const type = chartType({ Search: { run: () => new Search({ center: v(0, 0, 0), seconds: 60 }) } });
    const npc = world.spawn(type, { body });
    const distance = rangeOf(npc, () => npc.position.magnitude);
    world.run(60);
    expect(distance.max).toSatisfy((metres) => metres > 2 && metres < 9);
  });

  it("one who flees along a wall gets away without passing the threat", async () => {
    const world = await field();
    world.addWall({ from: [-40, -1.5], to: [40, -1.5] });
    const threat = addPlayer(world, [0.5, 4]);
    const type = chartType({
      Flee: { run: () => new Flee({ from: (npc) => npc.findNearest("Player") }), done: "Safe" },
      Safe: {},
    });
    const npc = world.spawn(type, { body });
    const distance = rangeOf(npc, () => npc.position.distanceTo(threat.position));
    world.run(10);
    expect([npc.states, distance.min > 3.5]).toEqual([["Safe"], true]);
  });
});

describe("a flier", () => {
  const flying = { flying: true };

  it.each(["none", "rigidbody"])(
    "with the body %s wanders clear of the ground and of walls",
    async (body) => {
      const world = await field();
      world.addWall({ from: [-30, 3], to: [30, 3], height: 20 });
      const npc = world.spawn(chartType({ Wander: { run: Wander } }, {}, flying), {
        body,
        position: [0, 2, 0],
      });
      const clearance = rangeOf(npc, () => Math.min(npc.position.y, 2.8 - npc.position.z));
      world.run(90);
      expect(clearance.min).toBeGreaterThan(0.4);
      expect(clearance.max).toBeGreaterThan(2.5);
    },
  );

  it("flees from what is above it without diving into the ground", async () => {
    const world = await field();
    addPlayer(world, [0, 5, 1]);
    const type = chartType(
      { Flee: { run: () => new Flee({ from: (npc) => npc.findNearest("Player") }), done: "Safe" }, Safe: {} },
      {},
      flying,
    );
    const npc = world.spawn(type, { body: "none", position: [0, 2, 0] });
    const height = rangeOf(npc, () => npc.position.y);
    world.run(8);
    expect([npc.states, height.min > 0.4]).toEqual([["Safe"], true]);
  });

  it("flies up to a goal in the air", async () => {
    const world = await field();
    const type = chartType(
      { Going: { run: () => new GoTo({ place: v(0, 8, 5) }), on: { Arrived: "There" } }, There: {} },
      {},
      flying,
    );
    const npc = world.spawn(type, { body: "none", position: [0, 2, 0] });
    world.run(5);
    expect([npc.states, npc.position.distanceTo(v(0, 8, 5)) < 0.7]).toEqual([["There"], true]);
  });
});

describe("an off-mesh link", () => {
  /** A floor, and a roof 4 m above it that a ladder leads to. */
  async function roof() {
    const world = await createWorld();
    onTestFinished(() => world.dispose());
    world.addFloor({ size: [30, 30] });
    world.addBox({ position: [0, 0, 10], size: [8, 4, 8] });
    world.addLink({ name: "Ladder", from: [0, 0, 5], to: [0, 4, 7], area: 0 });
    return world;
  }
  const going = { run: () => new GoTo({ place: v(0, 4, 12) }), done: "There" };

  it.each([undefined, 5])(
    "that is steep is climbed, up and then across, at a think rate of %s",
    async (thinkRate) => {
      const world = await roof();
      const npc = world.spawn(chartType({ Going: going, There: {} }, {}, { thinkRate }), { body: "agent" });
      const last = npc.position;
      let [longestStep, wasInsideRoof] = [0, false];
      npc.onStep = () => {
        const { position } = npc;
        longestStep = Math.max(longestStep, position.distanceTo(last));
        wasInsideRoof ||= position.z > 6.05 && position.y < 3.6;
        last.copy(position);
      };
      world.run(12);
      expect([npc.states, wasInsideRoof, npc.position.y]).toEqual([["There"], false, expect.closeTo(4, 0)]);
      expect(longestStep).toBeLessThan(0.2);
    },
  );

  it("can be crossed by a state of its own, after which the walk goes on", async () => {
    const world = await roof();
    const met = [];
    class Teleport extends State {
      seconds = 0;
      onEnter(_npc, { payload }) {
        met.push([payload.entity.name, payload.kind]);
      }
      act(npc, dt) {
        this.seconds += dt;
        if (this.seconds < 1) npc.nav.link.wait();
        else if (npc.nav.link) npc.nav.link.finish();
        else this.complete();
      }
    }
    const type = chartType({
      Going: { ...going, on: { LinkReached: "Teleport" } },
      Teleport: { run: Teleport, done: "Going" },
      There: {},
    });
    const npc = world.spawn(type, { body: "agent" });
    world.runUntil(() => npc.is("Teleport"));
    world.run(0.9);
    expect(npc.position.y).toBeLessThan(0.3);
    world.run(4);
    expect([met, npc.entered]).toEqual([[["Ladder", "climb"]], ["Going", "Teleport", "Going", "There"]]);
  });

  it("is taken by a crowd, one after another", async () => {
    const world = await roof();
    const type = chartType({ Going: { run: going.run, on: { Arrived: "There" } }, There: {} });
    const crowd = [0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
      world.spawn(type, { body: "agent", position: [1.5 * i - 3, 0] }),
    );
    world.run(45);
    expect(crowd.map((npc) => [npc.states[0], Math.round(npc.position.y)])).toEqual(
      crowd.map(() => ["There", 4]),
    );
  });
});
