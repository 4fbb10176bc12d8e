import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import type { Footing } from "./footing.js";
import type { GoalGround } from "./goal-ground.js";
import { End } from "./ground-trace.js";
import { findDrop, findJump, type Jump } from "./jump.js";
import { endOf, extendToward, holds, type Link, type Platform } from "./platform.js";
import type { Probe } from "./probe.js";
import { RouteSearch } from "./route-search.js";

/** A search stops for this tick once it has made this many casts. */
const CASTS_PER_TICK = 48;
/** With no way to its goal, it explores the level afresh this often. */
const EXPLORE_AGAIN_SECONDS = 5;
/** A goal that has moved this far may have a better route, or have one at last. */
const MOVED_METRES = 3;
/** A link that it has missed this often is not tried again. */
const MISSES_TO_BLOCK = 2;

/** Keeps a walker's route up to date as it jumps, is thrown about, and as its goal moves. */
export class Planner {
  isSearching = true;
  /** Whether it has not looked at a new goal yet. */
  isNew = true;
  /** How many jumps in a row have gone wrong. */
  misses = 0;
  /** The link whose jump is under way, or has just ended. */
  flying: Link | undefined = undefined;
  private readonly search: RouteSearch;
  /** The goal's ground, and the time, when the route was found. */
  private plannedX = 0;
  private plannedY = 0;
  private exploredAt = 0;

  constructor(
    private readonly probe: Probe,
    private readonly footing: Footing,
    private readonly goal: GoalGround,
  ) {
    this.search = new RouteSearch(probe);
  }

  /** The platform that it stands on. */
  get platform(): Platform {
    return this.search.map.platforms[this.search.start];
  }

  /** The platform that a link leads to. */
  platformAfter(link: Link): Platform {
    return this.search.map.platforms[link.to];
  }

  /** The jumps and drops that are left of its route. */
  get links(): readonly Link[] {
    return this.search.route.links;
  }

  /** Undefined on the last platform of the route. */
  get nextLink(): Link | undefined {
    const { links } = this.search.route;
    return links.length > 0 ? links[0] : undefined;
  }

  /** Whether the route reaches the goal. */
  get isComplete(): boolean {
    return this.search.route.isComplete;
  }

  /** There is a new goal. */
  begin(): void {
    this.isNew = true;
    this.replan();
  }

  /** Finds a route without this link, until the map is next forgotten. */
  avoid(link: Link): void {
    link.isBlocked = true;
    this.replan();
  }

  /** The map is wrong. */
  forget(): void {
    this.search.forget(this.footing);
    this.exploredAt = this.probe.npc.time;
    this.replan();
  }

  /** Call in each tick in which the walker has ground that stands still. */
  update(): void {
    const { search, footing, goal } = this;
    this.isNew = false;
    this.locate();
    if (!this.isSearching) this.checkRoute();
    if (!this.isSearching || !search.run(footing, goal, goal.exists, CASTS_PER_TICK)) return;
    this.isSearching = false;
    this.plannedX = goal.x;
    this.plannedY = goal.y;
    if (search.route.isComplete) this.exploredAt = this.probe.npc.time;
  }

  /** A link's jump, if it still has its room and its landing just before the take-off. If not, it plans again. */
  confirm(link: Link): Jump | undefined {
    const { probe } = this;
    const hasLanding =
      probe.findGround(link.toX, link.toY + probe.height / 4, probe.height / 2 + 2 * probe.halfWidth) &&
      probe.isWalkable;
    link.jump = link.edgeX === undefined ? findJump(probe, link) : findDrop(probe, link, link.edgeX);
    if (hasLanding && link.jump !== undefined) return link.jump;
    this.misses++;
    this.forget();
    return undefined;
  }

  saveAndLoad(form: SavedForm): void {
    this.isSearching = form.field("searching", this.isSearching);
    this.isNew = form.field("unplanned", this.isNew);
    this.misses = form.field("misses", this.misses);
    this.flying = form.field("flying", this.flying);
    this.plannedX = form.field("plannedX", this.plannedX);
    this.plannedY = form.field("plannedY", this.plannedY);
    this.exploredAt = form.field("exploredAt", this.exploredAt);
    this.search.saveAndLoad(form);
  }

  private replan(): void {
    this.isSearching = true;
    this.search.restart();
  }

  /** Finds the platform under its feet, and so whether a jump has gone as planned. */
  private locate(): void {
    const { probe, search, footing, flying } = this;
    const { map, route } = search;
    this.flying = undefined;
    const own = map.platforms.length > 0 ? this.platform : undefined;
    if (own !== undefined && flying === undefined) {
      if (holds(probe, own, footing)) return;
      // It may have been pushed a little past what it knows.
      if (extendToward(probe, own, 1, footing.x) || extendToward(probe, own, -1, footing.x))
        if (holds(probe, own, footing)) return;
    }
    const index = map.indexOf(footing);
    const isAsPlanned = flying !== undefined && index === flying.to;
    if (isAsPlanned) this.misses = 0;
    else if (flying !== undefined) {
      this.misses++;
      flying.isBlocked = ++flying.misses >= MISSES_TO_BLOCK;
    }
    if (index < 0) this.forget();
    else {
      search.start = index;
      if (isAsPlanned && !this.isSearching && route.links[0] === flying) route.links.shift();
      else this.replan();
    }
  }

  private checkRoute(): void {
    const { probe, search, goal } = this;
    const { route } = search;
    const end = search.map.platforms[route.end];
    const hasMoved = Math.abs(goal.x - this.plannedX) > MOVED_METRES;
    if (route.isComplete) {
      const direction = goal.x < probe.x ? -1 : 1;
      if (route.links.length === 0 && endOf(end, direction) === End.Open)
        extendToward(probe, end, direction, goal.x + direction * 2 * probe.inset);
      if (!goal.exists || !holds(probe, end, goal) || (hasMoved && route.links.length > 0)) this.replan();
    } else if (route.links.length === 0 && probe.npc.time - this.exploredAt >= EXPLORE_AGAIN_SECONDS)
      this.forget();
    else if (hasMoved || Math.abs(goal.y - this.plannedY) > probe.stride || this.isGoalOnOtherPlatform())
      this.replan();
  }

  /** Whether the goal has left the ground that could not be reached. */
  private isGoalOnOtherPlatform(): boolean {
    const { goal } = this;
    if (goal.x === this.plannedX || !goal.exists) return false;
    const { map } = this.search;
    planned.x = this.plannedX;
    planned.y = this.plannedY;
    return map.indexOf(goal) !== map.indexOf(planned);
  }
}

const planned = { x: 0, y: 0, slope: 0 };
