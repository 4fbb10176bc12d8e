import type { Encode, Json, RestoreOptions } from "../control.js";
import { Dispatcher } from "../dispatcher.js";
import { MACHINE, State } from "../state.js";

/** What saves need of a machine that a user keeps in a field. `BaseMachine` describes each member. */
export interface NestedMachine extends Dispatcher {
  readonly kind: string;
  readonly canSaveControl: boolean;
  statePaths(): ReadonlyMap<string, unknown>;
  statesByPath(): Map<string, State>;
  subclassFields(): Record<string, unknown>;
  saveControl(encode: Encode): Json;
  checkControl(saved: unknown, renamed: undefined): void;
  resetForLoad(): void;
  restoreControl(owner: unknown, saved: unknown, options: RestoreOptions): void;
}

export const isMachine = (value: unknown): value is NestedMachine => value instanceof Dispatcher;

/** A machine itself, or the machine that a state is in. */
export function machineOf(value: unknown): NestedMachine | undefined {
  const machine: unknown = value instanceof State ? value[MACHINE] : value;
  return isMachine(machine) ? machine : undefined;
}

/** Whether a machine can be loaded into another. Only an `FSMSystem` gains and loses states while it runs. */
export function isSameDefinition(machine: NestedMachine, other: unknown): boolean {
  if (!isMachine(other) || other.constructor !== machine.constructor) return false;
  const paths = [...machine.statePaths().keys()];
  const isInOther = (path: string) => other.statePaths().has(path);
  return machine.kind === "fsm" ? paths.length === 0 || paths.some(isInOther) : paths.every(isInOther);
}

/** The nested machines that a restore has resumed, until the `onStart` hooks around them have run. */
export const justResumed = new Set<unknown>();
