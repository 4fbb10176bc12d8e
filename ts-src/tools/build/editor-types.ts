import type { ReadonlyVector3 } from "../../math/vector3.js";
import { COMPONENTS, type NpcType } from "../../npc/definition/define.js";
import type { Shape } from "../../npc/definition/shape.js";
import type { SpaceName } from "../../npc/space/space.js";
import type { NpcManifest, ParamKind, ParamManifest } from "../../wire/manifest.js";
import { wordsOf } from "../../wire/value-words.js";
import { type EditorSensor, sensorsOf } from "./editor-sensors.js";

// Unity reads this with JsonUtility, which has no unions, dictionaries or infinity. See Editor/Inspector/NpcTypeInfo.cs.

/** Stands for no limit. */
const UNLIMITED = 3e38;

/** A param. Its default is in the field that suits its kind. */
export interface EditorParam {
  readonly name: string;
  readonly kind: ParamKind;
  readonly formerNames: readonly string[];
  readonly tooltip: string;
  readonly required: boolean;
  readonly min: number;
  readonly max: number;
  readonly choices: readonly string[];
  /** A number, a boolean or a layer mask; three for a vector. */
  readonly numbers: readonly number[];
  /** A text, the names of states, or those of layers. For a list or a curve, the words of `wordsOf`. */
  readonly texts: readonly string[];
  readonly assetType: string;
  /** Where its item or its fields are in the type's `parts`. */
  readonly parts: readonly number[];
}

/** What the Unity editor knows of an NPC type without running the bundle. */
export interface EditorType {
  readonly name: string;
  readonly formerNames: readonly string[];
  readonly needs: readonly string[];
  readonly flying: boolean;
  readonly space: SpaceName;
  readonly states: readonly string[];
  readonly events: readonly string[];
  readonly emits: readonly string[];
  readonly queries: readonly string[];
  readonly parameters: readonly EditorParam[];
  /** The items and fields of all its params. JsonUtility cannot read a class that holds itself. */
  readonly parts: readonly EditorParam[];
  readonly inputs: readonly string[];
  readonly sensors: readonly EditorSensor[];
}

/**
 * Runs the type's own code. What cannot be built outside the game is left out. `manifest` must have come over the
 * wire, since the vectors and curves in the type's own are of the bundle's classes.
 */
export function describeForEditor(type: NpcType, manifest: NpcManifest): EditorType {
  const { name, needs, params, inputs, events, emits, queries } = manifest;
  const renames = Object.entries(type.renamed.params ?? {});
  const parts: EditorParam[] = [];
  /** `prefix` is the path of the record that has the field, with its dot. */
  const describe = (param: ParamManifest, prefix: string): EditorParam => {
    const formerNames = renames
      .filter(([old, now]) => now === prefix + param.name && old.startsWith(prefix))
      .map(([old]) => old.slice(prefix.length));
    // An item has no name, and adds nothing to the path.
    const inside = param.name === "" ? prefix : `${prefix}${param.name}.`;
    const own = (param.item ? [param.item] : (param.fields ?? [])).map(
      (part) => parts.push(describe(part, inside)) - 1,
    );
    return describeParam(param, formerNames, own);
  };
  const { states, instances } = statesOf(type);
  return {
    name,
    formerNames: [...(type.renamed.from ?? [])],
    needs: Object.entries(COMPONENTS).flatMap(([component, flag]) => (needs & flag ? component : [])),
    flying: type.flying,
    space: type.space.name,
    states,
    events: events.map(String),
    emits,
    queries,
    parameters: params.map((param) => describe(param, "")),
    parts,
    inputs: inputs.map((input) => input.name),
    sensors: sensorsOf(type.shape as Shape, instances, type.space.is2d),
  };
}

function statesOf(type: NpcType): { states: string[]; instances: Map<string, object> } {
  try {
    const machine = type.createMachine();
    const real = machine.describe().states.filter((state) => !state.type.endsWith("History"));
    const byPath = machine.statesByPath();
    const instances = new Map(real.map(({ name, path }) => [name, byPath.get(path) ?? {}]));
    return { states: [...instances.keys()], instances };
  } catch {
    // `tryBundle` warns of this.
    return { states: [], instances: new Map() };
  }
}

function describeParam(param: ParamManifest, formerNames: string[], parts: number[]): EditorParam {
  const {
    name,
    kind,
    tooltip = "",
    required = false,
    min = -UNLIMITED,
    max = UNLIMITED,
    choices = [],
    assetType = "",
  } = param;
  const vector = kind === "vector" && (param.default as ReadonlyVector3 | undefined);
  const plain =
    kind === "list" || kind === "curve" ? wordsOf(param.default) : kind === "record" ? [] : param.default;
  const values = vector ? [vector.x, vector.y, vector.z] : [plain ?? []].flat();
  return {
    name,
    kind,
    formerNames,
    tooltip,
    required,
    min: Math.max(min, -UNLIMITED),
    max: Math.min(max, UNLIMITED),
    choices,
    numbers: values.filter((value) => typeof value !== "string").map(Number),
    texts: values.filter((value) => typeof value === "string"),
    assetType,
    parts,
  };
}
