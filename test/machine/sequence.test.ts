import { describe, expect, it } from "vitest";
import { defineChart, FSMSystem, ParallelFSM, Sequence } from "../../ts-src/machine/index.js";
import { boom, observe, Probe, start, ticks } from "./probe.js";

const kinds = {
  FSMSystem(sequence) {
    const fsm = new FSMSystem();
    fsm.addState("Errand", sequence).addTransition("Done", "Rest").addTransition("Stop", "Rest");
    fsm.addState("Rest", new Probe());
    return fsm;
  },
  ParallelFSM: (Errand) =>
    new ParallelFSM({ Errand, Rest: new Probe() }, ["Errand"], {
      on: { Stop: ["Rest"] },
      done: { Errand: ["Rest"] },
    }),
  chart: (sequence) =>
    defineChart({
      states: { Errand: { run: () => sequence, on: { Stop: "Rest" }, done: "Rest" }, Rest: { run: Probe } },
    }).create(),
};

describe.each(Object.entries(kinds))("in a %s", (_, machineOf) => {
  const make = (...steps) => machineOf(new Sequence(steps));

  it("runs each kind of step in turn, then completes", () => {
    let clear = false;
    const walk = new Probe({ act: (state) => state.complete() });
    const m = make(walk, { wait: 1 }, (log) => log.push("look"), { until: () => clear });
    const log = start(m);
    ticks(m, 50, 0.02);
    expect(log()).toBe("+Errand.1, reason Errand.1, act Errand.1, -Errand.1");
    m.tick(0.02);
    expect(log()).toBe("look");
    m.tick(0.02);
    clear = true;
    m.tick(0.02);
    expect(log()).toBe("+Rest, act Rest");
  });

  it("cancels its step on exit, and tells the context of it", () => {
    const m = make(new Probe({ act: (state) => [state.send("Stop"), state.complete()] }), new Probe());
    const { moves } = observe(m);
    start(m);
    m.tick(0);
    expect(moves).toEqual(["+Errand", "+Errand.1", "-Errand.1", "-Errand", "+Rest"]);
  });

  it("shows events to its step, and names the step that throws", () => {
    const m = make(new Probe({ act: boom("oops") }, { onEvent: (log, { type }) => log.push(type) }));
    observe(m);
    const log = start(m);
    m.send("Ping");
    expect(log()).toBe("+Errand.1, Ping");
    expect(() => m.tick(0)).toThrow("oops");
    expect(m.failedStateName).toBe("Errand.1");
  });

  it("is restored part of the way through a wait inside another sequence", () => {
    const build = (seconds) => make((log) => log.push("once"), new Sequence([{ wait: seconds }]));
    const [before, after] = [build(1), build(2)];
    start(before);
    before.tick(0.5);
    const log = [];
    after.restoreControl(log, JSON.parse(JSON.stringify(before.saveControl())));
    after.tick(1.25);
    expect(log).toEqual([]);
    after.tick(0.25);
    expect(after.active).toEqual(["Rest"]);
  });

  it("starts again when its steps have changed", () => {
    const before = make({ wait: 1 });
    start(before);
    const log = [];
    make(new Probe(), { wait: 1 }).restoreControl(log, before.saveControl(), {
      report: (line) => log.push(line),
    });
    expect(log).toEqual(['the steps of sequence "Errand" have changed, so it starts again.', "+Errand.1"]);
  });
});

it("holds a chart's transition back while its step does", () => {
  const m = kinds.chart(
    new Sequence([new Probe({ act: (s) => s.complete() }, { canExit: () => false }), { wait: 9 }]),
  );
  start(m);
  m.send("Stop");
  expect(m.active).toEqual(["Errand"]);
  ticks(m, 2, 0.02);
  expect(m.active).toEqual(["Rest"]);
});

it.each([
  [{ wait: -1 }, "step 2 waits for -1"],
  [{ wiat: 1 }, "step 2 must be a state"],
  [Probe, "Create the state with new"],
])("refuses bad step %#", (step, message) => {
  expect(() => new Sequence([{ wait: 1 }, step])).toThrow(message);
});
