import { isOptional, type PayloadType } from "./payload-type.js";

/** What a payload can name. */
export interface Nameable {
  /** The objects on the map, the likeliest first. */
  readonly objects: readonly { readonly name: string; readonly x: number; readonly z: number }[];
  /** True if each object's `z` holds the world's y, as on the map of a 2D NPC. */
  readonly is2d?: boolean;
  readonly sensors: readonly (readonly [name: string, kind: string])[];
}

/** A payload of this type, as JSON with a line for each field. It is about the first of the objects. */
export function examplePayload(type: PayloadType, nameable: Nameable): string {
  const value = exampleOf(type, nameable);
  if (value?.constructor !== Object || type.is === "vector" || type.is === "entity") return oneLine(value);
  const lines = Object.entries(value).map(([name, field]) => `${oneLine(name)}: ${oneLine(field)}`);
  return `{${lines.join(",\n ")}}`;
}

const oneLine = (value: unknown): string => JSON.stringify(value) ?? "";

function exampleOf(type: PayloadType, nameable: Nameable): unknown {
  const { name = "", x = 0, z = 0 } = nameable.objects[0] ?? {};
  switch (type.is) {
    case "number":
      // A payload of zeros would show nothing happening.
      return type.example || Math.min(1, type.isWhole ? Math.floor(type.max ?? 1) : (type.max ?? 1));
    case "string":
      return type.example ?? "";
    case "vector": {
      const [across, up] = [x, z].map((metres) => Number(metres.toFixed(1)));
      return nameable.is2d ? { x: across, y: up, z: 0 } : { x: across, y: 0, z: up };
    }
    case "entity":
      return { $entity: name };
    case "asset":
      return { $asset: "" };
    case "curve":
      return { $curve: [0, 1].map((each) => [each, each]) };
    case "sensor": {
      const { sensors } = nameable;
      return { $sensor: (sensors.find(([, kind]) => kind === type.kind) ?? sensors[0])?.[0] ?? "" };
    }
    case "literal":
      return type.value;
    case "union": {
      // The page knows of no asset to suggest, so one that may be left out is.
      const members = type.members.filter(({ is }) => is !== "asset" || !isOptional(type));
      const examples = members.map((member) => exampleOf(member, nameable));
      return (
        examples.find((each) => each !== undefined && each !== null) ?? (isOptional(type) ? undefined : null)
      );
    }
    case "list":
      return [exampleOf(type.item, nameable)].filter((item) => item !== undefined);
    case "tuple":
      return type.items.map((item) => exampleOf(item, nameable));
    case "object":
      return Object.fromEntries(
        type.fields
          .map(([field, each]) => [field, exampleOf(each, nameable)])
          .filter(([, value]) => value !== undefined),
      );
    default:
      return undefined;
  }
}
