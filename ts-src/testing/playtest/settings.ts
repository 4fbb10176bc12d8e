import { didYouMean } from "../../machine/suggest.js";
import type { Random } from "../../math/random.js";
import { positive } from "../host/point.js";
import type { World } from "../world/world.js";
import type { Finding } from "./finding.js";
import { checkMoveKind, type MoveKind } from "./story.js";

/** A scenario's own move. `cast` is what its `setup` returned. Draw any choice from `random`, so that a story repeats. */
export type OwnMove<Cast> = { play(cast: Cast, world: World, random: Random): void }["play"];

/** Something that must hold after every step. It returns true, and is broken if it returns false or throws. `cast` is what `setup` returned. */
export type Rule<Cast> = { holds(cast: Cast, world: World): boolean }["holds"];

/** How `puerfsm playtest` treats a scenario. Every setting is optional. */
export interface PlaytestSettings<Cast = unknown> {
  /** How long each run lasts. By default as long as the scenario, but from 40 to 60 s. */
  readonly seconds?: number;
  /** The names of the actors that bots take over. By default, those tagged Player. */
  readonly players?: readonly string[];
  /** The bots' top speed, in m/s. Default 6. */
  readonly speed?: number;
  /** Kinds of move to leave out, such as `["vanish", "reload"]`. */
  readonly without?: readonly MoveKind[];
  /** The only events to send. By default, all that the NPCs' shapes declare. */
  readonly events?: readonly string[];
  /** For an input, the values to choose from, in place of its range. An empty list leaves it alone. */
  readonly inputs?: Readonly<Record<string, readonly unknown[]>>;
  /** More moves, each under the words that a story tells it by, such as "The door shuts". */
  readonly moves?: Readonly<Record<string, OwnMove<Cast>>>;
  /** Your own rules, each under its name, such as "At most two attack at once". */
  readonly rules?: Readonly<Record<string, Rule<Cast>>>;
  /** Returns true for a finding that is no bug in your game. */
  readonly ignore?: (finding: Finding) => boolean;
}

const isList = (value: unknown): boolean => Array.isArray(value);
const isFunction = (value: unknown): boolean => typeof value === "function";
const isTableOf = (test: (value: unknown) => boolean) => (value: unknown) =>
  typeof value === "object" && value !== null && !isList(value) && Object.values(value).every(test);

const FORMS: Readonly<
  Record<keyof PlaytestSettings, readonly [test: (value: unknown) => unknown, form: string]>
> = {
  seconds: [(value) => positive(value as number, "playtest.seconds"), ""],
  speed: [(value) => positive(value as number, "playtest.speed"), ""],
  players: [isList, 'a list of names, such as ["Hero"]'],
  without: [isList, 'a list, such as ["reload"]'],
  events: [isList, 'a list of names, such as ["Hurt"]'],
  inputs: [isTableOf(isList), "lists of values by name, such as { health: [10, 100] }"],
  moves: [isTableOf(isFunction), "functions by name"],
  rules: [isTableOf(isFunction), "functions by name"],
  ignore: [isFunction, "a function"],
};

/** Throws for a setting that is misspelt or has the wrong form, since no command checks a scenario's types. */
export function checkSettings(settings: PlaytestSettings = {}): PlaytestSettings {
  for (const [name, value] of Object.entries(settings)) {
    if (!Object.hasOwn(FORMS, name))
      throw new Error(`playtest has no setting "${name}".${didYouMean(name, Object.keys(FORMS))}`);
    const [test, form] = FORMS[name as keyof PlaytestSettings];
    if (value !== undefined && !test(value)) throw new TypeError(`playtest.${name} must be ${form}.`);
  }
  for (const kind of settings.without ?? []) checkMoveKind(kind, "playtest.without");
  return settings;
}
