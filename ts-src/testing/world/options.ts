// What the methods that build a level take.
import type { Actor, ActorOptions } from "../host/actor.js";
import type { Point } from "../host/point.js";

/** The options that say what an object is, and not where it is. */
export type Labels = Pick<ActorOptions, "name" | "tag" | "team" | "layer" | "inputs">;

/** A box. `position` is the middle of its underside, or in top-down its centre, and `size` is in metres. */
export interface BoxOptions extends ActorOptions {
  /** Its width, height and depth in metres, before `yaw` turns it. In 2D it is `[x, y]`. */
  readonly size: readonly [x: number, y: number, z: number] | readonly [x: number, y: number];
}

/** A platform in side view. `position` is the middle of its top. */
export interface PlatformOptions extends Omit<ActorOptions, "yaw"> {
  /** In metres. */
  readonly width: number;
  /** True lets bodies through from below and from the sides, as a PlatformEffector2D does. */
  readonly oneWay?: boolean;
}

/** A 2D shape with any outline. */
export interface OutlineOptions extends Labels, Pick<PlatformOptions, "oneWay"> {
  /** Its corners in order, in world space. There are 10,000 at most. */
  readonly points: readonly Point[];
}

/** Something that runs from one point to another. */
export interface SpanOptions extends Labels {
  /** Where it starts. */
  readonly from: Point;
  /** Where it ends. */
  readonly to: Point;
}

export interface TriggerOptions extends BoxOptions {
  /** Called when an actor or an NPC comes into the volume. */
  readonly onEnter?: (actor: Actor) => void;
  /** Called when an actor or an NPC leaves the volume. */
  readonly onExit?: (actor: Actor) => void;
}

/** A part of the navmesh that costs more. `position` is the middle of its underside. */
export interface AreaOptions extends ActorOptions {
  /** In metres. Without a height, it is 1 m high. In top-down it is `[x, y]`. */
  readonly size: BoxOptions["size"];
  /** What a metre in it costs, where a metre of other floor costs 1. */
  readonly cost: number;
}
