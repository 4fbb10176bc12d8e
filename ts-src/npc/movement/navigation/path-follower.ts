import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import type { ReadonlyVector3 } from "../../../math/vector3.js";
import type { NavFailure } from "./types.js";

/** How far a follower has got toward its goal's aim. */
export enum Reach {
  /** Its path is not known yet. */
  Unknown,
  OnTheWay,
  There,
  /** See `failure`. */
  Never,
}

/** Takes one kind of body to its goal's aim. */
export interface PathFollower {
  reach: Reach;
  failure: NavFailure;
  /** Metres left to go, or Infinity if that is not known. */
  remaining: number;
  /** Whether what is left of the way is one straight line. */
  readonly isStraight: boolean;
  /** Whether it goes by a navmesh. */
  readonly isOnNavMesh: boolean;
  /** A point that it is moving toward. */
  readonly heading: ReadonlyVector3;
  /** For tools: the corners that it has yet to pass, the last first. An agent's are known only to the host. */
  readonly cornersLeft?: readonly ReadonlyVector3[];
  /** Whether the host has a goal or a request of this follower's. */
  readonly hasStandingGoal?: boolean;
  /** Sends that again, to a host that may not have it. */
  resync?(): void;
  /** The aim is a new one, or the way to it must be found again. */
  replan(): void;
  /** The aim has been put where the NPC stands. */
  arriveHere(): void;
  /** Brings `reach` up to date, before the machine ticks. */
  update(): void;
  /** Gives this tick's commands. */
  drive(): void;
  /** Lets go of the body, until the next `drive`. */
  suspend(): void;
  saveAndLoad(form: SavedForm): void;
}
