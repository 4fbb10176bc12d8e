import * as fc from "fast-check";
import { Random } from "../../math/random.js";
import type { MoveSource } from "./move-maker.js";
import { type Landmark, worthOf } from "./reached.js";
import type { Move, Story } from "./story.js";

/** The share of stories that go on from where an earlier one reached something rare. */
const CONTINUED_SHARE = 0.6;
/** The mean seconds between two moves. Slow stories let an NPC get somewhere, and fast ones interrupt it. */
const PACES = [1, 2.5, 2.5, 5, 8];
/** Half the stories make no move in their last seconds, so that an NPC has time to show that it is stuck. */
const CALM_SECONDS = 20;
const SEED_LIMIT = 1_000_000;

/** Writes stories. It prefers those that carry on from states and transitions which few runs have reached. */
export class StoryMaker {
  /** For each landmark, how many runs have reached it, and the story that did so soonest. */
  private readonly landmarks = new Map<
    Landmark,
    { runs: number; story: Story; time: number; worth: number }
  >();
  private readonly random: Random;

  constructor(
    private sources: readonly MoveSource[],
    private readonly seconds: number,
    seed: number,
  ) {
    this.random = new Random(seed);
  }

  get reached(): Landmark[] {
    return [...this.landmarks.keys()];
  }

  learn(story: Story, reached: ReadonlyMap<Landmark, number>): void {
    for (const [landmark, time] of reached) {
      const known = this.landmarks.get(landmark);
      const runs = (known?.runs ?? 0) + 1;
      this.landmarks.set(
        landmark,
        known && known.time <= time ? { ...known, runs } : { runs, story, time, worth: worthOf(landmark) },
      );
    }
  }

  stopSending(event: string): void {
    this.sources = this.sources.filter((source) => source.event !== event);
  }

  next(): Story {
    const { random, seconds } = this;
    const inTime = [...this.landmarks.values()].filter(({ time }) => time < seconds - 1);
    const rare = random.chance(CONTINUED_SHARE)
      ? random.pickWeighted(inTime, ({ runs, worth }) => worth / runs)
      : undefined;
    const from = rare ? rare.time + random.range(0, 1) ** 2 : random.range(0, 2);
    const kept = rare?.story.moves.filter(({ at }) => at <= rare.time) ?? [];
    const seed = rare?.story.seed ?? random.int(1, SEED_LIMIT);
    const until = Math.max(from + 1, seconds - (random.chance(0.5) ? CALM_SECONDS : 1));
    // The bots and the game each keep a pace of their own, so that many kinds of bot move do not make events rare.
    const moves = [true, false].flatMap((isBot) => this.draw(isBot, from, until));
    return { seed, seconds, moves: [...kept, ...moves.sort((a, b) => a.at - b.at)] };
  }

  private draw(isBot: boolean, from: number, until: number): Move[] {
    const { random } = this;
    const used = this.sources.filter((source) => source.isBot === isBot && random.chance(source.share));
    if (used.length === 0) return [];
    const pace = random.pick(PACES) as number;
    const times: number[] = [];
    // To the tenth of a second, which keeps a story easy to read.
    for (
      let at = from + (random.chance(0.5) ? 0 : pace * random.next());
      at < until;
      at += 2 * pace * random.next()
    )
      times.push(Math.ceil(at * 10) / 10);
    const choices = fc.oneof(...used.map(({ moves, weight }) => ({ arbitrary: moves, weight })));
    const moves = fc.sample(fc.noBias(choices), { seed: random.int(0, 2 ** 31), numRuns: times.length });
    return moves.map((move, i) => ({ at: times[i], ...move }));
  }
}
