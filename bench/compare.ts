import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Bench } from "./bench.js";
import type { Samples } from "./report.js";

/** A program and its arguments. It says `{}` when it is warm, then answers "sample" and "outcome" in JSON. */
export type Command = readonly [program: string, ...args: string[]];

export interface Result {
  /** Each figure that the contender reports. */
  readonly figures: Readonly<Record<string, Samples>>;
  /** What it computed. */
  readonly outcome: readonly (readonly number[])[];
  readonly skipped?: string;
}

/**
 * Takes a sample from each contender in turn, round after round. Each has a process of its own, so that none
 * pays for another's garbage or spoils its optimised code, and only one runs at a time.
 */
export async function compare(
  bench: Bench,
  contenders: Readonly<Record<string, Command>>,
  rounds = bench.rounds,
): Promise<Record<string, Result>> {
  const workers: Worker[] = [];
  try {
    for (const [name, command] of Object.entries(contenders)) {
      if (bench.options.verbose) console.error(`${name}: ${command.join(" ")}`);
      const worker = new Worker(name, command);
      workers.push(worker);
      await worker.warmUp();
    }
    const running = workers.filter(({ skipped }) => !skipped);
    for (let round = 0; round < rounds; round++) {
      for (const worker of round % 2 ? [...running].reverse() : running) await worker.sample();
    }
    for (const worker of running) await worker.finish();
    return Object.fromEntries(workers.map((worker) => [worker.name, worker]));
  } finally {
    await Promise.all(workers.map((worker) => worker.close()));
  }
}

class Worker implements Result {
  readonly figures: Record<string, number[]> = {};
  outcome: number[][] = [];
  skipped: string | undefined;
  private readonly child;
  private readonly lines;
  private readonly closed;
  private errorOutput = "";

  constructor(
    readonly name: string,
    [program, ...args]: Command,
  ) {
    this.child = spawn(program, args);
    this.closed = once(this.child, "close").catch((error) => this.addErrorOutput(error));
    this.child.stderr.on("data", (text) => this.addErrorOutput(text));
    this.child.stdin.on("error", (error) => this.addErrorOutput(error));
    this.lines = createInterface(this.child.stdout)[Symbol.asyncIterator]();
  }

  async warmUp(): Promise<void> {
    this.skipped = (await this.ask<{ skipped?: string }>()).skipped;
  }

  async sample(): Promise<void> {
    for (const [name, value] of Object.entries(await this.ask<Record<string, number>>("sample"))) {
      this.figures[name] = [...(this.figures[name] ?? []), value];
    }
  }

  async finish(): Promise<void> {
    this.outcome = await this.ask("outcome");
  }

  async close(): Promise<void> {
    this.child.stdin.end();
    await this.closed;
  }

  private async ask<Answer>(request?: string): Promise<Answer> {
    if (request) this.child.stdin.write(`${request}\n`);
    const { value = "" } = await this.lines.next();
    if (/^[{[]/.test(value)) return JSON.parse(value);
    await this.close();
    throw new Error(`${this.name} stopped. ${value}\n${this.errorOutput}`);
  }

  private addErrorOutput(text: unknown): void {
    this.errorOutput += text;
  }
}

/**
 * Throws unless all computed the same as the first, as far as both got. `outliers` is the fraction of the rows that
 * may differ: where float32 meets float64, a few NPCs reach a waypoint one tick apart.
 */
export function requireAgreement(results: Record<string, Result>, { within = 0, outliers = 0 } = {}): void {
  const [[first, { outcome: expected }], ...others] = Object.entries(results);
  for (const [name, { outcome, skipped }] of others) {
    if (skipped) continue;
    const pairs = outcome.slice(0, expected.length).map((values, i) => [values, expected[i]]);
    const differing = pairs.filter(
      ([a, b]) => a.length !== b.length || !a.every((value, i) => Math.abs(value - b[i]) <= within),
    );
    if (pairs.length === 0 || differing.length > outliers * pairs.length) {
      const example = differing[0]?.join(" against ") ?? "nothing to compare";
      throw new Error(`${name} and ${first} disagree in ${differing.length} of ${pairs.length}: ${example}`);
    }
  }
}
