import { Vector3, type Vector3Like } from "../../math/vector3.js";
import type { Space } from "../../npc/space/space.js";
import { Actor, type ActorOptions } from "../host/actor.js";
import { type DirectedLink, JUMP_AREA, type LinkTraits, readTraits } from "../host/crossing.js";
import { Motor } from "../host/motor.js";
import { type Point, toTriple, toVector } from "../host/point.js";
import { type Block, localCorners } from "./geometry.js";
import type { AreaData, LinkData } from "./level.js";
import { frameOf } from "./navmesh/frame.js";
import { TILE_METRES } from "./navmesh/tile.js";

/** What Unity's area Jump costs by default. */
const JUMP_COST = 2;

/** A piece of the level: a solid, an area or an off-mesh link. */
export abstract class Scenery extends Actor {
  /** Its corners or its ends, in world space. */
  abstract get corners(): Vector3[];

  /** Points in the frame of its facing, in world space. */
  protected placed(points: readonly Vector3[]): Vector3[] {
    const { position, rotation } = this.pose;
    return points.map((point) => rotation.rotate(point).add(position));
  }
}

/** Scenery in the shape of a block. */
export abstract class BlockScenery extends Scenery {
  constructor(
    readonly block: Block,
    options: ActorOptions,
    space?: Space,
  ) {
    super({ ...options, position: block.position, yaw: block.yaw }, space);
  }

  get corners(): Vector3[] {
    return this.placed(localCorners(this.block));
  }
}

/** A volume in which the navmesh costs more to walk on. */
export class Area extends BlockScenery {
  readonly cost: number;

  constructor(block: Block, options: ActorOptions & { readonly cost: number }, space: Space) {
    super(block, options, space);
    this.cost = checkCost(options.cost, this.name);
  }

  get data(): AreaData {
    const corners = this.corners.slice(0, this.pose.space.is2d ? 4 : 8);
    return { name: this.name, cost: this.cost, corners: corners.map(toTriple) };
  }
}

export interface LinkOptions extends LinkTraits, Omit<ActorOptions, "position" | "yaw"> {
  /** Each end is within 1 m of the navmesh. */
  readonly from: Point;
  /** The other end. */
  readonly to: Point;
  /** False makes it one-way, from `from` to `to`. Default true. */
  readonly bidirectional?: boolean;
  /** What a metre of it costs, where a metre of floor costs 1. Default 2 in the area Jump, else 1. */
  readonly cost?: number;
}

/** An off-mesh link. Its pivot is at its `from`. */
export class OffMeshLink extends Scenery {
  readonly bidirectional: boolean;
  readonly cost: number;
  readonly traits: Omit<DirectedLink, "start" | "end">;
  private readonly span: Vector3;

  constructor(options: LinkOptions, space: Space) {
    super({ ...options, position: toVector(options.from, `The start of ${options.name}`, space) }, space);
    const { kind, area } = readTraits(options);
    this.traits = { kind, area, actor: this };
    this.bidirectional = options.bidirectional ?? true;
    this.cost = checkCost(options.cost ?? (area === JUMP_AREA ? JUMP_COST : 1), this.name);
    const end = toVector(options.to, `The end of ${this.name}`, space);
    this.span = this.pose.rotation.inverse.rotate(space.offset(this.pose.position, end));
    if (this.span.sqrMagnitude === 0)
      throw new RangeError(`The ends of ${this.name} are both at ${this.position}. Move them apart.`);
    // Detour joins a link only to the tiles next to its own.
    const longest = TILE_METRES / frameOf(space).scale;
    if (this.span.flat.magnitude > longest)
      throw new RangeError(`${this.name} is too long: a link spans ${longest} m at most.`);
  }

  get data(): LinkData {
    const { name, tag, bidirectional, cost } = this;
    const [from, to] = this.corners.map(toTriple);
    return { name, tag, from, to, bidirectional, area: this.traits.area, cost };
  }

  get corners(): Vector3[] {
    return this.placed([new Vector3(), this.span]);
  }
}

/** As in Unity, a cost below 1 would mislead the search. */
function checkCost(cost: number, name: string): number {
  if (Number.isFinite(cost) && cost >= 1) return cost;
  throw new RangeError(`The cost of ${name} must be a finite number, 1 or more, not ${cost}.`);
}

/** @internal Calls `changed` when its scenery is enabled, disabled, moved or turned. `isSliding` is true for a move at some velocity. */
export class SceneryMotor extends Motor {
  constructor(
    scenery: Actor,
    private readonly changed: (isSliding?: boolean) => void,
  ) {
    super(scenery.pose);
  }

  override setActive(): void {
    this.changed();
  }

  override teleport(position: Vector3Like): void {
    super.teleport(position);
    this.changed();
  }

  override onYawSet(): void {
    this.changed();
  }

  override step(dt: number): void {
    if (!this.steered) return;
    super.step(dt);
    this.changed(true);
  }
}
