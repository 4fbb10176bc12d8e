import { Vector3 } from "../../math/vector3.js";
import type { Space } from "../../npc/space/space.js";
import { boundsOf } from "../world/geometry.js";
import { BakedNavmesh } from "../world/navmesh/baked/baked-navmesh.js";
import { Ground } from "../world/navmesh/baked/ground.js";
import { frameOf } from "../world/navmesh/frame.js";
import type { NavmeshData } from "./format.js";
import { vectorsOf } from "./shapes.js";
import { Surfaces } from "./surfaces.js";

/** The cosine of 25°. No slope that Unity bakes in 3D faces so nearly along Z. */
const FACING_Z = 0.9;

/** The part of a file's navmesh that lies on a space's ground. `addGround` gives the colliders under it, in 3D. */
export function navmeshIn(
  space: Space,
  { agent, costs, vertices, triangles }: NavmeshData,
  addGround: (surfaces: Surfaces) => void,
): BakedNavmesh {
  const { scale, toNavmesh, toWorld } = frameOf(space);
  const points = vectorsOf(vertices);
  const polygons = Array.from({ length: triangles.length / 4 }, (_, i) => {
    const [a, b, c, area] = triangles.slice(4 * i, 4 * i + 4);
    return { points: [points[a], points[b], points[c]], area: Math.max(1, costs[area]) };
  })
    .filter(({ points }) => liesInXY(points) === space.is2d)
    .map(({ points, area }) => ({ points: points.map(toNavmesh), area }));
  const bounds = boundsOf(polygons.flatMap(({ points }) => points));
  BakedNavmesh.checkExtent(bounds.max.minus(bounds.min), scale);
  const surfaces = new Surfaces(bounds);
  if (!space.is2d && polygons.length > 0) addGround(surfaces);
  const size = { radius: agent.radius * scale, height: agent.height, climb: agent.climb };
  return new BakedNavmesh(polygons, size, new Ground(surfaces.heightAt), toWorld);
}

function liesInXY([a, b, c]: readonly Vector3[]): boolean {
  const normal = b.minus(a).cross(c.minus(a));
  return Math.abs(normal.dot(Vector3.forward)) > FACING_Z * normal.magnitude;
}
