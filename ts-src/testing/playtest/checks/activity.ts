import type { Trace } from "../../../machine/context.js";
import type { Vector3 } from "../../../math/vector3.js";
import type { NpcTrace } from "../../../npc/core.js";
import type { NpcActor } from "../../host/npc-actor.js";
import { Shoves } from "./shoves.js";

/** What ready-made states send when they cannot do their work. */
export const FAILURE_EVENTS: readonly string[] = ["Unreachable", "NoTarget", "TargetLost"];
/** An NPC that stays within this many metres stands still. */
const STILL_METRES = 0.75;

/** What one NPC has been doing lately, for the checks that need a history. */
export class Activity {
  /** When it last changed its states, told the game anything or moved. */
  quietSince = 0;
  /** The latest failure that no transition has followed. */
  failure: { readonly reason: string; readonly time: number } | undefined;
  /** The states that it is in when left alone: those of its first tick. */
  restingStates: readonly string[] | undefined;
  /** When navigation last gave up on a goal. */
  gaveUpAt = -Infinity;
  /** Whether it has used its Animator. */
  hasAnimated = false;
  /** Where it last stood on something. */
  readonly lastFooting: Vector3;
  readonly shoves: Shoves;
  private readonly anchor: Vector3;

  constructor(readonly npc: NpcActor) {
    this.shoves = new Shoves(npc);
    this.anchor = npc.position;
    this.lastFooting = npc.position;
    this.quietSince = npc.host.time;
  }

  get isResting(): boolean {
    return this.npc.states.every((state) => this.restingStates?.includes(state));
  }

  /** Call after each step. */
  update(): void {
    const { npc } = this;
    const { position, velocity } = npc.pose;
    const { space } = npc.type;
    this.shoves.update();
    if (npc.lifetime?.handle) this.restingStates ??= [...npc.states];
    if (space.heightOf(velocity) > -1) this.lastFooting.copy(position);
    if (space.distance(position, this.anchor) <= STILL_METRES) return;
    this.anchor.copy(position);
    this.noteAction();
  }

  noteAction(): void {
    this.quietSince = this.npc.host.time;
  }

  noteTrace(trace: NpcTrace): void {
    const { time } = this.npc.host;
    if (trace.kind === "stuck") this.gaveUpAt = time;
    else if (trace.kind === "transition") {
      this.failure = undefined;
      if (trace.to.length > 0) this.noteAction();
    } else if (failureIn(trace)) this.failure = { reason: failureIn(trace) as string, time };
  }
}

function failureIn(trace: Trace): string | undefined {
  if (trace.kind === "failed") return trace.reason;
  return trace.kind === "ignored" && FAILURE_EVENTS.includes(String(trace.event))
    ? String(trace.event)
    : undefined;
}
