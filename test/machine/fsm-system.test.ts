import { describe, expect, it } from "vitest";
import { FSMState, FSMSystem, State } from "../../ts-src/machine/index.js";
import { boom, observe, Probe, start } from "./probe.js";

function system(table) {
  const fsm = new FSMSystem();
  for (const [id, [transitions = {}, hooks, extra]] of Object.entries(table)) {
    const entry = fsm.addState(id, new Probe(hooks, extra));
    for (const [event, target] of Object.entries(transitions)) entry.addTransition(event, target);
  }
  return fsm;
}

describe("order", () => {
  it("enters the first state added, and exits it on stop", () => {
    const fsm = system({ A: [], B: [] });
    const log = start(fsm);
    fsm.stop();
    expect([log(), fsm.active]).toEqual(["+A, -A", []]);
  });

  it("keeps the old id through the exit hook, and hands the event to the enter hook", () => {
    const seen = [];
    const fsm = system({
      A: [{ Go: "B" }, { exit: () => seen.push(fsm.currentStateId) }],
      B: [{}, { enter: (_, event) => seen.push(fsm.currentStateId, event) }],
    });
    start(fsm);
    fsm.performTransition("Go", 7);
    expect(seen).toEqual(["A", "B", { type: "Go", payload: 7 }]);
  });

  it("acts in whichever state is current after reason", () => {
    const fsm = system({ A: [{ Go: "B" }, { reason: (state) => state.send("Go") }], B: [] });
    const log = start(fsm);
    fsm.tick(0.02);
    expect(log()).toBe("+A, reason A, -A, +B, act B");
  });

  it("delivers what an enter hook sends after the transition", () => {
    const fsm = system({
      Ground: [{ Jump: "Jump" }],
      Jump: [{ Land: "Ground" }, { enter: (state) => state.send("Land") }],
    });
    const log = start(fsm);
    fsm.send("Jump");
    expect(log()).toBe("+Ground, -Ground, +Jump, -Jump, +Ground");
  });

  it("delivers the events of a state that has exited, but drops its completion", () => {
    const reason = (state) => [state.send("Go"), state.complete(), state.send("On")];
    const fsm = system({ A: [{ Go: "B" }, { reason }], B: [{ Done: "A", On: "C" }], C: [] });
    start(fsm);
    fsm.tick(0);
    expect(fsm.active).toEqual(["C"]);
  });

  it("drops a completion from before the state was entered again", () => {
    const reason = (state) => [state.send("Again"), state.complete()];
    const fsm = system({ A: [{ Again: "A", Done: "B" }, { reason }], B: [] });
    start(fsm);
    fsm.tick(0);
    expect(fsm.active).toEqual(["A"]);
  });

  it("shows an event to onEvent before the transition", () => {
    const fsm = system({ A: [{ Go: "B" }, {}, { onEvent: (log, { type }) => log.push(type) }], B: [] });
    const log = start(fsm);
    fsm.send("Go");
    expect(log()).toBe("+A, Go, -A, +B");
  });

  it("stops from a hook once that hook is over", () => {
    const fsm = system({ A: [{}, { reason: () => fsm.stop(), exit: (state) => state.send("Late") }] });
    const log = start(fsm);
    fsm.tick(0);
    expect(log()).toBe("+A, reason A, -A");
    expect(() => fsm.tick(0)).toThrow("not running");
  });

  it("stays in a final state, which still ticks", () => {
    const fsm = system({
      Dead: [{ Up: "A", Done: "A" }, { act: (s) => s.complete() }, { final: true }],
      A: [],
    });
    const log = start(fsm);
    fsm.send("Up");
    fsm.tick(0);
    expect(log()).toBe("+Dead, reason Dead, act Dead");
  });
});

describe("going back", () => {
  const back = { act: (state) => [state.complete(), state.goBack()] };

  it("unwinds nested interruptions, whatever has restarted", () => {
    const fsm = system({ A: [{ Hit: "B" }, back], B: [{ Hit: "B", Fall: "C" }, back], C: [{}, back] });
    start(fsm);
    for (const event of ["Hit", "Hit", "Fall"]) fsm.send(event);
    const visited = [1, 2, 3].map(() => [fsm.tick(0), fsm.currentStateId][1]);
    expect(visited).toEqual(["B", "A", "A"]);
  });

  it("gives way to a completion that leads somewhere", () => {
    const fsm = system({ A: [{ Hit: "B" }], B: [{ Done: "C" }, back], C: [] });
    start(fsm);
    fsm.send("Hit");
    fsm.tick(0);
    expect(fsm.active).toEqual(["C"]);
  });
});

describe("faults", () => {
  it("finishes the transition and rethrows the first error", () => {
    const fsm = system({ A: [{ Go: "B" }, { exit: boom("first") }], B: [{}, { enter: boom("second") }] });
    const log = start(fsm);
    expect(() => fsm.send("Go")).toThrow("first");
    expect([log(), fsm.failedStateName]).toEqual(["+A, -A, +B", "A"]);
    fsm.tick(0);
    expect(log()).toBe("reason B, act B");
  });

  it("ends the tick when reason throws, but delivers what it had sent", () => {
    const fsm = system({ A: [{ Go: "B" }, { reason: (state) => [state.send("Go"), boom("x")()] }], B: [] });
    const log = start(fsm);
    expect(() => fsm.tick(0)).toThrow("x");
    expect([log(), fsm.failedStateName]).toEqual(["+A, reason A, -A, +B", "A"]);
  });

  it("allows a chain of 100 transitions, and shows the cycle of a longer one", () => {
    let left = 0;
    const enter = (state) => left-- > 0 && state.send("Go");
    const fsm = system({ A: [{ Go: "B" }, { enter }], B: [{ Go: "A" }, { enter }] });
    start(fsm);
    left = 99;
    fsm.send("Go");
    left = 100;
    expect(() => fsm.send("Go")).toThrow("each caused by the last: A (Go) -> B (Go) -> A (Go).");
  });

  it("does not take many events from one hook for a chain", () => {
    const act = (state) => Array.from({ length: 301 }, () => state.send("Go"));
    const fsm = system({ A: [{ Go: "B" }, { act }], B: [{ Go: "A" }] });
    start(fsm);
    fsm.tick(0);
    expect(fsm.active).toEqual(["B"]);
  });

  it("stops a loop that doubles at each turn", () => {
    const fsm = system({ A: [{ Go: "A" }, { enter: (state) => [state.send("Go"), state.send("Go")] }] });
    expect(() => start(fsm)).toThrow("more than 10000 events");
  });

  it("stays unstarted when any state's onStart throws", () => {
    const fsm = system({ A: [], B: [{}, {}, { onStart: boom("bad setting") }] });
    const log = [];
    expect(() => fsm.start(log)).toThrow("bad setting");
    expect([log, fsm.active, fsm.failedStateName]).toEqual([[], [], "B"]);
  });

  it("warns once of an unhandled transition, never of a quiet one, and traces each", () => {
    const fsm = system({ A: [{}, { act: (state) => state.complete() }] });
    const seen = observe(fsm, { eventNames: new Set(["Go"]), quietEvents: new Set(["Arrived"]) });
    start(fsm);
    for (const event of ["Go", "Go", "Arrived"]) fsm.performTransition(event);
    fsm.tick(0);
    expect(seen.warnings).toEqual([expect.stringContaining('Guard: state "A" has no transition "Go"')]);
    expect(seen.traces.map(({ kind }) => kind)).toEqual(["ignored", "ignored", "ignored"]);
  });
});

describe("misuse throws with nothing changed", () => {
  it.each([
    ["a null state", (fsm) => fsm.addState(null), "takes an FSMState"],
    ["a null id", () => new FSMState(null), "has the id null"],
    ["a class for a state", (fsm) => fsm.addState("C", Probe), "Create the state with new"],
    ["a null transition", (fsm) => fsm.currentState.addTransition(null, "B"), "names or enum members"],
    ["a null target", (fsm) => fsm.currentState.addTransition("X", undefined), "names or enum members"],
    ["performing nothing", (fsm) => fsm.performTransition(undefined), "An event is a name"],
    ["a duplicate state", (fsm) => fsm.addState(new FSMState("B")), '"B" was already added'],
    ["a shared instance", (fsm) => fsm.addState("C", fsm.statesByPath().get("B")), "already in a machine"],
    ["a duplicate transition", (fsm) => fsm.currentState.addTransition("Go", "A"), 'already sends "Go"'],
    ["deleting a missing transition", (fsm) => fsm.currentState.deleteTransition("Goo"), 'mean "Go"'],
    ["deleting a missing state", (fsm) => fsm.deleteState("b"), 'Did you mean "B"'],
    ["deleting the running state", (fsm) => fsm.deleteState("A"), "is running"],
    ["an undeclared event", (fsm) => fsm.send("Og"), 'not a declared event. Did you mean "Go"'],
    ["starting twice", (fsm) => fsm.start([]), "already running"],
    ["a bad dt", (fsm) => fsm.tick(Number.NaN), "but got NaN"],
    ["transitionState", (fsm) => fsm.statesByPath().get("A").transitionState(["B"]), "only a ParallelFSM"],
  ])("%s", (_, misuse, message) => {
    const fsm = system({ A: [{ Go: "B" }], B: [] });
    observe(fsm, { eventNames: new Set(["Go", "X"]) });
    const log = start(fsm);
    const before = fsm.describe();
    expect(() => misuse(fsm)).toThrow(message);
    expect([log(), fsm.describe()]).toEqual(["+A", before]);
  });

  it("refuses to start with no states, or with a transition to nowhere", () => {
    expect(() => new FSMSystem().start()).toThrow("has no states");
    const fsm = system({ Patrol: [{ SawPlayer: "Chace" }], Chase: [] });
    observe(fsm);
    expect(() => start(fsm)).toThrow(
      'Guard: state "Patrol" sends "SawPlayer" to "Chace", which is not a state. Did you mean "Chase"?',
    );
  });

  it("stays put when the target was deleted while running", () => {
    const fsm = system({ A: [{ Go: "B" }], B: [] });
    const log = start(fsm);
    fsm.deleteState("B");
    expect(() => fsm.send("Go")).toThrow("which is not a state");
    expect(log()).toBe("+A");
  });

  it("refuses to delete the state being entered, or to tick from a hook", () => {
    const fsm = system({
      A: [{ Go: "B" }, { exit: () => fsm.deleteState("B") }],
      B: [{}, { act: () => fsm.tick(0) }],
    });
    start(fsm);
    expect(() => fsm.send("Go")).toThrow("cannot be deleted");
    expect(() => fsm.tick(0)).toThrow("own hooks");
  });
});

it("takes numeric enums, 0 included, and states added while running", () => {
  const fsm = new FSMSystem();
  const one = fsm.addState(new FSMState(1));
  fsm.start("owner");
  const owners = [];
  fsm.addState(Object.assign(new FSMState(0), { onStart: (owner) => owners.push(owner) }));
  one.addTransition(0, 0);
  fsm.performTransition(0);
  expect([fsm.currentStateId, fsm.is(0), one.getOutputState(0), owners]).toEqual([0, true, 0, ["owner"]]);
});

it("traces a transition by the id that its graph gives", () => {
  const fsm = system({ A: [{ Go: "B" }], B: [] });
  const seen = observe(fsm);
  start(fsm);
  fsm.send("Go");
  const [{ id }] = fsm.describe().transitions;
  expect(seen.traces).toEqual([
    { kind: "transition", id, from: ["A"], to: ["B"], cause: "event", event: "Go" },
  ]);
  expect(seen.moves).toEqual(["+A", "-A", "+B"]);
});

it("keeps its bookkeeping out of a state's keys", () => {
  const fsm = new FSMSystem();
  const states = [fsm.addState(new FSMState("A")), new State()];
  fsm.addState("B", states[1]);
  fsm.start();
  expect(states.flatMap(Object.keys)).toEqual([]);
});
