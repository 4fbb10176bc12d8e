import type { SpaceName } from "../../npc/space/space.js";
import type { Triple } from "../host/point.js";

/** A level, as plain data. */
export interface Level {
  /** Left out for 3D. */
  readonly space?: SpaceName;
  /** Its floors, walls, boxes, ramps and triggers. */
  readonly solids: readonly SolidData[];
  /** The volumes in which walking costs more. */
  readonly areas: readonly AreaData[];
  /** Its off-mesh links. */
  readonly links: readonly LinkData[];
  /** The enabled places to use. Left out if there are none. */
  readonly places?: readonly PlaceData[];
  /** Triangles. Empty if no agent or query has needed a navmesh. */
  readonly navmesh: readonly (readonly [Triple, Triple, Triple])[];
}

/** A piece of a level, as plain data. */
export interface SolidData {
  /** Which of the world's methods added it. */
  readonly kind: "floor" | "wall" | "box" | "ramp" | "trigger" | "platform" | "polygon" | "edges";
  /** Its name as a GameObject. */
  readonly name: string;
  /** Its tag as a GameObject. */
  readonly tag: string;
  /** The name of its layer. */
  readonly layer: string;
  /** Four bottom corners, which are its outline from above, and then the four over them. In 2D, its outline. */
  readonly corners: readonly Triple[];
  /** True in side view if bodies pass through it from below. */
  readonly oneWay?: boolean;
  /** True in 2D if its outline is a chain of edges, whose last corner does not join the first. */
  readonly open?: boolean;
  /** True in 2D if its outline is a hole in another of the same name. */
  readonly hole?: boolean;
}

/** A volume in which the navmesh costs more to walk on. */
export interface AreaData extends Pick<SolidData, "name" | "corners"> {
  /** What a metre in it costs, where a metre of floor costs 1. */
  readonly cost: number;
}

/** An off-mesh link. */
export interface LinkData extends Pick<SolidData, "name" | "tag"> {
  /** One end. A one-way link is entered here. */
  readonly from: Triple;
  /** The other end. */
  readonly to: Triple;
  /** Whether it can be crossed from `to` to `from` too. */
  readonly bidirectional: boolean;
  /** Unity's area index. */
  readonly area: number;
  /** What a metre of it costs, where a metre of floor costs 1. */
  readonly cost: number;
}

/** A place to use, with where to stand and which way to face at each slot. */
export interface PlaceData extends Pick<SolidData, "name"> {
  /** The name by which scripts look for it, such as "Bed". */
  readonly kind: string;
  /** Where to stand, and which way to face, in world space. */
  readonly slots: readonly { readonly position: Triple; readonly forward: Triple }[];
}

/** In metres: the length of an arrowhead's sides, along the link and across it. */
const BARB = [0.5, 0.25];

/** A point as a map of the level shows it: across the map, and up it. */
export function onMapOf({ space }: Pick<Level, "space">, [x, y, z]: Triple): readonly [number, number] {
  return [x, space ? y : z];
}

/** A link as a map shows it: lines that make an arrow, with a head at each end that it leads to. */
export function arrowOf(link: LinkData, { space }: Pick<Level, "space"> = {}): Triple[][] {
  const { from, to, bidirectional } = link;
  if (space) {
    const swapped = ([x, y, z]: Triple): Triple => [x, z, y];
    return arrowOf({ ...link, from: swapped(from), to: swapped(to) }).map((line) => line.map(swapped));
  }
  const head = (tail: Triple, [x, y, z]: Triple): Triple[] => {
    // A ladder has no direction from above, so its heads point along Z.
    const angle =
      x === tail[0] && z === tail[2] ? (y > tail[1] ? 0 : Math.PI) : Math.atan2(x - tail[0], z - tail[2]);
    const [east, north] = [Math.sin(angle), Math.cos(angle)];
    const barb = (across: number): Triple => [
      x - BARB[0] * east + across * north,
      y,
      z - BARB[0] * north - across * east,
    ];
    return [barb(BARB[1]), [x, y, z], barb(-BARB[1])];
  };
  return [[from, to], head(from, to), ...(bidirectional ? [head(to, from)] : [])];
}

/** A solid or an area as a map shows it. Outlines all run one way round and holes the other, so that they can be filled as one. */
export function outlineOf(
  { corners, hole = false, open }: Pick<SolidData, "corners" | "hole" | "open">,
  { space }: Pick<Level, "space"> = {},
): readonly Triple[] {
  if (!space) return corners.slice(0, 4);
  const area = corners.reduce((sum, [x, y], i) => {
    const [nextX, nextY] = corners[(i + 1) % corners.length];
    return sum + x * nextY - nextX * y;
  }, 0);
  return open || area < 0 === hole ? corners : [...corners].reverse();
}
