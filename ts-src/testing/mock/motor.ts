import type { Vector3 } from "../../math/vector3.js";
import { PathStatus } from "../../wire/codes.js";
import { Crossing } from "../host/crossing.js";
import { Motor, type PathReport, type Pose } from "../host/motor.js";

/** What a mock's agent reports. On a "partial" path it can get no nearer than where it stands. */
export type MockPath = "complete" | "pending" | "partial" | "invalid" | "offMesh";

export const PATH_STATUS: Readonly<Record<MockPath, PathStatus>> = {
  complete: PathStatus.Complete,
  pending: PathStatus.Pending,
  partial: PathStatus.Partial,
  invalid: PathStatus.Invalid,
  offMesh: PathStatus.OffMesh,
};

/** Moves through empty space, and follows a path in a straight line at full speed. */
export class MockMotor extends Motor {
  status: MockPath = "complete";
  override readonly crossing = new Crossing();
  private pending = false;

  constructor(
    pose: Pose,
    private readonly pinned: boolean,
  ) {
    super(pose);
  }

  override goTo(destination: Vector3 | undefined): void {
    super.goTo(destination);
    this.pending = true;
  }

  override path(): PathReport {
    const { position } = this.pose;
    const status = this.pending || this.crossing.active ? PathStatus.Pending : PATH_STATUS[this.status];
    const end = status === PathStatus.Complete ? (this.destination ?? position) : position;
    this.pending = false;
    return { status, remaining: position.flatDistanceTo(end), end };
  }

  protected override travel(delta: Vector3, dt: number): void {
    const { destination, agent, pose } = this;
    if (destination && !this.crossing.active && this.status === "complete") {
      const way = destination.minus(pose.position).flatten();
      if (way.magnitude > agent.stoppingDistance) {
        this.steerHeading(way, dt);
        delta.add(way.limit(agent.speed * dt));
      }
    }
    if (this.pinned) pose.velocity.copy(delta).scale(1 / dt);
    else super.travel(delta, dt);
  }
}
