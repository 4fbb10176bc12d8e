import { Vector3, type Vector3Like } from "../../math/vector3.js";
import type { Actor } from "../host/actor.js";
import type { Answer } from "../host/environment.js";
import { DEFAULT_BOX, Fall, GRAVITY, type SweptBox, standsOnGround } from "../host/fall.js";
import { Motor } from "../host/motor.js";
import { positive } from "../host/point.js";
import { isSideView } from "../host/space.js";
import { sweepScenery } from "./2d/side-view.js";
import type { PhysicsEntry } from "./entry.js";
import type { Physics } from "./physics.js";
import { Solid } from "./solid.js";

/** In metres, a little more than the gap that a character keeps round itself. */
const NEAR = 0.03;
/** In metres, and in m/s. Rounding takes a 2D body out of its plane, and it is put back once it is this far. */
const MAX_DRIFT = 1e-3;

/** A body's default size in each space, in metres. */
const SIZES = {
  "3d": { radius: 0.5, height: 2 },
  topDown: { radius: 0.25, height: 0.5 },
  sideView: { radius: DEFAULT_BOX.halfWidth, height: 2 * DEFAULT_BOX.halfHeight },
} as const;

/** What moves an actor: a Rigidbody, a kinematic one, a CharacterController, a NavMeshAgent, or its Transform. */
export type BodyKind = "rigidbody" | "kinematic" | "character" | "agent" | "none";

/** The body of an actor or an NPC in the headless world. */
export interface BodyOptions {
  /** Default: what the NPC's type needs, else "none". */
  readonly body?: BodyKind;
  /** Of its capsule, in metres. Default 2, and 0.9 in side view. In top-down a body is a circle. */
  readonly height?: number;
  /** Of its capsule, in metres. Default 0.5, 0.25 in top-down, and 0.3 in side view. */
  readonly radius?: number;
  /** False turns gravity off for a body that would fall. Default: off for a flying type. */
  readonly gravity?: boolean;
  /** How many times as strong gravity is for it, as on a Rigidbody2D. Default 1. */
  readonly gravityScale?: number;
  /** How fast a "rigidbody" slows down by itself, as Unity's linear damping. Default 0. */
  readonly damping?: number;
  /** Where its `position` is in side view: at its "feet", which is the default, or at its "centre", as on most sprites. */
  readonly pivot?: "feet" | "centre";
}

/** @internal An upright capsule that goes where it is told. It blocks other bodies, but nothing blocks it. */
export class Capsule extends Motor {
  protected entry: PhysicsEntry | undefined;
  protected readonly height: number;
  protected readonly radius: number;
  /** The wire's `BodyBox`. */
  readonly box: Answer<"BodyBox">;
  private readonly scratch = new Vector3();

  constructor(
    protected readonly actor: Actor,
    protected readonly physics: Physics,
    protected readonly options: BodyOptions,
  ) {
    super(actor.pose);
    const { space } = physics;
    const { radius, height, gravityScale = 1, pivot = "feet" } = options;
    const size = SIZES[space.name];
    this.radius = positive(radius ?? size.radius, `The radius of ${actor.name}`);
    const fullHeight = space.hasHeight ? positive(height ?? size.height, `The height of ${actor.name}`) : 0;
    this.height = Math.max(fullHeight, 2 * this.radius);
    if (pivot !== "feet" && !(pivot === "centre" && space.is2d))
      throw new Error(`The pivot of ${actor.name} is "feet", or in 2D "centre". It cannot be "${pivot}".`);
    this.box = {
      offset: new Vector3(0, space.hasHeight && pivot === "feet" ? this.height / 2 : 0, 0),
      halfWidth: this.radius,
      halfHeight: this.height / 2,
      gravity: GRAVITY * positive(gravityScale, `The gravityScale of ${actor.name}`),
      collidesWith: 0,
    };
  }

  /** The wire's `Sweep`. */
  sweep(box: SweptBox, layers = -1): Answer<"Surface"> | undefined {
    return sweepScenery(this.physics.outlined, this.actor, box, layers);
  }

  override setActive(active: boolean): void {
    super.setActive(active);
    const { physics, actor, height, radius } = this;
    physics.remove(actor);
    this.entry = undefined;
    if (!active) return;
    const { x, y, z } = this.centre;
    const { ColliderDesc } = physics.rapier;
    const isCircle = physics.space.is2d && height === 2 * radius;
    const shape = (
      isCircle ? ColliderDesc.ball(radius) : ColliderDesc.capsule(height / 2 - radius, radius)
    ).setMass(1);
    const body = this.describeBody().setTranslation(x, y, z);
    this.entry = physics.add(
      actor,
      { centreHeight: this.box.offset.y, halfHeight: height / 2, radius },
      shape,
      body,
    );
  }

  override teleport(position: Vector3Like): void {
    super.teleport(position);
    if (this.entry) this.physics.teleport(this.entry, this.centre);
  }

  override get grounded(): boolean {
    const { radius, pose } = this;
    if (pose.space.is2d) return super.grounded || standsOnGround(this, pose);
    const origin = this.pose.position.plus({ x: 0, y: radius, z: 0 });
    const probe = {
      origin,
      direction: Vector3.down.clone(),
      range: radius / 10 + 0.15,
      radius: radius * 0.9,
      layers: -1,
    };
    return this.physics.queries.cast(this.actor, probe) !== undefined;
  }

  protected get centre(): Vector3 {
    const { x, y, z } = this.pose.position;
    return this.pose.space.dropDepth(this.scratch.set(x, y + this.box.offset.y, z));
  }

  protected describeBody() {
    return this.physics.rapier.RigidBodyDesc.kinematicPositionBased();
  }

  protected override travel(delta: Vector3, dt: number): void {
    super.travel(delta, dt);
    if (delta.sqrMagnitude > 0) this.entry?.body?.setNextKinematicTranslation(this.centre);
  }
}

/** @internal A kinematic body or a Transform in side view, which the host lets fall and keeps out of walls. */
export class FallingBody extends Capsule {
  override falls = this.options.gravity !== false;
  override gravity = this.falls ? this.box.gravity : 0;
  protected override fall = new Fall(this);
}

/** @internal A dynamic Rigidbody with its rotation frozen. */
export class DynamicBody extends Capsule {
  override falls = this.options.gravity !== false && this.pose.space.hasHeight;
  override gravity = this.falls ? this.box.gravity : 0;

  override launch(speed: number): void {
    this.pose.velocity.y = speed;
    if (this.entry) this.physics.setVelocity(this.entry, this.pose.velocity);
  }

  override impulse(velocity: Vector3Like): void {
    this.entry?.body?.setLinvel(this.pose.space.dropDepth(this.pose.velocity.add(velocity)), true);
    // Kept for this step, so that a Move in the same tick does not wipe it out.
    super.impulse(velocity);
  }

  override halt(): void {
    const fall = this.falls && this.actor.active ? this.pose.velocity.y : 0;
    super.halt();
    this.entry?.body?.setLinvel(this.pose.velocity.set(0, fall, 0), true);
  }

  /** Copies the result of the physics step into the pose. */
  syncPose(): void {
    const { position, velocity, space } = this.pose;
    const body = this.entry?.body;
    if (!body) return;
    const depth = position.z;
    body.translation(position);
    body.linvel(velocity);
    position.y -= this.box.offset.y;
    if (!space.is2d) return;
    const drift = Math.max(Math.abs(position.z), Math.abs(velocity.z));
    position.z = depth;
    velocity.z = 0;
    // Rapier can lock an axis, but its friction then fails in some steps.
    if (drift < MAX_DRIFT) return;
    body.setTranslation(this.centre, false);
    body.setLinvel(velocity, false);
  }

  protected override setVelocity(velocity: Vector3Like): void {
    super.setVelocity(velocity);
    this.entry?.body?.setLinvel(this.pose.velocity, true);
  }

  protected override describeBody() {
    const { damping = 0 } = this.options;
    return this.physics.rapier.RigidBodyDesc.dynamic()
      .lockRotations()
      .setLinearDamping(damping && positive(damping, `The damping of ${this.actor.name}`))
      .setGravityScale(this.gravity / GRAVITY);
  }

  protected override travel(delta: Vector3, dt: number): void {
    this.push.set(0, 0, 0);
    const { velocity, space } = this.pose;
    if (isSideView(space) && !this.actor.isNpc) this.setSlippery(this.steered);
    if (!this.steered) return;
    delta.scale(1 / dt);
    velocity.set(
      delta.x,
      this.flying || !space.hasHeight ? delta.y + this.gravity * dt : velocity.y,
      delta.z,
    );
    if (this.entry) this.physics.setVelocity(this.entry, velocity);
  }

  /** Friction would hold a body on a wall that it walks against in the air. A game's player does not stick so. */
  private setSlippery(isSlippery: boolean): void {
    const { rapier, friction } = this.physics;
    this.entry?.collider.setFrictionCombineRule(rapier.CoefficientCombineRule.Min);
    this.entry?.collider.setFriction(isSlippery ? 0 : friction);
  }
}

/** @internal A CharacterController: slides along walls, climbs steps of 0.3 m and slopes of 45°, and falls. */
export class CharacterBody extends Capsule {
  override falls = this.options.gravity !== false;
  override gravity = this.falls ? this.box.gravity : 0;
  private fallSpeed = 0;
  private onGround = false;

  override launch(speed: number): void {
    this.fallSpeed = -speed;
    this.onGround = false;
  }

  override get grounded(): boolean {
    return this.onGround || super.grounded;
  }

  override teleport(position: Vector3Like): void {
    super.teleport(position);
    this.fallSpeed = 0;
    this.onGround = false;
  }

  override setActive(active: boolean): void {
    super.setActive(active);
    this.fallSpeed = 0;
  }

  protected override setVelocity(velocity: Vector3Like): void {
    super.setVelocity(velocity);
    this.fallSpeed = Math.max(0, -velocity.y);
    // A character that was not falling is taken to stand, so that its next step does not press it into the floor.
    this.onGround = this.fallSpeed === 0 && super.grounded;
  }

  protected override travel(delta: Vector3, dt: number): void {
    const { controller, rapier } = this.physics;
    if (!this.entry) return;
    // Pressed against the floor, Rapier's controller now and then loses a whole step. Snapping keeps it down.
    this.fallSpeed = this.falls && !this.flying && !this.onGround ? this.fallSpeed + this.gravity * dt : 0;
    delta.y -= this.fallSpeed * dt;
    this.physics.refresh();
    if (this.onGround && delta.y === 0 && this.hasClearFloor(this.entry, delta)) {
      super.travel(delta, dt);
      return;
    }
    controller.computeColliderMovement(this.entry.collider, delta, rapier.QueryFilterFlags.EXCLUDE_SENSORS);
    this.onGround = this.fallSpeed >= 0 && controller.computedGrounded();
    if (this.onGround) this.fallSpeed = 0;
    super.travel(delta.copy(controller.computedMovement()), dt);
  }

  /**
   * Whether the move stays on one flat surface, with nothing else near. Rapier's controller takes ten times as
   * long.
   */
  private hasClearFloor(self: PhysicsEntry, delta: Vector3): boolean {
    const reach = this.radius + delta.magnitude + NEAR;
    const half = { x: reach, y: this.height / 2 + NEAR, z: reach };
    const floor = this.physics.queries.onlyEntryIn(this.centre, half, self)?.actor;
    return floor instanceof Solid && floor.supports(this.pose.position.plus(delta), NEAR);
  }
}
