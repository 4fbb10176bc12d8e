import { registerBuiltInClass } from "../../machine/snapshot/classes.js";
import { type ReadonlyVector3, Vector3, type Vector3Like } from "../../math/vector3.js";
import type { WireReader } from "../../wire/reader.js";
import {
  HitField,
  writeCastQuery,
  writeHiddenQuery,
  writeNearestQuery,
  writeOverlapQuery,
} from "../../wire/records.g.js";
import { isFiniteOrWarn, nonNegative } from "../checks.js";
import type { Entity } from "../scene/entity.js";
import type { EntityTable } from "../scene/entity-table.js";
import type { HostLink } from "../scene/host-link.js";
import { DEFAULT_LAYERS, type Layers, type ProjectSettings } from "../scene/project-settings.js";
import type { Space } from "../space/space.js";

/** What a physics query needs of the NPC that asks. */
export interface QueryOwner {
  readonly entity: Entity;
  readonly space: Space;
  readonly position: ReadonlyVector3;
  readonly link: HostLink;
  readonly scene: { readonly entities: EntityTable; readonly project: ProjectSettings };
  warn(message: string): void;
}

/** Where a ray met a collider. */
export interface RayHit {
  /** The collider's Rigidbody if it has one, else the collider. */
  readonly entity: Entity;
  /** Metres from the origin. */
  readonly distance: number;
  /** Where the cast touched the collider, in world space. */
  readonly point: ReadonlyVector3;
  /** The direction out of the surface there, of length 1. */
  readonly normal: ReadonlyVector3;
}

/** What `npc.raycast` takes, beside the line. */
export interface CastOptions {
  /** Casts a sphere of this radius, in metres. */
  readonly radius?: number;
  /** What it can hit. By default, every layer but Ignore Raycast. */
  readonly layers?: Layers;
}

/** A `RayHit` that can be filled again. It has the public fields alone, and a save holds them by name. */
export class ReusableRayHit implements RayHit {
  declare entity: Entity;
  distance = 0;
  readonly point = new Vector3();
  readonly normal = new Vector3();

  /** Reads a `Hit` record. */
  read(entities: EntityTable, reader: WireReader): this {
    const { at } = reader;
    this.entity = entities.find(reader.ints[at + HitField.entity]) as Entity;
    this.distance = reader.floats[at + HitField.distance];
    reader.vectorAt(HitField.point, this.point);
    reader.vectorAt(HitField.normal, this.normal);
    return this;
  }
}

const unitDirection = new Vector3();

export function raycast(
  npc: QueryOwner,
  origin: Vector3Like,
  direction: Vector3Like,
  range: number,
  options: CastOptions | undefined,
): RayHit | undefined {
  if (
    npc.space.dropDepth(unitDirection.copy(direction)).equals(Vector3.zero) ||
    !isFiniteOrWarn(npc, direction, "raycast")
  )
    return undefined;
  const { link, scene, entity } = npc;
  const layers = scene.project.layerMask(options?.layers ?? DEFAULT_LAYERS);
  const radius = nonNegative(options?.radius ?? 0, "radius");
  writeCastQuery(
    link.request,
    entity.handle,
    origin,
    unitDirection.normalize(),
    nonNegative(range, "range"),
    radius,
    layers,
  );
  let hit: RayHit | undefined;
  for (link.sendQuery(); link.nextAnswer(); ) hit = new ReusableRayHit().read(scene.entities, link.answers);
  return hit;
}

export function overlap(npc: QueryOwner, center: Vector3Like, radius: number, layers: Layers): Entity[] {
  const mask = npc.scene.project.layerMask(layers);
  writeOverlapQuery(npc.link.request, npc.entity.handle, center, nonNegative(radius, "radius"), mask);
  return sortByDistance(entitiesFound(npc), center, npc.space);
}

export function hasClearLine({ link, scene, entity }: QueryOwner, target: Entity, layers: Layers): boolean {
  if (!target?.active) return false;
  const mask = scene.project.layerMask(layers);
  writeHiddenQuery(link.request, entity.handle, target.handle, mask);
  return link.answer() !== true;
}

export function findNearest(npc: QueryOwner, tag: string): Entity | undefined {
  if (!npc.scene.project.checkTag(tag, npc)) return undefined;
  writeNearestQuery(npc.link.request, npc.entity.handle, tag, npc.position);
  return entitiesFound(npc)[0];
}

/** Sorts in place. Ties go by position, not by handle, so that both hosts and a loaded game agree. */
export function sortByDistance(entities: Entity[], from: Vector3Like, space: Space): Entity[] {
  return entities.length < 2 ? entities : entities.sort(nearestTo(from, space));
}

function nearestTo(from: Vector3Like, space: Space): (a: Entity, b: Entity) => number {
  return ({ knownPosition: a }, { knownPosition: b }) =>
    space.distance(a, from) - space.distance(b, from) || a.x - b.x || a.z - b.z || a.y - b.y;
}

/** Sends a query that is answered with a `Found` for each entity. */
function entitiesFound({ link, scene }: QueryOwner): Entity[] {
  const entities: Entity[] = [];
  for (link.sendQuery(); link.nextAnswer(); ) entities.push(scene.entities.readFound(link.answers));
  return entities;
}

registerBuiltInClass("Hit", ReusableRayHit, true);
