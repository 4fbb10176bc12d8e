import { registerBuiltInClass } from "../../machine/snapshot/classes.js";
import { warnOfNaN } from "../checks.js";
import type { NpcBase } from "../npc.js";
import { Entity, type Place, positionOf } from "../scene/entity.js";

/** What happens at the end of a path: start again, walk it backwards, or stop. */
export type RouteMode = "loop" | "pingPong" | "once";

type WarnedNpc = NpcBase & { warn(message: string): void };

const { sqrt } = Math;

const usable = (place: Place): boolean => !(place instanceof Entity) || place.exists;

/** Progress along a list of waypoints. Keep one in a field of a state. Destroyed waypoints are skipped. */
export class Route {
  /** The waypoint that it is heading for. */
  index = 0;
  /** True once a route that runs once has passed its last waypoint. */
  finished = false;
  /** 1 while it walks the path forwards, and -1 on the way back. */
  step = 1;

  constructor(
    /** What happens after the last waypoint. */
    public mode: RouteMode = "loop",
  ) {}

  /** The waypoint to head for; undefined if there is none, or the route is finished. */
  current(path: readonly Place[]): Place | undefined {
    if (this.index >= path.length) this.index = 0;
    for (let tries = 2 * path.length; tries > 0 && !this.finished; tries--) {
      if (usable(path[this.index])) return path[this.index];
      this.advance(path);
    }
    return undefined;
  }

  /** Moves on to the next waypoint. */
  advance(path: readonly Place[]): void {
    const next = this.index + this.step;
    if (next >= 0 && next < path.length) this.index = next;
    else if (this.mode === "once") this.finished = true;
    else if (this.mode === "pingPong" && path.length > 1) {
      this.step = -this.step;
      this.index += this.step;
    } else {
      this.index = 0;
      this.step = 1;
    }
  }

  /** Goes back to the first waypoint. */
  restart(): void {
    this.index = 0;
    this.step = 1;
    this.finished = false;
  }

  /**
   * The waypoint to head for, moving on when the NPC is nearer than `arriveDistance` metres on the ground
   * plane, or in the air if it flies. Undefined when there is nowhere else to go.
   */
  follow(npc: NpcBase, path: readonly Place[], arriveDistance: number): Place | undefined {
    // Nearly always the waypoint is the last tick's, and asking where it is also tells whether it is gone.
    let waypoint = this.finished ? undefined : path[this.index];
    let goal = waypoint && positionOf(waypoint);
    if (!goal || (waypoint as Entity).gone) {
      waypoint = this.current(path);
      if (waypoint === undefined) return undefined;
      goal = positionOf(waypoint);
    }
    const from = npc.position;
    const x = goal.x - from.x;
    const z = goal.z - from.z;
    const body = npc.body;
    // The usual case is written out, since a call costs an interpreter more than the sums do.
    const distance = body.flying || body.is2d ? body.travelDistance(from, goal) : sqrt(x * x + z * z);
    if (distance >= arriveDistance) return waypoint;
    // NaN, too, is not beyond `arriveDistance`.
    warnOfNaN(npc as WarnedNpc, arriveDistance, "The arriveDistance of a route");
    warnOfNaN(npc as WarnedNpc, distance, "The position of a waypoint");
    this.advance(path);
    const next = this.current(path);
    return next === waypoint ? undefined : next;
  }
}

registerBuiltInClass("Route", Route, false);
