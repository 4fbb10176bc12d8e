import type { Breakpoint, Edit, FromScript, PathCorners } from "../../runtime/studio/messages.js";
import type { Payloads } from "./payloads/payload-type.js";

/** A live game's oldest history is dropped beyond this many seconds, or this many characters of messages. */
export const LIMITS = { seconds: 600, characters: 48_000_000 };

/** What the page is looking at. */
export interface Status {
  readonly is: "status";
  /** A "recording" and a "run" are over, and arrive whole. */
  readonly source: "unity" | "scenario" | "recording" | "run";
  readonly name: string;
  /** When this changes, the page's history starts again. */
  readonly run: string;
  /** Unity alone can be "away" or "editing". */
  readonly game: "away" | "editing" | "playing" | "paused";
  /** How long a scenario is meant to last. */
  readonly seconds?: number;
  readonly breakpoints: readonly Breakpoint[];
  /** What is wrong with the files as they are saved. Only another save ends these. */
  readonly errors: readonly string[];
  /** Why the game refused the new code, or could not go on. These end with the run. */
  readonly runErrors: readonly string[];
  /** What the code has thrown outside a tick, in a timer or a promise. New code ends these. */
  readonly strayErrors: readonly string[];
  /** How many times errors have been reported, so that a page shows the same ones again after another save. */
  readonly failures: number;
  /** Type errors, which stop nothing. */
  readonly warnings: readonly string[];
  readonly verdict?: Verdict;
  /** The moment and the NPC that a saved run opens at, and why. */
  readonly opensAt?: { readonly time: number; readonly npc: string; readonly text: string };
}

/** How today's code compares with a recording. */
export interface Verdict {
  /** The first difference. `id` is its NPC's, or 0 if it has none. */
  readonly difference?: { readonly time: number; readonly id: number };
  readonly cutShort: boolean;
  /** All that the replay found, in words. */
  readonly report: string;
}

/** New code has taken the NPCs over. Each note is a way in which they could not carry on as they were. */
export interface Reloaded {
  readonly is: "reloaded";
  readonly notes: readonly string[];
}

/** The level, as the Unity editor and `levelMessage` send it. Its own members are the 3D scenery, from above. */
export interface LevelMessage extends LevelView {
  readonly is: "level";
  /** The 2D scenery, with the world's y in place of z. */
  readonly level2d?: LevelView;
}

/** The scenery of one plane. An outline is x, z, x, z and so on, and so is each triangle of the navmesh. */
export interface LevelView {
  readonly solids: readonly {
    /** A "platform" is one-way, and hides nothing. */
    readonly kind: "floor" | "wall" | "trigger" | "platform";
    readonly outline: readonly number[];
    /** In a 2D scenario, what a sample calls it if it moves. */
    readonly name?: string;
    /** True for a chain of edges, whose ends do not join. */
    readonly open?: boolean;
    /** True for a hole in another outline. */
    readonly hole?: boolean;
  }[];
  readonly navmesh: readonly number[];
  /** The outline of each area that costs more. */
  readonly areas?: readonly (readonly number[])[];
  /** Open lines, which draw the off-mesh links as arrows. */
  readonly links?: readonly (readonly number[])[];
  /** The marked places. Each slot is x and z, and then the x and z of the way to face. */
  readonly places?: readonly {
    readonly name: string;
    readonly kind: string;
    readonly slots: readonly number[];
  }[];
}

export type ToPage =
  | FromScript
  | Status
  | LevelMessage
  | { readonly is: "routes"; readonly routes: readonly PathCorners[] }
  | Reloaded
  | { readonly is: "payloads"; readonly payloads: Payloads }
  /** The scenario has run for as long as it was meant to. */
  | { readonly is: "over" }
  /** The past of the run has all been sent. It ends what a page gets on joining, and each replay of a recording. */
  | { readonly is: "caughtUp" }
  | { readonly is: "notice"; readonly text: string };

export const CAUGHT_UP = JSON.stringify({ is: "caughtUp" });

/** What the page asks of whatever runs the game. */
export type Control =
  | { readonly is: "pause" | "play" | "step" | "restart" }
  /** In 2D, `z` holds the world's y. */
  | { readonly is: "move"; readonly name: string; readonly x: number; readonly z: number };

export type FromPage =
  | Control
  | Edit
  | { readonly is: "select"; readonly id: number }
  | { readonly is: "breakpoints"; readonly breakpoints: readonly Breakpoint[] };

/** A source's status before it has reported anything. */
export function firstStatus(source: Status["source"], name: string): Status {
  const game = source === "unity" ? "away" : "playing";
  const problems = { errors: [], runErrors: [], strayErrors: [], failures: 0, warnings: [] };
  return { is: "status", source, name, run: "", game, breakpoints: [], ...problems };
}

/** Tells what a message is from its first characters. */
export function isMessage(text: string, is: ToPage["is"] | "editor" | "failed"): boolean {
  return text.startsWith(`{"is":"${is}"`);
}
