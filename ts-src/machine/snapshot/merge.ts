import type { Json } from "../control.js";
import type { Fields } from "./nodes.js";

/** How one root's saved fields meet today's code. */
export interface Merge {
  /** Names the root in messages. */
  readonly label: string;
  /** The root's fields as the code of the save made them, and that code's shared values. */
  readonly base: Fields | undefined;
  readonly baseShared: readonly Json[];
  /** From a field's old name to its new one. */
  readonly renamed?: (field: string) => string | undefined;
  readonly report: (message: string) => void;
}

/** The label of a field. */
export const inside = (label: string, key: string): string => (label ? `${label}.${key}` : key);

/** An own property of a value that may not be an object. */
export const at = (value: unknown, key: string | number): unknown =>
  typeof value === "object" && value !== null && Object.hasOwn(value, key)
    ? (value as Fields)[key]
    : undefined;
