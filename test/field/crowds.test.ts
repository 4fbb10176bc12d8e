import { Patrol } from "puerfsm";
import { describe, expect, it } from "vitest";
import { addPlayer, BODIES, chartType, field, goingTo, SOLID_BODIES, v } from "./support.js";

describe.each(BODIES)("a crowd with the body %s", (body) => {
  it("arrives round one point, and no two stand in each other", async () => {
    const world = await field();
    const goal = v(0, 0, 10);
    const type = goingTo(goal);
    const crowd = Array.from({ length: 16 }, (_, i) =>
      world.spawn(type, { body, position: [(i % 8) * 1.5 - 5, -2 * Math.floor(i / 8)] }),
    );
    world.run(25);
    expect(crowd.filter((npc) => !npc.is("There") || npc.position.distanceTo(goal) > 4.5)).toEqual([]);
    const gaps = crowd.flatMap((a, i) => crowd.slice(i + 1).map((b) => a.position.distanceTo(b.position)));
    expect(Math.min(...gaps)).toBeGreaterThan(0.6);
  });

  it("shares a patrol's waypoints, on one of which a player stands", async () => {
    const world = await field();
    addPlayer(world, [0, 10], "Player", { body: "character" });
    const type = chartType({ Patrol: { run: () => new Patrol({ path: [v(0, 0, 10), v(0, 0, -2)] }) } });
    const legs = [0, 0, 0, 0];
    legs.forEach((_, i) => {
      const npc = world.spawn(type, { body, position: [2 * i - 3, 0] });
      npc.onStep = () => {
        if (legs[i] % 2 ? npc.position.z < 1 : npc.position.z > 7) legs[i]++;
      };
    });
    world.run(60);
    expect(Math.min(...legs)).toBeGreaterThanOrEqual(6);
  });
});

describe.each(["agent", ...SOLID_BODIES])("two-way traffic with the body %s", (body) => {
  it.each([
    ["a door", 0.3, 4],
    ["a corridor", 10, 1],
  ])("gets through %s that is too narrow for two", async (_, length, eachWay) => {
    const world = await field();
    for (const side of [-1, 1]) world.addBox({ position: [25.5 * side, 0, 0], size: [49, 3, length] });
    const crowd = [-1, 1].flatMap((way) =>
      Array.from({ length: eachWay }, (_, i) =>
        world.spawn(goingTo(v(1.5 * i, 0, 12 * way)), { body, position: [1.5 * i, -9 * way] }),
      ),
    );
    world.run(40);
    expect(crowd.map((npc) => npc.states[0])).toEqual(crowd.map(() => "There"));
  });
});

describe.each(BODIES)("twelve with the body %s", (body) => {
  const spawnTwelve = (world, config) => {
    const type = goingTo(v(0, 0, 10), config);
    return Array.from({ length: 12 }, (_, i) =>
      world.spawn(type, { body, position: [(i % 4) * 1.5 - 8, Math.floor(i / 4) * 1.5 - 5] }),
    );
  };

  it("all finish, at a low think rate, when sent into a room that is too small", async () => {
    const world = await field();
    const corners = [
      [1, 8],
      [2, 8],
      [2, 12],
      [-2, 12],
      [-2, 8],
      [-1, 8],
    ];
    for (let i = 1; i < corners.length; i++) world.addWall({ from: corners[i - 1], to: corners[i] });
    const crowd = spawnTwelve(world, { thinkRate: 2 });
    world.run(40);
    expect(crowd.filter((npc) => npc.is("Going"))).toEqual([]);
  });

  it("do not stand in each other when sent into a corner", async () => {
    const world = await field();
    world.addWall({ from: [-10, 11], to: [1, 11] });
    world.addWall({ from: [1, 11], to: [1, 4] });
    const crowd = spawnTwelve(world);
    world.run(20);
    const gaps = crowd.flatMap((a, i) => crowd.slice(i + 1).map((b) => a.position.distanceTo(b.position)));
    expect(Math.min(...gaps)).toBeGreaterThan(0.6);
  });
});
