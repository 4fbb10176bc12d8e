import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Outcome } from "../../testing/playtest/play.js";
import type { Story } from "../../testing/playtest/story.js";
import { causeOf } from "../build/diagnose.js";
import { type Problem, ProblemError } from "../problem.js";

/** A scenario file, and what `compileFile` made of it. */
export interface Source {
  readonly file: string;
  readonly code: string;
}

export interface Job {
  readonly story: Story;
  readonly until: string | undefined;
}

export type Answer = { readonly outcome: Outcome } | { readonly problems: readonly Problem[] };

/** Threads that each play one story at a time. */
export class Pool {
  private readonly workers: Worker[];
  private readonly idle: Worker[];
  private readonly waiting: ((worker: Worker) => void)[] = [];
  /** Fails when any thread does, as when it runs out of memory. */
  private readonly failure: Promise<never>;

  constructor(source: Source, threads: number) {
    // What scripts log would be printed once for each run.
    const options = { workerData: source, stdout: true, stderr: true };
    this.workers = Array.from(
      { length: threads },
      () => new Worker(new URL("./worker.js", import.meta.url), options),
    );
    this.idle = [...this.workers];
    this.failure = new Promise((_, reject) => {
      const fail = (cause: string) =>
        reject(
          new ProblemError({ file: source.file, text: `A thread of the playtest has stopped. ${cause}` }),
        );
      for (const worker of this.workers) {
        worker.stdout.resume();
        worker.stderr.resume();
        worker.on("error", (error) => fail(causeOf(error)));
        worker.on("exit", () => fail("The scenario may have called process.exit."));
      }
    });
    this.failure.catch(() => {});
  }

  play(story: Story, until: string | undefined): Promise<Outcome> {
    return Promise.race([this.failure, this.run({ story, until })]);
  }

  async close(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }

  private async run(job: Job): Promise<Outcome> {
    const worker = this.idle.pop() ?? (await new Promise<Worker>((resolve) => this.waiting.push(resolve)));
    worker.postMessage(job);
    const [answer] = (await once(worker, "message")) as [Answer];
    const next = this.waiting.shift();
    if (next) next(worker);
    else this.idle.push(worker);
    if ("problems" in answer) throw new ProblemError(answer.problems);
    return answer.outcome;
  }
}
