import { mockActor, mockNpc } from "puerfsm/testing";
import { expect, test, vi } from "vitest";
import { TEAM_INPUT } from "../../ts-src/wire/codes.js";
import { room } from "./npcs.js";
import { idle, takeOver } from "./wire.js";

async function watch(settings) {
  const world = await room();
  const wire = takeOver(world, world.spawn(idle));
  wire.scan(settings);
  const foe = (name, position, options) => world.addActor({ name, tag: "Foe", position, ...options });
  return { world, wire, foe };
}

test("a scan takes any of its tags, and with teamsOnly only NPCs and those with a team", async () => {
  const { world, wire, foe } = await watch({ tags: ["Foe", "Pet"] });
  const plain = foe("plain", [-3, 4]);
  foe("member", [3, 5], { tag: "Pet", team: "Red" });
  foe("other", [5, 3], { tag: "Prop" });
  world.spawn(idle, { name: "npc", tag: "Foe", position: [0, 7] });
  expect(wire.found()).toEqual(["plain", "member", "npc"]);
  wire.scan({ tags: [], teamsOnly: true });
  expect(wire.found()).toEqual(["member", "npc"]);
  plain.team = "Blue";
  expect(wire.found()).toEqual(["plain", "member", "npc"]);
});

test.each([
  ["a head above cover", [0, 0, 5], 2],
  ["legs under cover", [0, 0.6, 5], 3],
])("sight finds %s", async (_, position, points) => {
  const { world, wire, foe } = await watch({ points: points - 1 });
  foe("foe", [0, 6]);
  world.addBox({ position, size: [4, 1.4, 0.2] });
  expect(wire.found()).toEqual([]);
  wire.scan({ points });
  expect(wire.found()).toEqual(["foe"]);
});

test("a clear view costs one ray", async () => {
  const { world, wire, foe } = await watch();
  foe("foe", [0, 6]);
  const cast = vi.spyOn(world.host.environment.physics.queries, "cast");
  expect(wire.found()).toEqual(["foe"]);
  expect(cast).toHaveBeenCalledTimes(1);
});

test("what is detected is seen beyond the vertical limit, and behind the back at close range", async () => {
  const { wire, foe } = await watch({ sine: 0.5, closeRange: 3 });
  const foes = [foe("above", [0, 5, 3]), foe("close", [2, -1]), foe("far", [0, -5])];
  expect(wire.found()).toEqual([]);
  for (const each of foes) wire.track(each, { detected: true });
  expect(wire.found()).toEqual(["above", "close"]);
});

test("what is in sight is kept up to loseRange, over a change of the scan, until its tracking ends", async () => {
  const { wire, foe } = await watch();
  const far = foe("far", [0, 14]);
  wire.track(far, { inSight: true });
  expect(wire.found()).toEqual([]);
  wire.scan({ loseRange: 15 });
  expect(wire.found()).toEqual(["far"]);
  wire.track(far, {});
  expect(wire.found()).toEqual([]);
});

test("sight spreads its rays over ticks, nearest first, and tests what it tracks in each", async () => {
  const { wire, foe } = await watch({ rayBudget: 2, blockers: 0 });
  wire.track(foe("tracked", [0, 9]), { inSight: true });
  foe("right", [3, 4]);
  foe("left", [-3, 4]);
  foe("near", [0, 2]);
  foe("behind", [0, -1.5]);
  expect([wire.found(), wire.found(), wire.found()]).toEqual([
    ["tracked", "near", "left"],
    ["tracked", "right"],
    ["tracked", "near", "left"],
  ]);
});

test("a tick after a rest has the rays of five steps at most", async () => {
  const { wire, foe } = await watch({ rayBudget: 1, blockers: 0 });
  for (let i = 1; i <= 8; i++) foe("foe", [0, i]);
  wire.send("Rest", { seconds: 0.2, coast: false });
  const counts = Array.from({ length: 10 }, () => wire.found().length);
  expect(counts.filter(Boolean)).toEqual([5]);
});

test("with no ray budget, a scan finds every candidate in range", async () => {
  const { world, wire, foe } = await watch({ rayBudget: 0 });
  foe("behind", [0, -10.4]);
  foe("too far", [10.6, 0]);
  world.addWall({ from: [-5, -5], to: [5, -5] });
  expect(wire.found()).toEqual(["behind"]);
});

test("a mock sees what it is told to, if tags and teams allow, and senses by distance with no ray budget", () => {
  const far = mockActor({ name: "far", tag: "Foe", team: "Red", position: [0, -99] });
  const near = mockActor({ name: "near", tag: "Foe", position: [0, 1] });
  const npc = mockNpc(idle);
  const wire = takeOver(npc);
  npc.sees(far, near, mockActor({ tag: "Prop", team: "Red" }));
  wire.scan({ teamsOnly: true });
  expect(wire.found()).toEqual(["far"]);
  wire.scan({ rayBudget: 0 });
  expect(wire.found()).toEqual(["near"]);
});

test("a team is sent once it has been set, and then at each change", () => {
  const npc = mockNpc(idle);
  const write = vi.spyOn(npc.host.link, "write");
  for (const team of [undefined, "Red", "Red", undefined]) {
    npc.team = team;
    npc.step();
  }
  const sent = write.mock.calls.filter(([{ name }]) => name === TEAM_INPUT);
  expect(sent.map(([{ value }]) => value)).toEqual(["Red", undefined]);
  expect(() => mockActor({ team: 3 })).toThrow(/team of Actor must be a name/);
});
