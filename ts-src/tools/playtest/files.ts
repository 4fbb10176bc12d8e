import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { hashOf } from "../../math/hash.js";
import { play } from "../../testing/playtest/play.js";
import type { GroupedFinding, PlaytestResult } from "../../testing/playtest/result.js";
import type { Scenario } from "../../testing/scenario.js";
import type { Level } from "../../testing/world/level.js";
import type { World } from "../../testing/world/world.js";
import { writeAtomically } from "../build/write.js";
import { RunCapture } from "../studio/sources/run-capture.js";
import { drawFindings } from "./findings-map.js";
import { testFor } from "./test-file.js";

/** A result with the absolute paths of what was written for it. */
export interface WrittenResult extends PlaytestResult {
  readonly findings: readonly (GroupedFinding & { readonly page?: string; readonly test?: string })[];
  readonly map?: string;
}

/** Only this many causes get a page and a test. */
const MAX_FILES = 20;

/** Writes the map, and a page and a test for each finding. A test that is there already may have been edited, and is kept. */
export async function writeFindings(
  result: PlaytestResult,
  scenario: Scenario,
  file: string,
  folder: string,
): Promise<WrittenResult> {
  const map = join(folder, "map.svg");
  const findings: WrittenResult["findings"][number][] = [...result.findings];
  let level: Level | undefined;
  for (const [i, finding] of result.findings.slice(0, MAX_FILES).entries()) {
    const [page, test] = [".html", ".test.ts"].map((ending) => join(folder, nameOf(finding) + ending));
    const captured = await capture(scenario, finding);
    level ??= captured.level;
    await writeAtomically(page, captured.page);
    const kinds = new Set((await play(scenario, finding.story)).findings.map(({ kind }) => kind));
    kinds.delete(finding.kind);
    if (!existsSync(test)) await writeAtomically(test, testFor(finding, [...kinds], file, test));
    findings[i] = { ...finding, page, test };
  }
  if (level === undefined) {
    // An earlier search's map would show bugs that are gone.
    await rm(map, { force: true });
    return result;
  }
  await writeAtomically(map, drawFindings(result, level));
  return { ...result, findings, map };
}

/** Such as "guard-stuck-1f3a9c". Another story has another name. */
function nameOf({ type, kind, story, cause }: GroupedFinding): string {
  const words = type.toLowerCase().match(/[a-z0-9]+/g) ?? ["npc"];
  return [words.join("-").slice(0, 40), kind, hashOf(JSON.stringify([cause, story])).slice(0, 6)].join("-");
}

async function capture(
  scenario: Scenario,
  { story, time, npc, message }: GroupedFinding,
): Promise<{ page: string; level: Level }> {
  const run = new RunCapture();
  let level: Level | undefined;
  const onEnd = (world: World) => {
    run.end();
    level = world.level();
  };
  await play(run.capturing(scenario), story, { until: "", onEnd });
  const shown = { name: scenario.name, level: level as Level };
  return { level: shown.level, page: await run.toPage(shown, { time, npc, text: `${message}.` }) };
}
