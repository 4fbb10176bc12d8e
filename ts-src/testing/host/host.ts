import type { NpcType } from "../../npc/definition/define.js";
import type { Space } from "../../npc/space/space.js";
import type { Plugin } from "../../runtime/plugin.js";
import type { Runtime } from "../../runtime/runtime.js";
import { LogLevel, Phase, WIRE_VERSION } from "../../wire/codes.js";
import type { CommandRecord, InputRecord } from "../../wire/record-codec.js";
import type { StubbedCall } from "./actions.js";
import { Actor, positionOf } from "./actor.js";
import { apply } from "./apply.js";
import { type CommandIn, isInGroup } from "./commands.js";
import { Entities, type Write } from "./entities.js";
import type { Environment } from "./environment.js";
import { type ClockOptions, TestClock } from "./game-clock.js";
import { NpcLifetime } from "./lifetime.js";
import { Link } from "./link.js";
import type { NpcActor } from "./npc-actor.js";
import { Places } from "./places.js";
import { type Point, positive, toVector } from "./point.js";
import { Saves } from "./saves.js";
import { answer } from "./sensing.js";
import { TagsAndLayers } from "./tags-and-layers.js";
import { Ticks } from "./ticks.js";
import { type LogEntry, Timeline, toPlainData } from "./timeline.js";

const LOG_LEVELS = {
  [LogLevel.Info]: "info",
  [LogLevel.Warning]: "warning",
  [LogLevel.Error]: "error",
} as const;

/** @internal Makes a plugin for a runtime. `previous` is the one that it replaces, if its reload succeeds. */
export type MakePlugin = (runtime: Runtime, previous: Runtime | undefined) => Plugin;

/** What the world and a mock can both be given. */
export interface HostOptions {
  /** Seeds every NPC's random numbers. Default 1. */
  readonly seed?: number;
  /** Seconds per step. Default 0.02, Unity's fixed step. */
  readonly dt?: number;
  /** By default a script error makes the step throw. "collect" only adds it to `logs`. */
  readonly errors?: "throw" | "collect";
  /** The project's own layers, numbered from 6. Without this, any name is a layer. */
  readonly layers?: readonly string[];
  /** The project's own tags. Without this, any name is a tag. */
  readonly tags?: readonly string[];
  /** How the game clock starts. Default: 8:00 on day 0, with a game minute to each second. */
  readonly clock?: ClockOptions;
  /** @internal Like `use`, but in time for the first `Hello`. */
  readonly plugins?: readonly MakePlugin[];
}

/** A noise that a test makes. */
export interface NoiseOptions {
  /** How far it carries, in metres. Default 10. */
  readonly range?: number;
  /** Default 1. */
  readonly loudness?: number;
  /** Who made it. By default, nobody. */
  readonly source?: Actor;
  /** A word of your own, such as "shout". Default "". */
  readonly kind?: string;
}

/**
 * The headless host of the world and the mock. A tick gathers inputs, runs the scripts, applies commands and
 * delivers events.
 */
export class Host {
  readonly dt: number;
  readonly tagsAndLayers: TagsAndLayers;
  readonly clock: TestClock;
  readonly places: Places = new Places(this);
  readonly entities = new Entities();
  readonly actors = new Set<Actor>();
  /** A scene's many objects that do nothing in a step. One joins `actors` too, once a test or a script has it. */
  readonly resting = new Set<Actor>();
  readonly timeline = new Timeline(() => this.time, toPlainData);
  readonly logs: LogEntry[] = [];
  /** The types whose likely mistakes have been logged. */
  readonly checkedTypes = new Set<NpcType>();
  readonly saves = new Saves(this);
  readonly ticks: Ticks = new Ticks(this);
  /** The lifetime of each enabled NPC, oldest first. */
  readonly lifetimes = new Set<NpcLifetime<NpcActor>>();
  link: Link;
  /** True while a reload may still be refused. What the new code does meanwhile is kept out of the NPCs' histories. */
  reloadPending = false;
  readonly write: Write = (record) => this.link.write(record);
  /** Runs at the start of each step, as the game's own scripts do. */
  onStep: (() => void) | undefined;
  steps = 0;
  closed = false;
  private readonly byHandle = new Map<number, NpcLifetime<NpcActor>>();
  private despawning: NpcLifetime<NpcActor>[] = [];
  private noises: (InputRecord & { is: "Noise" } & { sourceActor: Actor | undefined })[] = [];
  private faults: unknown[] = [];
  private busy = false;
  private readonly plugins: MakePlugin[] = [];
  private readonly listeners = new Set<(command: CommandRecord) => void>();
  private readonly posted: InputRecord[] = [];
  private atEnd: (() => void) | undefined;

  constructor(
    readonly environment: Environment,
    private readonly options: HostOptions,
    readonly space: Space,
  ) {
    this.dt = positive(options.dt ?? 0.02, "dt");
    this.tagsAndLayers = new TagsAndLayers(options.layers, options.tags);
    this.clock = new TestClock(options.clock);
    this.plugins.push(...(options.plugins ?? []));
    this.link = this.connect([], undefined);
    this.run(() => this.applyReply(this.sendHello()));
  }

  get time(): number {
    return Math.round(this.steps * this.dt * 1e9) / 1e9;
  }

  /** During a step, the time at which it ends. */
  get endOfStep(): number {
    return Math.round((this.steps + 1) * this.dt * 1e9) / 1e9;
  }

  /** @internal Attaches a plugin to the present runtime, and to each that a reload brings, before its `Hello`. */
  use(make: MakePlugin): void {
    this.plugins.push(make);
    this.link.attach(make(this.link.runtime, undefined));
  }

  /** The listener sees each command before it is applied. Returns a function that unsubscribes. */
  onCommand(listener: (command: CommandRecord) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** Sends one record in a frame without `Step`: at once, or when the running step is over. */
  post(record: InputRecord): void {
    this.checkOpen();
    this.posted.push(record);
    if (!this.busy) this.run(() => {});
  }

  /** A new runtime with every plugin attached. */
  connect(types: readonly NpcType[], previous: Runtime | undefined): Link {
    const link = new Link(types, {
      handleOf: (actor) => this.handleOf(actor),
      actorOf: (handle) => this.entities.actorOf(handle),
      answer: (query) => answer(this, query),
      beforeFinish: () => this.entities.describe(this.write),
      recordTrace: (npc, entry) => {
        if (!this.reloadPending) this.byHandle.get(npc.entity.handle)?.npc.history.recordTrace(npc, entry);
      },
    });
    for (const make of this.plugins) link.attach(make(link.runtime, previous));
    return link;
  }

  sendHello(): CommandRecord[] {
    this.write({ is: "Hello", wire: WIRE_VERSION, seed: this.options.seed ?? 1 });
    return this.link.exchange();
  }

  /**
   * Runs work that sends its own frames, such as a save. It may be called from the test, or from `onStep` and
   * `world.at`.
   */
  betweenFrames<T>(work: () => T): T {
    this.checkOpen();
    if (this.link.running) throw new Error("A query's answer cannot save, load or reload. Use world.at.");
    let result: T | undefined;
    const whole = (): void => {
      this.despawn();
      result = work();
    };
    if (this.busy) whole();
    else this.run(whole);
    return result as T;
  }

  add(actor: Actor): void {
    actor.enterSpace(this.space);
    this.actors.add(actor);
  }

  /** Also adds the actor to this host, since a param or a payload may be the first to name it. */
  handleOf(actor: Actor): number {
    if (!actor.destroyed) this.add(actor);
    return this.entities.handleOf(actor);
  }

  begin(npc: NpcActor): NpcLifetime<NpcActor> {
    const lifetime = new NpcLifetime(npc);
    this.lifetimes.add(lifetime);
    return lifetime;
  }

  end(lifetime: NpcLifetime<NpcActor>): void {
    this.lifetimes.delete(lifetime);
    lifetime.calls.cancelAll();
    if (!lifetime.handle) return;
    if (!lifetime.lostAuthority) this.entities.retire(lifetime.npc);
    this.despawning.push(lifetime);
    if (!this.busy) this.run(() => {});
  }

  noise(at: Actor | Point, { range = 10, loudness = 1, source, kind = "" }: NoiseOptions = {}): void {
    const position =
      at instanceof Actor ? positionOf(at, this.space) : toVector(at, "A noise's position", this.space);
    const sourceActor = source ?? (at instanceof Actor ? at : undefined);
    positive(range, "A noise's range");
    this.noises.push({ is: "Noise", position, range, loudness, source: 0, kind, sourceActor });
  }

  log(level: LogEntry["level"], message: string, npc?: Actor): void {
    this.logs.push({ time: this.timeline.latest, level, ...(npc && { npc: npc.name }), message });
    if (level !== "error" || this.options.errors === "collect") return;
    this.faults.push(new Error(`At ${this.time} s: ${message}`));
  }

  /** Runs the game's code. If it throws, the step still finishes first. */
  runGameCode(handler: () => void): void {
    try {
      handler();
    } catch (error) {
      this.faults.push(error);
    }
  }

  checkOpen(): void {
    if (this.closed) throw new Error("This world has been disposed. Make a new one with createWorld().");
  }

  step(): void {
    this.checkOpen();
    if (this.busy) throw new Error("A step cannot be taken from inside a step. Step from the test itself.");
    this.run(() => {
      const { dt } = this;
      if (this.onStep) this.runGameCode(this.onStep);
      for (const actor of this.actors)
        if (actor.active && actor.scripted) this.runGameCode(() => actor.act(dt));
      this.tick(Phase.FixedUpdate);
      this.tick(Phase.Update);
      this.despawn();
      for (const actor of this.actors) {
        if (actor.active) actor.advance(dt);
        else if (actor.destroyed) this.actors.delete(actor);
      }
      this.environment.simulate?.(dt);
      this.clock.advance(dt);
      this.steps++;
    });
  }

  /** Despawns every NPC and then frees the engine, at once or when the running step is over. */
  close(free: () => void): void {
    if (this.closed) return;
    this.closed = true;
    this.atEnd = () => {
      for (const lifetime of this.lifetimes) lifetime.npc.destroy();
      this.despawn();
      for (const actor of this.actors) actor.destroy();
      free();
    };
    if (!this.busy) this.run(() => {});
  }

  /** Does the work, then any despawns that it caused, and only then throws the first error. */
  private run(work: () => void): void {
    this.busy = true;
    this.faults = [];
    try {
      work();
      this.despawn();
      for (let record = this.posted.shift(); record; record = this.posted.shift()) {
        this.write(record);
        this.frame([]);
        this.despawn();
      }
      const { atEnd } = this;
      this.atEnd = undefined;
      atEnd?.();
    } finally {
      this.busy = false;
    }
    if (this.faults.length > 0) throw this.faults[0];
  }

  private despawn(): void {
    while (this.despawning.length > 0) this.frame([]);
  }

  private tick(phase: Phase): void {
    // An NPC that has its authority back spawns with the same handle.
    if (this.despawning.some(({ lostAuthority }) => lostAuthority)) this.despawn();
    const { due, anySkipped, anyWaiting } = this.ticks.advance(phase);
    if (due.length > 0 || anyWaiting || (anySkipped && this.noises.length > 0)) {
      this.write({ is: "Step", phase, dt: this.dt });
      for (const noise of this.noises)
        this.write({ ...noise, source: noise.sourceActor ? this.handleOf(noise.sourceActor) : 0 });
      this.noises = [];
      this.frame(due);
    } else if (this.lifetimes.size === 0) {
      this.noises = [];
    }
  }

  private frame(due: readonly NpcLifetime<NpcActor>[]): void {
    const { despawning, write } = this;
    this.despawning = [];
    for (const { lostAuthority, handle } of despawning)
      if (lostAuthority) write({ is: "LoseAuthority", npc: handle });
    this.entities.report(write);
    for (const lifetime of despawning) {
      if (lifetime.lostAuthority) continue;
      if (!lifetime.halted) {
        this.ticks.endWait(lifetime);
        write({ is: "Pose", npc: lifetime.handle, ...lifetime.npc.pose });
        this.writeQueued(lifetime);
      }
      write({ is: "Despawn", npc: lifetime.handle });
    }
    const spawning = due.filter((lifetime) => !lifetime.handle);
    for (const lifetime of spawning) this.writeSpawn(lifetime);
    this.ticks.write(due);
    const reply = this.link.exchange();
    this.ticks.endFrame();
    this.applyReply(reply, spawning, despawning);
  }

  writeSpawn(lifetime: NpcLifetime<NpcActor>): void {
    const { type, parts, params } = lifetime.npc;
    lifetime.handle = this.handleOf(lifetime.npc);
    lifetime.changedParams.clear();
    lifetime.npc.history.timeline.begin("spawn", type.name, []);
    this.byHandle.set(lifetime.handle, lifetime);
    this.write({ is: "Spawn", npc: lifetime.handle, type: type.name, parts, params });
  }

  writeQueued(lifetime: NpcLifetime<NpcActor>): void {
    const { npc, handle, changedParams, events } = lifetime;
    if (!lifetime.hasQueued) return;
    for (const name of changedParams) this.write({ is: "Param", npc: handle, name, value: npc.params[name] });
    for (const { name, payload } of events) this.write({ is: "Event", npc: handle, name, payload });
    lifetime.calls.writeAnswers(handle, this.write, npc.history.timeline);
    changedParams.clear();
    lifetime.events = [];
    lifetime.skipped?.wake();
  }

  /** Applies the script's reply to a frame. Each NPC in `spawning` has a new script object. */
  applyReply(
    reply: readonly CommandRecord[],
    spawning: readonly NpcLifetime<NpcActor>[] = [],
    despawning: readonly NpcLifetime<NpcActor>[] = [],
  ): void {
    for (const lifetime of spawning) lifetime.npc.history.setScript(this.link.runtime.npc(lifetime.handle));
    const notifications: [NpcActor, CommandIn<"notification" | "action">, StubbedCall?][] = [];
    for (const command of reply) {
      for (const listener of this.listeners) listener(command);
      const lifetime = "npc" in command ? this.byHandle.get(command.npc) : undefined;
      if (isInGroup(command, "bookkeeping")) this.applyBookkeeping(command, lifetime);
      else if (!lifetime) continue;
      else if (isInGroup(command, "notification")) notifications.push([lifetime.npc, command]);
      else if (lifetime.npc.lifetime !== lifetime) continue;
      else if (isInGroup(command, "action"))
        notifications.push([lifetime.npc, command, lifetime.calls.apply(command)]);
      else apply(lifetime, command);
    }
    this.timeline.finishEntries();
    for (const [npc, command] of notifications) npc.history.recordNotification(command);
    for (const lifetime of despawning) {
      lifetime.npc.history.timeline.add("despawn");
      this.byHandle.delete(lifetime.handle);
      if (!lifetime.lostAuthority) this.entities.release(lifetime.handle);
    }
    for (const [npc, command, call] of notifications) {
      if (call?.status === "running") this.runGameCode(() => npc.runStub(call));
      if (!isInGroup(command, "notification")) continue;
      for (const handler of npc.handlersOf(command)) this.runGameCode(handler);
    }
  }

  private applyBookkeeping(
    command: CommandIn<"bookkeeping">,
    lifetime: NpcLifetime<NpcActor> | undefined,
  ): void {
    switch (command.is) {
      case "Watch":
        this.entities.watch(command.entity, command.detail);
        break;
      case "Log":
        this.log(LOG_LEVELS[command.level as LogLevel], command.message, lifetime?.npc);
        break;
      case "Restored":
        for (const npc of command.npcs as NpcActor[]) npc.lifetime?.resume();
        break;
      case "ReportPoses":
        this.ticks.poseSpacing = command.metres;
        break;
      case "SetClock":
        this.clock.seconds = command.seconds as number;
        break;
      case "Welcome":
      case "Saved":
      case "Shared":
      case "Refused":
      case "Recording":
      case "Studio":
        // The code that asked for these reads them from the reply, or through `onCommand`.
        break;
      default:
        command satisfies never;
    }
  }
}
