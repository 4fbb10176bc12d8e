import { didYouMean } from "../../machine/suggest.js";
import type { Vector3 } from "../../math/vector3.js";
import type { Space, SpaceName } from "../../npc/space/space.js";
import type { Actor } from "../host/actor.js";
import type { Answer, CastHit, CastRequest, Environment, ScanRequest } from "../host/environment.js";
import type { SweptBox } from "../host/fall.js";
import { Host, type HostOptions } from "../host/host.js";
import { toTriple } from "../host/point.js";
import { isSideView, spaceNamed } from "../host/space.js";
import { Solid2D } from "./2d/solid.js";
import { AgentBody } from "./agent.js";
import {
  type BodyKind,
  type BodyOptions,
  Capsule,
  CharacterBody,
  DynamicBody,
  FallingBody,
} from "./bodies.js";
import type { Engines } from "./engines.js";
import type { Level, SolidData } from "./level.js";
import { BakedNavmesh } from "./navmesh/baked/baked-navmesh.js";
import { Navigation } from "./navmesh/navigation.js";
import { Physics } from "./physics.js";
import { Area, OffMeshLink, type Scenery, SceneryMotor } from "./scenery.js";
import { Scan } from "./sight.js";
import { Solid } from "./solid.js";

/** In steps. A test may add its floor after its actors. */
const FLOOR_EXPECTED_BY = 25;

export interface WorldOptions extends HostOptions {
  /** "topDown" or "sideView" makes a 2D world, for NPC types of that space. Default "3d". */
  readonly space?: SpaceName;
  /** False makes a level that has no navmesh, so that bodies steer without one. Default true. */
  readonly navmesh?: boolean;
}

/** @internal The world's environment: a host joined to physics and navigation. */
export class WorldEnvironment implements Environment {
  readonly host: Host;
  readonly physics: Physics;
  readonly space: Space;
  readonly navigation: Navigation;
  /** The colliders of a scene from Unity. */
  readonly fixtures: { readonly solids: readonly SolidData[] }[] = [];
  private readonly hasNavmesh: boolean;

  constructor(engines: Engines, options: WorldOptions) {
    const space = spaceNamed(options.space);
    this.space = space;
    this.host = new Host(this, options, space);
    this.physics = new Physics(engines.rapier, (layer) => this.host.tagsAndLayers.mask(layer), space);
    this.navigation = new Navigation(engines.recast, space);
    this.hasNavmesh = options.navmesh !== false && !isSideView(space);
  }

  /** `isInNavmesh` is true for a solid that Unity's bake has taken into account already. */
  place<T extends Scenery>(scenery: T, isInNavmesh = false): T {
    const { navmesh } = this.navigation;
    const isBaked = this.hasNavmesh && !isInNavmesh && !(isSolid(scenery) && scenery.kind === "trigger");
    const changed = (isSliding = false) => {
      if (isSolid(scenery)) scenery.placeCollider(this.physics, isSliding);
      if (isBaked) navmesh.markChanged(scenery);
    };
    navmesh.add(scenery);
    scenery.motor = new SceneryMotor(scenery, changed);
    changed();
    this.host.actors.add(scenery);
    return scenery;
  }

  checkCanUseScene(): void {
    if (this.navigation.navmesh.baked)
      throw new Error("A world holds one scene. Open the scenes together in Unity, and export them as one.");
    if (this.navigation.isInUse || this.host.steps > 0)
      throw new Error("Add it before the world's first step or query.");
  }

  useBakedNavmesh(bake: () => BakedNavmesh): void {
    this.navigation.navmesh.useBaked(this.hasNavmesh ? bake() : BakedNavmesh.empty());
  }

  createBody(actor: Actor, kind: BodyKind, options: BodyOptions): Capsule {
    const { physics, navigation, host, space } = this;
    if ((kind === "character" && space.is2d) || (kind === "agent" && isSideView(space)))
      throw new Error(
        `${actor.name} cannot have the body "${kind}" in "${space.name}". Use "rigidbody" or "kinematic".`,
      );
    switch (kind) {
      case "rigidbody":
        return new DynamicBody(actor, physics, options);
      case "character":
        return new CharacterBody(actor, physics, options);
      case "agent":
        return new AgentBody(actor, physics, options, navigation, (message) =>
          host.log("warning", message, actor),
        );
      case "kinematic":
      case "none":
        // In side view the host lets every NPC fall. An actor without a body goes where the test sends it.
        return isSideView(space) && (actor.isNpc || kind === "kinematic")
          ? new FallingBody(actor, physics, options)
          : new Capsule(actor, physics, options);
      default: {
        const hint = didYouMean(String(kind), ["rigidbody", "character", "agent", "kinematic", "none"]);
        throw new Error(`"${kind}" is not a kind of body.${hint}`);
      }
    }
  }

  level(): Level {
    const places = this.host.places.all().map(({ name, kind, slots }) => ({
      name,
      kind,
      slots: slots.map(({ position, forward }) => ({
        position: toTriple(position),
        forward: toTriple(forward),
      })),
    }));
    return {
      ...(this.space.is2d && { space: this.space.name }),
      solids: this.solids(),
      areas: this.activeScenery(Area).map(({ data }) => data),
      links: this.activeScenery(OffMeshLink).map(({ data }) => data),
      ...(places.length > 0 && { places }),
      navmesh: this.navigation.triangles(),
    };
  }

  cast(self: Actor, cast: CastRequest): CastHit | undefined {
    return this.physics.queries.cast(self, cast);
  }

  scan(self: Actor, request: ScanRequest): Actor[] {
    return new Scan(this.physics.queries, self, request).run();
  }

  overlap(self: Actor, centre: Vector3, radius: number, layers: number): Actor[] {
    return this.physics.queries.overlap(self, centre, radius, layers);
  }

  isHidden(self: Actor, target: Actor, layers: number): boolean {
    return this.physics.queries.isHidden(self, target, layers);
  }

  obstacle(self: Actor, point: Vector3, ignored: Actor | undefined, wide: boolean, layers: number) {
    return this.physics.queries.obstacle(self, point, ignored, wide, layers);
  }

  wallBetween(
    self: Actor,
    from: Vector3,
    to: Vector3,
    ignored: Actor | undefined,
    layers: number,
    radius: number,
  ) {
    return this.physics.queries.wallBetween(self, from, to, ignored, layers, radius);
  }

  sweep({ motor }: Actor, query: SweptBox & { readonly layers: number }): Answer<"Surface"> | undefined {
    return (motor as Capsule).sweep(query, query.layers);
  }

  measure({ motor }: Actor): Answer<"BodyBox"> {
    return {
      ...(motor as Capsule).box,
      ...(motor instanceof DynamicBody && { gravity: motor.gravity, collidesWith: ~0 }),
    };
  }

  ground(self: Actor, point: Vector3, range: number, layers: number): number | undefined {
    return this.physics.queries.ground(self, point, range, layers);
  }

  radius(actor: Actor): number | undefined {
    return this.physics.queries.entryOf(actor)?.radius;
  }

  nextCorner(from: Vector3, to: Vector3): Vector3 | boolean | undefined {
    return this.navigation.nextCorner(from, to);
  }

  pathClearance(self: Actor, to: Vector3, point: Vector3): number | undefined {
    return this.navigation.pathClearance(self.pose.position, to, point, self.motor instanceof AgentBody);
  }

  navPoint(position: Vector3, range: number): Vector3 | undefined {
    return this.navigation.nearest(position, range);
  }

  pathLength(from: Vector3, to: Vector3): number | undefined {
    return this.navigation.pathLength(from, to);
  }

  /** Those that are active. */
  solids(): SolidData[] {
    const built = [...this.activeScenery(Solid), ...this.activeScenery(Solid2D)];
    return [...built.flatMap(({ data }) => data), ...this.fixtures.flatMap(({ solids }) => solids)];
  }

  simulate(dt: number): void {
    const { host, physics } = this;
    this.navigation.step(dt);
    for (const { motor, active } of host.actors) if (active && motor instanceof AgentBody) motor.syncPose(dt);
    physics.step(dt);
    const handlers = physics.queueContacts();
    for (const { motor } of host.actors) if (motor instanceof DynamicBody) motor.syncPose();
    for (const handler of handlers) host.runGameCode(handler);
    if (host.steps === FLOOR_EXPECTED_BY) this.warnOfNoFloor();
  }

  dispose(): void {
    this.navigation.dispose();
    this.physics.dispose();
  }

  private warnOfNoFloor(): void {
    const falling = [...this.host.actors].find(({ motor, pose }) => motor.falls && pose.velocity.y < 0);
    if (falling && this.space.hasHeight && this.solids().length === 0)
      this.host.log("warning", `${falling.name} is falling: the world has no floor. Call addFloor.`, falling);
  }

  private activeScenery<T extends Scenery>(kind: new (...rest: never[]) => T): T[] {
    return [...new Set([...this.host.resting, ...this.host.actors])].filter(
      (actor): actor is T => actor instanceof kind && actor.active,
    );
  }
}

function isSolid(actor: Actor): actor is Solid | Solid2D {
  return actor instanceof Solid || actor instanceof Solid2D;
}
