import type { RecordTable } from "../../wire/layouts.js";
import type { InputRecord, QueryRecord } from "../../wire/record-codec.js";
import { sameRecord } from "./compare.js";
import type { RecordedQuery } from "./exchanges.js";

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
  Hidden: "frame",
  Obstacle: "frame",
  Ground: "frame",
  Sweep: "frame",
  Measure: "frame",
  NextCorner: "frame",
  PathClearance: "frame",
  StraightWay: "frame",
  Radius: "frame",
  Places: "frame",
  PlaceSlot: "frame",
  Clock: "frame",
  WallBetween: "frame",
  AnimatorState: "frame",
  Identify: "frame",
  Resolve: "frame",
  Lap: "frame",
  WaitingNear: "frame",
  AwakeBecause: "frame",
  Game: "call",
  WakeNow: "call",
  NextTicks: "call",
} as const satisfies Record<QueryRecord["is"], "run" | "frame" | "call">;

const isSetting = (query: QueryRecord): query is Extract<QueryRecord, { is: "Layer" | "Tag" }> =>
  ANSWER_HOLDS_FOR[query.is] === "run";

/** Records that describe an entity. The host sends each once, with the first answer that needs it. */
const isDescription = ({ is }: InputRecord): boolean => is === "Entity" || is === "Value";

/** Answers today's queries from those of the recorded frame, in whatever order they come. */
export class RecordedAnswers {
  /** Tags and layers, which a runtime asks about only once. */
  private readonly settings = new Map<string, InputRecord[]>();
  private recordedQueries: readonly RecordedQuery[] = [];
  private readonly used = new Set<RecordedQuery>();
  /** The index of the first recorded answer whose entity descriptions have not been sent yet. */
  private next = 0;

  constructor(
    private readonly table: RecordTable,
    private readonly tolerance: number,
  ) {}

  rememberSetting(query: string, name: string, answer: InputRecord[]): void {
    this.settings.set(`${query} ${name}`, answer);
  }

  /** Starts a frame's queries. Returns the previous frame's entity descriptions that were never sent. */
  open(recordedQueries: readonly RecordedQuery[]): InputRecord[] {
    const unsent = this.descriptionsBefore(this.recordedQueries.length);
    this.recordedQueries = recordedQueries;
    this.next = 0;
    this.used.clear();
    for (const { query, answer } of recordedQueries) {
      if (isSetting(query)) this.rememberSetting(query.is, query.name, answer);
    }
    return unsent;
  }

  /** Undefined if the recording has no answer. A query that its wire lacked is answered with nothing. */
  answerTo(query: QueryRecord): InputRecord[] | undefined {
    if (!Object.hasOwn(this.table, query.is)) return [];
    if (isSetting(query)) return this.settings.get(`${query.is} ${query.name}`);
    const { recordedQueries, used, next } = this;
    const fits = ({ query: old }: RecordedQuery): boolean =>
      old.is === "Observe" && query.is === "Observe"
        ? old.entity === query.entity && old.detail >= query.detail
        : sameRecord(this.table, old, query, this.tolerance);
    let at =
      recordedQueries[next] && fits(recordedQueries[next])
        ? next
        : recordedQueries.findIndex((each) => !used.has(each) && fits(each));
    if (at < 0 && ANSWER_HOLDS_FOR[query.is] === "frame") at = recordedQueries.findIndex(fits);
    if (at < 0) return undefined;
    used.add(recordedQueries[at]);
    return [
      ...this.descriptionsBefore(at + 1),
      ...recordedQueries[at].answer.filter((record) => !isDescription(record)),
    ];
  }

  private descriptionsBefore(end: number): InputRecord[] {
    const passed = this.recordedQueries.slice(this.next, end);
    this.next = Math.max(this.next, end);
    return passed.flatMap(({ answer }) => answer.filter(isDescription));
  }
}
