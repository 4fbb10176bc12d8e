import { AnimationCurve, type WrapMode } from "../../math/animation-curve.js";
import { Vector3 } from "../../math/vector3.js";
import { isRecord } from "../../npc/definition/param.js";
import { MAX_VALUE_DEPTH } from "../../wire/codes.js";
import { UNITY_WRAP_MODES } from "../../wire/value-words.js";
import type { Actor } from "../host/actor.js";
import { asset } from "../host/asset.js";
import { FormatError } from "./checks.js";
import type { ObjectData } from "./format.js";

const NUMBERS_PER_KEY = 8;

/** An NPC's params by their names on the wire, from the words of docs/internals/inspector-format.md. */
export function readParams(
  { path, npc }: ObjectData,
  actorAt: (path: string) => Actor,
): Record<string, unknown> {
  const { params: words, targets } = npc as NonNullable<ObjectData["npc"]>;
  let next = 0;
  const damaged = (): never => {
    throw new FormatError(`the params of "${path}" cannot be read at word ${next}`);
  };
  const take = () => words[next++] ?? damaged();
  const numberOf = (word: string) => (word === "" || Number.isNaN(Number(word)) ? damaged() : Number(word));

  const read = (depth: number): unknown => {
    const word = depth < MAX_VALUE_DEPTH ? take() : damaged();
    if (word.startsWith('"')) return word.slice(1);
    if (word === "[" || word === "{") {
      const fields: [string, unknown][] = [];
      while (words[next] !== (word === "[" ? "]" : "}"))
        fields.push([word === "{" ? take().slice(1) : "", read(depth + 1)]);
      next++;
      return word === "[" ? fields.map(([, item]) => item) : Object.fromEntries(fields);
    }
    const [kind, ...parts] = word.split(" ");
    const target = () => targets[numberOf(parts[0])] ?? damaged();
    if (kind === "none") return undefined;
    if (kind === "true" || kind === "false") return kind === "true";
    if (kind === "entity") return actorAt(target());
    if (kind === "asset") return asset(target());
    if (kind === "vector" && parts.length === 3) return new Vector3(...parts.map(numberOf));
    if (kind === "curve" && parts.length % NUMBERS_PER_KEY === 2)
      return curveOf(parts, parts.slice(2).map(numberOf));
    return numberOf(word);
  };

  const params = read(0);
  return isRecord(params) && next === words.length ? params : damaged();
}

function curveOf([pre, post]: string[], numbers: number[]): AnimationCurve {
  const modeOf = (name: string) =>
    (Object.keys(UNITY_WRAP_MODES) as WrapMode[]).find((mode) => UNITY_WRAP_MODES[mode] === name);
  const keys = Array.from({ length: numbers.length / NUMBERS_PER_KEY }, (_, i) => {
    const [time, value, inTangent, outTangent, inWeight, outWeight, weighted] = numbers.slice(
      i * NUMBERS_PER_KEY,
    );
    const weight = (bit: number, share: number) =>
      weighted & bit ? Math.min(1, Math.max(0, share)) : undefined;
    return {
      time,
      value,
      inTangent,
      outTangent,
      inWeight: weight(1, inWeight),
      outWeight: weight(2, outWeight),
    };
  });
  return new AnimationCurve(keys, { preWrapMode: modeOf(pre), postWrapMode: modeOf(post) });
}
