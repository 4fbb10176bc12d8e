import { didYouMean } from "../../machine/suggest.js";
import { type ReadonlyVector3, Vector3 } from "../../math/vector3.js";
import { nonNegative } from "../checks.js";
import { pathClearance, wallDistance } from "../movement/navigation/queries.js";
import type { Npc } from "../npc.js";
import { isEntity, type Place, positionOf } from "../scene/entity.js";
import { findPlaces } from "../scene/places.js";
import { placeSlots } from "../sharing/place-slots.js";
import { isGroundTaken } from "./claimed-ground.js";
import { ownerOf, walksOnNavMesh } from "./ground.js";
import type { Candidates, NumberOf, PlaceOf, PositionTest } from "./types.js";

/** The most positions that one search chooses from. */
export const MAX_CANDIDATES = 1000;
/** The width that cover must hide, in radii of a usual body. */
const BODY_RADII = 1.8;
/** An NPC stops a little short of its goal, and must see from there too. */
const VIEW_METRES = 0.6;
/** On its way, it may come this near to what it avoids, as a share of how far it is now. */
const CLEARANCE_SHARE = 0.75;

const { abs, floor, PI } = Math;
const eye = new Vector3();
const side = new Vector3();
const edge = new Vector3();

const read = <Owner, T>(npc: Owner, value: T | ((npc: Owner) => T)): T =>
  typeof value === "function" ? (value as (npc: Owner) => T)(npc) : value;
const noScore = (): number => 0;

function checkOptions(maker: string, options: object, names: readonly string[]): void {
  for (const name of Object.keys(options)) {
    if (!names.includes(name))
      throw new Error(`positions.${maker} has no option "${name}".${didYouMean(name, names)}`);
  }
}

function checkCount(maker: string, count: number): void {
  if (!(count <= MAX_CANDIDATES))
    throw new RangeError(`positions.${maker} would make over ${MAX_CANDIDATES} positions. Space them wider.`);
}

/** Metres from a point `aside` of `position` to the wall that hides that point from `place`, or Infinity. */
function wallBeforeEdge(
  npc: Npc,
  place: Place,
  position: ReadonlyVector3,
  height: number,
  aside: number,
): number {
  const { space } = npc;
  space.raise(eye.copy(positionOf(place)), space.usualBody.eyes);
  space.rightOf(space.flatDirection(position, eye, edge), side);
  space.raise(edge.copy(position), height).addScaled(side, aside);
  return wallDistance(ownerOf(npc), edge, eye, isEntity(place) ? place : undefined);
}

/** A test that is about a place. While there is no such place, every position fails it. */
function about<Owner>(
  name: string,
  queries: number,
  source: PlaceOf<Owner>,
  run: (npc: Owner, position: ReadonlyVector3, place: Place) => boolean | number,
): PositionTest<Owner> {
  if (typeof source !== "function" && !isEntity(source) && !Number.isFinite(source?.x))
    throw new Error(`positions.${name} needs first a place, or a function such as (npc) => npc.target.`);
  return {
    name,
    queries,
    bestScore: noScore,
    run(npc, position) {
      const place = read<Owner, Place | undefined>(npc, source);
      return place !== undefined && run(npc, position, place);
    },
  };
}

/** The candidates and the tests of a `PositionSearch`. Distances are in metres, and so are scores. */
export const positions = {
  /** Points on a circle round a place, by default round the NPC. There are 12 by default. */
  ring<Owner extends Npc = Npc>(
    options: NoInfer<{ around?: PlaceOf<Owner>; radius: NumberOf<Owner>; count?: number }>,
  ): Candidates<Owner> {
    checkOptions("ring", options, ["around", "radius", "count"]);
    const { around = (npc: Owner) => npc.position, count = 12 } = options;
    checkCount("ring", count);
    return (npc) => {
      const center = read<Owner, Place | undefined>(npc, around);
      const radius = nonNegative(read(npc, options.radius), "The radius of positions.ring");
      return Array.from({ length: center ? count : 0 }, (_, i) =>
        npc.space
          .onCircle((2 * PI * i) / count)
          .scale(radius)
          .add(positionOf(center as Place)),
      );
    };
  },

  /** Points `spacing` apart, 1.5 by default, within `radius` of a place, by default of the NPC. */
  grid<Owner extends Npc = Npc>(
    options: NoInfer<{ around?: PlaceOf<Owner>; radius: NumberOf<Owner>; spacing?: NumberOf<Owner> }>,
  ): Candidates<Owner> {
    checkOptions("grid", options, ["around", "radius", "spacing"]);
    const { around = (npc: Owner) => npc.position } = options;
    return (npc) => {
      const center = read<Owner, Place | undefined>(npc, around);
      const spacing = nonNegative(read(npc, options.spacing ?? 1.5), "The spacing of positions.grid");
      const cells = nonNegative(read(npc, options.radius), "The radius of positions.grid") / spacing;
      checkCount("grid", PI * cells * cells);
      const points: Vector3[] = [];
      const rows = npc.space.hasSides ? floor(cells) : 0;
      for (let x = -floor(cells); center && x <= cells; x++) {
        for (let row = -rows; row <= rows; row++)
          if (x * x + row * row <= cells * cells)
            points.push(npc.space.onGround(x, row).scale(spacing).add(positionOf(center)));
      }
      return points;
    };
  },

  /** The free slots of the marked places of a kind, within `radius` of a place: by default, within 20 of the NPC. */
  places<Owner extends Npc = Npc>(
    kind: string,
    options: NoInfer<{ around?: PlaceOf<Owner>; radius?: NumberOf<Owner> }> = {},
  ): Candidates<Owner> {
    checkOptions("places", options, ["around", "radius"]);
    const { around = (npc: Owner) => npc.position, radius = 20 } = options;
    return (npc) => {
      const near = read<Owner, Place | undefined>(npc, around);
      const slots = near ? findPlaces(npc, kind, { near, radius: read(npc, radius) }) : [];
      return slots
        .filter(({ entity, index }) => (placeSlots.holderOf(npc, entity, index) ?? npc.entity) === npc.entity)
        .map(({ position }) => position);
    };
  },

  /** Passes between `min` and `max` from a place. With `best`, each metre away from that distance costs `weight`, 1 by default. */
  distance<Owner extends Npc = Npc>(
    to: NoInfer<PlaceOf<Owner>>,
    options: NoInfer<{
      min?: NumberOf<Owner>;
      max?: NumberOf<Owner>;
      best?: NumberOf<Owner>;
      weight?: number;
    }>,
  ): PositionTest<Owner> {
    checkOptions("distance", options, ["min", "max", "best", "weight"]);
    const { min = 0, max = Infinity, best, weight = 1 } = options;
    return about("distance", 0, to, (npc, position, place) => {
      const metres = npc.space.distance(position, positionOf(place));
      if (metres < read(npc, min) || metres > read(npc, max)) return false;
      return best === undefined || -weight * abs(metres - read(npc, best));
    });
  },

  /** Passes unless another NPC has claimed a position within `radius`, 1.5 by default, or stands there. */
  unclaimed<Owner extends Npc = Npc>(radius: NoInfer<NumberOf<Owner>> = 1.5): PositionTest<Owner> {
    return {
      name: "unclaimed",
      queries: 0,
      run: (npc, position) => !isGroundTaken(npc, position, read(npc, radius)),
    };
  },

  /** Passes if a wall hides a body, by default 1.5 high and 0.9 wide (0.45 top-down), from a place. With `within`, the wall must be that near. */
  hiddenFrom<Owner extends Npc = Npc>(
    from: NoInfer<PlaceOf<Owner>>,
    options: NoInfer<{ height?: NumberOf<Owner>; width?: number; within?: number }> = {},
  ): PositionTest<Owner> {
    checkOptions("hiddenFrom", options, ["height", "width", "within"]);
    const { height = 1.5, within = Infinity } = options;
    return about("hiddenFrom", 2, from, (npc, position, place) => {
      const { width = BODY_RADII * npc.space.usualBody.radius } = options;
      const left = wallBeforeEdge(npc, place, position, read(npc, height), -width / 2);
      const right =
        left < Infinity && width > 0
          ? wallBeforeEdge(npc, place, position, read(npc, height), width / 2)
          : left;
      return right < Infinity && Math.min(left, right) <= within;
    });
  },

  /** Passes if no wall stands between a place and eyes at `height`, 1.6 by default in 3D, across a `width` of 0.6. */
  inSightOf<Owner extends Npc = Npc>(
    of: NoInfer<PlaceOf<Owner>>,
    options: NoInfer<{ height?: NumberOf<Owner>; width?: number }> = {},
  ): PositionTest<Owner> {
    checkOptions("inSightOf", options, ["height", "width"]);
    const { width = VIEW_METRES } = options;
    return about("inSightOf", 2, of, (npc, position, place) => {
      const height = read(npc, options.height ?? npc.space.usualBody.eyes);
      if (wallBeforeEdge(npc, place, position, height, -width / 2) < Infinity) return false;
      return width === 0 || wallBeforeEdge(npc, place, position, height, width / 2) === Infinity;
    });
  },

  /** Passes if the NPC's path there is no longer than `max`. Each metre of it costs `weight`, 1 by default. */
  pathLength<Owner extends Npc = Npc>(
    options: NoInfer<{ max?: NumberOf<Owner>; weight?: number }> = {},
  ): PositionTest<Owner> {
    checkOptions("pathLength", options, ["max", "weight"]);
    const { max = Infinity, weight = 1 } = options;
    nonNegative(weight, "The weight of positions.pathLength");
    return {
      name: "pathLength",
      queries: 2,
      bestScore: (npc, position) => -weight * npc.space.flatDistance(npc.position, position),
      run(npc, position) {
        const length =
          npc.nav.onPlatforms || walksOnNavMesh(npc)
            ? npc.nav.pathLength(position)
            : npc.distanceTo(position);
        return length !== undefined && length <= read(npc, max) && -weight * length;
      },
    };
  },

  /** Passes if the NPC's path there keeps `distance` from a place, 3 by default. An NPC that is nearer may only leave. */
  pathAvoids<Owner extends Npc = Npc>(
    threat: NoInfer<PlaceOf<Owner>>,
    distance: NoInfer<NumberOf<Owner>> = 3,
  ): PositionTest<Owner> {
    return about("pathAvoids", 2, threat, (npc, position, place) => {
      const point = positionOf(place);
      const clearance = walksOnNavMesh(npc)
        ? pathClearance(ownerOf(npc), position, point)
        : distanceToLine(npc, point, position);
      return (
        (clearance ?? Infinity) >= Math.min(read(npc, distance), CLEARANCE_SHARE * npc.distanceTo(point))
      );
    });
  },
};

/** Metres from a point to the NPC's straight way to `end`. */
function distanceToLine({ space, position }: Npc, point: ReadonlyVector3, end: ReadonlyVector3): number {
  const way = space.offset(position, end);
  return space.distance(
    Vector3.lerp(position, end, point.minus(position).dot(way) / (way.sqrMagnitude || 1)),
    point,
  );
}
