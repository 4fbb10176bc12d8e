import { Vector3 } from "../../../math/vector3.js";
import type { Actor } from "../../host/actor.js";
import type { World } from "../../world/world.js";

const REPLAN_SECONDS = 0.5;
/** In metres. */
const CORNER_REACHED = 0.15;
const GOAL_MOVED = 0.3;
const LOOK_AHEAD = 0.7;
const KNEE_HEIGHT = 0.5;
const JUMP_HEIGHT = 2.3;
const LONGEST_JUMP = 4;
/** Degrees to turn aside, when there is no path and something is in the way. */
const DETOURS = [0, 45, -45, 90, -90];

/** Moves a player as a person would: round walls, not into pits, and not through NPCs. */
export class Legs {
  private corners: Vector3[] | undefined;
  private readonly plannedFor = new Vector3();
  private replanAt = 0;
  private readonly bounds: World["bounds"];

  constructor(
    private readonly world: World,
    private readonly player: Actor,
  ) {
    this.bounds = world.bounds;
  }

  /** Whether the player has dropped below the whole level. */
  get hasFallen(): boolean {
    const { space } = this.world;
    return (
      this.bounds !== undefined &&
      space.heightOf(this.player.pose.position) < space.heightOf(this.bounds.min) - 1
    );
  }

  forgetPath(): void {
    this.replanAt = 0;
    this.corners = undefined;
  }

  /** Takes one step toward the goal. False once it is there, or can get no nearer. */
  walkTo(goal: Vector3, speed: number, stopAt = CORNER_REACHED): boolean {
    const { world, player } = this;
    const { space } = world;
    const { position } = player.pose;
    const isThere = space.flatDistance(position, goal) <= stopAt;
    if (isThere && space.heightOf(goal) - space.heightOf(position) < 1) return false;
    const corner = space.hasSides ? this.nextCorner(goal) : undefined;
    const way = corner
      ? space.offset(position, corner)
      : space.hasSides
        ? this.steer(goal)
        : this.runAlong(goal);
    if (way === undefined) return false;
    if (player.motor.falls) space.flatten(way);
    const velocity = this.keepOffNpcs(way.scale(1 / world.host.dt).limit(speed));
    player.turnTowards(position.plus(velocity));
    player.motor.move(velocity, !player.motor.falls);
    return true;
  }

  private nextCorner(goal: Vector3): Vector3 | undefined {
    const { world } = this;
    const { position } = this.player.pose;
    const isOld = this.corners === undefined || world.space.distance(goal, this.plannedFor) > GOAL_MOVED;
    if (isOld && world.time >= this.replanAt) {
      this.corners = world.findPath(position, goal)?.slice();
      this.plannedFor.copy(goal);
      this.replanAt = world.time + REPLAN_SECONDS;
    }
    while (this.corners?.[0] && world.space.flatDistance(position, this.corners[0]) < CORNER_REACHED)
      this.corners.shift();
    return this.corners?.[0];
  }

  private steer(goal: Vector3): Vector3 | undefined {
    const { space } = this.world;
    const way = space.flatten(space.offset(this.player.pose.position, goal));
    const right = space.rightOf(way);
    for (const degrees of DETOURS) {
      const radians = (degrees * Math.PI) / 180;
      const turned = way.times(Math.cos(radians)).addScaled(right, Math.sin(radians));
      if (this.isOpen(turned) && this.hasGround(turned)) return turned;
    }
    return undefined;
  }

  /** In side view. It jumps for a goal that is higher, and over what is in its way. */
  private runAlong(goal: Vector3): Vector3 | undefined {
    const { world, player } = this;
    const { position } = player.pose;
    const way = world.space.flatten(world.space.offset(position, goal));
    if (!player.motor.falls) return this.isOpen(way) ? way : undefined;
    if (!player.grounded) return way;
    if (!this.hasGround(way)) {
      const landing = world.nearestPoint(position.plus(way.normalized.scale(LONGEST_JUMP)), LONGEST_JUMP);
      if (landing === undefined) return undefined;
      player.jump(JUMP_HEIGHT);
    } else if (!this.isOpen(way) || (goal.y - position.y > 1 && way.magnitude < LONGEST_JUMP / 2))
      player.jump(JUMP_HEIGHT);
    return way;
  }

  private isOpen(way: Vector3): boolean {
    const knee = this.world.space.above(this.player.pose.position, KNEE_HEIGHT);
    return this.world.isClear(knee, knee.plus(way.normalized.scale(LOOK_AHEAD)));
  }

  private hasGround(way: Vector3): boolean {
    const { bounds } = this;
    const { space } = this.world;
    const ahead = way.normalized.scale(LOOK_AHEAD).add(this.player.pose.position);
    if (bounds === undefined) return true;
    if (!space.hasHeight)
      return (
        ahead.x > bounds.min.x && ahead.x < bounds.max.x && ahead.y > bounds.min.y && ahead.y < bounds.max.y
      );
    return !this.world.isClear(space.above(ahead, KNEE_HEIGHT), space.above(ahead, -2 * LONGEST_JUMP));
  }

  /** A player that nothing blocks would otherwise shove NPCs through walls and off floors. */
  private keepOffNpcs(velocity: Vector3): Vector3 {
    const { player, world } = this;
    const { space, host } = world;
    if (!space.hasSides) return velocity;
    const own = host.environment.radius?.(player) ?? 0;
    for (const { npc } of host.lifetimes) {
      const gap =
        space.distance(player.pose.position, npc.pose.position) - own - (host.environment.radius?.(npc) ?? 0);
      if (gap > CORNER_REACHED) continue;
      const toward = space.flatDirection(player.pose.position, npc.pose.position);
      velocity.addScaled(toward, -Math.max(0, velocity.dot(toward)));
      if (!this.isOpen(velocity) || !this.hasGround(velocity)) return velocity.set(0, 0, 0);
    }
    return velocity;
  }
}
