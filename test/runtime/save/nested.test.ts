import { readFileSync } from "node:fs";
import { defineChart, FSMSystem, ParallelFSM, Sequence, State } from "puerfsm";
import { describe, expect, it } from "vitest";
import { room } from "../../testing/npcs.js";
import { entries, nestedType } from "./nested-world.js";
import { messages, run, stateOf, typeOf } from "./support.js";

const sample = readFileSync(new URL("nested-samples/v1.json", import.meta.url), "utf8");

const ways = {
  "no interruption": () => {},
  "a load": (world) => world.load(world.save()),
  "a reload": (world, make) => world.reload([make()]),
  "a reload and a load": (world, make) => [world.reload([make()]), world.load(world.save())],
};

describe("machines in a state's fields and in memory", () => {
  const loadSample = (world) => [world.step(5), world.load(sample)];
  it.each(Object.entries({ ...ways, "a load of the first release's save": loadSample }))(
    "carry on after %s",
    async (_, interrupt) => {
      const world = await room({ errors: "collect" });
      const npc = world.spawn(nestedType(), { name: "Ada" });
      world.step(20);
      entries.length = 0;
      interrupt(world, nestedType);
      const outer = stateOf(npc, "Outer");
      const { system, parallel, chart, ownChart, unstarted, second, tally } = outer;
      const active = () => outer.machines(npc.script).map((machine) => machine.active.join("+"));
      expect([messages(world), entries, active()]).toEqual([[], [], ["B", "B+C", "Look", "Held", "B"]]);
      expect([system.is("A"), system.is("B"), parallel.is("C"), chart.is("Alert")]).toEqual([
        false,
        true,
        true,
        true,
      ]);
      expect([second.ticks, tally.ticks, system.orders, unstarted.active]).toEqual([20, 82, 1, []]);
      expect(system.statesByPath().get("B")).toBe(second);
      for (const state of [second, parallel.statesByPath().get("C"), ownChart.statesByPath().get("Held")]) {
        expect([
          state.npc === npc.script,
          state.entity === npc.script.entity,
          state.tally === tally,
        ]).not.toContain(false);
      }
      expect(ownChart.waiting[0].event.payload).toBe(npc.script.entity);
      world.step(29);
      expect(active()).toEqual(["B", "B+C", "Look", "Over", "B"]);
      world.step();
      second.goBack();
      unstarted.start(npc.script);
      expect([active(), unstarted.active]).toEqual([["A", "B+C", "B", "Over", "B"], ["A"]]);
      world.load(world.save());
      expect(messages(world)).toEqual([]);
    },
  );
});

class Count extends State {
  entered = 0;
  onEnter() {
    this.entered++;
  }
}
class Wait extends State {
  #waited = 0;
  act(_, dt) {
    this.#waited += dt;
    if (this.#waited >= 1) this.complete();
  }
  saveAndLoad(form) {
    this.#waited = form.field("waited", this.#waited);
  }
}
const chart = defineChart({ states: { A: { run: Count, on: { Go: "B" } }, B: { run: Count } } });
const entered = (machine) => [...machine.statesByPath().values()].map((state) => state.entered);

async function spawn(fields, hooks = {}) {
  const make = (own = fields) => typeOf({ Main: { run: run(own, hooks) } });
  const world = await room({ errors: "collect" });
  const npc = world.spawn(make());
  world.step();
  return { world, npc, make, main: () => stateOf(npc, "Main") };
}

describe.each(Object.entries(ways).slice(1))("after %s, a nested machine", (_, interrupt) => {
  function started() {
    const inner = chart.create();
    inner.start({});
    return { inner };
  }

  it.each([
    ["as it is made", started, {}],
    [
      "in onStart",
      () => ({ inner: chart.create() }),
      {
        onStart(npc) {
          this.inner.start(npc);
        },
      },
    ],
  ])("that is started %s is where it was", async (_, fields, hooks) => {
    const { world, make, main } = await spawn(fields, hooks);
    main().inner.send("Go");
    interrupt(world, make);
    expect([main().inner.active, entered(main().inner), messages(world)]).toEqual([["B"], [1, 1], []]);
  });

  it("that was stopped stays so, with its states' fields", async () => {
    const { world, make, main } = await spawn(started);
    main().inner.send("Go");
    main().inner.stop();
    interrupt(world, make);
    expect([main().inner.active, entered(main().inner), messages(world)]).toEqual([[], [1, 1], []]);
  });

  it("keeps a machine inside it, a sequence's place and a state's listed fields", async () => {
    const middle = run(() => ({ inner: chart.create() }), {
      onEnter(npc) {
        this.inner.start(npc);
      },
    });
    const { world, make, main } = await spawn(
      () => {
        const system = new FSMSystem();
        system.addState("Steps", new Sequence([{ wait: 0.5 }, new Wait()])).addTransition("Done", "End");
        system.addState("End", new State());
        const Middle = middle();
        return { system, Middle, parallel: new ParallelFSM({ Middle }, ["Middle"]) };
      },
      {
        onEnter(npc) {
          this.system.start(npc);
          this.parallel.start(npc);
        },
        act(_, dt) {
          this.system.tick(dt);
        },
      },
    );
    main().Middle.inner.send("Go");
    world.run(1);
    interrupt(world, make);
    world.run(0.4);
    expect([main().system.active, main().Middle.inner.active, messages(world)]).toEqual([
      ["Steps"],
      ["B"],
      [],
    ]);
    world.run(0.2);
    expect(main().system.active).toEqual(["End"]);
  });

  it("is still the one that other fields refer to", async () => {
    const { world, npc, make, main } = await spawn(() => {
      const first = chart.create();
      return { current: first, first, second: chart.create() };
    });
    main().current = main().second;
    main().current.start(npc.script);
    Object.assign(npc.memory, { machine: main().second, state: main().second.statesByPath().get("B") });
    interrupt(world, make);
    const { current, first, second } = main();
    expect([first.active, second.active, messages(world)]).toEqual([[], ["A"], []]);
    expect(current).toBe(second);
    expect(npc.memory.machine).toBe(second);
    expect(npc.memory.state).toBe(second.statesByPath().get("B"));
  });

  it("that is a module's constant is left alone", async () => {
    const { inner } = started();
    const { world, make, main } = await spawn(() => ({ inner }));
    inner.send("Go");
    interrupt(world, make);
    expect([main().inner === inner, inner.active, messages(world)]).toEqual([true, ["B"], []]);
  });

  it("that is no field's default is named in a warning", async () => {
    const { world, make, main } = await spawn(() => ({ inner: undefined }));
    main().inner = chart.create();
    interrupt(world, make);
    expect(main().inner).toBeUndefined();
    expect(messages(world)).toEqual([expect.stringContaining("Main.inner refers to a machine that is not")]);
  });
});

it("takes a nested machine whose active state is gone to its initial state", async () => {
  const { world, npc, make, main } = await spawn(() => ({ inner: chart.create() }));
  main().inner.start(npc.script);
  main().inner.send("Go");
  world.reload([make(() => ({ inner: defineChart({ states: { A: { run: Count } } }).create() }))]);
  expect([main().inner.active, entered(main().inner)]).toEqual([["A"], [2]]);
  expect(messages(world).join()).toContain('in Main.inner, state "B" was active and is gone');
});
