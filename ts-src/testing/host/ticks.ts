import type { Phase } from "../../wire/codes.js";
import type { QueryRecord } from "../../wire/record-codec.js";
import type { Host } from "./host.js";
import type { NpcLifetime } from "./lifetime.js";
import type { NpcActor } from "./npc-actor.js";
import { takeSample, writePath, writeSample } from "./sensing.js";

type Lifetime = NpcLifetime<NpcActor>;

/** Finds the NPCs that tick in a frame, and writes their ticks. Those that wait are sampled and compared instead. */
export class Ticks {
  /** From `ReportPoses`. */
  poseSpacing = -1;
  /** The NPCs of the running frame's phase, in the order of enabling, and those of them that tick. */
  private inPhase: Lifetime[] = [];
  private readonly ticking = new Set<Lifetime>();

  constructor(private readonly host: Host) {}

  /** Counts one tick of a phase. Returns who is due in it, and whether others skip it or wait through it. */
  advance(phase: Phase): { due: Lifetime[]; anySkipped: boolean; anyWaiting: boolean } {
    const { host } = this;
    this.inPhase = [...host.lifetimes].filter(
      ({ halted, npc }) => !halted && npc.type.manifest.phase === phase,
    );
    const due = this.inPhase.filter((lifetime) => {
      if (!lifetime.wait) return lifetime.isDue();
      lifetime.pose.copy(lifetime.npc.pose);
      lifetime.sample = takeSample(host, lifetime, 1);
      return lifetime.wait.advance(lifetime.sample) || lifetime.hasQueued;
    });
    return {
      due,
      anySkipped: due.length < this.inPhase.length,
      anyWaiting: this.inPhase.some(({ wait }) => wait),
    };
  }

  /** Writes the frame's ticks, and the poses that tools have asked for. */
  write(due: readonly Lifetime[]): void {
    for (const lifetime of due) this.writeTick(lifetime);
    for (const { wait, handle, pose } of this.poseSpacing < 0 ? [] : this.inPhase) {
      if (!wait || pose.space.distance(pose.position, wait.reportedAt) <= this.poseSpacing) continue;
      wait.reportedAt.copy(pose.position);
      this.host.write({ is: "Pose", npc: handle, ...pose });
    }
  }

  endFrame(): void {
    this.inPhase = [];
    this.ticking.clear();
  }

  /** Ends a wait between two ticks, as before a save. */
  endWait(lifetime: Lifetime, isInTick = false): void {
    lifetime.wait?.endRecords(isInTick).forEach(this.host.write);
    lifetime.wait = undefined;
  }

  writeWaitingNear({ center, radius }: Extract<QueryRecord, { is: "WaitingNear" }>): void {
    const { host } = this;
    for (const lifetime of host.lifetimes) {
      const { wait, handle, pose } = lifetime;
      // The script compares in other numbers than these, so the sphere is a little larger.
      if (!wait || (radius >= 0 && pose.space.distance(pose.position, center) > radius * 1.001 + 0.01))
        continue;
      host.write({ is: "Pose", npc: handle, ...pose });
      writePath(host, lifetime);
    }
  }

  wakeNow(lifetime: Lifetime, ticked: number): void {
    const at = this.inPhase.indexOf(lifetime);
    const before = this.inPhase.slice(0, at).filter((each) => this.ticking.has(each)).length;
    if (!lifetime.wait || at < 0 || before < ticked) lifetime.wake();
    else {
      this.writeTick(lifetime);
      this.host.write({ is: "Answer", value: before });
    }
  }

  private writeTick(lifetime: Lifetime): void {
    const { host } = this;
    const dt = Math.max(host.dt, lifetime.skipped?.elapsed ?? 0);
    if (!lifetime.wait) lifetime.sample = takeSample(host, lifetime, Math.round(dt / host.dt));
    this.endWait(lifetime, true);
    this.ticking.add(lifetime);
    lifetime.pose.copy(lifetime.npc.pose);
    host.writeQueued(lifetime);
    host.write({ is: "Tick", npc: lifetime.handle, dt, ...lifetime.npc.pose });
    lifetime.skipped = undefined;
    writeSample(host, lifetime);
  }
}
