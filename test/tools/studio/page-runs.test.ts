import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { NO_FIREFOX, skipsFirefox } from "../../../scripts/chromium.mjs";
import { librarySource } from "../../../ts-src/tools/build/library.js";
import { writePage } from "../../../ts-src/tools/studio/html.js";
import { firstStatus } from "../../../ts-src/tools/studio/protocol.js";
import { describeInBrowser, open, WAIT } from "./browser.js";
import { startFirefox } from "./firefox.js";
import { dogSource, kennel, scenarioSource } from "./kennel.js";

const bossFight = () => kennel().saved(librarySource("examples/boss.scenario.ts"));

describeInBrowser("the page of a run that is over", () => {
  it("says whether a recording matches, marks its first difference, and stays put at a save", async () => {
    const scenario = scenarioSource("Fido", 1).replace("[10, 0]", "[5, 0]");
    const project = kennel({ "src/yard.scenario.ts": scenario });
    await project.run("sim", "src/yard.scenario.ts", "--record", "yard.rec");
    const whole = readFileSync(project.path("yard.rec"));
    project.write("cut.rec", whole.subarray(0, -40));
    const [server, cut] = await Promise.all([project.dev("yard.rec"), project.dev("cut.rec")]);
    const { page, shows, lit, seek, button, time } = await open(server.url);
    await shows(".top .pill", /Matches the recording$/);
    const other = await open(cut.url);
    await other.shows(".top .pill", /Matches the recording, which is cut short$/);
    await cut.stop();

    await seek(0.3);
    project.write("src/index.ts", dogSource().replace("reach: 3", "reach: 7"));
    await shows(".top .pill", /^Paused\|Not as recorded from 0\.\d\d s$/);
    expect(await time()).toBe(0.3);
    await shows(".inspector h2", "Fido");
    await shows("li:has(.difference) .name", /^Rex$/);
    for (const jump of [button("First difference"), page.locator(".ruler .difference")]) {
      await page.locator(".lanes button", { hasText: "Fido" }).click();
      await seek(0.3);
      await jump.click();
      await shows(".inspector h2", "Rex");
      await lit("Bark");
    }
    await button("Step back (←)").click();
    await lit(/Sleep|Watch/);

    project.write("src/index.ts", dogSource());
    await shows(".top .pill", /^Paused\|Matches the recording$/);
    await shows(".inspector h2", "Rex");
    expect(await page.locator(".difference").count()).toBe(0);
  });

  it("shows the plane of the selected NPC in a game that has both kinds", async () => {
    const graph = { kind: "fsm", initial: [], states: [], transitions: [] };
    const kinds = [undefined, "topDown"].map((space) => ({
      type: `${space}`,
      space,
      graph,
      events: [],
      params: [],
      sensors: [],
    }));
    const npcs = ["Knight", "Slime", "Bat"].map((name, id) => ({
      id: id + 1,
      name,
      kind: Math.min(id, 1),
      active: [],
    }));
    const poses = npcs.flatMap(({ id }) => [id, id, 0, 0]);
    const messages = [
      { ...firstStatus("run", "Both"), run: "saved" },
      {
        is: "level",
        solids: [],
        navmesh: [],
        level2d: { solids: [{ kind: "wall", outline: [0, 1, 4, 1], open: true }], navmesh: [] },
      },
      { is: "news", time: 0, full: true, kinds, npcs },
      { is: "sample", time: 0, poses, marks: [], figures: [], beyond: 0 },
    ];
    const project = kennel();
    project.write(
      "both.html",
      await writePage(
        "Both",
        messages.map((each) => JSON.stringify(each)),
      ),
    );
    const { page, shows } = await open(pathToFileURL(project.path("both.html")).href);
    await page.locator(".lanes button", { hasText: "Knight" }).click();
    await shows(".map header .aside", /^1 NPC, and 2 in 2D$/);
    await page.locator(".lanes button", { hasText: "Slime" }).click();
    await shows(".map header .aside", /^2 NPCs, and 1 in 3D$/);
  });

  it("breaks on a state of one tick, follows a respawn, finds parents, and fits small windows", async () => {
    const { page, shows, lit, press, seek, button, field } = await open(await bossFight(), {
      width: 1366,
      height: 768,
    });
    await seek(4);
    await field("State to break on").selectOption("Alive.Fighting.Calm.Arms.Aim");
    await button("Break").click();
    await press("Space");
    await shows(".notice", /Boss entered \S*Aim, and left it in the same tick/);
    await shows(".inspector .chip", "Swing");

    const label = page.locator(".chart .label .line").first();
    const pixels = await label.evaluate((text) => text.getScreenCTM().a * text.getAttribute("font-size"));
    expect(pixels).toBeGreaterThan(10);

    await press("End");
    await page.locator(".lanes button").last().click();
    await seek(11.5);
    await lit(/^Roar$/);
    await seek(19.5);
    await shows(".why li", "Alive → Dead");
    await seek(21);
    await shows(".inspector .chip", "Legs");
    await seek(11.5);
    await press("/");
    await page.keyboard.type("fighting");
    await shows(".timeline .aside", "1 of 2 NPCs");
    await press("Escape");
    await shows(".lanes .name", "Boss|Boss");
    expect(await field("Search NPCs").inputValue()).toBe("");

    await page.setViewportSize({ width: 683, height: 768 });
    await button("Give the chart the map's room").click();
    const top = async (panel) => (await page.locator(panel).boundingBox()).y;
    await expect.poll(() => top(".panel.chart"), WAIT).toBe(48);
    const timeline = await page.locator(".timeline").boundingBox();
    expect(timeline.y + timeline.height).toBeLessThan(768);
    await page.mouse.move(300, 300);
    await page.mouse.wheel(0, 400);
    await expect.poll(() => top(".timeline"), WAIT).toBeLessThan(timeline.y - 300);
  });

  it("prefers an exact name, and gives a long guard a tooltip", async () => {
    const guard = "npc.time > 1000 && npc.params.reach > 1000 && npc.time < 2000";
    const project = kennel({
      "src/index.ts": dogSource({ extra: `always: { when: (npc) => ${guard}, to: "Sleep" }` }),
      "src/yard.scenario.ts": scenarioSource("Villager 737", 0.1).replace("Rex", "Villager 73"),
    });
    const { page, shows, press } = await open(await project.saved("src/yard.scenario.ts"));
    await shows(".inspector h2", "Villager 737");
    await press("/");
    await page.keyboard.type("villager 73");
    await shows(".lanes .name", "Villager 73|Villager 737");
    await press("Enter");
    await shows(".inspector h2", /^Villager 73$/);
    await shows(".label title", /^\[time > (1e3|1000) && reach > (1e3|1000) && time < (2e3|2000)\]$/);
    await page.locator(".label .line:has(title)").hover();
  });
});

if (skipsFirefox) console.warn(`The test in Firefox is skipped. ${NO_FIREFOX}`);

describe.skipIf(skipsFirefox)("a saved run in Firefox", { timeout: 240_000 }, () => {
  it("draws its chart and its map, plays, and obeys the keys", async () => {
    const [{ goto, shows, press, click }, url] = await Promise.all([startFirefox(), bossFight()]);
    await goto(url);
    await shows('.state[data-active="leaf"] .name', /Legs/);
    // The middle of the lane is at 14 s.
    await click(".lanes canvas");
    await shows(".top .pill", "Paused");
    await shows(".why li", "Calm → Roar");
    await shows(".map canvas", "true|true", (canvas) =>
      canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
    );
    await click(".inspector [type=submit]");
    await press(" ");
    await shows(".top .pill", "Playing");
    await shows(".breakpoints", "Boss enters Alive");
  });
});
