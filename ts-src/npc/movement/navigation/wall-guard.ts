import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { type ReadonlyVector3, Vector3 } from "../../../math/vector3.js";
import type { Goal } from "./goal.js";
import type { NavigationOwner } from "./owner.js";
import { freeDistance } from "./queries.js";

/** How far ahead one query looks, at least. */
const LOOK_METRES = 4;
/** The middle of the body keeps this far from a wall. */
const MARGIN_METRES = 0.25;
/** A line that was found free also serves for a step that ends this near to it. */
const TOLERANCE_METRES = 0.08;

const direction = new Vector3();
const end = new Vector3();

/** Keeps a body that physics does not stop, such as a Transform, from stepping into a wall. */
export class WallGuard {
  /** The line that was last found free: its start, direction and length. */
  private readonly start = new Vector3();
  private readonly direction = new Vector3();
  private length = 0;

  constructor(
    private readonly npc: NavigationOwner,
    private readonly goal: Goal,
  ) {}

  /** How many of `wanted` metres toward a point the body may go. */
  allow(toward: ReadonlyVector3, wanted: number): number {
    const { npc, goal } = this;
    npc.body.constrain(npc.space.offset(npc.position, toward, direction)).normalize();
    npc.body.constrain(end.copy(npc.position).addScaled(direction, wanted).subtract(this.start));
    const along = end.dot(this.direction);
    if (
      along >= 0 &&
      along <= this.length &&
      end.addScaled(this.direction, -along).magnitude <= TOLERANCE_METRES
    )
      return wanted;
    const reach = Math.max(LOOK_METRES, 2 * wanted);
    const free = freeDistance(npc, end.copy(npc.position).addScaled(direction, reach), goal.following, false);
    this.start.copy(npc.position);
    this.direction.copy(direction);
    this.length = Math.max(0, Math.min(free, reach) - MARGIN_METRES);
    return Math.min(wanted, this.length);
  }

  /** The walls may have changed. */
  forget(): void {
    this.length = 0;
  }

  saveAndLoad(form: SavedForm): void {
    this.start.copy(form.field("freeFrom", this.start));
    this.direction.copy(form.field("freeDirection", this.direction));
    this.length = form.field("freeLength", this.length);
  }
}
