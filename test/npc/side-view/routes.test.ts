import { Vector3 } from "puerfsm";
import { describe, expect, it } from "vitest";
import { BODIES, journey } from "./support.js";

const LEVELS = {
  "a gap": `
    S.......G
    ###...###`,
  "steps up and down": `
    ......##.....
    ......##.....
    ....#####....
    S...#####...G
    #############`,
  "a row of pillars": `
    .......#.....
    S...#..#....G
    ##..#..#..###`,
  "one-way platforms": `
    ...G..
    ..===.
    ......
    .===..
    S.....
    ######`,
  "a way that first leads away": `
    .G..........
    ########....
    ............
    .........###
    ..S......###
    ############`,
  "a shaft": `
    S......
    ###.###
    ###.###
    #......
    #.....G
    #######`,
  "a gap under a low ceiling": `
    #########
    .........
    S.......G
    ###..####`,
  "a slope before a gap": `
    .........G
    ..../...##
    S../#...##
    #####...##`,
};

describe("a side-view walker", () => {
  it.each(Object.keys(LEVELS).flatMap((name) => BODIES.map((body) => [name, body])))(
    "gets over %s as a %s body",
    async (name, body) => {
      const { finish, npc, map } = await journey(LEVELS[name], { spawn: { body } });
      expect(finish()).toBe("arrived");
      expect(npc.position.distanceTo(map.at("G"))).toBeLessThan(0.75);
    },
  );

  it.each([
    ["a low think rate", { thinkRate: 2 }],
    ["three times the gravity", { spawn: { gravityScale: 3 } }],
    ["its pivot in its middle", { spawn: { pivot: "centre", position: [0, 0.45] } }],
    ["long steps", { world: { dt: 0.05 } }],
    ["tickOnChange", { tickOnChange: true }],
  ])("lands every jump with %s", async (_, options) => {
    const { finish, seen } = await journey(LEVELS["a row of pillars"], options);
    expect(finish()).toBe("arrived");
    expect(seen).toMatchObject({ jumps: 3, flips: 0 });
  });

  it.each([...BODIES.map((body) => [body, Infinity]), ["rigidbody", 2]])(
    "keeps its feet on a hill as a %s body that thinks %s times a second",
    async (body, thinkRate) => {
      const hill = String.raw`
      ..../##\....
      S../####\..G
      ############`;
      const { world, npc } = await journey(hill, { spawn: { body }, thinkRate });
      let stepsInAir = 0;
      world.runUntil(() => {
        if (!npc.grounded) stepsInAir++;
        return npc.is("There");
      });
      expect(stepsInAir).toBeLessThan(8);
    },
  );

  it.each([
    ["a gap that is too wide", "S.......G\n###....##", {}],
    ["a wall that is too high", "....#...\n....#...\nS...#..G\n########", {}],
    ["a gap with no head room", "########\nS......G\n###..###", {}],
    ["a drop that is too deep", "S....\n###..\n###..\n###.G\n#####", { dropHeight: 2 }],
    ["any gap, if it may not jump", "S....G\n###.##", { jumpHeight: 0 }],
  ])("stops at %s, and says so", async (_, text, navigation) => {
    const { finish, npc, map, seen } = await journey(text, { navigation });
    expect(finish(4)).toBe("noPath");
    expect(npc.position.x).toBeGreaterThan(1.5);
    expect(seen.lowest).toBeCloseTo(map.at("S").y, 1);
    expect(seen.jumps).toBe(0);
  });

  it("jumps as far and as high as its settings say", async () => {
    const text = ".........G\n........##\n........##\nS.......##\n###.....##";
    expect(await journey(text).then(({ finish }) => finish())).toBe("noPath");
    const { finish } = await journey(text, { navigation: { jumpHeight: 3, jumpDistance: 5 } });
    expect(finish()).toBe("arrived");
  });

  it("takes no drop that it cannot climb back from, only to be nearer to a goal that it cannot reach", async () => {
    const { finish, seen } = await journey(`
      S................
      ##...............
      ##...............
      ##..............G
      ###########....##`);
    expect(finish()).toBe("noPath");
    expect(seen.lowest).toBeCloseTo(3, 1);
  });

  it("finds another way when a wall comes up before it", async () => {
    const { world, finish, seen } = await journey("S...........G\n#############");
    world.run(0.5);
    world.addBox({ position: [6, 0], size: [1, 1.5] });
    expect(finish()).toBe("arrived");
    expect(seen.jumps).toBe(1);
  });

  it("does not jump to a platform that has gone since it planned", async () => {
    const { world, finish, seen } = await journey("S..............G\n#######.......##");
    const stone = world.addPlatform({ position: [10, 0], width: 2 });
    world.run(1);
    stone.destroy();
    expect(finish()).toBe("noPath");
    expect(seen.jumps).toBe(0);
  });

  it.each(BODIES)("goes on after being knocked out of a jump, as a %s body", async (body) => {
    const { world, npc, finish, seen } = await journey("#.......G\n#....####\n#S...####\n#########", {
      spawn: { body },
    });
    world.runUntil(() => npc.position.y > 1);
    // As the game would, so that the script is not told.
    npc.motor.impulse(new Vector3(-9, 0, 0));
    expect(finish()).toBe("arrived");
    expect(seen.jumps).toBe(2);
  });

  it("says that it has no ground, and why", async () => {
    const { finish, world } = await journey("S..G\n####", {
      spawn: { body: "rigidbody" },
      navigation: { obstacles: 2 },
    });
    expect(finish()).toBe("offMesh");
    expect(world.logs.map(({ message }) => message).join()).toContain("finds no ground to walk on");
  });

  describe.each(BODIES)("as a %s body", (body) => {
    const play = async (interrupt) => {
      const trip = await journey(LEVELS["a row of pillars"], { spawn: { body } });
      for (let step = 0; !trip.npc.is("There") && step < 500; step++) {
        if (step % 7 === 1) interrupt(trip);
        trip.world.step();
      }
      return [trip.world.time, trip.npc.position.x, trip.seen.jumps];
    };

    it("goes the same way if it is saved and loaded, or reloaded, in its search and its jumps", async () => {
      const plain = (await play(() => {})).map((value) => expect.closeTo(value, 1));
      expect(await play(({ world }) => world.load(world.save()))).toEqual(plain);
      expect(await play(({ world, type }) => world.reload([type]))).toEqual(plain);
    });

    it("lands a jump that was saved in mid-air, long after", async () => {
      const { world, npc, finish } = await journey(LEVELS["a gap"], { spawn: { body } });
      world.runUntil(() => npc.position.x > 3.5);
      const save = world.save();
      finish();
      world.load(save);
      expect(npc.is("Going")).toBe(true);
      expect(finish()).toBe("arrived");
    });
  });
});
