import type { SavedForm } from "../../../../machine/snapshot/saved-form.js";
import { Vector3, type Vector3Like } from "../../../../math/vector3.js";
import type { WallProbe } from "./wall-probe.js";

/** The most points that one search visits: 1,000 m² of floor, for a body of a usual size. */
const MAX_POINTS = 4000;
/** One cast tests up to this many steps in a row. */
const STEPS_PER_CAST = 16;
/** A point's key is its column times this, plus its row. The search starts in the middle. */
const SPAN = 2048;
const MIDDLE = SPAN / 2;
const NO_POINT = -1;
/** What a step right, left, up and down adds to a key. */
const STEPS = [SPAN, -SPAN, 1, -1];

const { abs, floor, max, min, sqrt } = Math;
const here = new Vector3();
const there = new Vector3();

/** The key of the step between two neighbouring points, which is the same both ways. */
const edgeOf = (key: number, step: number): number => 2 * min(key, key + step) + (abs(step) === 1 ? 1 : 0);

/** Half a metre puts a row of points down the middle of each corridor of a tilemap. Much smaller or larger bodies get their own scale. */
function spacingFor(radius: number): number {
  let spacing = 0.5;
  while (radius < 0.28 * spacing && spacing > 0.04) spacing /= 2;
  while (radius > 1.4 * spacing) spacing *= 2;
  return spacing;
}

/** An A* search over a square lattice in XY, which learns of the walls as it goes. It may take several ticks. */
export class LatticeSearch {
  private spacing = 0;
  /** The column and row of the start, counted from the world's origin. */
  private column = 0;
  private row = 0;
  private readonly goal = new Vector3();
  private stopWithin = 0;
  /** For each point that has been reached, the one before it, and the metres to it. */
  private cameFrom = new Map<number, number>();
  private metres = new Map<number, number>();
  /** Whether each step that a cast has covered is free. */
  private edges = new Map<number, boolean>();
  /** The points to visit, and their estimates, with the best last. */
  private open: number[] = [];
  private estimates: number[] = [];
  private nearest = NO_POINT;
  private nearestMetres = Infinity;

  /** Starts from the probe's body. The search ends at a point near `goal` from which the way is straight. */
  begin(probe: WallProbe, goal: Vector3Like, stopWithin: number): void {
    const { center } = probe;
    const spacing = spacingFor(probe.passage);
    this.spacing = spacing;
    this.column = floor(center.x / spacing);
    this.row = floor(center.y / spacing);
    this.goal.set(goal.x, goal.y, 0);
    this.stopWithin = stopWithin;
    for (const corner of [0, 1, SPAN, SPAN + 1]) {
      const key = MIDDLE * SPAN + MIDDLE + corner;
      if (probe.isClear(center, this.locate(key, here), probe.inner))
        this.reach(key, NO_POINT, center.distanceTo(here));
    }
  }

  /** Visits up to `count` points. Returns whether the goal was found, or undefined if the search is not over. */
  advance(probe: WallProbe, count: number): boolean | undefined {
    for (let i = 0; i < count; i++) {
      const key = this.open.pop();
      this.estimates.pop();
      if (key === undefined || this.cameFrom.size > MAX_POINTS) return false;
      const left = this.locate(key, here).distanceTo(this.goal);
      const isNear = left <= max(this.stopWithin, 1.5 * this.spacing + probe.outer);
      const isGoal = isNear && probe.leadsStraightTo(here, this.goal, this.stopWithin);
      if (isGoal || left < this.nearestMetres) {
        this.nearest = key;
        this.nearestMetres = left;
      }
      if (isGoal) return true;
      const metres = (this.metres.get(key) as number) + this.spacing;
      for (let way = 0; way < STEPS.length; way++) {
        const next = key + STEPS[way];
        if (!this.cameFrom.has(next) && this.isFree(probe, key, STEPS[way])) this.reach(next, key, metres);
      }
    }
    return undefined;
  }

  /** The points to the goal, or else to as near as it came, with the end first. */
  path(): Vector3[] {
    const points: Vector3[] = [];
    for (let key = this.nearest; key !== NO_POINT; key = this.cameFrom.get(key) as number)
      points.push(this.locate(key, new Vector3()));
    return points;
  }

  saveAndLoad(form: SavedForm): void {
    this.spacing = form.field("spacing", this.spacing);
    this.column = form.field("column", this.column);
    this.row = form.field("row", this.row);
    this.goal.copy(form.field("goal", this.goal));
    this.stopWithin = form.field("stopWithin", this.stopWithin);
    this.cameFrom = form.field("cameFrom", this.cameFrom);
    this.metres = form.field("metres", this.metres);
    this.edges = form.field("edges", this.edges);
    this.open = form.field("open", this.open);
    this.estimates = form.field("estimates", this.estimates);
    this.nearest = form.field("nearest", this.nearest);
    this.nearestMetres = form.field("nearestMetres", this.nearestMetres);
  }

  private locate(key: number, out: Vector3): Vector3 {
    out.x = (this.column + floor(key / SPAN) - MIDDLE) * this.spacing;
    out.y = (this.row + (key % SPAN) - MIDDLE) * this.spacing;
    return out;
  }

  private reach(key: number, from: number, metres: number): void {
    const { open, estimates, goal } = this;
    this.locate(key, there);
    const x = abs(goal.x - there.x);
    const y = abs(goal.y - there.y);
    // A little too high, so that it heads for the goal rather than try every way of the same length.
    const estimate = metres + 0.6 * (x + y + sqrt(x * x + y * y));
    let at = open.length;
    while (at > 0 && estimates[at - 1] < estimate) at--;
    open.splice(at, 0, key);
    estimates.splice(at, 0, estimate);
    this.cameFrom.set(key, from);
    this.metres.set(key, metres);
  }

  private isFree(probe: WallProbe, key: number, step: number): boolean {
    const { edges } = this;
    const known = edges.get(edgeOf(key, step));
    if (known !== undefined) return known;
    const end = key + STEPS_PER_CAST * step;
    const isInside = (index: number): boolean => abs(index - MIDDLE) < MIDDLE - STEPS_PER_CAST;
    if (!isInside(floor(end / SPAN)) || !isInside(end % SPAN)) return false;
    const free = probe.freeDistance(this.locate(key, here), this.locate(end, there), probe.passage);
    // A point that all but touches the wall would turn the casts from it into thin rays.
    const steps = min(floor(free / this.spacing - 0.05), STEPS_PER_CAST);
    for (let i = 0; i < steps; i++) edges.set(edgeOf(key + i * step, step), true);
    if (steps < STEPS_PER_CAST) edges.set(edgeOf(key + max(steps, 0) * step, step), false);
    return steps > 0;
  }
}
