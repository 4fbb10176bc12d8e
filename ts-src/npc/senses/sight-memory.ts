import { Vector3 } from "../../math/vector3.js";
import type { Entity } from "../scene/entity.js";
import type { Sighting } from "./sight.js";

/** What a save holds of a memory beside its sighting. */
export type SavedAwareness = [awareness: number, isAlert: boolean, isAnnounced: boolean];

/** What a vision sensor knows of one entity. */
export class SightMemory {
  /** From 0 to 1. */
  awareness = 0;
  /** From when awareness is full until it has faded to 0. Meanwhile the entity is sensed all round at close range. */
  isAlert = false;
  /** Whether `Detected` has been sent since it last came into sight. */
  isAnnounced = false;
  inSight = false;
  /** True only during the tick in which it comes into sight. */
  isNewInSight = false;
  /** What the host's `Track` says. */
  hostKeepsSight = false;
  hostIsAlert = false;

  constructor(readonly sighting: Sighting & { position: Vector3; time: number }) {}

  static of(entity: Entity): SightMemory {
    return new SightMemory({ entity, position: new Vector3(), time: 0 });
  }

  get saved(): SavedAwareness {
    return [this.awareness, this.isAlert, this.isAnnounced];
  }

  set saved([awareness, isAlert, isAnnounced]: SavedAwareness) {
    this.awareness = awareness;
    this.isAlert = isAlert;
    this.isAnnounced = isAnnounced;
  }
}
