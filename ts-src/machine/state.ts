import type { DurationSource } from "./duration.js";
import type { AnyEvent, EventOf, EventsOf, Key, PayloadArgs, Request } from "./events.js";
import type { MachineGraph } from "./graph.js";

/** A key that exists only in types. It lets the compiler check which owners a state can run for. */ import type { SavedForm } from "./snapshot/saved-form.js";

export declare const needs: unique symbol;

// Symbol keys cannot clash with users' fields, and do not show in Object.keys.
/** @internal */
export const MACHINE: unique symbol = Symbol("machine");
/** @internal */
export const SLOT: unique symbol = Symbol("slot");
/** @internal */
export const ACTIVE: unique symbol = Symbol("active");
/** @internal */
export const STEPS: unique symbol = Symbol("steps");

/** Any state that can run for this owner: one written for this owner type, or for a more general type. */
export interface StateFor<Owner> {
  readonly [needs]: (owner: Owner) => void;
}

/** A machine with no owner type takes every state. */
export type StateOf<Owner> = unknown extends Owner ? AnyState : StateFor<Owner>;

/** A state for any owner. Unlike `StateFor<never>`, it lets a generic state keep its default owner type. */
export interface AnyState {
  readonly [needs]: unknown;
}

/** @internal A state's place in its machine. `parentSequence` is set for a step of a sequence. */
export interface Slot {
  readonly name: string;
  readonly path: string;
  readonly parentSequence: State | undefined;
}

/** @internal What a state needs of the machine that it is in. */
export interface ParentMachine extends DurationSource {
  readonly kind: MachineGraph["kind"];
  post(event: Key, payload: unknown, sender: string): void;
  request(kind: Request, source: State, names?: readonly string[]): void;
  checkStates(names: readonly string[], what: string): void;
  // A sequence runs its steps through these.
  readonly initialElapsed: number;
  enter(name: string, state: State, event: undefined): void;
  exit(name: string, state: State): void;
  callOnEvent(state: State, event: AnyEvent): void;
}

/**
 * @internal How far a sequence has got: the kinds of its steps, the current step, and the elapsed and total
 * seconds of a wait.
 */
export type SequencePosition = [stepKinds: string, index: number, elapsed: number, seconds: number | null];

/** @internal How a machine reaches the states inside a sequence. */
export interface SequenceSteps {
  /** The steps that are states, by the last part of their paths. */
  readonly states: ReadonlyMap<string, State>;
  /** The step that is active, if it is a state. */
  running: State | undefined;
  begin(): void;
  completed(): void;
  save(): SequencePosition;
  /** Seconds until the wait that is running ends, or Infinity. */
  readonly secondsUntilDue: number;
  skip(seconds: number): void;
  /**
   * Continues from a saved position, and returns the state that runs there, if any. False if the steps have
   * changed.
   */
  resume(position: SequencePosition | undefined): State | undefined | false;
}

/**
 * One behaviour, for any kind of machine. All hooks are optional. Fields keep their values when the state
 * exits.
 */
export class State<Owner = unknown, Events = EventsOf<Owner>> {
  declare readonly [needs]: (owner: Owner) => void;
  /** @internal */
  [MACHINE]: ParentMachine | undefined = undefined;
  /** @internal */
  [SLOT]: Slot | undefined = undefined;
  /** @internal */
  [ACTIVE] = false;
  /** @internal */
  declare [STEPS]?: SequenceSteps;

  /** Once this state is entered, a flat machine stays in it. In a chart it equals `final: true`. */
  declare readonly final?: boolean;

  /** Runs on every state before the machine starts or is restored. Throw here to refuse a bad setting. */
  onStart?(owner: Owner): void;
  /** Runs on entry, with the event that caused it, if any. `resumed` is true on a return by pop, `goBack` or history. */
  onEnter?(owner: Owner, event?: EventOf<Owner>, resumed?: boolean): void;
  /** Decides, each tick, before any state acts. `dt` is in seconds. */
  reason?(owner: Owner, dt: number): void;
  /** Does the state's work, each tick. `dt` is in seconds. */
  act?(owner: Owner, dt: number): void;
  /** Sees each event before transitions do. */
  onEvent?(owner: Owner, event: EventOf<Owner>): void;
  /** Runs on leaving, and when the machine stops. */
  onExit?(owner: Owner): void;
  /** In a chart, false makes a transition out of this state wait, unless it has `force`. */
  canExit?(owner: Owner): boolean;
  /** Lists fields for saves by key, such as `#private` ones. Ordinary fields are saved without this. */
  saveAndLoad?(form: SavedForm): void;

  /** This state's name in its machine. */
  get name(): string {
    return this[SLOT]?.name ?? this.constructor.name;
  }

  /** Sends an event to this state's machine. From a hook, it is delivered once the hook is over. */
  send<Name extends keyof Events & Key>(event: Name, ...payload: PayloadArgs<Events[Name]>): void;
  send(event: Key, payload?: unknown): void {
    machineOf(this).post(event, payload, this.name);
  }

  /** Reports that this state's work is done: the machine takes its `done` (or "Done") transition, if any. */
  complete(): void {
    machineOf(this).request("complete", this as State);
  }

  /** Returns to what this state interrupted, if anything. Dropped if this state has exited by then. */
  goBack(): void {
    machineOf(this).request("back", this as State);
  }

  /** In a `ParallelFSM`, exits every active state and enters these. */
  transitionState(names: readonly string[]): void {
    const machine = machineOf(this);
    if (machine.kind !== "parallel") {
      throw machine.error(
        `state "${this.name}" calls transitionState, which only a ParallelFSM has. Use send() or complete().`,
      );
    }
    this.checkStates(names, "transitionState");
    machine.request("switch", this as State, names);
  }

  /** @internal */
  get inParallelFSM(): boolean {
    return this[MACHINE]?.kind === "parallel" && this[SLOT]?.parentSequence === undefined;
  }

  /** @internal Throws unless each name is a state, listed once. `what` names the list, such as `next`. */
  checkStates(names: readonly string[], what: string): void {
    machineOf(this).checkStates(names, `${what} of state "${this.name}"`);
  }
}

function machineOf(state: Pick<State, typeof MACHINE | "name">): ParentMachine {
  const machine = state[MACHINE];
  if (machine === undefined) {
    throw new Error(`State "${state.name}" is not in a machine. Add it to one, and call this from a hook.`);
  }
  return machine;
}

/** @internal Puts a state, and any steps that it holds, in a machine. */
export function attachState(state: State, machine: ParentMachine | undefined, slot: Slot): void {
  state[MACHINE] = machine;
  state[SLOT] = slot;
  const steps = state[STEPS];
  if (steps === undefined) return;
  for (const [key, step] of steps.states) {
    attachState(step, machine, {
      name: `${slot.name}.${key}`,
      path: `${slot.path}.${key}`,
      parentSequence: state,
    });
  }
}

/** @internal Why this value cannot be added to a machine, or undefined if it can. */
export function whyCannotAdd(state: unknown): string | undefined {
  if (typeof state === "function") return "is a class or a function, not a state. Create the state with new.";
  if (!(state instanceof State))
    return `is ${String(state)}, not a State. Pass an instance of a State class.`;
  if (state[MACHINE] === undefined) return undefined;
  return `is already in a machine, as "${state.name}". Each use needs an instance of its own.`;
}

/** @internal Adds a state and the steps inside it to a list. */
export function collectWithSteps(state: State, into: State[]): State[] {
  into.push(state);
  if (state[STEPS] !== undefined)
    for (const step of state[STEPS].states.values()) collectWithSteps(step, into);
  return into;
}
