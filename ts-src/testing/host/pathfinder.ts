import { distanceToPath } from "../../math/segment.js";
import type { Vector3 } from "../../math/vector3.js";
import type { Space } from "../../npc/space/space.js";
import { MAX_PATH_CORNERS, PathStatus } from "../../wire/codes.js";
import type { InputRecord } from "../../wire/record-codec.js";
import type { CommandOf } from "./commands.js";
import { type Point, toVector } from "./point.js";

/** A request for a path, as `NpcPathRequest` is in C#. Answer it at once or in a later step. Only the first answer counts. */
export interface TestPathRequest {
  /** Where the path starts: where the NPC was when it asked. */
  readonly from: Vector3;
  /** Where the NPC wants to go. */
  readonly to: Vector3;
  /** True once the NPC no longer wants the answer. */
  readonly isCancelled: boolean;
  /** Answers with the corners of a path from `from` to `to`. */
  complete(corners: readonly Point[]): void;
  /** Answers with a path that goes only as near to `to` as it can. */
  completePartly(corners: readonly Point[]): void;
  /** Answers that there is no path. */
  fail(): void;
}

/** Stands for the game's `INpcPathfinder`. */
export interface TestPathfinder {
  /** Called when an NPC needs a path. Answer the request now, or keep it and answer in a later step. */
  findPath(request: TestPathRequest): void;
  /** The nearest walkable point within `range` metres, if any. */
  nearestPoint(point: Vector3, range: number): Point | undefined;
  /** As in `INpcImmediatePathfinder`: the corners of a complete path, if any. Without it, lengths are estimated. */
  findPathNow?(from: Vector3, to: Vector3): readonly Point[] | undefined;
}

// wire/layouts.ts gives these in the queries that use them.
const END_METRES = 2;
const SAMPLE_METRES = 0.25;
const MAX_SAMPLES = 128;
const ON_LINE_METRES = 0.1;

function toCorners(points: readonly Point[], space: Space): Vector3[] {
  if (points.length > MAX_PATH_CORNERS)
    throw new RangeError(`A path has ${points.length} corners, and the limit is ${MAX_PATH_CORNERS}.`);
  return points.map((point) => toVector(point, "Each corner of a path", space));
}

class Request implements TestPathRequest {
  readonly from: Vector3;
  readonly to: Vector3;
  isCancelled = false;
  answer: { readonly status: PathStatus; readonly corners: Vector3[] } | undefined;

  constructor(
    readonly command: CommandOf<"FindPath">,
    private readonly space: Space,
  ) {
    this.from = command.from.clone();
    this.to = command.to.clone();
  }

  complete(corners: readonly Point[]): void {
    this.answerWith(PathStatus.Complete, corners);
  }

  completePartly(corners: readonly Point[]): void {
    this.answerWith(PathStatus.Partial, corners);
  }

  fail(): void {
    this.answerWith(PathStatus.Invalid, []);
  }

  private answerWith(status: PathStatus, points: readonly Point[]): void {
    this.answer ??= {
      status: points.length > 0 ? status : PathStatus.Invalid,
      corners: toCorners(points, this.space),
    };
  }
}

/** Passes one NPC's requests and queries on to a test's pathfinder. */
export class PathfinderLink {
  private request: Request | undefined;
  private hasThrown = false;

  constructor(
    private readonly pathfinder: TestPathfinder,
    private readonly space: Space,
    private readonly logError: (problem: string) => void,
  ) {
    if (typeof pathfinder.findPath !== "function" || typeof pathfinder.nearestPoint !== "function")
      throw new TypeError("A pathfinder needs the functions findPath and nearestPoint.");
  }

  findPath(command: CommandOf<"FindPath">): void {
    const old = this.request?.command;
    if (old?.request === command.request && old.from.equals(command.from) && old.to.equals(command.to))
      return;
    this.cancel();
    const request = new Request(command, this.space);
    this.request = request;
    const hasReturned = this.guarded(() => {
      this.pathfinder.findPath(request);
      return true;
    });
    if (!hasReturned) request.fail();
  }

  cancel(): void {
    if (this.request) this.request.isCancelled = true;
    this.request = undefined;
  }

  /** The record for an answer that the script has yet to get. */
  takeAnswer(): InputRecord | undefined {
    const { request } = this;
    if (!request?.answer) return undefined;
    this.request = undefined;
    return { is: "Corners", npc: request.command.npc, request: request.command.request, ...request.answer };
  }

  nearestPoint(point: Vector3, range: number): Vector3 | undefined {
    const nearest = this.guarded(() => {
      const found = this.pathfinder.nearestPoint(point.clone(), range);
      return found && toVector(found, "The nearest point", this.space);
    });
    return nearest && this.space.distance(nearest, point) <= range ? nearest : undefined;
  }

  pathLength(from: Vector3, to: Vector3): number | false | undefined {
    if (!this.pathfinder.findPathNow) return false;
    return this.cornersNow(from, to)?.reduce(
      (sum, corner, i, all) => sum + this.space.distance(corner, all[i - 1] ?? corner),
      0,
    );
  }

  pathClearance(from: Vector3, to: Vector3, point: Vector3): number | undefined {
    const corners = this.pathfinder.findPathNow ? this.cornersNow(from, to) : [from, to];
    const inSpace = (each: Vector3) => this.space.dropDepth(each.clone());
    return corners && distanceToPath(inSpace(point), corners.map(inSpace));
  }

  hasStraightWay(from: Vector3, to: Vector3): boolean {
    const { space } = this;
    const samples = Math.min(Math.ceil(space.flatDistance(from, to) / SAMPLE_METRES), MAX_SAMPLES);
    let last = this.nearestPoint(from, END_METRES) ?? from;
    for (let i = 1; i <= samples; i++) {
      const point = space.levelWith(from.clone().addScaled(to.minus(from), i / samples), last);
      const nearest = this.nearestPoint(point, END_METRES);
      if (!nearest || space.flatDistance(nearest, point) > ON_LINE_METRES) return false;
      last = nearest;
    }
    return true;
  }

  private cornersNow(from: Vector3, to: Vector3): Vector3[] | undefined {
    const start = this.nearestPoint(from, END_METRES);
    const end = start && this.nearestPoint(to, END_METRES);
    if (!start || !end) return undefined;
    const corners = this.guarded(() =>
      toCorners(this.pathfinder.findPathNow?.(start.clone(), end.clone()) ?? [], this.space),
    );
    return corners?.length ? [start, ...corners.slice(1, -1), end] : undefined;
  }

  private guarded<T>(call: () => T): T | undefined {
    try {
      return call();
    } catch (error) {
      if (!this.hasThrown) this.logError(`finds no path, because its pathfinder threw. Fix this: ${error}`);
      this.hasThrown = true;
      return undefined;
    }
  }
}
