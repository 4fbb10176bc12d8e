import { Attack, Chase, event, Hit, hearing, Investigate, proximity, Search, Sensor, vision } from "puerfsm";
import { mockNpc } from "puerfsm/testing";
import { describe, expect, it } from "vitest";
import { addPlayer, BODIES, chartType, field, v } from "./support.js";

const fighting = (attack = {}, chase = {}) => ({
  Wait: {
    on: { Detected: "Chase", Hurt: { to: "Chase", do: (npc, { payload }) => npc.alertTo(payload.by) } },
  },
  Chase: { run: () => new Chase(chase), done: "Attack", on: { TargetLost: "Wait" } },
  Attack: { run: () => new Attack(attack), done: "Chase" },
});
const fighter = (eyes = {}, config = {}, states = fighting()) =>
  chartType(
    states,
    { sensors: { eyes: vision({ detectAfter: 0.2, ...eyes }), ears: hearing() }, events: { Hurt: event() } },
    config,
  );
const watcher = (sensor, config = {}) => chartType({ Watch: {} }, { sensors: { sensor } }, config);
const names = (entities) => entities.map(({ name }) => name);
const victims = (npc) => [...new Set(npc.emitted("Attack").map(({ target }) => target.name))];

describe("whom an NPC notices", () => {
  it.each([
    ["vision", vision, "visible"],
    ["proximity", proximity, "all"],
  ])("%s takes several tags, and a filter that is asked on every tick", async (_, sensor, reading) => {
    const world = await field({ tags: ["Pet", "Tree"] });
    addPlayer(world, [-2, 3]);
    world.addActor({ name: "Pet", tag: "Pet", position: [0, 5] });
    world.addActor({ name: "Tree", tag: "Tree", position: [2, 3] });
    const dead = new Set();
    const npc = world.spawn(
      watcher(sensor({ range: 9, tag: ["Player", "Pet"], filter: ({ name }) => !dead.has(name) })),
    );
    world.step(3);
    expect(names(npc.script.sensors.sensor[reading])).toEqual(["Player", "Pet"]);
    dead.add("Player");
    world.step();
    expect(names(npc.script.sensors.sensor[reading])).toEqual(["Pet"]);
  });

  it("follows from teams, from the type's attitudes, and from those taken in play", async () => {
    const world = await field();
    const type = watcher(vision({ attitude: "hostile" }), {
      team: "Orcs",
      attitudes: { Goblins: "friendly" },
    });
    const npc = world.spawn(type);
    world.spawn(type, { name: "Brother", position: [-3, 4] });
    for (const [i, team] of ["Goblins", "Elves", "Dwarves"].entries())
      world.addActor({ name: team, team, position: [2 * i - 1, 5 + i] });
    const seen = () => {
      world.step(3);
      return names(npc.script.sensors.sensor.visible);
    };
    expect(seen()).toEqual(["Elves", "Dwarves"]);
    const { script } = npc;
    script.setAttitude(script.sensors.sensor.visible[0], "neutral");
    script.setAttitude("Goblins", "hostile");
    expect(seen()).toEqual(["Goblins", "Dwarves"]);
    world.load(world.save());
    expect(seen()).toEqual(["Goblins", "Dwarves"]);
  });

  it("has an awareness of its own for each, which one in plain sight does not fill", async () => {
    const world = await field();
    addPlayer(world, [-2, 3], "Near");
    const npc = world.spawn(watcher(vision({ detectAfter: 3 })));
    world.run(4);
    addPlayer(world, [4, 13], "Far");
    world.run(1);
    const { sensor } = npc.script.sensors;
    expect(sensor.visible.map((entity) => sensor.hasDetected(entity))).toEqual([true, false]);
    expect(sensor.awarenessOf(sensor.visible[1])).toBeCloseTo(0.35, 1);
  });

  it("refuses a tag or an attitude that is none, by name", () => {
    expect(() => mockNpc(watcher(vision({ tag: 5 }))).step()).toThrow("tag must be a tag or a list of tags");
    expect(() => mockNpc(watcher(vision({ attitude: "hostle" }))).step()).toThrow(
      /"hostle" is not an attitude.*hostile/s,
    );
  });
});

describe("whom an NPC fights", () => {
  it("is the nearest, and not another who is only a little nearer", async () => {
    const world = await field();
    addPlayer(world, [-1, 6], "Near");
    const other = addPlayer(world, [3, 9], "Far");
    const npc = world.spawn(fighter({ angle: 360 }), { body: "agent" });
    world.run(4);
    other.position = npc.position.add(v(1.2, 0, 0));
    world.run(5);
    expect(victims(npc)).toEqual(["Near"]);
  });

  it("is the one with the highest score, once that is clearly higher", async () => {
    const world = await field();
    addPlayer(world, [-1, 5], "Knight");
    addPlayer(world, [3, 8], "Healer");
    const threat = { Knight: 10, Healer: 1 };
    const npc = world.spawn(
      fighter({ angle: 360 }, { targeting: { score: (_, { name }) => threat[name] } }),
      { body: "agent" },
    );
    world.run(4);
    threat.Healer = 11;
    world.run(4);
    expect(victims(npc)).toEqual(["Knight"]);
    threat.Healer = 20;
    world.run(4);
    expect(victims(npc)).toEqual(["Knight", "Healer"]);
  });

  it.each([
    ["is destroyed", (first) => first.destroy()],
    ["fails the filter", (_, dead) => dead.add("First")],
    ["joins its team", (first) => Object.assign(first, { team: "Orcs" })],
  ])("is the next at once, when the first %s", async (_, remove) => {
    const world = await field();
    const first = addPlayer(world, [0, 4], "First");
    addPlayer(world, [2, 10], "Second");
    const dead = new Set();
    const npc = world.spawn(fighter({ filter: ({ name }) => !dead.has(name) }, { team: "Orcs" }), {
      body: "agent",
    });
    world.runUntil(() => victims(npc).length === 1);
    world.run(0.2);
    remove(first, dead);
    world.step(3);
    expect([npc.script.target.name, npc.entered.filter((state) => state === "Wait").length]).toEqual([
      "Second",
      1,
    ]);
  });

  it("is not one who has died: the swing that has begun is the last", async () => {
    const world = await field();
    addPlayer(world, [0, 1.5]);
    let isAlive = true;
    const npc = world.spawn(fighter({ filter: () => isAlive }), { body: "agent" });
    world.runUntil(() => npc.is("Attack"));
    world.run(0.2);
    isAlive = false;
    world.run(4);
    expect([npc.emitted("Attack").length, npc.states]).toEqual([1, ["Wait"]]);
  });

  it("is the one whom an order names, although another is nearer", async () => {
    const world = await field();
    addPlayer(world, [-2, 4], "Near");
    const far = addPlayer(world, [3, 10], "Far");
    const states = { ...fighting(), Wait: { on: { Hurt: "Chase" } } };
    const npc = world.spawn(fighter({}, { targeting: { margin: Infinity } }, states), { body: "agent" });
    world.run(1);
    npc.send("Hurt", { entity: far });
    world.run(5);
    expect(victims(npc)).toEqual(["Far"]);
  });

  it("is one who hurts it from out of sight, also after a stagger, and only while that one lives", async () => {
    const world = await field();
    const archer = addPlayer(world, [0, -14], "Archer");
    let isAlive = true;
    const states = {
      ...fighting(),
      Wait: { on: { Hurt: { to: "Hit", do: (npc, { payload }) => npc.alertTo(payload.by) } } },
      Hit: { run: Hit, done: "Chase" },
    };
    const npc = world.spawn(fighter({ range: 5, filter: () => isAlive }, {}, states), { body: "agent" });
    world.step();
    npc.send("Hurt", { by: archer });
    world.run(1);
    expect([npc.states, npc.script.target?.name]).toEqual([["Chase"], "Archer"]);
    isAlive = false;
    world.step(3);
    expect(npc.states).toEqual(["Wait"]);
  });

  it.each(BODIES)("is one who hurts it from behind, out of sight, with the body %s", async (body) => {
    const world = await field();
    const archer = addPlayer(world, [1, -12], "Archer");
    const npc = world.spawn(fighter(), { body });
    world.run(1);
    npc.send("Hurt", { by: archer });
    world.run(6);
    expect(victims(npc)).toEqual(["Archer"]);
  });
});

describe("a blow", () => {
  it.each([
    [false, []],
    [true, ["Player"]],
  ])("with throughWalls %s, at one behind a wall, hits %j", async (throughWalls, expected) => {
    const world = await field();
    world.addWall({ from: [-50, 1], to: [50, 1] });
    addPlayer(world, [0, 2]);
    const attack = () => new Attack({ throughWalls, target: (npc) => npc.findNearest("Player") });
    const npc = world.spawn(chartType({ Attack: { run: attack } }), { body: "agent" });
    world.run(3);
    expect(victims(npc)).toEqual(expected);
  });

  it("misses one who gets behind the attacker during the wind-up", async () => {
    const world = await field();
    const player = addPlayer(world, [0, 1.5]);
    const npc = world.spawn(fighter({}, {}, fighting({ turnRate: 0.5 })), { body: "agent" });
    world.runUntil(() => npc.is("Attack"));
    world.run(0.2);
    player.position = [0, -1.5];
    world.run(0.5);
    expect(victims(npc)).toEqual([]);
  });

  it.each(BODIES)(
    "lands, and the states hold still, when the body %s has a range below Chase's arrive distance",
    async (body) => {
      const world = await field();
      addPlayer(world, [0, 8]);
      const npc = world.spawn(fighter({}, {}, fighting({ range: 1.6 }, { arriveDistance: 4 })), { body });
      world.run(10);
      expect(npc.emitted("Attack").length).toBeGreaterThan(3);
      expect(npc.entered.length).toBeLessThanOrEqual(5);
    },
  );
});

describe("the newest lead wins", () => {
  const sources = {
    sight: ({ world, player }, at) => {
      player.position = at;
      world.run(0.2);
      player.position = [45, -45];
    },
    sound: ({ world }, at) => world.noise(at, { range: 40 }),
    message: ({ npc }, at) => npc.send("Tip", { position: at }),
  };
  const pairs = Object.keys(sources).flatMap((older) => Object.keys(sources).map((newer) => [newer, older]));

  it.each(
    pairs.flatMap((pair) => [
      [...pair, Search],
      [...pair, Investigate],
    ]),
  )("%s after %s (%#)", async (newer, older, run) => {
    const world = await field();
    const type = chartType(
      { Wait: { on: { Go: "Look" } }, Look: { run } },
      { sensors: { eyes: vision(), ears: hearing() }, events: { Tip: event(), Go: event() } },
    );
    const scene = { world, player: addPlayer(world, [45, -45]), npc: world.spawn(type, { body: "agent" }) };
    for (const [source, at] of [
      [older, v(-8, 0, 9)],
      [newer, v(8, 0, 9)],
    ]) {
      world.run(1);
      sources[source](scene, at);
    }
    world.run(1);
    expect(scene.npc.script.lastKnown().by).toBe(newer);
    scene.npc.send("Go");
    expect(world.runUntil(() => scene.npc.position.distanceTo(v(8, 0, 9)) < 1.5)).toBeLessThan(6);
  });
});

it("a sensor that throws at a noise stops its own NPC, and the others still hear", async () => {
  class Broken extends Sensor {
    onNoise() {
      throw new Error("Deaf");
    }
  }
  const world = await field({ errors: "collect" });
  world.spawn(chartType({ Watch: {} }, { sensors: () => ({ ears: new Broken("broken", {}) }) }), {
    position: [2, 0],
  });
  const other = world.spawn(watcher(hearing()));
  world.step(2);
  world.noise([0, 3], { range: 10 });
  world.step(2);
  expect(world.logs.map(({ message }) => message)).toEqual([expect.stringContaining("Deaf")]);
  expect(other.script.sensors.sensor.last.position.z).toBe(3);
});
