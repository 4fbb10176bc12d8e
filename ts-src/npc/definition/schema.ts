import { didYouMean } from "../../machine/suggest.js";
import { type ReadonlyVector3, Vector3 } from "../../math/vector3.js";
import type { ParamKind, ParamManifest } from "../../wire/manifest.js";
import { isFinite32 } from "../../wire/writer.js";
import { Entity } from "../scene/entity.js";
import { Param, param } from "./param.js";
import type { Values } from "./parts.js";

/** A param, or a bare default that stands for one. */
export type Field = Param | number | boolean | string | ReadonlyVector3;

/** Fields by name, and groups of them one level deep. */
export type Fields = Readonly<Record<string, Field | Readonly<Record<string, Field>>>>;

type ValueOf<F> =
  F extends Param<infer T>
    ? T
    : F extends number
      ? number
      : F extends boolean
        ? boolean
        : F extends string
          ? string
          : F extends ReadonlyVector3
            ? ReadonlyVector3
            : ValuesOf<F>;

/** The values that fields describe. */
export type ValuesOf<F> = { readonly [Name in keyof F]: ValueOf<F[Name]> };

const isText = (value: unknown): boolean => typeof value === "string";
const isNumber = (value: unknown): boolean => typeof value === "number" && isFinite32(value);
const isPlace = (value: unknown): boolean => value instanceof Entity || value instanceof Vector3;
const isListOf = (value: unknown, test: (item: unknown) => boolean): boolean =>
  Array.isArray(value) && value.every(test);

const kinds: Record<ParamKind, readonly [wanted: string, fits: (value: unknown) => boolean]> = {
  number: ["a number", isNumber],
  integer: ["a whole number", Number.isInteger],
  boolean: ["true or false", (value) => typeof value === "boolean"],
  text: ["text", isText],
  choice: ["text", isText],
  tag: ["a tag", isText],
  layers: ["layers", (value) => Number.isInteger(value) || isText(value) || isListOf(value, isText)],
  vector: ["a vector", (value) => value instanceof Vector3],
  entity: ["a GameObject", (value) => value instanceof Entity],
  path: ["a list of GameObjects or points", (value) => isListOf(value, (item) => !item || isPlace(item))],
  states: ["a list of state names", (value) => isListOf(value, isText)],
};

/** A shape's params or inputs: makes their values, and checks what the game sets. */
export class Schema {
  /** By "name", or "Group.name". */
  readonly fields = new Map<string, Param>();
  /** Shows V8 that these fields hold more than numbers, so that passing a fraction on allocates nothing. */
  private readonly blank: Values = {};
  /** For each tag param, the keys that lead to its value. */
  private readonly tagKeys: string[][] = [];

  constructor(
    private readonly what: "param" | "input",
    fields: Fields = {},
  ) {
    this.collect(fields, "");
    for (const name of this.fields.keys()) store(this.blank, name, undefined);
  }

  defaults(): Values {
    const values: Values = {};
    this.fields.forEach((field, name) => void store(values, name, field.value));
    return values;
  }

  /** Sets a declared field, or returns why not. An undefined value puts the default back. */
  assign(values: Values, name: string, value: unknown): string | undefined {
    const field = this.fields.get(name) as Param;
    const wanted = value ?? field.value;
    // A default was checked when it was declared.
    const problem = wanted === field.value ? undefined : this.problemWith(name, field, wanted);
    if (problem) return problem;
    // Sliced to size, because V8 gives a filtered list room for 17.
    const kept = field.kind === "path" ? (wanted as unknown[]).filter(isPlace).slice() : wanted;
    if (field.options.required && (kept === undefined || (kept as string).length === 0)) {
      return `${this.what} "${name}" is required. Set it in the Inspector, or with SetParam.`;
    }
    store(values, name, kept);
    return undefined;
  }

  /** The tags that these values name. */
  tagsIn(values: Values): string[] {
    const tags: string[] = [];
    for (const keys of this.tagKeys) {
      const tag = keys.reduce<unknown>((group, key) => (group as Values)[key], values);
      if (tag) tags.push(tag as string);
    }
    return tags;
  }

  undeclared(name: string): string {
    return `there is no ${this.what} "${name}".${didYouMean(name, this.fields.keys())}`;
  }

  manifest(): ParamManifest[] {
    return [...this.fields].map(([name, { kind, value, options }]) => ({
      name,
      kind,
      default: value,
      // The wire carries no infinity, which as a limit is none.
      ...Object.fromEntries(Object.entries(options).filter(([, it]) => it !== Infinity && it !== -Infinity)),
    }));
  }

  private problemWith(name: string, { kind, options }: Param, value: unknown): string | undefined {
    if (value === undefined) return undefined;
    const { min = -Infinity, max = Infinity, choices } = options;
    const must = (wanted: string): string =>
      `${this.what} "${name}" must be ${wanted}, but is ${show(value)}.`;
    if (!kinds[kind][1](value)) return must(kinds[kind][0]);
    if (choices && !choices.includes(value as string)) return must(`one of ${choices.join(", ")}`);
    if (typeof value !== "number") return undefined;
    // C# sends floats, and the float nearest to a limit may lie just beyond it.
    if (Math.fround(value) < Math.fround(min)) return must(`at least ${min}`);
    return Math.fround(value) > Math.fround(max) ? must(`at most ${max}`) : undefined;
  }

  private collect(fields: Fields, group: string): void {
    for (const [key, declared] of Object.entries(fields)) {
      const name = group + key;
      const field = asParam(declared);
      if (key.includes(".")) throw new Error(`The name of ${this.what} "${key}" may not contain a dot.`);
      if (field) {
        const problem = this.problemWith(name, field, field.value);
        if (problem) throw new Error(`The default of ${problem}`);
        this.fields.set(name, field);
        if (field.kind === "tag") this.tagKeys.push(name.split("."));
      } else if (!group && declared?.constructor === Object) {
        this.collect(declared as Fields, `${key}.`);
      } else {
        throw new Error(
          `The ${this.what} "${name}" is ${show(declared)}. Give it a default, or use a function of param, such as param.entity().`,
        );
      }
    }
  }
}

export function asParam(field: unknown): Param | undefined {
  if (field instanceof Param) return field;
  if (field instanceof Vector3) return param.vector(field);
  if (typeof field === "number") return param.number(field);
  if (typeof field === "boolean") return param.boolean(field);
  return typeof field === "string" ? param.text(field) : undefined;
}

function store(values: Values, name: string, value: unknown): void {
  const dot = name.indexOf(".");
  if (dot < 0) values[name] = value;
  else {
    const group = name.slice(0, dot);
    values[group] ??= {};
    (values[group] as Values)[name.slice(dot + 1)] = value;
  }
}

function show(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(show).join(", ")}]`;
  if (value?.constructor === Object) return "a record";
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}
