import { readFileSync } from "node:fs";
import { FSMSystem, ParallelFSM, State } from "puerfsm";
import { expect, it, vi } from "vitest";

/** A state that keeps flat machines in its fields. */
class Outer extends State {
  system = new FSMSystem();
  parallel = new ParallelFSM({ A: new State(), B: new State() }, ["A"], { on: { Go: ["B"], Back: ["A"] } });
  constructor() {
    super();
    this.system.addState("A", new State()).addTransition("Go", "B");
    this.system.addState("B", new State()).addTransition("Back", "A");
  }
  onEnter(owner) {
    this.system.start(owner);
    this.parallel.start(owner);
  }
}

it("loads the first release's snapshot of flat machines that a state keeps in its fields", () => {
  const warn = vi.spyOn(console, "warn");
  const outer = new Outer();
  const machine = new FSMSystem();
  machine.addState("Outer", outer);
  machine.restore({}, JSON.parse(readFileSync(new URL("nested-v1.json", import.meta.url), "utf8")));
  for (const inner of [outer.system, outer.parallel]) {
    expect([inner.active, inner.is("A"), inner.is("B")]).toEqual([["B"], false, true]);
    inner.send("Back");
    expect(inner.active).toEqual(["A"]);
  }
  expect(warn).not.toHaveBeenCalled();
});

it("keeps them in a snapshot, with their owner and their edited tables", () => {
  const warn = vi.spyOn(console, "warn");
  const [before, after] = [1, 2].map(() => {
    const [machine, outer] = [new FSMSystem(), new Outer()];
    machine.addState("Outer", outer);
    return { machine, outer };
  });
  before.machine.start({});
  before.outer.system.send("Go");
  before.outer.system.currentState.addTransition("Flee", "A");
  const owner = {};
  after.machine.restore(owner, JSON.parse(JSON.stringify(before.machine.snapshot())));
  const { system, parallel } = after.outer;
  expect([system.is("B"), parallel.is("A"), system.currentState.getOutputState("Flee")]).toEqual([
    true,
    true,
    "A",
  ]);
  expect(system.owner).toBe(owner);
  expect(warn).not.toHaveBeenCalled();
});
