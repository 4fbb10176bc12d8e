import { defineScenario, type Point } from "puerfsm/testing";
import { enemy } from "./enemy.js";
import { guard } from "./guard.js";

const CORNERS: Point[] = [
  [-32, 11],
  [-15, 11],
  [-15, -12],
  [-32, -12],
];
const ESCAPE: Point[] = [
  [1, 9],
  [10, -7],
  [17, -12],
];

export default defineScenario({
  name: "The guard and the enemy",
  seconds: 16,
  setup(world) {
    world.addFloor({ size: [76, 34] });
    world.addWall({ from: [24, -17], to: [24, 7], thickness: 1 });

    const player = world.addActor({ tag: "Player", position: [-7, -5] });
    const path = CORNERS.map((corner) => world.addMarker(corner));
    const sentry = world.spawn(guard, { position: [-32, -5], params: { player, path, speed: 5 } });
    const brute = world.spawn(enemy, { position: [33, -11] });

    // The player strolls across the guard's line of sight and outruns it, but only as far as the enemy.
    player.walk([[-7, 13]], { speed: 3 });
    sentry.onEnter((state) => {
      if (state === "ChasingPlayer") player.walk(ESCAPE, { speed: 14 });
    });
    world.at(14.5, () => brute.send("Killed"));
  },
  // The classic guard walks in straight lines, as the original does. So a player can lead it into the wall.
  playtest: { ignore: ({ kind, type }) => kind === "stuck" && type === guard.name },
});
