import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { TraceMap } from "@jridgewell/trace-mapping";
import { type BuildContext, type BuildOptions, context, type OutputFile, type Plugin } from "esbuild";
import { WIRE_VERSION } from "../../wire/codes.js";
import type { Problem } from "../problem.js";
import type { Project } from "./config.js";
import { DEV_CLOSING, DEV_OPENING, devCall, devLibrary, devLibraryPlugin } from "./dev-library.js";
import { awaitEsbuild, fromEsbuild } from "./diagnose.js";
import { libraryPlugin, librarySource } from "./library.js";
import { makeLineTable } from "./line-table.js";
import { guardLoops } from "./loops/guard-loops.js";
import { findUnusedParts, type OptionalPart, unusedPartsPlugin } from "./unused-parts.js";

/** A dev bundle is readable, knows its .ts lines and stops endless loops. A release bundle is minified. */
export type Mode = "dev" | "release";

/** A bundle that has not been checked or written. */
export interface Compiled {
  readonly text: string;
  /** The lines at the start of `text` that no edit changes. A release bundle has none. */
  readonly library: string;
  /** The source map's JSON, whose paths are relative to the bundle. */
  readonly mapText: string;
  readonly map: TraceMap;
  /** The absolute path of each of the map's sources, or nothing for one that is not a file. */
  readonly sources: readonly (string | undefined)[];
  readonly warnings: readonly Problem[];
}

const STUB = "puerfsm:entry";

/** Bundles a project's NPC types with the runtime into one script, incrementally. */
export class Bundler {
  private context: BuildContext | undefined;
  private library = "";
  /** Empty lines that stand for the library in esbuild, which would otherwise copy it in each build. */
  private gap = "";
  private unusedParts: readonly OptionalPart[] = [];

  constructor(
    private readonly project: Project,
    private readonly mode: Mode,
    private readonly plugins: readonly Plugin[] = [],
  ) {}

  /** Throws a `ProblemError` if it cannot. */
  async compile(): Promise<Compiled> {
    this.unusedParts = [];
    const whole = await this.runEsbuild();
    if (this.mode === "release") this.unusedParts = findUnusedParts(whole.sources, whole.map.sourcesContent);
    return this.unusedParts.length === 0 ? whole : await this.runEsbuild();
  }

  async dispose(): Promise<void> {
    await this.context?.dispose();
  }

  private async runEsbuild(): Promise<Compiled> {
    const { root, outfile } = this.project;
    this.context ??= await awaitEsbuild(context(await this.options()), root);
    const { outputFiles = [], warnings } = await awaitEsbuild(this.context.rebuild(), root);
    let [code, mapText] = [outfile, `${outfile}.map`].map(
      (file) => (outputFiles.find(({ path }) => path === file) as OutputFile).text,
    );
    if (this.mode === "dev") {
      const guarded = guardLoops(code + DEV_CLOSING);
      [code, mapText] = [guarded.code, guarded.remap(mapText)];
    }
    const map = new TraceMap(mapText);
    const sources = map.sources.map((source) => pathOf(source ?? "", dirname(outfile)));
    const { library, gap } = this;
    const lines = this.mode === "dev" ? devCall(makeLineTable(map, sources, root)) : "";
    return {
      text: `${library}${code.slice(gap.length)}${lines}// puerfsm end\n`,
      library,
      mapText,
      map,
      sources,
      warnings: fromEsbuild(warnings, root),
    };
  }

  private async options(): Promise<BuildOptions> {
    const { root, entry, outfile, recorder = false, recorderLimits = {}, tsconfig, esbuild } = this.project;
    const dev = this.mode === "dev";
    const header = `// puerfsm bundle wire=${WIRE_VERSION} mode=${this.mode}`;
    const define = {
      PUERFSM_DEV: `${dev}`,
      PUERFSM_RECORDER: `${dev || recorder}`,
      PUERFSM_RECORDING: JSON.stringify(recorderLimits),
    };
    if (dev) this.library = `${await devLibrary(header, root, define)}\n`;
    this.gap = this.library.replace(/[^\n]+/g, "");
    return {
      platform: "neutral",
      mainFields: ["module", "main"],
      target: "es2022",
      minify: !dev,
      logLevel: "silent",
      tsconfig,
      sourcesContent: !dev,
      ...esbuild,
      entryPoints: [STUB],
      absWorkingDir: root,
      outfile,
      bundle: true,
      format: "iife",
      sourcemap: "external",
      write: false,
      banner: { js: dev ? this.gap + DEV_OPENING : `${header}\n"use strict";` },
      define: { ...esbuild?.define, ...define },
      inject: [dev ? "puerfsm:console" : librarySource("runtime/console.ts"), ...(esbuild?.inject ?? [])],
      plugins: [
        ...(dev ? [devLibraryPlugin] : []),
        stubPlugin(entry),
        ...this.plugins,
        libraryPlugin,
        unusedPartsPlugin(() => this.unusedParts),
        ...(esbuild?.plugins ?? []),
      ],
    };
  }
}

/** The module that joins the user's entry to the runtime. It holds no path, since the source map quotes it. */
function stubPlugin(entry: string): Plugin {
  const contents = `import { install } from "puerfsm:install"; import * as npcs from "puerfsm:npcs"; install(npcs);`;
  return {
    name: STUB,
    setup(build) {
      build.onResolve({ filter: /^puerfsm:entry$/ }, () => ({ path: "entry", namespace: "puerfsm" }));
      build.onResolve({ filter: /^puerfsm:install$/ }, () => ({ path: librarySource("runtime/install.ts") }));
      build.onResolve({ filter: /^puerfsm:npcs$/ }, async () => {
        const { path } = await build.resolve(entry, { kind: "import-statement", resolveDir: dirname(entry) });
        return path ? { path } : { errors: [{ text: `The entry file is missing: ${entry}` }] };
      });
      build.onLoad({ filter: /^/, namespace: "puerfsm" }, () => ({ contents }));
    },
  };
}

/** esbuild writes a file as a URL, and a plugin's module as "namespace:name". */
function pathOf(source: string, folder: string): string | undefined {
  if (source.startsWith("file:")) return fileURLToPath(source);
  return /^[\w-]{2,}:|^</.test(source) ? undefined : resolve(folder, decodeURIComponent(source));
}
