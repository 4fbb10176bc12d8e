import type { NpcType } from "../../npc/definition/define.js";
import type { CommandRecord } from "../../wire/record-codec.js";
import type { Actor } from "./actor.js";
import type { CommandOf } from "./commands.js";
import type { Host } from "./host.js";
import type { NpcLifetime } from "./lifetime.js";
import type { NpcActor } from "./npc-actor.js";

/** How a test loads a save. */
export interface LoadOptions {
  /** Puts each NPC back where it was saved. Default true. */
  readonly moveBodies?: boolean;
}

/** A host's side of saving, loading and reloading. */
export class Saves {
  private readonly replaced = new WeakSet<NpcType>();
  /** The actors by name, during a load. */
  private named = new Map<string, Actor>();

  constructor(private readonly host: Host) {}

  /** The type that a reload has put in this type's place, if any. A scenario keeps spawning the old type objects. */
  current(type: NpcType): NpcType {
    const replacement = this.replaced.has(type) && this.host.link.runtime.population.typeNamed(type.name);
    return (replacement || type) as NpcType;
  }

  actorNamed(name: string): Actor | undefined {
    return this.named.get(name);
  }

  save(only?: NpcActor): string {
    return this.host.betweenFrames(() => {
      if (only?.hasAuthority === false)
        throw new Error(`${only.name} cannot be saved: ${only.whyNotRunning}.`);
      if (only && !only.lifetime?.handle) throw new Error(`${only.name} has not started. Take a step first.`);
      return this.requestSave(only?.lifetime, true);
    });
  }

  /** Returns the names of the saved NPCs that are not here. */
  load(save: string, only: NpcActor | undefined, { moveBodies = true }: LoadOptions = {}): string[] {
    const { host } = this;
    if (typeof save !== "string") throw new TypeError("load takes the text that save() returned.");
    return host.betweenFrames(() => {
      if (only && !only.lifetime) throw new Error(`${only.name} cannot be loaded: ${only.whyNotRunning}.`);
      const lifetimes = only?.lifetime ? [only.lifetime] : [...host.lifetimes];
      const before = lifetimes.map(({ npc }) => npc.states.join());
      host.entities.report(host.write);
      for (const lifetime of lifetimes) if (!lifetime.handle) host.writeSpawn(lifetime);
      for (const lifetime of lifetimes) host.ticks.endWait(lifetime);
      for (const { handle, npc } of lifetimes) host.write({ is: "Pose", npc: handle, ...npc.pose });
      this.named = new Map(
        [...host.resting, ...host.actors].filter((each) => !each.destroyed).map((each) => [each.name, each]),
      );
      host.write({ is: "Restore", npc: only?.lifetime?.handle ?? 0, place: moveBodies, save });
      const reply = host.link.exchange();
      this.named.clear();
      host.applyReply(reply, lifetimes);
      const { missing, npcs } = outcome(reply, "Restored");
      for (const { lifetime } of npcs as NpcActor[]) if (lifetime) lifetime.skipped = undefined;
      addStateChanges(lifetimes, before, "load");
      return missing as string[];
    });
  }

  reload(types: readonly NpcType[]): void {
    const { host } = this;
    if (!Array.isArray(types)) throw new TypeError("reload takes a list of NPC types, such as [guard].");
    host.betweenFrames(() => {
      const save = this.requestSave(undefined, false);
      const lifetimes = this.spawned();
      const before = lifetimes.map(({ npc }) => npc.states.join());
      const old = host.link;
      const reply = this.tryReload(types, lifetimes, save);
      for (const type of old.runtime.population.types.values()) this.replaced.add(type);
      for (const actor of host.actors) {
        if ("history" in actor) (actor as NpcActor).type = this.current((actor as NpcActor).type);
      }
      host.applyReply(reply, lifetimes);
      addStateChanges(lifetimes, before, "reload");
    });
  }

  /** Restores the save into the new code, and returns its replies without applying them. */
  private tryReload(
    types: readonly NpcType[],
    lifetimes: readonly NpcLifetime<NpcActor>[],
    save: string,
  ): CommandRecord[] {
    const { host } = this;
    const old = host.link;
    host.link = host.connect(types, old.runtime);
    host.reloadPending = true;
    try {
      const welcome = host.sendHello();
      this.resync(lifetimes);
      for (const { handle, npc } of lifetimes) {
        host.write({ is: "Spawn", npc: handle, type: npc.type.name, parts: npc.parts, params: npc.params });
      }
      host.write({ is: "Restore", npc: 0, place: false, save });
      const reply = host.link.exchange();
      outcome(reply, "Restored");
      return [...welcome, ...reply];
    } catch (error) {
      host.link = old;
      this.resync(lifetimes);
      host.applyReply(old.exchange());
      throw error;
    } finally {
      host.reloadPending = false;
    }
  }

  private resync(lifetimes: readonly NpcLifetime<NpcActor>[]): void {
    this.host.link.resync();
    this.host.entities.resync();
    for (const lifetime of lifetimes) lifetime.sensors.clear();
  }

  private requestSave(only: NpcLifetime<NpcActor> | undefined, portable: boolean): string {
    const { host } = this;
    host.entities.report(host.write);
    for (const lifetime of only ? [only] : this.spawned()) {
      const pose = portable ? lifetime.npc.pose : lifetime.wait && lifetime.pose;
      host.ticks.endWait(lifetime);
      if (pose) host.write({ is: "Pose", npc: lifetime.handle, ...pose });
      if (portable && lifetime.skipped)
        host.write({ is: "Behind", npc: lifetime.handle, seconds: lifetime.skipped.elapsed });
      if (!lifetime.halted) host.writeQueued(lifetime);
    }
    host.write({ is: "Save", npc: only?.handle ?? 0, portable });
    const reply = host.link.exchange();
    host.applyReply(reply);
    return outcome(reply, "Saved").save;
  }

  private spawned(): NpcLifetime<NpcActor>[] {
    return [...this.host.lifetimes].filter((lifetime) => lifetime.handle);
  }
}

function outcome<Name extends "Saved" | "Restored">(reply: CommandRecord[], wanted: Name): CommandOf<Name> {
  for (const command of reply) if (command.is === "Refused") throw new Error(command.message);
  return reply.find((command) => command.is === wanted) as CommandOf<Name>;
}

function addStateChanges(
  lifetimes: readonly NpcLifetime<NpcActor>[],
  before: readonly string[],
  cause: string,
): void {
  lifetimes.forEach(({ npc }, i) => {
    if (before[i] && before[i] !== npc.states.join())
      npc.history.timeline.add("transition", cause, [...npc.states]);
  });
}
