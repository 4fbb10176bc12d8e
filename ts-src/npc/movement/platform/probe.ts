import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { Vector3, type Vector3Like } from "../../../math/vector3.js";
import { BodyBoxField, SurfaceField, writeMeasureQuery, writeSweepQuery } from "../../../wire/records.g.js";
import type { Entity } from "../../scene/entity.js";
import type { Layers } from "../../scene/project-settings.js";
import type { NavigationOwner } from "../navigation/owner.js";

/** What a walker needs of its body, beside what every body has. */
export interface WalkerBody {
  /** Of this tick's move, if there is one. */
  readonly speedAlongX: number | undefined;
  moveAlongX(speed: number): void;
  faceAlongX(direction: number): void;
}

/** What a walker needs of its NPC. */
export interface WalkerOwner extends NavigationOwner {
  readonly serial: number;
  readonly schedule: { wake(): void } | undefined;
  overlap(center: Vector3Like, radius: number, layers: Layers): Entity[];
  readonly body: NavigationOwner["body"] & WalkerBody;
  readonly scene: NavigationOwner["scene"] & { readonly step: number };
}

/** The steepest ground that it walks on rises by this much for each metre: 50 degrees. */
export const MAX_SLOPE = 1.2;
/** Ground that rises less than this for each metre is level. */
export const LEVEL_SLOPE = 0.05;
/** Metres that the body keeps from scenery, so that a cast does not start in what it touches. */
export const SKIN = 0.03;
/** The game may change a collider or the gravity at any time. */
const MEASURE_SECONDS = 1;

const center = new Vector3();
const way = new Vector3();

/** Knows the size of a side-view body, and casts against scenery for it. An x is the body's middle, and a y its feet. */
export class Probe {
  halfWidth = 0.3;
  height = 0.9;
  /** In m/s², downward. */
  gravity = 0;
  /** The mask of the layers on which characters stop its body. */
  collidesWith = 0;
  /** Of the last cast that hit. */
  distance = 0;
  /** The rise of the surface for each metre along +X. */
  slope = 0;
  isWalkable = false;
  isOneWay = false;
  isMoving = false;
  readonly velocity = new Vector3();
  /** The height of what `findGround` last met. */
  groundY = 0;
  private offsetX = 0;
  private offsetY = 0;
  private measuredAt = -MEASURE_SECONDS;

  constructor(readonly npc: WalkerOwner) {}

  get x(): number {
    return this.npc.position.x + this.offsetX;
  }

  get y(): number {
    return this.npc.position.y + this.offsetY;
  }

  /** Metres between two looks at the ground. The body does not fit through a narrower hole. */
  get stride(): number {
    return Math.min(1.5 * this.halfWidth, 0.5);
  }

  /** Metres from a wall or a ledge to the nearest place at which it stands. */
  get inset(): number {
    return this.halfWidth + SKIN;
  }

  /** Where the pivot is when the body stands there. */
  pivotAt(x: number, y: number, out = new Vector3()): Vector3 {
    return out.set(x - this.offsetX, y - this.offsetY, this.npc.position.z);
  }

  /** Brings the body's size up to date, if that is due. */
  measure(): void {
    const { link, entity, time } = this.npc;
    // A collider that is off center moves with each flip.
    const isOffCenter = Math.abs(this.offsetX) > SKIN / 2;
    if (time - this.measuredAt < MEASURE_SECONDS && !(isOffCenter && time > this.measuredAt)) return;
    this.measuredAt = time;
    writeMeasureQuery(link.request, entity.handle);
    for (link.sendQuery(); link.nextAnswer(); ) {
      const { floats, ints, at } = link.answers;
      this.collidesWith = ints[at + BodyBoxField.collidesWith];
      const halfHeight = floats[at + BodyBoxField.halfHeight];
      this.offsetX = floats[at + BodyBoxField.offset];
      this.offsetY = floats[at + BodyBoxField.offset + 1] - halfHeight;
      this.halfWidth = Math.max(floats[at + BodyBoxField.halfWidth], 2 * SKIN);
      this.height = Math.max(2 * halfHeight, 5 * SKIN);
      this.gravity = floats[at + BodyBoxField.gravity];
    }
  }

  /** Whether a box with its center at a point meets scenery on its way. */
  cast(x: number, y: number, halfWidth: number, halfHeight: number, wayX: number, wayY: number): boolean {
    const { link, entity, scene, type } = this.npc;
    const layers = scene.project.layerMask(type.navigation.obstacles);
    center.x = x;
    center.y = y;
    way.x = wayX;
    way.y = wayY;
    writeSweepQuery(link.request, entity.handle, center, halfWidth, halfHeight, way, layers);
    let hasHit = false;
    for (link.sendQuery(); link.nextAnswer(); hasHit = true) {
      const { floats, ints, at } = link.answers;
      const normalY = floats[at + SurfaceField.normal + 1];
      this.distance = floats[at + SurfaceField.distance];
      this.slope = normalY > 0 ? -floats[at + SurfaceField.normal] / normalY : 0;
      this.isWalkable = this.distance > 0 && normalY > 0 && Math.abs(this.slope) <= MAX_SLOPE;
      this.isOneWay = ints[at + SurfaceField.oneWay] !== 0;
      link.answers.vectorAt(SurfaceField.velocity, this.velocity);
      this.isMoving = Math.abs(this.velocity.x) + Math.abs(this.velocity.y) > 0.01;
    }
    return hasHit;
  }

  /** Whether a ray down from a point meets scenery, walkable or not. It sets `groundY`. */
  findGround(x: number, top: number, depth: number): boolean {
    if (!this.cast(x, top, 0, 0, 0, -depth)) return false;
    this.groundY = top - this.distance;
    return true;
  }

  /** Whether the whole body can go in a straight line. */
  isClear(fromX: number, fromY: number, toX: number, toY: number): boolean {
    if (fromX === toX && fromY === toY) return true;
    const half = this.height / 2;
    return !this.cast(fromX, fromY + SKIN + half, this.halfWidth, half, toX - fromX, toY - fromY);
  }

  saveAndLoad(form: SavedForm): void {
    this.halfWidth = form.field("halfWidth", this.halfWidth);
    this.height = form.field("height", this.height);
    this.gravity = form.field("gravity", this.gravity);
    this.collidesWith = form.field("collidesWith", this.collidesWith);
    this.offsetX = form.field("offsetX", this.offsetX);
    this.offsetY = form.field("offsetY", this.offsetY);
    this.measuredAt = form.field("measuredAt", this.measuredAt);
  }
}
