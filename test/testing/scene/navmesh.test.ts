import { Quaternion, Random } from "puerfsm";
import { expect, test } from "vitest";
import { v } from "../wire.js";
import { box, emptyWorld, load, loadWithAgent, navmesh, rectangle, terrain } from "./files.js";

test("agents keep to Unity's navmesh, though the floor is wider", async () => {
  const corridor = navmesh([[rectangle(0, 0, 0.2, 10)], [rectangle(0, 10, 10, 10.2)]]);
  const objects = [box("Floor", [0, -0.5, 0], [50, 1, 50])];
  const { walk, length } = await loadWithAgent({ objects, navmesh: corridor }, [0.1, 0]);
  expect(length(v(0.2, 0, 0), v(10, 0, 10))).toBeCloseTo(19.8, 2);
  expect(walk(v(10, 0, 10.1)).filter(({ x, z }) => x > 0.21 && z < 9.99)).toEqual([]);
});

test.each([1, 2, 3, 4, 5, 6])(
  "a turned floor of uneven pieces is one, across tiles (seed %i)",
  async (seed) => {
    const random = new Random(seed);
    const pieces = (left, near, right, far, depth) => {
      if (depth === 0) return [rectangle(left, near, right, far)];
      const share = random.range(0.25, 0.75);
      const [x, z] = [left + (right - left) * share, near + (far - near) * share];
      return right - left > far - near
        ? [...pieces(left, near, x, far, depth - 1), ...pieces(x, near, right, far, depth - 1)]
        : [...pieces(left, near, right, z, depth - 1), ...pieces(left, z, right, far, depth - 1)];
    };
    const turn = Quaternion.euler(0, seed === 1 ? 0 : random.range(0, 90), 0);
    const stored = ([x, y, z]) =>
      Object.values(turn.rotate(v(x, y, z))).map((metres) => Number(metres.toFixed(4)));
    const polygons = pieces(-40, -40, 40, 40, 6).map((corners) => [corners.map(stored)]);
    const { world, npc, length, walk } = await loadWithAgent({ navmesh: navmesh(polygons) }, [0, 0]);
    const area = world.level().navmesh.map((corners) => corners.map(([x, y, z]) => v(x, y, z)));
    expect(area.reduce((sum, [a, b, c]) => sum + b.minus(a).cross(c.minus(a)).y / 2, 0)).toBeCloseTo(
      6400,
      -0.5,
    );
    const place = () => turn.rotate(v(random.range(-39, 39), 0, random.range(-39, 39)));
    const detours = Array.from({ length: 150 }, () => {
      const [from, to] = [place(), place()];
      return length(from, to) - from.distanceTo(to);
    });
    expect(Math.max(...detours)).toBeLessThan(0.05);
    const goal = place();
    const straight = npc.distanceTo(goal);
    expect(walk(goal).length * 0.02 * 3.5).toBeLessThan(straight * 1.1 + 3);
  },
);

test("two storeys stay apart, and a ramp joins them", async () => {
  const ramp = [
    [10, 0, 0],
    [10, 0, 2],
    [20, 2, 2],
    [20, 2, 0],
  ];
  const back = [
    [10, 4, 8],
    [10, 4, 10],
    [20, 2, 10],
    [20, 2, 8],
  ];
  const floors = [
    rectangle(0, 0, 10, 10),
    rectangle(0, 0, 10, 10, 4),
    ramp,
    rectangle(20, 0, 22, 10, 2),
    back,
  ];
  const { length, walk } = await loadWithAgent({ navmesh: navmesh(floors.map((each) => [each])) }, [5, 5]);
  expect(length(v(5, 0, 5), v(5, 4, 5))).toBeGreaterThan(35);
  expect(walk(v(12, 3.6, 9)).at(-1).y).toBeCloseTo(3.6, 1);
});

test("an agent walks over a hill that the navmesh's corners do not show, and not on the slab under it", async () => {
  const hill = (x, z) => 6 * Math.exp(-((x - 32) ** 2 + (z - 32) ** 2) / 150);
  const { walk, wire } = await loadWithAgent(
    {
      objects: [
        { path: "Land", position: [0, 0, 0], colliders: [{ shape: "terrain", terrain: "Land" }] },
        box("Slab", [32, -0.5, 32], [64, 1, 64]),
      ],
      terrains: [terrain(64, [64, 10, 64], hill)],
      navmesh: navmesh([[rectangle(1, 1, 63, 63)]]),
    },
    [3, 30],
  );
  const errors = walk(v(60, 0, 34)).map(({ x, y, z }) => Math.abs(y - hill(x, z)));
  expect(Math.max(...errors)).toBeLessThan(0.35);
  expect(wire.ask("NavPoint", { position: v(32, 6, 32), range: 1 }).y).toBeCloseTo(6, 0);
});

test("paths go round a costly area of the bake, and one that the test adds", async () => {
  const pieces = [
    [rectangle(-10, -2, -3, 2)],
    [rectangle(-3, -2, 3, 2), 3],
    [rectangle(3, -2, 10, 2)],
    [rectangle(-10, 2, 10, 20)],
  ];
  const { world, walk, length } = await loadWithAgent({ navmesh: navmesh(pieces) }, [-8, 0]);
  expect(walk(v(8, 0, 0)).filter(({ x, z }) => Math.abs(x) < 2.9 && z < 1.9)).toEqual([]);
  world.addArea({ position: [0, 12], size: [4, 4], cost: 20 });
  expect(length(v(-8, 0, 12), v(8, 0, 12))).toSatisfy((metres) => metres > 16.6 && metres < 17.3);
});

test("a carving door shuts the way until its parent is disabled, and a wall that the test adds cuts it too", async () => {
  const objects = [
    { path: "Gate", position: [0, 0, 0] },
    box("Gate/Door", [0, 1, 0], [4, 2, 0.2], { obstacle: { center: [0, 1, 0], size: [4, 2, 0.2] } }),
  ];
  const { world, scene, length, walk } = await loadWithAgent(
    { objects, navmesh: navmesh([[rectangle(-2, -10, 2, 10)]]) },
    [0, -8],
  );
  const through = () => length(v(0, 0, -8), v(0, 0, 8));
  expect(through()).toBeUndefined();
  scene.find("Gate").disable();
  expect(through()).toBeCloseTo(16);
  scene.find("Gate").enable();
  expect(through()).toBeUndefined();
  scene.find("Door").position = [-2, 1, 0];
  expect(through()).toBeGreaterThan(16.01);
  walk(v(0, 0, 8));
  world.addWall({ from: [-3, 4], to: [3, 4] });
  expect(through()).toBeUndefined();
});

test("links join islands in different tiles, one way or both, while they are enabled", async () => {
  const islands = [[rectangle(10, 0, 22, 4, 2)], [rectangle(26, 0, 40, 4)]];
  const drop = { kind: "dropDown", from: [22, 2, 1], to: [26, 0, 1], bidirectional: false, area: 2, cost: 2 };
  const objects = [
    { path: "Ladder", position: [24, 0, 3], links: [{ from: [22, 2, 3], to: [26, 0, 3], area: 0, cost: 1 }] },
  ];
  const { scene, length } = await loadWithAgent(
    { objects, navmesh: navmesh(islands, { links: [drop] }) },
    [30, 2],
  );
  const [high, low] = [v(12, 2, 3), v(36, 0, 3)];
  expect(length(low, high)).toBeCloseTo(20 + Math.hypot(4, 2), 2);
  scene.find("Ladder").disable();
  expect([length(high, low) > 0, length(low, high)]).toEqual([true, undefined]);
});

test.each([1, 2])(
  "Recast's own triangles, shifted against the tiles, give the paths of their bake (seed %i)",
  async (seed) => {
    const random = new Random(seed);
    const place = () => v(random.range(-34, 34), 0, random.range(-34, 34));
    const baked = await emptyWorld();
    baked.addFloor({ size: [70, 70] });
    for (let i = 0; i < 60; i++)
      baked.addBox({
        position: place(),
        size: [random.range(1, 9), 3, random.range(1, 4)],
        yaw: random.range(0, 180),
      });
    const ends = Array.from({ length: 200 }, () => baked.nearestPoint(place(), 2)).filter(
      (point) => point?.y < 1,
    );
    const shift = v(7.31, 0, -11.17);
    const triangles = baked
      .level()
      .navmesh.map((corners) => [corners.map(([x, y, z]) => [x + shift.x, y, z + shift.z])]);
    const { world } = await load({ navmesh: navmesh(triangles) });
    const lengthOf = (path) =>
      path?.reduce((sum, corner, i) => sum + corner.distanceTo(path[i - 1] ?? corner), 0);
    const pairs = ends
      .slice(1)
      .map((to, i) =>
        [baked.findPath(ends[i], to), world.findPath(ends[i].plus(shift), to.plus(shift))].map(lengthOf),
      );
    expect(pairs.filter(([own, loaded]) => (own === undefined) !== (loaded === undefined))).toEqual([]);
    const total = (side) => pairs.reduce((sum, pair) => sum + (pair[side] ?? 0), 0);
    expect(total(1) / total(0)).toBeCloseTo(1, 1);
  },
);
