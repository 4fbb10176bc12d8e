import { basename } from "node:path";
import { didYouMean } from "../../machine/suggest.js";
import type { NpcType } from "../../npc/definition/define.js";
import type { AnyShape } from "../../npc/definition/parts.js";
import type { Actor } from "../host/actor.js";
import type { Host } from "../host/host.js";
import { NpcActor } from "../host/npc-actor.js";
import { matcher, type Named } from "./paths.js";

const MAX_PATHS_LISTED = 6;

/** The objects of a Unity scene that `world.addScene` has loaded. Inactive ones are found too. */
export class LoadedScene {
  /** @internal */
  constructor(
    private readonly file: string,
    private readonly actors: ReadonlyMap<Named, Actor>,
    private readonly host: Host,
  ) {}

  /** Every NPC, in the order of the hierarchy. */
  get npcs(): NpcActor[] {
    return [...this.actors.values()].filter((actor) => actor instanceof NpcActor);
  }

  /** The one object that is tagged Player. Throws if there is none, or several. */
  get player(): Actor {
    const players = this.objects(({ tag }) => tag === "Player");
    if (players.length === 0) throw new Error(`No object in ${basename(this.file)} is tagged Player.`);
    return this.only(players, "are tagged Player");
  }

  /** The object that has this name, or whose path ends so, as in "Gate/Door". Throws if there is none, or several. */
  find(name: string): Actor {
    const matches = matcher(name);
    const found = this.objects((_, object) => matches(object));
    if (found.length > 0) return this.only(found, `match "${name}"`);
    const known = [...this.actors.keys()].map(({ path, segment }) =>
      name.includes("/") ? path : segment.name,
    );
    throw new Error(`${basename(this.file)} has no object "${name}".${didYouMean(name, new Set(known))}`);
  }

  /** Every object that `find` would choose from, in the order of the hierarchy. */
  findAll(name: string): Actor[] {
    const matches = matcher(name);
    return this.objects((_, object) => matches(object)).map((object) => this.actorOf(object));
  }

  /** Every object that has this tag, in the order of the hierarchy. */
  tagged(tag: string): Actor[] {
    this.host.tagsAndLayers.checkTag(tag);
    return this.objects((actor) => actor.tag === tag).map((object) => this.actorOf(object));
  }

  /** Like `find`, for an NPC. With its type, its events, params and memory are typed too. */
  npc<S extends AnyShape = AnyShape>(name: string, type?: NpcType<S>): NpcActor<S> {
    const matches = matcher(name);
    const npcs = this.objects((actor, object) => actor instanceof NpcActor && matches(object));
    const npc = npcs.length > 0 ? this.only(npcs, `match "${name}"`) : this.find(name);
    if (!(npc instanceof NpcActor)) throw new Error(`"${name}" is not an NPC, or its type was left out.`);
    if (type && npc.type.name !== type.name)
      throw new Error(`"${name}" has the type ${npc.type.name}, not ${type.name}.`);
    return npc;
  }

  /** @internal Without this, a failed assertion prints the whole world. */
  toJSON(): unknown {
    return { scene: this.file };
  }

  private objects(test: (actor: Actor, object: Named) => boolean): Named[] {
    return [...this.actors].filter(([object, actor]) => test(actor, object)).map(([object]) => object);
  }

  private only(found: readonly Named[], how: string): Actor {
    if (found.length === 1) return this.actorOf(found[0]);
    const paths = found.slice(0, MAX_PATHS_LISTED).map((object) => `"${this.uniquePath(object)}"`);
    const more = found.length > paths.length ? ", and more" : "";
    throw new Error(
      `${found.length} objects in ${basename(this.file)} ${how}. Find one by its path: ${paths.join(", ")}${more}.`,
    );
  }

  /** The file leaves out the number of the first sibling of a name, which as a query would match them all. */
  private uniquePath({ path, parent }: Named): string {
    const hasTwin = [...this.actors.keys()].some((other) => other.path === `${path}[1]`);
    return `${parent ? this.uniquePath(parent) : ""}/${path.slice(path.lastIndexOf("/") + 1)}${hasTwin ? "[0]" : ""}`;
  }

  /** From now on the test may move it, so steps no longer pass over it. */
  private actorOf(object: Named): Actor {
    const actor = this.actors.get(object) as Actor;
    if (!actor.destroyed) this.host.actors.add(actor);
    return actor;
  }
}
