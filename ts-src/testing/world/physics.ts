import type * as Rapier from "@dimforge/rapier3d-deterministic-compat";
import { Quaternion } from "../../math/quaternion.js";
import { Vector3, type Vector3Like } from "../../math/vector3.js";
import type { Actor } from "../host/actor.js";
import type { CommandOf } from "../host/commands.js";
import type { CastHit, CastRequest } from "../host/environment.js";
import { NpcActor } from "../host/npc-actor.js";

export const GRAVITY = 9.81;
/** Unity's default physics material. */
const FRICTION = 0.6;
/** Up to this many objects with a tag, testing each is cheaper than searching the space. */
const MAX_TESTED_DIRECTLY = 4;

type Accept = (entry: PhysicsEntry) => boolean;
type RawVector = ReturnType<typeof Rapier.VectorOps.intoRaw>;

function fill(raw: RawVector, { x, y, z }: Vector3Like): RawVector {
  raw.x = x;
  raw.y = y;
  raw.z = z;
  return raw;
}

/** An actor's collider and rigid body. */
export interface PhysicsEntry {
  readonly actor: Actor;
  readonly mask: number;
  /** Height of the collider's centre above the pivot. */
  readonly centreHeight: number;
  readonly collider: Rapier.Collider;
  readonly body: Rapier.RigidBody | undefined;
}

/** Rapier, with Unity's rules for queries and contact events. */
export class Physics {
  readonly world: Rapier.World;
  readonly controller: Rapier.KinematicCharacterController;
  /** Called when an actor enters or leaves a trigger. */
  readonly triggers = new Map<Actor, (other: Actor, entered: boolean) => void>();
  private readonly events: Rapier.EventQueue;
  private readonly byActor = new Map<Actor, PhysicsEntry>();
  private readonly byCollider = new Map<number, PhysicsEntry>();
  private readonly contacts: [PhysicsEntry, PhysicsEntry, boolean][] = [];
  /** Gathered once a step, since a test may change a tag at any time. */
  private readonly byTag = new Map<string, PhysicsEntry[]>();
  private stale = false;
  /** Rapier's own methods make and free a vector in WebAssembly for each argument, which costs more than a ray. */
  private readonly raw: readonly [RawVector, RawVector];

  constructor(
    readonly rapier: typeof Rapier,
    private readonly maskOf: (layer: string) => number,
  ) {
    this.world = new rapier.World({ x: 0, y: -GRAVITY, z: 0 });
    // Upright capsules on level geometry need no more, and the solver is most of a step's cost.
    this.world.numSolverIterations = 1;
    this.raw = [rapier.VectorOps.intoRaw(Vector3.zero), rapier.VectorOps.intoRaw(Vector3.zero)];
    this.events = new rapier.EventQueue(true);
    this.controller = this.world.createCharacterController(0.02);
    this.controller.enableAutostep(0.3, 0.1, false);
    this.controller.enableSnapToGround(0.3);
    this.controller.setMaxSlopeClimbAngle(Math.PI / 4);
  }

  add(
    actor: Actor,
    centreHeight: number,
    shape: Rapier.ColliderDesc,
    kind?: Rapier.RigidBodyDesc,
  ): PhysicsEntry {
    const body = kind && this.world.createRigidBody(kind);
    if (body) shape.setActiveEvents(this.rapier.ActiveEvents.COLLISION_EVENTS);
    const collider = this.world.createCollider(shape.setFriction(FRICTION), body);
    const entry = { actor, mask: this.maskOf(actor.layer), centreHeight, collider, body };
    this.byActor.set(actor, entry);
    this.byCollider.set(collider.handle, entry);
    this.stale = true;
    return entry;
  }

  remove(actor: Actor): void {
    const entry = this.byActor.get(actor);
    if (!entry) return;
    this.byActor.delete(actor);
    this.byCollider.delete(entry.collider.handle);
    if (entry.body) this.world.removeRigidBody(entry.body);
    else this.world.removeCollider(entry.collider, true);
    this.stale = true;
  }

  teleport(entry: PhysicsEntry, centre: Vector3Like): void {
    entry.body?.setTranslation(centre, true);
    this.stale = true;
  }

  setVelocity({ body }: PhysicsEntry, velocity: Vector3Like): void {
    if (body) this.world.bodies.raw.rbSetLinvel(body.handle, fill(this.raw[0], velocity), true);
  }

  /** Rapier's queries see a new or teleported collider only after a step, which may take no time. */
  refresh(): void {
    if (this.stale) this.step(0);
  }

  step(dt: number): void {
    const { world: w } = this;
    w.timestep = dt;
    // World.step also walks every body and collider, to find those that soft bodies have made.
    w.physicsPipeline.step(
      w.gravity,
      w.integrationParameters,
      w.islands,
      w.broadPhase,
      w.narrowPhase,
      w.bodies,
      w.colliders,
      w.softBodies,
      w.impulseJoints,
      w.multibodyJoints,
      w.ccdSolver,
      this.events,
    );
    this.stale = false;
    this.byTag.clear();
    this.events.drainCollisionEvents((first, second, began) => {
      const a = this.byCollider.get(first);
      const b = this.byCollider.get(second);
      // As in Unity, a collider that is removed leaves without an exit event.
      if (a && b) this.contacts.push([a, b, began], [b, a, began]);
    });
  }

  /** Call while poses still hold the velocities from before the step, which give an impact its speed. */
  queueContacts(): (() => void)[] {
    const handlers: (() => void)[] = [];
    for (const [self, { actor: other, collider }, began] of this.contacts.splice(0)) {
      const { actor } = self;
      if (!actor.active || !other.active) continue;
      const trigger = this.triggers.get(actor);
      if (trigger) handlers.push(() => trigger(other, began));
      const lifetime = actor instanceof NpcActor ? actor.lifetime : undefined;
      if (!lifetime?.hasContactSensor) continue;
      if (collider.isSensor()) lifetime.queue(began ? "TriggerEnter" : "TriggerExit", { other });
      else if (!began) lifetime.queue("CollisionExit", { other });
      else {
        const contact = self.collider.contactCollider(collider, 1);
        const point = Vector3.from(contact?.point2 ?? actor.pose.position);
        const normal = Vector3.from(contact?.normal2 ?? Vector3.up);
        // For bodies that overlap, the solver's normal is exact and the one above is rough.
        this.world.contactPair(collider, self.collider, (manifold, flipped) => {
          normal.copy(manifold.normal()).scale(flipped ? -1 : 1);
        });
        const speed = actor.pose.velocity.distanceTo(other.pose.velocity);
        lifetime.queue("CollisionEnter", { other, point, normal, speed });
      }
    }
    return handlers;
  }

  /** The first solid collider in the way. As in Unity, one that the cast starts inside is missed. */
  cast(self: Actor, cast: CastRequest, ignored: readonly Actor[] = []): CastHit | undefined {
    this.refresh();
    const accept = (entry: PhysicsEntry) =>
      (entry.mask & cast.layers) !== 0 && !ignored.includes(entry.actor);
    const own = this.byActor.get(self)?.collider;
    const hit = cast.radius > 0 ? this.castBall(cast, own, accept) : this.castRay(cast, own, accept);
    return hit?.distance === 0 ? this.cast(self, cast, [...ignored, hit.actor]) : hit;
  }

  overlap(self: Actor, centre: Vector3, radius: number, layers: number): PhysicsEntry[] {
    this.refresh();
    const found: PhysicsEntry[] = [];
    const collect = (collider: Rapier.Collider) => {
      const entry = this.entryOf(collider);
      if (entry.mask & layers && entry.actor !== self) found.push(entry);
      return true;
    };
    const { Ball, QueryFilterFlags } = this.rapier;
    this.world.intersectionsWithShape(
      centre,
      Quaternion.identity,
      new Ball(radius),
      collect,
      QueryFilterFlags.EXCLUDE_SENSORS,
    );
    return found;
  }

  /** The one solid collider whose bounds meet a box, apart from `self`. Undefined if there are more, or none. */
  onlyEntryIn(centre: Vector3Like, halfSize: Vector3Like, self: PhysicsEntry): PhysicsEntry | undefined {
    const { broadPhase, narrowPhase, bodies, colliders } = this.world;
    const found: PhysicsEntry[] = [];
    broadPhase.raw.collidersWithAabbIntersectingAabb(
      narrowPhase.raw,
      bodies.raw,
      colliders.raw,
      fill(this.raw[0], centre),
      fill(this.raw[1], halfSize),
      (handle: number) => {
        const entry = this.byCollider.get(handle) as PhysicsEntry;
        if (entry !== self && !this.triggers.has(entry.actor)) found.push(entry);
        return found.length < 2;
      },
    );
    return found.length === 1 ? found[0] : undefined;
  }

  scan(self: Actor, origin: Vector3, { range, cosine, layers, blockers, tag }: CommandOf<"Scan">): Actor[] {
    const toLocal = self.pose.rotation.inverse;
    const found: Actor[] = [];
    for (const { actor, centreHeight } of this.candidates(self, origin, range, layers, tag)) {
      const direction = actor.pose.position.minus(origin);
      direction.y += centreHeight;
      const ahead = toLocal.rotate(direction).flatten();
      if (ahead.z < cosine * ahead.magnitude) continue;
      const sight = {
        origin,
        range: direction.magnitude,
        direction: direction.normalized,
        radius: 0,
        layers: blockers,
      };
      if (blockers === 0 || !this.cast(self, sight, [actor])) found.push(actor);
    }
    return found;
  }

  dispose(): void {
    for (const raw of this.raw) raw.free();
    this.events.free();
    this.world.free();
  }

  private candidates(
    self: Actor,
    centre: Vector3,
    range: number,
    layers: number,
    tag: string,
  ): PhysicsEntry[] {
    if (tag === "") return this.overlap(self, centre, range, layers);
    this.refresh();
    const tagged = this.byTag.get(tag) ?? [...this.byActor.values()].filter(({ actor }) => actor.tag === tag);
    this.byTag.set(tag, tagged);
    if (tagged.length > MAX_TESTED_DIRECTLY)
      return this.overlap(self, centre, range, layers).filter(({ actor }) => actor.tag === tag);
    return tagged.filter(({ actor, mask, collider, body, centreHeight }) => {
      // A body is a capsule, all within its height of its pivot. Most are far off, and asking Rapier is slow.
      if (body && centre.distanceTo(actor.pose.position) > range + 2 * centreHeight) return false;
      const nearest =
        actor !== self && mask & layers && !collider.isSensor() && collider.projectPoint(centre, true);
      return nearest && centre.distanceTo(nearest.point) <= range;
    });
  }

  private castBall(cast: CastRequest, own: Rapier.Collider | undefined, accept: Accept): CastHit | undefined {
    const { Ball, QueryFilterFlags } = this.rapier;
    const hit = this.world.castShape(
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
      (collider) => accept(this.entryOf(collider)),
    );
    if (!hit) return undefined;
    const { actor } = this.entryOf(hit.collider);
    return { actor, distance: hit.time_of_impact, point: hit.witness1, normal: hit.normal1 };
  }

  private castRay(cast: CastRequest, own: Rapier.Collider | undefined, accept: Accept): CastHit | undefined {
    const { origin, direction, range } = cast;
    const { broadPhase, narrowPhase, bodies, colliders } = this.world;
    const { RayColliderIntersection, QueryFilterFlags } = this.rapier;
    const found = broadPhase.raw.castRayAndGetNormal(
      narrowPhase.raw,
      bodies.raw,
      colliders.raw,
      fill(this.raw[0], origin),
      fill(this.raw[1], direction),
      range,
      true,
      QueryFilterFlags.EXCLUDE_SENSORS,
      undefined,
      own?.handle,
      undefined,
      (handle: number) => accept(this.byCollider.get(handle) as PhysicsEntry),
    );
    const hit = found && RayColliderIntersection.fromBuffer(colliders, found);
    if (!hit) return undefined;
    const distance = hit.timeOfImpact;
    const point = origin.clone().addScaled(direction, distance);
    return { actor: this.entryOf(hit.collider).actor, distance, point, normal: hit.normal };
  }

  private entryOf(collider: Rapier.Collider): PhysicsEntry {
    return this.byCollider.get(collider.handle) as PhysicsEntry;
  }
}
