import {
  Attack,
  Chase,
  Death,
  defineChart,
  defineNpc,
  defineShape,
  event,
  Hit,
  Patrol,
  ReturnHome,
  Search,
  vision,
} from "puerfsm";

const shape = defineShape({
  params: {
    // With no path, it walks from one end of its platform to the other.
    Patrol: Patrol.params({ speed: 1.5, pause: 0.6 }),
    Chase: Chase.params({ speed: 4, arriveDistance: 1, loseAfter: 4 }),
    Bite: Attack.params({ range: 1.5, windUp: 0.3, cooldown: 0.8 }),
    Search: Search.params({ radius: 3, seconds: 4, speed: 2 }),
  },
  sensors: { eyes: vision({ range: 9, angle: 200, detectAfter: 0.3 }) },
  events: { Hurt: event(), Killed: event() },
});

const chart = defineChart(shape, {
  any: { Killed: { to: "Dead", force: true }, Hurt: { to: "Stagger", push: true, force: true } },
  states: {
    Patrol: { run: Patrol, on: { Detected: "Chase" } },
    // Where no jump leads to the player, it comes as near as it can, and waits there.
    Chase: {
      run: Chase,
      on: { Arrived: "Bite", TargetLost: "Search", NoTarget: "Return" },
    },
    Bite: { run: Attack, on: { TargetEscaped: "Chase", TargetLost: "Search", NoTarget: "Return" } },
    Search: { run: Search, on: { Detected: "Chase" }, done: "Return" },
    // If no way leads home, it patrols the platform that it is on.
    Return: { run: ReturnHome, on: { Detected: "Chase" }, done: "Patrol" },
    Stagger: { run: Hit },
    Dead: { run: Death, final: true },
  },
});

/** Patrols a ledge in a side-view game, and jumps from platform to platform after the player. */
export const platformer = defineNpc({
  name: "Platformer",
  shape,
  machine: chart,
  space: "sideView",
  navigation: { jumpHeight: 2, jumpDistance: 3 },
});
