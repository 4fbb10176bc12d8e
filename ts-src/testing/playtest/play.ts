import { setImmediate } from "node:timers/promises";
import type { MachineGraph } from "../../machine/graph.js";
import { globalLoopGuard } from "../../runtime/loop-guard.js";
import { stepsIn } from "../host/clock.js";
import type { Scenario } from "../scenario.js";
import { createWorld, type World } from "../world/world.js";
import { Future } from "./checks/future.js";
import { Referee } from "./checks/referee.js";
import { Director, type DirectorOwner } from "./director.js";
import type { Finding } from "./finding.js";
import { type Landmark, Reached } from "./reached.js";
import type { PlaytestSettings } from "./settings.js";
import { changesNothing, type Story } from "./story.js";

/** What came of one story, as plain data. */
export interface Outcome {
  readonly findings: readonly Finding[];
  readonly notes: readonly string[];
  /** Each with the time at which it was first reached. */
  readonly reached: ReadonlyMap<Landmark, number>;
  readonly graphs: ReadonlyMap<string, MachineGraph>;
  /** The names in the story that nothing had. */
  readonly missing: readonly string[];
  /** How much of the story was played. */
  readonly seconds: number;
}

export interface PlayOptions {
  /** Ends the run once it has a finding with this cause. */
  readonly until?: string;
  /** Sees the world as the story leaves it. */
  readonly onEnd?: (world: World) => void;
}

const NOT_REPEATABLE =
  "The same story plays differently each time, so saves and reloads could not be checked. Look for Math.random, Date, or a variable of a module that changes.";

/** Plays a story, and judges it. One that has a load or a reload is played again without those, to compare. */
export async function play(scenario: Scenario, story: Story, options: PlayOptions = {}): Promise<Outcome> {
  const [first] = story.moves.filter(changesNothing);
  const isCompared = first !== undefined && (options.until?.startsWith("future") ?? true);
  const run = await Run.play(scenario, story, { ...options, future: isCompared ? new Future() : undefined });
  const { referee, reached, director, seconds } = run;
  // After another finding, the two runs may differ for that reason, as when a reload revives an NPC.
  if (isCompared && run.future && ![...referee.findings.values()].some(({ kind }) => kind === "error")) {
    const control = async () =>
      (await Run.play(scenario, story, { future: new Future(), isControl: true })).future as Future;
    const kinds = new Set(
      story.moves
        .filter(changesNothing)
        .map((move) => (move.do === "reload" ? "a reload" : "a save and a load")),
    );
    const expected = await control();
    const finding = run.future.compareWith(expected, [...kinds].join(", or "));
    if (finding && (finding.time < first.at || (await control()).compareWith(expected, "")))
      referee.notes.add(NOT_REPEATABLE);
    else if (finding) referee.add(finding);
  }
  return {
    findings: [...referee.findings.values()],
    notes: [...referee.notes],
    reached: reached.times,
    graphs: reached.graphs,
    missing: [...director.missing],
    seconds,
  };
}

interface RunOptions extends PlayOptions {
  readonly future?: Future | undefined;
  readonly isControl?: boolean;
}

/** One story in a world of its own. */
class Run implements DirectorOwner {
  cast: unknown;
  seconds = 0;
  readonly settings: PlaytestSettings;
  readonly referee: Referee;
  readonly director: Director;
  readonly reached: Reached;
  readonly future: Future | undefined;
  private isOver = false;

  private constructor(
    readonly world: World,
    scenario: Scenario,
    private readonly story: Story,
    private readonly options: RunOptions,
  ) {
    this.settings = scenario.playtest ?? {};
    this.future = options.future;
    this.referee = new Referee(world, this.settings);
    this.director = new Director(this, story, options.isControl ?? false);
    this.reached = new Reached(() => world.time);
    const { host } = world;
    host.use(() => ({
      onTrace: (npc, trace) => {
        if (trace.kind === "refused" || host.reloadPending) return;
        this.referee.noteTrace(npc, trace);
        if (!this.isOver) this.reached.noteTrace(npc, trace);
      },
    }));
    host.onCommand((command) => {
      const npc = command.is === "Entered" && !this.isOver && host.link.runtime.npc(command.npc);
      if (npc) this.reached.noteState(npc, command.state);
    });
  }

  static async play(scenario: Scenario, story: Story, options: RunOptions): Promise<Run> {
    // Otherwise each run that meets an endless loop would take 2 s to be sure of it.
    globalLoopGuard().remembersLoops = true;
    const world = await createWorld({ ...scenario, seed: story.seed, errors: "collect" });
    const run = new Run(world, scenario, story, options);
    try {
      run.cast = await scenario.setup(world);
      await run.playSteps();
      run.end();
    } finally {
      globalLoopGuard().remembersLoops = false;
      run.isOver = true;
      run.tolerate(() => world.dispose());
    }
    return run;
  }

  onRefusal(error: unknown): void {
    const [line] = String(Object(error).message ?? error).split("\n");
    this.referee.addGeneral(
      { kind: "error", text: "", key: line.replace(/"[^"]*"|\d+/g, "") },
      `A save, a load or a reload is refused: ${line}`,
    );
  }

  private async playSteps(): Promise<void> {
    const { world, referee, director, future, options } = this;
    const step = () => world.step();
    const playMoves = () => director.playDueMoves();
    for (let steps = stepsIn(this.story.seconds, world.host.dt); steps > 0; steps--) {
      this.tolerate(playMoves);
      this.tolerate(step);
      // As in Unity, what an async hook awaits can go on between two steps.
      if (world.host.link.hasAsyncHooks) await setImmediate();
      referee.check(this.cast);
      if (future) for (const npc of referee.activities.keys()) future.record(npc);
      if (options.until !== undefined && referee.findings.has(options.until)) return;
    }
  }

  private end(): void {
    const { world, referee, options } = this;
    this.seconds = world.time;
    this.isOver = true;
    this.future?.end(world.timeline);
    options.onEnd?.(world);
    if (!options.isControl && !referee.findings.has(options.until ?? ""))
      this.tolerate(() => referee.checkEnd());
  }

  /** A scenario's script does not expect the playtest's moves, and may throw, as when it sends to a disabled NPC. */
  private tolerate(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (this.story.moves.length === 0 && !this.isOver) throw error;
      const message = String(Object(error).message ?? error);
      if (!this.isOver && !/cannot be sent|is destroyed/.test(message))
        this.referee.notes.add(`The scenario's own code threw, and the run went on: ${message}`);
    }
  }
}
