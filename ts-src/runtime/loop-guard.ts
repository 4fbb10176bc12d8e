import type { NpcCore } from "../npc/core.js";
import type { Plugin } from "./plugin.js";
import type { Runtime } from "./runtime.js";

/** How long one loop may run within a frame, in milliseconds on the guard's clock. */
const LIMIT = 2000;
/** A recursive function is timed from the start of its NPC's tick, so an endless loop around it is found first. */
const RECURSION_FACTOR = 1.25;
/** For code that is not an NPC's, such as a scenario's setup, or a module as it loads. */
const LIMIT_OUTSIDE_FRAMES = 10_000;
/** Each time that a loop is stopped, its limit falls toward this, so that a thousand NPCs do not take 2 s each. */
const SHORTEST_LIMIT = 2;
/** For a loop outside frames that takes steps, such as a test's. */
const LIMIT_ACROSS_FRAMES = 30_000;
/** While this many turns take longer than `SLOW_SAMPLE`, the time is read at every turn. */
const TURNS_PER_SAMPLE = 16;
const SLOW_SAMPLE = 4;
/** A longer time between two samples is taken for a debugger's pause, and counts as `PAUSE_COST`. */
const PAUSE = 400;
const PAUSE_COST = 10;
/** Each turn counts for this much more, so that a fast loop is stopped before it has filled the memory. */
const TURN_COST = 0.00005;
/** A loop that has an `await`, or a chain of promises, may run for any time, but not for this many turns. */
const MAX_AWAITING_TURNS = 5_000_000;

const ENDLESS_LOOP =
  "a loop does not end. Check its condition. A hook must return in every tick: to wait, use a timer or a Sequence.";
const ENDLESS_STEPPING = "a loop that takes steps does not end. Use runUntil, which has a time-out, or run.";
const ENDLESS_RECURSION =
  "a function is called without end, by itself or by a forEach that it adds to. Check what should stop it.";

/** Taken now, before a test can put a fake clock in its place. */
const { now } = Date;

/**
 * Throws from a loop that does not end. The tools add calls to it to users' code, in tools/build/loops. No
 * release bundle has it. `site` tells one loop or function from another.
 */
export class LoopGuard {
  /** While true, a new runtime is taken to have the same code as the last, so a loop that was stopped keeps its short limit. */
  remembersLoops = false;
  /** Runs only while guarded code does. */
  private clock = 0;
  private turnsPerSample = TURNS_PER_SAMPLE;
  private turnsUntilSample = TURNS_PER_SAMPLE;
  private sampledAt = 0;
  /** The runtime that is in a frame. */
  private runtime: Runtime | undefined = undefined;
  /** When a frame last began or ended. A generator's loop, or a test's, may rightly last for many frames. */
  private frameChangedAt = 0;
  private npc: NpcCore | undefined = undefined;
  private npcBeganAt = 0;
  private callsOutsideFrames = 0;
  /** The lowered limits of the sites that have been stopped. */
  private readonly limits = new Map<number, number>();
  private shortestLimit = LIMIT;

  /** Tells the guard of a new runtime's frames. */
  pluginFor(runtime: Runtime): Plugin {
    if (!this.remembersLoops) {
      this.limits.clear();
      this.shortestLimit = LIMIT;
    }
    return { onFrame: () => this.changeFrame(runtime), onReply: () => this.changeFrame(undefined) };
  }

  /** Before a loop. Its turns pass the result back. */
  enter(): number {
    if (this.shortestLimit < LIMIT) this.sample();
    return this.clock;
  }

  turn(site: number, began: number): void {
    if (--this.turnsUntilSample === 0) this.sample();
    if (this.clock - began <= this.shortestLimit) return;
    const age = this.clock - Math.max(began, this.frameChangedAt);
    if (age > (this.runtime ? this.limitOf(site) : LIMIT_OUTSIDE_FRAMES)) this.stop(site, ENDLESS_LOOP);
    if (!this.runtime && this.clock - began > LIMIT_ACROSS_FRAMES) throw new Error(ENDLESS_STEPPING);
  }

  awaitingTurn(turns: number): void {
    if (turns > MAX_AWAITING_TURNS) throw new Error(ENDLESS_LOOP);
  }

  /** At the start of a function that can lead to a call of itself. */
  call(site: number): void {
    if (--this.turnsUntilSample === 0) this.sample();
    if (this.runtime === undefined && ++this.callsOutsideFrames > MAX_AWAITING_TURNS)
      this.checkOutsideFrames(site);
    if (this.clock - this.npcBeganAt <= this.shortestLimit) return;
    this.noteRunningNpc();
    if (this.npc && this.clock - this.npcBeganAt > this.limitOf(site) * RECURSION_FACTOR)
      this.stop(site, ENDLESS_RECURSION);
  }

  /** Such calls may be an async function that starts itself again, which keeps the next frame from coming. */
  private checkOutsideFrames(site: number): void {
    if (this.clock - this.frameChangedAt <= LIMIT_OUTSIDE_FRAMES) return;
    this.changeFrame(undefined);
    this.stop(site, ENDLESS_RECURSION);
  }

  private changeFrame(runtime: Runtime | undefined): void {
    this.callsOutsideFrames = 0;
    this.runtime = runtime;
    this.frameChangedAt = this.clock;
    this.npc = undefined;
  }

  private sample(): void {
    const time = now();
    const gap = Math.max(time - this.sampledAt, 0);
    this.clock +=
      (gap > PAUSE ? PAUSE_COST : gap) + (this.turnsPerSample - this.turnsUntilSample) * TURN_COST;
    this.sampledAt = time;
    this.turnsUntilSample = this.turnsPerSample = gap > SLOW_SAMPLE ? 1 : TURNS_PER_SAMPLE;
    this.noteRunningNpc();
  }

  private noteRunningNpc(): void {
    const npc = this.runtime?.running;
    if (npc !== this.npc || npc === undefined) this.npcBeganAt = this.clock;
    this.npc = npc;
  }

  private limitOf(site: number): number {
    return this.limits.get(site) ?? LIMIT;
  }

  private stop(site: number, problem: string): never {
    const limit = Math.max(this.limitOf(site) / 8, SHORTEST_LIMIT);
    this.limits.set(site, limit);
    this.shortestLimit = Math.min(this.shortestLimit, limit);
    throw new Error(problem);
  }
}

/** What guarded code calls the guard. */
export const GUARD_NAME = "__puerfsmLoops";

/** The guard of this process. It is a global, because vitest can load this module more than once. */
export function globalLoopGuard(): LoopGuard {
  const holder = globalThis as { [GUARD_NAME]?: LoopGuard };
  holder[GUARD_NAME] ??= new LoopGuard();
  return holder[GUARD_NAME];
}
