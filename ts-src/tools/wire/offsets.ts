import type { FieldKind, Layout, RecordTable } from "../../wire/layouts.js";

/** The floats in a field that is made of them. */
export const FLOATS_IN: Partial<Record<FieldKind, number>> = { float: 1, vector: 3, rotation: 4 };

/** Writing a name can insert a record before the open one, so a record that has one cannot be filled in place. */
const NOT_FIXED: readonly FieldKind[] = ["name", "text", "bytes", "value"];

/** The word at which each field starts, and then the size. Undefined unless the record always has one size. */
export function fixedOffsets(layout: Layout): number[] | undefined {
  const kinds = Object.values(layout);
  if (kinds.some((kind) => NOT_FIXED.includes(kind))) return undefined;
  const offsets = [0];
  for (const kind of kinds) offsets.push(offsets[offsets.length - 1] + (FLOATS_IN[kind] ?? 1));
  return offsets;
}

export function layoutsOf(table: RecordTable): [name: string, layout: Layout][] {
  return Object.entries(table).map(([name, [, layout]]) => [name, layout]);
}

/** Each record's code, by its name. Throws if two have the same code, or one does not fit in a header. */
export function codesOf(table: RecordTable): Record<string, number> {
  const names = new Map<number, string>();
  for (const [name, [code]] of Object.entries(table)) {
    if (!(Number.isInteger(code) && code >= 1 && code <= 255)) {
      throw new Error(`The record ${name} has the code ${code}. Give it one from 1 to 255.`);
    }
    if (names.has(code))
      throw new Error(`The records ${names.get(code)} and ${name} both have the code ${code}.`);
    names.set(code, name);
  }
  return Object.fromEntries([...names].map(([code, name]) => [name, code]));
}
