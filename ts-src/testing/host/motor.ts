import { Quaternion } from "../../math/quaternion.js";
import { Vector3, type Vector3Like } from "../../math/vector3.js";
import type { Space } from "../../npc/space/space.js";
import { SPACES } from "../../npc/space/spaces.js";
import type { PathStatus } from "../../wire/codes.js";
import type { Crossing } from "./crossing.js";
import { moveTo } from "./point.js";

/** m/s², as the wire's `Impulse` specifies. */
const PUSH_DRAG = 20;

export class Pose {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  readonly velocity = new Vector3();
  space: Space = SPACES["3d"];

  copy({ position, rotation, velocity, space }: Pose): this {
    this.space = space;
    this.position.copy(position);
    this.rotation.copy(rotation);
    this.velocity.copy(velocity);
    return this;
  }

  /** Whether the position and the rotation are equal as 32-bit floats. */
  isSameOnWire({ position, rotation }: Pick<Pose, "position" | "rotation">): boolean {
    const isSameW = Math.fround(rotation.w) === Math.fround(this.rotation.w);
    return isSameOnWire(position, this.position) && isSameOnWire(rotation, this.rotation) && isSameW;
  }
}

/** What would be set on a NavMeshAgent in the Inspector. */
export interface AgentSettings {
  /** m/s. Default 3.5, as in Unity. */
  readonly speed: number;
  /** m/s². Default 8. */
  readonly acceleration: number;
  /** Degrees a second. Default 120. */
  readonly angularSpeed: number;
  /** Metres. Default 0. */
  readonly stoppingDistance: number;
}

export const DEFAULT_AGENT: AgentSettings = {
  speed: 3.5,
  acceleration: 8,
  angularSpeed: 120,
  stoppingDistance: 0,
};

export interface PathReport {
  readonly status: PathStatus;
  readonly remaining: number;
  readonly end: Vector3Like;
}

/** Whether two vectors are equal as 32-bit floats. */
export function isSameOnWire(a: Vector3Like, b: Vector3Like): boolean {
  const { fround } = Math;
  return fround(a.x) === fround(b.x) && fround(a.y) === fround(b.y) && fround(a.z) === fround(b.z);
}

/** What a motor needs of a `Fall`. */
interface Falling {
  speed: number;
  readonly ground: { readonly velocity: Vector3Like } | undefined;
  reset(): void;
  step(from: Vector3, dx: number, dt: number, out: Vector3): Vector3;
}

/** Moves an actor. The base class passes through everything; each kind of body extends it. */
export class Motor {
  /** What the agent had at spawn. */
  defaults = DEFAULT_AGENT;
  agent = DEFAULT_AGENT;
  destination: Vector3 | undefined;
  /** Whether gravity or the navmesh decides its height. */
  falls = false;
  /** In m/s², downward. 0 for a body that cannot jump. */
  gravity = 0;
  /** True while the game moves the body, so that the host does not let it fall. */
  isLeftToGame = false;
  /** Only an agent has one. */
  readonly crossing: Crossing | undefined;
  /** Only a body without dynamics in side view has one. It counts while `falls` is true. */
  protected fall: Falling | undefined;
  protected readonly wanted = new Vector3();
  protected readonly push = new Vector3();
  protected steered = false;
  protected flying = false;
  protected turned = false;
  private teleported = false;
  private readonly delta = new Vector3();

  constructor(protected readonly pose: Pose) {}

  get grounded(): boolean {
    return !this.pose.space.hasHeight;
  }

  /** Applies to the next step only. */
  move(velocity: Vector3Like, flying: boolean): void {
    this.pose.space.dropDepth(this.wanted.copy(velocity));
    this.steered = true;
    this.flying = flying;
  }

  /** The wire's `Move`. */
  steer(velocity: Vector3Like, flying: boolean): void {
    if (this.fall) this.falls = !flying;
    if (!this.crossing?.active) this.move(velocity, flying);
  }

  /** Called when the test has set the actor's yaw. */
  onYawSet(): void {}

  turn(rotation: Quaternion): void {
    this.pose.rotation.copy(rotation).normalize();
    this.turned = true;
  }

  impulse(velocity: Vector3Like): void {
    if (!this.crossing?.active) this.pose.space.dropDepth(this.push.add(velocity));
    if (!this.fall || !this.falls) return;
    this.fall.speed += velocity.y;
    this.push.y = 0;
  }

  /** The wire's `Launch`, and a test's jump. */
  launch(speed: number): void {
    if (this.fall) this.fall.speed = speed;
  }

  /** This takes an agent off a link, unless a `Cross` stands. */
  teleport(position: Vector3Like): void {
    if (this.crossing?.state !== "scripted") this.crossing?.clear();
    this.pose.position.copy(position);
    this.fall?.reset();
    this.teleported = true;
  }

  /** The wire's `Teleport`. A load that puts the body where it already is leaves its contacts and its path alone. */
  place(point: Vector3Like): void {
    const position = this.atOwnDepth(point);
    if (this.crossing?.state === "scripted") this.endCross(position);
    else if (!isSameOnWire(position, this.pose.position)) this.teleport(position);
  }

  /** The wire's `Cross`. */
  cross(position: Vector3Like): void {
    if (!this.crossing) return;
    this.crossing.enter("scripted", this.pose.position);
    this.steered = false;
    this.push.set(0, 0, 0);
    this.teleport(this.atOwnDepth(position));
  }

  /** The wire's `EndCross`. */
  endCross(position: Vector3Like): void {
    if (!this.crossing) return;
    this.crossing.clear();
    this.teleport(this.atOwnDepth(position));
  }

  /** Call when its script has stopped. An agent goes on to the end of its link, or else is put on the navmesh. */
  finishCrossing(): void {
    const { crossing } = this;
    if (crossing?.link) crossing.enter("finishing", this.pose.position);
    else if (crossing?.active) {
      crossing.clear();
      this.placeOnNavmesh();
    }
  }

  /** The wire's `Velocity`, which ends a load. */
  restoreVelocity(velocity: Vector3Like): void {
    // The load's `Turn` is not steering, so it does not keep an agent from turning itself.
    this.turned = false;
    if (this.teleported || !isSameOnWire(velocity, this.pose.velocity)) this.setVelocity(velocity);
  }

  goTo(destination: Vector3 | undefined): void {
    this.destination = destination;
  }

  /** Undefined for a body that cannot follow a path. */
  path(): PathReport | undefined {
    return undefined;
  }

  /** Stops at once. */
  halt(): void {
    this.goTo(undefined);
    this.steered = false;
    this.push.set(0, 0, 0);
    this.pose.velocity.set(0, 0, 0);
  }

  setActive(_active: boolean): void {
    this.halt();
    this.fall?.reset();
    // A disabled body takes no more steps in which to finish.
    if (this.crossing?.link) this.endCross(this.crossing.link.end);
    else this.finishCrossing();
  }

  step(dt: number): void {
    const { delta, push, crossing } = this;
    delta.copy(push);
    if (this.steered) delta.add(this.wanted);
    if (crossing?.active) this.travelOffNavmesh(crossing, delta.scale(dt), dt);
    else if (this.fall && this.falls && !this.flying && !this.isLeftToGame)
      this.walkOrFall(this.fall, delta.x, dt);
    else {
      this.fall?.reset();
      this.travel(delta.scale(dt), dt);
    }
    Vector3.moveTowards(push, Vector3.zero, PUSH_DRAG * dt, push);
    this.steered = this.flying = this.turned = this.teleported = false;
  }

  protected placeOnNavmesh(): void {}

  protected atOwnDepth(point: Vector3Like): Vector3 {
    return moveTo(this.pose.position.clone(), point, this.pose.space);
  }

  protected setVelocity(velocity: Vector3Like): void {
    this.pose.space.dropDepth(this.pose.velocity.copy(velocity));
    this.push.set(0, 0, 0);
    if (!this.fall || !this.falls) return;
    // A step of no length finds the ground, so that a body which was saved on a slope walks on as it did.
    this.fall.reset();
    if (this.grounded) this.fall.step(this.pose.position, 0, 0, new Vector3());
    else this.fall.speed = velocity.y;
  }

  protected travel(delta: Vector3, dt: number): void {
    this.pose.position.add(delta);
    this.pose.velocity.copy(delta).scale(1 / dt);
  }

  /** Turns as an agent does, unless the script has turned it. */
  protected steerHeading(direction: Vector3, dt: number): void {
    const { rotation, space } = this.pose;
    if (this.turned || space.flatDistance(direction, Vector3.zero) < 0.01) return;
    const heading = Quaternion.lookRotation(space.flatten(direction.clone()), space.up);
    Quaternion.rotateTowards(rotation, heading, this.agent.angularSpeed * dt, rotation);
  }

  private walkOrFall(fall: Falling, speed: number, dt: number): void {
    const carried = this.steered ? 0 : (fall.ground?.velocity.x ?? 0);
    this.travel(fall.step(this.pose.position, (speed + carried) * dt, dt, this.delta), dt);
    if (!fall.ground) this.pose.velocity.y = fall.speed;
  }

  private travelOffNavmesh(crossing: Crossing, delta: Vector3, dt: number): void {
    const { position, velocity, space } = this.pose;
    const end = crossing.state === "finishing" ? crossing.link?.end : undefined;
    if (end) space.offset(position, end, delta).limit(this.agent.speed * dt);
    else if (crossing.state === "waiting") delta.set(0, 0, 0);
    this.travel(delta, dt);
    velocity
      .copy(position)
      .subtract(crossing.lastPosition)
      .scale(1 / dt);
    crossing.lastPosition.copy(position);
    if (end && space.distance(position, end) < 1e-6) this.endCross(end);
  }
}
