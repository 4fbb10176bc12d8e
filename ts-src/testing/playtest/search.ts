import type { MachineGraph } from "../../machine/graph.js";
import type { CoverageRecord } from "../coverage/collect.js";
import { summarise } from "../coverage/report.js";
import type { Triple } from "../host/point.js";
import type { Scenario } from "../scenario.js";
import { deadEndsOf } from "./checks/exits.js";
import type { Finding } from "./finding.js";
import { moveSources } from "./move-maker.js";
import type { Outcome } from "./play.js";
import { readLandmark } from "./reached.js";
import type { GroupedFinding, PlaytestResult } from "./result.js";
import { type Case, shrink } from "./shrink.js";
import type { Move, Story } from "./story.js";
import { StoryMaker } from "./story-maker.js";
import { type Survey, survey } from "./survey.js";

export interface SearchOptions {
  readonly runs: number;
  readonly seconds?: number | undefined;
  readonly seed: number;
  /** Plays a story, here or in another thread. With `until`, only a finding of that cause is of interest. */
  play(story: Story, until?: string): Promise<Outcome>;
  /** How many stories `play` can take at once. */
  readonly atOnce: number;
  /** Whether to end this part early. */
  isOutOfTime?(part: "search" | "shrink"): boolean;
  onProgress?(runs: number): void;
}

/** A story is written from the outcomes of all but this many before it, so that the number of threads changes nothing. */
const LAG = 16;
const USUAL_SECONDS = { least: 40, most: 60 };
/** Only so many causes are shrunk, and each keeps so many places for the map. */
const MAX_SHRUNK = 20;
const MAX_PLACES = 200;
/** What is sent in place of no payload, to learn whether a finding comes from the lack of one. */
const STAND_IN_PAYLOADS = [{}, 1];

/** Searches a scenario for bugs. */
export async function search(scenario: Scenario, options: SearchOptions): Promise<PlaytestResult> {
  return await new Search(scenario, await survey(scenario), options).run();
}

interface Group {
  /** The one that was certain soonest. */
  best: Case;
  runs: number;
  readonly places: Triple[];
}

class Search {
  private readonly maker: StoryMaker;
  private readonly seconds: number;
  private readonly groups = new Map<string, Group>();
  private readonly graphs = new Map<string, MachineGraph>();
  private readonly notes = new Set<string>();
  /** The events that are sent with no payload, in the hope that they have none, and those found to need one. */
  private readonly guessed: ReadonlySet<string>;
  private readonly needPayloads = new Set<string>();
  private runs = 0;
  private gameSeconds = 0;

  constructor(
    private readonly scenario: Scenario,
    survey: Survey,
    private readonly options: SearchOptions,
  ) {
    const settings = scenario.playtest ?? {};
    this.seconds =
      options.seconds ??
      settings.seconds ??
      Math.min(Math.max(scenario.seconds, USUAL_SECONDS.least), USUAL_SECONDS.most);
    this.maker = new StoryMaker(moveSources(survey, settings), this.seconds, options.seed);
    this.guessed = new Set(
      survey.npcs.flatMap(({ events }) => events.flatMap(({ name, isDeclared }) => (isDeclared ? [] : name))),
    );
    if (survey.players.length === 0)
      this.notes.add(
        "No actor is tagged Player, so no bot played. To have bots play others, name them in playtest.players.",
      );
  }

  async run(): Promise<PlaytestResult> {
    await this.playStories();
    const { scenario, options, runs, seconds, gameSeconds } = this;
    const groups = [...this.groups.values()].sort((a, b) => b.runs - a.runs);
    const findings = await Promise.all(groups.map((group, i) => this.finish(group, i < MAX_SHRUNK)));
    const reached = this.maker.reached
      .map(readLandmark)
      .filter(([kind]) => /^(state|transition|node)$/.test(kind));
    const coverage = [...this.graphs]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([type, graph]) => {
        const records = reached
          .filter((each) => each[1] === type)
          .map(([kind, , id]) => ({ type, kind, id }) as CoverageRecord);
        const deadEnds = deadEndsOf(graph);
        if (deadEnds.length > 0)
          this.notes.add(
            `${type} has no way out of "${deadEnds.join('", "')}". If that is meant, mark it as final.`,
          );
        return summarise(type, [{ type, kind: "graph", graph }, ...records]);
      });
    return {
      scenario: scenario.name,
      seed: options.seed,
      runs,
      seconds,
      gameSeconds,
      findings,
      coverage,
      notes: [...this.notes],
    };
  }

  private async playStories(): Promise<void> {
    const { options, maker, scenario } = this;
    // The first story is the scenario as it is written.
    const asWritten = {
      seed: scenario.seed ?? 1,
      seconds: options.seconds ?? Math.max(scenario.seconds, this.seconds),
      moves: [],
    };
    const queue: { story: Story; outcome?: Promise<Outcome> }[] = [{ story: asWritten }];
    while (queue.length > 0) {
      while (queue.length < Math.min(LAG, options.runs - this.runs)) queue.push({ story: maker.next() });
      for (const each of queue.slice(0, options.atOnce)) {
        each.outcome ??= options.play(each.story);
        // It is awaited in its turn. Until then, a failure must not count as unhandled.
        each.outcome.catch(() => {});
      }
      const { story, outcome } = queue.shift() as (typeof queue)[number];
      await this.learn(story, await (outcome as Promise<Outcome>));
      options.onProgress?.(this.runs);
      if (options.isOutOfTime?.("search")) return;
    }
  }

  private async learn(story: Story, { findings, notes, reached, graphs, seconds }: Outcome): Promise<void> {
    this.runs++;
    this.gameSeconds += seconds;
    for (const note of notes) this.notes.add(note);
    for (const [type, graph] of graphs) this.graphs.set(type, graph);
    for (const finding of findings) {
      const group = this.groups.get(finding.cause);
      if (!group && (await this.comesFromGuess({ story, finding }))) continue;
      const { best, runs, places } = group ?? { best: { story, finding }, runs: 0, places: [] };
      if (places.length < MAX_PLACES) places.push(finding.position);
      const isBetter =
        finding.certainAt < best.finding.certainAt && this.guessesIn(story, finding).length === 0;
      this.groups.set(finding.cause, { best: isBetter ? { story, finding } : best, runs: runs + 1, places });
    }
    if (!story.moves.some((move) => move.do === "send" && this.needPayloads.has(move.event)))
      this.maker.learn(story, reached);
  }

  private guessesIn({ moves }: Story, { certainAt }: Finding): string[] {
    return [
      ...new Set(
        moves.flatMap((move) =>
          move.do === "send" && move.at <= certainAt && this.guessed.has(move.event) ? move.event : [],
        ),
      ),
    ];
  }

  /** Whether the finding is there only because an event lacked the payload that the game would have given it. */
  private async comesFromGuess({ story, finding }: Case): Promise<boolean> {
    for (const event of this.guessesIn(story, finding)) {
      if (this.needPayloads.has(event)) return true;
      for (const payload of STAND_IN_PAYLOADS) {
        const moves = story.moves.map(
          (move): Move => (move.do === "send" && move.event === event ? { ...move, payload } : move),
        );
        if (await this.retry({ ...story, moves }, finding.cause)) continue;
        // A story that does not repeat says nothing of its events.
        if (!(await this.retry(story, finding.cause))) return false;
        this.needPayloads.add(event);
        this.maker.stopSending(event);
        this.notes.add(
          `"${event}" was not sent, since only TypeScript knows its payload. Declare its fields, as in event({ amount: 0 }), or send it from a move of your own.`,
        );
        return true;
      }
    }
    return false;
  }

  private async retry(story: Story, cause: string): Promise<Finding | undefined> {
    return (await this.options.play(story, cause)).findings.find((finding) => finding.cause === cause);
  }

  private async finish({ best, runs, places }: Group, mayShrink: boolean): Promise<GroupedFinding> {
    const retry = (story: Story) => this.retry(story, best.finding.cause);
    const mustStop = () => !mayShrink || this.options.isOutOfTime?.("shrink") === true;
    const short = await shrink(best, retry, mustStop);
    const again = await retry(short.story);
    // A story that was only cut short has not been played like that before.
    const whole = again ?? (await retry(best.story));
    if (!whole)
      this.notes.add(
        `This did not happen again in the same story, so its test may pass: ${best.finding.message}. Look for Math.random, Date, or a variable of a module that changes.`,
      );
    return { ...(whole ?? best.finding), story: again ? short.story : best.story, runs, places };
  }
}
