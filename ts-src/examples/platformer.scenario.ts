import { defineScenario } from "puerfsm/testing";
import { platformer } from "./platformer.js";

/** A walker patrols its ledge, sees the player, and follows over a gap and up two platforms, until a jump is too far. */
export default defineScenario({
  name: "Platformer",
  space: "sideView",
  seconds: 36,
  setup(world) {
    const map = world.addMap(`
      .....................4.......5..
      ...................####.....####
      ...............3................
      ..............====..............
      ..W........2....................
      ######..############............
      ######..############............
    `);
    const player = world.addActor({ tag: "Player", body: "kinematic", position: map.at("4") });
    const walker = world.spawn(platformer, { name: "Goblin", body: "rigidbody", position: map.at("W") });

    world.at(4, () => player.jumpTo(map.at("3")));
    world.at(6, () => player.jumpTo(map.at("2")));
    // The player stands for one bite, and then runs.
    const stop = walker.on("Attack", () => {
      stop();
      const leaps = ["3", "4", "5"];
      for (const [i, mark] of leaps.entries())
        world.at(world.time + 0.1 + 1.3 * i, () => player.jumpTo(map.at(mark)));
      world.at(world.time + 9, () => player.disable());
    });
  },
});
