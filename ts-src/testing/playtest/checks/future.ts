import type { NpcActor } from "../../host/npc-actor.js";
import { type Triple, toTriple } from "../../host/point.js";
import { describeEntry, type TimelineEntry } from "../../host/timeline.js";
import { type Finding, findingOf } from "../finding.js";
import { describePoint } from "../story.js";

/** A first difference in position below this many metres is rounding. A crowd can make anything of that, so it ends the comparison. */
const ROUNDING_METRES = 2e-5;
/** A player would notice a difference of this many metres. */
const VISIBLE_METRES = 0.5;

/** What one NPC did in a run. */
interface Track {
  readonly npc: NpcActor;
  readonly firstStep: number;
  /** x, y and z after each step. */
  readonly positions: number[];
}

/** What all NPCs did in a run, to compare with another. */
export class Future {
  private readonly tracks = new Map<string, Track>();
  private entries: readonly TimelineEntry[] = [];
  private dt = 0;

  /** Call after each step. */
  record(npc: NpcActor): void {
    const track = this.tracks.get(npc.name) ?? { npc, firstStep: npc.host.steps, positions: [] };
    const { x, y, z } = npc.pose.position;
    if (track.positions.push(x, y, z) === 3) this.tracks.set(npc.name, track);
    this.dt = npc.host.dt;
  }

  end(timeline: readonly TimelineEntry[]): void {
    this.entries = [...timeline].sort(byTimeAndNpc);
  }

  /** How this run differs from the control, in which `what` did not happen. Undefined if it does not, or not for certain. */
  compareWith(control: Future, what: string): Finding | undefined {
    const drift = this.firstGap(control, 0);
    const [own, other] = [this.entries, control.entries];
    const at = Array.from({ length: Math.max(own.length, other.length) }).findIndex(
      (_, i) => !isSame(own[i], other[i]),
    );
    const entry = [own[at], other[at]].filter(Boolean).sort(byTimeAndNpc)[0] as TimelineEntry | undefined;
    if (drift && drift.metres < ROUNDING_METRES && !(entry && entry.time < drift.time)) return undefined;
    const gap = this.firstGap(control, VISIBLE_METRES);
    const name = entry && !(drift && drift.time < entry.time) ? entry.npc : drift?.name;
    const track = this.tracks.get(name ?? "");
    const certainAt = Math.min(entry?.time ?? Infinity, gap?.time ?? Infinity);
    if (!track || certainAt === Infinity) return undefined;
    const time = Math.min(entry?.time ?? Infinity, drift?.time ?? Infinity);
    const [withIt, without] = [this, control].map((run, i) => {
      if (entry?.time !== certainAt)
        return `${gap?.name} is at ${describePoint(run.positionAt(gap?.name, certainAt))}`;
      const next = [own, other][i].slice(at).find(({ npc }) => npc === entry.npc);
      return next ? describeEntry(next).trim() : `${entry.npc} does nothing more`;
    });
    const before = own
      .filter((each) => each.npc === name && each.states && each.kind !== "failure" && each.time < time)
      .at(-1);
    return findingOf(track.npc, {
      kind: "future",
      key: "",
      text: `acts differently after ${what}`,
      details: `With it: ${withIt}\nWithout it: ${without}\nA save keeps ordinary fields and memory. List #private fields in saveAndLoad, and keep nothing in closures.`,
      states: before?.states ?? [],
      position: this.positionAt(name, time),
      time,
      certainAt,
    });
  }

  /** The first step in which an NPC is more than this far from where it is in the other run, and the NPC that is farthest. */
  private firstGap(other: Future, least: number): { name: string; time: number; metres: number } | undefined {
    let first: ReturnType<Future["firstGap"]>;
    for (const [name, { positions: own, firstStep }] of this.tracks) {
      const theirs = other.tracks.get(name)?.positions ?? [];
      for (let i = 0; i < Math.min(own.length, theirs.length); i += 3) {
        const metres =
          Math.abs(own[i] - theirs[i]) +
          Math.abs(own[i + 1] - theirs[i + 1]) +
          Math.abs(own[i + 2] - theirs[i + 2]);
        if (metres <= least) continue;
        const time = Math.round((firstStep + i / 3) * this.dt * 1e6) / 1e6;
        if (!first || time < first.time || (time === first.time && metres > first.metres))
          first = { name, time, metres };
        break;
      }
    }
    return first;
  }

  private positionAt(name: string | undefined, time: number): Triple {
    const { positions, firstStep } = this.tracks.get(name ?? "") ?? { positions: [0, 0, 0], firstStep: 0 };
    const at = Math.min(Math.max(3 * (Math.round(time / this.dt) - firstStep), 0), positions.length - 3);
    return toTriple({ x: positions[at], y: positions[at + 1], z: positions[at + 2] });
  }
}

const byTimeAndNpc = (a: TimelineEntry, b: TimelineEntry): number =>
  a.time - b.time || (a.npc < b.npc ? -1 : a.npc > b.npc ? 1 : 0);

const isSame = (a: TimelineEntry | undefined, b: TimelineEntry | undefined): boolean =>
  JSON.stringify(a) === JSON.stringify(b);
