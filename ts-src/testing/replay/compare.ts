import type { QuaternionLike } from "../../math/quaternion.js";
import type { RecordTable } from "../../wire/layouts.js";
import type { CommandRecord } from "../../wire/record-codec.js";
import { isInGroup } from "../host/commands.js";
import { Handle } from "./exchanges.js";

const APPROXIMATE_KINDS = new Set(["float", "vector", "rotation", "value"]);
/** When an NPC has several differences, one in these commands is reported, since it explains the others. */
const STATE_COMMANDS = ["Halt", "Entered", "Exited"];

type AnyRecord = { readonly is: string };

/** Two commands in the same place of an NPC's list. One may be missing. */
export interface Mismatch {
  readonly npc: number;
  readonly recorded: CommandRecord | undefined;
  readonly replayed: CommandRecord | undefined;
}

/** Compares the fields that the recording's wire had. */
export function sameRecord(table: RecordTable, a: AnyRecord, b: AnyRecord, tolerance: number): boolean {
  if (a.is !== b.is) return false;
  const layout = table[a.is][1];
  for (const field in layout) {
    const allowedError = APPROXIMATE_KINDS.has(layout[field]) ? tolerance : 0;
    if (!sameValue(Reflect.get(a, field), Reflect.get(b, field), allowedError) && field in b) return false;
  }
  return true;
}

function sameValue(a: unknown, b: unknown, tolerance: number): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a === "number" && typeof b === "number") return tolerance > 0 && Math.abs(a - b) <= tolerance;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  if (Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
  const fields = Object.keys(a);
  const allowedError = a instanceof Handle ? 0 : tolerance;
  return (
    fields.length === Object.keys(b).length &&
    fields.every(
      (key) => Object.hasOwn(b, key) && sameValue(Reflect.get(a, key), Reflect.get(b, key), allowedError),
    )
  );
}

/** Compares replies. A kind of command that the recording's wire lacked is left out. */
export class Comparer {
  constructor(
    private readonly table: RecordTable,
    private readonly tolerance: number,
    private readonly rotationOf: (npc: number) => QuaternionLike | undefined,
  ) {}

  /** One for each NPC whose commands differ, in the order of ticking as far as the replies show it. */
  mismatches(recorded: readonly CommandRecord[], replayed: readonly CommandRecord[]): Mismatch[] {
    const sides = [recorded, replayed].map((reply) =>
      reply.filter((command) => !isInGroup(command, "bookkeeping") && Object.hasOwn(this.table, command.is)),
    );
    if (!this.firstOf(0, sides[0], sides[1])) return [];
    const byNpc = new Map<number, CommandRecord[][]>();
    sides.forEach((side, which) => {
      for (const command of side) {
        const npc = "npc" in command ? command.npc : 0;
        const lists = byNpc.get(npc) ?? [[], []];
        byNpc.set(npc, lists);
        lists[which].push(command);
      }
    });
    return [...byNpc].flatMap(([npc, lists]) => this.mostSignificant(npc, lists) ?? []);
  }

  private mostSignificant(npc: number, lists: CommandRecord[][]): Mismatch | undefined {
    const among = (wanted: (command: CommandRecord) => boolean): Mismatch | undefined =>
      this.firstOf(npc, lists[0].filter(wanted), lists[1].filter(wanted));
    // A tiny turn is not sent, so rounding alone can make one side send a `Turn` and the other not.
    const onlyOneTurns = this.tolerance > 0 && lists.some((list) => !list.some(({ is }) => is === "Turn"));
    const matters = (command: CommandRecord): boolean =>
      !(
        onlyOneTurns &&
        command.is === "Turn" &&
        sameValue(command.rotation, this.rotationOf(npc), this.tolerance)
      );
    const first = among(matters);
    if (!first) return undefined;
    const kinds = [...STATE_COMMANDS, first.recorded?.is, first.replayed?.is];
    return kinds.map((kind) => among((each) => each.is === kind && matters(each))).find(Boolean) ?? first;
  }

  private firstOf(npc: number, recorded: CommandRecord[], replayed: CommandRecord[]): Mismatch | undefined {
    for (let i = 0; i < recorded.length || i < replayed.length; i++) {
      if (recorded[i] && replayed[i] && sameRecord(this.table, recorded[i], replayed[i], this.tolerance))
        continue;
      return { npc, recorded: recorded[i], replayed: replayed[i] };
    }
    return undefined;
  }
}
