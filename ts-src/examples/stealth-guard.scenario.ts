import { defineScenario } from "puerfsm/testing";
import { stealthGuard } from "./stealth-guard.js";

/** A thrown stone draws a guard off. The player is then seen, chased, and slips away through a hatch. */
export default defineScenario({
  name: "Stealth guards",
  seconds: 50,
  setup(world) {
    world.addFloor({ size: [44, 36] });
    world.addWall({ from: [-6, 0, 4], to: [8, 0, 4] });
    world.addWall({ from: [8, 0, 4], to: [8, 0, 12] });
    world.addBox({ position: [-12, 0, -8], size: [3, 2, 3] });
    const player = world.addActor({ tag: "Player", position: [4, 0, 8] });

    const waypoints = [world.addMarker([-4, 0, -6]), world.addMarker([6, 0, -6])];
    const guard = world.spawn(stealthGuard, {
      name: "Ada",
      position: [-8, 0, -4],
      yaw: 90,
      params: { Patrol: { path: waypoints } },
    });
    world.spawn(stealthGuard, { name: "Ben", position: [8, 0, -13], yaw: 180 });

    world.at(4, () => world.noise([-3, 0, 0], { kind: "stone" }));
    world.at(12, () =>
      player.walk(
        [
          [-8, 0, 7],
          [-8, 0, -2],
          [-6, 0, -4],
        ],
        { speed: 4 },
      ),
    );
    guard.on("Shouted", () => {
      player.walk(
        [
          [-8, 0, 7],
          [-2, 0, 14],
          [18, 0, 15],
        ],
        { speed: 5.5 },
      );
      world.at(world.time + 7, () => player.disable());
    });
  },
});
