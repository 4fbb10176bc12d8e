import { defineChart, defineNpc, defineShape, State, Vector3 } from "puerfsm";

const shape = defineShape({ params: { metres: 0 } });

class Ram extends State {
  act(npc) {
    npc.body.moveTowards(npc.home.plus(Vector3.forward.times(npc.params.metres)), 3);
  }
}

export const rammer = defineNpc({
  name: "Rammer",
  shape,
  machine: defineChart(shape, { states: { Ram: { run: Ram } } }),
});

const turn = (to) => ({ always: { when: () => true, for: 0.1, to } });

export const ditherer = defineNpc({
  name: "Ditherer",
  shape,
  machine: defineChart(shape, { states: { Left: turn("Right"), Right: turn("Left") } }),
});
