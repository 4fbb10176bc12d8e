import type { Trace } from "../../machine/context.js";
import type { NpcCore, NpcTrace } from "../../npc/core.js";

type Transition = Extract<Trace, { kind: "transition" }>;

/** Flicker is one transition taken this often, for this many seconds, each time within `MAX_ROUND_SECONDS` of the last. */
const MIN_ROUNDS = 5;
const MIN_SECONDS = 1;
const MAX_ROUND_SECONDS = 0.6;
/** A round of this many seconds in which a state finishes its work, other than by arriving, is a rhythm such as a gun's. */
const TIMED_SECONDS = 0.07;
/** An NPC is traced while it enters this many states in a second. */
const BUSY_ENTRIES = 3;

/** The way from one transition back to the same transition. */
interface Round {
  readonly transition: Transition;
  /** When the first of the rounds in a row began, and how many are complete. */
  firstAt: number;
  count: number;
  beganAt: number;
  /** The states that it has led through so far, and where it is now. */
  states: string[];
  at: readonly string[];
  /** Whether any of its transitions was caused by something other than a state's completion. */
  hasDecision: boolean;
  hasFinishedWork: boolean;
}

/** Notices an NPC that goes to and fro between states. Timers, and events from outside, are no flicker. */
export class FlickerCheck {
  private rounds: Round[] = [];
  private found: { states: readonly string[]; perSecond: number } | undefined = undefined;
  private failedAt = -1;
  private countedAt: number;
  private entries: number;
  /** The tracer that was there before this one. */
  private outer: NpcCore["trace"] = undefined;

  constructor(private readonly npc: NpcCore) {
    this.countedAt = npc.time;
    this.entries = npc.announcer.entries;
  }

  /** Call a few times a second. Returns the states that the NPC has flickered between since the last call, if any. */
  update(): FlickerCheck["found"] {
    const { npc, found } = this;
    const entries = npc.announcer.entries - this.entries;
    const isSecondOver = npc.time - this.countedAt >= 1;
    // Tracing slows a machine down, so it is on only for as long as the NPC is busy.
    if (entries >= BUSY_ENTRIES && npc.trace !== this.trace)
      [this.outer, npc.trace] = [npc.trace, this.trace];
    else if (entries < BUSY_ENTRIES && isSecondOver && npc.trace === this.trace) npc.trace = this.outer;
    if (isSecondOver) [this.countedAt, this.entries] = [npc.time, npc.announcer.entries];
    this.found = undefined;
    return found;
  }

  private readonly trace = (entry: NpcTrace): void => {
    this.outer?.(entry);
    if (entry.kind === "failed") this.failedAt = this.npc.time;
    if (entry.kind === "transition" && entry.to.length > 0 && !isSame(entry.from, entry.to)) this.note(entry);
  };

  private note(transition: Transition): void {
    const { time } = this.npc;
    this.rounds = this.rounds.filter(
      (round) => time - round.beganAt <= MAX_ROUND_SECONDS && this.follow(round, transition),
    );
    if (this.rounds.some((round) => isSameTransition(round.transition, transition))) return;
    const { to } = transition;
    this.rounds.push({
      transition,
      firstAt: time,
      count: 0,
      beganAt: time,
      states: [],
      at: to,
      hasDecision: false,
      hasFinishedWork: false,
    });
  }

  /** Takes a round on by one transition. False if that shows the round to be meant. */
  private follow(round: Round, transition: Transition): boolean {
    const { time } = this.npc;
    const isRepeat = isSameTransition(round.transition, transition);
    // Another region of a parallel state has moved.
    if (!isRepeat && !round.at.some((path) => transition.from.some((other) => isRelated(path, other))))
      return true;
    if (this.isMeant(transition)) return false;
    round.states.push(...transition.to);
    round.at = transition.to;
    round.hasFinishedWork ||= this.finishesWork(transition);
    round.hasDecision ||= transition.cause !== "done" && transition.cause !== "failed";
    if (!isRepeat) return true;
    if (round.hasFinishedWork && time - round.beganAt >= TIMED_SECONDS) return false;
    // A tree that goes through its leaves again and again is how a tree polls.
    if (transition.inTree && !round.hasDecision) return false;
    const seconds = time - round.firstAt;
    if (++round.count >= MIN_ROUNDS && seconds >= MIN_SECONDS) {
      this.found = { states: [...new Set(round.states)].sort(), perSecond: round.count / seconds };
      return false;
    }
    round.beganAt = time;
    round.states = [];
    round.hasDecision = round.hasFinishedWork = false;
    return true;
  }

  private isMeant({ cause, event }: Transition): boolean {
    const { scene, quietEvents } = this.npc;
    return (
      cause === "timer" ||
      (cause === "event" && event === scene.storms.handling && !quietEvents.has(String(event)))
    );
  }

  private finishesWork({ cause }: Transition): boolean {
    const { time, navigation } = this.npc;
    // A failure that has no transition of its own takes `done`.
    return (
      (cause === "done" || cause === "request") &&
      this.failedAt !== time &&
      (navigation?.status ?? "idle") === "idle"
    );
  }
}

const isSame = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((path, i) => path === b[i]);

const isSameTransition = (a: Transition, b: Transition): boolean =>
  isSame(a.from, b.from) && isSame(a.to, b.to);

const isRelated = (a: string, b: string): boolean =>
  `${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`);
