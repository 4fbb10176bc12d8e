import type { Vector3 } from "../../../math/vector3.js";
import type { NpcActor } from "../../host/npc-actor.js";
import { DynamicBody } from "../../world/bodies.js";

/** A body that was this near to another character, this shortly before it began to fall, was pushed. */
const TOUCH_METRES = 1;
const SHOVE_SECONDS = 1;
/** In m/s. A round body slides off a corner slowly at first. */
const FALLING_SPEED = 0.02;
/** Only a load puts an NPC this much farther away than its velocity explains. */
const LOADED_METRES = 1;

/** Tells a side-view walker's own fall from one that the game caused, which in a platform game is part of the play. */
export class Shoves {
  private shovedAt = -Infinity;
  /** When it last was not falling. */
  private uprightAt = 0;
  private readonly lastPosition: Vector3;

  constructor(private readonly npc: NpcActor) {
    this.lastPosition = npc.position;
  }

  /** Whether it was pushed, was disabled in the air, or was loaded from a save that was made as it fell. */
  get explainFall(): boolean {
    return this.shovedAt >= this.uprightAt - SHOVE_SECONDS;
  }

  /** Call after each step. */
  update(): void {
    const { npc } = this;
    if (npc.type.space.hasSides) return;
    const { time, dt } = npc.host;
    const { position, velocity } = npc.pose;
    const wasLoaded = this.lastPosition.addScaled(velocity, dt).distanceTo(position) > LOADED_METRES;
    this.lastPosition.copy(position);
    // One that was pushed may brush a wall or a corner on its way down, which does not make the fall its own.
    if (velocity.y > -FALLING_SPEED && (!this.explainFall || npc.grounded)) this.uprightAt = time;
    if (!npc.active || wasLoaded || this.isTouchingCharacter()) this.shovedAt = time;
  }

  private isTouchingCharacter(): boolean {
    const { npc } = this;
    if (!(npc.motor instanceof DynamicBody)) return false;
    for (const other of npc.host.actors) {
      const isCharacter = other !== npc && other.active && (other.isNpc || other.tag === "Player");
      if (isCharacter && npc.distanceTo(other) < TOUCH_METRES) return true;
    }
    return false;
  }
}
