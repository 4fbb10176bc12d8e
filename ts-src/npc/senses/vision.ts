import type { SavedForm } from "../../machine/snapshot/saved-form.js";
import type { WaitCheck } from "../../machine/wait-check.js";
import { type ReadonlyVector3, Vector3 } from "../../math/vector3.js";
import { writeTrack } from "../../wire/records.g.js";
import { nonNegative } from "../checks.js";
import type { Npc, NpcBase } from "../npc.js";
import type { Entity } from "../scene/entity.js";
import { ScanSensor, type ScanSettings } from "./scan.js";
import { RECORD } from "./sensor.js";
import type { Sight, Sighting } from "./sight.js";
import { type SavedAwareness, SightMemory } from "./sight-memory.js";
import { AUTOMATIC, VISION_DEFAULTS, type VisionOptions } from "./vision-options.js";

/** Rays in each step for all that is not tracked yet. It is enough for four who are hidden. */
const RAY_BUDGET = 12;
const LOSE_RANGE_FACTOR = 1.2;
/** In seconds. */
const LONGEST_FIRST_GLIMPSE = 0.1;
/** When too many are in view, one that is in sight already counts as this much nearer, so that the list is steady. */
const KEEP_FACTOR = 0.7;

const radiansOfHalf = (degrees: number): number => (degrees * Math.PI) / 360;

/** Made by `vision`. */
export class VisionSensor extends ScanSensor<VisionOptions> {
  /** @internal Oldest first. */
  memories: SightMemory[] = [];
  /** What a state has set `awareness` to, fading. Whatever comes into sight starts from it. */
  private alertness = 0;

  /** @internal */
  constructor(options: object) {
    super("vision", VISION_DEFAULTS, options);
  }

  /** All that is in sight, nearest first. The list is reused from tick to tick. */
  get visible(): readonly Entity[] {
    return this.found;
  }

  /** The nearest of those in sight now, or undefined if there is none. */
  get nearest(): Entity | undefined {
    return this.found[0];
  }

  /** True if it has looked and sees nothing. Never true while pending. */
  get seesNothing(): boolean {
    return !this.pending && this.found.length === 0;
  }

  /** The highest `awarenessOf` any entity. Setting it sets them all, and gives the next in sight a head start. */
  get awareness(): number {
    let most = this.alertness;
    for (let i = 0; i < this.memories.length; i++) most = Math.max(most, this.memories[i].awareness);
    return most;
  }

  set awareness(value: number) {
    this.alertness = value;
    const { owner } = this[RECORD];
    if (owner) owner.hasSensorWork = true;
    for (const memory of this.memories) memory.awareness = value;
  }

  /** The first that `Detected` was sent for, of those still in sight. Clear it to be told of them all again. */
  get detected(): Entity | undefined {
    const { memories } = this;
    for (let i = 0; i < memories.length; i++) if (memories[i].isAnnounced) return memories[i].sighting.entity;
    return undefined;
  }

  set detected(entity: Entity | undefined) {
    for (const memory of this.memories)
      memory.isAnnounced = memory.inSight && memory.sighting.entity === entity;
  }

  /** Whether the entity is in sight now. It may not be detected yet. */
  sees(entity: Entity | undefined): boolean {
    return entity !== undefined && this.found.includes(entity);
  }

  /** From 0 to 1: it rises while the entity is in sight, and fades otherwise. */
  awarenessOf(entity: Entity): number {
    return this.memoryOf(entity)?.awareness ?? 0;
  }

  /** Whether the entity is in sight, with full awareness. */
  hasDetected(entity: Entity): boolean {
    const memory = this.memoryOf(entity);
    return memory?.inSight === true && memory.awareness >= 1;
  }

  /** The last sighting of an entity, or the latest of any; undefined once forgotten. It is updated in place. */
  lastSeen(entity: Entity | undefined = this.found[0]): Sighting | undefined {
    if (entity !== undefined) return this.memoryOf(entity)?.sighting;
    let latest: Sighting | undefined;
    for (let i = 0; i < this.memories.length; i++) {
      const { sighting } = this.memories[i];
      if (latest === undefined || sighting.time > latest.time) latest = sighting;
    }
    return latest;
  }

  /** @internal */
  get asSight(): Sight {
    return this;
  }

  /** @internal */
  latestHiddenFoe(): Entity | undefined {
    let latest: Sighting | undefined;
    for (const { sighting, isAlert, inSight } of this.memories) {
      if (!isAlert || inSight || !sighting.entity.active || !this.accepts(sighting.entity)) continue;
      if (latest === undefined || sighting.time > latest.time) latest = sighting;
    }
    return latest?.entity;
  }

  /** @internal The NPC knows where the entity is, as if it had just had it in sight. */
  alertTo(entity: Entity): void {
    if (!entity.active || !this.accepts(entity)) return;
    const memory = this.memoryOf(entity) ?? this.remember(entity);
    memory.awareness = 1;
    memory.isAlert = true;
    memory.sighting.position.copy(entity.position);
    memory.sighting.time = this.owner.time;
  }

  /** @internal */
  onConfigure(npc: Npc): void {
    const {
      range,
      angle,
      verticalAngle,
      loseRange,
      closeRange,
      sightPoints,
      maxTargets,
      eyeHeight,
      blockers,
    } = this.settings;
    const height = verticalAngle === AUTOMATIC ? (npc.body.flying ? 180 : 120) : verticalAngle;
    if (!(angle > 0)) throw new RangeError(`A vision's angle must be above 0 degrees, but is ${angle}.`);
    if (!(height > 0))
      throw new RangeError(`A vision's verticalAngle must be above 0 degrees, but is ${height}.`);
    if (!(maxTargets >= 1))
      throw new RangeError(`A vision's maxTargets must be 1 or more, but is ${maxTargets}.`);
    if (sightPoints !== "body" && sightPoints !== "center") {
      throw new Error(`A vision's sightPoints must be "body" or "center", but is "${sightPoints}".`);
    }
    const farthest =
      loseRange === AUTOMATIC
        ? LOSE_RANGE_FACTOR * range
        : Math.max(nonNegative(loseRange, "loseRange"), range);
    // In 2D, sight starts from the middle of the body, wherever its pivot is.
    const isAtMiddle =
      npc.space.is2d && (this[RECORD].options as Partial<VisionOptions>).eyeHeight === undefined;
    this.startScan(Vector3.up.times(isAtMiddle ? 0 : eyeHeight), {
      cosine: Math.cos(radiansOfHalf(Math.min(angle, 360))),
      blockers,
      sine: Math.sin(radiansOfHalf(Math.min(height, 180))),
      points: sightPoints === "body" ? 3 : 1,
      rayBudget: RAY_BUDGET,
      loseRange: nonNegative(farthest, "range"),
      closeRange: nonNegative(closeRange, "closeRange"),
    });
    // The host may have dropped them.
    for (const memory of this.memories)
      if (memory.inSight || memory.isAlert) this.track(memory, memory.inSight, memory.isAlert);
  }

  /** @internal */
  sense(npc: Npc, dt: number): void {
    super.sense(npc, dt);
    if (this.alertness > 0) this.alertness = this.faded(this.alertness, dt);
    const { memories, found } = this;
    if (memories.length === 0) return;
    for (let i = memories.length - 1; i >= 0; i--) this.updateMemory(i, npc, dt);
    // Nearest first, for a machine that takes the first `Detected`.
    for (let i = 0; i < found.length; i++) {
      const memory = this.memoryOf(found[i]) as SightMemory;
      if (memory.awareness < 1 || memory.isAnnounced) continue;
      memory.isAnnounced = true;
      this.report("Detected", found[i], found[i].knownPosition);
    }
  }

  /** @internal */
  protected limit(entities: Entity[]): void {
    const { maxTargets } = this.settings;
    if (entities.length <= maxTargets) return;
    const { position, target, space } = this.owner;
    const rank = (entity: Entity): number =>
      entity === target
        ? -1
        : space.distance(position, entity.knownPosition) * (this.sees(entity) ? KEEP_FACTOR : 1);
    const kept = new Set([...entities].sort((a, b) => rank(a) - rank(b)).slice(0, maxTargets));
    entities.splice(0, Infinity, ...entities.filter((entity) => kept.has(entity)));
  }

  /** @internal */
  protected onFound(entity: Entity): void {
    const memory = this.memoryOf(entity) ?? this.remember(entity);
    memory.inSight = memory.isNewInSight = true;
    memory.awareness = Math.max(memory.awareness, this.alertness);
    this.owner.knowledge.addLead(entity.knownPosition, entity, "sight");
    this.report("Saw", entity, entity.knownPosition);
  }

  /** @internal */
  protected onLost(entity: Entity): void {
    const memory = this.memoryOf(entity);
    if (memory) memory.inSight = memory.isAnnounced = false;
    this.report("LostSight", entity, memory?.sighting.position ?? entity.knownPosition);
  }

  /** @internal */
  mayWait(check: WaitCheck): boolean {
    if (this.found.length > 0) return check.refuse("sees something");
    if (this.awareness > 0) return check.refuse("has awareness that is still fading");
    for (let i = 0; i < this.memories.length; i++) {
      const { isAlert, hostIsAlert, sighting } = this.memories[i];
      if (isAlert || hostIsAlert || !sighting.entity.exists || !this.accepts(sighting.entity, check.owner))
        return check.refuse("has a memory that is about to change");
      check.wakeIn(sighting.time + this.settings.forgetAfter - this.owner.time);
    }
    return super.mayWait(check);
  }

  /** @internal */
  isIdle(): boolean {
    return this.memories.length === 0 && !(this.alertness > 0) && super.isIdle();
  }

  /** @internal */
  onStop(): void {
    super.onStop();
    this.memories = [];
    this.alertness = 0;
  }

  /** @internal */
  saveAndLoad(form: SavedForm): void {
    super.saveAndLoad(form);
    const sightings = form.field(
      "memories",
      this.memories.map(({ sighting }) => sighting),
    );
    // A save without that key has one meter for all, and one entity that was detected.
    const shared = form.field("awareness", this.awareness);
    const detected = form.field("detected", this.detected);
    const each = form.field<SavedAwareness[]>(
      "each",
      this.memories.map(({ saved }) => saved),
    );
    this.alertness = form.field(
      "alertness",
      form.isLoading && sightings.length === 0 ? shared : this.alertness,
    );
    if (!form.isLoading) return;
    this.memories = sightings.map((sighting, i) => {
      const memory = new SightMemory(sighting);
      memory.saved = each[i] ?? [shared, shared >= 1, sighting.entity === detected];
      memory.inSight = this.sees(sighting.entity);
      return memory;
    });
  }

  private memoryOf(entity: Entity): SightMemory | undefined {
    const { memories } = this;
    for (let i = 0; i < memories.length; i++) if (memories[i].sighting.entity === entity) return memories[i];
    return undefined;
  }

  /** Of those out of sight, it remembers as many as it can see. */
  private remember(entity: Entity): SightMemory {
    const { memories } = this;
    const hidden = memories.filter(
      (memory) => !memory.inSight && memory.sighting.entity !== this.owner.target,
    );
    if (hidden.length >= this.settings.maxTargets) {
      this.forget(memories.indexOf(hidden.reduce((a, b) => (b.sighting.time < a.sighting.time ? b : a))));
    }
    memories.push(SightMemory.of(entity));
    this.owner.hasSensorWork = true;
    return memories[memories.length - 1];
  }

  private forget(index: number): void {
    const [memory] = this.memories.splice(index, 1);
    if (memory.hostKeepsSight || memory.hostIsAlert) this.track(memory, false, false);
    this.report("Forgot", memory.sighting.entity, memory.sighting.position);
  }

  private updateMemory(index: number, npc: Npc, dt: number): void {
    const { range, detectAfter, forgetAfter } = this.settings;
    const memory = this.memories[index];
    const { sighting } = memory;
    const { entity } = sighting;
    if (memory.inSight) {
      sighting.position.copy(entity.knownPosition);
      sighting.time = npc.time;
      if (memory.awareness < 1) {
        const distanceShare =
          range > 0 ? Math.min(1, npc.space.distance(npc.position, entity.knownPosition) / range) : 0;
        const seconds = detectAfter * (0.25 + 0.75 * distanceShare);
        // At a low think rate, what is new in sight may have come only just now.
        const inSightFor = memory.isNewInSight ? Math.min(dt, LONGEST_FIRST_GLIMPSE) : dt;
        memory.awareness = seconds > 0 ? Math.min(1, memory.awareness + inSightFor / seconds) : 1;
      }
      memory.isNewInSight = false;
      if (memory.awareness >= 1) memory.isAlert = true;
      else memory.isAnnounced = false;
    } else if (npc.time - sighting.time >= forgetAfter || !entity.exists || !this.accepts(entity)) {
      this.forget(index);
      return;
    } else {
      memory.awareness = this.faded(memory.awareness, dt);
      if (memory.awareness === 0) memory.isAlert = false;
    }
    if (memory.inSight !== memory.hostKeepsSight || memory.isAlert !== memory.hostIsAlert) {
      this.track(memory, memory.inSight, memory.isAlert);
    }
  }

  private faded(awareness: number, dt: number): number {
    const { calmAfter } = this.settings;
    return calmAfter > 0 ? Math.max(0, awareness - dt / calmAfter) : 0;
  }

  private track(memory: SightMemory, inSight: boolean, isAlert: boolean): void {
    const { link, entity } = this.owner;
    const target = memory.sighting.entity;
    memory.hostKeepsSight = inSight;
    memory.hostIsAlert = isAlert;
    if (!target.gone) writeTrack(link.out, entity.handle, this.id, target.handle, inSight, isAlert);
  }

  private report(
    type: "Saw" | "Detected" | "LostSight" | "Forgot",
    entity: Entity,
    position: ReadonlyVector3,
  ): void {
    this.send(type, { entity, position: position.clone(), sensor: this });
  }
}

/**
 * A cone of sight, 15 m long by default, with a memory and an awareness meter for each entity. It sends `Saw`,
 * `Detected`, `LostSight` and `Forgot`. By default it does not notice the NPC's own team.
 */
export function vision<Owner = Npc>(options: ScanSettings<VisionOptions, Owner> = {}): VisionSensor {
  return new VisionSensor(options);
}

/** The NPC's vision that is on, if any. Of several, it is the first that sees `entity`, or else the first. */
export function visionOf(npc: NpcBase, entity?: Entity): VisionSensor | undefined {
  const { sights } = (npc as unknown as { senses: { sights: readonly VisionSensor[] } }).senses;
  for (let i = 1; i < sights.length; i++)
    if (sights[i].sees(entity) && !sights[0].sees(entity)) return sights[i];
  return sights[0];
}
