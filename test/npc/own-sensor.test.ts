import { defineChart, defineNpc, defineShape, event, Sensor, State, vision, visionOf } from "puerfsm";
import { mockNpc } from "puerfsm/testing";
import { describe, expect, it } from "vitest";
import { room } from "../testing/npcs.js";

/** Its reading rises while a player is near. `strength` stands for a constant that an edit changes. */
function smellClass(strength = 1) {
  return class Smell extends Sensor {
    level = 0;
    strength = strength;
    // The library's own bookkeeping must not clash with these.
    id = "mine";
    sampled = "mine too";
    #sniffs = 0;

    constructor(options) {
      super("smell", { range: 5 }, options);
    }

    get sniffs() {
      return this.#sniffs;
    }

    update() {
      throw new Error("This is the user's own method.");
    }

    sense(npc, dt) {
      this.#sniffs++;
      const [entity] = npc.overlap(npc.position, this.settings.range).filter(({ tag }) => tag === "Player");
      if (!entity) return;
      const before = this.level;
      this.level += this.strength * dt;
      if (before < 1 && this.level >= 1) this.send("Smelled", { entity });
    }

    onStop() {
      this.level = 0;
    }

    saveAndLoad(form) {
      this.#sniffs = form.field("sniffs", this.#sniffs);
    }
  };
}

function dog(Smell = smellClass(), more = {}) {
  const shape = defineShape({
    params: { range: 5 },
    sensors: (params) => ({ nose: new Smell({ range: params.range }) }),
    events: { Smelled: event() },
    ...more,
  });
  const states = { Doze: { on: { Smelled: "Bark" } }, Bark: {} };
  return defineNpc({
    name: "Dog",
    shape,
    machine: defineChart(shape, { states: more.events ? { Doze: {} } : states }),
  });
}

async function kennel(type, options) {
  const world = await room(options);
  world.addActor({ tag: "Player", position: [0, 3] });
  return { world, npc: world.spawn(type) };
}

describe("a user's own sensor", () => {
  it("has readings, and its event is handled in the tick that sends it", async () => {
    const { world, npc } = await kennel(dog());
    world.step();
    expect(npc.script.sensors.nose.pending).toBe(true);
    world.runUntil(() => npc.script.sensors.nose.level >= 1);
    expect([npc.states, npc.script.sensors.nose.pending]).toEqual([["Bark"], false]);
  });

  it("follows a param", async () => {
    const { world, npc } = await kennel(dog());
    npc.setParams({ range: 1 });
    world.run(2);
    expect(npc.script.sensors.nose.level).toBe(0);
    npc.setParams({ range: 4 });
    world.run(2);
    expect(npc.states).toEqual(["Bark"]);
  });

  it("keeps its fields over a save, the private ones that it lists too", async () => {
    const { world, npc } = await kennel(dog());
    world.run(0.5);
    const { level, sniffs } = npc.script.sensors.nose;
    const save = world.save();
    world.run(2);
    world.load(save);
    expect(npc.script.sensors.nose).toMatchObject({
      level,
      sniffs,
      id: "mine",
      sampled: "mine too",
      pending: false,
    });
    expect([npc.states, world.logs]).toEqual([["Doze"], []]);
  });

  it("takes an edited default at a reload, and keeps its reading", async () => {
    const { world, npc } = await kennel(dog());
    world.run(0.5);
    const { level } = npc.script.sensors.nose;
    world.reload([dog(smellClass(3))]);
    expect(npc.script.sensors.nose).toMatchObject({ level, strength: 3 });
  });

  it("is on only while the state that has it is active", async () => {
    const Smell = smellClass();
    class Sniff extends State {
      nose = new Smell();
    }
    const shape = defineShape({ events: { Smelled: event() } });
    const machine = defineChart(shape, {
      states: { Sniff: { run: Sniff, on: { Smelled: "Bark" } }, Bark: {} },
    });
    const { world, npc } = await kennel(defineNpc({ name: "Dog", shape, machine }));
    world.run(0.5);
    const [nose] = npc.script.activeSensors;
    world.run(1);
    expect([npc.states, npc.script.activeSensors, nose.level, nose.pending]).toEqual([["Bark"], [], 0, true]);
  });

  it("gets the true elapsed time at a low think rate", async () => {
    const { world, npc } = await kennel(dog());
    world.step();
    npc.script.thinkRate = 2;
    expect(world.runUntil(() => npc.is("Bark"))).toBeLessThan(1.6);
  });

  it("can hear noises", () => {
    class Startle extends Sensor {
      loudest = 0;
      constructor() {
        super("startle");
      }
      onNoise(_, { loudness }) {
        this.loudest = Math.max(this.loudest, loudness);
      }
    }
    const shape = defineShape({ sensors: () => ({ nerves: new Startle() }) });
    const npc = mockNpc(
      defineNpc({ name: "Hare", shape, machine: defineChart(shape, { states: { Sit: {} } }) }),
    );
    npc.step();
    npc.hears([0, 5], { range: 10 });
    npc.step();
    expect(npc.script.sensors.nerves.loudest).toBeCloseTo(0.5);
  });

  it("is not taken for the built-in sensor whose kind it names", () => {
    class Fake extends Sensor {
      constructor() {
        super("vision");
      }
    }
    const shape = defineShape({ sensors: () => ({ fake: new Fake(), eyes: vision() }) });
    const npc = mockNpc(
      defineNpc({ name: "Owl", shape, machine: defineChart(shape, { states: { Sit: {} } }) }),
    );
    npc.step();
    expect(visionOf(npc.script)).toBe(npc.script.sensors.eyes);
  });

  it("says what is wrong with an undeclared event, a shared instance, an unknown option or no kind", async () => {
    const { world } = await kennel(dog(smellClass(), { events: { Smelt: event() } }), { errors: "collect" });
    world.run(2);
    expect(world.logs[0].message).toContain(
      `The sensor "smell" sends "Smelled", which is not in the shape's events.`,
    );
    const Smell = smellClass();
    expect(() => defineShape({ sensors: { nose: new Smell() } })).toThrow("Write sensors: () => ({ ... })");
    expect(() => new Smell({ rnage: 2 })).toThrow('Did you mean "range"?');
    expect(() => new (class Touch extends Sensor {})()).toThrow("Touch needs a kind");
  });
});
