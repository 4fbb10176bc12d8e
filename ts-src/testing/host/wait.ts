import { Vector3, type Vector3Like } from "../../math/vector3.js";
import type { InputRecord } from "../../wire/record-codec.js";
import type { Actor } from "./actor.js";
import type { CommandOf } from "./commands.js";
import { isSameOnWire, type PathReport, type Pose } from "./motor.js";
import { hasSameResults, type Sample } from "./sample.js";

export type Condition = CommandOf<
  "WaitOnPose" | "WaitOnPath" | "WaitOnDistance" | "WaitOnEntity" | "WaitOnClock"
>;

/** What a wait needs of its host. */
export interface WaitHost {
  readonly dt: number;
  readonly clock: { readonly seconds: number };
  readonly entities: { liveActorOf(handle: number): Actor | undefined };
}

/** The path in one tick, and the latest of the progress checks that it had passed by then. */
interface Walk {
  readonly position: Vector3Like;
  readonly path: PathReport;
  readonly hasPassed: boolean;
  readonly checkedPosition: Vector3Like;
  readonly checkedRemaining: number;
  readonly sinceCheck: number;
}

const isBetween = (value: number, { min, max }: { min: number; max: number }): boolean =>
  value >= min && (max < 0 || value <= max);

/** The wire's `Wait`: the ticks that an NPC waits through, and what ends them. */
export class Wait {
  readonly conditions: Condition[] = [];
  /** Where the script last heard that it was. */
  readonly reportedAt: Vector3;
  private isWoken = false;
  private ticks = 0;
  /** For the latest tick and the one before, since the latest may turn out to be the NPC's own. */
  private walk: Walk | undefined;
  private earlierWalk: Walk | undefined;
  private readonly inputs: Actor["values"];

  /** The host keeps `pose` up to date. `firstSample` is from the tick that asked to wait. */
  constructor(
    private readonly host: WaitHost,
    private readonly actor: Actor,
    private readonly command: CommandOf<"Wait">,
    private readonly pose: Pose,
    private readonly firstSample: Sample,
  ) {
    this.inputs = actor.values;
    this.reportedAt = pose.position.clone();
  }

  /** As the script gets it, in 32 bits. */
  private get dt(): number {
    return Math.fround(this.host.dt);
  }

  wake(): void {
    this.isWoken = true;
  }

  /** Counts a tick, and returns true if the NPC must tick in it. */
  advance(sample: Sample): boolean {
    const { actor, command } = this;
    this.ticks++;
    this.earlierWalk = this.walk;
    return (
      this.isWoken ||
      actor.values !== this.inputs ||
      actor.motor.crossing?.waitingAt !== undefined ||
      (command.seconds >= 0 && this.ticks * this.dt >= command.seconds) ||
      !hasSameResults(sample, this.firstSample) ||
      !this.conditions.every((condition) => this.holds(condition, sample))
    );
  }

  /** The records that end it. With `isInTick`, the latest tick is the NPC's own, and so was not waited through. */
  endRecords(isInTick: boolean): InputRecord[] {
    const { npc } = this.command;
    const waited = { is: "Waited", npc, seconds: (this.ticks - Number(isInTick)) * this.dt } as const;
    const walk = isInTick ? this.earlierWalk : this.walk;
    return walk ? [waited, { is: "Walked", npc, ...walk, ...walk.path }] : [waited];
  }

  private holds(condition: Condition, { path }: Sample): boolean {
    const { entities, clock } = this.host;
    const { position, space } = this.pose;
    switch (condition.is) {
      case "WaitOnPose":
        return this.pose.isSameOnWire(condition);
      case "WaitOnPath":
        return path !== undefined && this.keepsToPath(condition, path);
      case "WaitOnDistance": {
        const to = condition.entity ? entities.liveActorOf(condition.entity)?.pose.position : condition.point;
        return (
          to !== undefined &&
          isBetween(
            condition.flat ? space.flatDistance(position, to) : space.distance(position, to),
            condition,
          )
        );
      }
      case "WaitOnEntity": {
        const other = entities.liveActorOf(condition.entity);
        return (
          other?.active === condition.active &&
          (!condition.isStill || isSameOnWire(other.pose.position, condition.position))
        );
      }
      case "WaitOnClock":
        return clock.seconds >= (condition.from as number) && clock.seconds <= (condition.to as number);
    }
  }

  private keepsToPath(condition: CommandOf<"WaitOnPath">, path: PathReport): boolean {
    const first = this.firstSample.path;
    if (
      path.status !== first?.status ||
      !isSameOnWire(path.end, first.end) ||
      !isBetween(path.remaining, condition)
    )
      return false;
    const position = Vector3.from(this.pose.position);
    const last = this.walk ?? {
      hasPassed: false,
      checkedPosition: condition.position,
      checkedRemaining: condition.remaining < 0 ? Infinity : condition.remaining,
      sinceCheck: (condition.sinceCheck as number | undefined) ?? 0,
    };
    this.walk = { ...last, position, path, sinceCheck: last.sinceCheck + this.dt };
    if (typeof condition.checkEvery !== "number" || this.walk.sinceCheck < condition.checkEvery) return true;
    const { remaining } = path;
    const isKnown = remaining < Infinity && last.checkedRemaining < Infinity;
    this.walk = {
      position,
      path,
      hasPassed: true,
      checkedPosition: position,
      checkedRemaining: remaining,
      sinceCheck: 0,
    };
    return (
      (isKnown
        ? last.checkedRemaining - remaining
        : this.pose.space.distance(position, last.checkedPosition)) >= condition.gain
    );
  }
}
