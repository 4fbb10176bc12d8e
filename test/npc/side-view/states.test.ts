import {
  Attack,
  Chase,
  Flee,
  Follow,
  GoTo,
  Investigate,
  KeepDistance,
  Patrol,
  Search,
  State,
  Surround,
  steer,
  Vector3,
  Wander,
} from "puerfsm";
import { describe, expect, it } from "vitest";
import { chartType } from "../../field/support.js";
import { addPlayer, BODIES, level, running, SIDE, thePlayer, watch } from "./support.js";

const LEDGE = `
  .........#
  ....S....#
  ..########
  ..........
  ##########`;

const acting = (act, config) => running(() => Object.assign(new State(), { act }), config);

const hunter = (config = {}) =>
  chartType(
    {
      Chase: { run: () => new Chase({ target: thePlayer }), on: { Arrived: "Attack" } },
      Attack: { run: () => new Attack({ target: thePlayer, range: 1.4 }), on: { TargetEscaped: "Chase" } },
    },
    {},
    { ...SIDE, ...config },
  );

describe.each(BODIES)("on a ledge, a %s body", (body) => {
  const play = async (type, seconds) => {
    const { world, map } = await level(LEDGE);
    const npc = world.spawn(type, { body, position: map.at("S") });
    const seen = watch(npc);
    world.run(seconds);
    expect(seen.lowest).toBeCloseTo(2, 1);
    return seen;
  };
  const fromEndToEnd = { left: expect.closeTo(1.85, 0), right: expect.closeTo(8.15, 0) };

  it.each([Infinity, 2])(
    "patrols from end to end without a path, thinking %s times a second",
    async (thinkRate) => {
      const seen = await play(
        running(() => new Patrol({ speed: 3 }), { thinkRate }),
        9,
      );
      expect(seen).toMatchObject(fromEndToEnd);
      expect(seen.flips).toBeLessThanOrEqual(4);
    },
  );

  it("turns at each end while it wanders by steering", async () => {
    expect(
      await play(
        acting((npc) => steer(npc, { speed: 3 }).wander()),
        7,
      ),
    ).toMatchObject(fromEndToEnd);
  });

  it.each([Infinity, 1])(
    "is not taken off it by a fast move, thinking %s times a second",
    async (thinkRate) => {
      const { left } = await play(
        acting((npc) => npc.body.move(new Vector3(-20, 0, 0)), { thinkRate }),
        3,
      );
      expect(left).toBeCloseTo(1.85, 0.7);
    },
  );

  it("wanders and searches without leaving it", async () => {
    for (const create of [() => new Wander({ pause: 0.3, speed: 3 }), () => new Search({ pause: 0.3 })]) {
      const { left, right, jumps } = await play(running(create), 10);
      expect(right - left).toBeGreaterThan(2);
      expect(jumps).toBe(0);
    }
  });
});

describe("a chaser", () => {
  it("does not copy the hops of a player under a one-way platform", async () => {
    const { world, map } = await level(".....====.\nS.....P...\n##########");
    const player = addPlayer(world, map.at("P"));
    const npc = world.spawn(hunter(), { position: map.at("S") });
    const seen = watch(npc);
    for (let time = 0.5; time < 8; time += 1.3) world.at(time, () => player.jump(1.8));
    world.run(9);
    expect(seen).toMatchObject({ jumps: 0, flips: 0 });
    expect(npc.emitted("Attack").length).toBeGreaterThan(1);
  });

  it("stands still under a player whom it cannot reach, and goes up once it can", async () => {
    const { world, map } = await level(
      ".....P....\n...#####..\n..........\n..........\nS.........\n##########",
    );
    const player = addPlayer(world, map.at("P"));
    const npc = world.spawn(hunter(), { position: map.at("S") });
    world.runUntil(() => world.time > 0 && npc.script.nav.status === "unreachable", 3);
    const seen = watch(npc);
    player.walk(
      [
        [4.2, 4],
        [5, 4],
      ],
      { speed: 3, loop: true },
    );
    world.run(6);
    expect(seen.right - seen.left).toBeLessThan(0.05);
    expect(seen.flips).toBe(0);
    world.addBox({ position: [0.5, 0], size: [1, 2] });
    world.runUntil(() => npc.emitted("Attack").length > 0, 10);
  });

  it("does not flip to and fro under a player who dances over its head", async () => {
    const { world, map } = await level("....P....\n#########\n.........\n....S....\n#########");
    const player = addPlayer(world, map.at("P"));
    const npc = world.spawn(hunter(), { position: map.at("S") });
    const seen = watch(npc);
    player.walk(
      [
        [3, 3],
        [5, 3],
      ],
      { speed: 12, loop: true },
    );
    world.run(5);
    expect(seen.flips).toBeLessThanOrEqual(10);
  });

  it("jumps past a player who stands on its landing, or waits if there is no room", async () => {
    const chase = async (text) => {
      const { world } = await level(text);
      addPlayer(world, [5, 0]);
      const npc = world.spawn(
        running(() => new Chase({ target: thePlayer, arriveDistance: 1 })),
        { body: "rigidbody" },
      );
      world.run(5);
      return [npc.position.x > 5, npc.position.y, npc.script.nav.failure];
    };
    expect(await chase("####.####")).toEqual([true, expect.closeTo(0), undefined]);
    expect(await chase("####.#")).toEqual([false, expect.closeTo(0), "blocked"]);
  });

  it("finishes its jump when its state is left in mid-air", async () => {
    const { world } = await level("#####...###");
    const states = {
      Going: {
        run: () => new GoTo({ place: new Vector3(10, 0, 0) }),
        always: { when: (npc) => npc.walker.isJumping, to: "Resting" },
      },
      Resting: {},
    };
    const npc = world.spawn(chartType(states, {}, SIDE));
    world.run(4);
    expect(npc.position.x).toBeCloseTo(7.83, 0);
    expect(npc.position.y).toBeCloseTo(0, 1);
  });

  it.each(["rigidbody", "none"])("queues behind others at its target, as a %s body", async (body) => {
    const { world } = await level("################");
    addPlayer(world, [14, 0]);
    const type = running(() => new Chase({ target: thePlayer }));
    const npcs = [0, 1, 2].map((x) => world.spawn(type, { body, position: [x, 0] }));
    const seen = npcs.map(watch);
    world.run(5);
    const [a, b, c] = npcs.map(({ position }) => position.x);
    expect(c).toBeCloseTo(12.5, 0);
    for (const gap of [b - a, c - b]) expect(gap).toBeCloseTo(0.8, 0.4);
    expect(seen.map(({ jumps }) => jumps)).toEqual([0, 0, 0]);
  });

  it("flies round a wall, if its type flies", async () => {
    const { world, map } = await level("..........\n....#.....\n....#.....\n.S..#...P.\n##########");
    addPlayer(world, map.at("P"));
    const npc = world.spawn(hunter({ flying: true }), { position: [1, 1] });
    world.runUntil(() => npc.emitted("Attack").length > 0, 8);
  });
});

describe("two walkers who meet", () => {
  const meet = async (text, create) => {
    const { world } = await level(text);
    const npcs = [0, 9].map((x) =>
      world.spawn(
        running(() => create(9 - x)),
        { body: "rigidbody", position: [x, 0], yaw: x ? 270 : 90 },
      ),
    );
    const seen = npcs.map(watch);
    world.run(6);
    return { npcs, seen };
  };
  const goTo = (x) => new GoTo({ place: new Vector3(x, 0, 0) });

  it("pass by one hop", async () => {
    const { npcs, seen } = await meet("##########", goTo);
    expect(npcs.map(({ position }) => position.x)).toEqual([expect.closeTo(8.5, 0), expect.closeTo(0.5, 0)]);
    expect(seen.map(({ jumps }) => jumps)).toEqual([1, 0]);
  });

  it("give up in a tunnel", async () => {
    const { npcs } = await meet("##########\n..........\n##########", goTo);
    expect(npcs[0].script.nav.failure).toBe("blocked");
  });

  it("both turn back on patrol", async () => {
    const { seen } = await meet("##########", () => new Patrol());
    expect(seen[0].right).toBeLessThan(4.5);
    expect(seen.map(({ flips }) => flips)).toEqual([2, 2]);
  });
});

describe("in side view", () => {
  it("Flee jumps a gap, and says when it is cornered", async () => {
    const { world, map } = await level("P..S..........\n######..######");
    addPlayer(world, map.at("P"));
    const states = {
      Flee: { run: () => new Flee({ from: thePlayer }), on: { Unreachable: "Cornered" } },
      Cornered: {},
    };
    const npc = world.spawn(chartType(states, {}, SIDE), { position: map.at("S") });
    const seen = watch(npc);
    world.runUntil(() => npc.is("Cornered"), 6);
    expect(npc.position.x).toBeGreaterThan(11.5);
    expect(seen).toMatchObject({ jumps: 1, flips: 0 });
  });

  it("Follow keeps a file behind a leader who jumps a gap", async () => {
    const { world } = await level("########..############");
    const leader = addPlayer(world, [7, 0]);
    const type = running(() => new Follow({ leader: thePlayer }));
    const npcs = [2, 4].map((x) => world.spawn(type, { position: [x, 0] }));
    world.at(1, () => leader.jumpTo([11, 0]));
    world.at(2.5, () => leader.walk([[20, 0]], { speed: 3 }));
    world.run(9);
    const [last, first] = npcs.map(({ position }) => position.x).sort((a, b) => a - b);
    expect([first, last]).toEqual([expect.closeTo(17.4, -0.2), expect.closeTo(15.6, -0.2)]);
  });

  it("Investigate looks behind it", async () => {
    const { world } = await level("##########");
    const npc = world.spawn(running(() => new Investigate({ place: new Vector3(5, 1, 0) })));
    const seen = watch(npc);
    world.run(6);
    expect(seen.flips).toBe(2);
  });

  it("KeepDistance backs off over a gap, and not past the threat", async () => {
    const { world } = await level("###############..########");
    addPlayer(world, [11, 0]);
    const npc = world.spawn(
      running(() => new KeepDistance({ from: thePlayer })),
      { position: [13, 0] },
    );
    world.run(5);
    expect(npc.position.x).toBeGreaterThan(17);
    expect([npc.position.y, npc.yaw]).toEqual([expect.closeTo(0, 1), expect.closeTo(270)]);
  });

  it("Surround lines up on each side of its target", async () => {
    const { world } = await level("#####################");
    addPlayer(world, [10, 0]);
    const type = running(() => new Surround({ target: thePlayer, radius: 3 }));
    const npcs = [0, 2, 19].map((x) => world.spawn(type, { position: [x, 0] }));
    world.run(6);
    expect(npcs.map(({ position }) => position.x)).toEqual([5.6, 7, 13].map((x) => expect.closeTo(x, -0.1)));
  });

  it.each(BODIES)("Patrol stays on a moving platform as a %s body", async (body) => {
    const { world } = await level("#");
    world.addPlatform({ position: [10, 0], width: 3 }).walk(
      [
        [16, 2],
        [10, 0],
      ],
      { speed: 2, loop: true },
    );
    const npc = world.spawn(
      running(() => new Patrol()),
      { body, position: [10, 0] },
    );
    const seen = watch(npc);
    world.run(12);
    expect(seen.lowest).toBeGreaterThan(-0.2);
    expect(seen.flips).toBeGreaterThan(3);
  });

  it("GoTo gets off a moving platform when ground comes within reach", async () => {
    const { world } = await level("............#####");
    world.addPlatform({ position: [0, 0], width: 2 }).walk(
      [
        [9, 0],
        [0, 0],
      ],
      { speed: 3, loop: true },
    );
    const npc = world.spawn(running(() => new GoTo({ place: new Vector3(15, 0, 0) })));
    world.runUntil(() => npc.position.x > 14.3 && npc.grounded, 6);
  });
});
