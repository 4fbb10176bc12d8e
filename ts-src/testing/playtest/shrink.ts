import * as fc from "fast-check";
import type { Finding } from "./finding.js";
import type { Move, Story } from "./story.js";

/** A finding, and a story that leads to it. */
export interface Case {
  readonly story: Story;
  readonly finding: Finding;
}

/** Plays a story, and returns its finding of the cause in question, if it has one. */
export type Retry = (story: Story) => Promise<Finding | undefined>;

/** A story goes on for this many seconds after its finding was certain, since a shorter one may get there a little later. */
const SPARE_SECONDS = 2;
const MAX_TRIES = { moves: 60, times: 20 };

/** The shortest story that is found to have the same cause: with fewer moves, and then with less time between them. */
export async function shrink(start: Case, retry: Retry, mustStop: () => boolean): Promise<Case> {
  let best = trimmed(start);
  const tried = new Set<string>();
  const isBetter = async (moves: readonly Move[]): Promise<boolean> => {
    const story = { ...best.story, moves };
    const finding = tried.size < tried.add(JSON.stringify(moves)).size ? await retry(story) : undefined;
    if (finding) best = trimmed({ story, finding });
    return finding !== undefined;
  };
  const within = (tries: number) => {
    const limit = tried.size + tries;
    return () => tried.size < limit && !mustStop();
  };

  const { moves } = best.story;
  if (moves.length > 0 && !(await isBetter([])))
    await descend(fc.subarray([...moves]), [...moves], isBetter, within(MAX_TRIES.moves));

  const left = best.story.moves;
  // In tenths of a second. Finer than whole seconds is not worth the runs.
  const gaps = left.map(({ at }, i) => Math.round((at - (left[i - 1]?.at ?? 0)) * 10));
  const withGaps = (seconds: readonly number[]) => {
    let tenths = 0;
    return left.map((move, i) => {
      tenths += 10 * seconds[i] + (gaps[i] % 10);
      return { ...move, at: tenths / 10 };
    });
  };
  const whole = gaps.map((gap) => Math.floor(gap / 10));
  await descend(
    fc.tuple(...whole.map((max) => fc.nat(max))),
    whole,
    (seconds) => isBetter(withGaps(seconds)),
    within(MAX_TRIES.times),
  );
  return best;
}

/** Takes the first of fast-check's smaller values that passes the test, again and again. */
async function descend<T>(
  values: fc.Arbitrary<T>,
  start: T,
  test: (value: T) => Promise<boolean>,
  mayGoOn: () => boolean,
): Promise<void> {
  let smaller = values.shrink(start, undefined);
  for (let next = smaller.next(); !next.done && mayGoOn(); next = smaller.next()) {
    const { value, context } = next.value;
    if (await test(value)) smaller = values.shrink(value, context);
  }
}

function trimmed({ story, finding }: Case): Case {
  const seconds = Math.min(story.seconds, Math.ceil(finding.certainAt) + SPARE_SECONDS);
  // What comes at the end of a story is judged there, so a move that is in time for that may matter.
  const moves = story.moves.filter(({ at }) => at < seconds);
  return { finding, story: { ...story, seconds, moves } };
}
