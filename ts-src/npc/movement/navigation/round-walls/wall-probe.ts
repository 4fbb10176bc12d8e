import { Vector3, type Vector3Like } from "../../../../math/vector3.js";
import { readBodyBox, writeMeasureQuery, writeRadiusQuery } from "../../../../wire/records.g.js";
import type { Entity } from "../../../scene/entity.js";
import type { NavigationOwner } from "../owner.js";
import { wallDistance } from "../queries.js";

/** A circle of this share of the body is clear of a wall that the body itself touches. */
const SNUG = 0.9;
/** A body that no wall stops may step aside until 80% of its radius touches one. A circle must start clear of that too. */
const INNER = 0.78;

const end = new Vector3();

/** Casts circles of an NPC's size against the walls of a 2D level. One object serves every NPC in turn. */
export class WallProbe {
  /** From the pivot to the middle of the body. Walls are tested for the middle, wherever a sprite has its pivot. */
  readonly offset = new Vector3();
  /** Where the middle of the body is. */
  readonly center = new Vector3();
  /** The radii of circles that just fit in the body, that need the gap that it needs, and that hold its corners too. */
  inner = 0;
  passage = 0;
  outer = 0;
  declare private npc: NavigationOwner;
  private ignored: Entity | undefined = undefined;

  /** Takes the size of an NPC. `ignored` is no wall. */
  use(npc: NavigationOwner, ignored: Entity | undefined): this {
    const { link, entity, space } = npc;
    let halfWidth = space.usualBody.radius;
    let halfHeight = halfWidth;
    this.npc = npc;
    this.ignored = ignored;
    this.offset.set(0, 0, 0);
    writeRadiusQuery(link.request, entity.handle);
    const hasCollider = link.answer() !== undefined;
    if (hasCollider) {
      writeMeasureQuery(link.request, entity.handle);
      for (link.sendQuery(); link.nextAnswer(); ) {
        const box = readBodyBox(link.answers);
        ({ halfWidth, halfHeight } = box);
        this.offset.copy(box.offset);
      }
    }
    space.dropDepth(this.center.copy(npc.position).add(this.offset));
    this.inner = INNER * Math.min(halfWidth, halfHeight);
    this.passage = SNUG * Math.max(halfWidth, halfHeight);
    this.outer = Math.sqrt(halfWidth * halfWidth + halfHeight * halfHeight);
    return this;
  }

  /** Metres that a circle can go along a line, or Infinity if it gets to the end. */
  freeDistance(from: Vector3Like, to: Vector3Like, radius: number): number {
    return wallDistance(this.npc, from, to, this.ignored, radius);
  }

  /** Whether the body can go straight from a point to within `stopWithin` of an aim, with no wall between there and the aim. */
  leadsStraightTo(from: Vector3, aim: Vector3Like, stopWithin: number): boolean {
    const free = this.freeDistance(from, end.copy(aim).add(this.offset), this.inner);
    if (free === Infinity) return true;
    return free >= from.distanceTo(end) - Math.max(stopWithin, this.outer) && this.isClear(from, aim, 0);
  }

  isClear(from: Vector3Like, to: Vector3Like, radius: number): boolean {
    return this.freeDistance(from, to, radius) === Infinity;
  }
}
