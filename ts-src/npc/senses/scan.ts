import type { SavedForm } from "../../machine/snapshot/saved-form.js";
import type { WaitCheck } from "../../machine/wait-check.js";
import type { Vector3Like } from "../../math/vector3.js";
import type { WireReader } from "../../wire/reader.js";
import { writeScan } from "../../wire/records.g.js";
import { nonNegative } from "../checks.js";
import type { Setting, Settings } from "../definition/setting.js";
import type { Npc } from "../npc.js";
import type { Entity } from "../scene/entity.js";
import type { Layers } from "../scene/project-settings.js";
import { BuiltInSensor } from "./built-in-sensor.js";
import { sortByDistance } from "./physics-queries.js";
import { RECORD } from "./sensor.js";
import type { SensorOwner } from "./sensor-record.js";
import { ATTITUDES, type Attitude, checkAttitude } from "./teams.js";

/** What a scanning sensor looks for. */
export interface ScanOptions {
  /** In metres. */
  readonly range: number;
  /** Only objects with this tag; "Player" by default, and "" for any. */
  readonly tag: string;
  /** Only colliders on these layers. Naming them makes the search much cheaper. */
  readonly layers: Layers;
  /** Only those toward whom the NPC has this attitude, or one of these. Given without a `tag`, any tag will do. */
  readonly attitude?: Attitude | readonly Attitude[];
}

/** What a scanning sensor's function takes. */
export type ScanSettings<Options, Owner> = Omit<Settings<Options, Owner>, "tag"> & {
  /** Only objects with this tag, or with one of these; "Player" by default, and "" for any. */
  readonly tag?: Setting<string | readonly string[], Owner>;
  /** Only those for whom this is true, such as the living. It is asked on every tick. */
  readonly filter?: (entity: Entity, npc: Owner) => boolean;
};

/** The options with their defaults filled in. */
export type Resolved<Options> = Required<Options> & {
  readonly filter: (entity: Entity, npc: never) => boolean;
};

/** The fields of a `Scan` that only sight uses. */
export interface SightFields {
  readonly cosine: number;
  readonly blockers: Layers;
  readonly sine: number;
  readonly points: number;
  readonly rayBudget: number;
  readonly loseRange: number;
  readonly closeRange: number;
}

export const anyEntity = (): boolean => true;

const NO_SIGHT: SightFields = {
  cosine: -1,
  blockers: 0,
  sine: 1,
  points: 0,
  rayBudget: 0,
  loseRange: 0,
  closeRange: 0,
};

/** A sensor for which the host finds objects round the NPC. */
export abstract class ScanSensor<Options extends ScanOptions> extends BuiltInSensor<Resolved<Options>> {
  /** @internal Nearest first. */
  found: Entity[] = [];
  /** @internal Whether it looks for particular things, and does not just report every collider. */
  isSelective = true;
  private incoming: Entity[] = [];
  /** What the host has found in this tick, but `accepts` has not. */
  private readonly rejected: Entity[] = [];
  private attitudes: readonly Attitude[] = ATTITUDES;

  /** @internal */
  protected abstract onFound(entity: Entity): void;
  /** @internal */
  protected abstract onLost(entity: Entity): void;
  /** @internal Shortens a list that is nearest first, if it is too long. */
  protected limit?(entities: Entity[]): void;

  /** @internal Whether the entity has the right attitude, and passes the filter. */
  accepts(entity: Entity, npc?: unknown): boolean {
    const { owner, settings } = this[RECORD] as { owner: SensorOwner; settings: object };
    const { filter } = settings as Resolved<Options>;
    if (this.attitudes !== ATTITUDES && !this.attitudes.includes(owner.attitudeTo(entity))) return false;
    return filter === anyEntity || filter(entity, (npc ?? owner) as never);
  }

  /** @internal */
  get runsInHost(): boolean {
    return true;
  }

  /** @internal */
  readSample(reader: WireReader, owner: SensorOwner): void {
    this.incoming.push(owner.scene.entities.readFound(reader));
  }

  /** @internal Tells the host what to look for. */
  protected startScan(origin: Vector3Like, sight = NO_SIGHT): void {
    const { range, tag, layers, attitude, filter } = this.settings as Resolved<ScanOptions>;
    const { owner } = this;
    const { project } = owner.scene;
    const given: Partial<ScanOptions> = this[RECORD].options;
    const teamsOnly = given.attitude !== undefined && given.tag === undefined;
    const wanted = teamsOnly ? [] : listOfTags(tag);
    const tags = wanted.filter((each) => project.checkTag(each, owner));
    if (typeof filter !== "function")
      throw new TypeError(`A sensor's filter must be a function, but is ${filter}.`);
    const attitudes = [attitude].flat().map(checkAttitude);
    this.attitudes = ATTITUDES.every((each) => attitudes.includes(each)) ? ATTITUDES : attitudes;
    this.isSelective = teamsOnly || wanted.length > 0 || filter !== anyEntity;
    // With only undefined tags the sensor finds nothing, rather than everything.
    const mask = tags.length > 0 || wanted.length === 0 ? project.layerMask(layers) : 0;
    writeScan(
      owner.link.out,
      owner.entity.handle,
      this.id,
      origin,
      nonNegative(range, "range"),
      sight.cosine,
      mask,
      project.layerMask(sight.blockers),
      tags,
      teamsOnly,
      sight.sine,
      sight.points,
      sight.rayBudget,
      sight.loseRange,
      sight.closeRange,
    );
  }

  /** @internal */
  sense(npc: Npc, _dt: number): void {
    const before = this.found;
    const now = this.incoming;
    const { rejected } = this;
    while (rejected.length > 0) rejected.pop();
    if (before.length === 0 && now.length === 0) return;
    let kept = 0;
    for (let i = 0; i < now.length; i++) {
      if (this.accepts(now[i])) now[kept++] = now[i];
      else rejected.push(now[i]);
    }
    // Setting the length would free the array's storage, to be allocated again next tick.
    while (now.length > kept) now.pop();
    sortByDistance(now, npc.position, npc.space);
    this.limit?.(now);
    this.found = now;
    this.incoming = before;
    if (before.length !== now.length || !sameOrder(before, now)) {
      const was = new Set(before);
      const is = new Set(now);
      for (const entity of before) if (!is.has(entity)) this.onLost(entity);
      for (const entity of now) if (!was.has(entity)) this.onFound(entity);
    }
    while (before.length > 0) before.pop();
  }

  /** @internal The host wakes it for other objects, so only its opinion of the same ones can change. */
  mayWait(check: WaitCheck): boolean {
    const { found, rejected } = this;
    for (let i = 0; i < found.length + rejected.length; i++) {
      const isFound = i < found.length;
      if (this.accepts(isFound ? found[i] : rejected[i - found.length], check.owner) !== isFound)
        return check.refuse("has a filter or an attitude that has just changed");
    }
    return true;
  }

  /** @internal */
  isIdle(): boolean {
    return this.found.length === 0 && this.rejected.length === 0;
  }

  /** @internal */
  onStop(): void {
    this.found = [];
    this.incoming = [];
  }

  /** @internal */
  saveAndLoad(form: SavedForm): void {
    this.found = form.field("found", this.found);
  }
}

/** Empty for any tag. */
function listOfTags(tag: unknown): string[] {
  const tags: unknown[] = [tag].flat();
  if (!tags.every((each) => typeof each === "string")) {
    throw new TypeError(
      `A sensor's tag must be a tag or a list of tags, such as ["Player", "Pet"], but is ${tag}.`,
    );
  }
  return [...new Set(tags)].filter((each) => each !== "");
}

function sameOrder(a: readonly Entity[], b: readonly Entity[]): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
