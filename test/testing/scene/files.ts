// Writes scene files as the exporter would, for the tests that need no C#.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createWorld } from "puerfsm/testing";
import { onTestFinished } from "vitest";
import { idle, takeOver } from "../wire.js";

export const LAYERS = Object.assign(Array(32).fill(""), { 0: "Default", 4: "Water", 9: "Walls" });

export function sceneText(members) {
  return JSON.stringify({
    format: "puerfsm-scene",
    version: 1,
    layers: LAYERS,
    tags: ["Food"],
    objects: [],
    ...members,
  });
}

export function write(content, name = "Level.scene.json") {
  const folder = mkdtempSync(join(tmpdir(), "puerfsm-场景-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export async function emptyWorld(options = {}) {
  const world = await createWorld(options);
  onTestFinished(() => world.dispose());
  return world;
}

export async function load(members, types = [], options = {}) {
  const world = await emptyWorld();
  return { world, scene: world.addScene(write(sceneText(members)), types, options) };
}

/** Loads the scene with an agent in it, through which the test asks and walks. */
export async function loadWithAgent(members, position) {
  const { world, scene } = await load(members);
  const npc = world.spawn(idle, { body: "agent", position });
  const wire = takeOver(world, npc);
  const walk = (goal) => {
    const track = [];
    wire.goTo(goal.x, goal.y, goal.z);
    world.runUntil(() => track.push(npc.position) && npc.position.flatDistanceTo(goal) < 0.2, 90);
    return track;
  };
  return { world, scene, npc, wire, walk, length: (from, to) => wire.ask("PathLength", { from, to }) };
}

export function box(path, center, size, more = {}) {
  return { path, position: center, colliders: [{ shape: "box", center, size }], ...more };
}

/** Each polygon is `[corners, area]`. As in Unity, polygons share no vertices. */
export function navmesh(polygons, more = {}) {
  const vertices = [];
  const triangles = [];
  for (const [corners, area = 0] of polygons) {
    const first = vertices.length / 3;
    vertices.push(...corners.flat());
    for (let i = 2; i < corners.length; i++) triangles.push(first, first + i - 1, first + i, area);
  }
  const costs = Object.assign(Array(32).fill(1), { 2: 2, 3: 10 });
  return { agent: { radius: 0.5, height: 2, climb: 0.75 }, costs, vertices, triangles, ...more };
}

export function rectangle(left, near, right, far, y = 0) {
  return [
    [left, y, near],
    [left, y, far],
    [right, y, far],
    [right, y, near],
  ];
}

/** `heightAt` takes metres from the terrain's corner. */
export function terrain(cells, size, heightAt, holes = []) {
  const heights = Array.from({ length: cells + 1 }, (_, z) => {
    const sample = (x) =>
      Math.round((heightAt((x * size[0]) / cells, (z * size[2]) / cells) / size[1]) * 0xffff);
    return Buffer.from(Uint16Array.from({ length: cells + 1 }, (_, x) => sample(x)).buffer).toString(
      "base64",
    );
  });
  return { id: "Land", size, heights, holes };
}
