import type { Quaternion } from "../../math/quaternion.js";
import type { Vector3 } from "../../math/vector3.js";
import type { Actor } from "../host/actor.js";
import { Pose } from "../host/motor.js";
import { toTriple } from "../host/point.js";
import type { PhysicsEntry } from "../world/entry.js";
import type { SolidData } from "../world/level.js";
import type { Physics } from "../world/physics.js";
import { BlockScenery, SceneryMotor } from "../world/scenery.js";
import type { PreparedObject } from "./prepared.js";

/** A carving NavMeshObstacle. It cuts a hole in the navmesh, and has no collider. */
export class Obstacle extends BlockScenery {}

/** The colliders and the obstacle of one object in one world. They move and turn with its actor. */
export class Fixture {
  private readonly start: Pose;
  private readonly obstacleStart: Pose | undefined;
  private entries: PhysicsEntry[] = [];
  private drawn: SolidData[] | undefined;

  /** `owner` is the actor that queries report for the colliders. */
  constructor(
    private readonly object: PreparedObject,
    private readonly actor: Actor,
    private readonly owner: Actor,
    private readonly obstacle: Obstacle | undefined,
    private readonly physics: Physics,
  ) {
    this.start = new Pose().copy(actor.pose);
    this.obstacleStart = obstacle && new Pose().copy(obstacle.pose);
    actor.motor = new SceneryMotor(actor, () => this.place());
    this.place();
  }

  /** What a map shows of it. */
  get solids(): readonly SolidData[] {
    const { name, tag, layer, active } = this.actor;
    if (!active) return [];
    this.drawn ??= this.object.outlines.map(({ kind, corners }) => ({
      kind,
      name,
      tag,
      layer,
      corners: corners.map((corner) => toTriple(this.moved(corner))),
    }));
    return this.drawn;
  }

  private get turn(): Quaternion {
    return this.actor.pose.rotation.times(this.start.rotation.inverse);
  }

  private moved(point: Vector3): Vector3 {
    return this.turn.rotate(point.minus(this.start.position)).add(this.actor.pose.position);
  }

  private place(): void {
    const { physics, actor, owner, obstacle, obstacleStart } = this;
    for (const entry of this.entries) physics.removePart(entry);
    this.entries = [];
    this.drawn = undefined;
    if (!actor.active) return;
    const { rapier } = physics;
    for (const { shape, position, rotation, trigger, bounds } of this.object.colliders) {
      const { x, y, z } = this.moved(position);
      const collider = new rapier.ColliderDesc(shape.inRapier(rapier));
      collider.setTranslation(x, y, z).setRotation(this.turn.times(rotation));
      if (trigger) collider.setSensor(true).setActiveCollisionTypes(rapier.ActiveCollisionTypes.ALL);
      const size = bounds.max.minus(bounds.min);
      const centreHeight = this.moved(bounds.min).y + size.y / 2 - owner.pose.position.y;
      const radius = Math.min(size.x, size.z) / 2;
      this.entries.push(
        physics.addPart(owner, { centreHeight, halfHeight: size.y / 2, radius }, collider, actor.layer),
      );
    }
    if (!obstacle || !obstacleStart) return;
    obstacle.pose.rotation.copy(this.turn.times(obstacleStart.rotation));
    obstacle.position = this.moved(obstacleStart.position);
  }
}
