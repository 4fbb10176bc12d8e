import { Vector3 } from "../../../math/vector3.js";
import type { Actor } from "../../../testing/host/actor.js";
import { Polygon } from "../../../testing/world/2d/polygon.js";
import type { Level } from "../../../testing/world/level.js";
import type { World } from "../../../testing/world/world.js";
import { nearestOnFloor } from "./on-floor.js";
import { centreHeightOf } from "./world-info.js";

/** In metres: the steps in which a point is lifted out of the ground. */
const LIFT = 0.1;
/** In metres. Ground that is further below than this does not count. */
const MAX_DROP = 1000;

/** Moves an actor to where the user has dragged it on the map, but never to where it would fall for ever. */
export function dragTo(world: World, actor: Actor, x: number, up: number, solids: Level["solids"]): void {
  const { y, z } = actor.position;
  const { is2d, hasHeight } = world.space;
  actor.stop();
  if (!is2d) actor.position = nearestOnFloor(new Vector3(x, y, up), solids);
  else if (!hasHeight) actor.position = [x, up, z];
  else {
    const point = aboveGround(new Vector3(x, up - centreHeightOf(actor), z), solids);
    if (!actor.motor.falls || world.nearestPoint(point, MAX_DROP)) actor.position = point;
    actor.velocity = Vector3.zero;
    actor.motor.launch(0);
  }
}

/** The point, or if it is in a solid then the first place above it that is in none. */
function aboveGround(point: Vector3, solids: Level["solids"]): Vector3 {
  const polygons = solids
    .filter(({ kind, open }) => kind !== "trigger" && !open)
    .map(({ corners, hole }) => ({
      hole,
      polygon: new Polygon([corners.map((each) => new Vector3(...each))], false),
    }));
  const depth = () =>
    polygons.reduce((sum, { hole, polygon }) => sum + (polygon.contains(point) ? (hole ? -1 : 1) : 0), 0);
  while (depth() > 0) point.y += LIFT;
  return point;
}
