import type { MapObject, MovingSolid, PathCorners } from "../../../runtime/studio/messages.js";
import type { HostInfo } from "../../../runtime/studio/plugin.js";
import { MAX_MAP_OBJECTS, onMap } from "../../../runtime/studio/sample.js";
import { rounded } from "../../../runtime/studio/values.js";
import type { Actor } from "../../../testing/host/actor.js";
import { NpcActor } from "../../../testing/host/npc-actor.js";
import type { Triple } from "../../../testing/host/point.js";
import { Solid2D } from "../../../testing/world/2d/solid.js";
import { AgentBody } from "../../../testing/world/agent.js";
import { Capsule } from "../../../testing/world/bodies.js";
import { arrowOf, type Level, onMapOf, outlineOf, type SolidData } from "../../../testing/world/level.js";
import { Scenery } from "../../../testing/world/scenery.js";
import type { World } from "../../../testing/world/world.js";
import type { LevelMessage, LevelView } from "../protocol.js";

function kindOf({ kind, oneWay }: SolidData, { space }: Level): LevelView["solids"][number]["kind"] {
  if (kind === "trigger") return kind;
  if (oneWay) return "platform";
  return (kind === "floor" || kind === "ramp") && space !== "sideView" ? "floor" : "wall";
}

/** A headless world's scenery, as a message. */
export function levelMessage(level: Level): string {
  const { solids, areas, links, places, navmesh } = level;
  const flat = (points: readonly Triple[]) => points.flatMap((point) => onMapOf(level, point).map(rounded));
  const view: LevelView = {
    solids: solids.map((solid) => {
      const { open, hole } = solid;
      return {
        kind: kindOf(solid, level),
        outline: flat(outlineOf(solid, level)),
        open,
        hole,
        name: level.space && solid.name,
      };
    }),
    areas: areas.map((area) => flat(outlineOf(area, level))),
    links: links.flatMap((link) => arrowOf(link, level)).map(flat),
    places: places?.map(({ name, kind, slots }) => ({
      name,
      kind,
      slots: flat(slots.flatMap(({ position, forward }) => [position, forward])),
    })),
    navmesh: navmesh.flatMap(flat),
  };
  const message: LevelMessage = {
    is: "level",
    ...(level.space ? { solids: [], navmesh: [], level2d: view } : view),
  };
  return JSON.stringify(message);
}

/** In 2D, how far the centre of an actor's body is above its pivot. */
export function centreHeightOf(actor: Actor | undefined): number {
  return actor?.pose.space.is2d && actor.motor instanceof Capsule ? actor.motor.box.offset.y : 0;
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
    return corners.length > 0 ? [[id, corners.flatMap((corner) => onMap(world.space, corner))]] : [];
  };
  return {
    time: () => world.time,
    gameSeconds: () => world.clock.seconds,
    figures: () => mapObjectsOf(world),
    centreHeight: (id) => centreHeightOf(world.host.entities.actorOf(id)),
    moving: () => (world.space.is2d ? movingSolidsOf(world) : undefined),
    routes: (ids) => ids.flatMap(cornersOf),
  };
}

function movingSolidsOf({ host, space }: World): MovingSolid[] {
  const moving = [...host.actors].filter(
    (actor) => actor instanceof Solid2D && actor.hasSlid && actor.active,
  );
  return (moving.slice(0, MAX_MAP_OBJECTS) as Solid2D[]).map(({ name, polygon }) => [
    name,
    polygon.paths.map((path) => path.flatMap((corner) => onMap(space, corner))),
  ]);
}

function mapObjectsOf(world: World): MapObject[] {
  const figures = otherActorsOf(world).map((actor): MapObject => {
    const { name, pose, motor } = actor;
    const { x, y, z } = pose.position;
    return {
      name,
      x: rounded(x),
      z: rounded(z),
      ...(world.space.is2d && { y: rounded(y + centreHeightOf(actor)) }),
      look: motor instanceof Capsule ? "body" : "marker",
    };
  });
  return figures.sort((a, b) => a.look.localeCompare(b.look)).slice(0, MAX_MAP_OBJECTS);
}
