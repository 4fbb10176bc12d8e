import { readFileSync, watchFile } from "node:fs";
import { basename } from "node:path";
import { RecordingFile } from "../../testing/replay/file.js";
import type { Scenario } from "../../testing/scenario.js";
import { sceneFiles } from "../../testing/scene/file.js";
import { loadProject } from "../build/config.js";
import { fromThrown } from "../build/diagnose.js";
import { type Problem, shortPath } from "../problem.js";
import { checkScenarioFile, scenarioOf } from "../sim/load.js";
import { printProblems } from "../terminal.js";
import { watchCode } from "./code-watch.js";
import { PayloadReader } from "./payloads/reader.js";
import { firstStatus } from "./protocol.js";
import { Relay } from "./relay.js";
import { serve } from "./server.js";
import { RecordingSource } from "./sources/recording.js";
import { ScenarioSource } from "./sources/scenario.js";
import { StrayErrors } from "./stray-errors.js";

const SCENE_POLL_MILLISECONDS = 300;

export interface HeadlessOptions {
  readonly port: number;
  readonly config?: string;
}

/**
 * Serves a scenario until the process ends, and returns the address. Saving its own file or exporting its scene
 * starts it again, and saving any other file reloads its NPCs.
 */
export async function serveScenario(file: string, { port, config }: HeadlessOptions): Promise<string> {
  checkScenarioFile(file);
  const project = config === undefined ? undefined : await loadProject(config);
  const relay = new Relay(firstStatus("scenario", basename(file)));
  const source = new ScenarioSource(relay, file);
  relay.source = source;
  const server = await serve(relay, port);
  const payloads = new PayloadReader(relay, file, project?.tsconfig);
  const strays = new StrayErrors(relay, file);
  let started = "";
  let latest: { scenario: Scenario; text: string } | undefined;
  watchSceneFiles(async (path) => {
    if (!latest) return;
    const { scenario, text } = latest;
    if (!(await source.start(scenario))) return;
    started = text;
    console.log(`Loaded ${shortPath(path)}`);
  });
  watchCode(file, project, {
    loading: () => strays.clear(),
    built: () => payloads.sourceChanged(),
    failed: (errors) => report(relay, errors),
    async loaded(imported) {
      const scenario = scenarioOf(imported, file);
      const text = readFileSync(file, "utf8");
      latest = { scenario, text };
      const taken =
        text === started ? await source.reload(scenario, imported.types) : await source.start(scenario);
      if (!taken) return false;
      started = text;
      console.log(`Loaded ${shortPath(file)}`);
      return true;
    },
  });
  return server.url;
}

/** Serves a recording in the same way. It is replayed with the project's code again at each save. */
export async function serveRecording(file: string, { port, config }: HeadlessOptions): Promise<string> {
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
  const strays = new StrayErrors(relay, project.entry);
  watchCode(project.entry, project, {
    loading: () => strays.clear(),
    failed: (errors) => report(relay, errors),
    loaded({ exports }) {
      withFileErrors(() => source.replay(exports));
      console.log(`Replayed ${shortPath(file)}`);
      return true;
    },
  });
  return server.url;
}

/** Watches each scene file that a scenario asks for. It polls, since the file and its folder may not exist yet. */
function watchSceneFiles(changed: (path: string) => void): void {
  const watched = new Set<string>();
  sceneFiles.onRead = (path) => {
    if (watched.has(path)) return;
    watched.add(path);
    watchFile(path, { interval: SCENE_POLL_MILLISECONDS, persistent: false }, (now) => {
      if (now.isFile()) changed(path);
    });
  };
}

function report(relay: Relay, errors: readonly Problem[]): void {
  printProblems("error", errors);
  relay.report("errors", errors);
}
