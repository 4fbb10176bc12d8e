import type { SavedForm } from "../../machine/snapshot/saved-form.js";
import type { WaitCheck } from "../../machine/wait-check.js";
import { type ReadonlyVector3, Vector3, type Vector3Like } from "../../math/vector3.js";
import { checkFinite, isFiniteOrWarn, nonNegative, warnOfNaN } from "../checks.js";
import type { NpcBase } from "../npc.js";
import { type Entity, type Place, positionOf } from "../scene/entity.js";
import type { Grid, GridMember } from "../scene/grid.js";
import { DEFAULT_LAYERS, type Layers } from "../scene/project-settings.js";
import type { Route } from "./route.js";
import { steeringFactory } from "./steering-factory.js";

/** The limits of a steered body. */
export interface SteerOptions {
  /** In m/s. */
  readonly speed: number;
  /** In m/s²; four times the speed by default. */
  readonly acceleration?: number;
  /** How fast it turns to face where it is going, as in `body.face`; 8 by default, and 0 not to turn. */
  readonly turnRate?: number;
}

/** How steering looks ahead for obstacles. */
export interface AvoidOptions {
  /** How far ahead it looks, in metres; 3 by default. */
  readonly distance?: number;
  /** Of the sphere that it casts; 0.4 m by default, and about half that in 2D. */
  readonly radius?: number;
  /** Of the cast, above the pivot; 0.5 m by default, and about half that in side view. */
  readonly height?: number;
  /** What counts as an obstacle. By default, every layer but Ignore Raycast. */
  readonly layers?: Layers;
  /** 2 by default. */
  readonly weight?: number;
}

/** What steering needs of its NPC, beside what states see. */
export interface SteeringOwner extends NpcBase {
  readonly dt: number;
  readonly serial: number;
  readonly grid: Pick<Grid<GridMember & { readonly velocity: ReadonlyVector3 }>, "latest" | "search">;
  steering: Steering | undefined;
  warn(message: string): void;
}

/** A pursuer aims at most this many seconds ahead of its target. */
const MAX_LEAD_SECONDS = 2;

const scratch = new Vector3();
const point = new Vector3();
const heading = new Vector3();
const NO_OPTIONS: AvoidOptions = {};
const castOptions = { radius: 0, layers: DEFAULT_LAYERS as Layers };
/** The steering that has searched the grid since `steer` was last called. */
let searched: Steering | undefined;

/**
 * Blends steering behaviours into one smooth movement. Each adds a direction, scaled by its weight; at the end of the tick
 * the body accelerates toward their sum, and a sum of length 1 or more means full speed. Get it from `steer`.
 */
export class Steering {
  private readonly wanderDirection = new Vector3();
  private readonly sum = new Vector3();
  /** What it asked for last tick. The body's own velocity would feed friction and pushes back in. */
  private readonly velocity = new Vector3();
  private steeredLastTick = false;
  private options: SteerOptions | undefined = undefined;

  /** @internal */
  constructor(private readonly npc: SteeringOwner) {}

  /** Adds a direction of your own. */
  add(direction: Vector3Like, weight = 1): this {
    checkFinite(this.sum.addScaled(direction, weight), "Steering");
    return this;
  }

  /** Straight toward a place. */
  seek(place: Place, weight = 1): this {
    const position = positionOf(place);
    if (!isFiniteOrWarn(this.npc, position, "steer().seek")) return this;
    return this.add(this.toward(position).normalize(), weight);
  }

  /** Straight away from a place. */
  flee(place: Place, weight = 1): this {
    const position = positionOf(place);
    if (!isFiniteOrWarn(this.npc, position, "steer().flee")) return this;
    const away = this.toward(position).normalize().scale(-1);
    return this.add(away.sqrMagnitude > 0 ? away : this.npc.forward, weight);
  }

  /** Toward a place, slowing within `slowWithin` metres so as to stop on it. */
  arrive(place: Place, slowWithin = 2, weight = 1): this {
    const offset = this.toward(positionOf(place));
    return this.add(offset.scale(1 / Math.max(slowWithin, offset.magnitude, 0.01)), weight);
  }

  /** Toward where an entity will be. */
  pursue(entity: Entity, weight = 1): this {
    return this.seek(this.predictedPosition(entity), weight);
  }

  /** Away from where an entity will be. */
  evade(entity: Entity, weight = 1): this {
    return this.flee(this.predictedPosition(entity), weight);
  }

  /** Onward, in a direction that drifts at random. */
  wander(weight = 1): this {
    const { random, body, dt, forward, space } = this.npc;
    const { walker } = this.npc;
    // On a line, the only other way is back.
    if (walker?.isAtEdge || walker?.isBlocked) {
      this.velocity.set(0, 0, 0);
      return this.add(scratch.copy(forward), -weight);
    }
    const nudge = body.flying ? space.randomInAir(random, scratch) : space.randomOnGround(random, scratch);
    // A random walk spreads with the root of time, so this looks the same at any tick rate.
    this.wanderDirection.addScaled(nudge, 3 * Math.sqrt(dt)).limit(1);
    return this.add(
      space.flatten(scratch.copy(forward)).normalize().addScaled(this.wanderDirection, 0.5).normalize(),
      weight,
    );
  }

  /** Along a path, slowing to a stop where the route ends. */
  followPath(route: Route, path: readonly Place[], arriveDistance = 1, weight = 1): this {
    const waypoint = route.follow(this.npc, path, arriveDistance);
    return waypoint ? this.seek(waypoint, weight) : this;
  }

  /** Away from the NPCs of its group within `radius` metres: the nearer, the harder. */
  separate(radius: number, weight = 1): this {
    const { npcs } = this.npc.grid.latest;
    for (let i = 0, count = this.countNeighbors(radius); i < count; i++) {
      const other = npcs[i];
      const offset = this.toward(other.position);
      const closeness = 1 - offset.magnitude / radius;
      // Two on the same spot part by their order of spawning.
      if (offset.normalize().sqrMagnitude === 0) offset.x = Math.sign(other.serial - this.npc.serial);
      this.add(offset, -closeness * weight);
    }
    return this;
  }

  /** The way that the NPCs of its group within `radius` metres are going. */
  align(radius: number, weight = 1): this {
    point.set(0, 0, 0);
    const { npcs } = this.npc.grid.latest;
    for (let i = 0, count = this.countNeighbors(radius); i < count; i++) point.add(npcs[i].velocity);
    return this.add(point.normalize(), weight);
  }

  /** Toward the middle of the NPCs of its group within `radius` metres. */
  cohere(radius: number, weight = 1): this {
    const count = this.countNeighbors(radius);
    const { npcs } = this.npc.grid.latest;
    const pull = weight / (radius * count);
    for (let i = 0; i < count; i++) this.sum.addScaled(this.toward(npcs[i].position), pull);
    checkFinite(this.sum, "Steering");
    return this;
  }

  /** Aside from what lies in the way of the behaviours so far, so call it last. It costs one sphere cast. */
  avoidObstacles(options: AvoidOptions = NO_OPTIONS): this {
    const { npc } = this;
    const { space } = npc;
    const { usualBody } = space;
    const {
      distance = 3,
      radius = 0.8 * usualBody.radius,
      height = usualBody.waist / 2,
      layers = DEFAULT_LAYERS,
      weight = 2,
    } = options;
    npc.body.constrain(heading.copy(this.sum)).normalize();
    castOptions.radius = radius;
    castOptions.layers = layers;
    const hit = npc.raycast(
      point.copy(npc.position).addScaled(space.up, height),
      heading,
      distance,
      castOptions,
    );
    // Ground that can be walked up is no obstacle.
    if (!hit || (!npc.body.flying && space.heightOf(hit.normal) > 0.7)) return this;
    const normal = npc.body.constrain(scratch.copy(hit.normal)).normalize();
    const along = point.copy(heading).addScaled(normal, -heading.dot(normal));
    // Head-on, neither side is better: keep to the one that it is drifting toward, else go right.
    if (along.magnitude < 0.2) {
      // In side view, only a flier has a way round: over it.
      if (space.hasSides) space.rightOf(heading, along);
      else npc.body.constrain(along.copy(space.up));
      if (along.dot(npc.velocity) < -0.01) along.scale(-1);
    }
    const urgency = weight * Math.max(1, this.sum.magnitude) * (1 - hit.distance / distance);
    return this.add(along.normalize(), urgency).add(normal, urgency / 2);
  }

  /** @internal */
  begin(options: SteerOptions): this {
    nonNegative(options.speed, "speed");
    nonNegative(options.acceleration ?? 0, "acceleration");
    warnOfNaN(this.npc, options.turnRate, "The turnRate of steer");
    this.options = options;
    searched = undefined;
    return this;
  }

  /** @internal Drops this tick's behaviours. */
  cancel(): void {
    this.options = undefined;
    this.sum.set(0, 0, 0);
  }

  /** @internal */
  flush(): void {
    if (!this.steeredLastTick && this.options !== undefined) this.velocity.copy(this.npc.velocity);
    this.steeredLastTick = this.options !== undefined;
    if (this.options === undefined) return;
    const { speed, acceleration = 4 * speed, turnRate = 8 } = this.options;
    const { body, dt } = this.npc;
    const wanted = body.constrain(this.sum).limit(1).scale(speed);
    const next = Vector3.moveTowards(body.constrain(this.velocity), wanted, acceleration * dt, this.velocity);
    this.cancel();
    body.move(next);
    if (turnRate > 0 && !body.hasTurned && next.magnitude > 0.05) body.face(next, turnRate);
  }

  /** @internal */
  mayWait(check: WaitCheck): boolean {
    return !this.steeredLastTick || check.refuse("is being steered");
  }

  /** @internal */
  saveAndLoad(form: SavedForm): void {
    this.wanderDirection.copy(form.field("whim", this.wanderDirection));
    this.sum.copy(form.field("sum", this.sum));
    this.velocity.copy(form.field("velocity", this.velocity));
    this.steeredLastTick = form.field("underWay", this.steeredLastTick);
  }

  private toward(position: Vector3Like): Vector3 {
    const npc = this.npc;
    return npc.body.constrain(npc.space.offset(npc.position, position, scratch));
  }

  private predictedPosition(entity: Entity): Vector3 {
    const lead = Math.min(
      MAX_LEAD_SECONDS,
      this.npc.distanceTo(entity) / Math.max(this.options?.speed ?? 0, 0.01),
    );
    return point.copy(entity.position).addScaled(entity.velocity, lead);
  }

  /** How many NPCs of its group are within `radius` metres. They come first in the grid's latest search. */
  private countNeighbors(radius: number): number {
    const { npc } = this;
    if (!(radius > 0)) throw new RangeError(`A radius must be above 0, but is ${radius}.`);
    const { grid } = npc;
    const { latest } = grid;
    // A flock asks for several radii in a row, and the widest search holds the others.
    const reusable = searched === this && latest.except === npc && latest.center === npc.position;
    if (!reusable || latest.group !== npc.group || latest.radius < radius) {
      grid.search(npc.position, radius, npc.group, npc);
      searched = this;
    }
    let count = 0;
    while (count < latest.count && latest.distances[count] <= radius) count++;
    return count;
  }
}

/** Steers the NPC for this tick: `steer(npc, { speed: 4 }).seek(goal).separate(2).avoidObstacles()`. */
export function steer(npc: NpcBase, options: SteerOptions): Steering {
  const owner = npc as SteeringOwner;
  owner.steering ??= new Steering(owner);
  return owner.steering.begin(options);
}

steeringFactory.create = (npc) => new Steering(npc);
