import { Attack, Chase, vision } from "puerfsm";
import { describe, expect, it } from "vitest";
import { stealthGuard } from "../../ts-src/examples/stealth-guard.js";
import { addPlayer, BODIES, chartType, field, v } from "./support.js";

const hunter = (attack = {}, config = {}) =>
  chartType(
    {
      Wait: { on: { Detected: "Chase" } },
      Chase: { run: Chase, done: "Attack", on: { TargetLost: "Wait" } },
      Attack: { run: () => new Attack(attack), done: "Chase" },
    },
    { sensors: { eyes: vision({ range: 25 }) } },
    config,
  );
const blowsOf = (npc) => npc.emitted("Attack").length;

describe.each(BODIES)("a hunter with the body %s", (body) => {
  it.each([20, 10, 3])("and a think rate of %i strikes a runner again and again", async (thinkRate) => {
    const world = await field();
    addPlayer(world, [0, -40]).walk([[0, 45]], { speed: 3 });
    const npc = world.spawn(hunter({}, { thinkRate }), { body, position: [0, -44] });
    world.run(20);
    expect(blowsOf(npc)).toBeGreaterThan(5);
  });

  it("and a range that is barely more than the two bodies strikes one who walks away", async () => {
    const world = await field();
    addPlayer(world, [0, 5]).walk([[0, 40]], { speed: 1 });
    const npc = world.spawn(hunter({ range: 1.3 }), { body });
    world.run(20);
    expect(blowsOf(npc)).toBeGreaterThan(5);
  });

  it("steps back in, without leaving Attack, when it is pushed a little out of range", async () => {
    const world = await field();
    addPlayer(world, [0, 8]);
    const npc = world.spawn(hunter(), { body });
    world.runUntil(() => blowsOf(npc) === 1);
    npc.position = [0, 4.7];
    world.run(2);
    expect([blowsOf(npc), npc.entered]).toEqual([2, ["Wait", "Chase", "Attack"]]);
  });

  it("does not flip between states behind one who zigzags", async () => {
    const world = await field();
    const player = addPlayer(world, [0, 5]);
    player.onStep = () => {
      player.velocity = v(Math.floor(world.time / 0.7) % 2 ? 3.5 : -3.5, 0, 1);
    };
    const npc = world.spawn(hunter({ range: 1.8 }), { body });
    world.run(20);
    expect([blowsOf(npc) > 5, npc.entered.length < 8]).toEqual([true, true]);
  });

  it.each([
    ["on a table", { position: [0, 0, 6], size: [3, 1, 3] }, [0, 1, 6]],
    ["behind a fence", { position: [0, 0, 5], size: [100, 1, 0.3] }, [0, 0, 6.2]],
  ])("goes up to one who is %s, and strikes", async (_, box, at) => {
    const world = await field();
    world.addBox(box);
    addPlayer(world, at);
    const npc = world.spawn(hunter(), { body });
    world.run(12);
    expect([blowsOf(npc) > 4, npc.entered]).toEqual([true, ["Wait", "Chase", "Attack"]]);
  });
});

it("a subclass of Attack with an onExit of its own does not follow its target after it has left", async () => {
  class Bite extends Attack {
    onExit() {}
  }
  const world = await field();
  addPlayer(world, [0, 4]).walk([[0, 45]], { speed: 2 });
  const states = {
    Wait: { on: { Detected: "Chase" } },
    Chase: { run: Chase, done: "Bite" },
    Bite: { run: Bite, after: { seconds: 2, to: "Rest" } },
    Rest: {},
  };
  const npc = world.spawn(chartType(states, { sensors: { eyes: vision() } }), { body: "character" });
  world.runUntil(() => npc.is("Rest"));
  const stoppedAt = npc.position;
  world.run(3);
  expect(npc.position.distanceTo(stoppedAt)).toBeLessThan(0.2);
});

it("the stealth guard strikes a player on a table", async () => {
  const world = await field();
  world.addBox({ position: [0, 0, 6], size: [3, 1, 3] });
  addPlayer(world, [0, 1, 6]);
  const npc = world.spawn(stealthGuard);
  world.run(12);
  expect(blowsOf(npc)).toBeGreaterThan(3);
});

it("a low think rate does not detect sooner", async () => {
  const times = [];
  for (const thinkRate of [undefined, 1]) {
    const world = await field();
    const type = chartType(
      { Watch: { on: { Detected: "Alarm" } }, Alarm: {} },
      { sensors: { eyes: vision({ detectAfter: 2 }) } },
      { thinkRate },
    );
    const npc = world.spawn(type);
    world.run(2.3);
    addPlayer(world, [0, 14]);
    times.push(world.runUntil(() => npc.is("Alarm")));
  }
  expect(times[1]).toSatisfy((seconds) => seconds >= times[0] - 0.1 && seconds < times[0] + 2);
});
