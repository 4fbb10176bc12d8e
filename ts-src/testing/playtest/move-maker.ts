import type { Arbitrary } from "fast-check";
import * as fc from "fast-check";
import type { Triple } from "../host/point.js";
import type { PlaytestSettings } from "./settings.js";
import type { BotMove, GameMove, MoveKind } from "./story.js";
import type { NpcFacts, Survey } from "./survey.js";
import { type Known, valuesOf } from "./values.js";

/** Moves of one kind that are drawn alike. A story uses some of the sources, so that none drowns out the others. */
export interface MoveSource {
  readonly kind: MoveKind;
  readonly isBot: boolean;
  /** How often it is drawn, in a story that uses it. */
  readonly weight: number;
  /** The share of stories that use it. */
  readonly share: number;
  readonly moves: Arbitrary<BotMove | GameMove>;
  /** For a source of one event. */
  readonly event?: string;
}

const USUAL_TOP_SPEED = 6;
const oneOf = <T>(...items: readonly T[]): Arbitrary<T> => fc.constantFrom(...items);

/** All that can be done in a scenario. */
export function moveSources(survey: Survey, settings: PlaytestSettings): MoveSource[] {
  const all = [
    ...botSources(survey, settings),
    ...npcSources(survey, settings),
    ...gameSources(survey, settings),
  ];
  return all.filter(({ kind }) => !settings.without?.includes(kind));
}

function source(
  kind: MoveKind,
  weight: number,
  share: number,
  fields: Record<string, Arbitrary<unknown>>,
): MoveSource {
  const moves = fc.record({ do: fc.constant(kind), ...fields }, { noNullPrototype: true });
  return { kind, isBot: "player" in fields, weight, share, moves: moves as Arbitrary<BotMove | GameMove> };
}

function botSources(
  { players, npcs, spots }: Survey,
  { speed: top = USUAL_TOP_SPEED }: PlaytestSettings,
): MoveSource[] {
  if (players.length === 0) return [];
  const player = oneOf(...players);
  const npc = oneOf(...npcs.map(({ name }) => name));
  const speed = oneOf(...[0.25, 0.5, 0.75, 1, 1].map((share) => Number((share * top).toPrecision(2))));
  const going = (kind: MoveKind, weight: number, places: readonly Triple[]) =>
    places.length > 0 ? [source(kind, weight, 0.6, { player, to: oneOf(...places), speed })] : [];
  return [
    source("approach", 6, 0.9, { player, npc, distance: oneOf(0.5, 1, 1.5, 2, 3, 5, 8), speed }),
    source("circle", 3, 0.6, { player, npc, distance: oneOf(1.2, 1.6, 2, 3, 5, 8), speed }),
    source("run", 4, 0.7, { player, npc, speed }),
    source("hide", 2, 0.6, { player, npc, speed }),
    source("standOnGoal", 2, 0.5, { player, npc, speed }),
    source("stand", 2, 0.5, { player }),
    source("vanish", 2, 0.5, { player, seconds: oneOf(1, 3, 10, 60, 60) }),
    source("makeNoise", 3, 0.5, { player, range: oneOf(5, 15, 40) }),
    ...(spots.hasHeight
      ? [source("climb", 2, 0.5, { player, height: oneOf(1.2, 1.7, 2.2, 2.7, 3.3, 4) })]
      : []),
    ...going("roam", 3, spots.open),
    ...going("standInDoorway", 3, spots.doorways),
    ...going("goOutOfReach", 2, spots.outOfReach),
  ];
}

function npcSources({ players, npcs, spots }: Survey, settings: PlaytestSettings): MoveSource[] {
  const known: Known = {
    actors: [...players, ...players, ...npcs.map(({ name }) => name)],
    points: spots.open,
  };
  const namesOf = (some: readonly NpcFacts[]) => oneOf(...some.map(({ name }) => name));
  const sources = [source("disable", 1, 0.12, { npc: namesOf(npcs), seconds: oneOf(0, 0.5, 3, 10) })];
  const acting = npcs.filter(({ hasActions }) => hasActions);
  if (acting.length > 0) sources.push(source("failAction", 2, 0.4, { npc: namesOf(acting) }));
  // NPCs of one type have one manifest.
  for (const inputs of new Set(npcs.map((npc) => npc.inputs))) {
    const alike = npcs.filter((npc) => npc.inputs === inputs);
    const npc = namesOf(alike);
    for (const field of inputs) {
      const listed = settings.inputs?.[field.name];
      const value = listed ? listed.length > 0 && oneOf(...listed) : valuesOf(field, known);
      if (value) sources.push(source("setInput", 3, 0.5, { npc, input: fc.constant(field.name), value }));
    }
    for (const { name, payload: field } of alike[0].events) {
      const payload = field && valuesOf(field, known);
      if ((field && !payload) || settings.events?.includes(name) === false) continue;
      sources.push({
        ...source("send", 3, 0.4, { npc, event: fc.constant(name), ...(payload && { payload }) }),
        event: name,
      });
    }
  }
  return sources;
}

function gameSources({ readsClock }: Survey, { moves = {} }: PlaytestSettings): MoveSource[] {
  return [
    source("saveAndLoad", 2, 0.12, {}),
    source("reload", 2, 0.08, {}),
    source("rewind", 1, 0.1, { seconds: oneOf(0.5, 3, 10) }),
    ...(readsClock ? [source("skipHours", 2, 0.5, { hours: fc.integer({ min: 1, max: 23 }) })] : []),
    ...Object.keys(moves).map((name) =>
      source("own", 3, 0.6, { name: fc.constant(name), seed: fc.nat(999) }),
    ),
  ];
}
