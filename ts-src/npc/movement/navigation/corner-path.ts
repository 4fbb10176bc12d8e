import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { distanceToSegment } from "../../../math/segment.js";
import { type ReadonlyVector3, Vector3, type Vector3Like } from "../../../math/vector3.js";
import type { NavigationOwner } from "./owner.js";

/** A corner this near to the start or the goal stands for it, as the middle of a grid's cell does. */
const CELL_METRES = 1.5;
/** A corner is passed from this near. */
const CORNER_METRES = 0.15;
/** A corner this near to the line between its neighbours is no corner. */
const IN_LINE_METRES = 0.01;

/** What is left of a path that the game's pathfinder has found. */
export class CornerPath {
  /** The end first, and the next corner last. Empty if there is no path. */
  private corners: Vector3[] = [];
  /** Metres from the next corner to the end. */
  private metresBeyond = 0;

  constructor(private readonly npc: NavigationOwner) {}

  get exists(): boolean {
    return this.corners.length > 0;
  }

  /** The end first. */
  get cornersLeft(): readonly Vector3[] {
    return this.corners;
  }

  get isOnLastLeg(): boolean {
    return this.corners.length === 1;
  }

  get next(): Vector3 {
    return this.corners[this.corners.length - 1];
  }

  get end(): Vector3 {
    return this.corners[0];
  }

  /** Metres from the NPC to the end. */
  get remaining(): number {
    return this.distance(this.npc.position, this.next) + this.metresBeyond;
  }

  /** On the ground plane, unless the NPC flies. */
  distance(a: ReadonlyVector3, b: Vector3Like): number {
    return this.npc.body.travelDistance(a, b);
  }

  clear(): void {
    if (this.exists) this.corners = [];
  }

  goStraightTo(point: Vector3Like): void {
    if (this.isOnLastLeg) this.end.copy(point);
    else this.corners = [Vector3.from(point)];
    this.metresBeyond = 0;
  }

  /** Takes the corners that were found from `from`, where the NPC was when it asked. `to` is the goal, if they reach it. */
  begin(found: readonly Vector3[], from: ReadonlyVector3, to: ReadonlyVector3 | undefined): void {
    const { space } = this.npc;
    const points = [from.clone(), ...found];
    if (found.length > 1 && this.distance(from, found[0]) <= CELL_METRES) points.splice(1, 1);
    const last = points[points.length - 1];
    if (to && this.distance(last, to) <= CELL_METRES) last.copy(to);
    // The NPC's pivot may be above the ground that the corners are on.
    if (!this.npc.body.flying) space.setHeight(points[0], space.heightOf(found[0]));
    for (const point of points) space.dropDepth(point);
    const corners = [points[0]];
    for (let i = 1; i < points.length; i++) {
      const isInLine =
        i + 1 < points.length &&
        distanceToSegment(points[i], corners[corners.length - 1], points[i + 1]) < IN_LINE_METRES;
      if (!isInLine) corners.push(points[i]);
    }
    this.corners = corners.slice(this.firstCornerAhead(corners)).reverse();
    this.measure();
  }

  /** Goes on to the next corner, if the NPC has come to this one. */
  advance(): void {
    while (this.corners.length > 1 && this.distance(this.npc.position, this.next) <= CORNER_METRES) {
      this.corners.pop();
      this.measure();
    }
  }

  saveAndLoad(form: SavedForm): void {
    this.corners = form.field("corners", this.corners);
    this.metresBeyond = form.field("metresBeyond", this.metresBeyond);
  }

  private measure(): void {
    const { corners } = this;
    this.metresBeyond = 0;
    for (let i = 1; i < corners.length; i++) this.metresBeyond += this.distance(corners[i - 1], corners[i]);
  }

  /** The NPC may have walked on since it asked. It joins the nearest of the legs that it can have come to. */
  private firstCornerAhead(corners: readonly Vector3[]): number {
    const { space } = this.npc;
    const position = space.dropDepth(this.npc.position.clone());
    let reach = 1.5 * this.distance(position, corners[0]);
    let least = Infinity;
    let first = 1;
    for (let i = 1; i < corners.length && reach > 0; i++) {
      if (!this.npc.body.flying) space.setHeight(position, space.heightOf(corners[i]));
      const distance = distanceToSegment(position, corners[i - 1], corners[i]);
      if (distance < least) [least, first] = [distance, i];
      reach -= this.distance(corners[i - 1], corners[i]);
    }
    return first;
  }
}
