import { defineScenario } from "puerfsm/testing";
import { topDown } from "./top-down.js";

/** A guard spots the player, and chases them through two doors. They get out by the stairs, and the guard searches. */
export default defineScenario({
  name: "Dungeon guard",
  space: "topDown",
  navmesh: false,
  seconds: 34,
  setup(world) {
    const map = world.addMap(`
      ###################
      #.......#.........#
      #.1...2.#..c....d.#
      #.......#....##...#
      #.......#....##...#
      #.4...3.#.......S.#
      #.......###.#######
      ####.####.........#
      #...a......b..##..#
      #.P...........##..#
      ###################
    `);
    const player = world.addActor({ tag: "Player", body: "rigidbody", position: map.at("P") });
    world.spawn(topDown, {
      name: "Guard",
      body: "rigidbody",
      position: map.at("1"),
      damping: 10,
      yaw: 90,
      params: { Patrol: { path: map.route("2341") } },
    });

    world.at(4, () => player.walk(map.route("a"), { speed: 2 }));
    // The guard follows the player's footsteps while the walls hide them.
    world.at(5.6, () => player.walk(map.route("bcdS"), { speed: 4 }));
    for (let time = 5.6; time < 10.6; time += 0.4)
      world.at(time, () => world.noise(player, { range: 14, source: player }));
    world.at(10.9, () => player.disable());
  },
});
