import { nearestName } from "../../machine/suggest.js";
import type { Vector3 } from "../../math/vector3.js";
import type { NpcType } from "../../npc/definition/define.js";
import type { AnyShape } from "../../npc/definition/parts.js";
import { Parts } from "../../wire/codes.js";
import { type Actor, type ActorOptions, checkSendable } from "../host/actor.js";
import { NpcActor } from "../host/npc-actor.js";
import { type NpcOptions, needsOf } from "../host/npc-options.js";
import { checkSpace, isSideView } from "../host/space.js";
import { Solid2D } from "../world/2d/solid.js";
import type { WorldEnvironment } from "../world/environment.js";
import { Scenery } from "../world/scenery.js";
import type { World } from "../world/world.js";
import { inSceneFile, readScene } from "./file.js";
import { Fixture, Obstacle } from "./fixture.js";
import { lookUp, type ObjectData, type SceneLinkData } from "./format.js";
import { HierarchyNode } from "./hierarchy.js";
import { readParams } from "./params.js";
import {
  type BodyData,
  bodyOptionsOf,
  hasOtherPhysics,
  obstacleBlockOf,
  slotsOf,
  yawOf,
} from "./placement.js";
import type { Collider2D, PreparedObject, PreparedScene } from "./prepared.js";
import { LoadedScene } from "./scene.js";

/** An NPC type for the NPCs of a scene, alone or with options for all of them. Its `params` outrank the scene's. */
export type SceneNpcType<S extends AnyShape = AnyShape> =
  | NpcType<S>
  | ({
      /** The type from `defineNpc`. */
      readonly type: NpcType<S>;
    } & NoInfer<Omit<NpcOptions<S>, "name" | "position" | "yaw">>);

/** What `world.addScene` takes, beside the file and the types. */
export interface SceneOptions {
  /** The names of NPC types that the test does without. Their NPCs become markers, with no body and no script. */
  readonly leaveOut?: readonly string[];
}

type Given = Exclude<SceneNpcType, NpcType>;

/** An object with no body and no place. It may have colliders. */
class SceneObject extends Scenery {
  get corners(): Vector3[] {
    return [];
  }
}

/** @internal Gives a world's name to each object, and checks its tag and layer. */
export type Label = (options: ActorOptions) => ActorOptions;

/** @internal Adds the objects of a scene file to a world. */
export class SceneLoader {
  private readonly scene: PreparedScene;
  private readonly nodes = new Map<PreparedObject, HierarchyNode>();

  constructor(
    private readonly world: World,
    private readonly environment: WorldEnvironment,
    private readonly label: Label,
    file: string | URL,
  ) {
    this.scene = readScene(file);
  }

  load(types: readonly SceneNpcType[], { leaveOut = [] }: SceneOptions): LoadedScene {
    const { scene, environment, nodes } = this;
    const { host } = environment;
    return inSceneFile(scene.file, () => {
      const given = this.typesByName(types, leaveOut);
      this.checkColliders();
      environment.checkCanUseScene();
      host.tagsAndLayers.adopt(this.layerNames(), scene.data.tags);
      environment.useBakedNavmesh(() => scene.navmeshIn(environment.space));
      for (const object of scene.objects.values())
        this.add(object, object.data.npc && given.get(object.data.npc.type));
      this.addLinks(scene.data.navmesh?.links ?? [], { name: "Baked link" });
      const actorAt = (path: string) => this.nodeOf(lookUp(scene.objects, path, "object")).actor;
      for (const [{ data }, { actor }] of nodes)
        if (actor instanceof NpcActor) this.setParams(actor, data, actorAt);
      return new LoadedScene(
        scene.file,
        new Map([...nodes].map(([object, { actor }]) => [object, actor])),
        host,
      );
    });
  }

  private nodeOf(object: PreparedObject): HierarchyNode {
    return this.nodes.get(object) as HierarchyNode;
  }

  /** By each name that the scene may have stored. Throws if an NPC's type is missing. */
  private typesByName(types: readonly SceneNpcType[], leaveOut: readonly string[]): Map<string, Given> {
    if (!Array.isArray(types))
      throw new TypeError("Give its NPC types as a list, as in addScene(file, [guard]).");
    const byName = new Map<string, Given>();
    for (const each of types) {
      const given: Given = each?.type ? each : { type: each };
      needsOf(given.type);
      for (const name of given.type.manifest.formerNames ?? [])
        if (!byName.has(name)) byName.set(name, given);
      byName.set(given.type.name, given);
    }
    for (const [name, { type }] of byName) if (leaveOut.includes(type.name)) byName.delete(name);
    for (const { npc } of this.scene.data.objects) {
      const given = npc && byName.get(npc.type);
      if (given) checkSpace(given.type, this.world.space);
    }
    const missing = new Map<string, string>();
    for (const { path, npc } of this.scene.data.objects)
      if (npc && !byName.has(npc.type) && !leaveOut.includes(npc.type) && !missing.has(npc.type))
        missing.set(npc.type, path);
    if (missing.size === 0) return byName;
    const described = [...missing].map(([name, path]) => {
      const near = nearestName(name, [...byName.keys()]);
      return `"${name}" (of "${path}"${near ? `; you gave "${near}"` : ""})`;
    });
    throw new Error(
      `These NPC types were not given: ${described.join(", ")}. Add them to addScene's list, or do without them by ` +
        `its option { leaveOut: ${JSON.stringify([...missing.keys()])} }.`,
    );
  }

  /** Unity lets an object stay on a layer whose name has been removed. */
  private layerNames(): (string | undefined)[] {
    const used = new Set(this.scene.data.objects.map(({ layer }) => layer));
    return this.scene.data.layers.map((name, i) => name || (used.has(i) ? `Layer ${i}` : undefined));
  }

  /** A world without any of its colliders would let a test pass for the wrong reason. */
  private checkColliders(): void {
    const { space } = this.world;
    const has = (member: "colliders" | "colliders2d") =>
      this.scene.data.objects.some((data) => data[member].length > 0);
    const [own, other] = space.is2d
      ? (["colliders2d", "colliders"] as const)
      : (["colliders", "colliders2d"] as const);
    if (has(own) || !has(other)) return;
    throw new Error(
      `It has no colliders for a world whose space is "${space.name}". Give createWorld, or the scenario, the option space: ` +
        `${space.is2d ? '"3d"' : '"topDown" or "sideView"'}.`,
    );
  }

  private add(object: PreparedObject, given: Given | undefined): void {
    const { environment } = this;
    const { space } = environment;
    const { data, parent } = object;
    const { tag, team, position } = data;
    const layer = this.scene.data.layers[data.layer] || `Layer ${data.layer}`;
    const labels = { name: object.segment.name, tag, layer, team };
    const options = { ...labels, position, yaw: yawOf(data, space) };
    const hasFixture =
      !space.is2d && !data.body && (object.colliders.length > 0 || data.obstacle !== undefined);
    // The first of an object's actors stands for it, and has its name. Scripts know a link by its object.
    const actors: Actor[] = [];
    if (data.body) actors.push(this.addCharacter(data, data.body, options, given));
    if (data.place)
      actors.push(
        this.world.addPlace(data.place.kind, { ...options, slots: slotsOf(data.place.slots, data, space) }),
      );
    const links = this.addLinks(data.links, labels);
    if (space.is2d) actors.push(...object.colliders2d.map((collider) => this.addSolid2d(collider, labels)));
    if (actors.length === 0 && (hasFixture || links.length === 0))
      actors.push(this.addPlain(data, options, hasFixture));
    const [actor, ...others] = [...actors, ...links];
    const node = new HierarchyNode(actor, parent && this.nodeOf(parent), data.active);
    this.nodes.set(object, node);

    const obstacle = this.addObstacle(data, labels.name);
    for (const other of [...others, obstacle]) if (other) new HierarchyNode(other, node);
    if (!hasFixture) return;
    environment.fixtures.push(
      new Fixture(object, actor, this.nodeOf(object.owner).actor, obstacle, environment.physics),
    );
  }

  private addCharacter(
    { npc, position }: ObjectData,
    body: BodyData,
    labels: ActorOptions,
    given: Given | undefined,
  ): Actor {
    const { world } = this;
    const isOther = hasOtherPhysics(body, world.space);
    const options = { ...labels, ...bodyOptionsOf(body, position, world.space) };
    if (!npc && !isOther) return world.addActor(options);
    if (!npc || !given)
      return this.rest(
        new SceneObject(this.label({ ...labels, tag: undefined, team: undefined }), world.space),
      );
    const { type, agent, ...overrides } = given;
    const animator = npc.components.includes("Animator");
    const actor = world.spawn(type, {
      ...options,
      animator,
      ...overrides,
      agent: { ...npc.agent, ...agent },
    });
    // An agent may have a kinematic Rigidbody too, which its type may need.
    if (npc.components.includes("Rigidbody") && !isOther) actor.parts |= Parts.Rigidbody;
    if (isOther) actor.parts |= Parts.OtherPhysics;
    return actor;
  }

  /** A map shows the markers, so only what a script may look for is one. */
  private addPlain(
    { tag, team, path, position }: ObjectData,
    options: ActorOptions,
    hasFixture: boolean,
  ): Actor {
    const isOfInterest = tag !== "Untagged" || team || this.scene.targets.has(path);
    if (isOfInterest && !hasFixture) return this.world.addMarker(position, options);
    return this.rest(new SceneObject(this.label(options), this.world.space));
  }

  private addSolid2d({ kind, outline, oneWay }: Collider2D, labels: ActorOptions): Actor {
    const { environment } = this;
    const { space } = environment;
    const solid = new Solid2D(
      kind,
      outline,
      { ...this.label(labels), oneWay: oneWay && space.hasHeight },
      space,
    );
    return this.rest(environment.place(solid, true));
  }

  private addLinks(links: readonly SceneLinkData[], labels: ActorOptions): Actor[] {
    const { world } = this;
    // A scene may hold links of another space too, and a world refuses one that has no length in its own.
    const usable = links.filter(
      ({ from, to }) => !isSideView(world.space) && world.space.distance(from, to) > 0,
    );
    return usable.map((link) =>
      this.rest(world.addLink({ ...labels, ...link, cost: Math.max(1, link.cost) })),
    );
  }

  private addObstacle(data: ObjectData, name: string): Obstacle | undefined {
    if (!data.obstacle) return undefined;
    const { environment } = this;
    const block = obstacleBlockOf(data.obstacle, data, environment.space);
    return this.rest(
      environment.place(new Obstacle(block, this.label({ name: `${name} obstacle` }), environment.space)),
    );
  }

  private rest<T extends Actor>(actor: T): T {
    const { host } = this.environment;
    host.actors.delete(actor);
    host.resting.add(actor);
    return actor;
  }

  /** They go to the script as Unity's would, so a former name works, and a stale one is only a warning. */
  private setParams(npc: NpcActor, data: ObjectData, actorAt: (path: string) => Actor): void {
    const fromTest = { ...npc.params };
    const stored = readParams(data, actorAt);
    checkSendable(stored);
    // Of two names for one param, the later wins.
    for (const name of Object.keys(fromTest)) {
      delete npc.params[name];
      delete stored[name];
    }
    Object.assign(npc.params, stored, fromTest);
  }
}
