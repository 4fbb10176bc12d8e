import {
  Attack,
  Chase,
  defineChart,
  defineNpc,
  defineShape,
  proximity,
  Search,
  State,
  Vector3,
  vision,
  Wander,
} from "puerfsm";
import { defineScenario } from "puerfsm/testing";

const YARD = `
  ############
  #N.......1.#
  #..##......#
  #..##..##..#
  #......##..#
  #2.........#
  #####.######
  #..........#
  #3......P..#
  ############
`;

export const GORGE = `
  ###########
  #N..~~....#
  #...~~....#
  #...~~..P.#
  #.........#
  ###########
`;

export function scenario(
  name,
  config,
  { map: text = YARD, body = "agent", count = 1, options = () => ({}), playtest = undefined } = {},
) {
  const type = defineNpc({ name, ...config });
  return defineScenario({
    name,
    seconds: 10,
    setup(world) {
      const map = world.addMap(text);
      const player = world.addActor({ tag: "Player", position: map.at("P") });
      const npcs = Array.from({ length: count }, (_, i) =>
        world.spawn(type, {
          body,
          position: map.at("N").add(new Vector3(1.5 * i, 0, 0)),
          ...options(map, player),
        }),
      );
      return { npcs, player };
    },
    playtest,
  });
}

export const chartOf = (parts, config) => {
  const shape = defineShape(parts);
  return { shape, machine: defineChart(shape, typeof config === "function" ? config(shape) : config) };
};
export const acting = (act) => () => Object.assign(new State(), { act });
export const eyes = () => ({ eyes: vision({ range: 12 }) });
export const near = (range) => ({ nose: proximity({ range }) });
export const smells = (npc) => npc.sensors.nose.nearest !== undefined;
/** The states of the README's orc. */
export const HUNT = {
  Wander: { run: Wander, on: { Detected: "Chase" } },
  Chase: { run: Chase, done: "Attack", on: { TargetLost: "Search" } },
  Attack: { run: Attack, done: "Chase" },
  Search: { run: Search, done: "Wander", on: { Detected: "Chase" } },
};

/** A story in which each move is `[at, do, fields]`. The player and the NPC need no names. */
export function storyOf(npc, seconds, ...moves) {
  return {
    seed: 1,
    seconds,
    moves: moves.map(([at, kind, fields]) => ({ at, do: kind, ...defaultsOf(kind, npc), ...fields })),
  };
}

function defaultsOf(kind, npc) {
  if (/^(send|setInput|failAction|disable)$/.test(kind)) return { npc };
  if (/^(approach|circle|run|hide|standOnGoal)$/.test(kind))
    return { player: "Player", npc, speed: 6, distance: 2 };
  return /^(saveAndLoad|reload|rewind|skipHours|own)$/.test(kind) ? {} : { player: "Player", speed: 6 };
}
