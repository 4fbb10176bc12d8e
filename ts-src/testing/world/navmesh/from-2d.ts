// What Recast is given for a solid in top-down.
import { Vector3 } from "../../../math/vector3.js";
import type { Solid2D } from "../2d/solid.js";
import type { NavmeshFrame } from "./frame.js";
import { type AreaOutline, NO_AREA } from "./tile.js";

/** In Detour's metres. No agent can step up so far. */
const WALL_HEIGHT = 2;

/** A slab for a floor, and for any other solid a wall of no thickness along each edge. */
export function blocksOf({ kind, polygon }: Solid2D, { toNavmesh }: NavmeshFrame): Vector3[][] {
  const block = (outline: readonly Vector3[], bottom: number, top: number) =>
    [bottom, top].flatMap((height) =>
      outline.map((corner) => toNavmesh(corner).addScaled(Vector3.up, height)),
    );
  if (kind === "floor") return polygon.paths.map((path) => block([...path].reverse(), -1, 0));
  return polygon.edges.map(([from, to]) => block([from, from, to, to], 0, WALL_HEIGHT));
}

/** The floor under a solid, which would be left as an island. Recast cannot spare the holes of one that has several paths. */
export function insideOf({ kind, polygon }: Solid2D, { toNavmesh }: NavmeshFrame): AreaOutline[] {
  if (kind === "floor" || polygon.isOpen || polygon.paths.length > 1) return [];
  return [{ outline: polygon.paths[0].map(toNavmesh), bottom: -1, top: WALL_HEIGHT, area: NO_AREA }];
}
