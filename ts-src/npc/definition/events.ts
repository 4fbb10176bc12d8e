import type { ReadonlyVector3 } from "../../math/vector3.js";
import type { Noise } from "../messages/noise.js";
import type { Entity } from "../scene/entity.js";
import type { Sensor } from "../senses/sensor.js";

declare const carries: unique symbol;

/** Declares an event and the type of its payload. */
export interface EventType<Payload> {
  readonly [carries]?: { readonly payload: Payload };
}

/** Declares a function that the game registers. */
export interface QueryType<Argument, Answer> {
  readonly [carries]?: { readonly argument: Argument; readonly answer: Answer };
}

/** An event of a shape: `event()`, or `event<{ amount: number }>()` if it has a payload. */
export function event<Payload = void>(): EventType<Payload> {
  return {};
}

/** A function that the game registers, such as `query<{ from: Vector3 }, Vector3 | undefined>()`. */
export function query<Argument = void, Answer = void>(): QueryType<Argument, Answer> {
  return {};
}

/** What a sensor tells of an entity. `position` is where it was when last sensed. */
export interface Sensed {
  readonly entity: Entity;
  readonly position: ReadonlyVector3;
  readonly sensor: Sensor;
}

/** The events that every NPC can be sent, by ready-made states, sensors and the engine. */
export interface StandardEvents {
  /** A state has reached its goal. */
  Arrived: undefined;
  /** No path leads to a state's goal. */
  Unreachable: undefined;
  /** A state found nothing to aim at. */
  NoTarget: undefined;
  /** A state's target was destroyed or deactivated, or has been out of sight for too long. */
  TargetLost: undefined;
  /** A state's target has moved out of range. */
  TargetEscaped: undefined;
  /** Something has come into sight. */
  Saw: Sensed;
  /** Vision's awareness is full. */
  Detected: Sensed;
  /** Something has gone out of sight. */
  LostSight: Sensed;
  /** Something has been out of sight for vision's `forgetAfter`. */
  Forgot: Sensed;
  Heard: Noise;
  CameNear: Sensed;
  WentAway: Sensed;
  TriggerEnter: { readonly other: Entity };
  TriggerExit: { readonly other: Entity };
  /** `speed` is that of the impact, in m/s. */
  CollisionEnter: {
    readonly other: Entity;
    readonly point: ReadonlyVector3;
    readonly normal: ReadonlyVector3;
    readonly speed: number;
  };
  CollisionExit: { readonly other: Entity };
  /** An animation event of the clip that is playing. */
  Animation: { readonly name: string };
}

/** What ready-made states tell the game. */
export interface StandardEmits {
  /** An attack has landed. */
  Attack: { readonly target: Entity; readonly damage: number };
  Died: undefined;
}

export const STANDARD_EVENTS: ReadonlySet<string> = new Set<keyof StandardEvents>([
  "Arrived",
  "Unreachable",
  "NoTarget",
  "TargetLost",
  "TargetEscaped",
  "Saw",
  "Detected",
  "LostSight",
  "Forgot",
  "Heard",
  "CameNear",
  "WentAway",
  "TriggerEnter",
  "TriggerExit",
  "CollisionEnter",
  "CollisionExit",
  "Animation",
]);

export const STANDARD_EMITS: readonly (keyof StandardEmits)[] = ["Attack", "Died"];
