import type { ReadonlyVector3 } from "../../math/vector3.js";
import type { Values } from "../../npc/definition/parts.js";
import type { Shape } from "../../npc/definition/shape.js";
import { isSensor, RECORD, type Sensor } from "../../npc/senses/sensor.js";

/** A sensor's setting: `value` at the defaults, plus `slope` times each param's distance from its default. */
export interface EditorSetting {
  readonly value: number;
  readonly ties: readonly { readonly param: string; readonly slope: number }[];
}

/** What a gizmo needs of a sensor. One without a finite range is left out. */
export interface EditorSensor {
  readonly kind: string;
  /** The state that holds it, or "" if it is always on. */
  readonly state: string;
  readonly range: EditorSetting;
  readonly angle: EditorSetting;
  readonly height: EditorSetting;
  readonly offset: readonly number[];
  readonly direction: readonly number[];
}

interface Reading {
  readonly kind: string;
  readonly state: string;
  readonly range?: number;
  readonly angle?: number;
  readonly height?: number;
  readonly offset?: ReadonlyVector3;
  readonly direction?: ReadonlyVector3;
}

/**
 * The sensors of a shape and of its states. Settings are functions of the params, which the editor cannot call, so
 * each number param is tried at two other values. A setting that is linear in a param is tied to it.
 */
export function sensorsOf(shape: Shape, states: ReadonlyMap<string, object>, is2d: boolean): EditorSensor[] {
  const readAll = (params: Values) =>
    [["", attempt(() => shape.createSensors(params)) ?? {}] as const, ...states].flatMap(([state, holder]) =>
      Object.values(holder)
        .filter(isSensor)
        .map((sensor) => read(sensor, state, params, is2d)),
    );
  const usual = readAll(shape.params.defaults());
  if (usual.length === 0) return [];

  const trials = [...shape.params.fields].flatMap(([param, { kind, value, options }]) => {
    if (kind !== "number" && kind !== "integer") return [];
    const from = value as number;
    const { min = -Infinity, max = Infinity } = options;
    const room = max - from >= from - min ? Math.min(max - from, 2) : Math.max(min - from, -2);
    // An integer with room for one step has no value half way.
    const nearShare = kind === "integer" && Math.abs(room) < 2 ? 1 : 0.5;
    const [near, far] = [room * nearShare, room].map((step) => {
      const params = shape.params.defaults();
      shape.params.assign(params, param, from + step);
      return readAll(params);
    });
    return [{ param, room, nearShare, near, far }];
  });

  return usual.flatMap((reading, index) => {
    const setting = (key: "range" | "angle" | "height"): EditorSetting => {
      const value = Number.isFinite(reading[key]) ? (reading[key] as number) : 0;
      const ties = trials.flatMap(({ param, room, nearShare, near, far }) => {
        const [part, whole] = [near, far].map((readings) => Number(readings[index]?.[key]) - value);
        const isStraight = whole !== 0 && Math.abs(whole * nearShare - part) < 1e-9;
        return isStraight ? { param, slope: Number((whole / room).toPrecision(9)) } : [];
      });
      return { value, ties };
    };
    if (!Number.isFinite(reading.range)) return [];
    return {
      kind: reading.kind,
      state: reading.state,
      range: setting("range"),
      angle: setting("angle"),
      height: setting("height"),
      offset: parts(reading.offset) ?? [0, 0, 0],
      direction: parts(reading.direction) ?? [0, 0, 1],
    };
  });
}

/** An option that needs more of the NPC than its params keeps its default. */
function read(sensor: Sensor, state: string, params: Values, is2d: boolean): Reading {
  const { kind, options, settings } = sensor[RECORD];
  const all: Values = { ...settings };
  // In 2D, sight starts from the middle of the body unless it is given a height.
  if (is2d && kind === "vision") all.eyeHeight = 0;
  for (const [name, option] of Object.entries(options)) {
    all[name] = (typeof option === "function" ? attempt(() => option({ params })) : option) ?? all[name];
  }
  return { ...all, kind, state, height: (all.eyeHeight ?? all.height) as number | undefined };
}

function parts(vector: ReadonlyVector3 | undefined): number[] | undefined {
  const numbers = [vector?.x, vector?.y, vector?.z];
  return numbers.every(Number.isFinite) ? (numbers as number[]) : undefined;
}

function attempt<T>(usersCode: () => T): T | undefined {
  try {
    return usersCode();
  } catch {
    return undefined;
  }
}
