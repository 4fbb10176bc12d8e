import { GoTo, Idle, Vector3 } from "puerfsm";
import { defineScenario, playStory } from "puerfsm/testing";
import { expect, it } from "vitest";
import { addPlayer, running, SIDE } from "./support.js";

async function findingsOf(type, playerWalksTo) {
  const scenario = defineScenario({
    ...SIDE,
    name: "Ledge",
    seconds: 4,
    setup(world) {
      world.addMap("######..");
      addPlayer(world, [0, 0]).walk([[playerWalksTo, 0]], { speed: 4 });
      world.spawn(type, { body: "rigidbody", position: [4, 0] });
    },
  });
  const findings = await playStory(scenario, { seed: 1, seconds: 4, moves: [] });
  return findings.map(({ kind }) => kind);
}

it("playtest reports a walker that walks off its ledge, but not one that is pushed off", async () => {
  const reckless = running(() => new GoTo({ place: new Vector3(9, 0, 0) }), {
    navigation: { avoidObstacles: false },
  });
  expect(await findingsOf(reckless, 1)).toContain("fall");
  expect(
    await findingsOf(
      running(() => new Idle()),
      5.5,
    ),
  ).toEqual([]);
});
