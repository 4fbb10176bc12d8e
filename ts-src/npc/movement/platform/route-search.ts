import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import type { GroundPoint } from "./ground-trace.js";
import { findDrop, findJump } from "./jump.js";
import { extendToward, heightAt, holds, type Link, nearestStand } from "./platform.js";
import { PlatformMap } from "./platform-map.js";
import type { Probe } from "./probe.js";

const { abs, sqrt } = Math;

/** A jump costs as much as walking this many metres more, so that it walks where it can. A drop costs half. */
const JUMP_METRES = 1.5;
/** Each metre in the air costs a little less, so that of two jumps it takes the one with the longer run. */
const AIR_SHARE = 0.98;
/** To come one metre nearer to a goal that it cannot reach, it goes this many metres at most. */
const DETOUR_PER_METRE = 4;

/** A platform that a search has reached. */
interface Visit {
  readonly platform: number;
  /** The index of the visit before it, and the link from there. The first visit has none. */
  readonly previous: number;
  readonly link: Link | undefined;
  /** Where it lands, and the metres of the way there, with what its jumps cost. */
  readonly x: number;
  readonly cost: number;
  /** False after a drop that is too deep to jump up again. */
  readonly canReturn: boolean;
}

/** The way to a goal, or to the nearest place that the walker can come back from. */
export interface PlatformRoute {
  readonly links: Link[];
  /** The index of the platform on which it ends. */
  end: number;
  isComplete: boolean;
}

/** An A* search over platforms, which explores the level as it goes, and can pause after any number of casts. */
export class RouteSearch {
  readonly map: PlatformMap;
  /** The result of the latest search that has ended. */
  route: PlatformRoute = { links: [], end: 0, isComplete: false };
  /** The index of the platform that it starts from. */
  start = 0;
  /** Empty while it is only following the first platform toward the goal. */
  private visits: Visit[] = [];

  constructor(private readonly probe: Probe) {
    this.map = new PlatformMap(probe);
  }

  /** Drops the search that is under way. The map stays. */
  restart(): void {
    if (this.visits.length > 0) this.visits = [];
  }

  /** Drops the map too. */
  forget(from: GroundPoint): void {
    this.map.reset(from);
    this.start = 0;
    this.restart();
    this.finish(0, false);
  }

  /** Searches on for about this many casts. Returns true once `route` is ready. Without `isOnGround`, the goal is in the air. */
  run(from: GroundPoint, goal: GroundPoint, isOnGround: boolean, casts: number): boolean {
    const { probe, map } = this;
    const { link } = probe.npc;
    // The count wraps.
    for (const first = link.queryCount; ((link.queryCount - first) & 0xfffffff) < casts; ) {
      if (this.visits.length > 0) {
        if (this.step(goal, isOnGround)) return true;
        continue;
      }
      const own = map.platforms[this.start];
      const direction = goal.x < from.x ? -1 : 1;
      if (extendToward(probe, own, direction, goal.x + direction * 2 * probe.inset)) continue;
      if (isOnGround && holds(probe, own, goal)) return this.finish(this.start, true);
      if (map.prepare(from, goal.x)) {
        this.start = 0;
        this.finish(0, false);
      }
      this.visits.push({
        platform: this.start,
        previous: -1,
        link: undefined,
        x: from.x,
        cost: 0,
        canReturn: true,
      });
    }
    return false;
  }

  saveAndLoad(form: SavedForm): void {
    this.map.saveAndLoad(form);
    this.route = form.field("route", this.route);
    this.start = form.field("start", this.start);
    this.visits = form.field("visits", this.visits);
  }

  /** Returns true once the search has ended. */
  private step(goal: GroundPoint, isOnGround: boolean): boolean {
    const { probe, map, visits } = this;
    const last = map.platforms[visits[visits.length - 1].platform];
    if (isOnGround && holds(probe, last, goal)) return this.finishAt(visits.length - 1, true);
    if (map.explore(last) || this.tryBestLink(goal)) return false;
    // The goal may have moved to a platform that was passed before.
    const reached = visits.findIndex(
      ({ platform }) => isOnGround && holds(probe, map.platforms[platform], goal),
    );
    return this.finishAt(reached < 0 ? this.nearestVisit(goal) : reached, reached >= 0);
  }

  /** Checks the most promising link to a new platform, and takes it if it has room. False if there is none. */
  private tryBestLink(goal: GroundPoint): boolean {
    const { probe, map, visits } = this;
    const isVisited: boolean[] = [];
    for (const { platform } of visits) isVisited[platform] = true;
    let best: Link | undefined;
    let previous = 0;
    let least = Infinity;
    for (let i = 0; i < visits.length; i++)
      for (const link of map.platforms[visits[i].platform].links) {
        if (link.isBlocked || isVisited[link.to]) continue;
        const estimate = costThrough(visits[i], link) + abs(goal.x - link.toX) + abs(goal.y - link.toY) / 2;
        if (estimate >= least) continue;
        least = estimate;
        best = link;
        previous = i;
      }
    if (best === undefined) return false;
    best.jump ??= best.edgeX === undefined ? findJump(probe, best) : findDrop(probe, best, best.edgeX);
    best.isBlocked = best.jump === undefined;
    if (best.isBlocked) return true;
    const from = visits[previous];
    const canReturn = from.canReturn && best.fromY - best.toY <= probe.npc.type.navigation.jumpHeight + 0.1;
    visits.push({
      platform: best.to,
      previous,
      link: best,
      x: best.toX,
      cost: costThrough(from, best),
      canReturn,
    });
    return true;
  }

  private nearestVisit(goal: GroundPoint): number {
    let best = 0;
    let least = Infinity;
    this.visits.forEach((visit, i) => {
      const platform = this.map.platforms[visit.platform];
      const x = nearestStand(this.probe, platform, goal.x);
      const rise = goal.y - heightAt(platform, x);
      const walk = visit.cost + abs(x - visit.x);
      const score = sqrt((goal.x - x) * (goal.x - x) + rise * rise) + walk / DETOUR_PER_METRE;
      if (!visit.canReturn || score >= least) return;
      least = score;
      best = i;
    });
    return best;
  }

  private finishAt(index: number, isComplete: boolean): true {
    const { visits, route } = this;
    this.finish(visits[index].platform, isComplete);
    for (let visit = visits[index]; visit.link; visit = visits[visit.previous])
      route.links.unshift(visit.link);
    this.restart();
    return true;
  }

  private finish(end: number, isComplete: boolean): true {
    const { route } = this;
    route.links.length = 0;
    route.end = end;
    route.isComplete = isComplete;
    return true;
  }
}

function costThrough(from: Visit, { fromX, fromY, toX, toY, edgeX }: Link): number {
  const inAir = AIR_SHARE * abs(toX - fromX) + abs(toY - fromY) / 2;
  return from.cost + abs(fromX - from.x) + inAir + (edgeX === undefined ? JUMP_METRES : JUMP_METRES / 2);
}
