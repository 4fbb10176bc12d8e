import type { Project } from "../build/config.js";
import { SourceWatch } from "../build/source-watch.js";
import { SerialJob } from "../build/watcher.js";
import { type Problem, problemsOf } from "../problem.js";
import { compileFile, type Imported, importCode } from "../sim/load.js";

const SETTLE_MILLISECONDS = 10;

interface Listener {
  /** May throw a `ProblemError`. */
  loaded(imported: Imported): void | Promise<void>;
  failed(errors: readonly Problem[]): void;
}

/** Runs a user's file in this process, at once and whenever a save changes its code. Returns how to stop. */
export function watchCode(
  file: string,
  project: Project | undefined,
  listener: Listener,
): () => Promise<void> {
  const closing = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  let last = "";
  const load = async () => {
    const code = await compileFile(file, project, [sources.plugin]).catch(problemsOf);
    const summary = JSON.stringify(code);
    if (summary === last || closing.signal.aborted) return;
    last = summary;
    if (typeof code === "string") await listener.loaded(await importCode(code, file));
    else listener.failed(code);
  };
  const fail = (error: unknown) => listener.failed(problemsOf(error));
  const loads = new SerialJob(() => load().catch(fail), closing.signal);
  const sources = new SourceWatch(() => {
    clearTimeout(timer);
    timer = setTimeout(() => loads.request(), SETTLE_MILLISECONDS);
  }, fail);
  sources.add(file);
  loads.request();
  return async () => {
    closing.abort();
    await Promise.all([sources.close(), loads.running]);
    clearTimeout(timer);
  };
}
