import { nearestName } from "../../machine/suggest.js";
import { Quaternion } from "../../math/quaternion.js";
import { Vector3 } from "../../math/vector3.js";
import type { NpcType } from "../../npc/definition/define.js";
import type { AnyShape } from "../../npc/definition/parts.js";
import { Parts } from "../../wire/codes.js";
import { type Actor, type ActorOptions, checkSendable } from "../host/actor.js";
import { NpcActor } from "../host/npc-actor.js";
import { type NpcOptions, needsOf } from "../host/npc-options.js";
import type { WorldEnvironment } from "../world/environment.js";
import { Scenery } from "../world/scenery.js";
import type { World } from "../world/world.js";
import { inSceneFile, readScene } from "./file.js";
import { Fixture, Obstacle } from "./fixture.js";
import { lookUp, type ObjectData, type SceneLinkData } from "./format.js";
import { HierarchyNode } from "./hierarchy.js";
import { readParams } from "./params.js";
import type { PreparedObject, PreparedScene } from "./prepared.js";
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
      environment.checkCanUseScene();
      host.tagsAndLayers.adopt(this.layerNames(), scene.data.tags);
      environment.useBakedNavmesh(scene.navmesh);
      for (const object of scene.objects.values())
        this.add(object, object.data.npc && given.get(object.data.npc.type));
      for (const link of scene.data.navmesh?.links ?? []) this.addLink(link, { name: "Baked link" });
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

  private add(object: PreparedObject, given: Given | undefined): void {
    const { environment } = this;
    const { data, parent, colliders } = object;
    const { tag, team, position, rotation } = data;
    const layer = this.scene.data.layers[data.layer] || `Layer ${data.layer}`;
    const labels = { name: object.segment.name, tag, layer, team };
    const links = data.links.map((link) => this.addLink(link, labels));
    const hasFixture = colliders.length > 0 || data.obstacle !== undefined;
    // A script knows a link by its object, so where it can, the link is that object.
    const isLink = links.length > 0 && !(hasFixture || data.body || data.place);
    const options = { ...labels, position, yaw: rotation.yaw };
    const actor = isLink ? (links.shift() as Actor) : this.createActor(data, options, given);
    const node = new HierarchyNode(actor, parent && this.nodeOf(parent), data.active);
    this.nodes.set(object, node);

    const place = data.body && data.place && this.addPlace(data, options);
    const obstacle = this.addObstacle(data, labels.name);
    for (const part of [...links, place, obstacle]) if (part) new HierarchyNode(part, node);
    if (!hasFixture || data.body) return;
    environment.fixtures.push(
      new Fixture(object, actor, this.nodeOf(object.owner).actor, obstacle, environment.physics),
    );
  }

  private createActor(data: ObjectData, options: ActorOptions, given: Given | undefined): Actor {
    const { world } = this;
    const { body, npc } = data;
    if (body && (given || !npc)) {
      const { kind, feet, radius, height, gravity } = body;
      const all = {
        ...options,
        position: feet,
        body: kind,
        radius,
        height,
        ...(gravity !== undefined && { gravity }),
      };
      if (!npc || !given) return world.addActor(all);
      const { type, agent, ...overrides } = given;
      const animator = npc.components.includes("Animator");
      const actor = world.spawn(type, { ...all, animator, ...overrides, agent: { ...npc.agent, ...agent } });
      // An agent may have a kinematic Rigidbody too, which its type may need.
      for (const name of npc.components) if (name !== "Animator") actor.parts |= Parts[name];
      return actor;
    }
    if (data.place && !body) return this.addPlace(data, options);
    const isOfInterest = data.tag !== "Untagged" || data.team || this.scene.targets.has(data.path);
    if (isOfInterest && data.colliders.length === 0 && !body) return world.addMarker(data.position, options);
    const actor = new SceneObject(
      this.label(body ? { ...options, tag: undefined, team: undefined } : options),
    );
    return this.rest(actor);
  }

  private addPlace({ place, position, rotation }: ObjectData, options: ActorOptions): Actor {
    const { kind, slots } = place as NonNullable<ObjectData["place"]>;
    const { yaw } = rotation;
    const toLocal = Quaternion.euler(0, -yaw, 0);
    return this.world.addPlace(kind, {
      ...options,
      slots: slots.map((slot) => ({
        position: toLocal.rotate(slot.position.minus(position)),
        yaw: slot.rotation.yaw - yaw,
      })),
    });
  }

  private addLink(link: SceneLinkData, labels: ActorOptions): Actor {
    return this.rest(this.world.addLink({ ...labels, ...link, cost: Math.max(1, link.cost) }));
  }

  private addObstacle({ obstacle, rotation }: ObjectData, name: string): Obstacle | undefined {
    if (!obstacle) return undefined;
    const { center, size } = obstacle;
    const block = {
      position: center.clone().addScaled(Vector3.down, size.y / 2),
      size,
      yaw: rotation.yaw,
      rise: 0,
    };
    return this.rest(this.environment.place(new Obstacle(block, this.label({ name: `${name} obstacle` }))));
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
