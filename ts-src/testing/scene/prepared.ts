import { Vector3 } from "../../math/vector3.js";
import type { Space } from "../../npc/space/space.js";
import { cornersOf, type Outline as Outline2D } from "../world/2d/outlines.js";
import { boundsOf } from "../world/geometry.js";
import type { SolidData } from "../world/level.js";
import { BakedNavmesh } from "../world/navmesh/baked/baked-navmesh.js";
import { FormatError } from "./checks.js";
import { lookUp, type ObjectData, type SceneData } from "./format.js";
import { navmeshIn } from "./navmesh.js";
import { type Outline, outlinesOf } from "./outlines.js";
import { type Named, readSegment } from "./paths.js";
import { type PlacedShape, Shapes, worldPointsOf } from "./shapes.js";
import type { Surfaces } from "./surfaces.js";

export interface PreparedCollider extends PlacedShape {
  readonly bounds: { readonly min: Vector3; readonly max: Vector3 };
}

export interface Collider2D {
  readonly kind: SolidData["kind"];
  readonly oneWay: boolean;
  readonly outline: Outline2D;
}

/** A GameObject of the file, with what is slow to work out. */
export class PreparedObject implements Named {
  readonly path: string;
  readonly segment;
  readonly colliders: readonly PreparedCollider[];
  readonly colliders2d: readonly Collider2D[];
  private drawn: Outline[] | undefined;

  constructor(
    readonly data: ObjectData,
    readonly parent: PreparedObject | undefined,
    shapes: Shapes,
  ) {
    this.path = data.path;
    this.segment = readSegment(data.path.slice(data.path.lastIndexOf("/") + 1));
    this.colliders2d = outlines2dOf(data);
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
  /** The paths that params refer to, such as those of waypoints. */
  readonly targets: ReadonlySet<string>;
  private readonly shapes: Shapes;
  private readonly navmeshes = new Map<Space, BakedNavmesh>();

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
    this.shapes = shapes;
  }

  navmeshIn(space: Space): BakedNavmesh {
    const { navmesh } = this.data;
    const made =
      this.navmeshes.get(space) ??
      (navmesh ? navmeshIn(space, navmesh, (surfaces) => this.addGround(surfaces)) : BakedNavmesh.empty());
    this.navmeshes.set(space, made);
    return made;
  }

  /** Leaves out what may move or vanish, and so was hardly baked. */
  private addGround(surfaces: Surfaces): void {
    for (const { data, colliders, lineage } of this.objects.values()) {
      if (lineage.some(({ data }) => !data.active || data.rigidbody || data.obstacle)) continue;
      for (const collider of colliders) if (!collider.trigger) surfaces.addShape(collider);
      for (const collider of data.colliders)
        if (collider.shape === "terrain")
          surfaces.addTerrain(this.shapes.terrain(collider.terrain), data.position);
    }
  }
}

/** Relative to the object. A path that has no length, or no area, is dropped. */
function outlines2dOf({ position, colliders2d }: ObjectData): Collider2D[] {
  return colliders2d.flatMap(({ paths, open: isOpen, oneWay, trigger }) => {
    const pointsOf = (xy: number[]) =>
      Array.from(
        { length: xy.length / 2 },
        (_, i) => new Vector3(xy[2 * i] - position.x, xy[2 * i + 1] - position.y, 0),
      );
    const kept = paths
      .map((xy) => cornersOf(pointsOf(xy), isOpen))
      .filter(({ length }) => length > (isOpen ? 1 : 2));
    const kind = trigger ? "trigger" : isOpen ? "edges" : oneWay ? "platform" : "polygon";
    return kept.length > 0
      ? [{ kind, oneWay: oneWay && !trigger, outline: { position, paths: kept, isOpen } }]
      : [];
  });
}
