import type { CommandRecord } from "../../wire/record-codec.js";

/**
 * - "bookkeeping" is no decision of an NPC, so a replay does not compare it.
 * - "notification" is delivered to the game's handlers.
 * - "action" starts or cancels an action of the game's.
 * - "body" drives an NPC's body, agent or animator. A mock lists these in `commands`.
 * - "ticking" decides when the host ticks an NPC, and which sensors it samples first.
 */
type Group = "bookkeeping" | "notification" | "action" | "body" | "ticking";

/** A new command does not compile until it has a group here, and a case in that group's switch. */
const GROUPS = {
  Welcome: "bookkeeping",
  Log: "bookkeeping",
  Watch: "bookkeeping",
  ReportPoses: "bookkeeping",
  Saved: "bookkeeping",
  Restored: "bookkeeping",
  Refused: "bookkeeping",
  Recording: "bookkeeping",
  Studio: "bookkeeping",
  SetClock: "bookkeeping",
  Shared: "bookkeeping",
  Entered: "notification",
  Exited: "notification",
  Emit: "notification",
  StartAction: "action",
  CancelAction: "action",
  Move: "body",
  Turn: "body",
  Impulse: "body",
  Launch: "body",
  Teleport: "body",
  Velocity: "body",
  Cross: "body",
  EndCross: "body",
  Control: "body",
  Agent: "body",
  GoTo: "body",
  StopPath: "body",
  FindPath: "body",
  Animate: "body",
  CrossFade: "body",
  Ray: "ticking",
  Scan: "ticking",
  Track: "ticking",
  Contacts: "ticking",
  StopSensor: "ticking",
  Rest: "ticking",
  Wake: "ticking",
  Wait: "ticking",
  WaitOnPose: "ticking",
  WaitOnPath: "ticking",
  WaitOnDistance: "ticking",
  WaitOnEntity: "ticking",
  WaitOnClock: "ticking",
  Halt: "ticking",
} as const satisfies Record<CommandRecord["is"], Group>;

/** The commands of these names. */
export type CommandOf<Name extends CommandRecord["is"]> = Extract<CommandRecord, { is: Name }>;

/** The commands of these groups. */
export type CommandIn<G extends Group> = CommandOf<
  { [Name in keyof typeof GROUPS]: (typeof GROUPS)[Name] extends G ? Name : never }[keyof typeof GROUPS]
>;

export function isInGroup<G extends Group>(command: CommandRecord, group: G): command is CommandIn<G> {
  return GROUPS[command.is] === group;
}
