import type { NpcActor } from "../host/npc-actor.js";
import { type Triple, toTriple } from "../host/point.js";
import { nameStates } from "../host/timeline.js";

/**
 * "error" includes an endless loop. "fall" is leaving the level. "wait" is one that nothing can end, "failure" one that
 * nothing handles, and "claim" one that is never released. "future" is a future that a load or a reload changes.
 */
export type FindingKind =
  "error" | "stuck" | "fall" | "flicker" | "wait" | "failure" | "claim" | "future" | "rule";

/** A bug that showed in one run. */
export interface Finding {
  /** Which check found it. */
  readonly kind: FindingKind;
  /** The same for findings that have one cause. */
  readonly cause: string;
  /** What went wrong, in one sentence. */
  readonly message: string;
  /** What to look at, or a script error's stack trace. */
  readonly details: string;
  /** The NPC's name. */
  readonly npc: string;
  /** The name of the NPC's type. */
  readonly type: string;
  /** The states that the NPC was in, such as "Attack + LookAt". */
  readonly state: string;
  /** When it began, in seconds into the run. */
  readonly time: number;
  /** When it was certain, in seconds into the run. */
  readonly certainAt: number;
  /** Where the NPC was. */
  readonly position: Triple;
}

/** What a check knows of a finding. The rest comes from the NPC as it is now. */
export interface Sighting extends Partial<Pick<Finding, "time" | "certainAt" | "position" | "details">> {
  readonly kind: FindingKind;
  /** The words that follow the NPC's name. */
  readonly text: string;
  readonly states?: readonly string[];
  /** What tells it from others of its kind and type. By default, the states. */
  readonly key?: string;
}

export function findingOf(
  npc: NpcActor,
  { kind, text, states = npc.states, key, ...known }: Sighting,
): Finding {
  const { name, type, host } = npc;
  const state = kind === "flicker" ? states.join(" or ") : nameStates(states);
  return {
    kind,
    cause: `${kind} ${type.name} ${key ?? state}`,
    message: `${type.name}${name === type.name ? "" : ` "${name}"`} ${text}`,
    details: "",
    npc: name,
    type: type.name,
    state,
    time: host.time,
    certainAt: host.time,
    position: toTriple(npc.pose.position),
    ...known,
  };
}
