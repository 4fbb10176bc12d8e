import type * as Rapier from "@dimforge/rapier3d-deterministic-compat";
import { Quaternion } from "../../math/quaternion.js";
import { Vector3, type Vector3Like } from "../../math/vector3.js";
import type { Actor } from "../host/actor.js";
import type { CastHit, CastRequest } from "../host/environment.js";
import { isCharacter, type PhysicsEntry, SIGHT_POINTS, sightPoint } from "./entry.js";
import type { Physics } from "./physics.js";

/** Up to this many objects with a sensor's tags, or in the whole world, testing each is cheaper than searching the space. */
const MAX_TESTED_DIRECTLY = { tagged: 16, all: 64 };
/** The share of a body's radius that a wide `Obstacle` casts, as the wire specifies. */
const OBSTACLE_WIDTH = 0.8;
const EVERYWHERE = { x: 1e9, y: 1e9, z: 1e9 };

type EntryTest = (entry: PhysicsEntry) => boolean;

/** Casts and overlaps, with Unity's rules. None of them finds a trigger. */
export class PhysicsQueries {
  constructor(private readonly physics: Physics) {}

  entryOf(actor: Actor): PhysicsEntry | undefined {
    return this.physics.byActor.get(actor);
  }

  /** The first collider in the way. As in Unity, one that the cast starts inside is missed. */
  cast(self: Actor | undefined, cast: CastRequest, ignores?: EntryTest): CastHit | undefined {
    const { space } = this.physics;
    if (space.is2d && cast.origin.z !== 0)
      return this.cast(self, { ...cast, origin: space.dropDepth(cast.origin.clone()) }, ignores);
    this.physics.refresh();
    const accept = (entry: PhysicsEntry) =>
      (entry.mask & cast.layers) !== 0 && !ignores?.(entry) && !entry.polygon?.contains(cast.origin);
    const own = self && this.entryOf(self)?.collider;
    const hit = cast.radius > 0 ? this.castBall(cast, own, accept) : this.castRay(cast, own, accept);
    if (hit?.distance !== 0) return hit;
    // In 2D a whole level may be one collider, which a circle must not miss for touching it.
    if (space.is2d && cast.radius > 0) return this.cast(self, { ...cast, radius: 0 }, ignores);
    return this.cast(self, cast, (entry) => entry.actor === hit.actor || !accept(entry));
  }

  /** A cast from one point to another, which passes through one-way platforms. */
  castTo(
    self: Actor | undefined,
    origin: Vector3,
    end: Vector3,
    radius: number,
    layers: number,
    ignores: EntryTest,
  ): CastHit | undefined {
    const direction = this.physics.space.offset(origin, end);
    const range = direction.magnitude;
    if (layers === 0 || direction.normalize().sqrMagnitude === 0) return undefined;
    return this.cast(
      self,
      { origin, direction, range, radius, layers },
      (entry) => entry.oneWay || ignores(entry),
    );
  }

  /** The actors whose colliders meet a sphere. With a sensor's filter, only those that it accepts. */
  overlap(
    self: Actor,
    centre: Vector3,
    radius: number,
    layers: number,
    filter?: { readonly tags: readonly string[]; accepts(actor: Actor): boolean },
  ): Actor[] {
    const found: Actor[] = [];
    const collect = (entry: PhysicsEntry) => {
      const { actor } = entry;
      if (actor !== self && filter?.accepts(actor) !== false && this.isWithin(entry, centre, radius, layers))
        found.push(actor);
      return true;
    };
    this.physics.refresh();
    const { byActor } = this.physics;
    const tagged = filter?.tags.map((tag) => this.physics.tagged(tag)) ?? [];
    if (
      tagged.length > 0 &&
      tagged.reduce((sum, { length }) => sum + length, 0) <= MAX_TESTED_DIRECTLY.tagged
    )
      for (const entry of tagged.length === 1 ? tagged[0] : new Set(tagged.flat())) collect(entry);
    else if (filter && byActor.size <= MAX_TESTED_DIRECTLY.all) byActor.forEach(collect);
    else
      this.eachInBox(
        this.physics.space.dropDepth(centre.clone()),
        { x: radius, y: radius, z: radius },
        collect,
      );
    // An actor may have several colliders.
    return found.length > 1 ? [...new Set(found)] : found;
  }

  /** Whether the collider is on `layers`, and any part of it is within `range` of a point. */
  isWithin(entry: PhysicsEntry, point: Vector3, range: number, layers: number): boolean {
    const { actor, mask, isTrigger, body, collider, centreHeight, halfHeight, radius, polygon } = entry;
    if (isTrigger || (mask & layers) === 0) return false;
    if (polygon) return polygon.offsetTo(point).magnitude <= range;
    if (!body) return point.distanceTo(collider.projectPoint(point, true)?.point ?? point) <= range;
    // Asking Rapier about a capsule takes many times as long.
    const { x, y, z } = actor.pose.position;
    const aboveAxis = Math.max(0, Math.abs(point.y - y - centreHeight) - (halfHeight - radius));
    const dz = this.physics.space.is2d ? 0 : point.z - z;
    return (point.x - x) ** 2 + aboveAxis ** 2 + dz ** 2 <= (range + radius) ** 2;
  }

  /** The one solid collider whose bounds meet a box, apart from `self`. Undefined if there are more, or none. */
  onlyEntryIn(centre: Vector3Like, halfSize: Vector3Like, self: PhysicsEntry): PhysicsEntry | undefined {
    const found: PhysicsEntry[] = [];
    this.eachInBox(centre, halfSize, (entry) => {
      if (entry !== self && !entry.isTrigger) found.push(entry);
      return found.length < 2;
    });
    return found.length === 1 ? found[0] : undefined;
  }

  findsAnyCollider(): boolean {
    let found = false;
    this.eachInBox(Vector3.zero, EVERYWHERE, () => {
      found = true;
      return false;
    });
    return found;
  }

  /** The wire's `Hidden`. */
  isHidden(self: Actor, target: Actor, layers: number): boolean {
    const origin = this.centreOf(self);
    const entry = this.entryOf(target);
    const points = entry
      ? SIGHT_POINTS.map((_, index) => sightPoint(entry, index, origin))
      : [this.centreOf(target)];
    const ignores = (other: PhysicsEntry) => other.actor === target || isCharacter(other);
    return points.every((point) => this.castTo(self, origin, point, 0, layers, ignores));
  }

  /** The wire's `Obstacle`. */
  obstacle(self: Actor, point: Vector3, ignored: Actor | undefined, wide: boolean, layers: number) {
    const origin = this.centreOf(self);
    const end = point.minus(self.pose.position).add(origin);
    const radius = wide ? OBSTACLE_WIDTH * (this.entryOf(self)?.radius ?? 0) : 0;
    const ignores = (other: PhysicsEntry) => other.actor === ignored || isCharacter(other);
    return this.castTo(self, origin, end, radius, layers, ignores)?.distance;
  }

  /** The wire's `WallBetween`. */
  wallBetween(
    self: Actor | undefined,
    from: Vector3,
    to: Vector3,
    ignored: Actor | undefined,
    layers: number,
    radius: number,
  ) {
    const ignores = (other: PhysicsEntry) => other.actor === ignored || isCharacter(other);
    return this.castTo(self, from, to, radius, layers, ignores)?.distance;
  }

  /** The wire's `Ground`. */
  ground(self: Actor | undefined, origin: Vector3, range: number, layers: number): number | undefined {
    if (!this.physics.space.hasHeight) return undefined;
    const direction = Vector3.down.clone();
    return this.cast(self, { origin, direction, range, radius: 0, layers }, isCharacter)?.distance;
  }

  /** The centre of a body, as the wire's `Hidden` defines it. */
  centreOf(actor: Actor): Vector3 {
    const height = this.entryOf(actor)?.centreHeight ?? (this.physics.space.is2d ? 0 : 1);
    return actor.position.addScaled(Vector3.up, height);
  }

  /** Visits each collider whose bounds meet a box, until `visit` returns false. */
  private eachInBox(centre: Vector3Like, halfSize: Vector3Like, visit: EntryTest): void {
    const { physics } = this;
    const { broadPhase, narrowPhase, bodies, colliders } = physics.world;
    broadPhase.raw.collidersWithAabbIntersectingAabb(
      narrowPhase.raw,
      bodies.raw,
      colliders.raw,
      physics.rawVector(0, centre),
      physics.rawVector(1, halfSize),
      (handle: number) => visit(physics.entryAt(handle)),
    );
  }

  private castBall(
    cast: CastRequest,
    own: Rapier.Collider | undefined,
    accept: EntryTest,
  ): CastHit | undefined {
    const { physics } = this;
    const { Ball, QueryFilterFlags } = physics.rapier;
    const hit = physics.world.castShape(
      cast.origin,
      Quaternion.identity,
      cast.direction,
      new Ball(cast.radius),
      0,
      cast.range,
      true,
      QueryFilterFlags.EXCLUDE_SENSORS,
      undefined,
      own,
      undefined,
      (collider) => accept(physics.entryAt(collider.handle)),
    );
    if (!hit) return undefined;
    const { actor } = physics.entryAt(hit.collider.handle);
    return { actor, distance: hit.time_of_impact, point: hit.witness1, normal: hit.normal1 };
  }

  private castRay(
    cast: CastRequest,
    own: Rapier.Collider | undefined,
    accept: EntryTest,
  ): CastHit | undefined {
    const { physics } = this;
    const { origin, direction, range } = cast;
    const { broadPhase, narrowPhase, bodies, colliders } = physics.world;
    const { RayColliderIntersection, QueryFilterFlags } = physics.rapier;
    const found = broadPhase.raw.castRayAndGetNormal(
      narrowPhase.raw,
      bodies.raw,
      colliders.raw,
      physics.rawVector(0, origin),
      physics.rawVector(1, direction),
      range,
      true,
      QueryFilterFlags.EXCLUDE_SENSORS,
      undefined,
      own?.handle,
      undefined,
      (handle: number) => accept(physics.entryAt(handle)),
    );
    const hit = found && RayColliderIntersection.fromBuffer(colliders, found);
    if (!hit) return undefined;
    const distance = hit.timeOfImpact;
    const point = origin.clone().addScaled(direction, distance);
    return { actor: physics.entryAt(hit.collider.handle).actor, distance, point, normal: hit.normal };
  }
}
