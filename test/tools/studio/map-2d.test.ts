import { vision } from "puerfsm";
import { createWorld, runScenario } from "puerfsm/testing";
import { expect, onTestFinished, test } from "vitest";
import { drawRun } from "../../../ts-src/tools/sim/picture/picture.js";
import { View } from "../../../ts-src/tools/sim/picture/view.js";
import { levelAt, momentAt } from "../../../ts-src/tools/studio/page/moment.js";
import { levelOn, shownPlane } from "../../../ts-src/tools/studio/page/plane.js";
import { sightFrom } from "../../../ts-src/tools/studio/page/sight.js";
import { dragTo } from "../../../ts-src/tools/studio/sources/drag.js";
import { RunCapture } from "../../../ts-src/tools/studio/sources/run-capture.js";
import { levelMessage } from "../../../ts-src/tools/studio/sources/world-info.js";
import { typeWith } from "../../testing/npcs.js";
import { historyOf, watchedWorld } from "./watched.js";

const watcher = (space) =>
  typeWith({}, { space, shape: { sensors: { eyes: vision({ range: 9, tag: "Player" }) } } });

test("scripts alone report a 2D NPC, what it sees and a noise in XY, as from Unity or a recording", async () => {
  const { world, texts, watch } = await watchedWorld({ space: "topDown" });
  world.spawn(watcher("topDown"), { position: [1, 2, 30], yaw: 90 });
  world.addActor({ tag: "Player", position: [5, 3, -7] });
  watch();
  world.run(0.1);
  world.noise([4, 6]);
  world.run(0.1);
  const history = historyOf(texts);
  const { bodies, figures } = momentAt(history, history.end, "xy");
  expect(bodies).toMatchObject([{ x: 1, z: 2, yaw: 90, span: { kind: { space: "topDown" } } }]);
  expect(bodies[0].marks).toContainEqual(["sees", 5, 3]);
  expect(figures).toMatchObject([{ name: "Player", x: 5, z: 3 }]);
  expect(history.noises[0].noise).toEqual([4, 0, 10, "", 6]);
  expect(shownPlane(bodies[0].span, undefined)).toBe("xy");
  expect(momentAt(history, history.end, "xz")).toMatchObject({ bodies: [], elsewhere: 1 });
});

test("a side-view run has bodies at their centres, a lift that moves, and a picture that leaves out a fall for ever", async () => {
  const capture = new RunCapture();
  const run = await runScenario(
    capture.capturing({
      name: "Ledge",
      space: "sideView",
      seconds: 4,
      setup(world) {
        const map = world.addMap("..==.\n.N..P\n####.");
        world.spawn(watcher("sideView"), { position: map.at("N"), yaw: 270 });
        world.addPlatform({ name: "Lift", position: [-2, 0], width: 1 }).walk([[-2, 1]], { speed: 0.5 });
        world.addActor({ tag: "Player", body: "kinematic", position: map.at("P") });
      },
    }),
  );
  const { bodies, figures } = momentAt(historyOf(capture.messages), 0, "xy");
  expect(bodies).toMatchObject([{ x: 1, z: 0.45, yaw: 270 }]);
  expect(figures).toMatchObject([{ x: 4, z: 0.45 }]);
  const level = JSON.parse(levelMessage(run.level));
  expect(shownPlane(undefined, level)).toBe("xy");
  const { solids } = levelAt(levelOn("xy", level), momentAt(historyOf(capture.messages), 1.05, "xy"));
  expect(solids).toMatchObject([
    { kind: "wall", outline: [-0.5, -1, 3.5, -1, 3.5, 0, -0.5, 0] },
    { kind: "platform", outline: [1.5, 1.75, 3.5, 1.75, 3.5, 2, 1.5, 2] },
    { name: "Lift" },
  ]);
  expect(solids[2].outline[5]).toBeCloseTo(0.525, 1);
  const view = new View(run, { x: 0, y: 0 }, 1000);
  expect(view.scale).toBeGreaterThan(50);
  expect(view.spot([0, 0, 0]).y - view.spot([0, 1, 9]).y).toBeCloseTo(view.scale);
  expect(drawRun(run)).toMatch(/\+Y ↑.*class="ground".*class="one-way"/s);
});

test.each([
  { space: "topDown", text: "N#G\n...", passes: ({ x, z }) => Math.abs(x - 1) < 1 && z < 0.3 },
  { space: "sideView", text: "N...G\n##.##", passes: ({ x, z }) => Math.abs(x - 2) < 0.3 && z > 0.6 },
])("the map has the route that scripts have found in $space", async ({ space, text, passes }) => {
  const { world, texts, watch } = await watchedWorld({ space, navmesh: false });
  const map = world.addMap(text);
  if (space === "topDown") world.addWall({ from: [1, 1], to: [1, 9] });
  const type = typeWith({ onEnter: (npc) => npc.nav.goTo(map.at("G")) }, { space });
  world.spawn(type, { position: map.at("N") });
  watch();
  world.run(0.15);
  const history = historyOf(texts);
  const [{ route, centre }] = momentAt(history, history.end, "xy").bodies;
  expect(route.some(passes)).toBe(true);
  expect(centre).toBe(space === "sideView" ? 0.45 : 0);
});

test("the edge of a hole and a chain of edges cut a cone short, and a one-way platform does not", () => {
  const outline = [-2, -2, 2, -2, 2, 2, -2, 2];
  const reach = (solid, yaw = 0) =>
    sightFrom({ x: 0, z: 0 }, yaw, 0, 9, { solids: [{ kind: "wall", outline, ...solid }], navmesh: [] })[0];
  expect(reach({ hole: true }).z).toBeCloseTo(2);
  expect(reach({ open: true }).z).toBeCloseTo(2);
  expect(reach({ open: true }, 270).x).toBeCloseTo(-9);
  expect(reach({ kind: "platform", open: true }).z).toBeCloseTo(9);
});

test("in side view a dragged player is lifted out of the ground, and is not dropped into a pit", async () => {
  const world = await createWorld({ space: "sideView" });
  onTestFinished(() => world.dispose());
  world.addMap("..#.\n###.");
  const player = world.addActor({ body: "rigidbody", position: [0, 0, 3] });
  for (const [x, y] of [
    [2, -0.3],
    [3, 5],
  ]) {
    dragTo(world, player, x, y, world.level().solids);
    world.run(0.5);
    expect(player.distanceTo([2, 1])).toBeLessThan(0.05);
  }
  expect(player.position.z).toBe(3);
});
