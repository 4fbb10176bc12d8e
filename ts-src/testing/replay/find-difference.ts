import { LogLevel } from "../../wire/codes.js";
import type { CommandRecord } from "../../wire/record-codec.js";
import { RECENT_ENTRIES } from "../host/timeline.js";
import type { Comparer } from "./compare.js";
import type { NpcTracker } from "./npc-tracker.js";
import type { UnansweredQuery } from "./replay-host.js";
import type { Difference, PlainRecord, TickTime } from "./result.js";

/** Names the one difference in a frame that best explains the others. Call it before `tracker.addFrame`. */
export function findDifference(
  at: TickTime,
  tracker: NpcTracker,
  comparer: Comparer,
  [recorded, replayed]: readonly (readonly CommandRecord[])[],
  unanswered: UnansweredQuery | undefined,
): Difference | undefined {
  const toPlainData = (record: object | undefined): PlainRecord | null => {
    if (!record) return null;
    const { npc: _, ...fields } = record as Record<string, unknown>;
    if (typeof fields.entity === "number")
      fields.entity = tracker.runtime.scene.entities.find(fields.entity)?.name;
    return tracker.toPlainData(fields) as PlainRecord;
  };
  const difference = (kind: Difference["kind"], id: number, was?: object, is?: object): Difference => {
    const { name = "", core = undefined, states = [], timeline = undefined } = id ? tracker.tracked(id) : {};
    const who = { npc: name, id, type: core?.type.name ?? "", states };
    return {
      ...at,
      kind,
      ...who,
      recorded: toPlainData(was),
      replayed: toPlainData(is),
      timeline: timeline?.entries.slice(-RECENT_ENTRIES) ?? [],
    };
  };
  const restored = (reply: readonly CommandRecord[]): boolean => reply.some(({ is }) => is === "Restored");
  if (restored(recorded) !== restored(replayed)) {
    const outcome = (reply: readonly CommandRecord[]) =>
      reply.find(({ is }) => is === "Refused") ?? { is: "Restored" };
    return difference("command", 0, outcome(recorded), outcome(replayed));
  }
  const mismatches = comparer.mismatches(recorded, replayed);
  const own = unanswered && mismatches.find(({ npc }) => npc === unanswered.npc);
  // A query from a state that the recorded NPC never entered is an effect, not the cause.
  const ownKind = (own?.replayed ?? own?.recorded)?.is;
  const stateChange = ownKind === "Entered" || ownKind === "Exited" ? own : undefined;
  const queryIsEffect =
    unanswered && stateChange && String(unanswered.states) !== String(tracker.tracked(unanswered.npc).states);
  if (unanswered && !queryIsEffect)
    return difference("query", unanswered.npc, stateChange?.recorded, unanswered.query);
  const first = own ?? mismatches[0];
  if (!first) return undefined;
  if (first.recorded?.is !== "Halt") return difference("command", first.npc, first.recorded, first.replayed);
  const log = recorded.find(
    (each) => each.is === "Log" && each.npc === first.npc && each.level === LogLevel.Error,
  );
  const error = log?.is === "Log" ? { error: log.message.split("\n")[0] } : {};
  return difference("command", first.npc, { ...first.recorded, ...error }, first.replayed);
}
