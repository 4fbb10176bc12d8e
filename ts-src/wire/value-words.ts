import { AnimationCurve, type WrapMode } from "../math/animation-curve.js";
import { Vector3 } from "../math/vector3.js";
import { Asset } from "./asset.js";

export const UNITY_WRAP_MODES: Record<WrapMode, string> = {
  clamp: "ClampForever",
  loop: "Loop",
  pingPong: "PingPong",
};

/**
 * A value as the row of words that Runtime/StoredValue.cs reads. The Unity editor gets lists and records in this
 * form, since its JSON reader needs a class for each shape of data.
 */
export function wordsOf(value: unknown, handleOf?: (value: object) => number | undefined): string[] {
  if (value === undefined || value === null) return ["none"];
  if (typeof value === "string") return [`"${value}`];
  if (typeof value !== "object") return [String(value)];
  if (value instanceof Vector3) return [`vector ${value.x} ${value.y} ${value.z}`];
  if (value instanceof Asset) return [`asset 0 ${value.id}`];
  if (value instanceof AnimationCurve) return [wordOfCurve(value)];
  if (Array.isArray(value)) return ["[", ...value.flatMap((item) => wordsOf(item, handleOf)), "]"];
  const handle = handleOf?.(value);
  if (handle !== undefined) return [`entity ${handle}`];
  const fields = Object.entries(value).flatMap(([name, field]) => [`.${name}`, ...wordsOf(field, handleOf)]);
  return ["{", ...fields, "}"];
}

function wordOfCurve({ keys, preWrapMode, postWrapMode }: AnimationCurve): string {
  const numbers = keys.flatMap(({ time, value, inTangent, outTangent, inWeight, outWeight }) => {
    const weightedMode = (inWeight === undefined ? 0 : 1) + (outWeight === undefined ? 0 : 2);
    return [time, value, inTangent, outTangent, inWeight ?? 1 / 3, outWeight ?? 1 / 3, weightedMode, 0];
  });
  return ["curve", UNITY_WRAP_MODES[preWrapMode], UNITY_WRAP_MODES[postWrapMode], ...numbers].join(" ");
}
