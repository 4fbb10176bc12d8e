import { Random } from "../../../math/random.js";
import { Vector3 } from "../../../math/vector3.js";
import type { Actor } from "../../host/actor.js";
import type { NpcActor } from "../../host/npc-actor.js";
import type { World } from "../../world/world.js";
import type { BotMove } from "../story.js";
import { Legs } from "./legs.js";

/** What a bot does in each step. */
type Plan = () => void;

/** A bot thinks again about where to go this often, in seconds. */
const THINK_SECONDS = 1;
/** It climbs to a place that is out of reach once it is this many metres from it, or has tried for this many seconds. */
const CLIMB = { metres: 2, seconds: 5 };
/** Metres at which it looks for somewhere to go. */
const RINGS = [2, 5, 9];
const EYE_HEIGHT = 1;

/** Plays one player. Until its first move, the scenario's own script does that. */
export class Bot {
  private readonly legs: Legs;
  private plan: Plan | undefined;
  /** Where it stood before it went out of reach. */
  private climbedFrom: Vector3 | undefined;
  private readonly start: Vector3;

  constructor(
    private readonly world: World,
    private readonly player: Actor,
  ) {
    this.legs = new Legs(world, player);
    this.start = player.position;
  }

  /** `npc` is the one that the move names, if it is in the world. */
  begin(
    move: Exclude<BotMove, { do: "vanish" | "makeNoise" }>,
    npc: NpcActor | undefined,
    seed: number,
  ): void {
    const { player } = this;
    if (this.climbedFrom) player.position = this.climbedFrom;
    this.climbedFrom = undefined;
    this.legs.forgetPath();
    this.plan = this.planFor(move, npc, new Random(seed));
    player.onStep = () => {
      // The scenario may have begun a walk of its own since the last step.
      player.stop();
      player.motor.move(Vector3.zero, false);
      if (this.legs.hasFallen) player.position = this.start;
      this.plan?.();
    };
  }

  private planFor(
    move: Parameters<Bot["begin"]>[0],
    npc: NpcActor | undefined,
    random: Random,
  ): Plan | undefined {
    const { legs } = this;
    if (move.do === "stand") return undefined;
    if (move.do === "climb") return this.climbUp(move.height);
    const { speed } = move;
    if ("to" in move) {
      const to = new Vector3(...move.to);
      if (move.do === "roam") return this.roam(to, speed, random);
      return move.do === "goOutOfReach" ? this.climbTo(to, speed) : () => legs.walkTo(to, speed);
    }
    if (npc === undefined) return undefined;
    const { position } = npc.pose;
    switch (move.do) {
      case "approach":
        return () => legs.walkTo(position, speed, move.distance);
      case "circle":
        return this.circle(position, move.distance, speed, random.chance(0.5) ? 1 : -1);
      case "run":
        return this.keepChoosing(speed, () => this.farthestFrom(position));
      case "hide":
        return this.keepChoosing(speed, () => this.coverFrom(position) ?? this.farthestFrom(position));
      case "standOnGoal": {
        const goal = goalOf(npc);
        return () => legs.walkTo(goal, speed);
      }
    }
  }

  private roam(first: Vector3, speed: number, random: Random): Plan {
    let goal: Vector3 | undefined = first;
    let restUntil = 0;
    return () => {
      if (this.world.time < restUntil || (goal && this.legs.walkTo(goal, speed))) return;
      goal = random.pick(this.pointsAround());
      restUntil = this.world.time + random.range(0.2, 2);
    };
  }

  /** As on a ladder. Under a ceiling it stays where it is. */
  private climbUp(height: number): Plan | undefined {
    const { world, player } = this;
    const above = (metres: number) => world.space.above(player.pose.position, metres);
    return world.isClear(above(EYE_HEIGHT / 2), above(height + EYE_HEIGHT))
      ? this.climbTo(above(height), 0)
      : undefined;
  }

  private climbTo(to: Vector3, speed: number): Plan {
    const { world, player, legs } = this;
    const giveUpAt = world.time + CLIMB.seconds;
    const foot = world.space.levelWith(to, player.pose.position);
    return () => {
      if (!this.climbedFrom && speed > 0 && world.time < giveUpAt && legs.walkTo(foot, speed, CLIMB.metres))
        return;
      this.climbedFrom ??= player.position;
      // A body that falls is held there.
      if (world.space.distance(player.pose.position, to) > 0.01) player.position = to;
    };
  }

  private circle(centre: Vector3, radius: number, speed: number, turn: number): Plan {
    const { world, player, legs } = this;
    const { space } = world;
    let side = turn;
    return () => {
      const outward = space.flatDirection(centre, player.pose.position);
      // In side view, it passes from one side to the other.
      const way = space.hasSides
        ? outward.addScaled(space.rightOf(outward), side).normalize()
        : space.onGround(side, 0);
      if (!legs.walkTo(way.scale(radius).add(centre), speed)) side = -side;
    };
  }

  private keepChoosing(speed: number, choose: () => Vector3 | undefined): Plan {
    let goal: Vector3 | undefined;
    let chooseAt = 0;
    return () => {
      if (this.world.time >= chooseAt) [goal, chooseAt] = [choose(), this.world.time + THINK_SECONDS];
      if (goal) this.legs.walkTo(goal, speed);
    };
  }

  private farthestFrom(threat: Vector3): Vector3 | undefined {
    const { space } = this.world;
    return this.pointsAround().sort((a, b) => space.distance(b, threat) - space.distance(a, threat))[0];
  }

  private coverFrom(threat: Vector3): Vector3 | undefined {
    const { world } = this;
    const eye = (point: Vector3) => world.space.above(point, world.space.is2d ? EYE_HEIGHT / 2 : EYE_HEIGHT);
    return [this.player.position, ...this.pointsAround()].find(
      (point) => !world.isClear(eye(threat), eye(point)),
    );
  }

  /** Places that it could stand on, nearest first. Without a navmesh they are guesses. */
  private pointsAround(): Vector3[] {
    const { world } = this;
    const { position } = this.player.pose;
    const headings = world.space.hasSides ? [0, 45, 90, 135, 180, 225, 270, 315] : [90, 270];
    const around = RINGS.flatMap((metres) =>
      headings.map((yaw) => world.space.directionOf(yaw).scale(metres).add(position)),
    );
    const onGround = around.flatMap((point) => world.nearestPoint(point, 2) ?? []);
    return onGround.length > 0 ? onGround : around;
  }
}

/** Where the NPC is going, or else where it will go back to. */
function goalOf(npc: NpcActor): Vector3 {
  const { navigation, home = npc.position } = npc.history.script ?? {};
  return (navigation && navigation.status !== "idle" ? navigation.goal.position : home).clone();
}
