// The samples are what the C# exporter wrote for the levels in test/host/Tests/Editor. Never write one again.
import { expect, test } from "vitest";
import { enemy } from "../../../ts-src/examples/enemy.js";
import { guard } from "../../../ts-src/examples/guard.js";
import { platformer } from "../../../ts-src/examples/platformer.js";
import { topDown } from "../../../ts-src/examples/top-down.js";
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

test("a top-down guard goes round the tiles on the navmesh in XY, until a door or a wall shuts the way", async () => {
  const world = await emptyWorld({ space: "topDown" });
  const scene = world.addScene(sample("v1-top-down.scene.json"), [topDown]);
  const npc = scene.npc("Guard");
  expect([npc.yaw, npc.position.z, scene.player.position.x]).toEqual([expect.closeTo(270), 3, 30]);
  expect(world.level().places[0].slots).toEqual([{ position: [1.5, 2, 0], forward: [0, 1, 0] }]);
  expect([world.isClear([2, 1.5], [6, 1.5]), world.isClear([2, 4], [6, 4])]).toEqual([false, true]);
  let highest = 0;
  world.runUntil(() => {
    highest = Math.max(highest, npc.position.y);
    return npc.distanceTo([6.5, 1.5]) < 0.3;
  });
  expect(highest).toBeGreaterThan(3.2);
  const isOpen = () => world.findPath([2, 1.5], [6, 1.5]) !== undefined;
  scene.find("Door").enable();
  expect([isOpen(), world.isClear([2, 4], [6, 4])]).toEqual([false, false]);
  scene.find("Door").disable();
  expect(isOpen()).toBe(true);
  world.addWall({ from: [4.5, 2], to: [4.5, 6] });
  expect(isOpen()).toBe(false);
  expect(world.logs).toEqual([]);
});

test("a side-view walker stands on a composite, and the player jumps through a one-way platform", async () => {
  const world = await emptyWorld({ space: "sideView" });
  const scene = world.addScene(sample("v1-side-view.scene.json"), [platformer]);
  const { player } = scene;
  world.run(0.5);
  expect([scene.npc("Goblin").position.y, player.position.y]).toEqual([
    expect.closeTo(1.5, 1),
    expect.closeTo(1, 1),
  ]);
  player.jump(2.5);
  world.run(2);
  expect(player.position.y).toBeCloseTo(3, 1);
  expect(world.logs).toEqual([]);
});

test("a 2D scene in a 3D world asks for the space, also without its NPCs", async () => {
  const world = await emptyWorld();
  const file = sample("v1-top-down.scene.json");
  expect(() => world.addScene(file, [topDown])).toThrow('the option space: "topDown"');
  expect(() => world.addScene(file, [], { leaveOut: ["DungeonGuard"] })).toThrow(
    'no colliders for a world whose space is "3d"',
  );
});
