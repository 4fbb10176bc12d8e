import type { MapObject, PathCorners } from "../../../runtime/studio/messages.js";
import type { HostInfo } from "../../../runtime/studio/plugin.js";
import { MAX_MAP_OBJECTS } from "../../../runtime/studio/sample.js";
import { rounded } from "../../../runtime/studio/values.js";
import type { Actor } from "../../../testing/host/actor.js";
import { NpcActor } from "../../../testing/host/npc-actor.js";
import type { Triple } from "../../../testing/host/point.js";
import { AgentBody } from "../../../testing/world/agent.js";
import { Capsule } from "../../../testing/world/bodies.js";
import { arrowOf, type Level, outlineOf } from "../../../testing/world/level.js";
import { Scenery } from "../../../testing/world/scenery.js";
import type { World } from "../../../testing/world/world.js";
import type { LevelMessage } from "../protocol.js";

const KINDS = {
  floor: "floor",
  ramp: "floor",
  wall: "wall",
  box: "wall",
  trigger: "trigger",
  platform: "wall",
  polygon: "wall",
  edges: "wall",
} as const;

const flat = (points: readonly Triple[]) => points.flatMap(([x, , z]) => [rounded(x), rounded(z)]);

/** A headless world's scenery, as a message. */
export function levelMessage({ solids, areas, links, places, navmesh }: Level): string {
  const level: LevelMessage = {
    is: "level",
    solids: solids.map((solid) => ({ kind: KINDS[solid.kind], outline: flat(outlineOf(solid)) })),
    areas: areas.map((area) => flat(outlineOf(area))),
    links: links.flatMap(arrowOf).map(flat),
    places: places?.map(({ name, kind, slots }) => ({
      name,
      kind,
      slots: flat(slots.flatMap(({ position, forward }) => [position, forward])),
    })),
    navmesh: navmesh.flatMap(flat),
  };
  return JSON.stringify(level);
}

/** The active actors that are neither NPCs nor scenery. */
export function otherActorsOf(world: World): Actor[] {
  return [...world.host.actors].filter(
    (actor) => actor.active && !(actor instanceof NpcActor || actor instanceof Scenery),
  );
}

/** What a headless world can tell the studio's plugin. */
export function hostInfoOf(world: World): HostInfo {
  const cornersOf = (id: number): PathCorners[] => {
    const { motor, active } = world.host.entities.actorOf(id) ?? {};
    const corners = active && motor instanceof AgentBody ? motor.corners : [];
    return corners.length > 0 ? [[id, flat(corners.map(({ x, y, z }) => [x, y, z]))]] : [];
  };
  return {
    time: () => world.time,
    gameSeconds: () => world.clock.seconds,
    figures: () => mapObjectsOf(world),
    routes: (ids) => ids.flatMap(cornersOf),
  };
}

function mapObjectsOf(world: World): MapObject[] {
  const figures = otherActorsOf(world).map(
    ({ name, pose: { position }, motor }): MapObject => ({
      name,
      x: rounded(position.x),
      z: rounded(position.z),
      look: motor instanceof Capsule ? "body" : "marker",
    }),
  );
  return figures.sort((a, b) => a.look.localeCompare(b.look)).slice(0, MAX_MAP_OBJECTS);
}
