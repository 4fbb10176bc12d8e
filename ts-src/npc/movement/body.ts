import type { SavedForm } from "../../machine/snapshot/saved-form.js";
import {
  NEARLY_PARALLEL,
  Quaternion,
  type QuaternionLike,
  type ReadonlyQuaternion,
} from "../../math/quaternion.js";
import { NO_DIRECTION, type ReadonlyVector3, Vector3, type Vector3Like } from "../../math/vector3.js";
import { Driver, Parts } from "../../wire/codes.js";
import {
  Command,
  MoveField,
  TurnField,
  writeControl,
  writeGroundedQuery,
  writeImpulse,
  writeTeleport,
} from "../../wire/records.g.js";
import { headerOf, isFinite32 } from "../../wire/writer.js";
import { checkFinite } from "../checks.js";
import { type Entity, type Place, positionOf } from "../scene/entity.js";
import type { HostLink } from "../scene/host-link.js";
import type { Space } from "../space/space.js";

// Every NPC comes through here on every tick, so the maths is written out: a call costs an interpreter more
// than the sums do, and V8 allocates each fraction that crosses a call which it has not inlined. In QuickJS a
// variable costs as much as reading a property twice, so a value that is used once or twice has none.
const { abs, acos, fround, sin, sqrt } = Math;

/** Up to this square of its length, a vector surely fits the wire. */
const SURELY_FINITE = 1e76;
const SURELY_FINITE_LENGTH = 1e38;
/** A smaller change in the components of a rotation is not sent. */
const LEAST_TURN = 1e-6;

const MOVE_HEADER = headerOf(Command.Move, MoveField.SIZE);
const TURN_HEADER = headerOf(Command.Turn, TurnField.SIZE);

const offset = new Vector3();
const heading = new Quaternion();

/** What a body needs of its NPC. */
export interface BodyOwner {
  readonly entity: Entity;
  readonly link: HostLink;
  readonly components: number;
  readonly space: Space;
  readonly position: ReadonlyVector3;
  readonly rotation: ReadonlyQuaternion;
  readonly dt: number;
  readonly navigation: { stop(): void; abandon(): void; suspend(): void } | undefined;
  readonly steering: { cancel(): void } | undefined;
  warn(message: string): void;
}

/** Hears of each move that a body sends, in m/s. `metresToGoal` is Infinity unless it heads for a place. */
export interface MoveListener {
  onMove(x: number, y: number, z: number, metresToGoal: number): void;
}

/**
 * The move and the turn that wait for the end of a tick. They are not a vector and a quaternion, because QuickJS
 * is slow in a function that uses one name, such as `x`, on two classes.
 */
export class Intent {
  velocityX = 0;
  velocityY = 0;
  velocityZ = 0;
  rotationX = 0;
  rotationY = 0;
  rotationZ = 0;
  rotationW = 1;
  /** Metres to the place that the move heads for. */
  distanceToGoal = Infinity;

  setVelocity({ x, y, z }: Vector3Like): void {
    this.velocityX = x;
    this.velocityY = y;
    this.velocityZ = z;
  }

  turnsFrom(from: QuaternionLike): boolean {
    return (
      abs(this.rotationX - from.x) +
        abs(this.rotationY - from.y) +
        abs(this.rotationZ - from.z) +
        abs(this.rotationW - from.w) >
      LEAST_TURN
    );
  }
}

/** NPCs tick one at a time, so they all reuse one intent, which stays in the processor's cache. */
let spareIntent: Intent | undefined;

/**
 * Moves the NPC, whatever kind of body it has. A move or a turn lasts for this tick, and the last one wins.
 * A tick without one leaves the body to physics.
 */
export class Body {
  /** Whether it also moves up and down. On the ground, vertical motion is left to gravity. */
  flying: boolean;
  /** @internal */
  driver = Driver.Script;
  /** @internal */
  moveListener: MoveListener | undefined = undefined;
  /** @internal */
  protected hasMoved = false;
  /** Whether a state has turned it in this tick. Only read it. */
  hasTurned = false;
  /** @internal */
  protected intent: Intent | undefined = undefined;
  /** @internal As its space has it, for the hot paths that are written out for 3D. */
  readonly is2d: boolean;

  /** @internal */
  constructor(
    /** @internal */
    protected readonly npc: BodyOwner,
    flying: boolean,
  ) {
    this.flying = flying;
    this.is2d = npc.space.is2d;
  }

  /** Whether it stands on something. */
  get isGrounded(): boolean {
    const { link, entity } = this.npc;
    writeGroundedQuery(link.request, entity.handle);
    return link.answer() === true;
  }

  /** @internal Whether it is in the middle of something that a low think rate would spoil. */
  get needsEveryTick(): boolean {
    return false;
  }

  /** Sets the velocity, in m/s. */
  move(velocity: Vector3Like): void {
    checkFinite(velocity, "body.move");
    const intent = this.intent ?? this.begin();
    intent.setVelocity(velocity);
    intent.distanceToGoal = Infinity;
    this.hasMoved = true;
  }

  /** Heads straight for a place at `speed` m/s. */
  moveTowards(place: Place, speed: number): void {
    const to = positionOf(place);
    const from = this.npc.position;
    const x = to.x - from.x;
    const y = this.flying ? to.y - from.y : 0;
    const z = to.z - from.z;
    const distance = sqrt(x * x + y * y + z * z);
    const k = distance <= NO_DIRECTION ? 0 : speed / distance;
    if (!(distance * k * distance * k < SURELY_FINITE))
      checkFinite(offset.set(x * k, y * k, z * k), "body.move");
    const intent = this.intent ?? this.begin();
    intent.velocityX = x * k;
    intent.velocityY = y * k;
    intent.velocityZ = z * k;
    intent.distanceToGoal = distance;
    this.hasMoved = true;
  }

  /** Stops moving, and gives up any path and this tick's steering. */
  stop(): void {
    this.npc.steering?.cancel();
    this.npc.navigation?.stop();
    this.move(Vector3.zero);
  }

  /** Takes back this tick's move, such as the stop of a state that has just exited, to let a knockback run. */
  coast(): void {
    this.hasMoved = false;
  }

  /** Turns toward a place by slerping `rate * dt` of the way, or at once without a rate. */
  turnTowards(place: Place, rate = Infinity): void {
    if (this.flying) this.turnInTheAir(offset.copy(positionOf(place)).subtract(this.npc.position), rate);
    else this.turnOnTheGround(this.npc.position, positionOf(place), rate);
  }

  /** Like `turnTowards`, for a direction. A zero direction keeps the heading. On the ground, only yaw counts. */
  face(direction: Vector3Like, rate = Infinity): void {
    if (this.flying) this.turnInTheAir(direction, rate);
    else {
      if (!(direction.y * direction.y < SURELY_FINITE)) checkFinite(direction, "body.face");
      this.turnOnTheGround(Vector3.zero, direction, rate);
    }
  }

  /** Turns to this rotation at once, in world space. `face` and `turnTowards` turn gradually. */
  setRotation(rotation: QuaternionLike): void {
    checkFinite(rotation, "The rotation given to the body");
    if (!isFinite32(rotation.w))
      throw new RangeError(`The rotation given to the body has w = ${rotation.w}.`);
    const { x, y, z, w } = heading.copy(rotation).normalize();
    const intent = this.intent ?? this.begin();
    intent.rotationX = x;
    intent.rotationY = y;
    intent.rotationZ = z;
    intent.rotationW = w;
    this.hasTurned = true;
  }

  /** Changes the velocity by this much, in m/s, whatever the mass: a jump or a knockback. */
  impulse(velocity: Vector3Like): void {
    writeImpulse(this.npc.link.out, this.npc.entity.handle, velocity);
  }

  /** Puts the NPC there at the end of this tick, and gives up any path. */
  teleport(place: Place): void {
    const position = positionOf(place);
    this.npc.navigation?.abandon();
    writeTeleport(this.npc.link.out, this.npc.entity.handle, position);
  }

  /** @internal Metres between two points, as far as its own moves go: along the ground, unless it flies. */
  travelDistance(a: Vector3Like, b: Vector3Like): number {
    const x = b.x - a.x;
    const z = b.z - a.z;
    if (!this.flying) return sqrt(x * x + z * z);
    const y = b.y - a.y;
    return sqrt(x * x + y * y + z * z);
  }

  /** @internal Leaves the part of a vector along which it can move, in place. */
  constrain(v: Vector3): Vector3 {
    if (!this.flying) v.y = 0;
    return v;
  }

  /** @internal */
  setDriver(driver: Driver): void {
    if (driver === this.driver) return;
    // A turn or a stop that came before the hand-over still counts.
    this.flush();
    this.driver = driver;
    this.npc.navigation?.suspend();
    writeControl(this.npc.link.out, this.npc.entity.handle, driver);
  }

  /** @internal Slows a move that will be repeated for this long, so that it stops at its place. */
  avoidOvershoot(seconds: number): void {
    const { intent } = this;
    if (intent === undefined) return;
    offset.x = intent.velocityX;
    offset.y = intent.velocityY;
    offset.z = intent.velocityZ;
    intent.setVelocity(offset.limit(intent.distanceToGoal / seconds));
  }

  /** @internal Writes this tick's move and turn. */
  flush(): void {
    const intent = this.intent;
    if (intent === undefined) return;
    spareIntent = intent;
    this.intent = undefined;
    const npc = this.npc;
    const moves = this.hasMoved;
    let turns = this.hasTurned;
    this.hasMoved = false;
    this.hasTurned = false;
    if (this.driver !== Driver.Script) return;
    // An agent needs a turn even to hold still, or it turns itself. Most turns show in y alone.
    if (
      turns &&
      !(npc.components & Parts.NavMeshAgent) &&
      abs(intent.rotationY - npc.rotation.y) <= LEAST_TURN
    )
      turns = intent.turnsFrom(npc.rotation);
    const out = npc.link.out;
    let at = out.reserve((moves ? 1 + MoveField.SIZE : 0) + (turns ? 1 + TurnField.SIZE : 0)) + 1;
    const ints = out.ints;
    const floats = out.floats;
    if (moves) {
      if (this.moveListener !== undefined)
        this.moveListener.onMove(intent.velocityX, intent.velocityY, intent.velocityZ, intent.distanceToGoal);
      ints[at - 1] = MOVE_HEADER;
      ints[at + MoveField.npc] = npc.entity.handle;
      floats[at + MoveField.velocity] = intent.velocityX;
      floats[at + (MoveField.velocity + 1)] = this.flying ? intent.velocityY : 0;
      floats[at + (MoveField.velocity + 2)] = intent.velocityZ;
      ints[at + MoveField.flying] = this.flying ? 1 : 0;
      at += 1 + MoveField.SIZE;
    }
    if (turns) {
      ints[at - 1] = TURN_HEADER;
      ints[at + TurnField.npc] = npc.entity.handle;
      floats[at + TurnField.rotation] = intent.rotationX;
      floats[at + (TurnField.rotation + 1)] = intent.rotationY;
      floats[at + (TurnField.rotation + 2)] = intent.rotationZ;
      floats[at + (TurnField.rotation + 3)] = intent.rotationW;
    }
  }

  /** @internal A loaded driver is only what the host had then: the restore tells the host of any change. */
  saveAndLoad(form: SavedForm): void {
    this.flying = form.field("flying", this.flying);
    this.driver = form.field("driver", this.driver);
  }

  private turnInTheAir(direction: Vector3Like, rate: number): void {
    checkFinite(direction, "body.face");
    if (Vector3.zero.equals(direction)) return;
    const { dt, rotation } = this.npc;
    Quaternion.lookRotation(direction, Vector3.up, heading);
    this.setRotation(Quaternion.slerp(rotation, heading, rate === Infinity ? 1 : rate * dt, heading));
  }

  /** Turns to the bearing of `end` from `start`. */
  private turnOnTheGround(start: Vector3Like, end: Vector3Like, rate: number): void {
    // The direction's x and z. They become the y and w of the rotation.
    let y = end.x - start.x;
    let w = end.z - start.z;
    let length = sqrt(y * y + w * w);
    if (!(length > NO_DIRECTION && length < SURELY_FINITE_LENGTH)) {
      checkFinite(offset.set(y, 0, w), "body.face");
      if (length <= NO_DIRECTION) return;
    }
    // Half the bearing, without trigonometry. Each form is the precise one on its own side.
    if (w >= 0) w = length + w;
    else {
      const x = y;
      y = length - w;
      w = x;
    }
    // From here on it is Quaternion.slerp, for the two components that a yaw has.
    const from = this.npc.rotation;
    const dot = from.y * y + from.w * w;
    length = dot < 0 ? -sqrt(y * y + w * w) : sqrt(y * y + w * w);
    let toWeight = rate === Infinity ? 1 : rate * this.npc.dt;
    if (!(toWeight > 0 && toWeight <= 1)) toWeight = Math.min(Math.max(toWeight, 0), 1);
    let fromWeight = 1 - toWeight;
    if (dot / length <= NEARLY_PARALLEL) {
      const angle = fround(acos(dot / length));
      fromWeight = fround(sin(fromWeight * angle));
      toWeight = fround(sin(toWeight * angle));
    }
    y = from.y * fromWeight + (y / length) * toWeight;
    w = from.w * fromWeight + (w / length) * toWeight;
    length = sqrt(y * y + w * w);
    if (!(length > 0)) {
      this.setRotation(heading.set(0, y, 0, w).normalize());
      return;
    }
    const intent = this.intent ?? this.begin();
    intent.rotationX = 0;
    intent.rotationY = y / length;
    intent.rotationZ = 0;
    intent.rotationW = w / length;
    this.hasTurned = true;
  }

  private begin(): Intent {
    const intent = spareIntent ?? new Intent();
    spareIntent = undefined;
    this.intent = intent;
    return intent;
  }
}
