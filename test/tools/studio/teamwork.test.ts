import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import {
  defineChart,
  defineNpc,
  defineShape,
  gameClock,
  PositionSearch,
  positions,
  State,
  UsePlace,
} from "puerfsm";
import { openReplay, runScenario } from "puerfsm/testing";
import { describe, expect, it } from "vitest";
import { SPACES } from "../../../ts-src/npc/space/spaces.js";
import { SearchWatch } from "../../../ts-src/runtime/studio/search-watch.js";
import { drawRun } from "../../../ts-src/tools/sim/picture/picture.js";
import { itemAt } from "../../../ts-src/tools/studio/page/history.js";
import { holdersOf, slotsOf } from "../../../ts-src/tools/studio/page/slots.js";
import { RunCapture } from "../../../ts-src/tools/studio/sources/run-capture.js";
import { makeProject } from "../project.js";
import { describeInBrowser, open, WAIT } from "./browser.js";
import { historyOf, porter, watchedWorld } from "./watched.js";

const isEast = (_, { x }) => x > 0;
const northward = (_, { z }) => z;

/** Claims the most northern of three points that is in the east. */
class Scout extends State {
  search = new PositionSearch({
    candidates: () => [
      { x: -4, y: 0, z: 6 },
      { x: 4, y: 0, z: 4 },
      { x: 4, y: 0, z: -4 },
    ],
    tests: [isEast, northward, positions.unclaimed()],
  });
  onEnter(npc) {
    this.search.start(npc);
  }
  act(npc) {
    if (this.search.status === "searching" && this.search.update(npc) === "found")
      this.search.claim(npc, this);
  }
}

const shape = defineShape({ emits: UsePlace.emits });
const sleeper = defineNpc({
  name: "Sleeper",
  shape,
  machine: defineChart(shape, {
    states: {
      Up: { always: { when: (npc) => gameClock.hour(npc) >= 22, to: "Bed" } },
      Bed: { run: () => new UsePlace({ kind: "Bed", seconds: 1, maxWait: 10 }), done: "Scout" },
      Scout: { run: Scout },
    },
  }),
});

const night = {
  name: "Night",
  seconds: 3,
  setup(world) {
    Object.assign(world.clock, { day: 2, hour: 22, rate: 60 });
    world.addFloor({ size: [20, 20] });
    world.addPlace("Bed", { name: "Bunk", position: [0, 0, 0] });
    world.spawn(sleeper, { name: "Ann", position: [0, 0, -0.5] });
    world.spawn(sleeper, { name: "Bob", position: [-3, 0, -3] });
  },
};

const capture = new RunCapture();
const run = await runScenario(capture.capturing(night));
capture.end();

describe("what the studio is told of teamwork", () => {
  it("has claims, searches and the clock, also in a recording, which watching does not change", async () => {
    const project = makeProject();
    const [plain, watched] = [project.path("plain.rec"), project.path("watched.rec")];
    await runScenario(night, { record: plain });
    await runScenario(new RunCapture().capturing(night), { record: watched });
    expect(readFileSync(watched).equals(readFileSync(plain))).toBe(true);

    const replayed = new RunCapture();
    const replay = openReplay(readFileSync(plain), [sleeper], {
      plugins: [(runtime) => replayed.plugin(runtime)],
    });
    expect(replay.run().difference).toBeNull();
    for (const { messages } of [capture, replayed]) {
      const { npcs, samples } = historyOf(messages);
      const [ann, bob] = npcs.values();
      const claims = (npc, time) => itemAt(npc.values.claims, time).rows.map((row) => row.join(" "));
      expect([ann, bob].map((npc) => claims(npc, 0.5))).toEqual([
        ["place Bunk: held, slot 0"],
        ["place line Bed: number 1 in line"],
      ]);
      expect([ann, bob].map((npc) => claims(npc, 2))).toEqual([
        ["position held at (4, 0.05, 4)"],
        ["place Bunk: held, slot 0"],
      ]);
      expect(ann.searches).toMatchObject([
        {
          rejectedBy: ["isEast"],
          chosen: 1,
          candidates: [
            [-4, 6, 0, 0],
            [4, 4, 4, true],
            [4, -4, -4, false],
          ],
        },
      ]);
      expect(Math.floor(samples.at(-1).clock / 3600)).toBe(2 * 24 + 22);
    }
  });

  it("has no clock for a game that only saves it", async () => {
    const { world, watch, sent } = await watchedWorld();
    world.spawn(porter);
    watch();
    world.step();
    world.load(world.save());
    world.run(0.2);
    expect(new Set(sent("sample").map(({ clock }) => clock))).toEqual(new Set([undefined]));
  });

  it("has only the latest of many large searches", () => {
    const watch = new SearchWatch();
    const searchAt = (x) => ({
      status: "none",
      candidates: Array(500).fill({ position: { x, z: 0 }, score: 0, rejectedBy: "far" }),
    });
    const sent = [0, 1, 2, 3, 4].flatMap(
      (count) => watch.changedSearch(searchAt(count), SPACES["3d"], count / 2) ?? [],
    );
    expect(sent.map(({ candidates }) => candidates[0][0])).toEqual([0, 4]);
  });

  it("tells places of one name apart by where their holder is going", () => {
    const slots = slotsOf({ places: [0, 5].map((x) => ({ name: "Bed", kind: "Bed", slots: [x, 0, 0, 1] })) });
    const held = (...marks) => [
      ...holdersOf(slots, [{ x: 0, z: 9, marks: [["slot", "Bed", 0], ...marks] }]).keys(),
    ];
    expect([held(["goal", 5, 0]), held()]).toEqual([[slots[1]], []]);
  });

  it("puts marked places in a picture", () => {
    expect(drawRun(run)).toContain('<path class="place"');
  });
});

describeInBrowser("the page of NPCs that share", () => {
  it("shows claims, the clock, and what a slot or a candidate is", async () => {
    const path = makeProject().path("run.html");
    writeFileSync(path, await capture.toPage(run));
    const { page, shows, seek } = await open(pathToFileURL(path).href);
    const map = page.locator(".map .viewport");
    const pointAt = async (x, z, words) => {
      const { width, height } = await map.boundingBox();
      // The floor is shown whole, with a metre round it.
      const scale = Math.min(width, height) / 22;
      await map.hover({ position: { x: width / 2 + x * scale, y: height / 2 - z * scale } });
      await expect.poll(() => map.getAttribute("title"), WAIT).toBe(words);
    };
    await seek(0.5);
    await shows(".inspector dd", /Bunk: held, slot 0/);
    await pointAt(0, 0, "Bunk (Bed), slot 0, held by Ann");
    await seek(2.5);
    await shows(".game-clock", "Day 2, 22:02");
    await shows(".candidates dl", /chosenscore 4\|.could not win1\|.rejected by isEast1$/);
    await pointAt(-4, 6, "rejected by isEast");
    await pointAt(4, 4, "chosen, score 4");
  });
});
