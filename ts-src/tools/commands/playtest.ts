import { Console } from "node:console";
import { availableParallelism } from "node:os";
import { basename, join, resolve } from "node:path";
import { Writable } from "node:stream";
import { type Command, InvalidArgumentError } from "commander";
import { ProblemError } from "../problem.js";

interface PlaytestOptions {
  readonly runs?: number;
  readonly seconds?: number;
  readonly seed: number;
  readonly json?: boolean;
  readonly out?: string;
}

/** Without --runs, the search ends after this many runs or seconds, and shrinking after the second number of seconds. */
const USUAL = { runs: 1000, search: 40, shrink: 55 };
/** No more stories than this are in play at once. */
const MAX_THREADS = 16;

export function addPlaytest(program: Command): void {
  program
    .command("playtest")
    .description("play a scenario many times with bots, and report the NPCs' bugs")
    .argument("<scenario>", "a *.scenario.ts file")
    .option("--runs <count>", "how many runs; by default, as many as fit in a minute, up to 1000", readNumber)
    .option("--seconds <seconds>", "the game time of each run; by default, 40 to 60", readNumber)
    .option("--seed <number>", "chooses the runs", readNumber, 1)
    .option("--json", "print the result as JSON")
    .option("--out <folder>", "where pages, tests and the map go; by default, playtest/<scenario>")
    .action(playtest);
}

function readNumber(text: string): number {
  if (text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("Give a number.");
}

async function playtest(path: string, { runs, seconds, seed, json, out }: PlaytestOptions): Promise<void> {
  const began = performance.now();
  const elapsed = () => (performance.now() - began) / 1000;
  const { checkOptions } = await import("../../testing/playtest/playtest.js");
  const { search } = await import("../../testing/playtest/search.js");
  const { defineScenario } = await import("../../testing/scenario.js");
  const { fromThrown } = await import("../build/diagnose.js");
  const { writeFindings } = await import("../playtest/files.js");
  const { Pool } = await import("../playtest/pool.js");
  const { describeResult } = await import("../playtest/report.js");
  const { checkScenarioFile, compileFile, importCode, scenarioOf } = await import("../sim/load.js");
  const { ProgressBar } = await import("../sim/progress.js");
  const { CodeTimers } = await import("../studio/code-timers.js");
  try {
    checkOptions({ runs, seconds, seed });
  } catch (error) {
    throw new ProblemError({ text: (error as Error).message });
  }
  const file = resolve(path);
  checkScenarioFile(file);
  const code = await compileFile(file, undefined, [CodeTimers.plugin]);
  // What scripts log would be printed once for each run.
  globalThis.console = new Console(new Writable({ write: (_text, _encoding, done) => done() }));
  // Users' timers go by the wall clock, and would keep the process alive after the search.
  const timers = new CodeTimers();
  const scenario = scenarioOf(await importCode(code, file), file);
  const threads = Math.min(availableParallelism(), MAX_THREADS, runs ?? MAX_THREADS);
  const pool = new Pool({ file, code }, threads);
  const bar = new ProgressBar(process.stderr);
  try {
    checkOptions({ seconds: defineScenario(scenario).playtest?.seconds });
    const result = await search(scenario, {
      runs: runs ?? USUAL.runs,
      seconds,
      seed,
      atOnce: 2 * threads,
      play: (story, until) => pool.play(story, until),
      isOutOfTime: (part) => runs === undefined && elapsed() > USUAL[part],
      onProgress: (done) =>
        bar.show(Math.min(1, runs ? done / runs : Math.max(done / USUAL.runs, elapsed() / USUAL.search))),
    });
    const folder = resolve(out ?? join("playtest", basename(file).replace(/(\.scenario)?\.\w+$/, "")));
    const written = await writeFindings(result, scenario, file, folder);
    bar.clear();
    process.stdout.write(`${json ? JSON.stringify(written) : describeResult(written, elapsed())}\n`);
    if (result.findings.length > 0) process.exitCode = 1;
  } catch (error) {
    throw error instanceof ProblemError ? error : fromThrown(error, file);
  } finally {
    bar.clear();
    timers.end();
    await pool.close();
  }
}
