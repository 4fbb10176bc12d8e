import { Vector3, type Vector3Like } from "../../math/vector3.js";
import { PathStatus } from "../../wire/codes.js";
import type { Actor } from "../host/actor.js";
import type { PathReport } from "../host/motor.js";
import { type BodyOptions, Capsule } from "./bodies.js";
import { checkAgentLimit, type Navigation, type NavPath } from "./navigation.js";
import type { Physics } from "./physics.js";
import type { Crowd, CrowdAgent } from "./recast.js";

/** How far from the navmesh, in metres, an agent may be placed and a destination may lie. */
const PLACE_REACH = 2;
const GOAL_REACH = 10;
/** Detour's update flags. */
const AVOID_OTHERS = 2;
const SHORTEN_PATH = 8 | 16;
/** Metres a second. Braking ends at this speed, so that the agent does get within its stopping distance. */
const MIN_BRAKING_SPEED = 0.3;

/** A NavMeshAgent, on a Detour crowd. */
export class AgentBody extends Capsule {
  override falls = true;
  private crowd: Crowd | undefined;
  private crowdAgent: CrowdAgent | undefined;
  private navPath: NavPath | undefined;
  private pathRequested = false;
  private pending = false;
  private remaining = 0;
  private warned = false;
  private selfTurning = false;

  constructor(
    actor: Actor,
    physics: Physics,
    options: BodyOptions,
    private readonly navigation: Navigation,
    private readonly warn: (message: string) => void,
  ) {
    super(actor, physics, options);
  }

  override get grounded(): boolean {
    return this.join() !== undefined;
  }

  override goTo(destination: Vector3 | undefined): void {
    super.goTo(destination);
    this.pathRequested = false;
    this.pending = true;
  }

  override path(): PathReport {
    const { navPath, pending, remaining } = this;
    const end = this.pose.position;
    this.pending = !this.pathRequested;
    if (!this.join()) return { status: PathStatus.OffMesh, remaining: 0, end };
    if (pending || !this.pathRequested) return { status: PathStatus.Pending, remaining: 0, end };
    if (!navPath) return { status: PathStatus.Invalid, remaining: 0, end };
    return {
      status: navPath.complete ? PathStatus.Complete : PathStatus.Partial,
      remaining,
      end: navPath.end,
    };
  }

  override teleport(position: Vector3Like): void {
    const hadPath = this.crowdAgent && this.pathRequested;
    this.leave();
    super.teleport(position);
    const crowdAgent = hadPath && this.join();
    if (crowdAgent) this.requestPath(crowdAgent);
  }

  override halt(): void {
    super.halt();
    this.leave();
  }

  /** Copies the result of the crowd's step into the pose. */
  syncPose(dt: number): void {
    if (!this.crowdAgent || this.crowd !== this.navigation.crowd) return;
    const delta = Vector3.from(this.crowdAgent.position()).subtract(this.pose.position);
    super.travel(delta, dt);
    if (!this.navPath) return;
    if (this.selfTurning) this.steerHeading(delta.scale(1 / dt), dt);
    this.remaining = this.measure(this.crowdAgent, this.navPath.end);
  }

  protected override setVelocity(velocity: Vector3Like): void {
    super.setVelocity(velocity);
    const raw = this.join()?.raw;
    raw?.set_vel(0, velocity.x);
    raw?.set_vel(2, velocity.z);
  }

  protected override travel(delta: Vector3, dt: number): void {
    const crowdAgent = this.join();
    if (!crowdAgent) {
      super.travel(delta.set(0, 0, 0), dt);
      return;
    }
    if (!this.pathRequested) this.requestPath(crowdAgent);
    const { raw } = crowdAgent;
    const { params } = raw;
    const { speed, acceleration, stoppingDistance } = this.agent;
    const left = this.navPath ? this.remaining - stoppingDistance : 0;
    // Detour itself slows down over the last two radii, which is undone here so as not to brake twice.
    const braking =
      Math.sqrt(2 * acceleration * left + MIN_BRAKING_SPEED ** 2) /
      Math.min(1, this.remaining / (2 * this.radius));
    params.maxSpeed = left > 0 ? Math.min(speed, braking) : 0;
    params.maxAcceleration = acceleration;
    // Avoidance also steers away from walls and takes most of the step's time, so it runs only near other agents.
    params.updateFlags = SHORTEN_PATH | (raw.nneis > 0 ? AVOID_OTHERS : 0);
    this.selfTurning = !this.turned;
    if (delta.sqrMagnitude === 0) return;
    // The crowd's step slides this back on to the navmesh, as NavMeshAgent.Move does.
    raw.set_npos(0, raw.get_npos(0) + delta.x);
    raw.set_npos(2, raw.get_npos(2) + delta.z);
  }

  private requestPath(crowdAgent: CrowdAgent): void {
    const { navigation, destination } = this;
    const goal = destination && navigation.nearest(destination, GOAL_REACH);
    this.navPath = goal && navigation.findPath(this.pose.position, goal);
    this.remaining = this.navPath?.length ?? 0;
    this.pathRequested = true;
    if (this.navPath) crowdAgent.requestMoveTarget(this.navPath.end);
    else crowdAgent.resetMoveTarget();
  }

  /** The next few corners of its path. */
  get corners(): readonly Vector3Like[] {
    return (this.navPath && this.crowd === this.navigation.crowd && this.crowdAgent?.corners()) || [];
  }

  /** Like Unity's `remainingDistance`, infinite while the end is more than a few corners away. */
  private measure(crowdAgent: CrowdAgent, end: Vector3): number {
    const at = this.pose.position.clone();
    let length = 0;
    for (const corner of crowdAgent.corners()) {
      length += at.distanceTo(corner);
      at.copy(corner);
    }
    if (length === 0) return at.flatDistanceTo(end);
    return at.flatDistanceTo(end) < 0.05 ? length : Infinity;
  }

  private join(): CrowdAgent | undefined {
    const { crowd } = this.navigation;
    if (this.crowdAgent && crowd === this.crowd) return this.crowdAgent;
    this.crowdAgent = this.navPath = undefined;
    this.pathRequested = false;
    this.crowd = crowd;
    if (!this.actor.active) return undefined;
    const point = this.navigation.nearest(this.pose.position, PLACE_REACH);
    if (crowd && point) {
      checkAgentLimit(crowd);
      const { radius, height } = this;
      this.crowdAgent = crowd.addAgent(point, {
        radius,
        height,
        collisionQueryRange: radius * 6,
        pathOptimizationRange: radius * 30,
      });
      this.pose.position.copy(point);
      this.entry?.body?.setNextKinematicTranslation(this.centre);
    } else if (!this.warned) {
      this.warn(`${this.actor.name} at ${this.pose.position} is not on the navmesh. Place it on a floor.`);
    }
    this.warned = !this.crowdAgent;
    return this.crowdAgent;
  }

  private leave(): void {
    if (this.crowdAgent && this.navigation.owns(this.crowd)) this.crowd?.removeAgent(this.crowdAgent);
    this.crowdAgent = undefined;
  }
}
