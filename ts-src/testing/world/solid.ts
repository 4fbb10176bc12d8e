import { Vector3 } from "../../math/vector3.js";
import type { ActorOptions } from "../host/actor.js";
import { toTriple } from "../host/point.js";
import { type Block, boundsOf, localCorners } from "./geometry.js";
import type { SolidData } from "./level.js";
import type { Physics } from "./physics.js";
import { BlockScenery } from "./scenery.js";

/** Scenery that has a collider. */
export class Solid extends BlockScenery {
  constructor(
    readonly kind: SolidData["kind"],
    block: Block,
    options: ActorOptions,
  ) {
    super(block, options);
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

  /** @internal Puts its collider where it is now, or removes the collider if it is not active. */
  placeCollider(physics: Physics): void {
    physics.remove(this);
    if (!this.active) return;
    const { ColliderDesc, ActiveCollisionTypes } = physics.rapier;
    const { size, rise } = this.block;
    const centre = new Vector3(0, (size.y + rise) / 2, 0);
    const hull = () => localCorners(this.block).flatMap(({ x, y, z }) => [x, y - centre.y, z]);
    const shape =
      (rise > 0 && ColliderDesc.convexHull(new Float32Array(hull()))) ||
      ColliderDesc.cuboid(size.x / 2, size.y / 2, size.z / 2);
    const { x, y, z } = this.pose.position.plus(centre);
    shape.setTranslation(x, y, z).setRotation(this.pose.rotation);
    if (this.kind === "trigger") shape.setSensor(true).setActiveCollisionTypes(ActiveCollisionTypes.ALL);
    const { min, max } = boundsOf(this.corners);
    physics.add(this, { centreHeight: centre.y, radius: Math.min(max.x - min.x, max.z - min.z) / 2 }, shape);
  }
}
