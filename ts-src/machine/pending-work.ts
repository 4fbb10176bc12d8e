import type { AnyEvent, Request } from "./events.js";
import type { Slot } from "./state.js";

/** Most transitions that may each cause the next. */
export const MAX_CHAIN = 100;
/** Most jobs in one run. A loop that sends two events per turn would fill memory before it got long. */
export const MAX_JOBS = 10_000;

/** Something that waits for a hook to end. `depth` is the length of the chain that led to it. */
export type Job =
  | { readonly kind: "event"; readonly event: AnyEvent; readonly depth: number }
  | {
      readonly kind: Request | "stop";
      readonly source: Slot | undefined;
      readonly names: readonly string[];
      readonly depth: number;
    };

/** What a machine has left to do before it returns to its caller. */
export class PendingWork {
  readonly jobs: Job[] = [];
  next = 0;
  fault: { readonly error: unknown; readonly state: string | undefined } | undefined = undefined;
  stopped = false;
  /** The latest links of a long chain. */
  readonly recentTransitions: string[] = [];

  /** The states that have exited meanwhile, which a tick's pass must skip even if they are back. */
  readonly exited: Slot[] = [];

  dropRequestsOf(slot: Slot): void {
    this.exited.push(slot);
    if (this.next < this.jobs.length) this.keep((job) => job.kind === "event" || job.source !== slot);
  }

  /** Gives up on a loop. A stop is still owed to whoever asked for it. */
  dropAllButStop(): void {
    this.keep((job) => job.kind === "stop");
  }

  private keep(wanted: (job: Job) => boolean): void {
    let end = this.next;
    for (let i = end; i < this.jobs.length; i++) {
      if (wanted(this.jobs[i])) this.jobs[end++] = this.jobs[i];
    }
    this.jobs.length = end;
  }
}

/** Says that a chain is too long, and shows the last turn of its loop. */
export function describeLoop(recentTransitions: readonly string[]): string {
  const last = recentTransitions.length - 1;
  const before = recentTransitions.lastIndexOf(recentTransitions[last], last - 1);
  const cycle = recentTransitions.slice(before < 0 ? -10 : before).join(" -> ");
  return `more than ${MAX_CHAIN} transitions, each caused by the last: ${cycle}`;
}
