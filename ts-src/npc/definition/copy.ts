import { Quaternion } from "../../math/quaternion.js";
import { Vector3 } from "../../math/vector3.js";

/** A deep copy of plain data. `other` decides what stands in the copy for an instance of any other class. */
export function copyOf<T>(value: T, other: (instance: object) => unknown = (instance) => instance): T {
  const copies = new Map<object, unknown>();
  const copy = (item: unknown): unknown => {
    if (typeof item !== "object" || item === null) return item;
    if (copies.has(item)) return copies.get(item);
    const remember = <Copy>(empty: Copy): Copy => {
      copies.set(item, empty);
      return empty;
    };
    if (item instanceof Vector3 || item instanceof Quaternion) return remember(item.clone());
    if (item instanceof Set) {
      const set = remember(new Set());
      for (const member of item) set.add(copy(member));
      return set;
    }
    if (item instanceof Map) {
      const map = remember(new Map());
      for (const [key, member] of item) map.set(copy(key), copy(member));
      return map;
    }
    if (!Array.isArray(item) && Object.getPrototypeOf(item) !== Object.prototype) return other(item);
    const fields = remember((Array.isArray(item) ? [] : {}) as Record<string, unknown>);
    for (const [key, member] of Object.entries(item)) fields[key] = copy(member);
    return fields;
  };
  return copy(value) as T;
}
