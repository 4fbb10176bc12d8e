// A thread that plays the stories which it is sent, one at a time.
import { parentPort, workerData } from "node:worker_threads";
import { play } from "../../testing/playtest/play.js";
import { fromThrown } from "../build/diagnose.js";
import { importCode, scenarioOf } from "../sim/load.js";
import { CodeTimers } from "../studio/code-timers.js";
import type { Answer, Job, Source } from "./pool.js";

const { code, file }: Source = workerData;
// The code takes its timers from here. They end with the thread.
new CodeTimers();
// A hook's promise that fails is a finding already, and no other must end the search.
process.on("unhandledRejection", () => {});
const scenario = scenarioOf(await importCode(code, file), file);

parentPort?.on("message", async ({ story, until }: Job) => {
  const answer: Answer = await play(scenario, story, { until }).then(
    (outcome) => ({ outcome }),
    (error) => ({ problems: fromThrown(error, file).problems }),
  );
  parentPort?.postMessage(answer);
});
