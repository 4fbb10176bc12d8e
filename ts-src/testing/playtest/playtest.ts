import { positive } from "../host/point.js";
import { defineScenario, type Scenario } from "../scenario.js";
import type { Finding } from "./finding.js";
import { play } from "./play.js";
import type { PlaytestResult } from "./result.js";
import { checkMoveKind, type Story } from "./story.js";

/** How much a playtest searches. */
export interface PlaytestOptions {
  /** How many stories to play, up to a million. Default 100. */
  readonly runs?: number;
  /** How long each lasts, up to an hour. By default, as the scenario's `playtest` says. */
  readonly seconds?: number;
  /** Chooses the stories. Default 1. */
  readonly seed?: number;
}

const MAX_RUNS = 1_000_000;
const MAX_SECONDS = 3600;

/** Throws for an option that is out of range. */
export function checkOptions({ runs = 1, seconds = 1, seed = 1 }: PlaytestOptions): void {
  if (!(Number.isInteger(runs) && runs >= 1 && runs <= MAX_RUNS))
    throw new RangeError(`A playtest takes a whole number of runs from 1 to ${MAX_RUNS}, not ${runs}.`);
  if (positive(seconds, "The seconds of a run") > MAX_SECONDS)
    throw new RangeError(`A run lasts ${MAX_SECONDS} s at most, not ${seconds}. Play more runs instead.`);
  if (seed !== (seed | 0)) throw new RangeError(`A seed is a whole number that fits 32 bits, not ${seed}.`);
}

/** Searches a scenario for bugs, as `puerfsm playtest` does, but on one core and without writing files. */
export async function playtest(scenario: Scenario, options: PlaytestOptions = {}): Promise<PlaytestResult> {
  const { runs = 100, seconds = defineScenario(scenario).playtest?.seconds, seed = 1 } = options;
  checkOptions({ runs, seconds, seed });
  // Only a search needs fast-check.
  const { search } = await import("./search.js");
  return await search(defineScenario(scenario), {
    runs,
    seconds,
    seed,
    atOnce: 1,
    play: (story, until) => play(scenario, story, { until }),
  });
}

/** Plays one story of a playtest again, and returns what goes wrong in it. It throws if the scenario no longer has what the story names. */
export async function playStory(scenario: Scenario, story: Story): Promise<Finding[]> {
  if (!Array.isArray(story?.moves))
    throw new TypeError("A story is { seed, seconds, moves }, as a playtest gives it.");
  checkOptions({ seconds: story.seconds ?? 0, seed: story.seed });
  for (const move of story.moves) checkMoveKind(move?.do, "The story");
  const { findings, missing } = await play(defineScenario(scenario), story);
  if (missing.length > 0)
    throw new Error(`The story names "${missing[0]}", which the scenario does not have at that time.`);
  return [...findings];
}
