import { mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { runScenario } from "puerfsm/testing";
import { expect, onTestFinished, test } from "vitest";
import { readScene, sceneFiles } from "../../../ts-src/testing/scene/file.js";
import { importFile } from "../../../ts-src/tools/sim/load.js";
import { box, emptyWorld, navmesh, rectangle, sceneText, terrain, write } from "./files.js";

const crate = box("Crate", [0, 0, 0], [1, 1, 1]);
const good = JSON.stringify(JSON.parse(sceneText({ objects: [crate] })), null, 1);
const withCrate = (more) => sceneText({ objects: [{ ...crate, ...more }] });
const floor = navmesh([[rectangle(0, 0, 1, 1)]]);

test.each([
  ["a byte order mark", `\ufeff${good}`],
  ["Windows line ends", good.replaceAll("\n", "\r\n")],
  ["members of a later release", withCrate({ colour: "red" })],
])("a file with %s reads the same", async (_, text) => {
  expect((await emptyWorld()).addScene(pathToFileURL(write(text))).find("Crate").name).toBe("Crate");
});

test.each(
  [
    ["", "It is damaged: it is empty. Export it again"],
    [good.slice(0, 200), "It is damaged: it is not JSON"],
    [
      "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n",
      'Git LFS pointer to the file. Run "git lfs pull".',
    ],
    [good.replace("\n", "\n<<<<<<< HEAD\n"), "merge conflict, from line 2"],
    [Buffer.from(`\ufeff${good}`, "utf16le"), "It is not UTF-8 text"],
    ["%YAML 1.1\n", "Unity's own file"],
    ["null", "not a scene that puerfsm exported"],
    [sceneText({ version: 2 }), "It has version 2, and this puerfsm reads version 1. Update puerfsm."],
    [
      withCrate({ position: [0, "1,5", 0] }),
      'objects[0].position[1] must be a number within ±10000000, not "1,5"',
    ],
    [withCrate({ position: undefined }), "objects[0].position is missing"],
    [withCrate({ colliders: [{ shape: "cone" }] }), "objects[0].colliders[0].shape must be one of box"],
    [withCrate({ path: "Lost/Crate" }), 'it refers to the object "Lost", which it does not hold'],
    [withCrate({ colliders: [{ shape: "terrain", terrain: "Lost" }] }), 'it refers to the terrain "Lost"'],
    [sceneText({ objects: [crate, crate] }), 'two objects have the path "Crate"'],
    [
      sceneText({ navmesh: { ...floor, triangles: [0, 1, 4, 0] } }),
      "navmesh.triangles[2] must be a whole number from 0 to 3, not 4",
    ],
    [
      sceneText({ terrains: [{ ...terrain(2, [1, 1, 1], () => 0), heights: ["AA", "AA"] }] }),
      "do not make a whole square",
    ],
    [
      sceneText({ navmesh: navmesh([[rectangle(0, 0, 9e6, 9e6)]]) }),
      "Its navmesh is 9000000 m across, and the limit is 1400 m.",
    ],
    [sceneText({ objects: Array(100_001).fill(0) }), "It has 100,001 objects, and the limit is 100,000."],
  ].map(([content, message]) => ({ content, message })),
)("a bad file says: $message", async ({ content, message }) => {
  const file = write(content);
  const world = await emptyWorld();
  expect(() => world.addScene(file)).toThrow(`Cannot load the scene ${file}. `);
  expect(() => world.addScene(file)).toThrow(message);
});

test("a file that is too large is refused unread, and a missing one suggests its neighbour", () => {
  const file = write(good);
  expect(() => readScene(join(dirname(file), "Levle.scene.json"))).toThrow(
    'Did you mean "Level.scene.json"?',
  );
  truncateSync(file, 100_000_001);
  expect(() => readScene(file)).toThrow("It is larger than 100 MB.");
});

test("a file is read once, and again when it has changed", () => {
  const file = write(good);
  const first = readScene(file);
  expect(readScene(file)).toBe(first);
  writeFileSync(file, withCrate({ path: "Barrel" }));
  expect([...readScene(file).objects.keys()]).toEqual(["Barrel"]);
});

test("a bundled scenario's relative path starts at its own workspace, wherever the command runs", async () => {
  const workspace = dirname(write(good));
  onTestFinished(() => void delete sceneFiles.scenarioFolder);
  writeFileSync(join(workspace, "package.json"), "{}");
  mkdirSync(join(workspace, "src"));
  const file = join(workspace, "src/level.scenario.ts");
  writeFileSync(
    file,
    'export default { name: "Level", seconds: 0.1, setup: (world) => world.addScene("Level.scene.json") };',
  );
  const run = await runScenario((await importFile(file)).exports.default);
  expect(run.level.solids).toMatchObject([{ name: "Crate" }]);
});
