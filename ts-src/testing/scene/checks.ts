/** Returns the value with its defaults filled in, or throws. `at` says where it is in the file. */
export type Check<T> = (value: unknown, at: string) => T;

/** In metres. No number in a level is larger, and physics fails long before a float does. */
const MAX_NUMBER = 1e7;
const MAX_QUOTED = 40;

export class FormatError extends Error {}

export function fail(at: string, wanted: string, value: unknown): never {
  const found = Array.isArray(value)
    ? `a list of ${value.length}`
    : typeof value === "object" && value
      ? "an object"
      : JSON.stringify(value)?.slice(0, MAX_QUOTED);
  throw new FormatError(found === undefined ? `${at} is missing` : `${at} must be ${wanted}, not ${found}`);
}

function where<T>(wanted: string, holds: (value: unknown) => boolean): Check<T> {
  return (value, at) => (holds(value) ? (value as T) : fail(at, wanted, value));
}

const isNumber = (value: unknown): value is number =>
  typeof value === "number" && Math.abs(value) <= MAX_NUMBER;

export const text = where<string>("a text", (value) => typeof value === "string");
export const flag = where<boolean>("true or false", (value) => typeof value === "boolean");
export const number = where<number>(`a number within ±${MAX_NUMBER}`, isNumber);
export const amount = where<number>(
  "a number, 0 or more",
  (value) => typeof value === "number" && value >= 0,
);
export const length = where<number>("a length above 0", (value) => isNumber(value) && value > 0);

export function whole(low: number, high: number): Check<number> {
  const holds = (value: unknown) => Number.isInteger(value) && Number(value) >= low && Number(value) <= high;
  return where(`a whole number from ${low} to ${high}`, holds);
}

export function oneOf<const Name extends string>(...names: Name[]): Check<Name> {
  return where(`one of ${names.join(", ")}`, (value) => names.includes(value as Name));
}

/** A flat list, in groups of `size`, such as the x, y and z of many points. */
export function numbers(size: number): Check<number[]> {
  return (value, at) => {
    if (!Array.isArray(value) || value.length % size !== 0) fail(at, `numbers in groups of ${size}`, value);
    const bad = value.findIndex((each) => !isNumber(each));
    if (bad >= 0) number(value[bad], `${at}[${bad}]`);
    return value;
  };
}

export function listOf<T>(item: Check<T>, count?: number): Check<T[]> {
  return (value, at) =>
    Array.isArray(value) && value.length === (count ?? value.length)
      ? value.map((each, i) => item(each, `${at}[${i}]`))
      : fail(at, count === undefined ? "a list" : `a list of ${count}`, value);
}

export function optional<T>(check: Check<T>): Check<T | undefined> {
  return (value, at) => (value === undefined ? undefined : check(value, at));
}

/** The default is written as it would be in the file. */
export function withDefault<T>(check: Check<T>, fallback: unknown): Check<T> {
  return (value, at) => check(value === undefined ? fallback : value, at);
}

/** Members that are not listed are dropped, so that a later release can add some without a new version. */
export function record<T extends object>(members: { [Name in keyof T]: Check<T[Name]> }): Check<Readonly<T>> {
  const entries = Object.entries<Check<unknown>>(members);
  return (value, at) => {
    if (typeof value !== "object" || !value || Array.isArray(value)) fail(at, "an object", value);
    const checked: Record<string, unknown> = {};
    for (const [name, check] of entries)
      checked[name] = check(Reflect.get(value, name), at ? `${at}.${name}` : name);
    return checked as T;
  };
}

/** One of several kinds of record, by its member `shape`. */
export function byShape<T extends object>(
  shapes: { [Name in keyof T]: Check<T[Name]> },
): Check<{ [Name in keyof T]: T[Name] & { readonly shape: Name } }[keyof T]> {
  const named = record({ shape: oneOf(...(Object.keys(shapes) as (keyof T & string)[])) });
  return (value, at) => {
    const { shape } = named(value, at);
    return { ...shapes[shape](value, at), shape };
  };
}
