import { Quaternion } from "../../math/quaternion.js";
import { Vector3 } from "../../math/vector3.js";
import type { Space } from "../../npc/space/space.js";
import { TEAM_INPUT } from "../../wire/codes.js";
import { WireWriter } from "../../wire/writer.js";
import { Motor, Pose } from "./motor.js";
import { type Point, positive, toVector } from "./point.js";

/** What every object in a test can be given. */
export interface ActorOptions {
  /** By default, an NPC's type or an actor's tag. In a world, a name that is taken gets a number. */
  readonly name?: string;
  /** Default "Untagged". */
  readonly tag?: string;
  /** A layer's name. Default "Default". */
  readonly layer?: string;
  /** The team that the game gives it. For an NPC, this overrides the team of its type. */
  readonly team?: string;
  /** Where its feet are, or in top-down its centre. Default: the origin. */
  readonly position?: Point;
  /** Degrees: 90 faces +X, and 0 faces +Z, or in top-down +Y. In side view, 270 faces left and the default is right. */
  readonly yaw?: number;
  /** Live values that scripts can read, such as health. */
  readonly inputs?: Readonly<Record<string, unknown>>;
}

/** How `actor.walk` follows its route. */
export interface WalkOptions {
  /** m/s. Default 3. */
  readonly speed?: number;
  /** Starts again from the first point after the last. */
  readonly loop?: boolean;
}

/** In metres: how far `jumpTo` rises above the higher end of its arc. */
const JUMP_CLEARANCE = 0.6;

/** Stands for a GameObject. Pass it wherever an NPC expects an `Entity`. */
export class Actor {
  /** What scripts read as `entity.name`, and what the timeline calls it. */
  readonly name: string;
  /** The name of its layer, which decides the casts and sensors that it stops. */
  readonly layer: string;
  /** What scripts read as `entity.tag`. A test may change it. */
  tag: string;
  /** Runs before the NPCs in each step while this actor is active. `dt` is in seconds. */
  onStep: ((dt: number) => void) | undefined;
  /** @internal */
  readonly pose = new Pose();
  /** @internal */
  motor = new Motor(this.pose);
  /** @internal Replaced on each change, so that a host can tell what it has yet to send. */
  values: Readonly<Record<string, unknown>> = {};
  /** @internal Rises when it becomes another entity. */
  identity = 0;
  /** @internal Called after each `enable`, `disable` and `destroy`. */
  declare onStatusSet: (() => void) | undefined;
  private status: "active" | "disabled" | "destroyed" = "active";
  private scriptedMove: ((dt: number) => void) | undefined;
  /** The position that it was last given, which `enterSpace` reads again. */
  private placedAt: Point = Vector3.zero;

  /** @internal */
  constructor(options: ActorOptions, space?: Space) {
    if (space) this.pose.space = space;
    this.name = options.name ?? options.tag ?? "Actor";
    this.tag = options.tag ?? "Untagged";
    this.layer = options.layer ?? "Default";
    this.position = options.position ?? Vector3.zero;
    this.yaw = options.yaw ?? 0;
    this.values = { ...options.inputs };
    checkSendable(this.values);
    this.team = options.team;
    this.hideFromDiffs("motor");
  }

  /** @internal vitest ignores `toJSON` when two actors have one name, and then prints every enumerable field. */
  protected hideFromDiffs(...fields: string[]): void {
    for (const field of fields) Object.defineProperty(this, field, { enumerable: false, writable: true });
  }

  /** The team that the game has given it, if any. Scripts see a change from their next tick. */
  get team(): string | undefined {
    return this.values[TEAM_INPUT] as string | undefined;
  }

  set team(team: string | undefined) {
    if (team !== undefined && typeof team !== "string")
      throw new TypeError(`The team of ${this.name} must be a name, such as "Orcs", not ${team}.`);
    if (team !== this.team) this.values = { ...this.values, [TEAM_INPUT]: team };
  }

  /** A copy of its position. Setting it teleports. */
  get position(): Vector3 {
    return this.pose.position.clone();
  }

  set position(point: Point) {
    this.motor.teleport(toVector(point, `The position of ${this.name}`, this.pose.space));
    this.placedAt = copyOf(point);
  }

  /** A copy of its velocity, in m/s. Setting it keeps the actor going at that velocity. */
  get velocity(): Vector3 {
    return this.pose.velocity.clone();
  }

  set velocity(point: Point) {
    const read = this.readerOf([point], `The velocity of ${this.name}`);
    this.stop();
    const [first] = read();
    this.pose.space.dropDepth(this.pose.velocity.copy(first));
    if (first.sqrMagnitude === 0) return;
    this.scriptedMove = () => {
      const [velocity] = read();
      this.motor.move(velocity, velocity.y !== 0);
    };
  }

  /** Degrees, 0 up to 360: 90 faces +X, and 0 faces +Z, or in top-down +Y. In side view it is 90 or 270. */
  get yaw(): number {
    return this.pose.space.yawOf(this.pose.rotation);
  }

  set yaw(degrees: number) {
    if (!Number.isFinite(degrees)) throw new RangeError(`The yaw of ${this.name} cannot be ${degrees}.`);
    this.pose.space.facing(degrees, this.pose.rotation).normalize();
    this.motor.onYawSet();
  }

  /** False while it is disabled, and once it is destroyed. */
  get active(): boolean {
    return this.status === "active";
  }

  /** True after `destroy()`. */
  get destroyed(): boolean {
    return this.status === "destroyed";
  }

  /** Whether its body stands on something. It is always true in top-down. */
  get grounded(): boolean {
    return this.motor.grounded;
  }

  /** Metres between the two pivots. In 2D, z does not count. */
  distanceTo(target: Actor | Point): number {
    const { position, space } = this.pose;
    return space.distance(position, positionOf(target, space));
  }

  /** Turns at once to face something, and stays upright. */
  turnTowards(target: Actor | Point): void {
    const { position, rotation, space } = this.pose;
    const direction = space.flatDirection(position, positionOf(target, space));
    if (direction.sqrMagnitude > 0) Quaternion.lookRotation(direction, space.up, rotation);
  }

  /** Walks straight from point to point over the coming steps, facing ahead. Without a `body`, walls do not stop it. */
  walk(route: readonly Point[], { speed = 3, loop = false }: WalkOptions = {}): void {
    positive(speed, "A walk's speed");
    const read = this.readerOf(route, `Each point of ${this.name}'s route`);
    const { position } = this.pose;
    let next = 0;
    this.scriptedMove = (dt) => {
      const [points, { space }] = [read(), this.pose];
      if (next === points.length) {
        this.stop();
        return;
      }
      const step = space.offset(position, points[next]);
      if (this.motor.falls) space.flatten(step);
      this.faceAhead(points[next]);
      if (step.magnitude <= speed * dt) next = loop ? (next + 1) % points.length : next + 1;
      this.motor.move(step.scale(1 / dt).limit(speed), !this.motor.falls);
    };
  }

  /** Jumps this many metres high, and goes on with any walk. Returns false, and does nothing, unless it is on the ground. */
  jump(height = 1.5): boolean {
    positive(height, "A jump's height");
    const { gravity } = this.motor;
    if (gravity === 0) {
      const bodies = this.pose.space.is2d ? '"kinematic"' : '"character"';
      const advice = this.pose.space.hasHeight
        ? `Give it body: "rigidbody" or ${bodies}.`
        : "Nothing falls in top-down.";
      throw new Error(`${this.name} cannot jump, since gravity does not move it. ${advice}`);
    }
    if (!this.grounded) return false;
    this.motor.launch(Math.sqrt(2 * gravity * height));
    return true;
  }

  /** Jumps in an arc that ends at the point, however far that is. Returns false, and does nothing, unless it is on the ground. */
  jumpTo(point: Point): boolean {
    const { position, space } = this.pose;
    const end = toVector(point, `The end of ${this.name}'s jump`, space);
    const rise = Math.max(0, end.y - position.y) + JUMP_CLEARANCE;
    if (!this.jump(rise)) return false;
    const secondsToFall = (metres: number) => Math.sqrt((2 * metres) / this.motor.gravity);
    let left = secondsToFall(rise) + secondsToFall(position.y + rise - end.y);
    this.turnTowards(end);
    this.scriptedMove = (dt) => {
      const way = space.flatten(end.minus(position));
      if (left > 0) this.motor.move(way.scale(1 / Math.max(left, dt)), false);
      else this.stop();
      left -= dt;
    };
    return true;
  }

  /** @internal A mock's actor is made before the mock, whose type decides what a pair of numbers means. */
  enterSpace(space: Space): void {
    if (this.pose.space.is2d || !space.is2d) return;
    const { yaw } = this;
    this.pose.space = space;
    this.position = this.placedAt;
    this.yaw = yaw;
  }

  /** @internal Without this, a failed assertion prints the whole world that it refers to, for minutes. */
  toJSON(): unknown {
    return { actor: this.name };
  }

  /** Ends a walk, or a velocity that was set. */
  stop(): void {
    if (this.scriptedMove) this.motor.move(Vector3.zero, false);
    this.scriptedMove = undefined;
  }

  /** Sets a live value that scripts can read. They see it from their next tick. */
  setInput(name: string, value: unknown): void {
    checkSendable(value);
    // As in Unity, setting the same value again is not a change, so it does not wake a sleeping NPC.
    const old = this.values[name];
    if (typeof value !== "object" && old === value && Object.hasOwn(this.values, name)) return;
    this.values = { ...this.values, [name]: value };
  }

  /** Like `SetActive(true)`. An NPC starts afresh at its next tick. */
  enable(): void {
    if (this.destroyed) throw new Error(`${this.name} is destroyed. Use disable() if it should come back.`);
    this.setStatus("active");
  }

  /** Like `SetActive(false)`. An NPC handles its queued events and runs its exit hooks. */
  disable(): void {
    if (!this.destroyed) this.setStatus("disabled");
  }

  /** Removes it for good, as Unity's `Destroy` does. Use `disable()` if it should come back. */
  destroy(): void {
    this.setStatus("destroyed");
  }

  /** Like `NpcEntity.ResetIdentity`: from now on it is another entity, with another id, as when a pool uses it again. */
  resetIdentity(): void {
    this.identity++;
  }

  /** @internal */
  get isNpc(): boolean {
    return false;
  }

  /** @internal */
  get scripted(): boolean {
    return this.onStep !== undefined || this.scriptedMove !== undefined;
  }

  /** @internal Runs the test's own scripts for this actor, before the NPCs tick. */
  act(dt: number): void {
    this.onStep?.(dt);
    this.scriptedMove?.(dt);
  }

  /** @internal */
  advance(dt: number): void {
    this.motor.step(dt);
  }

  /** @internal Called in each step of a walk. */
  protected faceAhead(point: Vector3): void {
    this.turnTowards(point);
  }

  /** @internal */
  protected onActiveChanged(): void {
    this.scriptedMove = undefined;
    this.motor.setActive(this.active);
  }

  /** Checks the points now. The function gives them as they are in the space that the actor is in by then. */
  private readerOf(points: readonly Point[], what: string): () => Vector3[] {
    let { space } = this.pose;
    let vectors = points.map((point) => toVector(point, what, space));
    const given = points.map(copyOf);
    return () => {
      if (space === this.pose.space) return vectors;
      space = this.pose.space;
      vectors = given.map((point) => toVector(point, what, space));
      return vectors;
    };
  }

  private setStatus(status: typeof this.status): void {
    const was = this.active;
    this.status = status;
    if (was !== this.active) this.onActiveChanged();
    this.onStatusSet?.();
  }
}

export function positionOf(target: Actor | Point, space: Space): Vector3 {
  if (!(target instanceof Actor)) return toVector(target, "A position", space);
  target.enterSpace(space);
  return target.position;
}

function copyOf(point: Point): Point {
  return "x" in point ? Vector3.from(point) : [...point];
}

/** Throws if the wire cannot carry the value, so that the error is at the caller's line and not in a later frame. */
export function checkSendable(value: unknown): void {
  new WireWriter((item) => (item instanceof Actor ? 0 : undefined)).begin(1).value(value);
}
