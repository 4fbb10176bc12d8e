const MAX_DEPTH = 3;
const MAX_ITEMS = 30;

/** A value on one line. An object that has its own `toString`, such as a vector, is shown by that. */
export function inspect(value: unknown, within: readonly unknown[] = []): string {
  try {
    if (typeof value === "function") return "[function]";
    if (typeof value === "string" && within.length > 0) return JSON.stringify(value);
    if (value instanceof Error && value.name === "Error") return value.message;
    if (typeof value !== "object" || value === null) return String(value);
    const listed = Symbol.iterator in value;
    if (!listed && value.toString && value.toString !== Object.prototype.toString) return String(value);
    if (within.includes(value)) return "[circular]";
    const keyed = !listed || value instanceof Map;
    if (within.length >= MAX_DEPTH) return keyed ? "{…}" : "[…]";
    const inner = (item: unknown) => inspect(item, [...within, value]);
    // Going through an iterator would use it up.
    if (listed && "next" in value) return "[iterator]";
    const all = listed ? [...(value as Iterable<unknown>)] : Object.entries(value);
    const items = all.slice(0, MAX_ITEMS).map((item) => {
      if (!keyed) return inner(item);
      const [key, field] = item as [unknown, unknown];
      return `${listed ? inner(key) : key}: ${inner(field)}`;
    });
    if (all.length > MAX_ITEMS) items.push(`… ${all.length - MAX_ITEMS} more`);
    return keyed ? `{${items.join(", ")}}` : `[${items.join(", ")}]`;
  } catch {
    return "[unreadable]";
  }
}
