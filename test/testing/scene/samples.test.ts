// The samples are what the C# exporter wrote for the levels in test/host/Tests/Editor. Never write one again.
import { expect, test } from "vitest";
import { enemy } from "../../../ts-src/examples/enemy.js";
import { guard } from "../../../ts-src/examples/guard.js";
import { emptyWorld } from "./files.js";

const sample = (name) => new URL(`samples/${name}`, import.meta.url);

async function yard() {
  const world = await emptyWorld();
  return { world, scene: world.addScene(sample("v1.scene.json"), [guard, enemy]) };
}

test("version 1 loads whole", async () => {
  const { world, scene } = await yard();
  const self = scene.npc("Guard", guard);
  const down = (x, z) => world.host.environment.ground(self, scene.player.position.set(x, 20, z), 50, -1);
  expect([20 - down(-14, 0), 20 - down(0, 30)]).toEqual([expect.closeTo(0.5, 2), expect.closeTo(3, 2)]);
  expect(down(-10.5, 32.5)).toBeUndefined();
  expect([scene.player.team, scene.find("Wall").layer, scene.find("Door").active]).toEqual([
    "Heroes",
    "Walls",
    false,
  ]);
  expect(scene.tagged("Food")).toEqual([scene.find("Bush")]);
  expect(world.level().places).toEqual([
    { name: "Bed", kind: "Bed", slots: [{ position: [1, 0, -8], forward: [-1, 0, 0] }] },
  ]);
  world.step();
  const { player, path, speed } = self.script.params;
  expect([player.name, path.map(({ position }) => position.x), speed]).toEqual(["Player", [3, -3], 2.5]);
  expect(scene.npc("Enemy").motor.defaults.acceleration).toBe(20);
  expect(world.findPath([0, -5], [16, 0]).map(({ x }) => x)).toEqual([0, 9.5, 13.5, 16]);
  scene.find("Door").enable();
  expect(world.nearestPoint([8, -5], 0.5)).toBeUndefined();
  expect(world.logs).toEqual([]);
});

test("its enemy walks round the wall to the player, alike in every world that shares the file", async () => {
  const tracks = [];
  for (const { world, scene } of [await yard(), await yard()]) {
    const [npc, track] = [scene.npc("Enemy"), []];
    world.runUntil(() => track.push(npc.position.x) && npc.is("Attack"));
    tracks.push(track);
    world.dispose();
  }
  expect(Math.max(...tracks[0])).toBeGreaterThan(6.4);
  expect(tracks[1]).toEqual(tracks[0]);
});
