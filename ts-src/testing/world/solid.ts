import { Vector3, type Vector3Like } from "../../math/vector3.js";
import { Actor, type ActorOptions } from "../host/actor.js";
import { Motor } from "../host/motor.js";
import { toTriple } from "../host/point.js";
import { type Block, boundsOf, localCorners } from "./geometry.js";
import type { SolidData } from "./level.js";
import type { Physics } from "./physics.js";

/** A piece of the level. */
export class Solid extends Actor {
  constructor(
    readonly kind: SolidData["kind"],
    readonly block: Block,
    options: ActorOptions,
  ) {
    super({ ...options, position: block.position, yaw: block.yaw });
  }

  get corners(): Vector3[] {
    const { position, rotation } = this.pose;
    return localCorners(this.block).map((corner) => rotation.rotate(corner).add(position));
  }

  /** @internal Whether a point is above its flat top, by at most `gap` metres. */
  supports(point: Vector3, gap: number): boolean {
    const { size, rise } = this.block;
    const { x, y, z } = this.pose.rotation.inverse.rotate(point.minus(this.pose.position));
    const over = Math.abs(x) < size.x / 2 && Math.abs(z) < size.z / 2;
    return rise === 0 && over && y >= size.y && y <= size.y + gap;
  }

  get data(): SolidData {
    const { kind, name, tag, layer } = this;
    return { kind, name, tag, layer, corners: this.corners.map(toTriple) };
  }
}

/** @internal Keeps a solid's collider where the solid is, and says when that changes. */
export class SolidMotor extends Motor {
  constructor(
    private readonly solid: Solid,
    private readonly physics: Physics,
    private readonly changed: () => void,
  ) {
    super(solid.pose);
    this.setActive(true);
  }

  override setActive(active: boolean): void {
    const { solid, physics } = this;
    physics.remove(solid);
    if (solid.kind !== "trigger") this.changed();
    if (!active) return;
    const { ColliderDesc, ActiveCollisionTypes } = physics.rapier;
    const { size, rise } = solid.block;
    const centre = new Vector3(0, (size.y + rise) / 2, 0);
    const hull = () => localCorners(solid.block).flatMap(({ x, y, z }) => [x, y - centre.y, z]);
    const shape =
      (rise > 0 && ColliderDesc.convexHull(new Float32Array(hull()))) ||
      ColliderDesc.cuboid(size.x / 2, size.y / 2, size.z / 2);
    const { x, y, z } = solid.pose.position.plus(centre);
    shape.setTranslation(x, y, z).setRotation(solid.pose.rotation);
    if (solid.kind === "trigger") shape.setSensor(true).setActiveCollisionTypes(ActiveCollisionTypes.ALL);
    const { min, max } = boundsOf(solid.corners);
    physics.add(solid, { centreHeight: centre.y, radius: Math.min(max.x - min.x, max.z - min.z) / 2 }, shape);
  }

  override teleport(position: Vector3Like): void {
    super.teleport(position);
    this.setActive(this.solid.active);
  }

  override step(dt: number): void {
    if (!this.steered) return;
    super.step(dt);
    this.setActive(true);
  }
}
