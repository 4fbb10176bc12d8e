import { Vector3, type Vector3Like } from "../../math/vector3.js";
import { PathStatus } from "../../wire/codes.js";
import { Crossing } from "../host/crossing.js";
import type { Answer } from "../host/environment.js";
import { DEFAULT_BOX, Fall, GRAVITY, type SweptBox, standsOnGround } from "../host/fall.js";
import { Motor, type PathReport, type Pose } from "../host/motor.js";
import { isSideView } from "../host/space.js";

/** What a mock's agent reports. On a "partial" path it can get no nearer than where it stands. */
export type MockPath = "complete" | "pending" | "partial" | "invalid" | "offMesh";

export const PATH_STATUS: Readonly<Record<MockPath, PathStatus>> = {
  complete: PathStatus.Complete,
  pending: PathStatus.Pending,
  partial: PathStatus.Partial,
  invalid: PathStatus.Invalid,
  offMesh: PathStatus.OffMesh,
};

/** Moves through empty space, and follows a path in a straight line at full speed. In side view it has an endless floor. */
export class MockMotor extends Motor {
  status: MockPath = "complete";
  override readonly crossing = new Crossing();
  readonly box = { ...DEFAULT_BOX, gravity: GRAVITY, collidesWith: 0 };
  onGround = true;
  wallDistance: number | undefined;
  private floorHeight = this.pose.position.y;
  private pending = false;

  constructor(
    pose: Pose,
    private readonly pinned: boolean,
    flies: boolean,
  ) {
    super(pose);
    if (!isSideView(pose.space)) return;
    // The wall that a test sets is only sensed, as in the other spaces.
    this.fall = new Fall({ box: this.box, sweep: (box) => this.sweepToFloor(box) });
    this.falls = !flies;
    this.gravity = GRAVITY;
  }

  override get grounded(): boolean {
    return this.onGround && (!this.fall || standsOnGround(this, this.pose));
  }

  /** The wire's `Sweep`. */
  sweep(box: SweptBox): Answer<"Surface"> | undefined {
    const { wallDistance } = this;
    const { x } = box.way;
    if (x === 0 || wallDistance === undefined) return this.onGround ? this.sweepToFloor(box) : undefined;
    const side = Math.sign(x);
    const distance = Math.max(0, wallDistance - side * (box.center.x - this.pose.position.x) - box.halfWidth);
    return distance <= Math.abs(x) ? surface(distance, new Vector3(-side, 0, 0)) : undefined;
  }

  override teleport(position: Vector3Like): void {
    super.teleport(position);
    this.floorHeight = position.y;
  }

  override goTo(destination: Vector3 | undefined): void {
    super.goTo(destination);
    this.pending = true;
  }

  override path(): PathReport {
    const { position, space } = this.pose;
    const status = this.pending || this.crossing.active ? PathStatus.Pending : PATH_STATUS[this.status];
    const end = status === PathStatus.Complete ? (this.destination ?? position) : position;
    this.pending = false;
    return { status, remaining: space.flatDistance(position, end), end };
  }

  protected override travel(delta: Vector3, dt: number): void {
    const { destination, agent, pose } = this;
    if (destination && !this.crossing.active && this.status === "complete") {
      const way = pose.space.flatten(destination.minus(pose.position));
      if (way.magnitude > agent.stoppingDistance) {
        this.steerHeading(way, dt);
        delta.add(way.limit(agent.speed * dt));
      }
    }
    if (this.pinned) pose.velocity.copy(delta).scale(1 / dt);
    else super.travel(delta, dt);
  }

  private sweepToFloor({ center, halfHeight, way }: SweptBox): Answer<"Surface"> | undefined {
    const gap = Math.max(0, center.y - halfHeight - this.floorHeight);
    if (way.y >= 0 || gap > -way.y) return undefined;
    return surface((gap / -way.y) * Vector3.from(way).magnitude, Vector3.up.clone());
  }
}

function surface(distance: number, normal: Vector3): Answer<"Surface"> {
  return { distance, normal, velocity: new Vector3(), oneWay: false };
}
