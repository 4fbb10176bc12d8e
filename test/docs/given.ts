// What a fragment in the docs, a block with no import, may take for granted.
import { defineShape, event, FSMSystem, type NpcOf, State } from "puerfsm";
import { createWorld } from "puerfsm/testing";
import { enemy } from "../../ts-src/examples/enemy.js";

export * from "puerfsm";
export * from "puerfsm/testing";
export { expect, onTestFinished } from "vitest";
export { boss } from "../../ts-src/examples/boss.js";
export { guard } from "../../ts-src/examples/guard.js";
export { topDown } from "../../ts-src/examples/top-down.js";
export { enemy };

export const shape = defineShape({
  inputs: { health: 100, alarm: false },
  events: { Bored: event(), Hit: event(), Killed: event(), SawPlayer: event(), Shouted: event() },
});
export type Guard = NpcOf<typeof shape>;

export const owner = {};
export function makeMachine() {
  const machine = new FSMSystem<object>();
  machine.addState("Waiting", new State<object>());
  return machine;
}
export const fsm = makeMachine();
fsm.start(owner);

export const world = await createWorld();
world.addFloor();
export const player = world.addActor({ tag: "Player", position: [0, 5] });
export const npc = world.spawn(enemy);
world.runUntil(() => npc.emitted("Attack").length > 0);
