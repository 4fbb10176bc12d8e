import { GoTo, Vector3 } from "puerfsm";
import { createWorld } from "puerfsm/testing";
import { expect, it, onTestFinished } from "vitest";
import { running, SIDE } from "./support.js";

it.each([3, 4, 5, 6, 7])(
  "a walker that is knocked down at %i m/s in a jump does not hang on the far wall",
  async (speed) => {
    const world = await createWorld(SIDE);
    onTestFinished(() => world.dispose());
    world.addMap("######..######\n".repeat(3));
    const npc = world.spawn(
      running(() => new GoTo({ place: new Vector3(11, 2, 0), speed: 4 })),
      { body: "rigidbody", position: [3, 2] },
    );
    world.runUntil(() => npc.position.x > 6);
    npc.motor.impulse(new Vector3(0, -speed, 0));
    let stepsHanging = 0;
    for (let step = 0; step < 100; step++) {
      world.step();
      if (npc.position.y < 1.6 && npc.velocity.magnitude < 0.1) stepsHanging++;
    }
    expect(stepsHanging).toBeLessThan(4);
  },
);
