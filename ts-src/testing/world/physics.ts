import type * as Rapier from "@dimforge/rapier3d-deterministic-compat";
import { Vector3, type Vector3Like } from "../../math/vector3.js";
import type { Space } from "../../npc/space/space.js";
import type { Actor } from "../host/actor.js";
import { GRAVITY } from "../host/fall.js";
import { NpcActor } from "../host/npc-actor.js";
import { holds } from "./2d/side-view.js";
import type { Bounds, PhysicsEntry } from "./entry.js";
import { PhysicsQueries } from "./physics-queries.js";

const MAX_REFRESH_STEPS = 10;

type RawVector = ReturnType<typeof Rapier.VectorOps.intoRaw>;

/** Rapier's colliders and bodies, with Unity's rules for contact events. In 2D they all lie in the plane where z is 0. */
export class Physics {
  readonly world: Rapier.World;
  readonly controller: Rapier.KinematicCharacterController;
  /** Called when an actor enters or leaves a trigger. */
  readonly triggers = new Map<Actor, (other: Actor, entered: boolean) => void>();
  readonly queries = new PhysicsQueries(this);
  readonly byActor = new Map<Actor, PhysicsEntry>();
  /** The entries that have a polygon. */
  readonly outlined = new Set<PhysicsEntry>();
  /** That of Unity's default physics material. */
  readonly friction: number;
  private readonly hooks: Rapier.PhysicsHooks | undefined;
  private readonly events: Rapier.EventQueue;
  private readonly byCollider = new Map<number, PhysicsEntry>();
  private readonly parts = new Map<Actor, Set<PhysicsEntry>>();
  private readonly contacts: [PhysicsEntry, PhysicsEntry, boolean][] = [];
  /** Gathered once a step, since a test may change a tag at any time. */
  private readonly byTag = new Map<string, PhysicsEntry[]>();
  private stale = false;
  /** Rapier's own methods make and free a vector in WebAssembly for each argument, which costs more than a ray. */
  private readonly raw: readonly [RawVector, RawVector];

  constructor(
    readonly rapier: typeof Rapier,
    private readonly maskOf: (layer: string) => number,
    readonly space: Space,
  ) {
    this.world = new rapier.World({ x: 0, y: space.hasHeight ? -GRAVITY : 0, z: 0 });
    this.friction = space.is2d ? 0.4 : 0.6;
    this.hooks = space.is2d ? this.oneWayHooks() : undefined;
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
    { centreHeight, halfHeight = centreHeight, radius, polygon, oneWay }: Bounds,
    shape: Rapier.ColliderDesc,
    kind?: Rapier.RigidBodyDesc,
  ): PhysicsEntry {
    const body = kind && this.world.createRigidBody(kind);
    if (body) shape.setActiveEvents(this.rapier.ActiveEvents.COLLISION_EVENTS);
    const collider = this.world.createCollider(shape.setFriction(this.friction), body);
    const mask = this.maskOf(actor.layer);
    const isTrigger = shape.isSensor;
    const entry = {
      actor,
      mask,
      isTrigger,
      centreHeight,
      halfHeight,
      radius,
      polygon,
      oneWay,
      collider,
      body,
    };
    if (polygon) this.outlined.add(entry);
    this.byActor.set(actor, entry);
    this.byCollider.set(collider.handle, entry);
    this.stale = true;
    return entry;
  }

  /** Adds one of an actor's several colliders. Sensors that want a single one get the first that is no trigger. */
  addPart(actor: Actor, bounds: Bounds, shape: Rapier.ColliderDesc, layer: string): PhysicsEntry {
    const first = this.byActor.get(actor);
    const entry = Object.assign(this.add(actor, bounds, shape), { mask: this.maskOf(layer) });
    if (first && !first.isTrigger) this.byActor.set(actor, first);
    this.parts.set(actor, (this.parts.get(actor) ?? new Set()).add(entry));
    return entry;
  }

  removePart(entry: PhysicsEntry): void {
    const { actor, collider } = entry;
    const parts = this.parts.get(actor) as Set<PhysicsEntry>;
    parts.delete(entry);
    this.byCollider.delete(collider.handle);
    this.world.removeCollider(collider, true);
    this.stale = true;
    if (parts.size === 0) this.byActor.delete(actor);
    else if (this.byActor.get(actor) === entry)
      this.byActor.set(actor, [...parts].find(({ isTrigger }) => !isTrigger) ?? [...parts][0]);
  }

  remove(actor: Actor): void {
    const entry = this.byActor.get(actor);
    if (!entry) return;
    this.byActor.delete(actor);
    this.outlined.delete(entry);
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
    if (body) this.world.bodies.raw.rbSetLinvel(body.handle, this.rawVector(0, velocity), true);
  }

  /** Rapier's queries see a new or teleported collider only after a step, which may take no time. */
  refresh(): void {
    if (!this.stale) return;
    // A step of no time can end while Rapier is rebuilding its tree of colliders, and queries then find nothing.
    for (let tries = 0; tries < MAX_REFRESH_STEPS; tries++) {
      this.step(0);
      if (this.byActor.size === 0 || this.queries.findsAnyCollider()) return;
    }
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
      this.hooks,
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
        this.space.dropDepth(normal);
        if (this.space.is2d) point.z = actor.pose.position.z;
        const speed = actor.pose.velocity.distanceTo(other.pose.velocity);
        lifetime.queue("CollisionEnter", { other, point, normal, speed });
      }
    }
    return handlers;
  }

  entryAt(colliderHandle: number): PhysicsEntry {
    return this.byCollider.get(colliderHandle) as PhysicsEntry;
  }

  tagged(tag: string): readonly PhysicsEntry[] {
    const entries =
      this.byTag.get(tag) ?? [...this.byActor.values()].filter(({ actor }) => actor.tag === tag);
    this.byTag.set(tag, entries);
    return entries;
  }

  /** Fills one of the two vectors that are kept in WebAssembly. */
  rawVector(which: 0 | 1, { x, y, z }: Vector3Like): RawVector {
    const raw = this.raw[which];
    raw.x = x;
    raw.y = y;
    raw.z = z;
    return raw;
  }

  dispose(): void {
    for (const raw of this.raw) raw.free();
    this.events.free();
    this.world.free();
  }

  /** Rapier asks these only about the colliders of one-way platforms. */
  private oneWayHooks(): Rapier.PhysicsHooks {
    return {
      filterContactPair: (first, second) => {
        const [a, b] = [this.entryAt(first), this.entryAt(second)];
        return (a.oneWay ? holds(a, b) : holds(b, a)) ? this.rapier.SolverFlags.COMPUTE_IMPULSE : null;
      },
      filterIntersectionPair: () => true,
    };
  }
}
