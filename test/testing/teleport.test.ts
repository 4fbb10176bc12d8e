import { Random, Vector3 } from "puerfsm";
import { expect, it } from "vitest";
import { room, typeWith } from "./npcs.js";

it("a cast finds the scenery in the very step after something is moved, added or removed", async () => {
  const world = await room();
  const random = new Random(1);
  const place = () => [random.range(-15, 15), random.range(2, 15)];
  const misses = [];
  const act = (npc) => {
    if (!npc.raycast(new Vector3(0, 3, -5), Vector3.down, 10)) misses.push(world.time);
  };
  world.spawn(typeWith({ act }));
  const actors = [world.addActor({ position: place() })];
  const changes = [
    () => Object.assign(random.pick(actors), { position: place() }),
    () => actors.push(world.addActor({ position: place(), body: random.pick(["none", "rigidbody"]) })),
    () => random.pick(actors).disable(),
    () => random.pick(actors).enable(),
    () => {},
  ];
  for (let i = 0; i < 500; i++) {
    random.pick(changes)();
    world.step();
  }
  expect(misses).toEqual([]);
});
