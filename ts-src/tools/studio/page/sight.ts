import type { LevelView } from "../protocol.js";
import type { Place } from "./moment.js";

const DEGREES_PER_RAY = 0.75;

/** The far edge of what walls leave in sight from a place. Angles are degrees, clockwise from up the map. */
export function sightFrom(eye: Place, yaw: number, angle: number, range: number, level?: LevelView): Place[] {
  const edges = (level?.solids ?? []).flatMap((solid) =>
    solid.kind === "wall" ? edgesNear(eye, range, solid) : [],
  );
  const rays = Math.max(1, Math.ceil(angle / DEGREES_PER_RAY));
  return Array.from({ length: rays + 1 }, (_, ray) => {
    const radians = ((yaw + angle * (ray / rays - 0.5)) * Math.PI) / 180;
    const [east, north] = [Math.sin(radians), Math.cos(radians)];
    let reach = range;
    for (const { x, z, dx, dz } of edges) {
      const across = east * dz - north * dx;
      const [distance, share] = [(x * dz - z * dx) / across, (x * north - z * east) / across];
      if (share >= 0 && share <= 1 && distance > 0) reach = Math.min(reach, distance);
    }
    return { x: eye.x + east * reach, z: eye.z + north * reach };
  });
}

/** Relative to the eye. An outline round the eye is a roof or a room's bounds, and hides nothing, unless it is a hole. */
function edgesNear(eye: Place, range: number, { outline, open, hole }: LevelView["solids"][number]) {
  const beyond = (axis: number, from: number, side: number) =>
    outline.every((value, at) => at % 2 !== axis || (value - from) * side > range);
  if (beyond(0, eye.x, 1) || beyond(0, eye.x, -1) || beyond(1, eye.z, 1) || beyond(1, eye.z, -1)) return [];
  const edges = Array.from({ length: outline.length / 2 }, (_, corner) => {
    const [x, z, nextX, nextZ] = [0, 1, 2, 3].map((at) => outline[(corner * 2 + at) % outline.length]);
    return { x: x - eye.x, z: z - eye.z, dx: nextX - x, dz: nextZ - z };
  });
  if (open || hole) return open ? edges.slice(0, -1) : edges;
  const sides = new Set(edges.map(({ x, z, dx, dz }) => x * dz > z * dx));
  return sides.size > 1 ? edges : [];
}
