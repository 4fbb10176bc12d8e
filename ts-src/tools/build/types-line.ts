import type { EditorType } from "./editor-types.js";

// The Inspector's types travel in the bundle, so that they reach whoever has it and can never disagree with it.

/** The number is the format's version. Editor/Inspector/TypeCatalog.cs reads the rest of the line. */
const OPENING = "// puerfsm types 1 ";
const MAP_LINE = "\n//# sourceMappingURL=";
const LAST_LINE = "\n// puerfsm end";

/** Adds a comment that describes the types. It follows all code, so that no line moves. */
export function withTypes(bundle: string, types: readonly EditorType[]): string {
  // ASCII, as esbuild writes. U+2028 would end the comment.
  const json = JSON.stringify({ types }).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const end = bundle.lastIndexOf(LAST_LINE);
  const lineBefore = bundle.lastIndexOf("\n", end - 1);
  const at = 1 + (bundle.startsWith(MAP_LINE, lineBefore) ? lineBefore : end);
  return `${bundle.slice(0, at)}${OPENING}${json}\n${bundle.slice(at)}`;
}

/** What `withTypes` has added, or nothing if that is missing or damaged. */
export function typesIn(bundle: string): readonly EditorType[] {
  const at = bundle.lastIndexOf(`\n${OPENING}`);
  if (at < 0) return [];
  try {
    const { types } = JSON.parse(bundle.slice(at + 1 + OPENING.length, bundle.indexOf("\n", at + 1)));
    return Array.isArray(types) ? types : [];
  } catch {
    return [];
  }
}

/** The bundle as it was before `withTypes`. */
export function withoutTypes(bundle: string): string {
  const at = bundle.lastIndexOf(`\n${OPENING}`);
  return at < 0 ? bundle : bundle.slice(0, at) + bundle.slice(bundle.indexOf("\n", at + 1));
}
