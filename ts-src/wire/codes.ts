/** Raised once for each release in which a record is added or changed. `Hello`, `Welcome` and the record header never change. */
export const WIRE_VERSION = 2;

/** A record's first word is its code, plus its length in words shifted left by this. */
export const LENGTH_SHIFT = 8;

/** In every direction, the record `{ id: int, text }` that gives a name its number before its first use. */
export const NAME_RECORD = 0;

/** A handle is an index in its low bits, and above them a generation from 1 to `LAST_GENERATION`. 0 is none. */
export const INDEX_BITS = 20;
export const LAST_GENERATION = 1023;

/** How deep lists and records may nest in a value. */
export const MAX_VALUE_DEPTH = 32;

/** The name of the `Value` that carries the team which the game has given an entity. No input can have this name. */
export const TEAM_INPUT = ".team";

/** The name of the `Value` that carries the type of an NPC which another host runs, or has run since it was enabled. */
export const REMOTE_INPUT = ".remote";

/** The game clock stays below this many days. */
export const MAX_CLOCK_DAYS = 1_000_000_000;

/** A path from the game's pathfinder has this many corners at most. */
export const MAX_PATH_CORNERS = 10_000;

/** The first word of a value. */
export enum ValueKind {
  Nothing,
  False,
  True,
  /** A float64, low word first. */
  Number,
  /** A length, then UTF-16 code units, two to a word, the first in the low half. */
  Text,
  Vector,
  Entity,
  /** A count, then the values. */
  List,
  /** A count, then a name and a value for each field. */
  Record,
  /** Two names: its id, and its name in the project. */
  Asset,
  /**
   * The wrap modes before and after, and a count of floats. Each key has six: time, value, two tangents, and two
   * weights, which are -1 where there is none.
   */
  Curve,
}

export enum Phase {
  FixedUpdate,
  Update,
}

/** The space that an NPC type lives in. wire/layouts.ts says what that changes. */
export enum SpaceKind {
  ThreeD,
  TopDown,
  SideView,
}

/** Flags: the components on an NPC's GameObject. */
export enum Parts {
  /** For a 2D type, a Rigidbody2D. */
  Rigidbody = 1,
  CharacterController = 2,
  NavMeshAgent = 4,
  Animator = 8,
  /** The game's own pathfinder, which takes the place of the navmesh for this NPC. */
  Pathfinder = 16,
  /** A body or a collider of the physics that its type's space does not use, and none of the physics that it does. */
  OtherPhysics = 32,
}

/** How much of an entity the host reports. Each level includes the one before. */
export enum Detail {
  None,
  /** Whether it is active, and its position. */
  Position,
  /** Also its rotation and velocity. */
  Motion,
}

export enum PathStatus {
  Pending,
  Complete,
  Partial,
  Invalid,
  OffMesh,
}

/** How an off-mesh link was made. */
export enum LinkKind {
  /** Placed by hand, as a NavMeshLink or an OffMeshLink. */
  Manual,
  /** Made by the bake. */
  DropDown,
  JumpAcross,
}

/** Who moves the body. */
export enum Driver {
  Script,
  RootMotion,
  Game,
}

export enum AnimatorWrite {
  Float,
  Integer,
  Bool,
  Trigger,
  ResetTrigger,
}

export enum LogLevel {
  Info,
  Warning,
  Error,
}
