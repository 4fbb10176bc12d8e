import { Vector3 } from "../../math/vector3.js";
import type { Space } from "../../npc/space/space.js";
import type { InputRecord, QueryRecord } from "../../wire/record-codec.js";
import { Actor, type ActorOptions } from "./actor.js";
import { type Point, toVector } from "./point.js";

/** Where to stand and which way to face. Both are relative to the place, and move and turn with it. */
export interface SlotOptions {
  /** Default: the place's own position. */
  readonly position?: Point;
  /** In degrees. Default 0, the way that the place faces. */
  readonly yaw?: number;
}

export interface PlaceOptions extends ActorOptions {
  /** Default: one, at the place itself. */
  readonly slots?: readonly SlotOptions[];
}

/** Stands for a GameObject with an `NpcPlace`, and no collider. */
export class PlaceActor extends Actor {
  private readonly slotOptions: readonly SlotOptions[];
  /** In the frame of its facing. */
  private offsets: readonly { readonly position: Vector3; readonly forward: Vector3 }[];

  /** @internal */
  constructor(
    /** Such as "Bed". */
    public kind: string,
    options: PlaceOptions,
    space?: Space,
  ) {
    if (typeof kind !== "string" || kind === "")
      throw new TypeError(`A place needs a kind, such as "Bed", not ${JSON.stringify(kind)}.`);
    super({ ...options, name: options.name ?? kind }, space);
    this.slotOptions = options.slots?.length ? options.slots : [{}];
    this.offsets = this.readSlots();
  }

  /** Its slots as they are now, in world space. */
  get slots(): { readonly position: Vector3; readonly forward: Vector3 }[] {
    const { position, rotation } = this.pose;
    return this.offsets.map((offset) => ({
      position: rotation.rotate(offset.position).add(position),
      forward: rotation.rotate(offset.forward),
    }));
  }

  /** @internal */
  override enterSpace(space: Space): void {
    const before = this.pose.space;
    super.enterSpace(space);
    if (this.pose.space !== before) this.offsets = this.readSlots();
  }

  private readSlots(): PlaceActor["offsets"] {
    const { space } = this.pose;
    const toLocal = space.facing(0).inverse;
    return this.slotOptions.map(({ position = Vector3.zero, yaw = 0 }) => {
      if (!Number.isFinite(yaw)) throw new RangeError(`The yaw of a slot of ${this.name} cannot be ${yaw}.`);
      return {
        position: toLocal.rotate(space.dropDepth(toVector(position, `A slot of ${this.name}`, space))),
        forward: toLocal.times(space.facing(yaw)).rotate(Vector3.forward),
      };
    });
  }
}

interface PlacesOwner {
  readonly actors: ReadonlySet<Actor>;
  readonly entities: { actorOf(handle: number): Actor | undefined };
  handleOf(actor: Actor): number;
  write(record: InputRecord): void;
}

/** Answers the queries about places. */
export class Places {
  /** The kinds that have had a place. */
  private readonly kinds = new Set<string>();
  private readonly reportedKinds = new Set<string>();

  constructor(private readonly host: PlacesOwner) {}

  /** The places that are enabled. */
  all(): PlaceActor[] {
    return [...this.host.actors].filter(
      (actor): actor is PlaceActor => actor instanceof PlaceActor && actor.active,
    );
  }

  /** Call for each actor that joins the host, since it may be gone before any query. */
  noteKindOf(actor: Actor): void {
    if (actor instanceof PlaceActor) this.kinds.add(actor.kind);
  }

  find({ kind, center, radius }: Extract<QueryRecord, { is: "Places" }>): void {
    const { host, kinds, reportedKinds } = this;
    for (const place of this.all()) {
      this.noteKindOf(place);
      if (place.kind !== kind) continue;
      place.slots.forEach((slot, index) => {
        if (place.pose.space.distance(slot.position, center) <= radius)
          host.write({ is: "Slot", place: host.handleOf(place), index, ...slot });
      });
    }
    if (kinds.has(kind) || reportedKinds.has(kind)) return;
    reportedKinds.add(kind);
    host.write({ is: "Answer", value: [...kinds] });
  }

  findSlot({ place, kind, index }: Extract<QueryRecord, { is: "PlaceSlot" }>): void {
    const actor = this.host.entities.actorOf(place);
    const slot = actor instanceof PlaceActor && actor.active && actor.kind === kind && actor.slots[index];
    if (slot) this.host.write({ is: "Slot", place, index, ...slot });
  }
}
