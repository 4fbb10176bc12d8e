import { type NpcCore, NpcStatus } from "../../npc/core.js";
import type { Plugin } from "../plugin.js";
import type { Runtime } from "../runtime.js";
import { FlickerCheck } from "./flicker-check.js";
import { type Stuck, StuckCheck } from "./stuck-check.js";

/** NPCs take turns, and each has one in this many frames. */
const FRAMES_PER_ROUND = 12;

/** Something that an NPC does which a player would take for a bug. */
export interface Misbehaviour extends Partial<Pick<Stuck, "push">> {
  readonly kind: "stuck" | "flicker";
  /** The states that it is in, or flickers between. */
  readonly states: readonly string[];
  /** For how many seconds it has gone on. */
  readonly seconds: number;
  /** What it does, as the words that follow the NPC's name. */
  readonly text: string;
  readonly advice: string;
}

/** Watches every NPC for being stuck and for flicker, in dev bundles and playtests. By default it warns in the console. */
export class BehaviourWatch implements Plugin {
  private readonly checks = new WeakMap<NpcCore, { stuck: StuckCheck; flicker: FlickerCheck }>();
  private turns: Iterator<NpcCore> | undefined = undefined;
  private turnsDue = 0;

  constructor(
    private readonly runtime: Runtime,
    private readonly report: (npc: NpcCore, found: Misbehaviour) => void = warn,
  ) {}

  beforeReply(): void {
    const { scene, queue } = this.runtime;
    if (queue.phase === undefined) return;
    for (this.turnsDue += scene.npcs.size / FRAMES_PER_ROUND; this.turnsDue >= 1; this.turnsDue--) {
      let next = this.turns?.next();
      if (next?.done !== false) {
        this.turns = scene.npcs.values();
        next = this.turns.next();
      }
      if (next.value.status === NpcStatus.Running) this.check(next.value);
    }
    scene.log.flush();
  }

  private check(npc: NpcCore): void {
    let checks = this.checks.get(npc);
    if (checks === undefined) {
      checks = { stuck: new StuckCheck(npc), flicker: new FlickerCheck(npc) };
      this.checks.set(npc, checks);
    }
    const stuck = checks.stuck.update();
    if (stuck !== undefined) this.report(npc, describeStuck(npc, stuck));
    const flicker = checks.flicker.update();
    if (flicker !== undefined) {
      this.report(npc, {
        kind: "flicker",
        states: flicker.states,
        seconds: 1,
        text: `flickers between ${quoted(flicker.states)}, ${Math.round(flicker.perSecond)} times a second`,
        advice: 'Give the way in and the way out different limits, or make a guard hold "for" a time.',
      });
    }
  }
}

function describeStuck(npc: NpcCore, { seconds, push }: Stuck): Misbehaviour {
  const states = npc.machine?.activeLeaves ?? [];
  return {
    kind: "stuck",
    states,
    seconds,
    push,
    text: `is stuck in ${quoted(states)}: it has been told to move for ${Math.round(seconds)} s, and gets nowhere`,
    advice:
      push === undefined
        ? "Check that it can give up on its goal, and that it then does something else."
        : "A plain move does not go round what is in the way. Use nav.goTo, or steering with avoidObstacles.",
  };
}

const quoted = (states: readonly string[]): string => states.map((state) => `"${state}"`).join(" and ");

function warn(npc: NpcCore, { kind, states, text, advice, push }: Misbehaviour): void {
  // Only a host could tell whether a wall is in its way, or just the player whom it has caught.
  if (push?.isAtGoal) return;
  npc.scene.log.warn(npc.entity, ` at ${npc.position} ${text}. ${advice}`, `${kind} ${states}`);
}
