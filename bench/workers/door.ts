// Opens and shuts a door among 5,000 walls in the headless world. Reports the time of the step that follows.
import { createWorld } from "puerfsm/testing";
import { serve, time } from "./serve.js";

const WALLS = 5000;
const COLUMNS = 71;
const world = await createWorld();
world.addFloor({ size: [300, 300] });
const walls = Array.from({ length: WALLS }, (_, i) => {
  const [x, z] = [i % COLUMNS, Math.floor(i / COLUMNS)].map((index) => 4 * index - 142);
  return world.addWall({ from: [x, z], to: [x + 1.5, z] });
});
const door = walls[Math.floor(COLUMNS ** 2 / 2)];
world.addActor({ body: "agent" });
const firstBake = time(() => world.step()) / 1e6;

await serve(2, () => {
  if (door.active) door.disable();
  else door.enable();
  return { firstBake, door: time(() => world.step()) / 1e6 };
});
