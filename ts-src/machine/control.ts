import { isKey } from "./events.js";

/** Data that survives `JSON.stringify`. */
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Turns an event's payload into plain data. */
export type Encode = (payload: unknown) => Json;

/** How to load a machine's control state (everything except its states' fields) into the current code. */
export interface RestoreOptions {
  /** From a state's old name or path to its new one. */
  readonly renamed?: Readonly<Record<string, string>>;
  /** Called with a message for each thing that was dropped or moved because the code has changed. */
  readonly report?: (message: string) => void;
  /** The inverse of the `encode` that saved the payloads. */
  readonly decode?: (payload: Json) => unknown;
}

/** A type guard for saved data. */
export type Check<T> = (value: unknown) => value is T;

/** The type that a `Check` accepts. */
export type Checked<C> = C extends Check<infer T> ? T : never;

export const isString = (value: unknown): value is string => typeof value === "string";
export const isBoolean = (value: unknown): value is boolean => typeof value === "boolean";
export const isNonNegative = (value: unknown): value is number =>
  Number.isFinite(value) && (value as number) >= 0;

export function nullOr<T>(check: Check<T>): Check<T | null> {
  return (value): value is T | null => value === null || check(value);
}

export function listOf<T>(check: Check<T>): Check<T[]> {
  return (value): value is T[] => Array.isArray(value) && value.every(check);
}

export function tuple<T extends unknown[]>(...checks: { [I in keyof T]: Check<T[I]> }): Check<T> {
  return (value): value is T =>
    Array.isArray(value) && value.length === checks.length && checks.every((check, i) => check(value[i]));
}

export const paths = listOf(isString);

/** An event's name, then its encoded payload unless that was undefined. */
export type SavedEvent = [type: string | number] | [type: string | number, payload: Json];

export const isSavedEvent = (value: unknown): value is SavedEvent =>
  Array.isArray(value) && value.length <= 2 && isKey(value[0]);
