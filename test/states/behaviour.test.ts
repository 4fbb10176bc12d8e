import {
  Attack,
  Chase,
  defineChart,
  defineNpc,
  defineShape,
  Flee,
  GoTo,
  hearing,
  Idle,
  Investigate,
  Patrol,
  PlayAnimation,
  ReturnHome,
  Search,
  Seek,
  Vector3,
  vision,
  Wander,
} from "puerfsm";
import { mockActor, mockNpc } from "puerfsm/testing";
import { describe, expect, it } from "vitest";
import { sent } from "../npc/support.js";
import { alone, playerAt } from "./support.js";

const goalsOf = (npc) => sent(npc, "GoTo").map(({ position }) => position.x);
const count = (npc, event) => npc.events.filter((name) => name === event).length;

describe("Seek", () => {
  it("prefers the target, then the nearest with the tag, then the point", () => {
    const goal = (params) => {
      const npc = alone(
        Seek,
        { position: [30, 0, 0], ...params },
        { actors: [playerAt(25, 0, 0), playerAt(20, 0, 0)] },
      );
      npc.step();
      return npc.destination.x;
    };
    expect([{ target: playerAt(40, 0, 0), tag: "Player" }, { tag: "Player" }, {}].map(goal)).toEqual([
      40, 20, 30,
    ]);
  });

  it("reports a tag that matches nothing once, stays put, and sets off when one appears", () => {
    const player = playerAt(5, 0, 0);
    player.disable();
    const npc = alone(Seek, { tag: "Player" }, { actors: [player], position: [9, 0, 9] });
    npc.run(3);
    expect([npc.events, goalsOf(npc)]).toEqual([["NoTarget"], []]);
    player.enable();
    npc.runUntil(() => npc.completed, 5);
    expect(npc.script.target.name).toBe("Player");
  });

  it("sets the agent, and asks for a new path only when the goal has moved", () => {
    const target = playerAt(40, 0, 0);
    const npc = alone(Seek, { target, speed: 2, acceleration: 3, angularSpeed: 90, arriveDistance: 1 });
    npc.run(2);
    expect(sent(npc, "Agent")).toMatchObject([
      { speed: 2, acceleration: 3, angularSpeed: 90, stoppingDistance: 1 },
    ]);
    target.position = [-40, 0, 0];
    npc.run(2);
    expect(goalsOf(npc)).toEqual([40, -40]);
  });
});

describe.each([
  [Seek, "target"],
  [Chase, "target"],
  [GoTo, "place"],
])("%o", (Kind, name) => {
  it("loses a destroyed target once, and stops", () => {
    const target = playerAt(40, 0, 0);
    const npc = alone(Kind, { [name]: target });
    npc.run(1);
    target.destroy();
    npc.run(3);
    expect([npc.events, npc.destination]).toEqual([["TargetLost"], undefined]);
  });

  it("reports an unreachable target once, even while it moves about", () => {
    const target = playerAt(40, 0, 0);
    const npc = alone(Kind, { [name]: target });
    npc.setPath("partial");
    target.walk([[40, 0, 30]], { speed: 6 });
    npc.run(5);
    expect(npc.events).toEqual(["Unreachable"]);
    expect(goalsOf(npc).length).toBeLessThanOrEqual(5);
  });
});

describe("Patrol", () => {
  it("pauses at each waypoint, turns round, and skips one that is destroyed", () => {
    const path = [2, 4, 6, 8].map((x) => mockActor({ position: [x, 0, 0] }));
    const npc = alone(Patrol, { path, mode: "pingPong", pause: 1 });
    npc.step();
    path[1].destroy();
    expect(npc.runUntil(() => goalsOf(npc).length === 6)).toBeGreaterThan(5 + 5);
    expect(goalsOf(npc)).toEqual([2, 6, 8, 6, 2, 6]);
  });

  it.each([
    [[], []],
    [[[3, 0, 0]], [3]],
  ])("with the path %j comes to rest", (path, goals) => {
    const npc = alone(Patrol, { path });
    npc.run(5);
    expect([goalsOf(npc), npc.velocity.magnitude, npc.events]).toEqual([goals, 0, []]);
  });

  it("tries one waypoint a second when cut off", () => {
    const npc = alone(Patrol, {
      path: [
        [5, 0, 0],
        [9, 0, 0],
      ],
    });
    npc.setPath("invalid");
    npc.run(3.5);
    expect([goalsOf(npc), count(npc, "Unreachable")]).toEqual([[5, 9, 5, 9], 4]);
  });
});

describe("Attack", () => {
  it("lands after its wind-up, and again after cooldown and wind-up", () => {
    const target = playerAt(0, 0, 2);
    const npc = alone(Attack, { target, damage: 7, animation: "Swing" });
    expect(npc.runUntil(() => npc.emitted("Attack").length === 1)).toBeCloseTo(0.4, 1);
    expect(npc.runUntil(() => npc.emitted("Attack").length === 2)).toBeCloseTo(1.4, 1);
    expect(npc.emitted("Attack")[0]).toEqual({ target, damage: 7 });
    expect(sent(npc, "CrossFade")).toHaveLength(2);
  });

  it("finishes a swing at one who dodges, and misses", () => {
    const target = playerAt(2, 0, 0);
    const npc = alone(Attack, { target });
    npc.run(0.2);
    target.position = [9, 0, 0];
    expect(npc.runUntil(() => npc.completed)).toBeGreaterThan(0.2);
    expect([npc.emitted("Attack"), npc.events]).toEqual([[], ["TargetEscaped"]]);
  });
});

describe("Chase", () => {
  it("runs to the last sighting, not to where the target hides, and then loses it", () => {
    const player = playerAt(10, 0, 0);
    const npc = alone(Chase, { loseAfter: 3 }, { sensors: { eyes: vision() } });
    npc.sees(player);
    npc.run(0.5);
    npc.sees();
    player.position = [-10, 0, 0];
    expect(npc.runUntil(() => count(npc, "TargetLost"))).toBeCloseTo(3, 1);
    expect([...new Set(goalsOf(npc)), npc.completed]).toEqual([10, false]);
  });

  it("gives up at a distance", () => {
    const target = playerAt(10, 0, 0);
    const npc = alone(Chase, { target, giveUpDistance: 12 });
    target.velocity = [7, 0, 0];
    npc.run(3);
    expect([npc.events, npc.destination]).toEqual([["TargetEscaped"], undefined]);
  });
});

it("Flee says once that it is cornered, and runs when a way opens", () => {
  const npc = alone(Flee, { from: playerAt(2, 0, 0) });
  npc.setPath("invalid");
  npc.run(3);
  expect(npc.events).toEqual(["Unreachable"]);
  npc.setPath("complete");
  npc.runUntil(() => npc.completed);
  expect(npc.position.x).toBeCloseTo(-13, 0);
});

it("Investigate is drawn on by a new noise, and looks to both sides", () => {
  const shape = defineShape({ sensors: { ears: hearing() } });
  const states = { Wait: { on: { Heard: "Look" } }, Look: { run: Investigate, done: "Rest" }, Rest: {} };
  const npc = mockNpc(defineNpc({ name: "Guard", shape, machine: defineChart(shape, { states }) }));
  npc.step();
  npc.hears([-9, 0, 0]);
  npc.run(0.5);
  npc.hears([6, 0, 0]);
  npc.runUntil(() => !npc.destination);
  const yaws = [];
  npc.runUntil(() => yaws.push(npc.yaw) && npc.is("Rest"));
  expect(goalsOf(npc)).toEqual([-9, 6]);
  expect([Math.min(...yaws), Math.max(...yaws)].map(Math.round)).toEqual([20, 160]);
});

it.each([
  [Wander, {}, {}, 0],
  [Search, { seconds: 60 }, { center: new Vector3(20, 0, 0) }, 20],
])("%o visits many points, all within its radius", (Kind, params, options, x) => {
  const npc = alone(Kind, { radius: 4, ...params }, { options });
  npc.run(40);
  const distances = sent(npc, "GoTo").map(({ position }) => position.distanceTo(new Vector3(x, 0, 0)));
  expect(distances.length).toBeGreaterThan(6);
  expect(Math.max(...distances)).toBeLessThanOrEqual(4);
});

it("ReturnHome goes back to where the NPC started", () => {
  const npc = alone(ReturnHome, {}, { position: [3, 0, 3] });
  npc.step();
  npc.position = [9, 0, 9];
  npc.runUntil(() => npc.completed);
  expect(npc.distanceTo([3, 0, 3])).toBeLessThan(0.7);
});

it("Idle without seconds stands for ever", () => {
  const npc = alone(Idle);
  npc.run(20);
  expect(npc.completed).toBe(false);
});

describe("PlayAnimation", () => {
  const clips = { Swing: { seconds: 5, events: { End: 5 } }, Flinch: { seconds: 1 } };

  it("ends when its clip is interrupted", () => {
    const npc = alone(PlayAnimation, { animation: "Swing" }, { clips });
    npc.run(1);
    npc.animator.play("Flinch");
    expect(npc.runUntil(() => npc.completed)).toBeLessThan(0.1);
  });

  it.each([
    ["never begins", { animation: "Missing" }, 0.5],
    ["outlasts the timeout", { animation: "Swing", timeout: 2 }, 2],
  ])("ends when its clip %s", (_, params, seconds) => {
    const npc = alone(PlayAnimation, params, { clips });
    expect(npc.runUntil(() => npc.completed)).toBeCloseTo(seconds, 1);
  });
});
