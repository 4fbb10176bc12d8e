import type { Vector3 } from "../../math/vector3.js";
import type { NpcType } from "../../npc/definition/define.js";
import type { AnyShape } from "../../npc/definition/parts.js";
import type { Blackboard } from "../../npc/messages/blackboard.js";
import type { Space } from "../../npc/space/space.js";
import { Parts } from "../../wire/codes.js";
import { Actor, type ActorOptions } from "../host/actor.js";
import { stepsIn, stepUntil, takeSteps } from "../host/clock.js";
import type { TestClock } from "../host/game-clock.js";
import type { Host, NoiseOptions } from "../host/host.js";
import { NpcActor } from "../host/npc-actor.js";
import { type NpcOptions, needsOf } from "../host/npc-options.js";
import { PlaceActor, type PlaceOptions } from "../host/places.js";
import { type Point, positive, toVector } from "../host/point.js";
import type { LoadOptions } from "../host/saves.js";
import { checkSpace, isSideView } from "../host/space.js";
import type { LogEntry, TimelineEntry } from "../host/timeline.js";
import { SceneLoader, type SceneNpcType, type SceneOptions } from "../scene/loader.js";
import type { LoadedScene } from "../scene/scene.js";
import { Solid2D } from "./2d/solid.js";
import type { BodyKind, BodyOptions } from "./bodies.js";
import { type Engines, loadEngines } from "./engines.js";
import { WorldEnvironment, type WorldOptions } from "./environment.js";
import { boundsOf } from "./geometry.js";
import type { Level, SolidData } from "./level.js";
import { LevelMap, type MapOptions, readMap } from "./map.js";
import type {
  AreaOptions,
  BoxOptions,
  Labels,
  OutlineOptions,
  PlatformOptions,
  SpanOptions,
  TriggerOptions,
} from "./options.js";
import { Area, type LinkOptions, OffMeshLink } from "./scenery.js";
import {
  areaBlock,
  boxShape,
  floorShape,
  outlineShape,
  platformShape,
  rampShape,
  type SolidShape,
  WALL_HEIGHT,
  wallShape,
} from "./shapes.js";
import { Solid } from "./solid.js";

const PARTS: Readonly<Record<BodyKind, Parts>> = {
  agent: Parts.NavMeshAgent,
  character: Parts.CharacterController,
  rigidbody: Parts.Rigidbody,
  kinematic: Parts.Rigidbody,
  none: 0 as Parts,
};

/** A level with physics and a navmesh, which runs NPCs as Unity's host does. Make one with `createWorld`. */
export class World {
  private readonly environment: WorldEnvironment;
  /** Each name that is taken, and the last number that was put after it. */
  private readonly names = new Map<string, number>();
  private readonly scheduled: { readonly step: number; readonly action: () => void }[] = [];

  /** @internal */
  constructor(engines: Engines, options: WorldOptions) {
    this.environment = new WorldEnvironment(engines, options);
    const { host, scheduled } = this;
    host.onStep = () => {
      while (scheduled[0]?.step <= host.steps) scheduled.shift()?.action();
    };
  }

  /** @internal */
  get host(): Host {
    return this.environment.host;
  }

  /** Which plane is its ground, and which way is up. */
  get space(): Space {
    return this.environment.space;
  }

  /** @internal The box round its solids, if it has any. */
  get bounds(): { min: Vector3; max: Vector3 } | undefined {
    const corners = this.environment
      .solids()
      .flatMap(({ kind, corners }) => (kind === "trigger" ? [] : corners.map(([x, y, z]) => ({ x, y, z }))));
    return corners.length > 0 ? boundsOf(corners) : undefined;
  }

  /** Seconds since the start. */
  get time(): number {
    return this.host.time;
  }

  /** The game clock, to read or set. */
  get clock(): TestClock {
    return this.host.clock;
  }

  /** What has happened to every NPC, oldest first. */
  get timeline(): readonly TimelineEntry[] {
    return this.host.timeline.entries;
  }

  /** What Unity's console would show, oldest first. */
  get logs(): readonly LogEntry[] {
    return this.host.logs;
  }

  /** A blackboard's data, for the test to read or change. It holds entities, not actors: compare their names. */
  shared<T extends object>(blackboard: Blackboard<T>, key = ""): T {
    return this.host.link.runtime.scene.blackboards.get(blackboard, key);
  }

  /**
   * A floor whose top is at `position`. `size` is its width and depth: by default 100 m each. In top-down it only makes
   * navmesh. In side view `size` is its width and thickness: by default 100 m and 1 m.
   */
  addFloor(options: ActorOptions & { readonly size?: readonly [x: number, z: number] } = {}): Actor {
    return this.addSolid("floor", floorShape(this.space, options), options);
  }

  /** A wall between two points, by default 0.5 m thick, and in 3D 3 m high. */
  addWall(options: SpanOptions & { readonly height?: number; readonly thickness?: number }): Actor {
    return this.addSolid("wall", wallShape(this.space, options, options.thickness, options.height), options);
  }

  /** Adds a solid box, such as a crate or a pillar. It blocks movement and sight. */
  addBox(options: BoxOptions): Actor {
    return this.addBlock("box", options);
  }

  /** A slope whose surface runs from one point to the other. In 3D it is by default 3 m wide. */
  addRamp(options: SpanOptions & { readonly width?: number }): Actor {
    this.checkOffers("addRamp", this.space.hasHeight);
    return this.addSolid("ramp", rampShape(this.space, options, options.width), options);
  }

  /** In side view, a platform 0.25 m thick. Give it a `walk` or a `velocity`, and it carries what stands on it. */
  addPlatform(options: PlatformOptions): Actor {
    this.checkOffers("addPlatform", isSideView(this.space));
    return this.addSolid("platform", platformShape(this.space, options), options);
  }

  /** In 2D, a solid with any outline, as a PolygonCollider2D is. */
  addPolygon(options: OutlineOptions): Actor {
    this.checkOffers("addPolygon", this.space.is2d);
    return this.addSolid("polygon", outlineShape(this.space, options, false), options);
  }

  /** In 2D, a line from point to point that blocks from both sides, as an EdgeCollider2D does. */
  addEdges(options: OutlineOptions): Actor {
    this.checkOffers("addEdges", this.space.is2d);
    return this.addSolid("edges", outlineShape(this.space, options, true), options);
  }

  /** A volume that blocks nothing, and reports what enters and leaves it. */
  addTrigger(options: TriggerOptions): Actor {
    const trigger = this.addBlock("trigger", options);
    const { onEnter, onExit } = options;
    this.environment.physics.triggers.set(trigger, (actor, entered) => (entered ? onEnter : onExit)?.(actor));
    return trigger;
  }

  /** An off-mesh link, such as a jump or a ladder. Disable it to close it. */
  addLink(options: LinkOptions): Actor {
    this.checkOffers("addLink", !isSideView(this.space));
    return this.environment.place(new OffMeshLink(this.labelled(options, "Link"), this.space));
  }

  /** Ground that paths go round if that is cheaper, such as mud. It slows no one down. */
  addArea(options: AreaOptions): Actor {
    this.checkOffers("addArea", !isSideView(this.space));
    const block = areaBlock(this.space, options);
    return this.environment.place(new Area(block, this.labelled(options, "Area"), this.space));
  }

  /**
   * Builds a level from text: "#" is a wall, "." floor, "~" a pit, and a letter or digit a marked place. In side view "#" is
   * ground, "." air, "=" a one-way platform, and "/" and "\" are slopes.
   */
  addMap(text: string, options: MapOptions = {}): LevelMap {
    const { space } = this;
    const { cell = space.is2d ? 1 : 2, wallHeight = WALL_HEIGHT, wallLayer: layer, places = {} } = options;
    const map = new LevelMap(readMap(text, space), positive(cell, "A map's cell"), space);
    for (const { position, size } of map.cover((each) => each === "#"))
      this.addBlock("wall", { position, size: space.is2d ? size : [size[0], wallHeight, size[1]], layer });
    if (isSideView(space)) {
      for (const ends of map.slopes()) this.addRamp({ ...ends, layer });
      for (const { position, size } of map.cover((each) => each === "=", true))
        this.addPlatform({ position: space.raise(position, cell), width: size[0], oneWay: true, layer });
    } else for (const floor of map.cover((each) => each !== "~")) this.addFloor(floor);
    for (const [mark, place] of Object.entries(places)) {
      const { kind, ...options } = typeof place === "string" ? { kind: place } : place;
      for (const position of map.all(mark)) this.addPlace(kind, { ...options, position });
    }
    return map;
  }

  /**
   * Loads a scene that was exported from Unity, with its navmesh and its NPCs, whose types you list. A relative
   * path starts at the folder that has package.json.
   */
  addScene<const Shapes extends readonly AnyShape[]>(
    file: string | URL,
    types?: { readonly [Index in keyof Shapes]: SceneNpcType<Shapes[Index]> },
    options: SceneOptions = {},
  ): LoadedScene {
    this.host.checkOpen();
    const loader = new SceneLoader(this, this.environment, (labels) => this.labelled(labels, "Object"), file);
    return loader.load((types ?? []) as readonly SceneNpcType[], options);
  }

  /** A capsule, or in top-down a circle, that the test moves, such as the player. */
  addActor(options: ActorOptions & BodyOptions = {}): Actor {
    const actor = new Actor(this.labelled(options, options.tag ?? "Actor"), this.space);
    actor.motor = this.environment.createBody(actor, options.body ?? "none", options);
    actor.motor.setActive(true);
    this.host.actors.add(actor);
    return actor;
  }

  /** An object with no collider, such as a waypoint. */
  addMarker(position: Point, options: Labels = {}): Actor {
    const marker = new Actor(this.labelled({ ...options, position }, options.tag ?? "Marker"), this.space);
    this.host.actors.add(marker);
    return marker;
  }

  /** A place for NPCs to use, such as a bed. It has no collider: add a box for that. */
  addPlace(kind: string, options: PlaceOptions = {}): PlaceActor {
    const place = new PlaceActor(kind, this.labelled(options, kind), this.space);
    this.host.actors.add(place);
    this.host.places.noteKindOf(place);
    return place;
  }

  /** Adds an NPC, which starts at the next step. */
  spawn<S extends AnyShape>(
    type: NpcType<S>,
    options: NoInfer<NpcOptions<S>> & BodyOptions = {},
  ): NpcActor<S> {
    const needs = needsOf(type) & ~(options.pathfinder ? Parts.NavMeshAgent : 0);
    checkSpace(type as NpcType, this.space);
    const kinds = Object.keys(PARTS) as BodyKind[];
    const kind = options.body ?? kinds.find((each) => needs & PARTS[each]) ?? "none";
    const parts = options.body ? PARTS[kind] : needs & ~Parts.Animator;
    const npc = new NpcActor(this.host, type, this.labelled(options, type.name), parts);
    npc.attach(this.environment.createBody(npc, kind, { gravity: !type.flying, ...options }), options.agent);
    return npc;
  }

  /** Makes a noise, which NPCs hear in the next step, or in the one after if they are between ticks. One made at an actor has it as its source. */
  noise(at: Actor | Point, options?: NoiseOptions): void {
    this.host.noise(at, options);
  }

  /** The corners of the way over the navmesh, such as for `player.walk`. Undefined if there is none, as always in side view. */
  findPath(from: Point, to: Point): readonly Vector3[] | undefined {
    this.host.checkOpen();
    return this.environment.navigation.cornersBetween(this.vector(from), this.vector(to));
  }

  /** @internal The nearest point of the navmesh within `range` metres. In side view, the ground that far below. */
  nearestPoint(point: Point, range: number): Vector3 | undefined {
    const { environment, space } = this;
    const position = this.vector(point);
    if (!isSideView(space)) return environment.navPoint(position, range);
    // A point that is on the ground would start the ray inside it.
    const start = space.above(position, 0.01);
    const depth = environment.physics.queries.ground(undefined, start, range + 0.01, -1);
    return depth === undefined ? undefined : space.raise(start, -depth);
  }

  /** @internal Whether no solid is on the line between two points. */
  isClear(from: Point, to: Point): boolean {
    const { queries } = this.environment.physics;
    return queries.wallBetween(undefined, this.vector(from), this.vector(to), undefined, -1, 0) === undefined;
  }

  /** Runs the action at the start of the step that begins this many seconds after the world did. */
  at(seconds: number, action: () => void): void {
    const step = stepsIn(seconds, this.host.dt);
    if (step < this.host.steps)
      throw new RangeError(`It is too late for an action at ${seconds} s: the time is ${this.time} s.`);
    const later = this.scheduled.findIndex((entry) => entry.step > step);
    this.scheduled.splice(later < 0 ? this.scheduled.length : later, 0, { step, action });
  }

  /** Takes one step, or several. */
  step(count = 1): void {
    takeSteps(this.host, count);
  }

  /** Steps through this much game time. */
  run(seconds: number): void {
    this.step(stepsIn(seconds, this.host.dt));
  }

  /** Steps until the condition holds, and returns the seconds that took. Throws after `timeout` seconds. */
  runUntil(condition: () => unknown, timeout = 30): number {
    return stepUntil(this.host, condition, timeout);
  }

  /** Saves every NPC that has started, the blackboards and the clock. Actors are saved by name. */
  save(): string {
    return this.host.saves.save();
  }

  /** Loads into the NPCs of the same names, and returns the names that have none. A bad save throws. */
  load(save: string, options?: LoadOptions): string[] {
    return this.host.saves.load(save, undefined, options);
  }

  /** Swaps in a new bundle with these types, as a hot reload does. If it throws, the old code goes on. */
  reload(types: readonly NpcType[]): void {
    for (const { npc } of Array.isArray(types) ? this.host.lifetimes : [])
      for (const type of types) if (type?.name === npc.type.name) checkSpace(type, this.space);
    this.host.saves.reload(types);
  }

  /** Runs every NPC's exit hooks, destroys every actor, and frees the physics and the navmesh. */
  dispose(): void {
    this.host.close(() => this.environment.dispose());
  }

  /** @internal The level as it is now. */
  level(): Level {
    this.host.checkOpen();
    return this.environment.level();
  }

  private vector(point: Point): Vector3 {
    return toVector(point, "A position", this.space);
  }

  private checkOffers(method: string, isOffered: boolean): void {
    if (!isOffered) throw new Error(`A world whose space is "${this.space.name}" has no ${method}.`);
  }

  private addBlock(kind: SolidData["kind"], options: BoxOptions): Actor {
    return this.addSolid(kind, boxShape(this.space, options, `a ${kind}`), options);
  }

  private addSolid(kind: SolidData["kind"], shape: SolidShape, labels: Labels): Actor {
    const options = this.labelled(labels, kind[0].toUpperCase() + kind.slice(1));
    return this.environment.place(
      "paths" in shape ? new Solid2D(kind, shape, options, this.space) : new Solid(kind, shape, options),
    );
  }

  /** Checks the tag and layer, and numbers a name that is taken, so that a timeline can tell actors apart. */
  private labelled<Options extends Omit<Labels, "inputs">>(options: Options, fallback: string): Options {
    const { host, names } = this;
    host.checkOpen();
    host.tagsAndLayers.checkTag(options.tag ?? "Untagged");
    host.tagsAndLayers.mask(options.layer ?? "Default");
    const base = options.name ?? fallback;
    let name = base;
    for (let number = names.get(base) ?? 1; names.has(name); names.set(base, number))
      name = `${base} ${++number}`;
    names.set(name, 1);
    return { ...options, name };
  }
}

/** Makes an empty world. The first call loads the physics and navmesh engines. */
export async function createWorld(options: WorldOptions = {}): Promise<World> {
  return new World(await loadEngines(), options);
}
