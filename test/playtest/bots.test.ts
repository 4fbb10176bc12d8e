import { Idle, Patrol } from "puerfsm";
import { expect, it } from "vitest";
import { play } from "../../ts-src/testing/playtest/play.js";
import { survey } from "../../ts-src/testing/playtest/survey.js";
import { chartOf, GORGE, scenario, storyOf } from "./support.js";

const standing = chartOf({}, { states: { Stand: { run: Idle } } });

/** Where the player is after each step, and how things stand at the end. */
async function watch(moves, { seconds = 12, config = standing, extra = () => {}, ...options } = {}) {
  const written = scenario("Post", config, options);
  const track = [];
  let end = {};
  const rules = { look: ({ player }) => track.push({ at: player.position, isActive: player.active }) > 0 };
  const setup = (world) => {
    const cast = written.setup(world);
    extra(world, cast);
    end = { world, ...cast };
    return cast;
  };
  let last = {};
  const onEnd = (world) => {
    const [player, npc] = [end.player.position, end.npcs[0].position];
    const eye = (point) => world.space.above(point, 1);
    const steps = track.slice(1).map(({ at }, i) => [track[i].at, at]);
    last = {
      player,
      npc,
      isSeen: world.isClear(eye(player), eye(npc)),
      crossings: steps.filter(([a, b]) => !world.isClear(eye(a), eye(b))).length,
    };
  };
  await play({ ...written, setup, playtest: { rules } }, storyOf("Post", seconds, ...moves), { onEnd });
  return { track, ...last, gap: last.player.flatDistanceTo(last.npc) };
}

it("a bot goes round walls to an NPC, and stops at its distance", async () => {
  const { gap, crossings, track } = await watch([[0, "approach", { distance: 3, speed: 4 }]]);
  expect(gap).toBeCloseTo(3, 0);
  expect(crossings).toBe(0);
  expect(Math.max(...track.slice(1).map(({ at }, i) => at.distanceTo(track[i].at)))).toBeLessThan(
    4.01 * 0.02,
  );
});

it("it does not push into an NPC, or walk into a pit", async () => {
  const { gap, track } = await watch([[0, "approach", { distance: 0.5 }]], { map: GORGE });
  expect(gap).toBeGreaterThan(0.95);
  expect(gap).toBeLessThan(1.3);
  expect(track.filter(({ at }) => at.x > 7 && at.x < 11 && at.z > 3)).toEqual([]);
});

it("it circles", async () => {
  const { track, npc } = await watch([[0, "circle", { distance: 2 }]], {
    options: () => ({ position: [16, 0, 15] }),
    map: `${".............\n".repeat(12)}N...........P`,
  });
  const quarters = track.slice(-150).map(({ at }) => `${at.x > npc.x} ${at.z > npc.z}`);
  expect(new Set(quarters).size).toBe(4);
  expect(Math.max(...track.slice(-150).map(({ at }) => at.flatDistanceTo(npc)))).toBeLessThan(2.5);
});

it("it hides, and runs", async () => {
  const near = [0, "approach"];
  expect(await watch([near])).toMatchObject({ isSeen: true });
  expect(await watch([near, [6, "hide"]])).toMatchObject({ isSeen: false, crossings: 0 });
  expect((await watch([near, [6, "run"]])).gap).toBeGreaterThan(15);
});

it("it stands on an NPC's goal", async () => {
  const config = chartOf(
    { params: { Patrol: Patrol.params({ speed: 0.5 }) } },
    { states: { Patrol: { run: Patrol } } },
  );
  const { player } = await watch([[1, "standOnGoal"]], {
    config,
    options: (map) => ({ params: { Patrol: { path: map.route("1") } } }),
  });
  expect(player.flatDistanceTo({ x: 18, y: 0, z: 16 })).toBeLessThan(0.3);
});

it("it goes out of reach and comes down again, and vanishes and comes back", async () => {
  const up = [0, "goOutOfReach", { to: [15, 3, 11] }];
  expect((await watch([up])).player.y).toBe(3);
  expect((await watch([[1, "climb", { height: 2.2 }]])).player.y).toBe(2.2);
  const { player, track } = await watch([up, [7, "stand"], [8, "vanish", { seconds: 1 }]]);
  expect(player.y).toBeLessThan(0.2);
  expect(track.filter(({ isActive }) => !isActive)).toHaveLength(50);
});

it("it takes the player over from the scenario's script", async () => {
  const extra = (world, { player }) => world.at(2, () => player.walk([[4, 2]]));
  expect((await watch([], { extra })).player.x).toBeCloseTo(4);
  expect((await watch([[1, "stand"]], { extra })).player.x).toBeCloseTo(16);
});

it("a survey finds the doorway, and the tops of walls", async () => {
  const { spots, players } = await survey(scenario("Post", standing));
  expect(players).toEqual(["Player"]);
  expect(spots.doorways.filter(([x, , z]) => Math.abs(x - 10) < 0.2 && Math.abs(z - 6) < 1)).not.toEqual([]);
  expect(spots.open.filter(([, y]) => y > 0.2)).toEqual([]);
  expect(spots.outOfReach.filter(([, y]) => y < 2.9)).toEqual([]);
  expect(Math.min(spots.open.length, spots.outOfReach.length)).toBeGreaterThan(10);
});
