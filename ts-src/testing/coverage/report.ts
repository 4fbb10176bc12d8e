import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { flatGraph } from "../../machine/flat-graph.js";
import type { NpcType } from "../../npc/definition/define.js";
import { type CoverageRecord, FOLDER_VARIABLE } from "./collect.js";

/** How much of one NPC type's machine the tests reached. */
export interface TypeCoverage {
  /** The NPC type's name. */
  readonly type: string;
  /** How many states it has, and those that no test entered. */
  readonly states: { readonly total: number; readonly missed: readonly string[] };
  /** How many transitions it has, and those that no test took. */
  readonly transitions: { readonly total: number; readonly missed: readonly string[] };
}

/** What `trackCoverage` reports on, and where to. */
export interface CoverageOptions {
  /** Reports on just these, also those that no test ran. By default, on every type that ran. */
  readonly types?: readonly NpcType[];
  /** Gets the result in place of the console. Throw here to fail the run. */
  readonly onReport?: (coverage: readonly TypeCoverage[], text: string) => void;
}

/**
 * Notes the states and transitions that tests reach, in this process and the workers that it starts later.
 * Returns the function that reports the rest, so it can be the result of vitest's `globalSetup`.
 */
export function trackCoverage({ types, onReport }: CoverageOptions = {}): () => void {
  const outer = process.env[FOLDER_VARIABLE];
  const folder = mkdtempSync(join(tmpdir(), "puerfsm-coverage-"));
  process.env[FOLDER_VARIABLE] = folder;
  return () => {
    if (outer === undefined) delete process.env[FOLDER_VARIABLE];
    else process.env[FOLDER_VARIABLE] = outer;
    const lines = readdirSync(folder).flatMap((file) =>
      readFileSync(join(folder, file), "utf8").split("\n").slice(0, -1),
    );
    rmSync(folder, { recursive: true });
    const records: CoverageRecord[] = lines.map((line) => JSON.parse(line));
    for (const type of types ?? [])
      records.push({ type: type.name, kind: "graph", graph: type.createMachine().describe() });
    const names = new Set(types?.map(({ name }) => name) ?? records.map(({ type }) => type));
    const coverage = [...names].sort().map((name) =>
      summarise(
        name,
        records.filter(({ type }) => type === name),
      ),
    );
    if (onReport) onReport(coverage, formatCoverage(coverage));
    else console.log(formatCoverage(coverage));
  };
}

/** @internal */
export function summarise(type: string, records: readonly CoverageRecord[]): TypeCoverage {
  const labels = { state: new Map<string, string>(), transition: new Map<string, string>() };
  const reached = { state: new Set<string>(), transition: new Set<string>() };
  for (const record of records) {
    if (record.kind !== "graph") {
      if (record.kind === "node") reached.state.add(`node ${record.id}`);
      else reached[record.kind].add(record.id);
      continue;
    }
    const { states, transitions, nodes } = flatGraph(record.graph);
    // A history state is never entered. A tree's node counts as a state once it has run, even if it ended at once.
    for (const { name, path, type } of states) {
      if (!type.endsWith("History"))
        labels.state.set(nodes.some(({ id }) => id === path) ? `node ${path}` : name, path);
    }
    for (const { id, source, targets, label } of transitions) {
      const to = targets.length > 0 ? ` -> ${targets.join(" + ")}` : "";
      labels.transition.set(id, `${source ?? "any state"}${to} (${label})`);
    }
  }
  const tally = (kind: keyof typeof labels) => ({
    total: labels[kind].size,
    missed: [...labels[kind]].filter(([id]) => !reached[kind].has(id)).map(([, label]) => label),
  });
  return { type, states: tally("state"), transitions: tally("transition") };
}

/** @internal */
export function formatCoverage(coverage: readonly TypeCoverage[]): string {
  const share = ({ total, missed }: TypeCoverage["states"]) => `${total - missed.length} of ${total}`;
  const lines = coverage.flatMap(({ type, states, transitions }) => [
    `${type}: ${share(states)} states, ${share(transitions)} transitions`,
    ...states.missed.map((state) => `  never entered: ${state}`),
    ...transitions.missed.map((transition) => `  never taken: ${transition}`),
  ]);
  return lines.join("\n") || "No test ran an NPC.";
}
