import fc from "fast-check";
import { defineBlackboard, GoTo, handOver, hearing, param, steer, Vector3, vision } from "puerfsm";
import { createWorld, mockActor, mockNpc } from "puerfsm/testing";
import { afterEach, describe, expect, it } from "vitest";
import { MAX_SAVE_CHARACTERS, writeSave } from "../../../ts-src/runtime/save/format.js";
import { listen, run, stateOf, typeOf } from "./support.js";

const board = defineBlackboard("loaded", { ticks: 0 });
const hooks = {
  act(npc) {
    if (npc.inputs.broken) throw new Error("oops");
    npc.shared(board).ticks++;
    npc.memory.rolls.push(npc.random.next());
    npc.memory.seen.set(npc.params.hero, new Set([npc.sensors.eyes.lastSeen()]));
    npc.target = npc.params.hero;
    steer(npc, { speed: 0 }).wander();
  },
};
const type = typeOf(
  {
    Walk: {
      run: run(() => ({ ears: hearing(), big: 1n, far: Infinity }), hooks),
      on: { Next: "Held" },
      after: { seconds: 9, to: "Held" },
      states: { Go: { run: () => new GoTo({ place: new Vector3(0, 0, 40) }) } },
    },
    Held: { run: run(() => ({ control: handOver("game") })) },
  },
  {
    params: { hero: param.entity() },
    inputs: { broken: false },
    memory: { rolls: [], seen: new Map() },
    sensors: { eyes: vision({ angle: 360 }) },
  },
  { needs: ["NavMeshAgent"] },
);

const worlds = [];
afterEach(() => {
  for (const world of worlds.splice(0)) world.dispose();
});

async function build(names = ["Ann", "Bob"], options = {}) {
  const world = await createWorld(options);
  worlds.push(world);
  world.addFloor();
  const hero = world.addActor({ name: "Hero", tag: "Player", position: [-3, 0] });
  const npcs = names.map((name, i) => world.spawn(type, { name, position: [5 * i, 0], params: { hero } }));
  return { world, hero, npcs };
}

describe("a save of all", () => {
  it.each(["running", "halted", "not yet started"])(
    "loads into another world's NPCs that are %s",
    async (how) => {
      const first = await build();
      first.world.run(1);
      const save = first.world.save();
      const { world, npcs } = await build(["Bob", "Ann"], { seed: 9, errors: "collect" });
      const ann = npcs[1];
      if (how === "running") ann.send("Next");
      ann.setInput("broken", how === "halted");
      if (how !== "not yet started") world.step(3);
      expect(ann.halted).toBe(how === "halted");
      ann.setInput("broken", false);
      expect(world.load(save)).toEqual([]);
      expect([ann.states, ann.position, ann.lifetime.driver]).toEqual([["Go"], first.npcs[0].position, 0]);
      expect(ann.script.target).toBe(ann.script.params.hero);
      expect(ann.script.sensors.eyes.nearest).toBe(ann.script.target);
      for (const each of [world, first.world]) each.run(1);
      expect(ann.memory.rolls).toEqual(first.npcs[0].memory.rolls);
      expect(ann.script.shared(board).ticks).toBe(200);
      expect(ann.position.z).toBeGreaterThan(first.npcs[0].position.z - 1);
      expect(world.runUntil(() => ann.is("Held"))).toBe(7);
    },
  );

  it("changes nothing by being taken, and is the same text twice", async () => {
    const [one, two] = [await build(), await build()];
    for (const { world } of [one, two]) world.step(10);
    expect(one.world.save()).toBe(one.world.save());
    for (const { world } of [one, two]) world.step(10);
    expect(one.world.save()).toBe(two.world.save());
  });

  it("names the NPCs that are missing, leaves others alone, and keeps a lost entity as gone", async () => {
    const first = await build();
    first.world.step(5);
    const { world, hero, npcs } = await build(["Ann", "Cy"]);
    world.step(2);
    hero.destroy();
    expect(world.load(first.world.save())).toEqual(["Bob"]);
    expect(npcs.map((npc) => npc.memory.rolls.length)).toEqual([5, 2]);
    const { exists, name, position } = npcs[0].script.target;
    expect([exists, name, position.x]).toEqual([false, "Hero", -3]);
  });

  it("takes the body over again for a saved hand-over", async () => {
    const first = await build();
    first.npcs[0].send("Next");
    first.world.step(2);
    const { world, npcs } = await build();
    world.step(5);
    world.load(first.world.save());
    expect([npcs[0].lifetime.driver, npcs[0].destination]).toEqual([
      first.npcs[0].lifetime.driver,
      undefined,
    ]);
    expect(npcs[0].lifetime.sensors.size).toBe(1);
  });

  it("is refused when two actors have one name", () => {
    const npc = mockNpc(type, { name: "Twin", params: { hero: mockActor({ name: "Twin" }) } });
    npc.step();
    expect(() => npc.save()).toThrow(/same save id, "Twin"/);
  });
});

describe("a save of one", () => {
  it("loads into any NPC of its type, in place if asked, and leaves the blackboards", async () => {
    const { world, npcs } = await build();
    world.step(5);
    const save = npcs[0].save();
    const rolls = [...npcs[0].memory.rolls];
    world.step(5);
    const { position } = npcs[1];
    npcs[1].load(save, { moveBodies: false });
    expect([npcs[1].memory.rolls, npcs[1].position, npcs[1].script.shared(board).ticks]).toEqual([
      rolls,
      position,
      20,
    ]);
    expect(npcs[1].script.serial).not.toBe(npcs[0].script.serial);
    expect(npcs[0].memory.rolls).toHaveLength(10);
  });

  it("needs an NPC that has started, one of its type, and one alone", async () => {
    const { world, npcs } = await build();
    const other = world.spawn(typeOf({ A: {} }, {}, { name: "Else" }));
    expect(() => npcs[0].save()).toThrow(/Ann has not started/);
    world.step();
    expect(() => other.load(npcs[0].save())).toThrow(/saved as a Test, but it is a Else now/);
    expect(() => other.load(world.save())).toThrow(/holds 3 NPCs/);
  });
});

describe("a bad save", () => {
  function running() {
    const hero = mockActor({ name: "Hero", tag: "Player" });
    const npc = mockNpc(type, { params: { hero }, errors: "collect" });
    npc.sees(hero);
    npc.step(3);
    npc.hears(hero);
    npc.step();
    npc.send("Other", { at: new Vector3(1, 2, 3) });
    return npc;
  }
  const good = running().save();
  const { data } = JSON.parse(good);

  /** The error of a refused load, which must have changed nothing. */
  function refusal(npc, text) {
    const [before, { script }, commands] = [npc.save(), npc, listen(npc)];
    try {
      npc.load(text);
    } catch (error) {
      expect(commands.map(({ is }) => is)).toEqual(["Refused"]);
      expect(npc.script).toBe(script);
      expect(npc.save()).toBe(before);
      return error.message;
    }
    return undefined;
  }

  it.each([
    ["empty", "", /not a puerfsm save/],
    ["foreign", '{"player":{"health":3}}', /not a puerfsm save/],
    ["truncated", good.slice(0, -1), /cut short or edited/],
    ["edited", good.replace('"Hero"', '"He ro"'), /cut short or edited/],
    ["newer", good.replace('"version":1', '"version":2'), /version 2.*Update the game/],
    ["oversized", good.padEnd(MAX_SAVE_CHARACTERS + 1), /the limit is 16000000/],
    [
      "meant for a reload",
      writeSave({ ...data, portable: false, entities: [], npcs: [] }),
      /holds 0|for a reload/,
    ],
    [
      "forged",
      writeSave({ ...data, npcs: [{ ...data.npcs[0], roots: { npc: { home: null } } }] }),
      /damaged/,
    ],
  ])("that is %s gets one clear error, and changes nothing", (_, text, reason) => {
    expect(refusal(running(), text)).toMatch(reason);
  });

  it.each([
    ["a BOM", `\ufeff${good}`],
    [
      "CRLF and indentation",
      `${JSON.stringify(JSON.parse(good), undefined, "\t")}\n`.replaceAll("\n", "\r\n"),
    ],
    [
      "escaped letters and a space before each colon",
      good.replaceAll("Hero", "H\\u0065ro").replaceAll('":', '" : '),
    ],
    ["another spelling of a number", good.replace('"dt":0.02', '"dt":2.0E-2')],
    ["its outer keys in another order", JSON.stringify({ data, ...JSON.parse(good) })],
  ])("is not one with %s", (_, text) => {
    const npc = running();
    npc.step(5);
    npc.load(text);
    expect(npc.save()).toBe(good);
  });

  it("with a forged checksum is refused whole, or at worst halts its NPC", () => {
    const places = [];
    const walk = (value, path) => {
      if (path.length > 0) places.push(path);
      if (value && typeof value === "object")
        for (const key of Object.keys(value)) walk(value[key], [...path, key]);
    };
    walk(data, []);
    const junk = [
      undefined,
      null,
      true,
      -1,
      0,
      1e300,
      "",
      "x",
      "__proto__",
      "length",
      [],
      {},
      [[]],
      [null],
      ["u"],
      ["d"],
      ["l", 1],
      ["n", "NaN"],
      ["b", "x"],
      ["m", 1],
      ["k"],
      ["r", 0],
      ["r", "length"],
      ["o", {}],
      ["c", "Vector3", {}],
      ["c", "Hit", 1],
      ["@", "entity", 9],
      ["@", "npc", 0],
      ["@", "sensor:", 0],
      { name: 1, toString: 1 },
    ];
    let refused = 0;
    const edit = fc.tuple(fc.constantFrom(...places), fc.constantFrom(...junk));
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), (edits) => {
      const copy = structuredClone(data);
      for (const [path, value] of edits) {
        const holder = path.slice(0, -1).reduce((at, key) => at?.[key], copy);
        if (holder && typeof holder === "object") holder[path.at(-1)] = structuredClone(value);
      }
      const npc = running();
      const reason = refusal(npc, writeSave(copy));
      if (reason) {
        refused++;
        expect(reason).toMatch(/damaged|saved as a|holds \d+ NPCs|for a reload/);
      }
      npc.send("Other");
      npc.hears([0, 0]);
      npc.step(2);
      npc.load(good);
      npc.step();
      expect([npc.halted, npc.states, stateOf(npc, "Walk").big]).toEqual([false, ["Go"], 1n]);
    });
    fc.assert(property, { seed: 4, numRuns: Number(process.env.FUZZ_RUNS ?? 400) });
    expect(refused).toBeGreaterThan(50);
  });
});
