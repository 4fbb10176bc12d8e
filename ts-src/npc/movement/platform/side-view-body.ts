import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { Vector3, type Vector3Like } from "../../../math/vector3.js";
import { saveAndLoadPart } from "../../saved-part.js";
import type { Place } from "../../scene/entity.js";
import type { BodyOwner } from "../body.js";
import { Body2d } from "../body-2d.js";
import type { WalkerBody, WalkerOwner } from "./probe.js";
import { Walker } from "./walker.js";

const alongX = new Vector3();

/** The body of an NPC in side view. Unless it flies, its walker has the last word on each move. */
export class SideViewBody extends Body2d implements WalkerBody {
  /** False in a release bundle that has no NPC in side view. */
  static readonly isInBundle: boolean = true;
  readonly walker: Walker;
  /** Seconds for which the host will repeat this tick's move. */
  private repeatSeconds = 0;

  constructor(npc: BodyOwner & Omit<WalkerOwner, "body">, flying: boolean) {
    super(npc, flying);
    this.walker = new Walker(npc as BodyOwner & WalkerOwner);
  }

  get needsEveryTick(): boolean {
    return this.walker.needsEveryTick;
  }

  get speedAlongX(): number | undefined {
    return this.hasMoved ? this.intent?.velocityX : undefined;
  }

  moveAlongX(speed: number): void {
    alongX.x = speed;
    this.move(alongX);
  }

  faceAlongX(direction: number): void {
    this.face(direction < 0 ? Vector3.left : Vector3.right);
  }

  impulse(velocity: Vector3Like): void {
    super.impulse(velocity);
    this.walker.letGo();
  }

  teleport(place: Place): void {
    super.teleport(place);
    this.walker.letGo();
  }

  avoidOvershoot(seconds: number): void {
    super.avoidOvershoot(seconds);
    this.repeatSeconds = seconds;
  }

  flush(): void {
    this.walker.flush(this.repeatSeconds);
    this.repeatSeconds = 0;
    super.flush();
  }

  saveAndLoad(form: SavedForm): void {
    super.saveAndLoad(form);
    saveAndLoadPart(form, "walker", this.walker, () => this.walker);
  }
}
