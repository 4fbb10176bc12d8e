import { readFileSync } from "node:fs";
import { FSMSystem, ParallelFSM, State } from "puerfsm";
import { expect, it, vi } from "vitest";

/** A state that keeps flat machines in its fields, which a snapshot reads by reflection. */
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

it("loads a version 1 snapshot of flat machines that a state keeps in its fields", () => {
  const warn = vi.spyOn(console, "warn");
  const outer = new Outer();
  const machine = new FSMSystem();
  machine.addState("Outer", outer);
  machine.restore({}, JSON.parse(readFileSync(new URL("nested-v1.json", import.meta.url), "utf8")));
  for (const inner of [outer.system, outer.parallel]) {
    expect(inner.active).toEqual(["B"]);
    inner.send("Back");
    expect(inner.active).toEqual(["A"]);
  }
  expect(warn).not.toHaveBeenCalled();
});
