import { createWorld, runScenario } from "puerfsm/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { platformer } from "../../ts-src/examples/index.js";
import scenario from "../../ts-src/examples/platformer.scenario.js";

describe("the platformer", () => {
  it("patrols its ledge, jumps after the player, gives up at a wide gap, and goes home", async () => {
    const { actors, logs } = await runScenario(scenario);
    const { states, track } = actors.find(({ name }) => name === "Goblin");
    const story = ["Patrol", "Chase", "Bite", "Chase", "Search", "Return", "Patrol"];
    expect(states.map((each) => each.states.at(-1))).toEqual(story);
    const xsBetween = (from, to) =>
      track.filter(({ time }) => time >= from && time < to).map(({ position }) => position[0]);
    for (const xs of [xsBetween(0, states[1].time), xsBetween(states.at(-1).time, Infinity)])
      expect(Math.max(...xs)).toBeCloseTo(5.15, 0);
    expect(Math.max(...xsBetween(0, Infinity))).toBeCloseTo(22.15, 0);
    expect(Math.min(...track.map(({ position }) => position[1]))).toBeCloseTo(1, 1);
    expect(logs).toEqual([]);
  });

  it("staggers when it is hurt in a jump, and still lands it", async () => {
    const world = await createWorld({ space: "sideView" });
    onTestFinished(() => world.dispose());
    world.addMap("###...####");
    world.addActor({ tag: "Player", position: [8, 0] });
    const npc = world.spawn(platformer, { body: "kinematic" });
    world.runUntil(() => npc.position.x > 3);
    npc.send("Hurt");
    world.runUntil(() => npc.emitted("Attack").length > 0, 5);
    expect(npc.entered).toEqual(["Patrol", "Chase", "Stagger", "Chase", "Bite"]);
  });
});
