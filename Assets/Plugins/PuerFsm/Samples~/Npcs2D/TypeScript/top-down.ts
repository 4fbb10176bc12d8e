import {
  Attack,
  Chase,
  defineChart,
  defineNpc,
  defineShape,
  hearing,
  Investigate,
  Patrol,
  param,
  Search,
  vision,
} from "puerfsm";

// Sizes suit a dungeon whose tiles are one unit wide.
const shape = defineShape({
  params: {
    sightRange: param.number(7, { min: 0 }),
    Patrol: Patrol.params({ speed: 1.5, pause: 1, arriveDistance: 0.2 }),
    Chase: Chase.params({ speed: 3.5, arriveDistance: 0.8, loseAfter: 2.5 }),
    Attack: Attack.params({ range: 1.2 }),
    Search: Search.params({ speed: 2.5, seconds: 6, radius: 3 }),
  },
  sensors: (params) => ({
    eyes: vision({ range: params.sightRange, detectAfter: 0.5, closeRange: 2 }),
    ears: hearing(),
  }),
});

const chart = defineChart(shape, {
  states: {
    Calm: {
      on: { Detected: "Chase", Heard: "Investigate" },
      states: {
        Patrol: { run: Patrol },
        Investigate: { run: Investigate, done: "Patrol" },
        Search: { run: Search, done: "Patrol" },
      },
    },
    Chase: { run: Chase, done: "Attack", on: { TargetLost: "Search" } },
    Attack: { run: Attack, done: "Chase" },
  },
});

/** A dungeon guard in a 2D game. It needs no navmesh: it finds its way round the walls from their colliders. */
export const topDown = defineNpc({ name: "DungeonGuard", space: "topDown", shape, machine: chart });
