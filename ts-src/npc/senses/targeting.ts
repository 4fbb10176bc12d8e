import type { SavedForm } from "../../machine/snapshot/saved-form.js";
import type { ReadonlyVector3 } from "../../math/vector3.js";
import type { Entity } from "../scene/entity.js";
import type { Space } from "../space/space.js";
import type { Sight } from "./sight.js";

/** How the NPCs of a type choose whom to fight. */
export interface TargetingSettings<Owner> {
  /** The highest wins. By default, that is the nearest. */
  readonly score?: (npc: Owner, entity: Entity) => number;
  /** Another must score this share more than the target, to replace it. 0.3 by default; `Infinity` is never. */
  readonly margin?: number;
}

/** What the choice of a target needs of its NPC. */
export interface TargetingOwner {
  readonly type: { readonly targeting: TargetingSettings<never> };
  readonly senses: { readonly sights: readonly Sight[] };
  readonly space: Space;
  readonly position: ReadonlyVector3;
  readonly time: number;
  readonly dt: number;
  target: Entity | undefined;
}

/** A target that has been out of sight for this long gives way to any other that is detected. */
const HIDDEN_SECONDS = 1.5;
/** Scores are compared this often, and a new target is kept at least that long. */
const COMPARE_SECONDS = 0.5;
/** The rule has stopped running if it has not been asked for this long. */
const IDLE_SECONDS = 1;

/** The one rule for whom an NPC fights. */
export class Targeting {
  /** The target that the rule chose. Any other in `npc.target` was assigned by a state, and has no rivals. */
  private chosen: Entity | undefined = undefined;
  /** The latest target that vision has known of, and when. */
  private seen: Entity | undefined = undefined;
  private seenAt = 0;
  private askedAt = -Infinity;
  private compareAt = 0;

  constructor(private readonly npc: TargetingOwner) {}

  /** See `Npc.chooseTarget`. */
  choose(suggested: Entity | undefined, isOrder: boolean): Entity | undefined {
    const { npc } = this;
    const { target, time } = npc;
    const wasRunning = time - this.askedAt <= IDLE_SECONDS + npc.dt;
    this.askedAt = time;
    if (target === undefined || this.hasGone(target))
      return this.take(this.firstOf(suggested, isOrder, target));
    const { sights } = npc.senses;
    let inSight = false;
    for (let i = 0; i < sights.length; i++) inSight ||= sights[i].sees(target);
    if (inSight) {
      this.seen = target;
      this.seenAt = time;
    }
    const isRecent = this.seen === target && time - this.seenAt < HIDDEN_SECONDS;
    if (suggested !== undefined && suggested !== target) {
      const isEngaged = wasRunning
        ? isRecent || (sights.length === 0 && !isOrder)
        : inSight && this.chosen !== target;
      if (!isEngaged) return this.take(this.firstOf(suggested, isOrder, target)) ?? target;
    } else if (suggested === target && !wasRunning) this.chosen = target;
    if (this.chosen !== target || time < this.compareAt) return target;
    this.compareAt = time + COMPARE_SECONDS;
    const rival = this.best(target, true);
    if (rival === undefined) return target;
    // A target that it was only told of has had no time to come into sight.
    const isHidden = !isRecent && time - this.seenAt >= HIDDEN_SECONDS;
    return isHidden || this.isClearlyBetter(rival, target) ? this.take(rival) : target;
  }

  saveAndLoad(form: SavedForm): void {
    this.chosen = form.field("chosen", this.chosen);
    this.seen = form.field("seen", this.seen);
    this.seenAt = form.field("seenAt", this.seenAt);
    this.askedAt = form.field("askedAt", this.askedAt);
    this.compareAt = form.field("compareAt", this.compareAt);
  }

  /** A target that a state assigned and the NPC has never seen, such as a friend to follow, need not pass the filter. */
  private hasGone(target: Entity): boolean {
    if (!target.active) return true;
    const { sights } = this.npc.senses;
    if (sights.length === 0 || this.seen !== target) return false;
    for (let i = 0; i < sights.length; i++) if (sights[i].accepts(target)) return false;
    return true;
  }

  /** Whom to take in place of `old`. One who was named by an order or a message wins. */
  private firstOf(
    suggested: Entity | undefined,
    isOrder: boolean,
    old: Entity | undefined,
  ): Entity | undefined {
    const named = suggested?.active && !this.hasGone(suggested) ? suggested : undefined;
    if (named && (isOrder || !this.npc.senses.sights.some((sight) => sight.hasDetected(named)))) return named;
    return this.best(named ?? old, true, true) ?? named ?? this.best(old, false, true) ?? this.hiddenFoe(old);
  }

  /** The next foe may stand just behind the one who has fallen. */
  private hiddenFoe(old: Entity | undefined): Entity | undefined {
    if (old === undefined || old !== this.chosen) return undefined;
    for (const sight of this.npc.senses.sights) {
      const foe = sight.isSelective ? sight.latestHiddenFoe() : undefined;
      if (foe && foe !== old) return foe;
    }
    return undefined;
  }

  private take(target: Entity | undefined): Entity | undefined {
    if (target === undefined) return undefined;
    const { npc } = this;
    npc.target = this.chosen = target;
    if (npc.senses.sights.some((sight) => sight.lastSeen(target))) this.seen = target;
    this.seenAt = npc.time;
    this.compareAt = npc.time + COMPARE_SECONDS;
    return target;
  }

  /** The best in sight. Of a vision that reports every collider, only those with the tag of `like` count. */
  private best(like: Entity | undefined, detectedOnly: boolean, includeLike = false): Entity | undefined {
    const { sights } = this.npc.senses;
    let best: Entity | undefined;
    let bestScore = -Infinity;
    for (let s = 0; s < sights.length; s++) {
      const sight = sights[s];
      for (let i = 0; i < sight.visible.length; i++) {
        const entity = sight.visible[i];
        if ((entity === like && !includeLike) || (detectedOnly && !sight.hasDetected(entity))) continue;
        if (
          !sight.isSelective &&
          like &&
          entity !== like &&
          (like.knownTag === "Untagged" || entity.knownTag !== like.knownTag)
        )
          continue;
        const score = this.score(entity);
        if (best !== undefined && score <= bestScore) continue;
        best = entity;
        bestScore = score;
      }
    }
    return best;
  }

  private isClearlyBetter(rival: Entity, target: Entity): boolean {
    const { margin = 0.3 } = this.npc.type.targeting;
    const score = this.score(target);
    return margin < Infinity && this.score(rival) > score + Math.abs(score) * margin;
  }

  private score(entity: Entity): number {
    const { npc } = this;
    const { score } = npc.type.targeting;
    // The 2 m keep two who both stand next to the NPC from looking very different.
    if (score === undefined) return 1 / (npc.space.distance(npc.position, entity.position) + 2);
    const value = score(npc as never, entity);
    if (typeof value !== "number" || Number.isNaN(value)) {
      throw new Error(`The targeting score for ${entity} is ${value}. Return a number.`);
    }
    return value;
  }
}
