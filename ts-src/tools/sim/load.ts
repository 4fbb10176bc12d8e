import { statSync } from "node:fs";
import { mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build, type OutputFile, type Plugin } from "esbuild";
import * as library from "../../index.js";
import type { NpcType } from "../../npc/definition/define.js";
import { globalLoopGuard } from "../../runtime/loop-guard.js";
import * as testing from "../../testing/index.js";
import { sceneFiles } from "../../testing/scene/file.js";
import type { Project } from "../build/config.js";
import { awaitEsbuild, fromThrown } from "../build/diagnose.js";
import { guardLoops } from "../build/loops/guard-loops.js";
import { ProblemError } from "../problem.js";

/** A user's file that has been run. */
export interface Imported {
  readonly exports: Record<string, unknown>;
  /** The NPC types that it and its imports defined while they loaded. */
  readonly types: readonly NpcType[];
}

let defined: NpcType[] = [];

const defineNpc: typeof library.defineNpc = (config) => {
  const type = library.defineNpc(config);
  defined.push(type);
  return type;
};

const MODULES: Record<string, object> = { puerfsm: { ...library, defineNpc }, "puerfsm/testing": testing };
Object.assign(globalThis, { __puerfsmModules: MODULES });

/**
 * Gives a user's code the copy of the library that is already running, as it must: NPC types, vectors and actors
 * are told apart by their classes.
 */
const sharedLibrary: Plugin = {
  name: "puerfsm",
  setup(build) {
    build.onResolve({ filter: /^puerfsm(\/testing)?$/ }, ({ path }) => ({ path, namespace: "puerfsm" }));
    build.onLoad({ filter: /^/, namespace: "puerfsm" }, ({ path }) => ({
      contents: `export const { ${Object.keys(MODULES[path])} } = __puerfsmModules["${path}"];`,
    }));
  },
};

/** Refuses a scenario's path if no file is there. */
export function checkScenarioFile(file: string): void {
  if (statSync(file, { throwIfNoEntry: false })?.isFile()) return;
  throw new ProblemError({ file, text: "There is no such file. Name a *.scenario.ts file." });
}

/** The default export of a scenario file. */
export function scenarioOf({ exports }: Imported, file: string): testing.Scenario {
  const scenario = exports.default as testing.Scenario | undefined;
  if (typeof scenario?.setup === "function") return scenario;
  const remedy = "Write: export default defineScenario({ name, seconds, setup(world) { … } }).";
  throw new ProblemError({ file, text: `It exports no scenario. ${remedy}` });
}

/** Bundles a user's file and runs it, with the project's options if given. */
export async function importFile(file: string, project?: Project): Promise<Imported> {
  return await importCode(await compileFile(file, project), file);
}

/** One ES module, with its loops guarded and its source map inside. */
export async function compileFile(file: string, project?: Project, plugins: Plugin[] = []): Promise<string> {
  const { esbuild, tsconfig, root = dirname(file) } = project ?? {};
  const url = JSON.stringify(pathToFileURL(file).href);
  // As deep as where `importCode` puts it, since the source map's paths are relative.
  const outfile = join(await realTemporaryFolder(), "puerfsm", "scenario.mjs");
  const bundling = build({
    tsconfig,
    ...esbuild,
    entryPoints: [file],
    absWorkingDir: root,
    outfile,
    write: false,
    bundle: true,
    format: "esm",
    platform: "node",
    target: "es2022",
    sourcemap: "external",
    sourcesContent: false,
    logLevel: "silent",
    // So that a scenario finds the files beside it, and CommonJS packages find Node's modules.
    define: {
      ...esbuild?.define,
      "import.meta.url": url,
      "import.meta.dirname": JSON.stringify(dirname(file)),
    },
    banner: { js: `const require = process.getBuiltinModule("module").createRequire(${url});` },
    plugins: [...plugins, sharedLibrary, ...(esbuild?.plugins ?? [])],
  });
  const { outputFiles } = await awaitEsbuild(bundling, root);
  const [code, map] = [outfile, `${outfile}.map`].map(
    (name) => (outputFiles.find(({ path }) => path === name) as OutputFile).text,
  );
  const guarded = guardLoops(code);
  const inlineMap = Buffer.from(guarded.remap(map)).toString("base64");
  return `${guarded.code}//# sourceMappingURL=data:application/json;base64,${inlineMap}\n`;
}

/** Runs what `compileFile` made of the file. */
export async function importCode(code: string, file: string): Promise<Imported> {
  const folder = await mkdtemp(join(await realTemporaryFolder(), "puerfsm-"));
  const module = join(folder, "scenario.mjs");
  try {
    await writeFile(module, code);
    process.setSourceMapsEnabled(true);
    globalLoopGuard();
    defined = [];
    sceneFiles.scenarioFolder = dirname(resolve(file));
    const exports = await import(pathToFileURL(module).href).catch((error) =>
      Promise.reject(fromThrown(error, file)),
    );
    return { exports, types: defined.splice(0) };
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Node resolves a source map's paths from the real folder, and macOS links its temporary one. */
function realTemporaryFolder(): Promise<string> {
  return realpath(tmpdir());
}
