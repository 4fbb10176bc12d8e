import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mockActor, mockNpc, runScenario } from "puerfsm/testing";
import { describe, expect, it } from "vitest";
import { topDown } from "../../ts-src/examples/top-down.js";
import dungeonGuard from "../../ts-src/examples/top-down.scenario.js";
import { blocksOf, root } from "../docs/pages.js";
import { apart, dungeon } from "../npc/space/support.js";

describe("the dungeon guard", () => {
  it("sees the player, chases through two doors, searches by the stairs and goes back to its patrol", async () => {
    const { actors, logs } = await runScenario(dungeonGuard);
    const { states, track } = actors.find(({ name }) => name === "Guard");
    const xAt = (time) => track.findLast((point) => point.time <= time).position[0];
    expect(logs).toEqual([]);
    expect(states.map((each) => each.states.at(-1).split(".").at(-1))).toEqual([
      "Patrol",
      "Chase",
      "Search",
      "Patrol",
    ]);
    expect(xAt(states[2].time)).toBeGreaterThan(11);
    expect(xAt(dungeonGuard.seconds)).toBeLessThan(7);
  });

  it("does not see through a wall, or behind its back", async () => {
    const { world, map } = await dungeon("Q..G.#.P");
    for (const mark of "PQ") world.addActor({ tag: "Player", position: map.at(mark) });
    const guard = world.spawn(topDown, { position: map.at("G"), yaw: 90 });
    world.run(2);
    expect(guard.entered).not.toContain("Chase");
    world.addActor({ tag: "Player", position: [4, 0] });
    world.runUntil(() => guard.emitted("Attack").length > 0, 2);
  });

  it("runs up the screen to a player that it sees, and strikes", () => {
    const guard = mockNpc(topDown);
    guard.sees(mockActor({ tag: "Player", position: [0, 5] }));
    guard.run(3);
    expect(guard.position.y).toBeCloseTo(4.2, 0);
    expect(guard.emitted("Attack")).not.toEqual([]);
  });
});

describe("the README's orc, with only its space changed", async () => {
  const folder = join(root, "out/top-down-orc");
  const { code } = blocksOf("README.md", "ts")[0];
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "orc.ts"), code.replace('name: "Orc",', 'name: "Orc", space: "topDown",'));
  const { orc } = await import(join(folder, "orc.ts"));

  it.each(["none", "rigidbody", "agent"])(
    "wanders, chases, attacks and searches, with the body %s",
    async (body) => {
      const room = ["#".repeat(16), ...Array(9).fill(`#${".".repeat(14)}#`), "#".repeat(16)].join("\n");
      const { world } = await dungeon(room, { navmesh: body === "agent" });
      world.addBox({ position: [8, 5], size: [1, 3] });
      const npc = world.spawn(orc, { body, position: [3, 5, -1] });
      world.run(3);
      expect(apart(npc.position, { x: 3, y: 5 })).toBeGreaterThan(0.5);
      const player = world.addActor({ tag: "Player", position: [12, 8, 4] });
      world.runUntil(() => npc.emitted("Attack").length > 0, 40);
      player.disable();
      world.runUntil(() => npc.entered.length === 6);
      expect(npc.entered).toEqual(["Wander", "Chase", "Attack", "Chase", "Search", "Wander"]);
      expect([world.logs, npc.position.z]).toEqual([[], -1]);
    },
  );
});
