import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { type ReadonlyVector3, Vector3 } from "../../../math/vector3.js";
import { spacingOf } from "./crowd.js";
import { isLedgeAhead } from "./obstacles.js";
import type { NavigationOwner } from "./owner.js";
import { freeDistance, isBarredByPathfinder } from "./queries.js";

/** Of two who meet, the one whose way points along this gives way. So all who go one way make the same choice. */
const GIVES_WAY_ALONG = [0.37, 0.93] as const;
/** Oncoming NPCs are looked for within this many body widths. */
const NEAR_WIDTHS = 3;
/** How often it looks for room at the side. */
const LOOK_SECONDS = 0.25;
const MAX_SECONDS = 10;
const MAX_TIMES = 3;
const MAX_SPEED = 2.5;
const TURN_RATE = 10;

const offset = new Vector3();
const otherWay = new Vector3();
const right = new Vector3();

/** In a door or a corridor that is too narrow for two, backs out and waits at the side until the others have passed. */
export class GivingWay {
  private times = 0;
  private endsAt = 0;
  private lookAt = 0;
  private isAside = false;
  /** The way that it wanted to go, and where it is going instead. */
  private readonly forward = new Vector3();
  private readonly place = new Vector3();

  constructor(private readonly npc: NavigationOwner) {}

  get isActive(): boolean {
    return this.npc.time < this.endsAt;
  }

  /** For an NPC that has stalled on its way to a point. Returns whether it is the one to give way. */
  tryToBegin(toward: ReadonlyVector3): boolean {
    const { npc, forward } = this;
    npc.space.flatDirection(npc.position, toward, forward);
    if (
      this.times >= MAX_TIMES ||
      forward.dot(npc.space.onGround(...GIVES_WAY_ALONG, offset)) <= 0 ||
      !this.hasOncoming(0)
    )
      return false;
    this.times++;
    this.endsAt = npc.time + MAX_SECONDS;
    this.lookAt = 0;
    this.isAside = false;
    return true;
  }

  drive(speed: number): void {
    const { npc, place } = this;
    if (npc.time >= this.lookAt) this.look();
    const left = npc.space.flatDistance(npc.position, place);
    npc.body.moveTowards(place, Math.min(speed, MAX_SPEED, left / Math.max(npc.dt, 0.1)));
    if (!npc.body.hasTurned) npc.body.face(this.forward, TURN_RATE);
  }

  saveAndLoad(form: SavedForm): void {
    this.times = form.field("times", this.times);
    this.endsAt = form.field("endsAt", this.endsAt);
    this.lookAt = form.field("lookAt", this.lookAt);
    this.isAside = form.field("aside", this.isAside);
    this.forward.copy(form.field("forward", this.forward));
    this.place.copy(form.field("place", this.place));
  }

  private look(): void {
    const { npc, forward, place } = this;
    const spacing = spacingOf(npc);
    this.lookAt = npc.time + LOOK_SECONDS;
    if (!this.hasOncoming(-spacing / 2)) this.endsAt = 0;
    if (this.isAside && npc.velocity.sqrMagnitude > 0.01) return;
    if (this.isAside && npc.space.flatDistance(npc.position, place) < spacing / 2) return;
    npc.space.rightOf(forward, right);
    this.isAside = this.tryPlace(1.5 * spacing, -spacing / 2) || this.tryPlace(-1.5 * spacing, -spacing / 2);
    if (!this.isAside && !this.tryPlace(0, -spacing, false)) place.copy(npc.position);
  }

  private tryPlace(aside: number, ahead: number, wide = true): boolean {
    const { npc, place } = this;
    place.copy(npc.position).addScaled(right, aside).addScaled(this.forward, ahead);
    if (aside !== 0 && npc.grid.search(place, 0.8 * spacingOf(npc), undefined, npc).count > 0) return false;
    if (freeDistance(npc, place, undefined, wide) < Infinity || isBarredByPathfinder(npc, place))
      return false;
    return npc.body.flying || !isLedgeAhead(npc, place, npc.space.distance(npc.position, place));
  }

  /** Whether an NPC that is more than `ahead` metres in front wants to come the other way. */
  private hasOncoming(ahead: number): boolean {
    const { npc, forward } = this;
    const { npcs, count } = npc.grid.search(npc.position, NEAR_WIDTHS * spacingOf(npc), undefined, npc);
    for (let i = 0; i < count; i++) {
      const other = npcs[i];
      if (offset.copy(other.position).subtract(npc.position).dot(forward) <= ahead) continue;
      if (other.navigation?.readWantedDirection(otherWay) && otherWay.dot(forward) < -0.5) return true;
    }
    return false;
  }
}
