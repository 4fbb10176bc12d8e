import { type ReadonlyVector3, Vector3 } from "../../math/vector3.js";
import type { ParamKind } from "../../wire/manifest.js";
import type { Entity, Place } from "../scene/entity.js";
import { DEFAULT_LAYERS, type Layers } from "../scene/project-settings.js";

/** How a param appears in the Inspector. */
export interface ParamOptions {
  readonly tooltip?: string;
}

/** A value outside the range is refused. */
export interface RangeOptions extends ParamOptions {
  readonly min?: number;
  readonly max?: number;
}

/** An NPC does not start while a required param is unset. */
export interface RequiredOptions extends ParamOptions {
  readonly required?: boolean;
}

/** A param or an input: its kind and its default. Made by the functions of `param`. */
export class Param<T = unknown> {
  constructor(
    /** @internal */
    readonly kind: ParamKind,
    /** The value until the game sets another. */
    readonly value: T,
    /** @internal */
    readonly options: RangeOptions & RequiredOptions & { readonly choices?: readonly string[] } = {},
  ) {}
}

/** @internal */
export class PlaceParam extends Param<Place | undefined> {}

/** A GameObject. It may be destroyed later, so check `exists` or `active`. */
function entity(options: RequiredOptions & { readonly required: true }): Param<Entity>;
function entity(options?: RequiredOptions): Param<Entity | undefined>;
function entity(options?: RequiredOptions): Param<Entity | undefined> {
  return new Param("entity", undefined, options);
}

/** A point or a direction. Without a default, it is undefined until the game sets it. */
function vector(value: ReadonlyVector3, options?: ParamOptions): Param<ReadonlyVector3>;
function vector(value?: undefined, options?: ParamOptions): Param<ReadonlyVector3 | undefined>;
function vector(value?: ReadonlyVector3, options?: ParamOptions): Param<ReadonlyVector3 | undefined> {
  return new Param("vector", value && Vector3.from(value), options);
}

/** The kinds of param and input. A bare number, boolean, string or vector stands for one with that default. */
export const param = {
  number: (value = 0, options?: RangeOptions): Param<number> => new Param("number", value, options),
  integer: (value = 0, options?: RangeOptions): Param<number> => new Param("integer", value, options),
  boolean: (value = false, options?: ParamOptions): Param<boolean> => new Param("boolean", value, options),
  text: (value = "", options?: RequiredOptions): Param<string> => new Param("text", value, options),
  /** One of a few words. The first is the default. */
  choice: <const T extends string>(choices: readonly [T, ...T[]], options?: ParamOptions): Param<T> =>
    new Param("choice", choices[0], { ...options, choices }),
  /** One of the project's tags, or "" for none. */
  tag: (value = "", options?: RequiredOptions): Param<string> => new Param("tag", value, options),
  layers: (value: Layers = DEFAULT_LAYERS, options?: ParamOptions): Param<Layers> =>
    new Param("layers", value, options),
  vector,
  entity,
  /**
   * For a `ConfigurableState`: a GameObject in the Inspector, and in code also a point. A function that is given for
   * it is called only by the state's `pick`.
   */
  place: (options?: ParamOptions): Param<Place | undefined> => new PlaceParam("entity", undefined, options),
  /** Waypoints: GameObjects or points. Empty slots are left out. */
  path: (options?: RequiredOptions): Param<readonly Place[]> => new Param("path", [], options),
  /** Names of the machine's states. */
  states: (value: readonly string[] = [], options?: ParamOptions): Param<readonly string[]> =>
    new Param("states", value, options),
};
