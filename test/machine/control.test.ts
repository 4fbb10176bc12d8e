import { describe, expect, it } from "vitest";
import { defineChart, FSMSystem, ParallelFSM } from "../../ts-src/machine/index.js";
import { observe, Probe, probe, start, ticks } from "./probe.js";

const saveOf = (m, encode) => JSON.parse(JSON.stringify(m.saveControl(encode)));

function restore(m, saved, options = {}) {
  const [log, reports] = [[], []];
  const { moves } = observe(m);
  m.restoreControl(log, saved, { report: (message) => reports.push(message), ...options });
  return { m, log, reports, moves };
}

function system(states) {
  const fsm = new FSMSystem();
  for (const [id, state] of Object.entries(states)) fsm.addState(id, state);
  return fsm;
}

const chart = (states, root = {}) => defineChart({ ...root, states }).create();
const plain = (...names) =>
  Object.fromEntries(names.map((name) => [name, new Probe({}, { final: /Dead|Gone/.test(name) })]));

/** Each builds a flat list of states, in which "Go" leads from the first to the second. */
const kinds = {
  FSMSystem(states) {
    const fsm = system(states);
    fsm.currentState.addTransition("Go", Object.keys(states).at(-1));
    return fsm;
  },
  ParallelFSM(states) {
    const names = Object.keys(states);
    return new ParallelFSM(states, [names[0]], { on: { Go: [names.at(-1)] } });
  },
  chart(states) {
    const config = Object.entries(states).map(([name, state]) => [name, { run: () => state }]);
    return chart(Object.fromEntries(config), { on: { Go: { to: config.at(-1)[0], push: true } } });
  },
};

describe.each(Object.entries(kinds))("a %s", (_, make) => {
  function savedIn(name) {
    const m = make(plain("A", name));
    start(m);
    m.send("Go");
    return saveOf(m);
  }

  it("resumes without onEnter, after onStart, and can still go back", () => {
    const states = { ...plain("A"), B: new Probe({}, { onStart: (log) => log.push("start") }) };
    const { m, log, moves, reports } = restore(make(states), savedIn("B"));
    expect([m.active, log, moves, reports]).toEqual([["B"], ["start"], ["+B"], []]);
    states.B.goBack();
    expect(m.active).toEqual(["A"]);
  });

  it("follows a declared rename", () => {
    const { m, log, reports } = restore(make(plain("A", "C")), savedIn("B"), { renamed: { B: "C" } });
    expect([m.active, log, reports]).toEqual([["C"], [], ['state "B" is now "C".']]);
  });

  it("enters the initial state when the active one is gone", () => {
    const { log, reports } = restore(make(plain("A", "C")), savedIn("B"));
    expect(log).toEqual(["+A"]);
    expect(reports).toContainEqual(expect.stringContaining('"B" was active and is gone'));
  });

  it("keeps an ended machine ended, in another final state or in none", () => {
    expect(restore(make(plain("A", "Gone")), savedIn("Dead")).m.active).toEqual(["Gone"]);
    const { m, log } = restore(make(plain("A", "B")), savedIn("Dead"));
    m.send("Go");
    m.tick(1);
    expect([log, restore(make(plain("A", "B")), saveOf(m)).m.active]).toEqual([[], []]);
  });

  it("keeps queued events, with their payloads through the codec", () => {
    const saves = [];
    const reason = (state) => [state.send("Go", 5n), saves.push(saveOf(m, String))];
    const m = make({ A: new Probe({ reason }), ...plain("B") });
    start(m);
    m.tick(0);
    const payloads = [];
    const B = new Probe({ enter: (_, event) => payloads.push(event.payload) });
    restore(make({ ...plain("A"), B }), saves[0], { decode: BigInt });
    expect(payloads).toEqual([5n]);
  });

  it("refuses to be saved during a transition", () => {
    const m = make({ A: new Probe({ exit: () => m.saveControl() }), ...plain("B") });
    start(m);
    expect(() => m.send("Go")).toThrow("not during a transition");
  });

  it("refuses damaged data before any hook runs, and can still start", () => {
    const good = savedIn("B");
    const damaged = Object.keys(good).flatMap((field) =>
      [7, [[null]]].map((value) => ({ ...good, [field]: value })),
    );
    const log = [];
    const m = make({ ...plain("A"), B: new Probe({}, { onStart: () => log.push("start") }) });
    for (const saved of [null, "text", {}, { ...good, queue: [["complete", null, [], null]] }, ...damaged]) {
      expect(() => m.restoreControl(log, saved)).toThrow("the saved machine is damaged");
    }
    expect([log.length, start(m)()]).toEqual([0, "+A"]);
  });

  it("takes the active state from a save of any kind", () => {
    for (const other of Object.values(kinds)) {
      expect(restore(other(plain("A", "B")), savedIn("B")).m.active).toEqual(["B"]);
    }
  });
});

it("keeps an FSMSystem's edits as a difference, so that edited code shows through", () => {
  const build = (target) => {
    const fsm = system(plain("A", "B", "C", "D"));
    fsm.currentState.addTransition("Kept", target).addTransition("Cut", "B");
    return fsm;
  };
  const before = build("B");
  start(before);
  before.currentState.addTransition(0, "C").deleteTransition("Cut");
  before.deleteState("D");
  before.addState("Late", new Probe());
  const first = restore(build("C"), saveOf(before));
  const { m } = restore(build("C"), saveOf(first.m));
  expect(["Kept", "Cut", 0].map((each) => m.currentState.getOutputState(each))).toEqual([
    "C",
    undefined,
    "C",
  ]);
  expect([...m.statesByPath().keys()]).toEqual(["A", "B", "C"]);
  expect(first.reports).toEqual([expect.stringContaining('"Late" was added while running')]);
});

it("keeps the states that still exist in a ParallelFSM's list", () => {
  const before = new ParallelFSM(plain("A", "B", "C"), ["C", "B"]);
  start(before);
  expect(restore(new ParallelFSM(plain("A", "C"), ["A"]), saveOf(before)).m.active).toEqual(["C"]);
});

describe("a changed chart", () => {
  const leaf = { run: probe() };
  function savedFrom(states, root, play = () => {}) {
    const m = chart(states, root);
    start(m);
    play(m);
    return saveOf(m);
  }

  it.each([
    [1, 30],
    [2, 80],
    [0.1, 1],
  ])("saved 0.4 s into a 1 s timer that is now %s s fires after %s ticks", (seconds, count) => {
    const timed = (length) => ({ A: { after: { seconds: length, to: "B" } }, B: {} });
    const { m, reports } = restore(
      chart(timed(seconds)),
      savedFrom(timed(1), {}, (old) => ticks(old, 20, 0.02)),
    );
    ticks(m, count - 1, 0.02);
    expect([m.active, reports.length]).toEqual([["A"], seconds === 1 ? 0 : 1]);
    m.tick(0.02);
    expect(m.active).toEqual(["B"]);
  });

  it("finds a moved state by its name, and enters only its new parent", () => {
    const { m, log } = restore(
      chart({ X: {}, P: { ...leaf, states: { Y: {}, B: leaf } } }),
      savedFrom({ B: leaf }),
    );
    expect([m.active, log]).toEqual([["B"], ["+P"]]);
  });

  it("falls back to the nearest surviving ancestor's initial state, not to a state of the same name", () => {
    const saved = savedFrom({ P: { ...leaf, states: { Idle: {} } }, Q: { states: { Idle: {} } } });
    const now = chart({
      Q: { states: { Idle: {} } },
      P: { ...leaf, initial: "Y", states: { X: {}, Y: leaf } },
    });
    expect(restore(now, saved).log).toEqual(["+Y"]);
  });

  it("carries children along with a renamed parent", () => {
    const inner = { states: { First: {}, Idle: {} } };
    const saved = savedFrom({ P: inner, Q: inner }, { initial: "Q.Idle" });
    expect(restore(chart({ P: inner, R: inner }), saved, { renamed: { Q: "R" } }).m.active).toEqual([
      "R.Idle",
    ]);
  });

  it("enters a new region, and a state that has gained its run", () => {
    const saved = savedFrom({ L: leaf, M: {} }, { parallel: true });
    expect(restore(chart({ L: leaf, M: leaf, R: leaf }, { parallel: true }), saved).log).toEqual([
      "+M",
      "+R",
    ]);
  });

  it("keeps the first of two regions that have become alternatives", () => {
    const { m, reports } = restore(chart({ R: {}, L: {} }), savedFrom({ L: {}, R: {} }, { parallel: true }));
    expect([m.active, reports]).toEqual([
      ["L"],
      [expect.stringContaining('"R" was active and can no longer')],
    ]);
  });
});
