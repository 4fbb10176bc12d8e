import { didYouMean } from "../../machine/suggest.js";
import type { ActionType } from "../../npc/actions/types.js";
import type { AnyShape, Part, PartsOf } from "../../npc/definition/parts.js";
import type { InputRecord } from "../../wire/record-codec.js";
import { type Actor, checkSendable } from "./actor.js";
import type { CommandIn } from "./commands.js";
import type { GameValue } from "./game-value.js";
import type { NpcTimeline } from "./timeline.js";

/** How a stubbed action ends: with its `result`, or with a `failure` if there is one. */
export interface ActionOutcome<Result> {
  /** How long it takes. The default, 0, answers in time for the next step. With Infinity, the test ends it. */
  readonly seconds?: number;
  /** What the game answers with. */
  readonly result?: Result;
  /** Makes the action fail, for this reason. */
  readonly failure?: string;
}

/** An outcome, or a function that gives one when the action starts. */
export type ActionStub<Argument, Result> =
  ActionOutcome<Result> | ((argument: Argument, npc: Actor) => ActionOutcome<Result>);

type ActionsOf<S extends AnyShape> = Part<PartsOf<S>, "actions">;
type Given<Result> = Result extends void ? undefined : GameValue<Result>;

/** For each of a shape's actions, what stands in for the game. */
export type ActionStubs<S extends AnyShape> = {
  readonly [Name in keyof ActionsOf<S>]?: ActionsOf<S>[Name] extends ActionType<infer Argument, infer Result>
    ? ActionStub<GameValue<Argument>, Given<Result>>
    : never;
};

/** The calls of each of a shape's actions. */
export type StubbedCalls<S extends AnyShape> = {
  readonly [Name in keyof ActionsOf<S>]: ActionsOf<S>[Name] extends ActionType<infer Argument, infer Result>
    ? StubbedCall<GameValue<Argument>, Given<Result>>
    : never;
};

/** One call of an action, as the game sees it. */
export class StubbedCall<Argument = unknown, Result = unknown> {
  /** @internal Until its stub has run, it does not end by itself. */
  secondsLeft = Infinity;
  /** @internal */
  outcome: ActionOutcome<unknown> = {};
  private state: "running" | "succeeded" | "failed" | "cancelled" = "running";

  /** @internal */
  constructor(
    /** The action's name. */
    readonly name: string,
    /** What the state passed to the game. */
    readonly argument: Argument,
  ) {}

  /** It is "cancelled" where C# would see its `CancellationToken` cancelled. */
  get status(): "running" | "succeeded" | "failed" | "cancelled" {
    return this.state;
  }

  /** Ends it now, ahead of its stub. As in C#, an answer to a call that has ended is dropped. */
  complete(result?: Result): void {
    this.end(checkOutcome(this.name, { result }));
  }

  /** Ends it now with a failure, such as "Locked". */
  fail(reason: string): void {
    this.end(checkOutcome(this.name, { failure: reason ?? "" }));
  }

  /** @internal */
  endAfter(outcome: ActionOutcome<unknown>): void {
    if (!outcome.seconds) this.end(outcome);
    else if (this.state === "running") [this.outcome, this.secondsLeft] = [outcome, outcome.seconds];
  }

  /** @internal */
  end(outcome: ActionOutcome<unknown>): void {
    if (this.state !== "running") return;
    this.outcome = outcome;
    this.state = outcome.failure === undefined ? "succeeded" : "failed";
  }

  /** @internal */
  cancel(): void {
    if (this.state === "running") this.state = "cancelled";
  }
}

export function checkOutcome(action: string, outcome: ActionOutcome<unknown>): ActionOutcome<unknown> {
  const error = (problem: string) => new TypeError(`The stub of the action "${action}" ${problem}`);
  if (typeof outcome !== "object" || outcome === null)
    throw error("must give an outcome, such as { seconds: 2, result }.");
  const { seconds = 0, result, failure, ...others } = outcome;
  for (const key of Object.keys(others))
    throw error(
      `has "${key}", but takes only seconds, result and failure.${didYouMean(key, ["seconds", "result", "failure"])}`,
    );
  if (!(typeof seconds === "number" && seconds >= 0))
    throw error(`needs seconds, 0 or more, but has ${seconds}.`);
  if (failure !== undefined && !(typeof failure === "string" && failure !== ""))
    throw error('needs a reason as its failure, such as "Locked".');
  checkSendable(result);
  return outcome;
}

/** The calls that one NPC's script is waiting for, by their numbers. */
export class OpenCalls {
  private readonly calls = new Map<number, StubbedCall>();

  get hasAnswers(): boolean {
    for (const { status } of this.calls.values()) if (status !== "running") return true;
    return false;
  }

  /** Returns the call that the command has started, if any. */
  apply(command: CommandIn<"action">): StubbedCall | undefined {
    this.calls.get(command.call)?.cancel();
    this.calls.delete(command.call);
    if (command.is === "CancelAction") return undefined;
    const call = new StubbedCall(command.name, command.argument);
    this.calls.set(command.call, call);
    return call;
  }

  /** For an NPC that has halted, or is disabled. Answers that are waiting are kept. */
  cancelAll(): void {
    for (const [id, call] of this.calls) {
      call.cancel();
      if (call.status === "cancelled") this.calls.delete(id);
    }
  }

  failAll(reason: string): void {
    for (const call of this.calls.values()) call.fail(reason);
  }

  advance(dt: number): void {
    for (const call of this.calls.values()) {
      call.secondsLeft -= dt;
      if (call.secondsLeft < dt / 2) call.end(call.outcome);
    }
  }

  writeAnswers(npc: number, write: (record: InputRecord) => void, timeline: NpcTimeline): void {
    for (const [id, { name, status, outcome }] of this.calls) {
      if (status === "running") continue;
      const { failure = "", result } = outcome;
      const answer = {
        is: "ActionEnded",
        npc,
        call: id,
        name,
        failure,
        result: failure ? undefined : result,
      } as const;
      write(answer);
      timeline.addAction(answer);
      this.calls.delete(id);
    }
  }
}
