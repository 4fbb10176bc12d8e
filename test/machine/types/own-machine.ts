import {
  defineChart,
  defineNpc,
  defineShape,
  FSMSystem,
  type Machine,
  type NpcOf,
  ParallelFSM,
  State,
} from "puerfsm";
import type { Bird } from "./owners.js";

const shape = defineShape({});
type Guard = NpcOf<typeof shape>;
const base = { name: "Guard", shape };

class OwnMachine implements Machine<Guard> {
  active = [];
  start() {}
  tick() {}
  send() {}
  stop() {}
  is = () => false;
  snapshot = () => null;
  restore() {}
}
const ownObject = {
  active: [],
  start() {},
  tick() {},
  send() {},
  stop() {},
  is: () => false,
  snapshot: () => null,
  restore() {},
} satisfies Machine<Guard>;

export const forOtherPurposes: Machine<Guard>[] = [new OwnMachine(), ownObject];

// @ts-expect-error a user's own class
defineNpc({ ...base, machine: () => new OwnMachine() });
// @ts-expect-error a user's own object
defineNpc({ ...base, machine: () => ownObject });
// @ts-expect-error a user's own class, in place of a chart's machine
defineNpc({ ...base, machine: { create: () => new OwnMachine() } });
// @ts-expect-error a state is not a machine
defineNpc({ ...base, machine: () => new State<Guard>() });
// @ts-expect-error nothing is returned
defineNpc({ ...base, machine: () => {} });
// @ts-expect-error a machine for another owner
defineNpc({ ...base, machine: (): Machine<Bird> => new FSMSystem<Bird>() });

class Subclass extends FSMSystem<Guard> {}
const chart = defineChart(shape, { states: { Idle: {} } });

defineNpc({ ...base, machine: chart });
defineNpc({ ...base, machine: () => chart.create() });
defineNpc({ ...base, machine: () => new Subclass() });
defineNpc({ ...base, machine: () => new ParallelFSM({ Idle: new State<Guard>() }, ["Idle"]) });
defineNpc({ ...base, machine: (): Machine<Guard> => new FSMSystem<Guard>() });
defineNpc({ ...base, machine: (): Machine => new FSMSystem() });
