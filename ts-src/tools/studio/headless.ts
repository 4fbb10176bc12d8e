import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { RecordingFile } from "../../testing/replay/file.js";
import { loadProject } from "../build/config.js";
import { fromThrown } from "../build/diagnose.js";
import { type Problem, shortPath } from "../problem.js";
import { checkScenarioFile, scenarioOf } from "../sim/load.js";
import { printProblems } from "../terminal.js";
import { watchCode } from "./code-watch.js";
import { firstStatus } from "./protocol.js";
import { Relay } from "./relay.js";
import { serve } from "./server.js";
import { RecordingSource } from "./sources/recording.js";
import { ScenarioSource } from "./sources/scenario.js";

export interface Studio {
  readonly url: string;
  close(): Promise<void>;
}

export interface HeadlessOptions {
  readonly port: number;
  readonly config?: string;
}

/** Serves a scenario. Saving its own file starts it again, and saving any other reloads its NPCs. */
export async function serveScenario(file: string, { port, config }: HeadlessOptions): Promise<Studio> {
  checkScenarioFile(file);
  const project = config === undefined ? undefined : await loadProject(config);
  const relay = new Relay(firstStatus("scenario", basename(file)));
  const source = new ScenarioSource(relay, file);
  relay.source = source;
  const server = await serve(relay, port);
  let started = "";
  const stop = watchCode(file, project, {
    failed: (errors) => report(relay, errors),
    async loaded(imported) {
      const scenario = scenarioOf(imported, file);
      const text = readFileSync(file, "utf8");
      const taken =
        text === started ? await source.reload(scenario, imported.types) : await source.start(scenario);
      if (!taken) return;
      started = text;
      console.log(`Loaded ${shortPath(file)}`);
    },
  });
  return { url: server.url, close: () => Promise.all([stop(), server.close()]).then(() => source.close()) };
}

/** Serves a recording, which is replayed with the project's code again at each save. */
export async function serveRecording(file: string, { port, config }: HeadlessOptions): Promise<Studio> {
  const withFileErrors = <Result>(work: () => Result): Result => {
    try {
      return work();
    } catch (error) {
      throw fromThrown(
        Object(error).name === "RecordingError" ? new Error(Object(error).message) : error,
        file,
      );
    }
  };
  const recording = withFileErrors(() => new RecordingFile(file));
  const project = await loadProject(config);
  const relay = new Relay(firstStatus("recording", basename(file)));
  const source = new RecordingSource(relay, recording);
  relay.source = source;
  const server = await serve(relay, port);
  const stop = watchCode(project.entry, project, {
    failed: (errors) => report(relay, errors),
    loaded({ exports }) {
      withFileErrors(() => source.replay(exports));
      console.log(`Replayed ${shortPath(file)}`);
    },
  });
  return { url: server.url, close: () => Promise.all([stop(), server.close()]).then(() => {}) };
}

function report(relay: Relay, errors: readonly Problem[]): void {
  printProblems("error", errors);
  relay.report("errors", errors);
}
