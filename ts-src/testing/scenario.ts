import { setImmediate } from "node:timers/promises";
import type { Actor } from "./host/actor.js";
import { stepsIn } from "./host/clock.js";
import { NpcActor } from "./host/npc-actor.js";
import { positive, rounded, type Triple, toTriple } from "./host/point.js";
import type { LogEntry, TimelineEntry } from "./host/timeline.js";
import { checkSettings, type PlaytestSettings } from "./playtest/settings.js";
import { RecordingStream } from "./replay/stream.js";
import { Capsule } from "./world/bodies.js";
import type { WorldOptions } from "./world/environment.js";
import type { Level } from "./world/level.js";
import { Scenery } from "./world/scenery.js";
import { createWorld, type World } from "./world/world.js";

/** A scripted scene to run in the headless world: the default export of a *.scenario.ts file. */
export interface Scenario<Cast = unknown> extends Omit<WorldOptions, "errors"> {
  /** What reports and the studio call it. */
  readonly name: string;
  /** How much game time it lasts. */
  readonly seconds: number;
  /** Builds the level, spawns the actors, and plans what happens with `world.at`. It may be async. A playtest's rules and moves get its result. */
  setup(world: World): Cast | Promise<Cast>;
  /** Narrows what `puerfsm playtest` does with it, or adds moves and rules. */
  readonly playtest?: PlaytestSettings<NoInfer<Cast>>;
}

/** Where an actor was at one moment. */
export interface TrackPoint {
  /** In seconds of game time. */
  readonly time: number;
  /** Where its pivot was. */
  readonly position: Triple;
  /** Its heading in degrees: 90 faces +X, and 0 faces +Z, or in top-down +Y. */
  readonly yaw: number;
  /** False in the point at which it was disabled or destroyed. */
  readonly active: boolean;
}

/** One actor's part in a run. */
export interface ActorRun {
  /** No two are the same. */
  readonly name: string;
  /** An NPC, another object that has a body, or a point without one. */
  readonly kind: "npc" | "actor" | "marker";
  /** An NPC's type. */
  readonly type?: string;
  /** Its tag, such as "Player". */
  readonly tag: string;
  /** Where it was over time, oldest first. `sampleEvery` sets how close the points are. */
  readonly track: readonly TrackPoint[];
  /** An NPC's active leaves, from each time until the next. */
  readonly states: readonly { readonly time: number; readonly states: readonly string[] }[];
}

/** All that happened in a scenario, as plain data that survives JSON. */
export interface ScenarioRun {
  /** The scenario's name. */
  readonly name: string;
  /** How much game time it lasted. */
  readonly seconds: number;
  /** The seed of its random numbers. The same seed gives the same run. */
  readonly seed: number;
  /** As it was after the first step. */
  readonly level: Level;
  /** Each NPC, actor and marker, with where it went. */
  readonly actors: readonly ActorRun[];
  /** What happened to all NPCs, oldest first. */
  readonly timeline: readonly TimelineEntry[];
  /** Script errors are here too: they do not end a run. */
  readonly logs: readonly LogEntry[];
}

/** What `runScenario` takes, beside the scenario. */
export interface RunOptions {
  /** Called about a hundred times, with the part that is done, up to 1. */
  readonly onProgress?: (fraction: number) => void;
  /** Seconds between the points of a track. Default 0.1, or more if that would make over 10,000. */
  readonly sampleEvery?: number;
  /** A file to write the whole run to, for `openReplay`. */
  readonly record?: string;
}

/** Checks a scenario and returns it. */
export function defineScenario<Cast>(scenario: Scenario<Cast>): Scenario<Cast> {
  if (typeof scenario?.name !== "string" || typeof scenario.setup !== "function") {
    throw new TypeError("A scenario is defineScenario({ name, seconds, setup(world) { … } }).");
  }
  stepsIn(positive(scenario.seconds, `The seconds of scenario "${scenario.name}"`), 1);
  checkSettings(scenario.playtest);
  return scenario;
}

/** Runs a scenario in a world of its own. */
export async function runScenario(scenario: Scenario, options: RunOptions = {}): Promise<ScenarioRun> {
  const { name, seconds, seed = 1 } = defineScenario(scenario);
  const { onProgress, sampleEvery = Math.max(0.1, seconds / 10_000) } = options;
  const world = await createWorld({ ...scenario, seed, errors: "collect" });
  let recording: RecordingStream | undefined;
  try {
    recording = options.record === undefined ? undefined : new RecordingStream(options.record);
    if (recording) world.host.use(recording.plugin);
    await scenario.setup(world);
    const { host } = world;
    const steps = Math.max(1, stepsIn(seconds, host.dt));
    const stride = Math.max(1, stepsIn(positive(sampleEvery, "sampleEvery"), host.dt));
    const tracks = new Map<Actor, TrackPoint[]>();
    let level: Level | undefined;
    sample(world, tracks);
    for (let step = 1; step <= steps; step++) {
      world.step();
      // As in Unity, what an async hook awaits can go on between two steps.
      if (host.link.hasAsyncHooks) await setImmediate();
      level ??= world.level();
      if (step % stride === 0 || step === steps) sample(world, tracks);
      if (step % Math.ceil(steps / 100) === 0 || step === steps) onProgress?.(step / steps);
    }
    const actors = [...tracks].map(([actor, track]) => describeActor(actor, track));
    // Copied now, because disposing of the world despawns its NPCs.
    return {
      name,
      seconds,
      seed,
      level: level as Level,
      actors,
      timeline: [...world.timeline],
      logs: [...world.logs],
    };
  } finally {
    recording?.close();
    world.dispose();
  }
}

function sample({ host, time }: World, tracks: Map<Actor, TrackPoint[]>): void {
  for (const actor of host.actors)
    if (!(actor instanceof Scenery || tracks.has(actor))) tracks.set(actor, []);
  for (const [{ pose, yaw, active }, track] of tracks) {
    if (active || track.at(-1)?.active)
      track.push({ time, position: toTriple(pose.position), yaw: rounded(yaw), active });
  }
}

function describeActor(actor: Actor, track: TrackPoint[]): ActorRun {
  const { name, tag } = actor;
  if (!(actor instanceof NpcActor)) {
    return { name, kind: actor.motor instanceof Capsule ? "actor" : "marker", tag, track, states: [] };
  }
  const changes = actor.history.timeline.entries.filter(({ kind }) =>
    /^(spawn|transition|despawn)$/.test(kind),
  );
  const states = changes.map(({ time, states = [] }) => ({ time, states }));
  return { name, kind: "npc", type: actor.type.name, tag, track, states };
}
