import fc from "fast-check";
import { defineBlackboard, defineChart, defineNpc, defineShape, event, Vector3 } from "puerfsm";
import { describe, expect, it } from "vitest";
import { AWAKE, Grid } from "../../ts-src/npc/scene/grid.js";
import { eachTick, inTick, puppet, room, started } from "./support.js";

async function squad() {
  const world = await room();
  const { type, events } = puppet({ events: { Help: event() } });
  const [a, b, c] = [0, 3, 12].map((x, i) => world.spawn(type, { name: "abc"[i], position: [x, 0, 0] }));
  world.step();
  const received = () => events.map(({ npc, payload }) => `${npc}:${payload}`);
  return { world, a, b, c, events, received };
}

describe("messages", () => {
  it("reach one NPC, a group or those in a radius: on their next tick, in the order of sending", async () => {
    const { world, a, c, received } = await squad();
    inTick(world, a, (npc) => {
      npc.to({ within: 5 }).send("Help", "near");
      npc.to({}).send("Help", "all");
      npc.to(c.script.entity).send("Help", "you");
      npc.to({ group: "Strangers" }).send("Help", "none");
    });
    expect(received()).toEqual([]);
    world.step();
    expect(received()).toEqual(["b:near", "b:all", "c:all", "c:you"]);
  });

  it("reach other groups, unless they name one", async () => {
    const { world, a, b, c, received } = await squad();
    const stranger = started(world, { position: [1, 0] }, { events: { Help: event() } }, { group: "Elves" });
    for (const each of [b, c]) each.destroy();
    inTick(world, a, (npc) => {
      npc.to({ within: 5 }).send("Help", "anyone");
      npc.to({ within: 5, group: npc.group }).send("Help", "ours");
      npc.to({ group: "Elves" }).send("Help", "elves");
    });
    world.step();
    expect([received(), stranger.events.map(({ payload }) => payload)]).toEqual([[], ["anyone", "elves"]]);
  });

  it("give each a copy of the payload as it was when sent", async () => {
    const { world, a, events } = await squad();
    inTick(world, a, (npc) => {
      const at = new Vector3(1, 0, 0);
      npc.to({}).send("Help", { at, from: npc.entity });
      at.x = 9;
    });
    world.step();
    const [first, second] = events.map(({ payload }) => payload);
    expect([first.at.x, first.at === second.at, first.from === second.from]).toEqual([1, false, true]);
  });

  it("skip those that are gone or of a crowd that lacks the event, but a direct mistake is an error", async () => {
    const { world, a, b, received } = await squad();
    const stranger = started(world).npc;
    const gone = b.script.entity;
    stranger.script.group = a.script.group;
    b.destroy();
    inTick(world, a, (npc) => [gone, {}].map((whom) => npc.to(whom).send("Help", "x")));
    world.step();
    expect(received()).toEqual(["c:x"]);
    expect(() => inTick(world, a, (npc) => npc.to(stranger.script.entity).send("Help"))).toThrow(
      /has no event "Help"/,
    );
  });
});

it("a blackboard is shared by key, in the order of ticking, and not between worlds", async () => {
  const board = defineBlackboard("queue", { names: [] });
  for (let run = 0; run < 2; run++) {
    const { world, a, b, c } = await squad();
    for (const npc of [c, b, a])
      eachTick(npc, (self) => self.shared(board, npc === b ? "other" : "").names.push(self.name));
    world.step();
    expect([world.shared(board).names, world.shared(board, "other").names]).toEqual([["a", "c"], ["b"]]);
  }
});

it("an entity tells its state, also by a name that repeats or that it lacks", async () => {
  const world = await room();
  const shape = defineShape();
  const states = { Calm: { states: { Walk: {} } }, Angry: { states: { Walk: {} } } };
  const npc = world.spawn(
    defineNpc({ name: "Orc", shape, machine: defineChart(shape, { initial: "Angry", states }) }),
  );
  world.step();
  const answers = ["Walk", "Angry", "Calm.Walk", "Fly"].map((name) => npc.script.entity.is(name));
  expect(answers).toEqual([true, true, false, false]);
});

describe("the grid", () => {
  const NONE_WAITING = { count: 0 };
  const coordinate = fc.integer({ min: -120, max: 120 }).map((n) => n / 4);
  const point = fc.tuple(coordinate, fc.nat(3), coordinate).map((xyz) => new Vector3(...xyz));
  const crowdAt = (points) =>
    points.map((position, serial) => ({
      position,
      serial,
      space: { is2d: false },
      cell: -1,
      posedInFrame: AWAKE,
      group: "ab"[serial % 2],
    }));

  it("finds what a search of everyone finds, as NPCs move and leave", () => {
    const change = fc.record({
      who: fc.nat(59),
      to: point,
      leaves: fc.boolean(),
      radius: fc.nat(16),
      group: fc.constantFrom("a", undefined),
    });
    const points = fc.array(point, { minLength: 60, maxLength: 150, size: "max" });
    const property = fc.property(points, fc.array(change, { size: "medium" }), (places, changes) => {
      const crowd = crowdAt(places);
      const npcs = new Set(crowd);
      const grid = new Grid(npcs, NONE_WAITING);
      for (const { who, to, leaves, radius, group } of changes) {
        const npc = crowd[who];
        npc.position = to;
        if (leaves && npcs.delete(npc)) grid.remove(npc);
        else if (npcs.has(npc)) grid.update(npc);
        const away = (other) => other.position.distanceTo(to);
        const expected = [...npcs].filter(
          (other) => other !== npc && away(other) <= radius && (!group || other.group === group),
        );
        expect(grid.listNear(to, radius, group, npc)).toEqual(expected.sort((a, b) => away(a) - away(b)));
      }
    });
    fc.assert(property, { seed: 11, numRuns: 60 });
  });

  it.each([1e30, Infinity, Number.NaN])("finds nobody round something flung to %d", (x) => {
    const grid = new Grid(new Set(crowdAt(Array.from({ length: 50 }, () => new Vector3()))), NONE_WAITING);
    expect(grid.listNear(new Vector3(x, 0, 0), 2, undefined, undefined)).toEqual([]);
  });
});
