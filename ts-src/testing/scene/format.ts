// What a scene file holds. docs/internals/scene-format.md describes it, and Editor/Export writes it.
import { Quaternion } from "../../math/quaternion.js";
import { Vector3 } from "../../math/vector3.js";
import {
  amount,
  byShape,
  type Check,
  FormatError,
  fail,
  flag,
  length,
  listOf,
  number,
  numbers,
  oneOf,
  optional,
  record,
  text,
  whole,
  withDefault,
} from "./checks.js";

export const FORMAT = "puerfsm-scene";
export const VERSION = 1;

/** Editor/Export/SceneLimits.cs has the same. */
export const LIMITS = {
  megabytes: 100,
  objects: 100_000,
  /** Of all mesh colliders together, with each use of a mesh counted. */
  meshTriangles: 5_000_000,
  navmeshTriangles: 500_000,
} as const;

const [threeNumbers, fourNumbers] = [listOf(number, 3), listOf(number, 4)];
const vector: Check<Vector3> = (value, at) => new Vector3(...threeNumbers(value, at));
const size: Check<Vector3> = (value, at) => new Vector3(...listOf(length, 3)(value, at));
const rotation: Check<Quaternion> = (value = [0, 0, 0, 1], at) => {
  const parts = fourNumbers(value, at);
  if (Math.abs(Math.hypot(...parts) - 1) > 0.01) fail(at, "a rotation", parts.join());
  return new Quaternion(...parts).normalize();
};
const list = <T>(item: Check<T>) => withDefault(listOf(item), []);
const no = withDefault(flag, false);
const yes = withDefault(flag, true);
const area = whole(0, 31);

const collider = byShape({
  box: record({ center: vector, rotation, size, trigger: no }),
  capsule: record({ from: vector, to: vector, radius: length, trigger: no }),
  sphere: record({ center: vector, radius: length, trigger: no }),
  mesh: record({ mesh: text, axes: listOf(vector, 3), convex: no, trigger: no }),
  terrain: record({ terrain: text, trigger: no }),
});

const collider2d = record({ paths: listOf(numbers(2)), open: no, oneWay: no, trigger: no });

const poseMembers = { position: vector, rotation, facing: optional(vector) };
const pose = record(poseMembers);

const link = record({
  kind: withDefault(oneOf("manual", "dropDown", "jumpAcross"), "manual"),
  from: vector,
  to: vector,
  bidirectional: yes,
  area,
  cost: amount,
});

const sceneObject = record({
  path: text,
  ...poseMembers,
  tag: withDefault(text, "Untagged"),
  layer: withDefault(whole(0, 31), 0),
  active: yes,
  team: optional(text),
  rigidbody: no,
  colliders: list(collider),
  colliders2d: list(collider2d),
  obstacle: optional(record({ center: vector, size })),
  links: list(link),
  place: optional(record({ kind: text, slots: listOf(pose) })),
  body: optional(
    record({
      kind: oneOf("agent", "character", "rigidbody", "kinematic", "none"),
      feet: vector,
      radius: optional(length),
      height: optional(length),
      physics: optional(oneOf("3d", "2d")),
      gravity: optional(flag),
      gravityScale: optional(length),
      damping: optional(amount),
    }),
  ),
  npc: optional(
    record({
      type: text,
      components: list(oneOf("NavMeshAgent", "CharacterController", "Rigidbody", "Animator")),
      agent: optional(
        record({ speed: amount, acceleration: amount, angularSpeed: amount, stoppingDistance: amount }),
      ),
      params: withDefault(listOf(text), ["{", "}"]),
      targets: list(text),
    }),
  ),
});

const mesh = record({ id: text, vertices: numbers(3), triangles: numbers(3) });
const terrain = record({ id: text, size, heights: listOf(text), holes: withDefault(numbers(3), []) });
const navmesh = record({
  agent: record({ radius: length, height: length, climb: amount }),
  costs: listOf(amount, 32),
  vertices: numbers(3),
  triangles: numbers(4),
  links: list(link),
});

const scene = record({
  layers: listOf(text, 32),
  tags: listOf(text),
  objects: listOf(sceneObject),
  meshes: list(mesh),
  terrains: list(terrain),
  navmesh: optional(navmesh),
});

export type SceneData = ReturnType<typeof scene>;
export type ObjectData = ReturnType<typeof sceneObject>;
export type PoseData = ReturnType<typeof pose>;
export type ColliderData = ReturnType<typeof collider>;
export type SceneLinkData = ReturnType<typeof link>;
export type MeshData = ReturnType<typeof mesh>;
export type TerrainData = ReturnType<typeof terrain>;
export type NavmeshData = ReturnType<typeof navmesh>;

/** Throws a `FormatError` for a damaged scene, and a `RangeError` for one that is too large. */
export function checkScene(json: { readonly objects?: unknown }): SceneData {
  if (Array.isArray(json.objects)) checkLimit(json.objects.length, LIMITS.objects, "objects");
  const data = scene(json, "");
  for (const [i, { vertices, triangles }] of data.meshes.entries()) {
    if (triangles.length === 0) fail(`meshes[${i}].triangles`, "one triangle or more", triangles);
    checkIndices(triangles, () => vertices.length / 3, `meshes[${i}].triangles`);
  }
  if (data.navmesh) {
    const { vertices, triangles, costs } = data.navmesh;
    checkLimit(triangles.length / 4, LIMITS.navmeshTriangles, "triangles in its navmesh");
    checkIndices(triangles, (i) => (i % 4 === 3 ? costs.length : vertices.length / 3), "navmesh.triangles");
  }
  const counts = new Map(data.meshes.map(({ id, triangles }) => [id, triangles.length / 3]));
  const used = data.objects.flatMap(({ colliders }) => colliders.filter((each) => each.shape === "mesh"));
  const total = used.reduce((sum, each) => sum + (counts.get(each.mesh) ?? 0), 0);
  checkLimit(total, LIMITS.meshTriangles, "triangles in its mesh colliders");
  return data;
}

/** What an id or a path in the file stands for. */
export function lookUp<T>(items: ReadonlyMap<string, T>, key: string, what: string): T {
  const item = items.get(key);
  if (item === undefined) throw new FormatError(`it refers to the ${what} "${key}", which it does not hold`);
  return item;
}

function checkIndices(indices: readonly number[], countAt: (i: number) => number, at: string): void {
  const bad = indices.findIndex((index, i) => !Number.isInteger(index) || index < 0 || index >= countAt(i));
  if (bad >= 0) whole(0, countAt(bad) - 1)(indices[bad], `${at}[${bad}]`);
}

function checkLimit(count: number, limit: number, what: string): void {
  if (count <= limit) return;
  const [has, most] = [count, limit].map((each) => each.toLocaleString("en-US"));
  throw new RangeError(
    `It has ${has} ${what}, and the limit is ${most}. Export a smaller part of the level.`,
  );
}
