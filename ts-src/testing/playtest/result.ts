import type { TypeCoverage } from "../coverage/report.js";
import type { Triple } from "../host/point.js";
import type { Finding } from "./finding.js";
import type { Story } from "./story.js";

/** All the findings that have one cause, as the shortest story shows it. */
export interface GroupedFinding extends Finding {
  /** The shortest story that was found to lead to it. Give it to `playStory`. */
  readonly story: Story;
  /** How many runs had it. */
  readonly runs: number;
  /** Where it showed, in the first 200 of those. */
  readonly places: readonly Triple[];
}

/** What a playtest found, as plain data that survives JSON. */
export interface PlaytestResult {
  /** The scenario's name. */
  readonly scenario: string;
  /** The same seed and number of runs give the same result. */
  readonly seed: number;
  /** How many stories were played. */
  readonly runs: number;
  /** How long each lasted. */
  readonly seconds: number;
  /** Their game time together, in seconds. */
  readonly gameSeconds: number;
  /** The commonest first. */
  readonly findings: readonly GroupedFinding[];
  /** For each NPC type, the states and transitions that no run reached. */
  readonly coverage: readonly TypeCoverage[];
  /** What the search could not try, and what may be worth a look. These are no findings. */
  readonly notes: readonly string[];
}
