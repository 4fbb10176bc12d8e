import { Random } from "../../math/random.js";
import { Vector3 } from "../../math/vector3.js";
import type { Triple } from "../host/point.js";
import type { Scenario } from "../scenario.js";
import { createWorld, type World } from "../world/world.js";

/** Places in a level for bots to go to. */
export interface Spots {
  /** Where a player can walk. Never empty. */
  readonly open: readonly Triple[];
  readonly doorways: readonly Triple[];
  /** Where no path leads, such as the top of a crate. */
  readonly outOfReach: readonly Triple[];
  /** False in top-down, where nobody can climb. */
  readonly hasHeight: boolean;
}

const SAMPLES = 300;
/** Spots are within this many metres of where some actor starts, so that bots stay in play in a large level. */
const NEAR_METRES = { "3d": 20, topDown: 12, sideView: 12 };
/** A gap of up to this many metres is a doorway. */
const DOORWAY_METRES = { "3d": 3, topDown: 1.6, sideView: 0 };
/** In metres. Spots are looked for up to two storeys above where the actors start. */
const STOREY = 3;

/** Looks the level over, as it is before the first step. */
export async function findSpots(scenario: Scenario, players: readonly string[]): Promise<Spots> {
  // With a navmesh even if the scenario has none, since that is the simplest way to learn where the floor is.
  const world = await createWorld({ ...scenario, navmesh: true, errors: "collect" });
  try {
    await scenario.setup(world);
    const { space } = world;
    const actors = [...world.host.actors];
    const starts = actors
      .filter(({ name, isNpc }) => isNpc || players.includes(name))
      .map(({ position }) => position);
    const home = actors.find(({ name }) => name === players[0])?.position ?? starts[0] ?? new Vector3();
    const random = new Random(1);
    const near = NEAR_METRES[space.name];
    const guesses = Array.from({ length: SAMPLES }, () => {
      const guess = space
        .randomOnGround(random)
        .scale(near)
        .add(random.pick(starts) ?? home);
      return space.raise(
        guess,
        (random.pick([0, 0, 0, 1, 2]) as number) * STOREY - (space.hasSides ? 0 : STOREY / 2),
      );
    });
    const onGround = guesses.flatMap((guess) => world.nearestPoint(guess, 2) ?? []);
    const isReachable = (point: Vector3) => !space.hasSides || world.findPath(home, point) !== undefined;
    const open = onGround.filter(isReachable);
    const cutOff = onGround.filter((point) => !open.includes(point));
    const tops = guesses.flatMap((guess) => topAt(world, space.levelWith(guess, home)) ?? []);
    const edges = world
      .level()
      .navmesh.flatMap((corners) =>
        corners.map((corner, i) =>
          new Vector3(...corner).add(new Vector3(...corners[(i + 1) % 3])).scale(0.5),
        ),
      );
    const doorways = edges
      .filter((point) => starts.some((start) => space.distance(start, point) < near))
      .flatMap((point) => doorwayAt(world, point) ?? [])
      .slice(0, SAMPLES)
      .filter(isReachable);
    return {
      open: toSpots(open.length > 0 ? open : guesses.map((guess) => space.levelWith(guess, home))),
      doorways: toSpots(doorways),
      outOfReach: toSpots([...(open.length > 0 ? cutOff : []), ...tops]),
      hasHeight: space.hasHeight,
    };
  } finally {
    world.dispose();
  }
}

/** The top of what stands on the ground here, if that is too high to step on. */
function topAt(world: World, ground: Vector3): Vector3 | undefined {
  const { space } = world;
  if (!space.hasHeight || !space.hasSides) return undefined;
  const range = 2 * STOREY - 1;
  const hit = castFrom(world, space.above(ground, 2 * STOREY), space.up.times(-1), range);
  return hit > 0 && hit < range ? space.above(ground, 2 * STOREY - hit) : undefined;
}

/** The middle of the gap, if the point is between two walls that are close together. */
function doorwayAt(world: World, point: Vector3): Vector3 | undefined {
  const { space } = world;
  const widest = DOORWAY_METRES[space.name];
  const origin = space.above(point, 1);
  for (const yaw of [0, 45, 90, 135]) {
    const way = space.directionOf(yaw);
    const [ahead, behind] = [way, way.times(-1)].map((direction) =>
      castFrom(world, origin, direction, widest),
    );
    if (ahead + behind < widest) return way.scale((ahead - behind) / 2).add(point);
  }
  return undefined;
}

/** Metres to the first solid, to the nearest tenth, or `range` if there is none. */
function castFrom(world: World, origin: Vector3, direction: Vector3, range: number): number {
  const isClear = (metres: number) => world.isClear(origin, origin.plus(direction.times(metres)));
  if (isClear(range)) return range;
  let [clear, blocked] = [0, range];
  while (blocked - clear > 0.05) {
    const middle = (clear + blocked) / 2;
    if (isClear(middle)) clear = middle;
    else blocked = middle;
  }
  return clear;
}

/** To the decimetre, which keeps a story easy to read. */
function toSpots(points: readonly Vector3[]): Triple[] {
  const triples = points.map(
    ({ x, y, z }) => [x, y, z].map((part) => Math.round(part * 10) / 10 + 0) as unknown as Triple,
  );
  return [...new Map(triples.map((triple) => [String(triple), triple])).values()];
}
