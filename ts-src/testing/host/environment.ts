import type { Vector3, Vector3Like } from "../../math/vector3.js";
import type { Actor } from "./actor.js";
import type { CommandOf } from "./commands.js";

/** A ray or sphere cast in world space. */
export interface CastRequest {
  readonly origin: Vector3;
  readonly direction: Vector3;
  readonly range: number;
  readonly radius: number;
  readonly layers: number;
}

export interface CastHit {
  readonly actor: Actor;
  readonly distance: number;
  readonly point: Vector3Like;
  readonly normal: Vector3Like;
}

/** Answers physics and navmesh queries. The world and a mock differ only in this and in their motors. */
export interface Environment {
  cast(self: Actor, cast: CastRequest): CastHit | undefined;
  /** `origin` is the sensor's, in world space. */
  scan(self: Actor, origin: Vector3, scan: CommandOf<"Scan">): Actor[];
  overlap(self: Actor, center: Vector3, radius: number, layers: number): Actor[];
  navPoint(position: Vector3, range: number): Vector3 | undefined;
  pathLength(from: Vector3, to: Vector3): number | undefined;
  grounded(self: Actor): boolean;
  /** Ends a step, after every motor has moved. */
  simulate?(dt: number): void;
}
