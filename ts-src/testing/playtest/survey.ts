import { didYouMean } from "../../machine/suggest.js";
import type { Shape } from "../../npc/definition/shape.js";
import { hostClockOf } from "../../npc/scene/host-clock.js";
import type { ParamManifest } from "../../wire/manifest.js";
import { NpcActor } from "../host/npc-actor.js";
import type { Scenario } from "../scenario.js";
import type { World } from "../world/world.js";
import { play } from "./play.js";
import { findSpots, type Spots } from "./spots.js";

/** What a playtest can do to one NPC. */
export interface NpcFacts {
  readonly name: string;
  readonly inputs: readonly ParamManifest[];
  /** `isDeclared` is false if only TypeScript knows whether the event has a payload. */
  readonly events: readonly {
    readonly name: string;
    readonly isDeclared: boolean;
    readonly payload?: ParamManifest;
  }[];
  readonly hasActions: boolean;
}

/** What there is in a scenario for moves to refer to. */
export interface Survey {
  readonly players: readonly string[];
  readonly npcs: readonly NpcFacts[];
  readonly spots: Spots;
  readonly readsClock: boolean;
}

/** Plays the scenario as it is written, to learn who is in it. Throws if its settings name what it does not have. */
export async function survey(scenario: Scenario): Promise<Survey> {
  const { players: named, events, inputs = {} } = scenario.playtest ?? {};
  const players = new Set<string>();
  const names = new Set<string>();
  const npcs = new Map<string, NpcFacts>();
  let readsClock = false;
  const look = (world: World) => {
    for (const actor of world.host.actors) {
      names.add(actor.name);
      if (named ? named.includes(actor.name) : actor.tag === "Player" && !actor.isNpc)
        players.add(actor.name);
      if (actor instanceof NpcActor && !npcs.has(actor.name)) npcs.set(actor.name, factsOf(actor));
    }
  };
  const setup = async (world: World) => {
    const cast = await scenario.setup(world);
    for (let time = 0; time < scenario.seconds; time++)
      world.at(Math.max(time, world.time), () => look(world));
    return cast;
  };
  const onEnd = (world: World) => {
    look(world);
    readsClock = hostClockOf(world.host.link.runtime.scene).isUsed;
  };
  await play(
    { ...scenario, setup },
    { seed: scenario.seed ?? 1, seconds: scenario.seconds, moves: [] },
    { onEnd },
  );
  const all = [...npcs.values()];
  if (all.length === 0)
    throw new Error(`The scenario "${scenario.name}" spawns no NPC, so there is nothing to playtest.`);
  checkNames("players", named, names, "no actor has that name");
  checkNames(
    "events",
    events,
    all.flatMap((npc) => npc.events.map(({ name }) => name)),
    "no NPC declares that event",
  );
  checkNames(
    "inputs",
    Object.keys(inputs),
    all.flatMap((npc) => npc.inputs.map(({ name }) => name)),
    "no NPC has that input",
  );
  return { players: [...players], npcs: all, readsClock, spots: await findSpots(scenario, [...players]) };
}

function factsOf({ name, type }: NpcActor): NpcFacts {
  const { eventNames, builtInEvents, border, declaredActions } = type.shape as Shape;
  const events = [...eventNames]
    .filter((event) => !builtInEvents.has(event))
    .map((event) => ({
      name: event,
      isDeclared: border.events.has(event),
      payload: border.events.get(event)?.payload.manifest(""),
    }));
  return { name, inputs: type.manifest.inputs, events, hasActions: declaredActions.size > 0 };
}

function checkNames(
  setting: string,
  given: readonly string[] = [],
  known: Iterable<string>,
  problem: string,
): void {
  const valid = new Set(known);
  for (const name of given)
    if (!valid.has(name))
      throw new Error(`playtest.${setting} has "${name}", but ${problem}.${didYouMean(name, valid)}`);
}
