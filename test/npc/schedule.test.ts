import { defineChart, defineNpc, defineShape, event, hearing, Idle, param, Sequence, State } from "puerfsm";
import { createWorld, mockActor, mockNpc } from "puerfsm/testing";
import { describe, expect, test } from "vitest";

const shape = defineShape({
  params: { goal: param.vector() },
  inputs: { health: 100 },
  memory: { ticks: [] as { time: number; dt: number }[] },
  sensors: { ears: hearing() },
  events: { Poke: event(), Tell: event() },
});

class Think extends State {
  act(npc, dt) {
    npc.memory.ticks.push({ time: npc.time, dt });
    if (!npc.params.goal) return;
    npc.body.moveTowards(npc.params.goal, 5);
    npc.body.turnTowards(npc.params.goal, 2);
  }
}

class Doze extends Think {
  act(npc, dt) {
    super.act(npc, dt);
    npc.sleep();
  }
}

const typeOf = (states, options = {}) =>
  defineNpc({ name: "Paced", shape, machine: defineChart(shape, { states }), ...options });
const thinker = (options) => typeOf({ Think: { run: Think, on: { Poke: "Poked" } }, Poked: {} }, options);
const sleeper = (doze = {}) => typeOf({ Doze: { run: Doze, ...doze }, Up: { run: Think } });

describe("a think rate", () => {
  test("ticks that often, with the true elapsed time", () => {
    const npc = mockNpc(thinker({ thinkRate: 7 }));
    npc.run(10);
    const { ticks } = npc.memory;
    expect(Math.abs(ticks.length - 70)).toBeLessThanOrEqual(1);
    expect(ticks.reduce((sum, { dt }) => sum + dt, 0)).toBeCloseTo(ticks.at(-1).time, 4);
    expect(10 - ticks.at(-1).time).toBeLessThan(1 / 7);
  });

  test("spreads NPCs that spawned together evenly over the ticks", async () => {
    const world = await createWorld();
    const type = thinker({ thinkRate: 5 });
    const npcs = Array.from({ length: 200 }, (_, i) => world.spawn(type, { position: [2 * i, 0] }));
    world.run(2);
    const times = npcs.flatMap((npc) => npc.memory.ticks.map(({ time }) => Math.round(time / 0.02)));
    for (let step = 20; step < 100; step++) {
      expect(Math.abs(times.filter((each) => each === step).length - 20)).toBeLessThanOrEqual(2);
    }
    world.dispose();
  });

  test("keeps moving and turning between thoughts, and stops on its goal", () => {
    const npc = mockNpc(thinker({ thinkRate: 2 }), { params: { goal: [10, 0] } });
    let [x, yaw] = [0, 0];
    for (let step = 0; step < 75; step++) {
      npc.step();
      expect(npc.position.x - x).toBeCloseTo(0.1, 4);
      expect(npc.yaw - yaw).toBeLessThan(4);
      [x, yaw] = [npc.position.x, npc.yaw];
    }
    expect(yaw).toBeGreaterThan(80);
    npc.run(2);
    expect(npc.position.x).toBeCloseTo(10, 1);
  });

  test("does not keep an event waiting", () => {
    const npc = mockNpc(thinker({ thinkRate: 0.1 }));
    npc.step(5);
    npc.send("Poke");
    npc.step();
    expect(npc.states).toEqual(["Poked"]);
  });

  test("falls with distance, and rises again", () => {
    const player = mockActor({ tag: "Player", position: [50, 0] });
    const levels = [
      { beyond: 10, thinkRate: 10 },
      { beyond: 30, thinkRate: 2 },
    ];
    const npc = mockNpc(thinker({ lod: { from: "Player", levels } }), { actors: [player] });
    const rateAt = (metres) => {
      player.position = [metres, 0];
      npc.run(1);
      const before = npc.memory.ticks.length;
      npc.run(2);
      return (npc.memory.ticks.length - before) / 2;
    };
    expect([50, 20, 5].map(rateAt)).toEqual([2, 10, 50]);
  });

  test("must be above 0", () => {
    expect(() => thinker({ thinkRate: 0 })).toThrow(/above 0.*sleep/);
  });

  test("that was edited takes effect on reload", () => {
    const npc = mockNpc(thinker({ thinkRate: 0.1 }));
    npc.step(5);
    npc.reload([thinker({})]);
    const before = npc.memory.ticks.length;
    npc.step(10);
    expect(npc.memory.ticks.length - before).toBe(10);
  });
});

describe("sleep", () => {
  test("sends the script no frames", () => {
    const npc = mockNpc(sleeper());
    npc.step();
    const { frame } = npc.script.scene.entities;
    npc.run(10);
    expect(npc.script.scene.entities.frame).toBe(frame);
  });

  test.each([
    ["an event", { on: { Poke: "Up" } }, (npc) => npc.send("Poke")],
    ["a noise", { on: { Heard: "Up" } }, (npc) => npc.hears([1, 0])],
    [
      "an input",
      { always: { when: (npc) => npc.inputs.health < 1, to: "Up" } },
      (npc) => npc.setInput("health", 0),
    ],
  ])("ends with %s, and hooks see one step while npc.time has run on", (_, doze, wake) => {
    const npc = mockNpc(sleeper(doze));
    npc.run(30);
    wake(npc);
    npc.runUntil(() => npc.is("Up"), 0.04);
    expect(npc.memory.ticks.at(-1).dt).toBeCloseTo(0.02, 5);
    expect(npc.script.time).toBeCloseTo(npc.time, 3);
  });

  test("keeps the noise that ended it", () => {
    const npc = mockNpc(sleeper());
    npc.run(30);
    npc.hears([1, 0]);
    npc.step(2);
    expect(npc.script.sensors.ears.last?.position.x).toBe(1);
  });

  test("ends with a message from another NPC", async () => {
    const world = await createWorld();
    const type = sleeper({ on: { Poke: "Up", Tell: { do: (npc) => npc.to({}).send("Poke") } } });
    const [a, b] = [world.spawn(type), world.spawn(type, { position: [5, 0] })];
    world.run(1);
    a.send("Tell");
    world.step(2);
    expect([a.states, b.states]).toEqual([["Doze"], ["Up"]]);
    world.dispose();
  });

  test.each([
    ["a timer", { after: { seconds: 3, to: "Up" } }],
    ["a held condition", { always: { when: () => true, for: 3, to: "Up" } }],
    ["a sequence's wait", { states: { Wait: { run: () => new Sequence([{ wait: 3 }]), done: "Up" } } }],
    ["Idle's seconds", { run: () => new Idle({ seconds: 3, sleep: true }), done: "Up" }],
  ])("ends in the very tick that %s is due", (_, doze) => {
    const npc = mockNpc(sleeper(doze));
    npc.step(149);
    const { frame } = npc.script.scene.entities;
    expect([npc.is("Up"), frame < 8]).toEqual([false, true]);
    npc.step();
    expect(npc.is("Up")).toBe(true);
  });

  test("does not count against the timer of a state that an event enters", () => {
    const npc = mockNpc(
      typeOf({ Doze: { run: Doze, on: { Poke: "Up" } }, Up: { after: { seconds: 1, to: "Doze" } } }),
    );
    npc.run(30);
    npc.send("Poke");
    npc.run(0.9);
    expect(npc.states).toEqual(["Up"]);
  });

  test("saved 2 s into a 3 s timer, ends 1 s after loading", () => {
    const type = sleeper({ after: { seconds: 3, to: "Up" } });
    const first = mockNpc(type);
    first.run(2);
    const second = mockNpc(type);
    second.load(first.save());
    expect(second.runUntil(() => second.is("Up"))).toBeCloseTo(1, 3);
  });
});
