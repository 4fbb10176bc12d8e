import { Chase, defineChart, defineNpc, defineShape, Patrol, param } from "puerfsm";

const shape = defineShape({ params: { player: param.entity() } });
const typeOf = (name, run) =>
  defineNpc({ name, shape, space: "sideView", machine: defineChart(shape, { states: { Main: { run } } }) });

export const patroller = typeOf("Patroller", () => new Patrol({ speed: 3 }));
export const chaser = typeOf("Chaser", () => new Chase({ target: (npc) => npc.params.player }));
