import type { Json } from "../../machine/control.js";
import { READY } from "../../machine/machine.js";
import { Decoder } from "../../machine/snapshot/decoder.js";
import { type Changes, mergeOf } from "../../machine/snapshot/machines.js";
import { damaged } from "../../machine/snapshot/nodes.js";
import { NpcCore, NpcStatus, npcOf } from "../../npc/core.js";
import type { BlackboardData } from "../../npc/messages/blackboard.js";
import { Entity } from "../../npc/scene/entity.js";
import { hostClockOf } from "../../npc/scene/host-clock.js";
import { writeResolveQuery, writeRestored } from "../../wire/records.g.js";
import { describeFault } from "../fault.js";
import { applyParams, build } from "../lifecycle.js";
import type { Population } from "../population.js";
import { orDamaged, type SaveData, type SavedBoard, type SavedNpc } from "./format.js";
import { lostEntity } from "./lost-entities.js";
import { NpcRestore } from "./npc-restore.js";
import { IdRestore } from "./saved-ids.js";

export interface RestoreOptions {
  /** Takes a save of one NPC, whatever its id. */
  readonly only?: Entity;
  /** Puts bodies back where they were saved. */
  readonly place?: boolean;
  /** Is told of each decision that changed code made necessary, once. */
  readonly report: (message: string) => void;
}

/**
 * Brings saved NPCs back. A portable save replaces NPCs that are running, and a throw leaves them untouched.
 * Any other is for a new runtime whose NPCs have just spawned, and after a throw that runtime is of no use.
 */
export function restoreSnapshot(population: Population, data: SaveData, options: RestoreOptions): void {
  const { scene } = population;
  if (!data.portable && [...scene.npcs].some((npc) => npc.status === NpcStatus.Running)) {
    throw new Error("This save was made for a reload, so it cannot be loaded into a running game.");
  }
  const { present, missing, boards, ids, entities } = orDamaged(() =>
    new PreparedRestore(population, data, options).finish(),
  );

  ids.apply();
  for (const [index, team] of data.lastOwnTeams ?? []) entities[index].lastOwnTeam = team;
  if (data.scene && boards) {
    population.seeds.state = data.scene.seeds | 0;
    population.spawned = Math.max(data.portable ? population.spawned : 0, data.scene.spawned | 0);
    scene.blackboards.byName.clear();
    for (const board of boards) scene.blackboards.byName.set(board.blackboard.name, board);
  }
  if (data.clock !== undefined) hostClockOf(scene).set(data.clock);
  for (const { npc } of present) population.register(npc);
  const running = data.portable
    ? present.map(({ npc }) => npc)
    : [...scene.npcs].filter((npc) => npc.status !== NpcStatus.Halted);
  writeRestored(
    scene.link.out,
    running.map((npc) => npc.entity),
    missing,
  );
  for (const restore of present) {
    restore.replaceOld(
      data.entities[restore.saved.entity],
      options.place ?? false,
      options.only !== undefined,
    );
    // The NPC that was saved may be here too, and serials break ties between NPCs.
    if (!data.scene) restore.npc.serial = restore.serialBefore;
    restore.npc.grid.update(restore.npc);
  }
  for (const restore of present) restore.resume();
  // An NPC that had halted may halt again, as long as its machine is still there for the next reload to save.
  const failed = present.find(
    ({ npc, saved }) => npc.status === NpcStatus.Halted && !(saved.halted && npc.machine?.phase === READY),
  );
  if (data.portable || !failed) return;
  // The refusal is the whole reply.
  scene.link.out.finish();
  scene.link.out.forgetNames();
  throw faultOf(failed.npc);
}

const faultOf = (npc: NpcCore): Error => new Error(`${npc.type.name} ${npc.entity}${npc.haltReason}`);

/** The part of a restore that can fail, and changes nothing. */
class PreparedRestore {
  private readonly decoder: Decoder;
  /** One for each of the save's NPCs that the scene has. */
  private readonly restores: (NpcRestore | undefined)[];
  private readonly missing: string[] = [];
  private readonly entities: Entity[];
  private readonly ids: IdRestore;
  /** By the saved name of each type. */
  private readonly changes = new Map<string, Changes>();
  private readonly reported = new Set<string>();

  constructor(
    private readonly population: Population,
    private readonly data: SaveData,
    private readonly options: RestoreOptions,
  ) {
    if (options.only && data.npcs.length !== 1) {
      throw new Error(
        `The save holds ${data.npcs.length} NPCs, so it cannot be loaded into one. Load it into all.`,
      );
    }
    this.entities = data.entities.map((_, index) => this.findEntity(index));
    this.ids = new IdRestore(population.scene.entities, data, this.entities);
    const { shared, npcs } = this.ids.data;
    this.decoder = new Decoder(shared, (name) => this.outside(name));
    this.restores = npcs.map((saved) => this.prepareNpc(saved));
  }

  finish() {
    const boards = this.data.scene?.boards.flatMap((board) => this.prepareBoard(board));
    this.decoder.finish();
    const present = this.restores.filter((restore) => restore !== undefined);
    for (const restore of present) restore.check();
    if (new Set(present.map(({ npc }) => npc.entity)).size < present.length) throw damaged();
    return {
      present,
      missing: this.missing,
      ids: this.ids,
      entities: this.entities,
      boards: boards?.map((board) => board()),
    };
  }

  /** Returns what gives the board, once the decoder has finished. */
  private prepareBoard({ name, defaults, data }: SavedBoard): (() => BlackboardData)[] {
    const blackboard = this.population.scene.blackboards.find(name);
    const report = this.reporter("Blackboard");
    if (!blackboard) {
      report(`"${name}" is gone, so its data is dropped.`);
      return [];
    }
    const holders = data.map(([key, fields]) => {
      const holder = { [name]: blackboard.create() };
      this.decoder.add(holder, fields, mergeOf({ defaults, renamed: {}, report }, "board", ""));
      return [key, holder] as const;
    });
    return [() => ({ blackboard, data: new Map(holders.map(([key, holder]) => [key, holder[name]])) })];
  }

  private findEntity(index: number): Entity {
    const { scene } = this.population;
    const { only } = this.options;
    const saved = this.data.entities[index];
    const id = saved[0];
    if (only && index === this.data.npcs[0].entity) return only;
    if (typeof id === "string") writeResolveQuery(scene.link.request, id);
    const found = typeof id === "string" ? scene.link.answer() : scene.entities.find(id ?? 0);
    if (!(found instanceof Entity)) return lostEntity(scene, saved);
    if (found.knownAt === 0) found.knownPosition.set(saved[3], saved[4], saved[5]);
    return found;
  }

  private prepareNpc(saved: SavedNpc): NpcRestore | undefined {
    const { data, options, population } = this;
    // It is not missing, or the game would spawn it a second time.
    if (this.entities[saved.entity].isRemote && !options.only) return undefined;
    const old = npcOf(this.entities[saved.entity]);
    if (!old || old.type !== population.typeNamed(saved.type)) {
      const [id, name] = data.entities[saved.entity];
      const now = old ? `it is a ${old.type.name} now` : "the bundle has no such type, or it is no NPC";
      const problem = `"${name}" was saved as a ${saved.type}, but ${now}. If you renamed the type, declare that.`;
      if (options.only || (!data.portable && !saved.halted)) throw new Error(problem);
      if (old) options.report(problem);
      if (data.portable) this.missing.push(String(id));
      return undefined;
    }
    if (!data.portable && old.status === NpcStatus.Halted) throw faultOf(old);
    const npc = data.portable ? rebuild(old) : old;
    const known = this.changes.get(saved.type);
    const changes = known ?? {
      defaults: data.defaults[saved.type],
      renamed: npc.type.renamed,
      report: this.reporter(npc.type.name),
      cautious: data.portable,
    };
    this.changes.set(saved.type, changes);
    const restore = new NpcRestore(npc, data.portable ? old : undefined, saved, this.decoder, changes);
    if (!known) restore.machine.reportStates();
    return restore;
  }

  private outside([name, index]: Json[]): unknown {
    if (name !== "entity") return this.restores[index as number]?.outside(String(name));
    const entity = this.entities[index as number];
    if (!(entity instanceof Entity)) throw damaged();
    return entity;
  }

  private reporter(owner: string): (message: string) => void {
    return (message) => {
      const text = `${owner}: ${message}`;
      if (this.reported.size < this.reported.add(text).size) this.options.report(text);
    };
  }
}

/** A new NPC with the type, entity and params of one that is running, or has halted. */
function rebuild(old: NpcCore): NpcCore {
  if (!old.machine) throw faultOf(old);
  const npc = new NpcCore(old.scene, old.type, old.entity, old.components, old.serial, 0);
  npc.paramStore.setByGame = old.paramStore.setByGame;
  applyParams(npc);
  try {
    build(npc);
  } catch (error) {
    throw new Error(`${old.type.name} ${old.entity} cannot be built again: ${describeFault(error).cause}`);
  }
  return npc;
}
