import type { SavedForm } from "../../machine/snapshot/saved-form.js";
import type { Vector3Like } from "../../math/vector3.js";
import type { WireReader } from "../../wire/reader.js";
import { writeScan } from "../../wire/records.g.js";
import { nonNegative } from "../checks.js";
import type { Npc } from "../npc.js";
import type { Entity } from "../scene/entity.js";
import type { Layers } from "../scene/project-settings.js";
import { BuiltInSensor } from "./built-in-sensor.js";
import { sortByDistance } from "./physics-queries.js";
import type { SensorOwner } from "./sensor-record.js";

/** What a scanning sensor looks for. */
export interface ScanOptions {
  /** In metres. */
  readonly range: number;
  /** Only objects with this tag; "Player" by default, and "" for any. */
  readonly tag: string;
  /** Only colliders on these layers. Naming them makes the search much cheaper. */
  readonly layers: Layers;
}

/** A sensor for which the host finds objects round the NPC. */
export abstract class ScanSensor<Options extends ScanOptions> extends BuiltInSensor<Options> {
  /** @internal Nearest first. */
  found: Entity[] = [];
  private incoming: Entity[] = [];

  /** @internal */
  protected abstract onFound(entity: Entity): void;
  /** @internal */
  protected abstract onLost(entity: Entity): void;

  /** @internal */
  readSample(reader: WireReader, owner: SensorOwner): void {
    this.incoming.push(owner.scene.entities.readFound(reader));
  }

  /** @internal Tells the host what to look for. */
  protected startScan(origin: Vector3Like, cosine: number, blockers: Layers): void {
    const { range, tag, layers } = this.settings;
    const { owner } = this;
    const { project } = owner.scene;
    // With an undefined tag the sensor finds nothing, rather than everything.
    const known = tag === "" || project.checkTag(tag, owner);
    const mask = known ? project.layerMask(layers) : 0;
    const blocking = project.layerMask(blockers);
    writeScan(
      owner.link.out,
      owner.entity.handle,
      this.id,
      origin,
      nonNegative(range, "range"),
      cosine,
      mask,
      blocking,
      known && tag ? [tag] : [],
      false,
      1,
      3,
      blocking === 0 && cosine <= -1 ? 0 : 12,
      nonNegative(range, "range"),
      0,
    );
  }

  /** @internal */
  sense(npc: Npc, _dt: number): void {
    const before = this.found;
    const now = sortByDistance(this.incoming, npc.position);
    if (before.length === 0 && now.length === 0) return;
    this.found = now;
    this.incoming = before;
    if (before.length !== now.length || !sameOrder(before, now)) {
      const was = new Set(before);
      const is = new Set(now);
      for (const entity of before) if (!is.has(entity)) this.onLost(entity);
      for (const entity of now) if (!was.has(entity)) this.onFound(entity);
    }
    // Setting the length would free the array's storage, to be allocated again next tick.
    while (before.length > 0) before.pop();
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

function sameOrder(a: readonly Entity[], b: readonly Entity[]): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
