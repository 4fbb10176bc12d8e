import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { parseXml } from "@rgrove/parse-xml";
import { expect, it } from "vitest";
import { installPackage } from "../tools/installed.js";
import { describeInBrowser, open } from "../tools/studio/browser.js";
import { playtestProject } from "./project.js";

const installed = installPackage();

/** A name that would break out of a comment, a string, a script or a picture. */
const NAME = 'Bob */ `1` "</script><svg>"\n\u2028 鲍勃';
const QUICK = ["src/den.scenario.ts", "--runs", "12", "--seconds", "3"];

const denOf = (fault) => `import { defineChart, defineNpc, defineShape, event, Idle } from "puerfsm";
import { defineScenario } from "puerfsm/testing";
const shape = defineShape({ events: { Poke: event({}) } });
const wake = (npc) => { console.log("awake"); ${fault} };
const machine = defineChart(shape, { states: { Sleep: { run: Idle, on: { Poke: { to: "Awake", do: wake } } }, Awake: { after: { seconds: 1, to: "Sleep" } } } });
const bear = defineNpc({ name: "Bear", shape, machine });
export default defineScenario({
  name: "Den",
  seconds: 2,
  setup(world) {
    world.addFloor({ size: [20, 20] });
    world.addActor({ tag: "Player", position: [0, 5] });
    world.spawn(bear, { name: ${JSON.stringify(NAME)}, position: [3, 0] });
  },
});`;
const FAULT = "npc.target.name;";

it("reports a bug with a test that fails until it is fixed, and a map", { timeout: 240_000 }, () => {
  const project = playtestProject(installed, { "src/den.scenario.ts": denOf(FAULT) });
  const found = project.playtest(...QUICK);
  expect(found).toMatchObject({ status: 1, stderr: "" });
  expect(found.stdout).toMatch(/^Den \(12 runs of 3 s, seed 1: /);
  expect(found.stdout).toMatch(
    /\n1\. Bear "Bob .* TypeError: .*\n {3}at src.den\.scenario\.ts:4:\d+\n.* is sent Poke\n.* is in \w+, at \(3, 0, 0\)\n/s,
  );
  expect(found.stdout).not.toContain("awake");
  const test = project.path(/Test: +(.*)/.exec(found.stdout)[1]);
  expect(parseXml(readFileSync(project.path("playtest/den/map.svg"), "utf8")).text).toContain(
    '"</script><svg>"',
  );
  expect(project.vitest().stdout).toMatch(/Tests +1 failed/);

  const edited = `${readFileSync(test, "utf8")}// Mine.\n`;
  writeFileSync(test, edited);
  expect(JSON.parse(project.playtest(...QUICK, "--json").stdout).findings).toMatchObject([
    { kind: "error", npc: NAME, test },
  ]);
  project.write("src/den.scenario.ts", denOf(""));
  expect(project.vitest().stdout).toMatch(/Tests +1 passed/);
  expect(project.playtest(...QUICK)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Bear: 2 of 2 states.*No findings\.\n$/s),
  });
  expect(readFileSync(test, "utf8")).toBe(edited);
  expect(existsSync(project.path("playtest/den/map.svg"))).toBe(false);
});

it.each([
  [["src/none.scenario.ts"], /There is no such file/],
  [["src/den.scenario.ts", "--runs", "1.5"], /a whole number of runs from 1 to 1000000, not 1.5/],
  [["src/den.scenario.ts", "--seconds", "many"], /Give a number/],
  [["src/index.ts"], /It exports no scenario/],
])("refuses %j in one line", (args, message) => {
  const { status, stderr } = playtestProject(installed, { "src/den.scenario.ts": denOf("") }).playtest(
    ...args,
  );
  expect({ status, lines: stderr.trimEnd().split("\n") }).toEqual({
    status: 1,
    lines: [expect.stringMatching(message)],
  });
});

describeInBrowser("a finding's page", () => {
  it("opens at the moment, with the NPC selected", async () => {
    const project = playtestProject(installed, { "src/den.scenario.ts": denOf(FAULT) });
    const [finding] = JSON.parse(project.playtest(...QUICK, "--json").stdout).findings;
    const { shows } = await open(pathToFileURL(finding.page).href);
    await shows(".timeline time", `${finding.time.toFixed(2)} s`);
    await shows("body", /Bear "Bob .*<\/script><svg>.*TypeError/s);
  });
});
