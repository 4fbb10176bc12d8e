import type { ReadonlyVector3, Vector3, Vector3Like } from "../../../math/vector3.js";
import { End, type GroundPoint, trace } from "./ground-trace.js";
import { findWayOn, Ground } from "./landing.js";
import type { Probe } from "./probe.js";
import { RouteSearch } from "./route-search.js";
import type { Walker } from "./walker.js";

const { abs, min } = Math;

const RANDOM_TRIES = 4;
/** A shorter walk would look like a twitch. */
const LEAST_METRES = 1;
/** It follows the ground this far at most to pick a point. */
const MAX_METRES = 50;
/** A way out that jumps goes on this far from its landing. */
const BEYOND_METRES = 3;
/** `pathLength` answers at once, and gives up after this many casts. */
const MAX_LENGTH_CASTS = 2000;

const start = new Ground();
const end = new Ground();

/** The ground that a place means. A point in the air counts as long as a jump could have put it there. */
function findGround(probe: Probe, place: Vector3Like, out: Ground): boolean {
  const { maxHeightGap, jumpHeight } = probe.npc.type.navigation;
  probe.measure();
  return out.findBelow(probe, place, maxHeightGap + jumpHeight);
}

/** The ground that it is on, or will land on. */
function findOwnGround({ probe, footing, flight }: Walker, out: Ground): boolean {
  const { jump } = flight;
  if (jump) return findGround(probe, { x: jump.toX, y: jump.toY, z: 0 }, out);
  if (!footing.sense().hasGround) return findGround(probe, probe.npc.position, out);
  out.copy(footing);
  return true;
}

/** The pivot's place after a walk of `metres`, or at the edge before that. `trace` is left at that edge. */
function walk(probe: Probe, from: GroundPoint, direction: number, metres: number): Vector3 {
  trace.begin(from, direction, true).advanceTo(probe, from.x + direction * (metres + probe.inset));
  const x = from.x + direction * Math.max(0, min(metres, abs(trace.x - from.x) - probe.inset));
  return probe.pivotAt(x, x === from.x ? from.y : trace.y - trace.slope * (trace.x - x));
}

/** Picks and measures points for a walker, as `nav` does on a navmesh. */
export class PlatformPoints {
  constructor(private readonly walker: Walker) {}

  /** Where the pivot is if the body stands at a place: within `range` above or below it, and clear of walls and ledges. */
  nearest(place: Vector3Like, range: number): Vector3 | undefined {
    const { probe } = this.walker;
    probe.measure();
    if (!start.findBelow(probe, place, range + probe.height / 2)) return undefined;
    const { x, y, slope } = start;
    const { inset } = probe;
    const left = trace.begin(start, -1, true).advanceTo(probe, x - 2 * inset).x;
    const isWalled = trace.end === End.Wall;
    const right = trace.begin(start, 1, true).advanceTo(probe, x + 2 * inset).x;
    const isNarrow = right - left < 2 * inset;
    if (isNarrow && isWalled && trace.end === End.Wall) return undefined;
    const standX = isNarrow ? (left + right) / 2 : min(Math.max(x, left + inset), right - inset);
    return probe.pivotAt(standX, y + slope * (standX - x));
  }

  /** Metres of walking and jumping between two places, or undefined if there is no way. */
  pathLength(from: Vector3Like, to: Vector3Like): number | undefined {
    const { probe } = this.walker;
    if (!findGround(probe, from, start) || !findGround(probe, to, end)) return undefined;
    const search = new RouteSearch(probe);
    search.forget(start);
    if (!search.run(start, end, true, MAX_LENGTH_CASTS) || !search.route.isComplete) return undefined;
    let { x } = start;
    let length = 0;
    for (const { fromX, fromY, toX, toY } of search.route.links) {
      length += abs(fromX - x) + Math.sqrt((toX - fromX) * (toX - fromX) + (toY - fromY) * (toY - fromY));
      x = toX;
    }
    return length + abs(end.x - x);
  }

  /** A point on the platform at `center`, or on the walker's own if there is none, so that it never strays down a drop. */
  random(radius: number, center: ReadonlyVector3): Vector3 | undefined {
    const { walker } = this;
    const { probe } = walker;
    const { random, position } = probe.npc;
    if (!findGround(probe, center, start) && !findOwnGround(walker, start)) return undefined;
    for (let i = 0; i < RANDOM_TRIES; i++) {
      const offset = random.range(-1, 1) * min(radius, MAX_METRES);
      const direction = offset < 0 ? -1 : 1;
      let point = walk(probe, start, direction, abs(offset));
      // Otherwise it would stand at the edges of a short platform nearly all the time.
      if (trace.end !== End.Open)
        point = walk(probe, start, direction, random.next() * abs(point.x - start.x));
      if (abs(point.x - position.x) + abs(point.y - position.y) >= min(LEAST_METRES, radius / 2))
        return point;
    }
    return undefined;
  }

  /** A point up to `distance` away on the side away from the threat, over a gap or a step if its platform ends sooner. */
  awayFrom(threat: Vector3Like, distance: number): Vector3 | undefined {
    const { walker } = this;
    const { probe, footing } = walker;
    const { position, forward } = probe.npc;
    if (!findOwnGround(walker, start)) return undefined;
    // With the threat above or below it, either way will do, so it does not turn.
    const isOverhead = abs(position.x - threat.x) < Math.max(probe.halfWidth, abs(position.y - threat.y) / 2);
    const first = (isOverhead ? forward.x : position.x - threat.x) < 0 ? -1 : 1;
    for (const direction of isOverhead ? [first, -first] : [first]) {
      const point = walk(probe, start, direction, min(distance, MAX_METRES));
      const jump =
        trace.end === End.Open || footing.isMoving ? undefined : findWayOn(probe, trace, direction);
      if (jump && findGround(probe, { x: jump.toX, y: jump.toY, z: 0 }, end))
        return walk(probe, end, direction, BEYOND_METRES);
      if ((point.x - position.x) * direction > min(LEAST_METRES, distance / 2) || walker.isJumping)
        return point;
    }
    return undefined;
  }
}
