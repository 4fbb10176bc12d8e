import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { End, type GroundPoint } from "./ground-trace.js";
import { longestJump } from "./jump.js";
import { Ground } from "./landing.js";
import { addLinks } from "./links.js";
import { createPlatform, endPoint, extendToward, heightAt, holds, type Platform } from "./platform.js";
import { type Probe, SKIN } from "./probe.js";

/** It explores this far to each side of the NPC and its goal, and begins again once either is half way there. */
const MARGIN_METRES = 24;
const MAX_PLATFORMS = 128;
/** A search does not trust a map that is older than this. */
const FRESH_SECONDS = 10;
/** Rays for one column, which bounds the work under a very long drop. */
const MAX_COLUMN_RAYS = 24;

const found = new Ground();

/** The platforms that one walker has found so far. It grows in small steps, so that a search can span ticks. */
export class PlatformMap {
  platforms: Platform[] = [];
  /** The stretch of X that it explores. It is empty until a search needs more than one platform. */
  private minX = 0;
  private maxX = 0;
  private begunAt = 0;

  constructor(private readonly probe: Probe) {}

  /** The index of the platform that a point of the ground is part of, or -1. */
  indexOf(point: GroundPoint): number {
    const { platforms, probe } = this;
    let best = -1;
    let least = Infinity;
    for (let i = 0; i < platforms.length; i++) {
      if (!holds(probe, platforms[i], point)) continue;
      const error = Math.abs(heightAt(platforms[i], point.x) - point.y);
      if (error < least) best = i;
      least = Math.min(least, error);
    }
    return best;
  }

  /** Forgets all but the ground at this point, which becomes platform 0. */
  reset(start: GroundPoint): void {
    this.platforms = [createPlatform(start)];
    this.minX = this.maxX = start.x;
    this.begunAt = this.probe.npc.time;
  }

  /** Readies it for a search. Returns true if it had to `reset`. */
  prepare(start: GroundPoint, goalX: number): boolean {
    const min = Math.min(start.x, goalX);
    const max = Math.max(start.x, goalX);
    const isFresh = this.probe.npc.time - this.begunAt < FRESH_SECONDS;
    if (isFresh && min - this.minX >= MARGIN_METRES / 2 && this.maxX - max >= MARGIN_METRES / 2) return false;
    const resets = !isFresh || this.minX < this.maxX;
    if (resets) this.reset(start);
    this.minX = min - MARGIN_METRES;
    this.maxX = max + MARGIN_METRES;
    return resets;
  }

  /** Does a small part of finding the links from a platform. False once they are all known. */
  explore(platform: Platform): boolean {
    const { probe, platforms } = this;
    // Every platform is followed to its ends first, so that a column cannot find one of them again.
    for (let i = platforms.length - 1; i >= 0; i--)
      if (extendToward(probe, platforms[i], 1, this.maxX) || extendToward(probe, platforms[i], -1, this.minX))
        return true;
    if (platform.columnsSearched >= 0) {
      this.searchColumn(platform);
      return true;
    }
    for (; platform.platformsLinked < platforms.length; platform.platformsLinked++) {
      const other = platforms[platform.platformsLinked];
      if (other !== platform) addLinks(probe, platform, other, platform.platformsLinked);
    }
    return false;
  }

  saveAndLoad(form: SavedForm): void {
    this.platforms = form.field("platforms", this.platforms);
    this.minX = form.field("minX", this.minX);
    this.maxX = form.field("maxX", this.maxX);
    this.begunAt = form.field("mappedAt", this.begunAt);
  }

  /** Looks down the next column over or beside a platform, for ground that a jump or a drop may reach. */
  private searchColumn(platform: Platform): void {
    const { probe } = this;
    const { jumpHeight, dropHeight } = probe.npc.type.navigation;
    const { stride, height } = probe;
    const left = endPoint(platform, -1).x;
    const right = endPoint(platform, 1).x;
    const reach = longestJump(probe);
    const x = Math.max(left - reach, this.minX) + stride * platform.columnsSearched++;
    if (x > Math.min(right + reach, this.maxX)) {
      platform.columnsSearched = -1;
      return;
    }
    const level = heightAt(platform, x);
    const end = x < left ? platform.left : x > right ? platform.right : End.Open;
    const bottom = level - (end === End.Open ? 0 : dropHeight) - 4 * SKIN;
    // On a slope, the take-off may be higher than the ground in this column.
    const takeOff = Math.max(level, heightAt(platform, x - reach), heightAt(platform, x + reach));
    let top = takeOff + jumpHeight + height / 4 + probe.halfWidth;
    for (let i = 0; i < MAX_COLUMN_RAYS && top > bottom && probe.findGround(x, top, top - bottom); i++) {
      const { groundY, isOneWay, distance } = probe;
      if (probe.isWalkable && !probe.isMoving) this.addUnlessKnown(found.take(probe, x), isOneWay);
      // Nothing lands under the first ground that is below the platform.
      if (distance > 0 && groundY <= level + SKIN && (end === End.Open || groundY < level - height)) return;
      // Lower ground has the body's height free above it, so a ray that starts this much lower does not miss it.
      top = groundY - (isOneWay ? height / 3 : 0.9 * height);
    }
  }

  private addUnlessKnown(point: GroundPoint, isOneWay: boolean): void {
    const { probe, platforms } = this;
    if (platforms.length >= MAX_PLATFORMS || this.indexOf(point) >= 0) return;
    if (probe.cast(point.x, point.y + SKIN, 0, 0, 0, probe.height - 1.5 * SKIN)) return;
    platforms.push({ ...createPlatform(point), hasOneWay: isOneWay });
  }
}
