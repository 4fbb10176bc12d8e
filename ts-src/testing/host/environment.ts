import type { Vector3, Vector3Like } from "../../math/vector3.js";
import type { InputRecord, QueryRecord } from "../../wire/record-codec.js";
import type { Actor } from "./actor.js";
import type { CommandOf } from "./commands.js";
import type { Scanner } from "./scanner.js";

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

/** One tick of a `Scan` sensor. */
export interface ScanRequest {
  readonly scanner: Scanner;
  /** The sensor's, in world space. */
  readonly origin: Vector3;
  readonly tracked: ReadonlyMap<Actor, CommandOf<"Track">>;
  /** How many steps the tick stands for. */
  readonly steps: number;
}

/** Answers physics and navmesh queries. The world and a mock differ only in this and in their motors. */
export interface Environment {
  cast(self: Actor, cast: CastRequest): CastHit | undefined;
  scan(self: Actor, request: ScanRequest): Actor[];
  overlap(self: Actor, center: Vector3, radius: number, layers: number): Actor[];
  navPoint(position: Vector3, range: number): Vector3 | undefined;
  pathLength(from: Vector3, to: Vector3): number | undefined;
  isHidden(self: Actor, target: Actor, layers: number): boolean;
  obstacle(
    self: Actor,
    point: Vector3,
    ignored: Actor | undefined,
    wide: boolean,
    layers: number,
  ): number | undefined;
  wallBetween(
    self: Actor,
    from: Vector3,
    to: Vector3,
    ignored: Actor | undefined,
    layers: number,
    radius: number,
  ): number | undefined;
  ground?(self: Actor, point: Vector3, range: number, layers: number): number | undefined;
  /** In side view, the wire's `Sweep` and `Measure`. */
  sweep?(self: Actor, query: Extract<QueryRecord, { is: "Sweep" }>): Answer<"Surface"> | undefined;
  measure?(self: Actor): Answer<"BodyBox">;
  nextCorner?(from: Vector3, to: Vector3): Vector3 | boolean | undefined;
  pathClearance?(self: Actor, to: Vector3, point: Vector3): number | undefined;
  radius?(actor: Actor): number | undefined;
  /** Ends a step, after every motor has moved. */
  simulate?(dt: number): void;
}

/** The fields of a record that answers a query. */
export type Answer<Name extends InputRecord["is"]> = Omit<Extract<InputRecord, { is: Name }>, "is">;
