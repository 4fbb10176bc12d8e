import { LogLevel } from "../../wire/codes.js";
import type { CommandRecord } from "../../wire/records.js";
import { RECENT } from "../host/journal.js";
import type { Cast } from "./cast.js";
import type { Comparer } from "./compare.js";
import type { Miss } from "./player.js";
import type { Difference, Moment, PlainRecord } from "./result.js";

/** Names the one difference in a frame that best explains the others. Call it before the cast notes the frame. */
export function judge(
  at: Moment,
  cast: Cast,
  comparer: Comparer,
  [recorded, replayed]: readonly (readonly CommandRecord[])[],
  miss: Miss | undefined,
): Difference | undefined {
  const plain = (record: object | undefined): PlainRecord | null => {
    if (!record) return null;
    const { npc: _, ...fields } = record as Record<string, unknown>;
    if (typeof fields.entity === "number") fields.entity = cast.runtime.scene.entity(fields.entity)?.name;
    return cast.plain(fields) as PlainRecord;
  };
  const differ = (kind: Difference["kind"], id: number, was?: object, is?: object): Difference => {
    const { name = "", core = undefined, states = [], timeline = undefined } = id ? cast.member(id) : {};
    const who = { npc: name, id, type: core?.type.name ?? "", states };
    return {
      ...at,
      kind,
      ...who,
      recorded: plain(was),
      replayed: plain(is),
      timeline: timeline?.entries.slice(-RECENT) ?? [],
    };
  };
  const restored = (reply: readonly CommandRecord[]): boolean => reply.some(({ is }) => is === "Restored");
  if (restored(recorded) !== restored(replayed)) {
    const outcome = (reply: readonly CommandRecord[]) =>
      reply.find(({ is }) => is === "Refused") ?? { is: "Restored" };
    return differ("command", 0, outcome(recorded), outcome(replayed));
  }
  const mismatches = comparer.mismatches(recorded, replayed);
  const own = miss && mismatches.find(({ npc }) => npc === miss.npc);
  // A query from a state that the recorded NPC never entered is an effect, not the cause.
  const ownKind = (own?.replayed ?? own?.recorded)?.is;
  const moved = ownKind === "Entered" || ownKind === "Exited" ? own : undefined;
  const effect = miss && moved && String(miss.states) !== String(cast.member(miss.npc).states);
  if (miss && !effect) return differ("query", miss.npc, moved?.recorded, miss.query);
  const first = own ?? mismatches[0];
  if (!first) return undefined;
  if (first.recorded?.is !== "Halt") return differ("command", first.npc, first.recorded, first.replayed);
  const log = recorded.find(
    (each) => each.is === "Log" && each.npc === first.npc && each.level === LogLevel.Error,
  );
  const error = log?.is === "Log" ? { error: log.message.split("\n")[0] } : {};
  return differ("command", first.npc, { ...first.recorded, ...error }, first.replayed);
}
