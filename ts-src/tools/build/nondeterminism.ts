import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { type Loader, transform } from "esbuild";
import type { Problem } from "../problem.js";
import { NOT_UTF8 } from "./diagnose.js";

const CLOCK = "follows the wall clock, which breaks pause, saves and replay.";
const NONDETERMINISTIC = Object.entries({
  "Math.random": "is not seeded, which breaks saves and replay. Use npc.random.",
  Date: `${CLOCK} Use npc.time.`,
  "performance.now": `${CLOCK} Use npc.time.`,
  setTimeout: `${CLOCK} Count dt in a state, or use a chart's "after".`,
  setInterval: `${CLOCK} Count dt in a state, or use a chart's "after".`,
});
const SUSPECT = /\b(Math|Date|performance|setTimeout|setInterval)\b/;
const MARK = "__puerfsm_nondeterministic_";
/** esbuild replaces only real uses of a global: none in a comment, a string or a type, and no shadowed name. */
const DEFINE = Object.fromEntries(
  NONDETERMINISTIC.flatMap(([name], index) => [name, `globalThis.${name}`].map((key) => [key, MARK + index])),
);

/** Finds what makes an NPC unrepeatable. It remembers the files that have not changed. */
export class NondeterminismFinder {
  private readonly known = new Map<string, { bytes: Buffer; found: Problem[] }>();

  async find(files: readonly string[]): Promise<Problem[]> {
    const scripts = files.filter((file) => /\.[cm]?[jt]sx?$/.test(file));
    return (await Promise.all(scripts.map((file) => this.findIn(file)))).flat();
  }

  private async findIn(file: string): Promise<Problem[]> {
    const bytes = await readFile(file);
    const known = this.known.get(file);
    if (known?.bytes.equals(bytes)) return known.found;
    const found = [
      ...(isUtf8(bytes) ? [] : [{ file, text: NOT_UTF8 }]),
      ...(await scan(file, bytes.toString())),
    ];
    this.known.set(file, { bytes, found });
    return found;
  }
}

async function scan(file: string, source: string): Promise<Problem[]> {
  if (!SUSPECT.test(source)) return [];
  const loader = extname(file).replace(/^\.[cm]?/, "") as Loader;
  // A file that parses only with the user's plugins or tsconfig, or was saved again just now, gets no warnings.
  const result = await transform(source, {
    loader,
    define: DEFINE,
    sourcemap: true,
    logLevel: "silent",
  }).catch(() => {});
  if (!result) return [];
  const map = new TraceMap(result.map);
  return result.code.split("\n").flatMap((text, index) =>
    [...text.matchAll(new RegExp(`${MARK}(\\d)`, "g"))].map((match) => {
      const [name, why] = NONDETERMINISTIC[Number(match[1])];
      const { line, column } = originalPositionFor(map, { line: index + 1, column: match.index });
      return { file, line: line ?? undefined, column: (column ?? 0) + 1, text: `${name} ${why}` };
    }),
  );
}
