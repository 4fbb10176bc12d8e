import type { SavedForm } from "../../machine/snapshot/saved-form.js";
import { declaredBlackboards } from "../messages/blackboard.js";
import { Entity } from "../scene/entity.js";
import { AWAKE } from "../scene/grid.js";
import { AwakeReason } from "./awake-reason.js";
import type { NpcCheck } from "./npc-check.js";
import type { WaitingOwner } from "./owner.js";
import type { Topic, Waiter } from "./waiters.js";

/** After a try that was costly and of no use, it stays awake for this long. */
const RETRY_SECONDS = 0.2;
const NONE: readonly never[] = [];

/** A blackboard is saved as its name and key. */
type SavedTopic = Entity | [name: string, key: string];

interface SavedWait {
  readonly retryAt: number;
  readonly hasChangedState: boolean;
  readonly isWoken: boolean;
  /** Undefined unless it is waiting. */
  readonly topics: SavedTopic[] | undefined;
}

/** Has the host skip the ticks of one NPC of a type with `tickOnChange`, whenever they would do nothing. */
export class Waiting implements Waiter {
  /** From its `Wait` until the host ends that. */
  isActive = false;
  /** Whether the script has ended the wait, and the host has yet to. */
  isWoken = false;
  /** The frame that sent its `Wait`. */
  beganInFrame = 0;
  group = "";
  topics: readonly Topic[] = NONE;
  /** False while a state is active that never waits, so that its ticks cost nothing more. */
  mayTry = true;
  readonly reason = new AwakeReason();
  /** What `isWithin` answered as the wait began, a bit for each call. */
  distanceAnswers = 0;
  /** A state that was entered in this tick may not have acted yet. */
  private hasChangedState = false;
  private retryAt = 0;
  /** What may be the cause, if the host ends the wait at once. */
  private stillEntity: Entity | undefined = undefined;
  private saved: SavedWait | undefined = undefined;

  constructor(readonly npc: WaitingOwner) {}

  noteStateChange(): void {
    this.hasChangedState = this.mayTry = true;
    this.retryAt = 0;
  }

  /** Call at the end of the NPC's tick, after its commands. */
  tryToBegin(check: NpcCheck): void {
    const { npc } = this;
    if (this.hasChangedState) {
      this.hasChangedState = false;
      this.reason.set("it", "", "has just changed state");
    } else if (npc.time < this.retryAt) return;
    // The check would ask this last, and it is so in two ticks of every walk.
    else if (npc.navigation?.status === "pending") this.reason.set("it", "", "is looking for a path");
    else if (check.mayWait(npc, this.reason)) {
      check.conditions.write(npc.link.out, npc.entity);
      this.stillEntity = check.conditions.stillEntity;
      this.distanceAnswers = check.distanceAnswers;
      this.begin(check.topics.length > 0 ? check.topics.slice() : NONE);
      npc.posedInFrame = this.beganInFrame = npc.scene.waiters.frame;
    } else if (check.isLasting) this.mayTry = false;
    else if (check.wasCutShort) this.retryAt = npc.time + RETRY_SECONDS;
  }

  /** Has it tick at its next turn, which may be in this frame. */
  wake(): void {
    if (!this.isActive || this.isWoken) return;
    this.isWoken = true;
    this.npc.scene.waiters.noteWoken(this);
  }

  end(): void {
    if (!this.isActive) return;
    this.npc.scene.waiters.remove(this);
    this.isActive = this.isWoken = false;
    this.topics = NONE;
    this.npc.posedInFrame = AWAKE;
  }

  /** Counts the ticks that the host has skipped. It runs users' code. */
  addWaitedTime(seconds: number): void {
    const { npc, stillEntity } = this;
    if (seconds > 0) {
      npc.time += seconds;
      npc.machine?.addWaitedTime(seconds);
      return;
    }
    this.retryAt = npc.time + RETRY_SECONDS;
    if (stillEntity) this.reason.set("object", stillEntity.name, "keeps moving, and its position is read");
    else this.reason.set("it", "", "is woken in every tick, as by an input or a sensor that keeps changing");
  }

  /** Only a replay takes this up again. The host ends a wait before a save, but knows nothing of a keyframe. */
  saveAndLoad(form: SavedForm): void {
    const { retryAt, hasChangedState, isWoken, isActive } = this;
    const topics = this.topics.map(
      (topic): SavedTopic => (topic instanceof Entity ? topic : [topic.name, topic.key]),
    );
    const isPlain = !isActive && !hasChangedState && retryAt <= this.npc.time;
    const own = isPlain
      ? undefined
      : { retryAt, hasChangedState, isWoken, topics: isActive ? topics : undefined };
    const saved = form.field<SavedWait | undefined>("wait", own);
    if (form.isLoading) this.saved = saved;
  }

  /** For a replay that has been restored from a keyframe, and whose host has gone on with the wait. */
  resumeSavedWait(): void {
    const { saved, npc } = this;
    const { waiters, blackboards } = npc.scene;
    this.hasChangedState = saved?.hasChangedState ?? false;
    this.retryAt = saved?.retryAt ?? 0;
    if (saved?.topics === undefined) return;
    this.begin(
      saved.topics.flatMap((topic): Topic | never[] => {
        if (topic instanceof Entity) return topic;
        const [name, key] = topic;
        const blackboard = declaredBlackboards.get(name);
        return blackboard ? waiters.watchOf(name, key, blackboards.get(blackboard, key)) : [];
      }),
    );
    this.isWoken = saved.isWoken;
    npc.posedInFrame = waiters.frame;
  }

  private begin(topics: readonly Topic[]): void {
    this.isActive = true;
    this.group = this.npc.group;
    this.topics = topics;
    this.npc.scene.waiters.add(this);
  }
}
