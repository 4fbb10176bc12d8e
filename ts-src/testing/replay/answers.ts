import type { Table } from "../../runtime/recording/format.js";
import type { InputRecord, QueryRecord } from "../../wire/records.js";
import { sameRecord } from "./compare.js";
import type { Asked } from "./tape.js";

/**
 * How long a recorded answer stays true. A new query does not compile until it is listed here.
 * - "run": a project setting, which a runtime asks about only once.
 * - "frame": the world stands still during a frame, so the answer can be given again.
 * - "call": the game's own function, which may answer differently each time.
 */
const ANSWER_HOLDS_FOR = {
  Layer: "run",
  Tag: "run",
  Observe: "frame",
  Cast: "frame",
  Overlap: "frame",
  Nearest: "frame",
  NavPoint: "frame",
  PathLength: "frame",
  Grounded: "frame",
  AnimatorState: "frame",
  Identify: "frame",
  Resolve: "frame",
  Lap: "frame",
  Game: "call",
} as const satisfies Record<QueryRecord["is"], "run" | "frame" | "call">;

const isSetting = (query: QueryRecord): query is Extract<QueryRecord, { is: "Layer" | "Tag" }> =>
  ANSWER_HOLDS_FOR[query.is] === "run";

/** The host sends these once, with whichever answer first needs them. */
const describes = ({ is }: InputRecord): boolean => is === "Entity" || is === "Value";

/** Answers today's queries from those of the recorded frame, in whatever order they come. */
export class Answers {
  /** Tags and layers, which a runtime asks about only once. */
  private readonly settings = new Map<string, InputRecord[]>();
  private asked: readonly Asked[] = [];
  private readonly used = new Set<Asked>();
  /** The descriptions of the answers before this one have been passed on. */
  private next = 0;

  constructor(
    private readonly table: Table,
    private readonly tolerance: number,
  ) {}

  know(query: string, name: string, answer: InputRecord[]): void {
    this.settings.set(`${query} ${name}`, answer);
  }

  /** Moves on to a frame's queries, and returns the descriptions that the last one's did not get to pass on. */
  open(asked: readonly Asked[]): InputRecord[] {
    const owed = this.descriptionsBefore(this.asked.length);
    this.asked = asked;
    this.next = 0;
    this.used.clear();
    for (const { query, answer } of asked) {
      if (isSetting(query)) this.know(query.is, query.name, answer);
    }
    return owed;
  }

  to(query: QueryRecord): InputRecord[] | undefined {
    if (isSetting(query)) return this.settings.get(`${query.is} ${query.name}`);
    const { asked, used, next } = this;
    const fits = ({ query: old }: Asked): boolean =>
      old.is === "Observe" && query.is === "Observe"
        ? old.entity === query.entity && old.detail >= query.detail
        : sameRecord(this.table, old, query, this.tolerance);
    let at =
      asked[next] && fits(asked[next]) ? next : asked.findIndex((each) => !used.has(each) && fits(each));
    if (at < 0 && ANSWER_HOLDS_FOR[query.is] === "frame") at = asked.findIndex(fits);
    if (at < 0) return undefined;
    used.add(asked[at]);
    return [...this.descriptionsBefore(at + 1), ...asked[at].answer.filter((record) => !describes(record))];
  }

  private descriptionsBefore(end: number): InputRecord[] {
    const passed = this.asked.slice(this.next, end);
    this.next = Math.max(this.next, end);
    return passed.flatMap(({ answer }) => answer.filter(describes));
  }
}
