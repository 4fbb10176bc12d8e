import { Random } from "../../math/random.js";
import { Vector3 } from "../../math/vector3.js";
import type { Shape } from "../../npc/definition/shape.js";
import type { ParamManifest } from "../../wire/manifest.js";
import type { Actor } from "../host/actor.js";
import { stepsIn } from "../host/clock.js";
import { NpcActor } from "../host/npc-actor.js";
import type { Triple } from "../host/point.js";
import type { World } from "../world/world.js";
import { Bot } from "./bots/bot.js";
import type { PlaytestSettings } from "./settings.js";
import { type BotMove, changesNothing, type GameMove, isBotMove, type Move, type Story } from "./story.js";

/** What a director needs of its run. */
export interface DirectorOwner {
  readonly world: World;
  readonly cast: unknown;
  readonly settings: PlaytestSettings;
  /** A save, a load or a reload has thrown. */
  onRefusal(error: unknown): void;
}

/** Makes a story's moves happen in a world. A move that cannot be made, as for an NPC that is disabled, is skipped. */
export class Director {
  /** The names in the story that no actor had when their move came. */
  readonly missing = new Set<string>();
  private readonly bots = new Map<Actor, Bot>();
  private readonly due: { readonly step: number; readonly action: () => void }[] = [];

  /** With `isControl`, the moves that should change nothing are left out, to compare with. */
  constructor(
    private readonly run: DirectorOwner,
    private readonly story: Story,
    private readonly isControl: boolean,
  ) {
    for (const move of story.moves)
      this.schedule(move.at, () => (isBotMove(move) ? this.playBot(move) : this.playGame(move)));
  }

  /** Call before each step. */
  playDueMoves(): void {
    while (this.due[0]?.step <= this.run.world.host.steps) this.due.shift()?.action();
  }

  private schedule(seconds: number, action: () => void): void {
    const step = stepsIn(seconds, this.run.world.host.dt);
    const later = this.due.findIndex((entry) => entry.step > step);
    this.due.splice(later < 0 ? this.due.length : later, 0, { step, action });
  }

  private playBot(move: Move & BotMove): void {
    const { world } = this.run;
    const player = this.find(move.player);
    if (!player) return;
    if (move.do === "vanish") this.disable(player, move.seconds);
    else if (move.do === "makeNoise") {
      if (player.active) world.noise(player, { range: move.range });
    } else {
      const bot = this.bots.get(player) ?? new Bot(world, player);
      this.bots.set(player, bot);
      player.enable();
      bot.begin(move, "npc" in move ? this.findNpc(move.npc) : undefined, this.story.seed);
    }
  }

  private playGame(move: Move & GameMove): void {
    const { world, cast, settings } = this.run;
    if ("npc" in move) {
      const npc = this.findNpc(move.npc);
      if (npc?.lifetime) this.playOnNpc(move, npc);
    } else if (move.do === "skipHours") world.clock.totalHours += move.hours;
    else if (move.do === "own") {
      const play = settings.moves?.[move.name];
      if (!play) this.missing.add(move.name);
      try {
        play?.(cast, world, new Random(move.seed));
      } catch (error) {
        throw new Error(`In the move "${move.name}": ${Object(error).message ?? error}`);
      }
    } else if (move.do === "rewind") {
      const save = this.attempt(() => world.save());
      if (save !== undefined)
        this.schedule(move.at + move.seconds, () => this.attempt(() => world.load(save)));
    } else if (this.isControl && changesNothing(move) && this.shouldChangeNothing(move)) {
      // After a load or a reload, an NPC with a think rate thinks at once. That is no bug, so the control does the same.
      for (const { skipped } of world.host.lifetimes) skipped?.wake();
    } else if (move.do === "saveAndLoad") this.attempt(() => world.load(world.save()));
    else this.attempt(() => world.reload([...world.host.link.runtime.population.types.values()]));
  }

  private playOnNpc(move: Extract<GameMove, { npc: string }>, npc: NpcActor): void {
    const { manifest, shape } = npc.type;
    if (move.do === "disable") this.disable(npc, move.seconds);
    else if (move.do === "failAction") npc.lifetime?.calls.failAll("Playtest");
    else if (move.do === "setInput") {
      const field = manifest.inputs.find(({ name }) => name === move.input);
      (npc as Actor).setInput(move.input, this.toValue(field, move.value));
    } else {
      const field = (shape as Shape).border.events.get(move.event)?.payload.manifest("");
      (npc as { send(event: string, payload: unknown): void }).send(
        move.event,
        this.toValue(field, move.payload),
      );
    }
  }

  /** A load starts a running action again, and starts a new NPC. Both it and a reload revive an NPC that has stopped. */
  private shouldChangeNothing(move: Move): boolean {
    return [...this.run.world.host.lifetimes].every(
      ({ halted, handle, npc }) =>
        !halted && (move.do === "reload" || (handle && !npc.history.script?.actionCalls?.length)),
    );
  }

  private attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      this.run.onRefusal(error);
      return undefined;
    }
  }

  private disable(actor: Actor, seconds: number): void {
    if (!actor.active) return;
    actor.disable();
    this.schedule(this.run.world.time + seconds, () => actor.destroyed || actor.enable());
  }

  /** A value as a story holds it, with actors and vectors in place of their names and numbers. */
  private toValue(field: ParamManifest | undefined, value: unknown): unknown {
    if (field === undefined) return value;
    if (field.fields) {
      const parts = field.fields.map((each) => [each.name, this.toValue(each, Object(value)[each.name])]);
      return Object.fromEntries(parts);
    }
    if (value === undefined || value === null) return field.default;
    if (field.kind === "entity") return this.find(String(value));
    if (field.kind === "vector")
      return Array.isArray(value) ? new Vector3(...(value as unknown as Triple)) : value;
    return field.item && Array.isArray(value) ? value.map((each) => this.toValue(field.item, each)) : value;
  }

  private findNpc(name: string): NpcActor | undefined {
    const actor = this.find(name);
    return actor instanceof NpcActor ? actor : undefined;
  }

  private find(name: string): Actor | undefined {
    for (const actor of this.run.world.host.actors) if (actor.name === name && !actor.destroyed) return actor;
    this.missing.add(name);
    return undefined;
  }
}
