import type { Waitable } from "../../machine/wait-check.js";
import { Detail } from "../../wire/codes.js";
import { Entity, type EntityReader, Fact, type Place } from "../scene/entity.js";
import { AwakeReason } from "./awake-reason.js";
import { type BoardWatch, MAX_BOARD_VALUES } from "./board-watch.js";
import { ConditionList } from "./condition-list.js";
import type { ProgressCheck, WaitConditions } from "./conditions.js";
import type { WaitingOwner } from "./owner.js";
import { type NpcReader, trackedNpc } from "./tracked-npc.js";
import type { Topic } from "./waiters.js";

/** The host compares in 32-bit floats, so each limit is this much stricter: in metres or seconds, and as a share. */
const MARGIN = 1e-3;
const MARGIN_SHARE = 1e-5;
/** Thrown through a guard. It is no Error, which would cost a stack trace. */
const CUT_SHORT = {};

const above = (limit: number): number => (limit > 0 ? limit * (1 + MARGIN_SHARE) + MARGIN : 0);
const below = (limit: number): number => limit * (1 - MARGIN_SHARE) - MARGIN;

/** Asks each part of an NPC, and each of its guards, whether the NPC can wait. NPCs tick one at a time, and share one. */
export class NpcCheck implements WaitConditions, NpcReader, EntityReader {
  readonly owner = trackedNpc(this, false);
  readonly conditions = new ConditionList();
  readonly topics: Topic[] = [];
  npc = undefined as unknown as WaitingOwner;
  /** Whether the last check met something that cannot be waited on, which the next would most likely meet too. */
  wasCutShort = false;
  /** Whether the last check has failed for a reason that only a change of state can end. */
  isLasting = false;
  /** What `isWithin` has answered, a bit for each call. */
  distanceAnswers = 0;
  /** True while an NPC that waits already is asked again. Its pose is out of date then, and the host is not asked. */
  private isRecheck = false;
  private readonly ownerForHooks = trackedNpc(this, true);
  private reason = new AwakeReason();
  private kind = "";
  private name = "";
  private distanceCalls = 0;
  private hasReadTime = false;
  /** How many queries the link had sent when the latest thing was asked. */
  private queries = 0;

  /** If so, `conditions` and `topics` say what must wake it. If not, `reason` says why. */
  mayWait(npc: WaitingOwner, reason: AwakeReason): boolean {
    this.isRecheck = false;
    this.distanceAnswers = 0;
    return this.run(npc, reason);
  }

  /** Asks the guards and hooks of an NPC that waits. False if one of them has changed its answer. */
  mayStillWait(npc: WaitingOwner, distanceAnswers: number, reason: AwakeReason): boolean {
    this.isRecheck = true;
    this.distanceAnswers = distanceAnswers;
    return this.run(npc, reason);
  }

  ask(kind: string, name: string): void {
    if (this.npc.link.queryCount !== this.queries) this.cutShort("asks the host");
    this.kind = kind;
    this.name = name;
  }

  askHook(holder: Waitable): boolean {
    this.hasReadTime = false;
    const answer = holder.canWait?.(this.ownerForHooks as never);
    if (answer === true)
      return !this.hasReadTime || this.refuse("reads npc.time in canWait, but returns no seconds");
    if (typeof answer !== "number" || !(answer > 0)) return this.refuse("is at work");
    this.wakeIn(answer);
    return true;
  }

  wakeIn(seconds: number): void {
    const { conditions } = this;
    if (below(seconds) < conditions.seconds) conditions.seconds = below(seconds);
  }

  refuse(problem: string): false {
    return !this.wasCutShort && this.reason.set(this.kind, this.name, problem);
  }

  refuseWhileActive(problem: string): false {
    this.isLasting = true;
    return this.refuse(problem);
  }

  cutShort(problem: string, detail = ""): never {
    if (!this.wasCutShort) this.reason.set(this.kind, this.name, problem, detail);
    this.wasCutShort = true;
    throw CUT_SHORT;
  }

  keepDistance(place: Place, flat: boolean, min: number, max: number): boolean {
    const to = place instanceof Entity ? place.knownPosition : place;
    const { position } = this.npc;
    const distance = flat ? this.npc.space.flatDistance(position, to) : this.npc.space.distance(position, to);
    const least = above(min);
    const most = below(max);
    if (!(distance >= least && distance <= most)) return false;
    this.conditions.addDistance(place, to, flat, least, most);
    return true;
  }

  keepPath(remaining: number, min: number, max: number, progress?: ProgressCheck): boolean {
    if (progress !== undefined) progress.gain = above(progress.gain);
    const least = above(min);
    const most = below(max);
    this.conditions.setPath(least, most, progress);
    return remaining >= least && remaining <= most;
  }

  keepClock(from: number, to: number): void {
    const { conditions } = this;
    conditions.clockFrom = Math.max(conditions.clockFrom, from + MARGIN);
    conditions.clockTo = Math.min(conditions.clockTo, to - MARGIN);
  }

  isWithin(place: Place, metres: number): boolean {
    if (this.distanceCalls === 32) this.cutShort("calls isWithin, as do over 30 others");
    const bit = 1 << this.distanceCalls++;
    if (this.isRecheck) return (this.distanceAnswers & bit) !== 0;
    if (place instanceof Entity) this.refresh(place);
    const isWithin =
      this.npc.space.distance(this.npc.position, place instanceof Entity ? place.knownPosition : place) <=
      metres;
    if (!this.keepDistance(place, false, isWithin ? 0 : metres, isWithin ? metres : Infinity))
      this.cutShort("asks about the very distance at which the NPC is");
    if (isWithin) this.distanceAnswers |= bit;
    return isWithin;
  }

  readPose(member: string): void {
    if (!this.isRecheck && this.npc.velocity.sqrMagnitude > 0)
      this.cutShort("needs isWithin, since the NPC moves and it uses npc.", member);
    this.conditions.isStill = true;
  }

  readTime(): void {
    this.hasReadTime = true;
  }

  readBoard(name: string, key: string, data: object): void {
    const { topics } = this;
    for (let i = 0; i < topics.length; i++) if ((topics[i] as BoardWatch).data === data) return;
    const watch = this.npc.scene.waiters.watchOf(name, key, data);
    if (watch.isTooLarge)
      this.cutShort(`reads a blackboard of over ${MAX_BOARD_VALUES} keys and values: `, name);
    topics.push(watch);
  }

  readEntity(entity: Entity, fact: Fact): void {
    if (fact === Fact.Inputs) {
      if (!this.topics.includes(entity)) this.topics.push(entity);
    } else if (fact === Fact.Presence || fact === Fact.Position) {
      this.refresh(entity);
      if (!entity.gone) this.conditions.addEntity(entity, fact === Fact.Position);
    } else if (!entity.gone) this.cutShort(fact, entity.name);
  }

  refresh(known: { update(detail: Detail): unknown }): void {
    if (this.isRecheck) return;
    const { link } = this.npc;
    const before = link.queryCount;
    known.update(Detail.Position);
    this.queries += link.queryCount - before;
  }

  private run(npc: WaitingOwner, reason: AwakeReason): boolean {
    const { random, scene } = npc;
    const randomState = random.state;
    this.npc = npc;
    this.reason = reason;
    this.wasCutShort = this.isLasting = false;
    this.distanceCalls = 0;
    this.queries = npc.link.queryCount;
    this.conditions.clear();
    while (this.topics.length > 0) this.topics.pop();
    scene.entities.trackReads(this);
    try {
      return this.askParts(npc) && !this.wasCutShort;
    } catch (error) {
      // The next tick asks again, and reports it as any other error.
      if (error !== CUT_SHORT) this.refuse(`throws ${error}`);
      this.wasCutShort = true;
      return false;
    } finally {
      scene.entities.trackReads(undefined);
      // A guard may have drawn a number through npc.nav.
      random.state = randomState;
    }
  }

  private askParts(npc: WaitingOwner): boolean {
    const { schedule, navigation, steering, actionCalls } = npc;
    if (schedule !== undefined && !schedule.mayWait(this)) return false;
    if (!npc.machine?.mayWait(this) || !npc.senses.mayWait(this)) return false;
    this.ask("it", "");
    if (this.isRecheck) return true;
    if (npc.inbox !== undefined) return this.refuse("has events to handle");
    if (steering !== undefined && !steering.mayWait(this)) return false;
    if (npc.walker?.mayWait(this) === false) return false;
    if (navigation !== undefined && !navigation.mayWait(this)) return false;
    if (actionCalls !== undefined)
      for (let i = 0; i < actionCalls.length; i++) this.wakeIn(actionCalls[i].secondsLeft);
    return this.conditions.seconds > npc.scene.step || this.refuse("has a timer that is about to end");
  }
}
