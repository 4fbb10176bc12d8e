import type { Arbitrary } from "fast-check";
import * as fc from "fast-check";
import type { ParamManifest } from "../../wire/manifest.js";
import type { Triple } from "../host/point.js";

/** What values may refer to. */
export interface Known {
  readonly actors: readonly string[];
  readonly points: readonly Triple[];
}

const MAX_ITEMS = 3;
/** The top of the range of a number that has no `max`, and a default of 0. */
const USUAL_MAX = 100;

/** Values that a field could be given, as a story holds them. Undefined if none can be made up, as for a required asset. */
export function valuesOf(field: ParamManifest, known: Known): Arbitrary<unknown> | undefined {
  switch (field.kind) {
    case "number":
    case "integer":
      return numbersOf(field);
    case "boolean":
      return fc.boolean();
    case "choice":
      return fc.constantFrom(...(field.choices ?? []));
    case "entity": {
      // One that is not required may be missing, as when it has been destroyed.
      const actor = fc.constantFrom(...known.actors);
      return field.required ? actor : fc.option(actor, { nil: undefined, freq: 8 });
    }
    case "vector":
      return fc.constantFrom(...known.points);
    case "list": {
      const item = valuesOf(field.item as ParamManifest, known);
      return item && fc.array(item, { minLength: field.required ? 1 : 0, maxLength: MAX_ITEMS });
    }
    case "record": {
      const fields = (field.fields ?? []).map((each) => [each.name, valuesOf(each, known)] as const);
      if (fields.some(([, values]) => values === undefined)) return undefined;
      return fc.record(Object.fromEntries(fields) as Record<string, Arbitrary<unknown>>, {
        noNullPrototype: true,
      });
    }
    default:
      // Only the game knows which texts, tags and assets make sense, so these keep their defaults.
      return field.required && !field.default ? undefined : fc.constant(undefined);
  }
}

/** Without a declared range, a number is taken to run from 0 to its default, as health does. */
function numbersOf({ kind, min, max, default: usual }: ParamManifest): Arbitrary<number> {
  const value = usual as number;
  const low = min ?? Math.min(0, value, max ?? 0);
  const high = max ?? (value > low ? value : low + USUAL_MAX);
  const between = fc.integer({ min: 0, max: 100 }).map((share) => {
    const exact = low + ((high - low) * share) / 100;
    const short = kind === "integer" ? Math.round(exact) : Number(exact.toPrecision(4));
    return Math.min(Math.max(short, low), high);
  });
  return fc.oneof(
    { arbitrary: between, weight: 3 },
    { arbitrary: fc.constantFrom(low, high, value), weight: 1 },
  );
}
