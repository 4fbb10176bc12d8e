import { didYouMean } from "../../machine/suggest.js";
import { type ReadonlyVector3, Vector3 } from "../../math/vector3.js";
import type { WireReader } from "../../wire/reader.js";
import { Input, readAnswer, SlotField, writePlaceSlotQuery, writePlacesQuery } from "../../wire/records.g.js";
import { checkFinite, nonNegative } from "../checks.js";
import type { NpcBase } from "../npc.js";
import type { QueryOwner } from "../senses/physics-queries.js";
import type { Space } from "../space/space.js";
import { type Entity, type Place, positionOf } from "./entity.js";

/** Where one NPC stands to use a marked place. It is plain data, which a state may keep in a field. */
export interface PlaceSlot {
  /** The object that is marked. With `index`, it identifies the slot. */
  readonly entity: Entity;
  /** The place's kind, such as "Bed". */
  readonly kind: string;
  /** Counts the place's slots from 0. */
  readonly index: number;
  /** Where to stand. `updatePlaceSlot` follows a place that moves. */
  readonly position: ReadonlyVector3;
  /** Which way to face, as a unit vector on the ground plane. It is zero if the slot points straight up or down. */
  readonly forward: ReadonlyVector3;
}

/** Where `findPlaces` looks. */
export interface FindPlacesOptions {
  /** The middle of the search. By default, the NPC. */
  readonly near?: Place;
  /** In metres, in a straight line. 50 by default. */
  readonly radius?: number;
}

/**
 * The slots of the enabled places of a kind, nearest first, whether or not they are claimed. It searches the scene and
 * makes a new list, so do not call it in every tick.
 */
export function findPlaces(npc: NpcBase, kind: string, options: FindPlacesOptions = {}): PlaceSlot[] {
  const owner = npc as unknown as QueryOwner;
  const { link, scene } = owner;
  if (typeof kind !== "string" || kind === "")
    throw new TypeError(`findPlaces needs a kind of place, such as "Bed", but got ${JSON.stringify(kind)}.`);
  const center = positionOf(options.near ?? npc.position);
  checkFinite(center, "findPlaces");
  const radius = nonNegative(options.radius ?? 50, "radius");
  writePlacesQuery(link.request, npc.entity.handle, kind, center, radius);
  const slots: PlaceSlot[] = [];
  for (link.sendQuery(); link.nextAnswer(); ) {
    const { answers } = link;
    if (link.answerCode === Input.Slot) {
      const entity = scene.entities.get(answers.ints[answers.at + SlotField.place]);
      const index = answers.ints[answers.at + SlotField.index];
      slots.push(
        readPose(answers, npc.space, {
          entity,
          kind,
          index,
          position: new Vector3(),
          forward: new Vector3(),
        }),
      );
    } else owner.warn(unknownKind(kind, readAnswer(answers).value as string[]));
  }
  // Ties go by position, not by handle, so that both hosts and a loaded game agree.
  return slots.sort(
    ({ position: a, index: first }, { position: b, index: second }) =>
      npc.space.distance(a, center) - npc.space.distance(b, center) ||
      a.x - b.x ||
      a.z - b.z ||
      a.y - b.y ||
      first - second,
  );
}

/**
 * Brings a slot's `position` and `forward` up to date. Returns false, and leaves them, if its place has been disabled or
 * destroyed, has changed its kind, or no longer has the slot.
 */
export function updatePlaceSlot(npc: NpcBase, slot: PlaceSlot): boolean {
  if (slot.entity.gone) return false;
  const { link } = npc as unknown as QueryOwner;
  writePlaceSlotQuery(link.request, npc.entity.handle, slot.entity.handle, slot.kind, slot.index);
  let exists = false;
  for (link.sendQuery(); link.nextAnswer(); exists = true) readPose(link.answers, npc.space, slot);
  return exists;
}

function readPose(reader: WireReader, space: Space, slot: PlaceSlot): PlaceSlot {
  reader.vectorAt(SlotField.position, slot.position as Vector3);
  space.flatten(reader.vectorAt(SlotField.forward, slot.forward as Vector3)).normalize();
  return slot;
}

function unknownKind(kind: string, kinds: readonly string[]): string {
  const hint = kinds.length > 0 ? didYouMean(kind, [...kinds].sort()) : "";
  return `there is no place of the kind "${kind}".${hint} To mark one, give an object an NPC Place component.`;
}
