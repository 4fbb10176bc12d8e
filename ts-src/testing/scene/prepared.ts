import type { Vector3 } from "../../math/vector3.js";
import { boundsOf } from "../world/geometry.js";
import { BakedNavmesh } from "../world/navmesh/baked/baked-navmesh.js";
import { Ground } from "../world/navmesh/baked/ground.js";
import { FormatError } from "./checks.js";
import { lookUp, type NavmeshData, type ObjectData, type SceneData } from "./format.js";
import { type Outline, outlinesOf } from "./outlines.js";
import { type Named, readSegment } from "./paths.js";
import { type PlacedShape, Shapes, vectorsOf, worldPointsOf } from "./shapes.js";
import { Surfaces } from "./surfaces.js";

export interface PreparedCollider extends PlacedShape {
  readonly bounds: { readonly min: Vector3; readonly max: Vector3 };
}

/** A GameObject of the file, with what is slow to work out. */
export class PreparedObject implements Named {
  readonly path: string;
  readonly segment;
  readonly colliders: readonly PreparedCollider[];
  private drawn: Outline[] | undefined;

  constructor(
    readonly data: ObjectData,
    readonly parent: PreparedObject | undefined,
    shapes: Shapes,
  ) {
    this.path = data.path;
    this.segment = readSegment(data.path.slice(data.path.lastIndexOf("/") + 1));
    this.colliders = data.colliders
      .flatMap((collider) => shapes.of(collider, data))
      .map((placed) => ({ ...placed, bounds: boundsOf(worldPointsOf(placed)) }));
  }

  get outlines(): readonly Outline[] {
    this.drawn ??= this.colliders.flatMap(outlinesOf);
    return this.drawn;
  }

  /** The object that sensors report for its colliders: the nearest above them that has a Rigidbody, a tag or a team. */
  get owner(): PreparedObject {
    const isOwner = ({ data }: PreparedObject) => data.rigidbody || data.tag !== "Untagged" || data.team;
    const found = this.lineage.find(isOwner);
    return found && !found.data.body ? found : this;
  }

  /** Itself, and then each object above it. */
  get lineage(): PreparedObject[] {
    const lineage: PreparedObject[] = [];
    for (let at: PreparedObject | undefined = this; at; at = at.parent) lineage.push(at);
    return lineage;
  }
}

/** What every world that loads one scene file shares. No world changes it. */
export class PreparedScene {
  /** By path, with each parent before its children. */
  readonly objects = new Map<string, PreparedObject>();
  readonly navmesh: BakedNavmesh;
  /** The paths that params refer to, such as those of waypoints. */
  readonly targets: ReadonlySet<string>;

  constructor(
    readonly file: string,
    readonly data: SceneData,
  ) {
    const shapes = new Shapes(data);
    for (const object of data.objects) {
      const { path } = object;
      if (this.objects.has(path)) throw new FormatError(`two objects have the path "${path}"`);
      const slash = path.lastIndexOf("/");
      const parent = slash < 0 ? undefined : lookUp(this.objects, path.slice(0, slash), "object");
      this.objects.set(path, new PreparedObject(object, parent, shapes));
    }
    this.targets = new Set(data.objects.flatMap(({ npc }) => npc?.targets ?? []));
    this.navmesh = data.navmesh ? this.buildNavmesh(data.navmesh, shapes) : BakedNavmesh.empty();
  }

  private buildNavmesh({ agent, costs, vertices, triangles }: NavmeshData, shapes: Shapes): BakedNavmesh {
    const points = vectorsOf(vertices);
    const bounds = boundsOf(points);
    BakedNavmesh.checkExtent(bounds.max.minus(bounds.min));
    const surfaces = new Surfaces(bounds);
    for (const { data, colliders, lineage } of this.objects.values()) {
      if (lineage.some(({ data }) => !data.active || data.rigidbody || data.obstacle)) continue;
      for (const collider of colliders) if (!collider.trigger) surfaces.addShape(collider);
      for (const collider of data.colliders)
        if (collider.shape === "terrain")
          surfaces.addTerrain(shapes.terrain(collider.terrain), data.position);
    }
    const polygons = Array.from({ length: triangles.length / 4 }, (_, i) => {
      const [a, b, c, area] = triangles.slice(4 * i, 4 * i + 4);
      return { points: [points[a], points[b], points[c]], area: Math.max(1, costs[area]) };
    });
    return new BakedNavmesh(polygons, agent, new Ground(surfaces.heightAt));
  }
}
