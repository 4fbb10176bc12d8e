import { event, Idle, param, query } from "puerfsm";
import { defineScenario, playStory, playtest } from "puerfsm/testing";
import { describe, expect, it } from "vitest";
import { moveSources } from "../../ts-src/testing/playtest/move-maker.js";
import { play } from "../../ts-src/testing/playtest/play.js";
import { search } from "../../ts-src/testing/playtest/search.js";
import { StoryMaker } from "../../ts-src/testing/playtest/story-maker.js";
import { PLANTED } from "./planted.js";
import { acting, chartOf, scenario, storyOf } from "./support.js";

const ROOM = { map: "N..P", body: "none" };
const QUICK = { runs: 30, seconds: 3 };
const throwing = (message) => () => {
  throw new Error(message);
};

/** The moves of every story that a search plays. */
async function movesIn(searched, runs = 30) {
  const moves = [];
  const spy = (story) => {
    moves.push(...story.moves);
    return play(searched, story);
  };
  await search(searched, { runs, seconds: 5, seed: 1, atOnce: 1, play: spy });
  return moves;
}

describe("a search", () => {
  it("groups runs by cause, and shrinks the story to the one move that matters", async () => {
    const { findings, runs } = await playtest(PLANTED.Moody.make(false), { runs: 40, seconds: 4 });
    expect(runs).toBe(40);
    expect(findings).toHaveLength(1);
    const [{ story, places, runs: count, ...finding }] = findings;
    expect(story.moves).toEqual([
      { at: expect.any(Number), do: "setInput", npc: "Moody", input: "health", value: 100 },
    ]);
    expect(story.moves[0].at).toBeLessThan(1);
    expect(count).toBeGreaterThan(1);
    expect(places).toHaveLength(count);
    expect(await playStory(PLANTED.Moody.make(false), JSON.parse(JSON.stringify(story)))).toEqual([finding]);
  });

  it("gives the same result however many stories are played at once, and another for another seed", async () => {
    const searched = PLANTED.Avenger.make(false);
    const run = (atOnce, seed) =>
      search(searched, {
        runs: 24,
        seconds: 2,
        seed,
        atOnce,
        play: (story, until) => play(searched, story, { until }),
      });
    const alone = await run(1, 5);
    expect(alone.findings).toHaveLength(1);
    expect(await run(8, 5)).toEqual(alone);
    expect((await run(1, 6)).findings).not.toEqual(alone.findings);
  });

  it("goes on from rare states, and so opens a lock that chance does not", () => {
    // Only one order of seven events opens it, and any wrong event starts it again.
    const code = "BADCABD";
    const events = [..."ABCD"].map((name) => ({ name, isDeclared: true }));
    const npcs = [{ name: "Lock", inputs: [], events }];
    const sources = moveSources(
      { players: [], npcs, spots: { open: [] } },
      { without: ["saveAndLoad", "reload", "rewind", "disable"] },
    );
    const opens = (seed, learns) => {
      const maker = new StoryMaker(sources, 60, seed);
      for (let run = 0; run < 600; run++) {
        const story = maker.next();
        const reached = new Map();
        let pins = 0;
        for (const { at, event } of story.moves) {
          pins = event === code[pins] ? pins + 1 : 0;
          if (pins === code.length) return true;
          const landmark = JSON.stringify(["state", "Lock", pins]);
          reached.set(landmark, reached.get(landmark) ?? at);
        }
        if (learns) maker.learn(story, reached);
      }
      return false;
    };
    expect([1, 2, 3].map((seed) => [opens(seed, true), opens(seed, false)])).toEqual(
      Array(3).fill([true, false]),
    );
  });

  it("lists what no run reached, and states with no way out", async () => {
    const config = chartOf(
      { events: { Poke: event() } },
      {
        states: {
          Stand: { on: { Poke: "Turn" }, always: { when: (npc) => npc.time < 0, to: "Never" } },
          Turn: { on: { Poke: "Stand" } },
          Never: {},
        },
      },
    );
    const { coverage, notes, findings } = await playtest(scenario("Doll", config, ROOM), QUICK);
    expect(findings).toEqual([]);
    expect(coverage).toEqual([
      {
        type: "Doll",
        states: { total: 3, missed: ["Never"] },
        transitions: { total: 3, missed: ["Stand -> Never (always [guard])"] },
      },
    ]);
    expect(notes).toEqual(['Doll has no way out of "Never". If that is meant, mark it as final.']);
  });
});

describe("what is the scenario's lack, and not the NPC's bug, is a note:", () => {
  const notesOf = async (config, options = {}) => {
    const { findings, notes } = await playtest(scenario("Doll", config, { ...ROOM, ...options }), QUICK);
    expect(findings).toEqual([]);
    return notes;
  };
  const stand = { Stand: { run: Idle } };

  it("an event whose payload only TypeScript knows", async () => {
    const config = chartOf(
      { events: { Hurt: event() } },
      { on: { Hurt: { do: (_, { payload }) => payload.amount } }, states: stand },
    );
    expect(await notesOf(config)).toEqual([expect.stringMatching(/^"Hurt" was not sent/)]);
  });

  it("a query with no answer", async () => {
    const parts = { events: { Ask: event() }, queries: { price: query() } };
    const config = chartOf(parts, { on: { Ask: { do: (npc) => npc.queries.price() } }, states: stand });
    expect(await notesOf(config)).toEqual([
      expect.stringMatching(/no stand-in for the query or action "price"/),
    ]);
  });

  it("code that plays differently each time", async () => {
    let ticks = 0;
    const config = chartOf(
      {},
      {
        states: {
          Sway: {
            run: acting((npc) => npc.body.move({ x: ticks++ / 100, y: 0, z: 0 })),
          },
        },
      },
    );
    const outcome = await play(
      scenario("Doll", config, { ...ROOM, map: "N...........P" }),
      storyOf("Doll", 3, [1, "saveAndLoad"]),
    );
    expect(outcome).toMatchObject({
      findings: [],
      notes: [expect.stringMatching(/plays differently each time/)],
    });
  });
});

describe("a scenario's settings", () => {
  const parts = {
    inputs: { health: 100, mood: param.choice(["calm", "wild"]), ammo: param.integer(3, { min: 1, max: 5 }) },
    events: {
      Hurt: event({ amount: param.number(5, { min: 1, max: 9 }), by: param.entity({ required: true }) }),
      Killed: event(),
    },
  };
  const doll = (playtest) =>
    scenario("Doll", chartOf(parts, { states: { Stand: { run: Idle } } }), { ...ROOM, playtest });
  const valuesOf = (moves, input) => moves.filter((move) => move.input === input).map(({ value }) => value);

  it("by default, keep inputs and payloads within their ranges", async () => {
    const moves = await movesIn(doll(undefined), 80);
    const hurts = moves.filter(({ event }) => event === "Hurt").map(({ payload }) => payload);
    expect(new Set(valuesOf(moves, "mood"))).toEqual(new Set(["calm", "wild"]));
    for (const [values, min, max] of [
      [valuesOf(moves, "health"), 0, 100],
      [valuesOf(moves, "ammo"), 1, 5],
      [hurts.map(({ amount }) => amount), 1, 9],
    ]) {
      expect(new Set(values).size).toBeGreaterThan(2);
      expect(values.filter((value) => !(value >= min && value <= max))).toEqual([]);
    }
    expect(new Set(hurts.map(({ by }) => by))).toEqual(new Set(["Player", "Doll"]));
  });

  it("narrow the moves, the events, the inputs and the speed", async () => {
    const moves = await movesIn(
      doll({
        without: ["vanish", "approach"],
        events: ["Killed"],
        inputs: { health: [7], mood: [] },
        speed: 2,
      }),
      60,
    );
    expect(
      moves.filter((move) => /vanish|approach/.test(move.do) || move.speed > 2 || move.input === "mood"),
    ).toEqual([]);
    expect(new Set(moves.flatMap(({ event }) => event ?? []))).toEqual(new Set(["Killed"]));
    expect(new Set(valuesOf(moves, "health"))).toEqual(new Set([7]));
  });

  it("add moves and rules, and ignore findings", async () => {
    const moves = {
      "The player is thrown up": ({ player }, _, random) =>
        Object.assign(player, { position: [0, random.range(10, 20), 0] }),
    };
    const rules = { "Nobody flies": ({ player }) => expect(player.position.y).toBeLessThan(9) !== false };
    const [finding] = (await playtest(doll({ moves, rules }), QUICK)).findings;
    expect(finding).toMatchObject({
      kind: "rule",
      message: 'The rule "Nobody flies" is broken',
      details: expect.stringMatching(/less than 9/),
    });
    expect(finding.story.moves).toMatchObject([{ do: "own", name: "The player is thrown up" }]);
    expect(
      (await playtest(doll({ moves, rules, ignore: ({ kind }) => kind === "rule" }), QUICK)).findings,
    ).toEqual([]);
  });

  it.each([
    [{ rule: {} }, 'playtest has no setting "rule". Did you mean "rules"?'],
    [{ without: ["vansh"] }, 'Did you mean "vanish"?'],
    [{ without: "vanish" }, "playtest.without must be a list"],
    [{ rules: [() => true] }, "playtest.rules must be functions by name"],
    [{ rules: { Late: async () => false } }, 'The rule "Late" must return true or false'],
    [{ seconds: 1e9 }, "A run lasts 3600 s at most"],
    [
      { events: ["Kiled"] },
      'playtest.events has "Kiled", but no NPC declares that event. Did you mean "Killed"?',
    ],
    [{ inputs: { helth: [1] } }, 'Did you mean "health"?'],
    [{ players: ["Hero"] }, 'playtest.players has "Hero", but no actor has that name.'],
  ])("are refused if they are %j", async (settings, message) => {
    await expect(async () => playtest(doll(settings), { runs: 1 })).rejects.toThrow(message);
  });

  it("a story that names what is gone fails, and does not pass in silence", async () => {
    await expect(playStory(doll(), storyOf("Dolly", 1, [0, "send", { event: "Killed" }]))).rejects.toThrow(
      'The story names "Dolly"',
    );
  });

  it("a scenario without NPCs, or one that throws as it is written, is refused", async () => {
    await expect(playtest(defineScenario({ name: "Empty", seconds: 1, setup() {} }))).rejects.toThrow(
      "spawns no NPC",
    );
    const broken = defineScenario({
      name: "Broken",
      seconds: 1,
      setup: (world) => world.at(0.5, throwing("Oops")),
    });
    await expect(playtest(broken)).rejects.toThrow("Oops");
  });
});
