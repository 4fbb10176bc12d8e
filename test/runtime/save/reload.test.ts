import {
  defineBlackboard,
  defineNpc,
  defineShape,
  event,
  FSMSystem,
  GoTo,
  handOver,
  Idle,
  ParallelFSM,
  Patrol,
  param,
  Vector3,
  vision,
} from "puerfsm";
import { createWorld, mockActor, mockNpc } from "puerfsm/testing";
import { describe, expect, it } from "vitest";
import { listen, messages, run, stateOf, typeOf } from "./support.js";

const counting = {
  act() {
    this.count++;
  },
};
const counter = (fields = {}) => run(() => ({ count: 0, ...fields }), counting);

/** A mock that has taken three steps. */
function started(type, options) {
  const npc = mockNpc(type, options);
  npc.step(3);
  return npc;
}

describe.each(["FSMSystem", "ParallelFSM", "chart"])("an NPC with a %s", (kind) => {
  /** "Next" leads from the first state to the last. */
  function make(states, more = {}) {
    const names = Object.keys(states);
    const last = names.at(-1);
    const shape = defineShape({ events: { Next: event() }, memory: { log: [] } });
    const machines = {
      FSMSystem() {
        const fsm = new FSMSystem();
        names.map((name) => fsm.addState(name, states[name]()))[0].addTransition("Next", last);
        return fsm;
      },
      ParallelFSM: () =>
        new ParallelFSM(Object.fromEntries(names.map((name) => [name, states[name]()])), [names[0]], {
          on: { Next: [last] },
        }),
    };
    if (kind !== "chart") return defineNpc({ name: "Test", shape, machine: machines[kind], ...more });
    const config = names.map((name, i) => [name, { run: states[name], on: i ? {} : { Next: last } }]);
    return typeOf(Object.fromEntries(config), { memory: { log: [] } }, more);
  }

  function inSecondState(type, options) {
    const npc = mockNpc(type, options);
    npc.send("Next");
    npc.step(3);
    return npc;
  }

  it("carries on in silence, with its progress and the edited constant", () => {
    const npc = inSecondState(make({ A: counter(), B: counter({ speed: 10 }) }));
    const next = make({ A: counter(), B: counter({ speed: 6 }) });
    npc.reload([next]);
    npc.step();
    expect(stateOf(npc, "B")).toMatchObject({ count: 4, speed: 6 });
    expect([npc.type, npc.shape, npc.states, npc.entered, npc.logs]).toEqual([
      next,
      next.shape,
      ["B"],
      ["A", "B"],
      [],
    ]);
  });

  it("follows renamed states, fields and types", () => {
    const npc = inSecondState(make({ A: counter(), B: counter() }));
    const renamed = { from: ["Test"], states: { B: "C" }, fields: { "C.count": "ticks" } };
    npc.reload([make({ A: counter(), C: run(() => ({ ticks: 0 })) }, { name: "Newer", renamed })]);
    expect([npc.type.name, npc.states, stateOf(npc, "C").ticks]).toEqual(["Newer", ["C"], 3]);
    expect(messages(npc)).toEqual(['Newer: state "B" is now "C".']);
  });

  it("leaves a deleted state, and tells the game", () => {
    const npc = inSecondState(make({ A: counter(), B: counter() }));
    const left = [];
    npc.onExit((state) => left.push(state));
    npc.reload([make({ A: counter(), C: counter() })]);
    expect([npc.states, left, npc.entered.at(-1)]).toEqual([["A"], ["B"], "A"]);
    expect(npc.timeline.at(-1)).toMatchObject({ kind: "transition", name: "reload", states: ["A"] });
  });

  it("stays dead when its final state is deleted", () => {
    const npc = inSecondState(make({ A: counter(), Dead: counter({ final: true }) }));
    npc.reload([make({ A: counter(), C: counter() })]);
    npc.send("Next");
    npc.step(2);
    expect([npc.states, stateOf(npc, "A").count]).toEqual([[], 0]);
  });

  it.each(["onStart", "onEnter", "act"])("resumes once a fault in %s is mended, and not before", (hook) => {
    const version = (broken) => {
      const hooks = {
        [hook](npc) {
          if (broken) throw new Error("oops");
          npc.memory.log.push(hook);
        },
      };
      return make({ A: counter(), B: run(() => ({}), hooks) });
    };
    const npc = inSecondState(version(true), { errors: "collect" });
    npc.reload([version(true)]);
    npc.step();
    expect(npc.halted).toBe(true);
    npc.reload([version(false)]);
    npc.step();
    expect([npc.halted, npc.states, npc.memory.log]).toEqual([
      false,
      [hook === "onStart" ? "A" : "B"],
      [hook],
    ]);
  });

  it("takes an edited module constant, as the very object, also where a field points into it", () => {
    const version = (damage) => {
      const table = Object.freeze({ sword: Object.freeze({ damage }) });
      return { table, type: make({ A: run(() => ({ held: undefined, table })), B: counter() }) };
    };
    const [one, two] = [version(1), version(2)];
    const npc = started(one.type);
    stateOf(npc, "A").held = one.table.sword;
    npc.reload([two.type]);
    expect(stateOf(npc, "A").table).toBe(two.table);
    expect(stateOf(npc, "A").held).toBe(two.table.sword);
  });
});

describe("edited constants", () => {
  it("change a param's default, but not what the game set", () => {
    const version = (value) => typeOf({ A: {} }, { params: { left: value, set: value, later: value } });
    const npc = started(version(10), { params: { set: 10 } });
    npc.setParams({ later: 3 });
    npc.reload([version(6)]);
    expect(npc.script.params).toEqual({ left: 6, set: 10, later: 3 });
  });

  it("change a constructor's option, and keep the waypoint", () => {
    const path = [new Vector3(0, 0, 1), new Vector3(0, 0, 30)];
    const version = (speed) => typeOf({ A: { run: () => new Patrol({ path, speed }) } });
    const npc = mockNpc(version(2));
    npc.run(1);
    npc.reload([version(5)]);
    npc.step();
    expect([npc.velocity.z, npc.destination.z]).toEqual([expect.closeTo(5), 30]);
    expect(npc.logs).toEqual([]);
  });

  it("change a sensor's options, in the shape and in a state", () => {
    const version = (range) =>
      typeOf(
        { A: { run: run(() => ({ eyes: vision({ range: range + 1 }) })) } },
        { sensors: { eyes: vision({ range }) } },
      );
    const npc = started(version(5));
    npc.reload([version(8)]);
    expect([...npc.lifetime.sensors.values()].map(({ settings }) => settings.range)).toEqual([8, 9]);
  });

  it("change memory and blackboards key by key", () => {
    const version = (limit) => {
      const board = defineBlackboard("reloaded", { raised: 0, limit });
      const act = (npc) => Object.assign(npc.memory, { board: npc.shared(board, "red") }).board.raised++;
      return typeOf({ A: { run: run(() => ({}), { act }) } }, { memory: { limit, board: undefined } });
    };
    const npc = started(version(1));
    npc.reload([version(2)]);
    const { board } = npc.memory;
    npc.step();
    expect(npc.memory).toEqual({ limit: 2, board: { raised: 4, limit: 2 } });
    expect(npc.memory.board).toBe(board);
  });

  it("never put a constant in place of the NPC's own copy of it", () => {
    const version = () => typeOf({ A: { run: run(() => ({ at: Vector3.zero })) } });
    const npc = started(version());
    stateOf(npc, "A").at = new Vector3();
    npc.reload([version()]);
    expect(stateOf(npc, "A").at).not.toBe(Vector3.zero);
  });

  it("change a timer, which keeps its elapsed time", () => {
    const version = (seconds) => typeOf({ A: { after: { seconds, to: "B" } }, B: {} });
    const npc = mockNpc(version(5));
    npc.run(1);
    npc.reload([version(1.5)]);
    expect(npc.runUntil(() => npc.is("B"))).toBe(0.5);
  });
});

describe("a reload", () => {
  it("takes inputs from the game, also through a field that holds them", () => {
    const onEnter = function (npc) {
      Object.assign(this, { inputs: npc.inputs, here: npc.position });
    };
    const version = (health) => typeOf({ A: { run: run(() => ({}), { onEnter }) } }, { inputs: { health } });
    const npc = started(version(100), { inputs: { health: 40 } });
    npc.reload([version(200)]);
    expect(npc.script.inputs.health).toBe(40);
    npc.setInput("health", 5);
    npc.position = [1, 2];
    npc.step();
    expect(stateOf(npc, "A")).toMatchObject({ inputs: { health: 5 }, here: { x: 1, z: 2 } });
  });

  it("follows a renamed param, memory key and sensor, and loses no sight", () => {
    const npc = started(typeOf({ A: {} }, { params: { a: 1 }, memory: { b: 0 }, sensors: { c: vision() } }), {
      params: { a: 7 },
    });
    npc.memory.b = 8;
    npc.sees(mockActor({ name: "Hero", tag: "Player" }));
    npc.step();
    const renamed = { params: { a: "x" }, fields: { "memory.b": "y", "sensors.c": "z" } };
    const states = { A: { on: { Saw: "B", LostSight: "B" } }, B: {} };
    npc.reload([
      typeOf(states, { params: { x: 1 }, memory: { y: 0 }, sensors: { z: vision() } }, { renamed }),
    ]);
    const { params, memory, sensors } = npc.script;
    expect([params.x, memory.y, sensors.z.pending, sensors.z.nearest.name]).toEqual([7, 8, false, "Hero"]);
    npc.step(2);
    expect(npc.states).toEqual(["A"]);
  });

  it("keeps destroyed objects in params, so that a path does not shift nor a required one go missing", () => {
    const params = { hero: param.entity({ required: true }), path: param.path() };
    const [hero, ...path] = ["Hero", "First", "Second"].map((name) => mockActor({ name }));
    const npc = started(typeOf({ A: {} }, { params }), { params: { hero, path } });
    npc.script.target = npc.script.params.hero;
    hero.destroy();
    path[0].destroy();
    for (let i = 0; i < 2; i++) npc.reload([typeOf({ A: {} }, { params })]);
    const now = npc.script.params;
    expect([now.hero, ...now.path].map(({ name, exists }) => [name, exists])).toEqual([
      ["Hero", false],
      ["First", false],
      ["Second", true],
    ]);
    expect(npc.script.target).toBe(now.hero);
  });

  it("keeps queued events and their payloads", () => {
    const version = () =>
      typeOf({
        A: { on: { Next: { to: "B", do: (npc, { payload }) => (npc.target = payload.who) } } },
        B: {},
      });
    const npc = started(version());
    npc.send("Next", { who: mockActor({ name: "Hero" }) });
    npc.reload([version()]);
    npc.step();
    expect([npc.states, npc.script.target.name]).toEqual([["B"], "Hero"]);
  });

  it("falls back to the initial state of the nearest ancestor that survives", () => {
    const version = (name) => typeOf({ A: { on: { Next: name } }, B: { states: { First: {}, [name]: {} } } });
    const npc = mockNpc(version("Old"));
    npc.send("Next");
    npc.step();
    npc.reload([version("New")]);
    expect(npc.states).toEqual(["First"]);
  });

  it("keeps a hand-over, and ends one that the code no longer has", () => {
    const version = (has) => typeOf({ A: { run: run(() => (has ? { control: handOver("game") } : {})) } });
    const npc = started(version(true));
    const controls = () => npc.commands.filter(({ is }) => is === "Control").map(({ driver }) => driver);
    const [handed] = controls();
    npc.reload([version(true)]);
    expect(controls()).toEqual([handed]);
    npc.reload([version(false)]);
    expect(controls()).toEqual([handed, 0]);
  });

  it("gives up the path of a deleted state", () => {
    const npc = started(typeOf({ Go: { run: () => new GoTo({ place: new Vector3(0, 0, 50) }) } }));
    npc.reload([typeOf({ Stay: {} })]);
    npc.step();
    expect(npc.destination).toBeUndefined();
  });

  it("gives a mended NPC its path and sensors back", () => {
    const version = (broken) => {
      const reason = (npc) => {
        if (broken && npc.time > 0.05) throw new Error("oops");
      };
      const onEnter = (npc) => npc.nav.goTo(new Vector3(0, 0, 50));
      return typeOf({ A: { run: run(() => ({ eyes: vision() }), { reason, onEnter }) } });
    };
    const npc = started(version(true), { errors: "collect" });
    expect([npc.destination, npc.lifetime.sensors.size]).toEqual([undefined, 0]);
    npc.reload([version(false)]);
    expect([npc.destination.z, npc.lifetime.sensors.size]).toEqual([50, 1]);
  });

  it("moves a type to another phase", () => {
    const npc = started(typeOf({ A: { run: counter() } }));
    const phases = [];
    npc.host.use(() => ({ onRecord: (_, reader) => phases.push(reader.int()) }));
    npc.step();
    npc.reload([typeOf({ A: { run: counter() } }, {}, { phase: "Update" })]);
    npc.step();
    expect([new Set(phases).size, stateOf(npc, "A").count]).toEqual([2, 5]);
  });

  it("reports each decision and each loss once for a whole type", async () => {
    const world = await createWorld();
    const onEnter = function () {
      this.pick = () => 1;
    };
    const old = typeOf({ A: { run: run(() => ({ gone: 1 }), { onEnter }) }, B: { run: Idle } });
    for (let i = 0; i < 20; i++) world.spawn(old);
    world.step();
    world.reload([typeOf({ A: { run: counter() }, C: { run: Idle } })]);
    expect(messages(world)).toEqual([...new Set(messages(world))]);
    expect(messages(world).join("\n")).toMatch(
      /^Test: A\.pick is a function.*A\.gone is gone.*"B" is gone.*"C" is new/s,
    );
    world.dispose();
  });

  it("reaches NPCs that are disabled or spawned later, also from inside a step", async () => {
    const world = await createWorld();
    const old = typeOf({ Old: {} });
    const pooled = world.spawn(old);
    world.step();
    pooled.disable();
    world.at(0.1, () => world.reload([typeOf({ New: {} })]));
    world.run(0.2);
    pooled.enable();
    const late = world.spawn(old);
    world.step();
    expect([pooled.states, late.states]).toEqual([["New"], ["New"]]);
    world.dispose();
  });

  it("gives each plugin the new runtime before its Hello", () => {
    const seen = [];
    const plugin = (runtime, previous) => {
      const entry = { runtime, previous, frames: 0 };
      seen.push(entry);
      return { onFrame: () => entry.frames++ };
    };
    const npc = mockNpc(typeOf({ A: {} }), { plugins: [plugin] });
    npc.host.post({ is: "Record" });
    npc.reload([typeOf({ A: {} })]);
    expect(seen.map(({ frames }) => frames)).toEqual([3, 2]);
    expect(seen[1].previous).toBe(seen[0].runtime);
  });
});

describe("a refused reload", () => {
  const fail = () => {
    throw new Error("oops");
  };
  it.each([
    ["a throwing constructor", () => [typeOf({ A: { run: fail } })], /oops/],
    ["a throwing onStart", () => [typeOf({ A: { run: run(() => ({}), { onStart: fail }) } })], /oops/],
    ["a throwing onEnter", () => [typeOf({ B: { run: run(() => ({}), { onEnter: fail }) } })], /"B": oops/],
    ["a deleted type", () => [typeOf({ A: {} }, {}, { name: "Else" })], /saved as a Test.*declare that/],
    [
      "a new required param",
      () => [typeOf({ A: {} }, { params: { p: param.entity({ required: true }) } })],
      /"p" is required/,
    ],
    ["two types of one name", () => [typeOf({ A: {} }), typeOf({ A: {} })], /Two NPC types/],
  ])("for %s throws the reason, and the old code goes on as if nothing had happened", (_, types, reason) => {
    const [npc, twin] = [0, 1].map(() => {
      const states = {
        A: { run: () => new GoTo({ place: new Vector3(0, 0, 9) }), on: { LostSight: "B" }, done: "C" },
        B: {},
        C: {},
      };
      const each = started(typeOf(states, { sensors: { eyes: vision() } }));
      each.sees(mockActor({ tag: "Player" }));
      each.step();
      return each;
    });
    const { script } = npc;
    const commands = listen(npc);
    expect(() => npc.reload(types())).toThrow(reason);
    expect(commands.filter(({ is }) => /Halt|Restored|Entered|Exited/.test(is))).toEqual([]);
    for (const each of [npc, twin]) each.run(4);
    expect(npc.script).toBe(script);
    expect([npc.states, npc.position, npc.timeline, npc.logs]).toEqual([
      ["C"],
      twin.position,
      twin.timeline,
      [],
    ]);
  });
});
