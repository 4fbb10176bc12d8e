import {
  Attack,
  Chase,
  defineChart,
  defineNpc,
  defineShape,
  hearing,
  Patrol,
  Vector3,
  vision,
} from "puerfsm";

// v1-lookout.pfrec and v1-brute.pfrec were recorded from these types, with version 1 of the wire.
const shape = defineShape({ sensors: { eyes: vision({ range: 12, angle: 360 }), ears: hearing() } });
const path = [new Vector3(3, 0, 3), new Vector3(-3, 0, 0)];

export const lookout = defineNpc({
  name: "Lookout",
  shape,
  machine: defineChart(shape, {
    states: {
      Patrol: { run: () => new Patrol({ path }), on: { Detected: "Alarm" } },
      Alarm: { on: { LostSight: "Listen" } },
      Listen: { on: { Heard: "Patrol" } },
    },
  }),
});

export const brute = defineNpc({
  name: "Brute",
  shape,
  machine: defineChart(shape, {
    states: {
      Wait: { on: { Detected: "Chase" } },
      Chase: { run: Chase, done: "Attack" },
      Attack: { run: Attack },
    },
  }),
});
