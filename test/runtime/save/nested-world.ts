// The saves in nested-samples were made from this file by the first release, so it uses only that release's API.
import { defineChart, defineNpc, defineShape, FSMSystem, ParallelFSM, State } from "puerfsm";

export const entries = [];

class Count extends State {
  ticks = 0;
  constructor(tally) {
    super();
    this.tally = tally;
  }
  onEnter(npc) {
    entries.push(this.name);
    this.npc = npc;
    this.entity = npc.entity;
  }
  act() {
    this.ticks++;
    this.tally.ticks++;
  }
  canExit() {
    return this.name !== "Held" || this.ticks > 30;
  }
}

class Squad extends FSMSystem {
  orders = 0;
}

class Tick extends State {
  ticks = 0;
  act() {
    this.ticks++;
  }
}

const moduleChart = defineChart({
  states: {
    Calm: {
      on: { Alarm: "Alert" },
      states: { A: { run: Tick, on: { Go: "B" } }, B: { run: Tick }, Resume: { history: "deep" } },
    },
    Alert: { states: { Look: { run: Tick, after: { seconds: 1, to: "Resume" } } } },
  },
});

class Outer extends State {
  tally = { ticks: 0 };
  second = new Count(this.tally);
  system = new Squad();
  parallel = new ParallelFSM(
    { A: new Count(this.tally), B: new Count(this.tally), C: new Count(this.tally) },
    ["A"],
    {
      on: { Go: ["B", "C"] },
    },
  );
  chart = moduleChart.create();
  ownChart = defineChart({
    states: {
      A: { on: { Go: "Held" } },
      Held: { run: () => new Count(this.tally), on: { Alarm: "Over" } },
      Over: {},
    },
  }).create();
  unstarted = moduleChart.create();

  constructor() {
    super();
    this.system.addState("A", new Count(this.tally)).addTransition("Go", "B");
    this.system.addState("B", this.second).addTransition("Back", "A");
  }
  machines(npc) {
    return [this.system, this.parallel, this.chart, this.ownChart, npc.memory.moods[0]];
  }
  onEnter(npc) {
    for (const machine of this.machines(npc)) {
      machine.start(npc);
      machine.tick(0);
      machine.send("Go");
    }
    this.system.orders++;
    this.chart.send("Alarm");
    this.ownChart.send("Alarm", npc.entity);
  }
  act(npc, dt) {
    for (const machine of this.machines(npc)) machine.tick(dt);
  }
}

export function nestedType() {
  const mood = () => new ParallelFSM({ A: new Tick(), B: new Tick() }, ["A"], { on: { Go: ["B"] } });
  const shape = defineShape({ memory: () => ({ moods: [mood()] }) });
  return defineNpc({
    name: "Nested",
    shape,
    machine: defineChart(shape, { states: { Outer: { run: Outer } } }),
  });
}
