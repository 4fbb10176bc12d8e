import type { ReadonlyVector3, Vector3Like } from "../../../math/vector3.js";
import type { Entity } from "../../scene/entity.js";
import { DEFAULT_LAYERS, type Layers } from "../../scene/project-settings.js";

/** `lost` means that the entity being followed was destroyed. */
export type NavStatus = "idle" | "pending" | "moving" | "arrived" | "unreachable" | "lost";

/** Why an NPC gave up on the way: something is in its way, it stands at a drop, or it is under or above its goal. */
export type StuckReason = "blocked" | "ledge" | "height";

/** Why a goal is unreachable: no path leads there, the agent is not on a navmesh, or the NPC gave up on the way. A side-view walker is "offMesh" without ground. */
export type NavFailure = "noPath" | "offMesh" | StuckReason;

/** What is left out stays as it is on the NavMeshAgent. */
export interface GoOptions {
  /** In m/s. */
  readonly speed?: number;
  /** In m/s². */
  readonly acceleration?: number;
  /** In degrees a second. */
  readonly angularSpeed?: number;
  /** How near to stop, and how near counts as arrived. 0.5 m by default. */
  readonly arriveDistance?: number;
  /** With true, the NPC stops in the first tick in which `goTo` is not called again. */
  readonly onlyThisTick?: boolean;
}

/** How the NPCs of a type find their way. */
export interface NavigationSettings {
  /** Seconds without progress until it gives up; 4 by default, and up to three times that in a crowd. `Infinity` is never. */
  readonly giveUpAfter?: number;
  /** Seconds that it waits for the game's own pathfinder, before the goal counts as unreachable. 5 by default. */
  readonly pathTimeout?: number;
  /** Whether it makes room for other NPCs: it stops beside those at its goal, and steps round those in its way. */
  readonly spread?: boolean;
  /** Metres that a goal may be above or below it, and still be reached. 1.9 by default. */
  readonly maxHeightGap?: number;
  /** Without a NavMeshAgent: whether it goes round walls and stops at ledges. False walks straight. True by default. */
  readonly avoidObstacles?: boolean;
  /** What counts as walls and ground for that. By default, every layer but Ignore Raycast. */
  readonly obstacles?: Layers;
  /** In side view: metres to the highest ground that it jumps onto. 2 by default. With 0 it never jumps. */
  readonly jumpHeight?: number;
  /** In side view: metres across the widest gap that it jumps. 3 by default. */
  readonly jumpDistance?: number;
  /** In side view: metres to the lowest ground that it drops or jumps down to. 6 by default. */
  readonly dropHeight?: number;
}

export const DEFAULT_NAVIGATION: Required<NavigationSettings> = {
  giveUpAfter: 4,
  pathTimeout: 5,
  spread: true,
  maxHeightGap: 1.9,
  avoidObstacles: true,
  obstacles: DEFAULT_LAYERS,
  jumpHeight: 2,
  jumpDistance: 3,
  dropHeight: 6,
};

/** An off-mesh link: a jump, a ladder or a door. */
export interface LinkInfo {
  /** The end at which the NPC steps onto it. */
  readonly start: ReadonlyVector3;
  /** The end at which the NPC leaves it. */
  readonly end: ReadonlyVector3;
  /** How it is crossed by default. A link is climbed if it is steep, and jumped if there is no ground under it. */
  readonly kind: "walk" | "jump" | "climb";
  /** The number of its navmesh area. */
  readonly area: number;
  /** The link's GameObject. A link that the bake made has none. */
  readonly entity: Entity | undefined;
}

/** The link that an NPC is on. In each tick in which no state calls `moveTo` or `wait`, it crosses by default. */
export interface NavLink extends LinkInfo {
  /** Puts the NPC at this point, for this tick. */
  moveTo(point: Vector3Like): void;
  /** Keeps the NPC where it is, for this tick, such as while a door opens. */
  wait(): void;
  /** Puts the NPC at the link's end, at the end of this tick. */
  finish(): void;
}

/** The events that navigation sends. A shape that declares one of these names keeps it, and is not sent that event. */
export interface NavigationEvents {
  /** The NPC has tried to get free, and has given up. `nav.status` is now "unreachable". */
  Stuck: { readonly reason: StuckReason };
  /** An agent has come to an off-mesh link, which is now `nav.link`. */
  LinkReached: LinkInfo;
}

export const NAVIGATION_EVENTS: readonly (keyof NavigationEvents)[] = ["Stuck", "LinkReached"];
