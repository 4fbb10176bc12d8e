import { Console } from "node:console";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { Command } from "commander";
import { ProblemError } from "../problem.js";

interface ReplayOptions {
  readonly config?: string;
  readonly entry?: string;
  readonly json?: boolean;
  readonly tolerance?: string;
}

export function addReplay(program: Command): void {
  program
    .command("replay")
    .description("run a recording against today's code, and name the first difference")
    .argument("<file>", "a recording, from the game or from sim --record")
    .option("-c, --config <file>", "the config; by default, the nearest esbuild.config.mjs")
    .option("--entry <file>", "the file that exports the NPC types; by default, the config's")
    .option("--tolerance <number>", "how far numbers may differ; 0 is bit-equal (default: 1e-4)")
    .option("--json", "print the result as JSON")
    .action(replay);
}

async function replay(
  path: string,
  { config, entry, json, tolerance: toleranceText }: ReplayOptions,
): Promise<void> {
  const tolerance = toleranceText === undefined ? undefined : Number(toleranceText.trim() || Number.NaN);
  if (tolerance !== undefined && !(Number.isFinite(tolerance) && tolerance >= 0)) {
    throw new ProblemError({
      text: `--tolerance must be a number, 0 or more, such as 1e-4, but is "${toleranceText}".`,
    });
  }
  const file = resolve(path);
  const { RecordingFile } = await import("../../testing/replay/file.js");
  const { fromThrown, printableLines } = await import("../build/diagnose.js");
  const withFileErrors = <T>(work: () => T, otherwise = file): T => {
    try {
      return work();
    } catch (error) {
      const { name, message } = Object(error);
      throw name === "RecordingError"
        ? new ProblemError({ file, text: message })
        : fromThrown(error, otherwise);
    }
  };
  // Before anything is built, so that a bad file is refused at once.
  const { bytes } = withFileErrors(() => new RecordingFile(file));

  const { loadProject } = await import("../build/config.js");
  const { importFile } = await import("../sim/load.js");
  const { openReplay } = await import("../../testing/replay/replay.js");
  const project = entry === undefined || config !== undefined ? await loadProject(config) : undefined;
  const code = resolve(entry ?? project?.entry ?? "");
  if (!statSync(code, { throwIfNoEntry: false })?.isFile()) {
    throw new ProblemError({
      file: code,
      text: "There is no such file. Name the one that exports your NPC types.",
    });
  }
  // What scripts log must not end up inside the result.
  globalThis.console = new Console(process.stderr);
  const { exports } = await importFile(code, project);
  const result = withFileErrors(() => openReplay(bytes, exports, { tolerance }).run(), code);

  const lines = printableLines(result.report);
  process.stdout.write(
    `${json ? JSON.stringify({ ...result, report: lines.join("\n") }) : lines.join("\n")}\n`,
  );
  if (!result.matches) process.exitCode = 1;
}
