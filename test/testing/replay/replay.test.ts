import { readFileSync } from "node:fs";
import { defineNpc, defineShape, ParallelFSM, State, Vector3 } from "puerfsm";
import { defineScenario, openReplay, runScenario } from "puerfsm/testing";
import { describe, expect, it } from "vitest";
import { StudioPlugin } from "../../../ts-src/runtime/studio/plugin.js";
import { game, temporaryFile } from "./game.js";
import { sentinel, sentinelWith } from "./npcs.js";

const exactly = (file, type = sentinel) => openReplay(file, [type], { tolerance: 0 }).run();
const chaseTime = (npc) => npc.history.timeline.entries.find(({ states }) => states?.[0] === "Chase").time;

async function recorded(options = {}, seconds = 5) {
  const played = await game(options);
  played.world.run(seconds);
  return { ...played, file: played.save() };
}

describe("a replay confirms", () => {
  it("a whole run, bit for bit, with the same transitions at the same times", async () => {
    const { file, world } = await recorded();
    const replay = openReplay(file, [sentinel], { tolerance: 0 });
    expect(replay.verify()).toMatchObject({ firstTick: 1, lastTick: 250, cutShort: false, notes: [] });
    expect(replay.timeline).toEqual(world.timeline);
  });

  it("a ring that has wrapped, wherever its keyframe fell", async () => {
    const { world, save, ada, intruder } = await game({ limits: { seconds: 0.3 } });
    world.at(1, () => ada.setInput("health", 40));
    world.at(1.3, () => ada.setParams({ speed: 3 }));
    world.at(4, () => intruder.destroy());
    world.run(0.6);
    for (let i = 0; i < 40; i++) {
      world.step(7);
      expect(exactly(save())).toMatchObject({
        matches: true,
        firstTick: expect.toSatisfy((tick) => tick > 8),
      });
    }
    expect(ada.entered).toContain("Chase");
  });

  it.each([60, 2])("a spawn, a despawn, a hot reload and a load, in a ring of %d s", async (seconds) => {
    const { world, save, spawn, ada } = await game({ limits: { seconds } });
    world.run(3);
    const saved = world.save();
    spawn("Bo", [5, 3]);
    world.run(0.5);
    world.reload([sentinelWith()]);
    world.run(0.5);
    world.load(saved);
    world.run(0.5);
    ada.send("Poke");
    ada.destroy();
    world.run(0.2);
    const replay = openReplay(save(), [sentinel], { tolerance: 0 });
    expect(replay.verify()).toMatchObject({ lastTick: 235, reloads: [175], beforeReloads: [] });
    expect(replay.firstTick > 1).toBe(seconds === 2);
    expect(replay.npc("Bo").timeline[0]).toMatchObject({ kind: "spawn", time: 3 });
    expect(replay.npc("Ada").timeline.at(-1)).toMatchObject({ kind: "despawn", time: 4.48 });
  });

  it("a run in which a reload was refused", async () => {
    const { world, save } = await game({ limits: { seconds: 1 } });
    world.run(2);
    const before = save();
    expect(() => world.reload([])).toThrow(/Sentinel/);
    world.run(0.2);
    const result = exactly(save());
    expect(result).toMatchObject({ matches: true, lastTick: 110, reloads: [] });
    expect(result.firstTick).toBeLessThan(exactly(before).lastTick - 30);
  });

  it("the code since a reload, and reports where the code that it replaced differed", async () => {
    const { world, save } = await game();
    const fixed = sentinelWith({ stride: 2 });
    world.run(1);
    world.reload([fixed]);
    world.run(1);
    const result = exactly(save(), fixed);
    expect(result).toMatchObject({ matches: true, beforeReloads: [{ tick: 2 }] });
    expect(result.report).toContain("matches the recording in ticks 51 to 100");
    expect(exactly(save()).difference.tick).toBeGreaterThan(50);
  });

  it("an event and a param that came from the studio", async () => {
    const { world, save, ada } = await game();
    world.host.use((runtime) => new StudioPlugin(runtime));
    const edit = (message) =>
      world.host.post({ is: "Studio", message: JSON.stringify({ id: ada.lifetime.handle, ...message }) });
    world.run(0.2);
    edit({ is: "param", name: "speed", text: "3" });
    world.run(0.2);
    edit({ is: "send", name: "Poke", text: "" });
    world.step();
    expect(ada.states).toEqual(["Rest"]);
    expect(exactly(save()).difference).toBeNull();
  });

  it("code that only logs or reads more", async () => {
    const { file } = await recorded();
    const act = (npc) => {
      npc.warn("hello");
      return npc.params.intruder.tag;
    };
    expect(exactly(file, sentinelWith({ act })).matches).toBe(true);
  });

  it("code that asks less, or in another order", async () => {
    const casts = (...ranges) => ({
      act: (npc) =>
        ranges.map((range) => npc.raycast(new Vector3(0, 1, 2), Vector3.forward, range)?.entity.name),
    });
    const { file } = await recorded({ type: sentinelWith(casts(10, 20, 30)) }, 1);
    const names = new Set();
    const act = (npc) => names.add(String(casts(30, 10, 30).act(npc)));
    expect(exactly(file, sentinelWith({ act })).matches).toBe(true);
    expect([...names]).toEqual([expect.stringMatching(/^(Wall[^,]*),\1,\1$/)]);
  });

  it("NPCs that sleep, think slowly and are woken, across keyframes", async () => {
    const act = (npc) => {
      npc.thinkRate = 10;
      if (npc.memory.laps % 2) npc.sleep(0.5);
      if (npc.name === "Bo") npc.to({}).send("Far");
    };
    const type = sentinelWith({ act });
    const { world, save, spawn } = await game({ type, limits: { seconds: 0.2 } });
    world.at(0.3, () => spawn("Bo", [5, 3]));
    for (let i = 0; i < 30; i++) {
      world.step(9);
      expect(exactly(save(), type).difference).toBeNull();
    }
  });

  it("a scenario that was streamed to a file, through a reload and several keyframes", async () => {
    const record = temporaryFile("deep/run.pfrec");
    let sizeMidway = 0;
    const setup = (world) => {
      world.addFloor({ size: [400, 400] });
      world.spawn(sentinel, { queries: { Orders: "none" } });
      world.at(20, () => expect(() => world.reload([])).toThrow());
      world.at(40, () => world.reload([sentinel]));
      world.at(70, () => (sizeMidway = readFileSync(record).length));
    };
    await runScenario(defineScenario({ name: "Long", seconds: 100, setup }), { record });
    expect(exactly(record)).toMatchObject({
      matches: true,
      lastTick: 5000,
      reloads: [2000],
      cutShort: false,
    });
    expect(sizeMidway).toBeGreaterThan(readFileSync(record).length / 2);
  });
});

describe("a replay names", () => {
  it.each([3.5, 4.5])("the tick at which a threshold of %d m first makes a difference", async (near) => {
    const type = sentinelWith({ near });
    const { file, ada } = await recorded({ limits: { seconds: 3 } });
    const other = await recorded({ type });
    const time = Math.min(chaseTime(ada), chaseTime(other.ada));
    const chase = { is: "Entered", state: "Chase" };
    const { difference, report } = exactly(file, type);
    expect(chaseTime(ada)).not.toBe(chaseTime(other.ada));
    expect(difference).toMatchObject({
      tick: Math.round(time / 0.02) + 1,
      time,
      npc: "Ada",
      states: ["Pace"],
      recorded: near < 4 ? chase : null,
      replayed: near < 4 ? null : chase,
    });
    expect(report).toMatch(/Sentinel "Ada", in Pace\n.*\n.*\nRecently:\n.* s {2}Ada /);
    expect(() => openReplay(file, [type]).verify()).toThrow(report);
  });

  it("both values of a number, once they are farther apart than the tolerance", async () => {
    const { file } = await recorded({}, 0.5);
    const run = (stride, tolerance) => openReplay(file, [sentinelWith({ stride })], { tolerance }).run();
    expect(run(1.00004, undefined).matches).toBe(true);
    expect(run(1.00004, 0).matches).toBe(false);
    expect(run(1.0001, undefined).matches).toBe(false);
    expect(run(1.5, 1).matches).toBe(true);
    expect(run(1.5, 0.9).difference).toMatchObject({
      tick: 2,
      recorded: { is: "Move", velocity: [2, 0, 0] },
      replayed: { is: "Move", velocity: [3, 0, 0] },
    });
    expect(run(1.23456, 0).report).toContain("velocity=[2.469,0,0]");
    expect(run(1.00004, 0).report).toContain("velocity=[2.00008");
    expect(() => run(1, -1)).toThrow(/tolerance must be/);
  });

  it.each([
    ["Grounded", (npc) => npc.body.isGrounded],
    ["Observe", (npc) => npc.params.intruder.velocity],
    ["Game", (npc) => npc.queries.Orders(99)],
  ])("a %s query that the recording cannot answer, and who asked", async (is, ask) => {
    const { world, save, spawn } = await game();
    spawn("Bo", [5, 3]);
    world.run(1);
    const type = sentinelWith({ act: (npc) => npc.name === "Bo" && npc.time > 0.19 && ask(npc) });
    expect(exactly(save(), type).difference).toMatchObject({
      kind: "query",
      tick: 10,
      npc: "Bo",
      replayed: { is },
    });
  });

  it("the state that was recorded, when the one that today's code stays in asks something new", async () => {
    const { file } = await recorded();
    const { tick } = exactly(file, sentinelWith({ near: 0.01 })).difference;
    const act = (npc) => npc.time > (tick - 0.5) * 0.02 && npc.body.isGrounded;
    expect(exactly(file, sentinelWith({ near: 0.01, act })).report).toContain(
      'recorded: Entered state="Chase", and no answer to this query',
    );
  });

  it.each([60, 1])("an NPC type that today's code lacks, in a ring of %d s", async (seconds) => {
    const { file } = await recorded({ limits: { seconds } });
    const other = defineNpc({
      name: "Cook",
      shape: defineShape({}),
      machine: () => new ParallelFSM({ A: new State() }, ["A"]),
    });
    expect(() => openReplay(file, [other]).verify()).toThrow(/type "Sentinel"/);
  });
});

describe("a recorded script error", () => {
  const broken = sentinelWith({ act: (npc) => npc.time > 1 && npc.memory.nothing.here });

  it("is reproduced, with its line", async () => {
    const { files } = await recorded({ type: broken });
    const result = exactly(files[0].file, broken);
    expect(result).toMatchObject({ matches: true, errors: [{ tick: result.lastTick }] });
    expect(result.report).toMatch(/Script error at tick 51 \(1.00 s\).*"Pace".*\n.*replay\.test\.ts:\d+/);
  });

  it("is a difference once it is fixed", async () => {
    const { files } = await recorded({ type: broken });
    const { difference } = exactly(files[0].file);
    expect(difference).toMatchObject({
      tick: 51,
      recorded: { is: "Halt", error: expect.stringContaining("here") },
    });
  });

  it("leaves its NPC halted in later keyframes", async () => {
    const { world, ada, spawn, save } = await game({ type: broken, limits: { seconds: 0.4 } });
    world.at(0.8, () => spawn("Bo", [5, 3]));
    world.run(1.7);
    ada.destroy();
    const replay = openReplay(save(), [broken]);
    expect(replay.npc("Ada").halted).toBe(true);
    expect(replay.verify().firstTick).toBeGreaterThan(51);
  });
});

describe("stepping", () => {
  it("shows an NPC's states and memory at each tick, and after seeking either way", async () => {
    const { world, ada, save } = await game({ limits: { seconds: 4 } });
    const view = (npc) => [npc.states, { ...npc.memory }, npc.position.x];
    const live = [undefined];
    for (let tick = 1; tick <= 250; tick++) {
      const { x } = ada.position;
      world.step();
      live.push([ada.states, { ...ada.memory }, Math.fround(x)]);
    }
    const replay = openReplay(save(), { sentinel });
    replay.step();
    const npc = replay.npc("Ada", sentinel);
    do expect(view(npc)).toEqual(live[replay.tick]);
    while (replay.step());
    for (const tick of [201, 200, 120, 230, 5]) {
      replay.seek(tick);
      expect([replay.tick, view(npc)]).toEqual([tick, live[tick]]);
    }
    replay.runUntil(() => npc.is("Chase"));
    expect(replay.time).toBe(chaseTime(ada));
    expect(() => replay.runUntil(() => npc.halted)).toThrow(/ended at tick 250/);
    expect(() => replay.seek(251)).toThrow(/ticks 1 to 250/);
    expect(() => replay.npc("Adda")).toThrow(/Did you mean "Ada"/);
  });

  it("attaches plugins to every runtime", async () => {
    const { world, save } = await game();
    world.run(1);
    world.reload([sentinel]);
    world.run(1);
    const runtimes = [];
    const plugin = (_, previous) => {
      const seen = runtimes[runtimes.push({ reloaded: !!previous, transitions: 0 }) - 1];
      return { onTrace: (_, { kind }) => (seen.transitions += Number(kind === "transition")) };
    };
    openReplay(save(), [sentinel], { plugins: [plugin] }).verify();
    expect(runtimes).toEqual([false, true].map((reloaded) => ({ reloaded, transitions: 2 })));
  });
});
