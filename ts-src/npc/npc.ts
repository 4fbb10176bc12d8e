import type { HasEvents, PayloadArgs } from "../machine/events.js";
import type { ReadonlyQuaternion } from "../math/quaternion.js";
import type { Random } from "../math/random.js";
import type { ReadonlyVector3, Vector3, Vector3Like } from "../math/vector3.js";
import type { StandardEmits, StandardEvents } from "./definition/events.js";
import type { AnyShape, NpcParts, Part, PartsOf } from "./definition/parts.js";
import type { Blackboard } from "./messages/blackboard.js";
import type { Audience, Crowd } from "./messages/mail.js";
import type { MakeNoiseOptions } from "./messages/noise.js";
import type { Animator } from "./movement/animator.js";
import type { Approach } from "./movement/approach.js";
import type { Body } from "./movement/body.js";
import type { Navigation } from "./movement/navigation/navigation.js";
import type { Walker } from "./movement/platform/walker.js";
import type { Entity, Place } from "./scene/entity.js";
import type { Layers } from "./scene/project-settings.js";
import type { Lead } from "./senses/leads.js";
import type { CastOptions, RayHit } from "./senses/physics-queries.js";
import type { Sensor } from "./senses/sensor.js";
import type { Attitude } from "./senses/teams.js";
import type { Space } from "./space/space.js";

/** The events that a shape's NPCs can be sent, and their payloads. */
export type EventsIn<S extends AnyShape> = StandardEvents & Part<PartsOf<S>, "events">;
/** What a shape's NPCs tell the game, and the payloads. */
export type EmitsOf<S extends AnyShape> = StandardEmits & Part<PartsOf<S>, "emits">;

/** A function that takes an event's name, and its payload if it has one. */
type Emit<Emits> = <Name extends keyof Emits & string>(
  event: Name,
  ...payload: PayloadArgs<Emits[Name]>
) => void;

/** What states see. `Npc<{ inputs: { health: number } }>` is any NPC that has that input. */
export type Npc<Parts extends NpcParts = NpcParts> = NpcBase &
  HasEvents<StandardEvents & Part<Parts, "events">> & {
    /** The shape's params, as the Inspector or the game has set them for this NPC. */
    readonly params: Part<Parts, "params">;
    /** The live values that the game sets with `SetInput`, such as health. */
    readonly inputs: Part<Parts, "inputs">;
    /** This NPC's own data, which all its states may change. Saves and reloads keep it. */
    readonly memory: Part<Parts, "memory">;
    /** The shape's sensors, by name. */
    readonly sensors: Part<Parts, "sensors">;
    /** Functions that the game registers. Each call is answered at once. */
    readonly queries: Part<Parts, "queries">;
    /** Tells the game, once this tick is over. */
    readonly emit: Emit<StandardEmits & Part<Parts, "emits">>;
    /** Sends an event to this NPC's own machine. */
    readonly send: Emit<StandardEvents & Part<Parts, "events">>;
    /** Addresses one NPC, or all others that declare the event, in a group or a radius. Give their shape if it is not this NPC's. */
    readonly to: {
      (whom: Entity | Crowd): Audience<StandardEvents & Part<Parts, "events">>;
      <S extends AnyShape>(whom: Entity | Crowd, shape: S): Audience<EventsIn<S>>;
    };
  };

/** What every NPC has. Its vectors are updated in place each tick: `clone()` one to keep it. */
export interface NpcBase {
  /** This NPC as others see it. */
  readonly entity: Entity;
  /** The GameObject's name. */
  readonly name: string;
  /** Which plane is the ground and which way is up, as its type's `space` says. */
  readonly space: Space;
  /** Where its pivot is, in world space. It is updated in place each tick: `clone()` it to keep it. */
  readonly position: ReadonlyVector3;
  /** How it is turned, in world space. `space.yawOf(rotation)` is its heading in degrees. */
  readonly rotation: ReadonlyQuaternion;
  /** The way that it faces, as a vector of length 1. */
  readonly forward: ReadonlyVector3;
  /** In m/s, as the engine reported it before this tick. */
  readonly velocity: ReadonlyVector3;
  /** Seconds of game time since this NPC started. */
  readonly time: number;
  /** Where it started, until you change it. */
  readonly home: Vector3;
  /** The way that it faced at its start, in degrees, until you change it. `ReturnHome` turns it back to that. */
  homeYaw: number | undefined;
  /** Who it is dealing with. Ready-made states set it and fall back on it. One that you assign is not replaced. */
  target: Entity | undefined;
  /** Set by `Chase` when it catches up. `Attack` keeps up with a target that runs in the same way. */
  approach: Approach | undefined;
  /** Its team, or "" for none. */
  team: string;
  /** The newest thing that it has come to see, heard or been told the place of, for up to 30 seconds. */
  readonly lead: Lead | undefined;
  /** Its group, for messages and flocking. At first, its type's `group` or name. */
  group: string;
  /** How many times a second it thinks, at most. In between, its last move goes on. An event never waits. */
  thinkRate: number;
  /** This NPC's own seeded numbers. Unlike `Math.random`, they repeat in a replay. */
  readonly random: Random;
  /** Moves and turns it directly, without a path. */
  readonly body: Body;
  /** Takes it to a place along a path, and says how that is going. */
  readonly nav: Navigation;
  /** In side view, its ground, walls, ledges and jumps. Undefined in any other space, and while it flies. */
  readonly walker: Walker | undefined;
  /** Sets its Animator's parameters, and plays its states. */
  readonly animator: Animator;
  /** The sensors that are on now: those of the shape, and those in the fields of active states. */
  readonly activeSensors: readonly Sensor[];
  /** The real GameObject, for `CS.*` calls: about 100 times slower, unrecorded, and undefined in tests. */
  readonly gameObject: unknown;
  /** True if the state, or one inside it, is active. */
  is(state: string): boolean;
  /**
   * Costs nothing from the end of this tick until an event, a noise that it hears, a timer of its machine, or
   * `seconds`. It sees nothing meanwhile. Leaving a state in the same tick cancels this.
   */
  sleep(seconds?: number): void;
  /** Metres to an entity or a point. */
  distanceTo(place: Place): number;
  /** Whether a place is at most this far away. Unlike `distanceTo`, it lets a guard wait while either of them moves. */
  isWithin(place: Place, metres: number): boolean;
  /** The first collider along a line, ignoring triggers and this NPC's own. A `radius` casts a sphere. */
  raycast(
    origin: Vector3Like,
    direction: Vector3Like,
    range: number,
    options?: CastOptions,
  ): RayHit | undefined;
  /** The other objects that have a collider in a sphere, nearest first. */
  overlap(center: Vector3Like, radius: number, layers?: Layers): Entity[];
  /** The nearest other active object with a tag. It searches the scene, so do not call it every tick. */
  findNearest(tag: string): Entity | undefined;
  /** Whether no wall hides the entity from the middle of this NPC's body. Other characters hide nothing. */
  hasClearLineTo(entity: Entity, layers?: Layers): boolean;
  /** What it thinks of an entity, which by default follows from their teams. */
  attitudeTo(entity: Entity): Attitude;
  /** Changes what this NPC thinks of a team or of one entity. `undefined` goes back to the default. */
  setAttitude(toward: string | Entity, attitude: Attitude | undefined): void;
  /** Where an entity last was, or anything at all, by the newest sighting, noise or message. */
  lastKnown(entity?: Entity): Lead | undefined;
  /** Tells it where something is, such as an attacker. That becomes its lead, and vision is fully aware of an entity. */
  alertTo(place: Place): void;
  /**
   * Chooses whom to fight, keeps that in `target`, and returns it; or returns undefined if the target has gone and
   * nobody is in sight. It keeps the target unless another is clearly better. Call it on every tick of a fight, and
   * on entry with the event, whose `entity` becomes the target unless a fight is going on.
   */
  chooseTarget(event?: { readonly type: unknown; readonly payload?: unknown }): Entity | undefined;
  /** The other NPCs of a group, by default this one's, within `radius` metres, nearest first. */
  neighbors(radius: number, group?: string): Entity[];
  /** Makes a noise that others can hear on their next tick, up to `range` metres away. */
  makeNoise(range: number, options?: MakeNoiseOptions): void;
  /** The data that all NPCs share under this blackboard and key. NPCs ticked later see a change at once. */
  shared<T extends object>(blackboard: Blackboard<T>, key?: string): T;
}
