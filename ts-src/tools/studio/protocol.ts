import type { Breakpoint, Edit, FromScript, PathCorners } from "../../runtime/studio/messages.js";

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
  /** Why the last save did not take effect. */
  readonly errors: readonly string[];
  /** Type errors, which stop nothing. */
  readonly warnings: readonly string[];
  /** How a replay differs from its recording, or that the recording was cut short. */
  readonly verdict?: string;
}

/**
 * The level from above, as the Unity editor and `levelMessage` send it. An outline is x, z, x, z and so on, and
 * so is each triangle of the navmesh.
 */
export interface LevelMessage {
  readonly is: "level";
  readonly solids: readonly {
    readonly kind: "floor" | "wall" | "trigger";
    readonly outline: readonly number[];
  }[];
  readonly navmesh: readonly number[];
  /** The outline of each area that costs more. */
  readonly areas?: readonly (readonly number[])[];
  /** Open lines, which draw the off-mesh links as arrows. */
  readonly links?: readonly (readonly number[])[];
}

export type ToPage =
  | FromScript
  | Status
  | LevelMessage
  | { readonly is: "routes"; readonly routes: readonly PathCorners[] }
  | { readonly is: "notice"; readonly text: string };

/** What the page asks of whatever runs the game. */
export type Control =
  | { readonly is: "pause" | "play" | "step" | "restart" }
  | { readonly is: "move"; readonly name: string; readonly x: number; readonly z: number };

export type FromPage =
  | Control
  | Edit
  | { readonly is: "select"; readonly id: number }
  | { readonly is: "breakpoints"; readonly breakpoints: readonly Breakpoint[] };

/** A source's status before it has reported anything. */
export function firstStatus(source: Status["source"], name: string): Status {
  const game = source === "unity" ? "away" : "playing";
  return { is: "status", source, name, run: "", game, breakpoints: [], errors: [], warnings: [] };
}

/** Tells what a message is from its first characters. */
export function isMessage(text: string, is: ToPage["is"] | "editor"): boolean {
  return text.startsWith(`{"is":"${is}"`);
}
