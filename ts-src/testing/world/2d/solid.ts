import type * as Rapier from "@dimforge/rapier3d-deterministic-compat";
import { Quaternion } from "../../../math/quaternion.js";
import { Vector3 } from "../../../math/vector3.js";
import type { Space } from "../../../npc/space/space.js";
import type { ActorOptions } from "../../host/actor.js";
import { toTriple } from "../../host/point.js";
import type { SolidData } from "../level.js";
import type { Physics } from "../physics.js";
import { Scenery } from "../scenery.js";
import { cornersOf, type Outline } from "./outlines.js";
import { Polygon } from "./polygon.js";

/** In metres. Rapier's colliders reach at least this far to both sides of the plane, so that every contact lies in the plane. */
const HALF_DEPTH = 2;
/** In metres: half the thickness that an edge has in Rapier. */
const HALF_EDGE = 0.001;

/** Scenery that is an outline in the XY plane. A floor in top-down is only navmesh, and has no collider. */
export class Solid2D extends Scenery {
  readonly oneWay: boolean;
  /** @internal Whether it has ever moved at a velocity. */
  hasSlid = false;
  private readonly outline: Pick<Polygon, "paths" | "isOpen">;

  constructor(
    readonly kind: SolidData["kind"],
    { position, paths, isOpen = false }: Outline,
    options: ActorOptions & { readonly oneWay?: boolean },
    space: Space,
  ) {
    super({ ...options, position }, space);
    this.oneWay = options.oneWay ?? false;
    if (this.oneWay && !space.hasHeight)
      throw new Error(`${this.name} cannot be one-way: that needs side view.`);
    this.outline = { paths: paths.map((path) => cornersOf(path, isOpen)), isOpen };
  }

  /** Its outline where it is now. In side view, its facing does not turn it. */
  get polygon(): Polygon {
    const { position, rotation, space } = this.pose;
    const turn =
      space.hasHeight || this.yaw === 0 ? Quaternion.identity : rotation.times(space.facing(0).inverse);
    const placed = (point: Vector3) => space.dropDepth(turn.rotate(point).add(position));
    return new Polygon(
      this.outline.paths.map((path) => path.map(placed)),
      this.outline.isOpen,
    );
  }

  override get corners(): Vector3[] {
    return this.polygon.paths.flat();
  }

  /** One for each of its paths. */
  get data(): SolidData[] {
    const { kind, name, tag, layer, oneWay } = this;
    const { paths, isOpen } = this.polygon;
    const others = (path: readonly Vector3[]) =>
      new Polygon(
        paths.filter((each) => each !== path),
        isOpen,
      );
    return paths.map((path) => ({
      kind,
      name,
      tag,
      layer,
      corners: path.map(toTriple),
      ...(oneWay && { oneWay }),
      ...(isOpen && { open: true }),
      ...(others(path).contains(path[0]) && { hole: true }),
    }));
  }

  /** A platform or a sliding door keeps its shape as it moves. */
  protected override faceAhead(): void {}

  /** @internal Puts its collider where it is now, or removes it. With `isSliding`, it carries and pushes bodies on its way there. */
  placeCollider(physics: Physics, isSliding: boolean): void {
    const { polygon, pose } = this;
    this.hasSlid ||= isSliding;
    const { min, max } = polygon;
    const centre = Vector3.lerp(min, max, 0.5);
    const entry = physics.byActor.get(this);
    if (isSliding && entry?.body) {
      entry.body.setNextKinematicTranslation(centre);
      entry.polygon = polygon;
      return;
    }
    physics.remove(this);
    if (!this.active || (this.kind === "floor" && !pose.space.hasHeight)) return;
    const { rapier } = physics;
    const shape = shapeOf(rapier, polygon, centre);
    if (this.kind === "trigger")
      shape.setSensor(true).setActiveCollisionTypes(rapier.ActiveCollisionTypes.ALL);
    if (this.oneWay) shape.setActiveHooks(rapier.ActiveHooks.FILTER_CONTACT_PAIRS);
    const body = isSliding ? rapier.RigidBodyDesc.kinematicPositionBased() : undefined;
    (body ?? shape).setTranslation(centre.x, centre.y, 0);
    const [halfWidth, halfHeight] = [max.x - centre.x, max.y - centre.y];
    const radius = pose.space.hasHeight ? halfWidth : Math.min(halfWidth, halfHeight);
    const bounds = { centreHeight: centre.y - pose.position.y, halfHeight, radius };
    physics.add(this, { ...bounds, polygon, oneWay: this.oneWay }, shape, body);
  }
}

/** A prism round `centre`. One that is not convex is hollow: a thin wall along each edge. */
function shapeOf(rapier: typeof Rapier, polygon: Polygon, centre: Vector3): Rapier.ColliderDesc {
  const { ColliderDesc, Cuboid } = rapier;
  const { edges, max } = polygon;
  if (polygon.isConvex) {
    // A body inside is pushed out by the shortest way, which must not be along Z.
    const depth = HALF_DEPTH + Math.min(max.x - centre.x, max.y - centre.y);
    const isUpright = edges.every(([from, to]) => from.x === to.x || from.y === to.y);
    if (isUpright) return ColliderDesc.cuboid(max.x - centre.x, max.y - centre.y, depth);
    const corners = edges.map(([from]) => from.minus(centre));
    const points = corners.flatMap(({ x, y }) => [x, y, -depth, x, y, depth]);
    const hull = ColliderDesc.convexHull(new Float32Array(points));
    if (hull) return hull;
  }
  const degreesOf = ({ x, y }: Vector3) => (Math.atan2(y, x) * 180) / Math.PI;
  return ColliderDesc.compound(
    edges.map(([from, to]) => new Cuboid(from.distanceTo(to) / 2, HALF_EDGE, HALF_DEPTH)),
    edges.map(([from, to]) => Vector3.lerp(from, to, 0.5).subtract(centre)),
    edges.map(([from, to]) => Quaternion.euler(0, 0, degreesOf(to.minus(from))).normalize()),
  );
}
