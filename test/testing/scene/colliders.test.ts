import { Quaternion } from "puerfsm";
import { expect, test } from "vitest";
import { idle, v } from "../wire.js";
import { box, load, terrain } from "./files.js";

const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
/** A floor that rises from y = 0 at x = 0 to y = 1 at x = 2, and the wall under its high end. */
const WEDGE = {
  id: "Wedge",
  vertices: [0, 0, -1, 0, 0, 1, 2, 1, 1, 2, 1, -1, 2, 0, 1, 2, 0, -1],
  triangles: [0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5],
};

async function withRays(members) {
  const { world, scene } = await load(members);
  const self = world.addMarker([0, 100, 0]);
  const cast = (origin, direction, layers = -1) =>
    world.host.environment.cast(self, { origin, direction, range: 100, radius: 0, layers });
  return { world, scene, self, cast, top: (x, z) => cast(v(x, 50, z), v(0, -1, 0))?.point.y };
}

test("each kind of collider is where the file has it", async () => {
  const { x, y, z, w } = Quaternion.euler(0, 0, 45);
  const at = (path, position, collider) => ({ path, position, colliders: [collider] });
  const { top } = await withRays({
    meshes: [WEDGE],
    objects: [
      at("Box", [0, 0, 0], { shape: "box", center: [0, 1, 0], size: [2, 2, 2], rotation: [x, y, z, w] }),
      at("Ball", [10, 0, 0], { shape: "sphere", center: [10, 1, 0], radius: 2 }),
      at("Log", [20, 0, 0], { shape: "capsule", from: [20, 1, -3], to: [20, 1, 3], radius: 0.5 }),
      at("Ramp", [30, 0, 0], { shape: "mesh", mesh: "Wedge", axes: AXES }),
      at("Mirrored", [40, 0, 0], {
        shape: "mesh",
        mesh: "Wedge",
        convex: true,
        axes: [[-2, 0, 0], [0, 3, 0], AXES[2]],
      }),
    ],
  });
  const tops = [top(0, 0), top(10, 0), top(20, 2.9), top(31, 0), top(38, 0)];
  expect(tops).toEqual([1 + Math.SQRT2, 3, 1.5, 0.5, 1.5].map((height) => expect.closeTo(height, 2)));
  expect(top(41, 0)).toBeUndefined();
});

test("a flat mesh that is marked convex still collides", async () => {
  const objects = [
    {
      path: "Plane",
      position: [0, 2, 0],
      colliders: [{ shape: "mesh", mesh: "Flat", convex: true, axes: AXES }],
    },
  ];
  const meshes = [{ id: "Flat", vertices: [0, 0, 0, 0, 0, 4, 4, 0, 0], triangles: [0, 1, 2] }];
  expect((await withRays({ objects, meshes })).top(1, 1)).toBeCloseTo(2);
});

test("a body stands on a terrain, and falls through its hole", async () => {
  const slope = (x, z) => x / 10 + z / 40;
  const holes = [100, 101, 102, 103].flatMap((row) => [row, 10, 4]);
  const { world, top } = await withRays({
    objects: [{ path: "Land", position: [-64, 5, 0], colliders: [{ shape: "terrain", terrain: "Land" }] }],
    terrains: [terrain(128, [128, 20, 256], slope, holes)],
  });
  for (const [x, z] of [
    [3.3, 7.1],
    [100.2, 30.4],
    [20.5, 200.2],
  ])
    expect(top(x - 64, z)).toBeCloseTo(5 + slope(x, z), 2);
  const standing = world.addActor({ body: "character", position: [0, 14, 40] });
  const falling = world.addActor({ body: "rigidbody", position: [-52, 14, 204] });
  world.run(3);
  expect(standing.position.y).toBeCloseTo(5 + slope(64, 40), 0);
  expect(falling.position.y).toBeLessThan(0);
});

test("a tagged object is found once by its children's colliders, each on its own layer", async () => {
  const objects = [
    { path: "Hay", position: [0, 0, 0], tag: "Food" },
    box("Hay/Left", [-1, 0, 0], [1, 1, 1]),
    box("Hay/Right", [1, 0, 0], [1, 1, 1], { layer: 9 }),
  ];
  const { world, scene, self, cast } = await withRays({ objects });
  const near = () => world.host.environment.overlap(self, v(0, 0, 0), 3, -1);
  expect(near()).toEqual([scene.find("Hay")]);
  expect(cast(v(-5, 0, 0), v(1, 0, 0), 1 << 9).point.x).toBeCloseTo(0.5);
  scene.find("Left").disable();
  expect(world.host.environment.radius(scene.find("Hay"))).toBe(0.5);
  scene.find("Right").destroy();
  expect(near()).toEqual([]);
});

test("a trigger blocks nothing, and reports what passes through it", async () => {
  const trigger = {
    path: "Zone",
    position: [0, 0, 3],
    colliders: [{ shape: "sphere", center: [0, 1, 3], radius: 1, trigger: true }],
  };
  const { world, scene, top } = await withRays({ objects: [trigger] });
  const entered = [];
  world.environment.physics.triggers.set(scene.find("Zone"), (actor, isIn) =>
    entered.push([actor.name, isIn]),
  );
  expect(top(0, 3)).toBeUndefined();
  world.spawn(idle, { name: "Walker" }).walk([[0, 8]]);
  world.run(3);
  expect(entered).toEqual([
    ["Walker", true],
    ["Walker", false],
  ]);
});

test("the map shows a large mesh as its floor and its walls, and follows an object that moves", async () => {
  const axes = [
    [5, 0, 0],
    [0, 2, 0],
    [0, 0, 5],
  ];
  const objects = [
    { path: "Hall", position: [0, 0, 0], colliders: [{ shape: "mesh", mesh: "Wedge", axes }] },
    box("Crate", [0, 1, 0], [2, 2, 2]),
  ];
  const { world, scene } = await load({ objects, meshes: [WEDGE] });
  scene.find("Crate").position = [20, 1, 0];
  const spans = world.level().solids.map(({ kind, name, corners }) => {
    const xs = corners.map(([x]) => x);
    return [name, kind, Math.min(...xs), Math.max(...xs)];
  });
  expect(spans).toEqual([
    ["Hall", "floor", 0, 10],
    ["Hall", "wall", 9.95, 10.05],
    ["Crate", "wall", 19, 21],
  ]);
});
