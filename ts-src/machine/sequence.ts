import { DUE, DURATION_FORMS, type Duration, draw, isDuration, redraw, saveSeconds } from "./duration.js";
import type { EventOf } from "./events.js";
import {
  MACHINE,
  type ParentMachine,
  type Position,
  STEPS,
  State,
  type StateOf,
  type Steps,
  unfit,
} from "./state.js";

/** A state to run until it completes, a wait, a condition to wait for, or a function to call at once. */
export type Step<Owner> =
  | StateOf<Owner>
  | { readonly wait: Duration<Owner> }
  | { until(owner: Owner): boolean }
  | { call(owner: Owner, sequence: State<Owner>): void }["call"];

type AnyStep =
  | State
  | { readonly wait: Duration<unknown> }
  | { until(owner: unknown): boolean }
  | ((owner: unknown, sequence: State) => void);

/**
 * One state that runs steps in turn, on game time, and then completes. Leaving it cancels the running step.
 * A subclass that overrides a hook must call `super`.
 */
export class Sequence<Owner = unknown> extends State<Owner> {
  /** @internal */
  declare [STEPS]: Cursor;

  constructor(steps: readonly NoInfer<Step<Owner>>[]) {
    super();
    this[STEPS] = new Cursor(this as State, steps);
  }

  onEnter(_owner: Owner): void {
    this[STEPS].begin();
  }

  reason(owner: Owner, dt: number): void {
    this[STEPS].reason(owner, dt);
  }

  act(owner: Owner, dt: number): void {
    this[STEPS].run("act", owner, dt);
  }

  onEvent(_owner: Owner, event: EventOf<Owner>): void {
    const step = this[STEPS].running;
    if (step !== undefined) this[MACHINE]?.notify(step, event);
  }

  onExit(_owner: Owner): void {
    this[STEPS].leave();
  }

  canExit(owner: Owner): boolean {
    return this[STEPS].running?.canExit?.(owner) ?? true;
  }
}

/** A sequence's steps and its position among them. */
class Cursor implements Steps {
  readonly states = new Map<string, State>();
  running: State | undefined = undefined;
  private readonly steps: readonly AnyStep[];
  private index = 0;
  private elapsed = 0;
  private seconds = 0;

  constructor(
    private readonly sequence: State,
    steps: readonly unknown[],
  ) {
    if (!Array.isArray(steps)) throw new Error("Sequence: pass a list of steps, such as [{ wait: 1 }].");
    steps.forEach((step, index) => {
      const problem = problemOf(step, steps.indexOf(step) < index);
      if (problem !== undefined) throw new Error(`Sequence: step ${index + 1} ${problem}`);
      if (step instanceof State) this.states.set(String(index + 1), step);
    });
    this.steps = [...steps];
  }

  begin(): void {
    this.index = -1;
    this.advance(this.machine.headStart);
  }

  completed(): void {
    const { longTick } = this.machine.context;
    this.advance(longTick?.ahead && !longTick.isNew(this.sequence) ? -longTick.lag : 0);
  }

  reason(owner: unknown, dt: number): void {
    if (this.running !== undefined) {
      this.run("reason", owner, dt);
      return;
    }
    const step = this.steps[this.index];
    if (step === undefined) return;
    if (typeof step === "function") {
      // It threw last time: a machine that is ticked again tries it again.
      this.index--;
      this.advance(0);
      return;
    }
    if ("until" in step) {
      if (step.until(owner)) this.advance(0);
      return;
    }
    this.elapsed += dt;
    while (dt > 0 && this.waiting && this.elapsed >= this.seconds * DUE) {
      this.advance(Math.min(Math.max(this.elapsed - this.seconds, 0), dt));
    }
  }

  run(hook: "reason" | "act", owner: unknown, dt: number): void {
    const step = this.running;
    if (step === undefined) return;
    const { longTick } = this.machine.context;
    try {
      step[hook]?.(owner, longTick?.isNew(step) ? longTick.step : dt);
    } catch (error) {
      this.machine.fail(error, step.name);
    }
  }

  leave(): void {
    const step = this.running;
    this.running = undefined;
    if (step !== undefined) this.machine.exit(step.name, step);
  }

  get untilDue(): number {
    return this.waiting ? this.seconds - this.elapsed : Infinity;
  }

  skip(seconds: number): void {
    if (this.waiting) this.elapsed += seconds;
  }

  save(): Position {
    return [this.outline, this.index, Math.max(0, this.elapsed), saveSeconds(this.seconds)];
  }

  resume(position: Position | undefined): State | undefined | false {
    if (position?.[0] !== this.outline) return false;
    const [, index, elapsed, seconds] = position;
    const step = this.steps[index];
    if (step === undefined && index !== this.steps.length) return false;
    this.index = index;
    this.elapsed = elapsed;
    this.seconds = seconds ?? Infinity;
    if (step instanceof State) this.running = step;
    else if (this.waiting) this.seconds = redraw((step as { wait: Duration<unknown> }).wait, this.seconds);
    return this.running;
  }

  private get machine(): ParentMachine {
    return this.sequence[MACHINE] as ParentMachine;
  }

  private get waiting(): boolean {
    const step = this.steps[this.index];
    return this.running === undefined && typeof step === "object" && "wait" in step;
  }

  /** A letter for each step. While it stays the same, a saved index means the same step. */
  private get outline(): string {
    const letter = (step: AnyStep) =>
      step instanceof State ? "s" : typeof step === "function" ? "f" : "wait" in step ? "w" : "u";
    return this.steps.map(letter).join("");
  }

  /** Moves on to the next step that takes time. */
  private advance(headStart: number): void {
    const { machine, sequence } = this;
    this.leave();
    this.elapsed = 0;
    this.seconds = 0;
    try {
      while (++this.index < this.steps.length) {
        const step = this.steps[this.index];
        if (typeof step === "function") step(machine.owner, sequence);
        else if (step instanceof State) {
          this.running = step;
          machine.enter(step.name, step, undefined);
          return;
        } else if ("wait" in step) {
          this.elapsed = headStart;
          this.seconds = draw(step.wait, machine, sequence.name);
          return;
        } else if (!step.until(machine.owner)) return;
      }
      sequence.complete();
    } catch (error) {
      machine.fail(error, sequence.name);
    }
  }
}

function problemOf(step: unknown, repeated: boolean): string | undefined {
  if (step instanceof State) return repeated ? "is used twice. Create an instance for each." : unfit(step);
  if (typeof step === "function") return step.prototype instanceof State ? unfit(step) : undefined;
  const { wait, until } = Object(step);
  if (wait !== undefined && until !== undefined) return "has both wait and until. Make them two steps.";
  if (wait !== undefined) return isDuration(wait) ? undefined : `waits for ${wait}. Give ${DURATION_FORMS}.`;
  return typeof until === "function" ? undefined : "must be a state, { wait }, { until } or a function.";
}
