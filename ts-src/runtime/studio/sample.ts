import type { Vector3Like } from "../../math/vector3.js";
import type { NpcCore } from "../../npc/core.js";
import { Entity } from "../../npc/scene/entity.js";
import type { Scene } from "../../npc/scene.js";
import { ProximitySensor } from "../../npc/senses/proximity.js";
import { RaySensor } from "../../npc/senses/ray.js";
import { VisionSensor } from "../../npc/senses/vision.js";
import type { Space } from "../../npc/space/space.js";
import type { Gizmo, MapObject } from "./messages.js";
import { routeOf } from "./route.js";
import { clipped, rounded } from "./values.js";

export const MAX_MAP_OBJECTS = 200;
const MAX_SIGHTINGS = 8;
/** An entity that the host has not reported for this many frames may have moved. */
const FRESH_FRAMES = 10;
/** A sensor's range may be infinite, which JSON cannot say. */
const FARTHEST = 1000;

/** A point on the map of a space: across it, and up it. */
export function onMap({ is2d }: Pick<Space, "is2d">, { x, y, z }: Vector3Like): readonly [number, number] {
  return [rounded(x), rounded(is2d ? y : z)];
}

/** An NPC's sensors, goal, claims and last known positions, on the map of its space. */
export function gizmosOf(npc: NpcCore): Gizmo[] {
  const { space } = npc;
  const at = (point: Vector3Like) => onMap(space, point);
  const marks: Gizmo[] = [];
  for (const sensor of npc.senses.active) {
    if (sensor instanceof VisionSensor) {
      const { range, angle } = sensor.settings;
      marks.push(["cone", Math.min(range, FARTHEST), Math.min(angle, 360), rounded(sensor.awareness)]);
      for (const { sighting } of sensor.memories.slice(0, MAX_SIGHTINGS)) {
        const { entity, position } = sighting;
        marks.push([sensor.sees(entity) ? "sees" : "lastKnown", ...at(position)]);
      }
    } else if (sensor instanceof ProximitySensor) {
      marks.push(["ring", Math.min(sensor.settings.range, FARTHEST)]);
    } else if (sensor instanceof RaySensor) {
      const { range, offset, direction } = sensor.settings;
      const from = npc.rotation.rotate(offset).add(npc.position);
      const reach = space
        .dropDepth(npc.rotation.rotate(direction))
        .normalize()
        .scale(Math.min(range, FARTHEST));
      marks.push([sensor.hit ? "hit" : "ray", ...at(from), ...at(sensor.hit?.point ?? reach.add(from))]);
    }
  }
  const status = npc.navigation?.status;
  if (npc.navigation && (status === "pending" || status === "moving" || status === "unreachable")) {
    marks.push([status === "unreachable" ? status : "goal", ...at(npc.navigation.goal.position)]);
    const corners = routeOf(npc);
    if (corners.length > 0) marks.push(["route", ...corners.flatMap(at)]);
  }
  for (const { resource, key, slot, isHeld, position } of npc.claims ?? []) {
    if (position) marks.push(["claimed", ...at(position)]);
    else if (isHeld && resource === "place" && key instanceof Entity)
      marks.push(["slot", clipped(key.name), slot]);
  }
  return marks;
}

/** The entities whose places scripts know. Asking the host for more would change a recording. */
export function knownMapObjects(scene: Scene, withY: boolean): MapObject[] {
  const figures: MapObject[] = [];
  for (const entity of scene.entities.slots) {
    if (!entity || entity.npc || entity.knownAt === 0 || !entity.knownActive) continue;
    const fresh = scene.entities.frame - entity.knownAt < FRESH_FRAMES;
    const player = entity.knownTag === "Player";
    if (!player && !fresh) continue;
    const { x, y, z } = entity.knownPosition;
    const look = !player ? "marker" : fresh ? "body" : "stale";
    figures.push({
      name: clipped(entity.name),
      x: rounded(x),
      z: rounded(z),
      ...(withY && { y: rounded(y) }),
      look,
    });
    if (figures.length === MAX_MAP_OBJECTS) break;
  }
  return figures;
}
