import type { Vector3, Vector3Like } from "../../math/vector3.js";
import { PathStatus } from "../../wire/codes.js";
import type { Actor } from "../host/actor.js";
import { Crossing } from "../host/crossing.js";
import type { PathReport } from "../host/motor.js";
import { moveTo } from "../host/point.js";
import { type BodyOptions, Capsule } from "./bodies.js";
import type { NavmeshFrame } from "./navmesh/frame.js";
import { CrowdFilter, type Navigation } from "./navmesh/navigation.js";
import type { NavPath } from "./navmesh/path-finder.js";
import type { CrowdAgent } from "./navmesh/recast.js";
import type { Physics } from "./physics.js";

/** How far from the navmesh, in metres, an agent may be placed and a destination may lie. */
const PLACE_REACH = 2;
const GOAL_REACH = 10;
/** Detour's update flags. */
const AVOID_OTHERS = 2;
const TAKE_SHORT_CUTS = 8;
const IMPROVE_ROUTE = 16;
/** Metres a second. Braking ends at this speed, so that the agent does get within its stopping distance. */
const MIN_BRAKING_SPEED = 0.3;

/** A NavMeshAgent, on a Detour crowd. The crowd takes it as far as the next off-mesh link, and no further. */
export class AgentBody extends Capsule {
  override falls = true;
  override readonly crossing = new Crossing();
  private crowdAgent: CrowdAgent | undefined;
  private navmeshVersion = 0;
  private navPath: NavPath | undefined;
  private pathRequested = false;
  private pending = false;
  /** Metres along the path, to its first link or else to its end. */
  private legLength = 0;
  /** While true, the crowd treats areas as walls, which keeps its short cuts out of them. */
  private keepsOffAreas = false;
  /** A load's velocity in Detour's frame, until the agent is in the crowd. */
  private loadedVelocity: Vector3 | undefined;
  private warned = false;
  private selfTurning = false;
  private readonly frame: NavmeshFrame;

  constructor(
    actor: Actor,
    physics: Physics,
    options: BodyOptions,
    private readonly navigation: Navigation,
    private readonly warn: (message: string) => void,
  ) {
    super(actor, physics, options);
    navigation.expectAgent(() => {
      if (!this.crowdAgent) return;
      this.leave();
      this.setVelocity(this.pose.velocity);
    });
    this.frame = navigation.navmesh.frame;
  }

  override get grounded(): boolean {
    return this.crossing.active || this.pose.space.is2d ? super.grounded : this.join() !== undefined;
  }

  /** The next few corners of its path. */
  get corners(): readonly Vector3Like[] {
    return (this.navPath && this.crowdAgent?.corners().map(this.frame.toWorld)) || [];
  }

  /** Like Unity's `remainingDistance`, infinite while the end is beyond a link or more than a few corners away. */
  private get remaining(): number {
    return this.navPath?.firstLink ? Infinity : this.legLength;
  }

  override goTo(destination: Vector3 | undefined): void {
    super.goTo(destination);
    this.pathRequested = false;
    this.pending = true;
  }

  override path(): PathReport {
    const end = this.pose.position;
    const onNavmesh = this.join();
    const { navPath, pending, remaining } = this;
    this.pending = false;
    if (!onNavmesh && !this.crossing.active) return { status: PathStatus.OffMesh, remaining: 0, end };
    if (pending || !this.pathRequested) return { status: PathStatus.Pending, remaining: 0, end };
    if (!navPath) return { status: PathStatus.Invalid, remaining: 0, end };
    return {
      status: navPath.complete ? PathStatus.Complete : PathStatus.Partial,
      remaining,
      end: navPath.end,
    };
  }

  override teleport(position: Vector3Like): void {
    const hadPath = this.pathRequested;
    this.leave();
    super.teleport(position);
    // Without a navmesh here, a `Cross` may follow. So nothing is said until the next step.
    const crowdAgent = hadPath && this.navigation.nearest(position, PLACE_REACH) && this.join();
    if (crowdAgent) this.requestPath(crowdAgent);
  }

  override halt(): void {
    super.halt();
    this.leave();
  }

  /** Copies the result of the crowd's step into the pose. */
  syncPose(dt: number): void {
    if (!this.crowdAgent) return;
    const delta = this.pose.space.offset(this.pose.position, this.frame.toWorld(this.crowdAgent.position()));
    super.travel(delta, dt);
    if (!this.navPath) return;
    if (this.selfTurning) this.steerHeading(delta.scale(1 / dt), dt);
    const { firstLink, end } = this.navPath;
    this.legLength = this.measure(this.crowdAgent, firstLink?.start ?? end);
    if (!firstLink || this.legLength > this.radius || !this.navigation.claim(firstLink, this.crossing))
      return;
    this.leave();
    this.crossing.reach(firstLink, this.pose.position);
  }

  protected override placeOnNavmesh(): void {
    this.teleport(
      this.atOwnDepth(this.navigation.nearest(this.pose.position, GOAL_REACH) ?? this.pose.position),
    );
  }

  protected override setVelocity(velocity: Vector3Like): void {
    super.setVelocity(velocity);
    this.loadedVelocity = this.frame.toNavmesh(velocity);
  }

  protected override travel(delta: Vector3, dt: number): void {
    const crowdAgent = this.join();
    const { loadedVelocity } = this;
    this.loadedVelocity = undefined;
    if (!crowdAgent) {
      super.travel(this.crossing.active ? delta : delta.set(0, 0, 0), dt);
      return;
    }
    if (!this.pathRequested) this.requestPath(crowdAgent);
    const { raw } = crowdAgent;
    const { params } = raw;
    if (loadedVelocity) {
      raw.set_vel(0, loadedVelocity.x);
      raw.set_vel(2, loadedVelocity.z);
    }
    // A push must be able to take it into an area.
    if (delta.sqrMagnitude > 0) this.keepsOffAreas = false;
    params.maxSpeed = this.speedLimit() * this.frame.scale;
    params.maxAcceleration = this.agent.acceleration * this.frame.scale;
    params.queryFilterType = this.keepsOffAreas ? CrowdFilter.PlainFloor : CrowdFilter.WithAreas;
    // Avoidance also steers away from walls and takes most of the step's time, so it runs only near other agents.
    params.updateFlags = this.routeFlags() | (raw.nneis > 0 ? AVOID_OTHERS : 0);
    this.selfTurning = !this.turned;
    if (delta.sqrMagnitude === 0) return;
    // The crowd's step slides this back on to the navmesh, as NavMeshAgent.Move does.
    const { x, z } = this.frame.toNavmesh(delta);
    raw.set_npos(0, raw.get_npos(0) + x);
    raw.set_npos(2, raw.get_npos(2) + z);
  }

  /** Detour's short cuts ignore costs, and its search for a better route would undo those that pass an area. */
  private routeFlags(): number {
    if (!this.navigation.navmesh.hasAreas) return TAKE_SHORT_CUTS | IMPROVE_ROUTE;
    return this.keepsOffAreas ? TAKE_SHORT_CUTS : 0;
  }

  private speedLimit(): number {
    const { speed, acceleration, stoppingDistance } = this.agent;
    const left = this.navPath ? this.remaining - stoppingDistance : 0;
    if (left <= 0) return 0;
    // Detour itself slows down over the last two radii, which is undone here so as not to brake twice.
    const braking =
      Math.sqrt(2 * acceleration * left + MIN_BRAKING_SPEED ** 2) /
      Math.min(1, this.remaining / (2 * this.radius));
    return Math.min(speed, braking);
  }

  private requestPath(crowdAgent: CrowdAgent): void {
    const { navigation, destination } = this;
    const goal = destination && navigation.nearest(destination, GOAL_REACH);
    const start = goal && navigation.nearest(this.pose.position, PLACE_REACH);
    const navPath = start && navigation.findPath(start, goal);
    this.navPath = navPath;
    this.legLength = navPath?.length ?? 0;
    this.keepsOffAreas = navigation.navmesh.hasAreas && navPath?.entersArea === false;
    this.pathRequested = true;
    if (navPath) crowdAgent.requestMoveTarget(this.frame.toNavmesh(navPath.firstLink?.start ?? navPath.end));
    else crowdAgent.resetMoveTarget();
  }

  /** Infinite while `end` is more than a few corners away. */
  private measure(crowdAgent: CrowdAgent, goal: Vector3): number {
    const { toNavmesh, scale } = this.frame;
    const [at, end] = [toNavmesh(this.pose.position), toNavmesh(goal)];
    let length = 0;
    for (const corner of crowdAgent.corners()) {
      length += at.distanceTo(corner);
      at.copy(corner);
    }
    if (length === 0) return at.flatDistanceTo(end) / scale;
    return at.flatDistanceTo(end) < 0.05 ? length / scale : Infinity;
  }

  /** Its place in the crowd. Undefined while it is off the navmesh. */
  private join(): CrowdAgent | undefined {
    if (!this.actor.active || this.crossing.active) return undefined;
    const { version } = this.navigation;
    if (this.crowdAgent && version !== this.navmeshVersion) this.followChange(this.crowdAgent);
    this.navmeshVersion = version;
    if (this.crowdAgent) return this.crowdAgent;
    const point = this.navigation.nearest(this.pose.position, PLACE_REACH);
    if (point) {
      this.crowdAgent = this.navigation.addAgent(point, this.radius, this.height);
      moveTo(this.pose.position, point, this.pose.space);
      this.entry?.body?.setNextKinematicTranslation(this.centre);
    } else if (!this.warned) {
      this.warn(`${this.actor.name} at ${this.pose.position} is not on the navmesh. Place it on a floor.`);
    }
    this.warned = !this.crowdAgent;
    return this.crowdAgent;
  }

  /** As with a carving obstacle in Unity, a complete path that avoids the changed tiles stays as it is. */
  private followChange(crowdAgent: CrowdAgent): void {
    const { navigation, navPath } = this;
    if (crowdAgent.raw.state === 0 || !navigation.nearest(this.pose.position, PLACE_REACH)) this.leave();
    else if (this.pathRequested && !(navPath?.complete && navigation.isIntact(navPath)))
      this.requestPath(crowdAgent);
  }

  private leave(): void {
    if (this.crowdAgent) this.navigation.removeAgent(this.crowdAgent);
    this.crowdAgent = this.navPath = this.loadedVelocity = undefined;
    this.pathRequested = false;
  }
}
