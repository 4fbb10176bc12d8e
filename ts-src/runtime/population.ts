import { didYouMean } from "../machine/suggest.js";
import { Random } from "../math/random.js";
import type { NpcTrace } from "../npc/core.js";
import { NpcCore, npcOf } from "../npc/core.js";
import type { NpcType } from "../npc/definition/define.js";
import type { Values } from "../npc/definition/parts.js";
import type { Shape } from "../npc/definition/shape.js";
import type { Entity } from "../npc/scene/entity.js";
import type { Scene } from "../npc/scene.js";
import { writeHalt } from "../wire/records.g.js";
import { abandon, prepare, stop } from "./lifecycle.js";

/** The NPC types of a runtime, and the spawning and despawning of its NPCs. */
export class Population {
  readonly types = new Map<string, NpcType<Shape>>();
  /** Gives each NPC its seed. */
  readonly seeds = new Random();
  spawned = 0;
  tracer: ((npc: NpcCore, entry: NpcTrace) => void) | undefined = undefined;

  constructor(readonly scene: Scene) {
    scene.entities.teamOfType = (name) => this.typeNamed(name)?.team ?? "";
  }

  addType(type: NpcType): void {
    const known = this.types.get(type.name);
    if (known && known !== type) throw new Error(`Two NPC types are named "${type.name}". Rename one.`);
    this.types.set(type.name, type as NpcType<Shape>);
    this.scene.stateNames.types.add(type);
  }

  /** The type that has this name, or once had. */
  typeNamed(name: string): NpcType<Shape> | undefined {
    return this.types.get(name) ?? [...this.types.values()].find((type) => type.renamed.from?.includes(name));
  }

  setTracer(tracer: Population["tracer"]): void {
    this.tracer = tracer;
    for (const npc of this.scene.npcs) this.connectTrace(npc);
  }

  /** Returns the rest of the work, which runs users' code and so must wait until the frame has been read. */
  spawn(entity: Entity, typeName: string, components: number, params: Values): () => void {
    const { scene } = this;
    const type = this.typeNamed(typeName);
    if (!type) {
      const problem = typeName ? `the bundle has no NPC type "${typeName}".` : "it has no NPC type.";
      const advice = `${didYouMean(typeName, this.types.keys())} Types are those that the entry file exports.`;
      writeHalt(scene.link.out, entity.handle);
      return () => scene.log.error(entity, ` cannot start: ${problem}${advice}`);
    }
    const npc = new NpcCore(scene, type, entity, components, ++this.spawned, this.seeds.int(0, 2 ** 31));
    this.register(npc);
    npc.paramStore.setByGame = params;
    return () => prepare(npc);
  }

  despawn(entity: Entity): void {
    const npc = npcOf(entity);
    if (npc) stop(npc);
    this.remove(entity);
    entity.markGone();
  }

  /** Drops an NPC that goes on in another host. Its entity stays, so others keep what they know of it. */
  loseAuthority(entity: Entity): void {
    const npc = npcOf(entity);
    if (!npc) return;
    abandon(npc);
    entity.lastOwnTeam = npc.ownTeam;
    this.remove(entity);
  }

  /** Makes this the NPC of its entity, in place of any other. */
  register(npc: NpcCore): void {
    this.remove(npc.entity);
    npc.entity.npc = npc;
    npc.entity.lastOwnTeam = undefined;
    this.scene.npcs.add(npc);
    // Its team may be another now.
    this.scene.waiters.wakeFor(npc.entity);
    this.connectTrace(npc);
  }

  private remove(entity: Entity): void {
    const npc = npcOf(entity);
    if (!npc) return;
    npc.waiting?.end();
    this.scene.waiters.wakeFor(entity);
    this.scene.npcs.delete(npc);
    npc.grid.remove(npc);
    entity.npc = undefined;
  }

  private connectTrace(npc: NpcCore): void {
    const { tracer } = this;
    npc.trace = tracer && ((entry) => tracer(npc, entry));
  }
}
