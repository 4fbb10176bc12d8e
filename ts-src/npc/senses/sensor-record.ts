import type { SavedForm } from "../../machine/snapshot/saved-form.js";
import type { Values } from "../definition/parts.js";
import type { Entity } from "../scene/entity.js";
import type { Knowledge } from "./knowledge.js";
import type { QueryOwner } from "./physics-queries.js";
import type { Attitude } from "./teams.js";

/** What a sensor needs of its NPC. */
export interface SensorOwner extends QueryOwner {
  readonly time: number;
  readonly dt: number;
  /** False while no sensor has anything to do. The NPC holds it, so that such a tick need not fetch its sensors. */
  hasSensorWork: boolean;
  readonly target: Entity | undefined;
  readonly knowledge: Pick<Knowledge, "addLead">;
  attitudeTo(entity: Entity): Attitude;
  readonly eventNames: ReadonlySet<string>;
  queueEvent(type: string, payload: unknown): void;
}

/** What the library keeps for each sensor. */
export class SensorRecord {
  /** Undefined while the sensor is off. */
  owner: SensorOwner | undefined = undefined;
  /** Its number on the wire, which is unique within its NPC. 0 until it is first switched on. */
  id = 0;
  hasSensed = false;
  /** The frame in which it was switched on. The host has sampled nothing for it in that frame. */
  startFrame = 0;
  settings: object;

  constructor(
    readonly kind: string,
    private readonly defaults: object,
    public options: object,
  ) {
    this.settings = defaults;
  }

  /** Calls the options that are functions, and fills in the defaults. */
  resolveSettings(): void {
    const settings: Values = { ...this.defaults };
    for (const name of Object.keys(this.options)) {
      const option = (this.options as Values)[name];
      const isBound = typeof option === "function" && typeof settings[name] !== "function";
      settings[name] = (isBound ? option(this.owner) : option) ?? settings[name];
    }
    this.settings = settings;
  }

  saveAndLoad(form: SavedForm): void {
    this.id = form.field("id", this.id);
    this.hasSensed = form.field("sampled", this.hasSensed);
  }
}
