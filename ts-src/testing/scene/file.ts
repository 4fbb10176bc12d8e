import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { didYouMean } from "../../machine/suggest.js";
import { FormatError } from "./checks.js";
import { checkScene, FORMAT, LIMITS, VERSION } from "./format.js";
import { PreparedScene } from "./prepared.js";

const EXPORT_AGAIN = "Export it again in Unity, with Tools > PuerFsm > Export Scene.";
const MAX_KEPT_SCENES = 8;

/** How the tools that bundle a scenario tell where it is, and learn which scene files it reads. */
export const sceneFiles: { scenarioFolder?: string; onRead?: (path: string) => void } = {};

const kept = new Map<string, { readonly stamp: string; readonly scene: PreparedScene }>();

/** Reads a scene file once, and again only when it has changed. */
export function readScene(file: string | URL): PreparedScene {
  if (typeof file !== "string" && !(file instanceof URL))
    throw new TypeError('addScene takes the path of a file, such as "scenes/Level.scene.json".');
  const path = typeof file === "string" ? resolve(workspace(), file) : fileURLToPath(file);
  sceneFiles.onRead?.(path);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error(`There is no scene file ${path}.${adviceForMissing(path)}`);
  const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
  const known = kept.get(path);
  if (known?.stamp === stamp) return known.scene;
  const scene = inSceneFile(path, () => {
    if (stats.size > LIMITS.megabytes * 1e6)
      throw new RangeError(`It is larger than ${LIMITS.megabytes} MB. Export a smaller part of the level.`);
    return new PreparedScene(path, checkScene(parse(readFileSync(path))));
  });
  kept.delete(path);
  if (kept.size === MAX_KEPT_SCENES) kept.delete([...kept.keys()][0]);
  kept.set(path, { stamp, scene });
  return scene;
}

/** Puts the file's name before the message of any error. */
export function inSceneFile<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const problem =
      error instanceof FormatError ? `It is damaged: ${error.message}. ${EXPORT_AGAIN}` : error.message;
    throw new Error(`Cannot load the scene ${path}. ${problem}`);
  }
}

/** The nearest folder that has a package.json. It is the same for a test and for a scenario, wherever they are. */
function workspace(): string {
  const start = sceneFiles.scenarioFolder ?? process.cwd();
  for (let folder = start; folder !== dirname(folder); folder = dirname(folder))
    if (existsSync(join(folder, "package.json"))) return folder;
  return start;
}

function adviceForMissing(path: string): string {
  const names = existsSync(dirname(path)) ? readdirSync(dirname(path)) : [];
  const scenes = names.filter((name) => name.endsWith(".scene.json"));
  if (scenes.length > 0) return didYouMean(basename(path), scenes);
  return " A relative path starts at the folder that has package.json. Tools > PuerFsm > Export Scene writes the file.";
}

function parse(bytes: Uint8Array): object {
  const text = new TextDecoder().decode(bytes);
  let json: { format?: unknown; version?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw whyNotJson(text, error as Error);
  }
  if (json?.format !== FORMAT) throw new Error(`It is not a scene that puerfsm exported. ${EXPORT_AGAIN}`);
  if (json.version === VERSION) return json;
  if (typeof json.version !== "number" || json.version < VERSION)
    throw new FormatError("it has no valid version");
  throw new Error(
    `It has version ${json.version}, and this puerfsm reads version ${VERSION}. Update puerfsm.`,
  );
}

function whyNotJson(text: string, { message }: Error): Error {
  if (text.startsWith("version https://git-lfs"))
    return new Error('It is only a Git LFS pointer to the file. Run "git lfs pull".');
  if (text.startsWith("%YAML"))
    return new Error(`It is Unity's own file, and not an export. ${EXPORT_AGAIN}`);
  if (text.slice(0, 8).includes("\0"))
    return new Error("It is not UTF-8 text. Save it as UTF-8, or export it again.");
  const conflict = text.search(/^<{7}/m);
  if (conflict >= 0) {
    const line = text.slice(0, conflict).split("\n").length;
    return new Error(`It has the marks of a merge conflict, from line ${line}. ${EXPORT_AGAIN}`);
  }
  return new FormatError(
    text.trim() === "" ? "it is empty" : `it is not JSON (${message.replace(/[\s\p{Cc}]+/gu, " ")})`,
  );
}
