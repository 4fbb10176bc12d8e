import type { SavedForm } from "../../../../machine/snapshot/saved-form.js";
import { Vector3 } from "../../../../math/vector3.js";
import { saveAndLoadPart } from "../../../saved-part.js";
import type { Goal } from "../goal.js";
import type { NavigationOwner } from "../owner.js";
import { LatticeSearch } from "./lattice-search.js";
import { WallProbe } from "./wall-probe.js";

/** A search visits this many points for each fiftieth of a second in a tick, and for ten of those at most. */
const POINTS_PER_STEP = 150;
const STEP_SECONDS = 0.02;
const MAX_STEPS = 10;
/** With no way to the aim, it searches again this often, since a door may have opened. */
const RETRY_SECONDS = 2;
/** A way serves until its aim has moved this many metres, and this share of the distance to it. */
const MOVED_METRES = 1;
const MOVED_SHARE = 0.25;
/** A point is passed from this near. */
const POINT_METRES = 0.25;
/** From this near to a point, it cuts the corner there closely rather than slow down for it. */
const CUT_METRES = 0.75;

const probe = /* @__PURE__ */ new WallProbe();
const aim = new Vector3();

export enum Way {
  /** Nothing is between the NPC and its aim. */
  Straight,
  /** By the point that was written. */
  Round,
  /** It is as near as the walls let it come. */
  None,
}

/** Finds the way round the walls of a 2D level that has no navmesh, from its colliders alone. */
export class WayRound {
  /** The end first, and the next point last. They are for the middle of the body. */
  private points: Vector3[] = [];
  private search: LatticeSearch | undefined = undefined;
  private readonly searchedAim = new Vector3();
  private searchedAt = 0;
  private leadsToAim = true;

  constructor(
    private readonly npc: NavigationOwner,
    private readonly goal: Goal,
  ) {}

  /** Whether it must be asked again in the next tick. */
  get isSearching(): boolean {
    return this.search !== undefined;
  }

  /** Whether it knows of a way that gets to the aim. */
  get hasWay(): boolean {
    return this.leadsToAim && this.points.length > 0;
  }

  /** The end first. */
  get cornersLeft(): readonly Vector3[] {
    return this.points;
  }

  /** Looks at the way to the goal's aim, and writes where the NPC's pivot is to head for. */
  plan(out: Vector3): Way {
    const { npc, goal } = this;
    probe.use(npc, goal.following);
    npc.space.dropDepth(aim.copy(goal.aim));
    if (probe.leadsStraightTo(probe.center, aim, goal.stopWithin)) {
      if (this.points.length > 0) this.points = [];
      this.search = undefined;
      this.leadsToAim = true;
      return Way.Straight;
    }
    const hasAimMoved =
      this.searchedAim.distanceTo(aim) > Math.max(MOVED_METRES, MOVED_SHARE * probe.center.distanceTo(aim));
    const wasUnderWay = this.points.length > 0;
    this.followPoints();
    const isDue = wasUnderWay || this.leadsToAim || npc.time - this.searchedAt >= RETRY_SECONDS;
    if (hasAimMoved || (!this.search && this.points.length === 0 && isDue))
      this.beginSearch(hasAimMoved || wasUnderWay);
    if (this.search) this.advanceSearch(this.search);
    const next = this.points[this.points.length - 1];
    if (next) out.copy(next).subtract(probe.offset);
    else out.copy(npc.position);
    return next || this.leadsToAim ? Way.Round : Way.None;
  }

  /** The aim is another one, so what was found of the last says nothing of it. */
  forgetIfElsewhere(): void {
    if (this.npc.space.distance(this.searchedAim, this.goal.aim) <= MOVED_METRES) return;
    this.points = [];
    this.search = undefined;
    this.leadsToAim = true;
  }

  saveAndLoad(form: SavedForm): void {
    this.points = form.field("points", this.points);
    this.search = saveAndLoadPart(form, "search", this.search, () => new LatticeSearch());
    this.searchedAim.copy(form.field("searchedAim", this.searchedAim));
    this.searchedAt = form.field("searchedAt", this.searchedAt);
    this.leadsToAim = form.field("leadsToAim", this.leadsToAim);
  }

  /** Drops the points that it has passed or can leave out, and all of them if the next is cut off. */
  private followPoints(): void {
    const { points } = this;
    const { center, inner, outer } = probe;
    while (points.length > 0 && center.distanceTo(points[points.length - 1]) <= POINT_METRES) {
      // It may have to come nearer still, to get round a corner.
      const after = points[points.length - 2];
      const isOnIt = center.distanceTo(points[points.length - 1]) <= POINT_METRES / 2;
      if (after && !isOnIt && !probe.isClear(center, after, inner)) return;
      points.pop();
    }
    if (points.length === 0) return;
    const before = points.length;
    // The wide circle keeps it off corners. Beside a wall that one is cast as a ray, so the narrow one must pass too.
    this.skipWhile((point) => probe.isClear(center, point, outer) && probe.isClear(center, point, inner));
    if (center.distanceTo(points[points.length - 1]) < CUT_METRES)
      this.skipWhile((point) => probe.isClear(center, point, inner));
    if (points.length === before && !probe.isClear(center, points[before - 1], 0.8 * inner)) this.points = [];
  }

  private skipWhile(canReach: (point: Vector3) => boolean): void {
    const { points } = this;
    for (let stride = 4; stride >= 1; stride /= 4) {
      while (points.length > stride && canReach(points[points.length - 1 - stride])) points.length -= stride;
    }
  }

  /** Until the search is over, it walks on along the points that it has. */
  private beginSearch(isHopeful: boolean): void {
    this.search = new LatticeSearch();
    this.search.begin(probe, aim, this.goal.stopWithin);
    this.searchedAim.copy(aim);
    this.leadsToAim ||= isHopeful;
  }

  private advanceSearch(search: LatticeSearch): void {
    const { npc } = this;
    const steps = Math.min(Math.max(npc.dt / STEP_SECONDS, 1), MAX_STEPS);
    const isFound = search.advance(probe, POINTS_PER_STEP * steps);
    if (isFound === undefined) return;
    const { center, inner } = probe;
    const points = search.path();
    this.search = undefined;
    this.searchedAt = npc.time;
    this.leadsToAim = isFound;
    const getsNearer =
      points.length > 0 && points[0].distanceTo(aim) < center.distanceTo(aim) - 2 * POINT_METRES;
    this.points = isFound || getsNearer ? points : [];
    this.skipWhile((point) => center.distanceTo(point) < CUT_METRES && probe.isClear(center, point, inner));
    this.followPoints();
  }
}
