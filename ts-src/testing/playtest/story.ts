import { didYouMean } from "../../machine/suggest.js";
import type { Triple } from "../host/point.js";

/** What a bot does with a player, until its next move. Speeds are in m/s, and distances in metres. */
export type BotMove = {
  /** The name of the actor that the bot plays. */
  readonly player: string;
} & (
  | { readonly do: "roam" | "standInDoorway"; readonly to: Triple; readonly speed: number }
  | {
      readonly do: "approach" | "circle";
      readonly npc: string;
      readonly distance: number;
      readonly speed: number;
    }
  | { readonly do: "run" | "hide" | "standOnGoal"; readonly npc: string; readonly speed: number }
  | { readonly do: "goOutOfReach"; readonly to: Triple; readonly speed: number }
  | { readonly do: "climb"; readonly height: number }
  | { readonly do: "stand" }
  | { readonly do: "vanish"; readonly seconds: number }
  | { readonly do: "makeNoise"; readonly range: number }
);

/** What the game does. In a payload or a value, an actor is its name and a vector is `[x, y, z]`. */
export type GameMove =
  | { readonly do: "send"; readonly npc: string; readonly event: string; readonly payload?: unknown }
  | { readonly do: "setInput"; readonly npc: string; readonly input: string; readonly value?: unknown }
  | { readonly do: "failAction"; readonly npc: string }
  | { readonly do: "disable"; readonly npc: string; readonly seconds: number }
  | { readonly do: "saveAndLoad" | "reload" }
  | { readonly do: "rewind"; readonly seconds: number }
  | { readonly do: "skipHours"; readonly hours: number }
  | { readonly do: "own"; readonly name: string; readonly seed: number };

/** One thing that a playtest does. Players and NPCs are given by name. */
export type Move = {
  /** When, in seconds into the run. */
  readonly at: number;
} & (BotMove | GameMove);

/** The kinds of move, which a scenario can leave out. */
export type MoveKind = Move["do"];

/** One run of a playtest, as plain data. The same story always plays the same way. */
export interface Story {
  /** Seeds the NPCs' random numbers. */
  readonly seed: number;
  /** How much game time it lasts. */
  readonly seconds: number;
  /** In the order of their times. */
  readonly moves: readonly Move[];
}

type Wording = { readonly [Kind in MoveKind]: (move: Move & { readonly do: Kind }) => string };

const WORDING: Wording = {
  roam: ({ player, to, speed }) => `${player} roams, first to ${describePoint(to)}, at ${speed} m/s`,
  approach: ({ player, npc, distance, speed }) =>
    `${player} comes within ${distance} m of ${npc}, at ${speed} m/s`,
  circle: ({ player, npc, distance, speed }) => `${player} circles ${npc} at ${distance} m and ${speed} m/s`,
  run: ({ player, npc, speed }) => `${player} runs from ${npc} at ${speed} m/s`,
  hide: ({ player, npc }) => `${player} hides from ${npc}`,
  standInDoorway: ({ player, to }) => `${player} goes to stand in the doorway at ${describePoint(to)}`,
  standOnGoal: ({ player, npc }) => `${player} goes to stand where ${npc} is going`,
  goOutOfReach: ({ player, to }) => `${player} goes out of reach, to ${describePoint(to)}`,
  climb: ({ player, height }) => `${player} climbs ${height} m up where it stands`,
  stand: ({ player }) => `${player} stands still`,
  vanish: ({ player, seconds }) => `${player} vanishes for ${seconds} s`,
  makeNoise: ({ player, range }) => `${player} makes a noise that carries ${range} m`,
  send: ({ npc, event, payload }) =>
    `${npc} is sent ${event}${payload === undefined ? "" : ` ${JSON.stringify(payload)}`}`,
  setInput: ({ npc, input, value }) => `The input ${input} of ${npc} is set to ${JSON.stringify(value)}`,
  failAction: ({ npc }) => `The game fails the action that ${npc} waits for`,
  disable: ({ npc, seconds }) => `${npc} is disabled for ${seconds} s`,
  saveAndLoad: () => "The game is saved, and loaded at once",
  reload: () => "The code is reloaded",
  rewind: ({ seconds }) => `The game is saved, and that save is loaded ${seconds} s later`,
  skipHours: ({ hours }) => `The game clock skips ${hours} h`,
  own: ({ name }) => name,
};

export const MOVE_KINDS = Object.keys(WORDING) as MoveKind[];

export const describeMove = (move: Move): string => (WORDING[move.do] as (move: Move) => string)(move);

/** Such as "(1.5, 0, -3)". */
export const describePoint = (point: Triple): string =>
  `(${point.map((part) => Math.round(part * 10) / 10 + 0).join(", ")})`;

export const isBotMove = (move: Move): move is Move & BotMove => "player" in move;

/** Whether the future should be the same with this move as without it. */
export const changesNothing = (move: Move): boolean => move.do === "saveAndLoad" || move.do === "reload";

export function checkMoveKind(kind: unknown, where: string): void {
  if (MOVE_KINDS.includes(kind as MoveKind)) return;
  throw new Error(
    `${where} has "${kind}", which is not a kind of move.${didYouMean(String(kind), MOVE_KINDS)}`,
  );
}
