import { didYouMean } from "../../machine/suggest.js";
import { AnimationCurve, type CurvePoints } from "../../math/animation-curve.js";
import type { ReadonlyVector3 } from "../../math/vector3.js";
import type { NpcType } from "../../npc/definition/define.js";
import { isRecord } from "../../npc/definition/param.js";
import type { AnyShape, InputsOf, ParamsOf, QueriesOf } from "../../npc/definition/parts.js";
import type { Entity } from "../../npc/scene/entity.js";
import type { Space } from "../../npc/space/space.js";
import type { Asset } from "../../wire/asset.js";
import type { ParamManifest } from "../../wire/manifest.js";
import type { ActionStubs } from "./actions.js";
import { Actor, type ActorOptions } from "./actor.js";
import type { Clip } from "./animator.js";
import type { GameValue } from "./game-value.js";
import type { AgentSettings } from "./motor.js";
import type { TestPathfinder } from "./pathfinder.js";
import { type Point, toVector } from "./point.js";

/** The components that a type needs. A wrong import is caught here, since `sim` and vitest check no types. */
export function needsOf(type: NpcType | undefined): number {
  if (type?.manifest) return type.manifest.needs;
  const found = type === undefined ? "undefined" : "something else";
  throw new TypeError(`Expected an NPC type from defineNpc, but got ${found}. Check its export and import.`);
}

/** Params or inputs as a test gives them: any of them, with an `Actor` for an entity, a `Point` for a vector, and points for a curve. */
export type TestValue<T> = T extends Entity
  ? Actor
  : T extends Asset
    ? T
    : T extends AnimationCurve
      ? AnimationCurve | CurvePoints
      : T extends ReadonlyVector3
        ? Point
        : T extends readonly (infer Item)[]
          ? readonly TestValue<Item>[]
          : T extends object
            ? { readonly [Key in keyof T]?: TestValue<T[Key]> }
            : T;

/** For each of a shape's queries, the answer, or a function of the argument and the NPC that asks. */
export type QueryAnswers<S extends AnyShape> = {
  readonly [Name in keyof QueriesOf<S>]?: QueriesOf<S>[Name] extends (
    argument: infer Argument,
  ) => infer Answer
    ? GameValue<Answer> | ((argument: GameValue<Argument>, npc: Actor) => GameValue<Answer>)
    : never;
};

/** What an NPC can be given, in the world or as a mock. */
export interface NpcOptions<S extends AnyShape> extends Omit<ActorOptions, "inputs"> {
  /** What would be set in the Inspector. */
  readonly params?: TestValue<ParamsOf<S>>;
  /** The values that its inputs start with, as if the game had called `SetInput`. */
  readonly inputs?: TestValue<InputsOf<S>>;
  /** What stands in for the game in each query, by name. */
  readonly queries?: QueryAnswers<S>;
  /** What stands in for the game in each action, such as `{ Talk: { seconds: 2, result } }`. */
  readonly actions?: ActionStubs<S>;
  /** Its Animator's states, by name. */
  readonly clips?: Readonly<Record<string, Clip>>;
  /** False starts it as an NPC that another host runs. */
  readonly hasAuthority?: boolean;
  /** False leaves it without an Animator. */
  readonly animator?: boolean;
  /** What its NavMeshAgent has in the Inspector. */
  readonly agent?: Partial<AgentSettings>;
  /** The game's own pathfinder, which takes the place of the navmesh for this NPC. */
  readonly pathfinder?: TestPathfinder;
}

/**
 * Flattens groups to "Group.name" and turns points into vectors. The script checks the values, but only warns
 * of an unknown name, which would let a test with a typo run on the default.
 */
export function toWire(
  fields: readonly ParamManifest[],
  supplied: unknown,
  what: string,
  space: Space,
  group = "",
): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(supplied ?? {})) {
    const name = group + key;
    const field = fields.find((each) => each.name === name);
    if (field) values[name] = valueToWire(field, value, what, name, space);
    else if (fields.some((field) => field.name.startsWith(`${name}.`))) {
      Object.assign(values, toWire(fields, value, what, space, `${name}.`));
    } else {
      const names = fields.map((field) => field.name);
      throw new Error(`The shape has no ${what} "${name}".${didYouMean(name, names)}`);
    }
  }
  return values;
}

function valueToWire(
  { kind, item, fields }: ParamManifest,
  value: unknown,
  what: string,
  path: string,
  space: Space,
): unknown {
  const vector = (point: Point) => toVector(point, `The ${what} "${path}"`, space);
  for (const each of [value].flat()) if (each instanceof Actor) each.enterSpace(space);
  if (kind === "vector") return value && vector(value as Point);
  if (fields && isRecord(value)) {
    const converted = Object.entries(value).map(([name, part]) => {
      const field = fields.find((each) => each.name === name);
      if (field) return [name, valueToWire(field, part, what, `${path}.${name}`, space)];
      const names = fields.map((each) => each.name);
      throw new Error(`The ${what} "${path}" has no field "${name}".${didYouMean(name, names)}`);
    });
    return Object.fromEntries(converted);
  }
  if (!Array.isArray(value)) return value;
  if (kind === "curve") return AnimationCurve.points(value);
  if (kind === "path")
    return value.map((place) => (!place || place instanceof Actor ? place : vector(place)));
  return item ? value.map((each, index) => valueToWire(item, each, what, `${path}[${index}]`, space)) : value;
}
