import type { SearchReport } from "../../npc/sharing/search-report.js";
import type { Space } from "../../npc/space/space.js";
import type { Candidate, PositionChoice } from "./messages.js";
import { onMap } from "./sample.js";
import { clipped, rounded } from "./values.js";

/** An NPC that searches more than this has only its latest search sent. */
const CANDIDATES_PER_SECOND = 250;

/** Finds the searches for a position that one NPC has finished. */
export class SearchWatch {
  private latest: SearchReport | undefined = undefined;
  private sent: SearchReport | undefined = undefined;
  private nextAt = -Infinity;

  /** The latest search that has ended, if it is news. */
  changedSearch(report: SearchReport | undefined, space: Space, time: number): PositionChoice | undefined {
    if (report?.status === "found" || report?.status === "none") this.latest = report;
    const { latest } = this;
    if (!latest || latest === this.sent || time < this.nextAt) return undefined;
    this.sent = latest;
    this.nextAt = time + latest.candidates.length / CANDIDATES_PER_SECOND;
    const tests = [...new Set(latest.candidates.flatMap(({ rejectedBy }) => rejectedBy ?? []))];
    return {
      candidates: latest.candidates.map(
        ({ position, score, rejectedBy, hasPassed }): Candidate => [
          ...onMap(space, position),
          rounded(score),
          rejectedBy === undefined ? hasPassed : tests.indexOf(rejectedBy),
        ],
      ),
      rejectedBy: tests.map(clipped),
      chosen: latest.chosen ? latest.candidates.indexOf(latest.chosen) : -1,
    };
  }
}
