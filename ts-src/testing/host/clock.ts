import type { Host } from "./host.js";
import { rounded } from "./point.js";
import { describeEntry, RECENT_ENTRIES } from "./timeline.js";

/** Seconds of game time that one call may run: a day. */
const MAX_SECONDS = 86_400;

/** How many steps pass before this much time has. */
export function stepsIn(seconds: number, dt: number): number {
  if (!(seconds >= 0 && seconds <= MAX_SECONDS)) {
    throw new RangeError(`A time must be from 0 to ${MAX_SECONDS} seconds, not ${seconds}.`);
  }
  return Math.ceil(seconds / dt - 1e-6);
}

export function takeSteps(host: Host, count: number): void {
  if (!Number.isInteger(count) || count < 0) {
    throw new RangeError(`step takes a whole number of steps, not ${count}. For seconds, use run.`);
  }
  for (let i = 0; i < count && !(i > 0 && host.closed); i++) host.step();
}

/** Returns the seconds that it took. */
export function stepUntil(host: Host, condition: () => unknown, timeout: number): number {
  const limit = stepsIn(timeout, host.dt);
  let taken = 0;
  for (; !condition(); taken++) {
    if (taken === limit) {
      const recent = host.timeline.entries.slice(-RECENT_ENTRIES).map((entry) => `\n${describeEntry(entry)}`);
      throw new Error(
        `The condition was still false after ${timeout} s. Recently:${recent.join("") || " nothing."}`,
      );
    }
    host.step();
  }
  return rounded(taken * host.dt);
}
