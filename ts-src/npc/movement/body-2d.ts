import { Quaternion, type QuaternionLike } from "../../math/quaternion.js";
import { NO_DIRECTION, Vector3, type Vector3Like } from "../../math/vector3.js";
import { Driver, Parts } from "../../wire/codes.js";
import { writeMove, writeTurn } from "../../wire/records.g.js";
import { checkFinite } from "../checks.js";
import { type Place, positionOf } from "../scene/entity.js";
import { Body, type Intent } from "./body.js";

/** In side view, it does not flip for a place that is this nearly straight above or below it, or it would flicker. */
const FLIP_METRES = 0.05;

const way = new Vector3();
const wanted = new Quaternion();

/** The body of an NPC in 2D. It is a class of its own so that a 3D body, whose maths is written out, never asks for its space. */
export class Body2d extends Body {
  move(velocity: Vector3Like): void {
    checkFinite(velocity, "body.move");
    super.move(this.constrain(way.copy(velocity)));
  }

  moveTowards(place: Place, speed: number): void {
    const { space, position } = this.npc;
    const distance = this.constrain(space.offset(position, positionOf(place), way)).magnitude;
    super.move(way.scale(distance <= NO_DIRECTION ? 0 : speed / distance));
    (this.intent as Intent).distanceToGoal = distance;
  }

  turnTowards(place: Place, rate = Infinity): void {
    const { space, position } = this.npc;
    space.offset(position, positionOf(place), way);
    if (space.hasSides || !(Math.abs(way.x) < FLIP_METRES)) this.face(way, rate);
  }

  face(direction: Vector3Like, rate = Infinity): void {
    const { space, rotation, dt } = this.npc;
    checkFinite(direction, "body.face");
    if (space.flatten(way.copy(direction)).magnitude <= NO_DIRECTION || rate <= 0) return;
    space.facingAlong(way, wanted);
    // A flip has no angles in between.
    if (space.hasSides && rate !== Infinity) Quaternion.slerp(rotation, wanted, rate * dt, wanted);
    super.setRotation(wanted);
  }

  setRotation(rotation: QuaternionLike): void {
    checkFinite(rotation, "The rotation given to the body");
    wanted.copy(rotation).normalize().rotate(Vector3.forward, way);
    if (this.npc.space.flatten(way).magnitude <= NO_DIRECTION) {
      this.npc.warn(
        "body.setRotation got a rotation that faces no way along the ground, so the call has no effect. " +
          "In 2D, use body.face(direction), or npc.space.facing(degrees).",
      );
    } else this.face(way);
  }

  impulse(velocity: Vector3Like): void {
    super.impulse(this.npc.space.dropDepth(way.copy(velocity)));
  }

  /** @internal */
  travelDistance(a: Vector3Like, b: Vector3Like): number {
    return this.flying ? this.npc.space.distance(a, b) : this.npc.space.flatDistance(a, b);
  }

  /** @internal */
  constrain(v: Vector3): Vector3 {
    return this.flying ? this.npc.space.dropDepth(v) : this.npc.space.flatten(v);
  }

  /** @internal */
  flush(): void {
    const { intent, hasMoved, hasTurned } = this;
    if (intent === undefined) return;
    this.hasMoved = this.hasTurned = false;
    if (this.driver === Driver.Script) this.write(intent, hasMoved, hasTurned);
    // With no move and no turn left, this only gives the intent back.
    super.flush();
  }

  private write(intent: Intent, moves: boolean, turns: boolean): void {
    const { link, entity, components, rotation } = this.npc;
    if (moves) {
      this.constrain(way.set(intent.velocityX, intent.velocityY, 0));
      this.moveListener?.onMove(way.x, way.y, 0, intent.distanceToGoal);
      writeMove(link.out, entity.handle, way, this.flying);
    }
    // An agent needs a turn even to hold still, or it turns itself.
    if (!turns || !(components & Parts.NavMeshAgent || intent.turnsFrom(rotation))) return;
    wanted.set(intent.rotationX, intent.rotationY, intent.rotationZ, intent.rotationW);
    writeTurn(link.out, entity.handle, wanted);
  }
}
