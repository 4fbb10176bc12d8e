import { flatGraph } from "../../machine/flat-graph.js";
import type { GraphNode, MachineGraph } from "../../machine/graph.js";
import type { NpcTrace } from "../../npc/core.js";
import type { SpaceName } from "../../npc/space/space.js";
import type { ParamManifest } from "../../wire/manifest.js";

// Each message is JSON that begins with its `is`, so that a host can tell them apart without parsing.
// NPCs are named by handle. Places are x and z in metres, angles are degrees, and times are seconds.
// In all that concerns an NPC in 2D, such as its pose, gizmos and path, "z" holds the world's y.

/** NPCs beyond this many, in the order of spawning, are only counted. */
export const MAX_NPCS = 5000;

/** A machine whose trees have more nodes than this is not drawn, and its results are not sent. */
export const MAX_NODES = 1000;

/** The letter for each status of a node, in `results`. */
export const STATUS_LETTERS = { idle: "i", running: "r", success: "s", failure: "f", aborted: "a" } as const;

/** The options of a machine's utility selectors, in the order of `scores`. */
export function optionsOf(graph: MachineGraph): GraphNode[] {
  const { nodes } = flatGraph(graph);
  const selectors = new Set(nodes.filter(({ kind }) => kind === "utility").map(({ id }) => id));
  return nodes.filter(({ parent }) => selectors.has(parent));
}

/** Pauses the game when an NPC of this type enters the state: any of them, or the one named. */
export interface Breakpoint {
  readonly type: string;
  readonly state: string;
  readonly npc?: string;
}

/** Whether a breakpoint's state is among these, which are given by name or by path. */
export function includesState(states: readonly string[], state: string): boolean {
  return states.some((each) => each === state || each.endsWith(`.${state}`));
}

/** What a breakpoint calls a node of a tree. */
export function nameOfNode({ id, name = id }: GraphNode): string {
  return name;
}

/** What the viewers want to see. */
export interface Watch {
  readonly is: "watch";
  readonly selected: readonly number[];
  readonly breakpoints: readonly Breakpoint[];
  /** The least time between two samples. */
  readonly every?: number;
}

/** A change to an NPC. `text` is what the user typed. */
export interface Edit {
  readonly is: "send" | "param";
  readonly id: number;
  readonly name: string;
  readonly text: string;
}

/** "look" asks for a sample at once. "refresh" asks for everything to be sent again. */
export type ToScript = Watch | Edit | { readonly is: "unwatch" | "look" | "refresh" };

/** An NPC type and its machine's graph. A type whose NPCs have different machines is sent once for each. */
export interface NpcTypeInfo {
  readonly type: string;
  /** Left out for 3D. */
  readonly space?: SpaceName;
  readonly graph: MachineGraph;
  readonly events: readonly string[];
  /** Its own events that declare their payload, or that they have none. */
  readonly declaredPayloads?: readonly { readonly name: string; readonly payload?: ParamManifest }[];
  readonly params: readonly Omit<ParamManifest, "default">[];
  /** The sensors of its shape and its states, named as "eyes" or "Patrol.nose". */
  readonly sensors: readonly (readonly [name: string, kind: string])[];
}

/** An NPC's active states. `kind` is an index into all the `kinds` sent since the last full {@link Changes}. */
export interface NpcStatus {
  readonly id: number;
  readonly name: string;
  readonly kind: number;
  readonly active: readonly string[];
  readonly fault?: string;
}

/** The result of an {@link Edit}. */
export interface EditResult {
  readonly kind: "edit" | "problem";
  readonly text: string;
}

/** What keeps a transition from being taken, for as long as it does. */
export type Wait = Extract<NpcTrace, { kind: "refused" | "coolingDown" | "holding" | "withheld" }>;

/** What can happen to an NPC. An event that no transition took may still have gone to the `onEvent` of some states. */
export type Note =
  | Exclude<NpcTrace, { kind: "ignored" | "visited" }>
  | (Extract<NpcTrace, { kind: "ignored" }> & { readonly seenBy: readonly string[] })
  | EditResult;

/** Something that happened to an NPC: in this frame, or else at each of these times. */
export interface TraceNote {
  readonly id: number;
  readonly what: Note;
  readonly times?: readonly number[];
}

export type Row = readonly [name: string, value: string];

/** A group of an NPC's values. Params are written as an {@link Edit} takes them. */
export type ValueGroup = "fields" | "senses" | "memory" | "inputs" | "params" | "claims" | "actions";

/** `y` is there once any NPC is in 2D. */
export type Noise = readonly [x: number, z: number, range: number, kind: string, y?: number];

/**
 * A position that a search has considered. `verdict` is true if it passed every test, false if the search ended before
 * that was known, or an index into the search's `rejectedBy`.
 */
export type Candidate = readonly [x: number, z: number, score: number, verdict: boolean | number];

/** A search for a position that has ended. */
export interface PositionChoice {
  readonly candidates: readonly Candidate[];
  /** The names of the tests that have rejected any. */
  readonly rejectedBy: readonly string[];
  /** An index into `candidates`, or -1. */
  readonly chosen: number;
}

/** What has changed. It is never dropped. When `full`, it lists every NPC that there is. */
export interface Changes {
  readonly is: "news";
  readonly time: number;
  full?: boolean;
  kinds?: NpcTypeInfo[];
  npcs?: NpcStatus[];
  gone?: number[];
  /** The states that each NPC has entered in this frame, also those that it has left again. */
  entered?: (readonly [id: number, states: readonly string[]])[];
  notes?: TraceNote[];
  /** All that an NPC is waiting for, from now on. */
  waits?: (readonly [id: number, waits: readonly Wait[]])[];
  values?: (readonly [id: number, part: ValueGroup, rows: readonly Row[]])[];
  /**
   * A letter for each node of an NPC's trees, in the order of `flatGraph`. It is a capital if the node has just
   * started. Idle nodes at the end are left out.
   */
  results?: (readonly [id: number, letters: string])[];
  /** The score of each option. Null is one that has not been scored yet. */
  scores?: (readonly [id: number, scores: readonly (number | null)[]])[];
  searches?: (readonly [id: number, search: PositionChoice])[];
  noises?: Noise[];
}

/** What to draw round an NPC. */
export type Gizmo =
  | readonly [kind: "cone", range: number, angle: number, awareness: number]
  | readonly [kind: "ring", range: number]
  /** The corners on the way to its goal, if scripts know them: x, z, x, z and so on. */
  | readonly [kind: "route", ...corners: number[]]
  /** In side view, how far the centre of its body is above its pivot. */
  | readonly [kind: "centre", height: number]
  | readonly [kind: "ray" | "hit", x: number, z: number, toX: number, toZ: number]
  | readonly [kind: "goal" | "unreachable" | "sees" | "lastKnown" | "claimed", x: number, z: number]
  /** A slot that it holds, by the name of the marked place. */
  | readonly [kind: "slot", place: string, index: number];

/** Something that is not an NPC, such as the player. */
export interface MapObject {
  readonly name: string;
  readonly x: number;
  readonly z: number;
  /** Only in a game that has NPCs in 2D. It is that of the object's centre, if the host knows it. */
  readonly y?: number;
  /** "stale" is where scripts last knew it to be. */
  readonly look: "body" | "stale" | "marker";
}

/** The corners that an NPC's path has left: x, z, x, z and so on. */
export type PathCorners = readonly [id: number, corners: readonly number[]];

/** A 2D solid that moves, such as a lift, by its name. Each outline is x, y, x, y and so on. */
export type MovingSolid = readonly [name: string, outlines: readonly (readonly number[])[]];

/** Where everything is. It stands alone, so it may be dropped. */
export interface Sample {
  readonly is: "sample";
  readonly time: number;
  /** Handle, x, z and yaw for each NPC. */
  readonly poses: readonly number[];
  readonly marks: readonly (readonly [id: number, marks: readonly Gizmo[]])[];
  readonly figures: readonly MapObject[];
  /** Only a host knows these. */
  routes?: readonly PathCorners[];
  moving?: readonly MovingSolid[];
  /** Game seconds since day 0 began, if a script uses the game clock. */
  clock?: number;
  /** How many NPCs are left out. */
  readonly beyond: number;
}

/** A breakpoint was reached, and the host should pause. */
export interface Break {
  readonly is: "break";
  readonly id: number;
  readonly state: string;
}

/**
 * A param that an {@link Edit} has set. The host sets it too, since a reload takes every param from the host.
 * The value is in flat lists, which Unity's JsonUtility can read: a boolean is 0 or 1, and an entity its handle.
 */
export interface ParamSet {
  readonly is: "paramSet";
  readonly id: number;
  readonly name: string;
  readonly form: "default" | "number" | "boolean" | "vector" | "entity" | "text" | "texts" | "words";
  readonly numbers: readonly number[];
  readonly texts: readonly string[];
}

export type FromScript = Changes | Sample | Break | ParamSet;

/** Nothing for a message that is malformed, which must not stop the game. */
export function readToScript(text: string): ToScript | undefined {
  try {
    const message: ToScript = JSON.parse(text);
    if (message.is === "watch") {
      const breakpoints = message.breakpoints.map(({ type, state, npc }) => ({ type, state, npc }));
      return { ...message, selected: [...message.selected], breakpoints };
    }
    if (message.is !== "send" && message.is !== "param") return message;
    return Number.isInteger(message.id) &&
      typeof message.name === "string" &&
      typeof message.text === "string"
      ? message
      : undefined;
  } catch {
    return undefined;
  }
}
