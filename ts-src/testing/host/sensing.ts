import { Vector3 } from "../../math/vector3.js";
import { LinkKind, PathStatus } from "../../wire/codes.js";
import type { QueryRecord } from "../../wire/record-codec.js";
import type { Actor } from "./actor.js";
import type { CommandOf } from "./commands.js";
import { observation } from "./entities.js";
import type { CastRequest, ScanRequest } from "./environment.js";
import type { Host } from "./host.js";
import type { NpcLifetime } from "./lifetime.js";
import type { NpcActor } from "./npc-actor.js";
import type { Hit, Sample } from "./sample.js";
import type { Scanner } from "./scanner.js";

/** Reads an NPC's path and sensors, for a tick that stands for `steps` steps. Sight goes on from there in the next one. */
export function takeSample(host: Host, lifetime: NpcLifetime<NpcActor>, steps: number): Sample {
  const { npc, goal } = lifetime;
  const { position, rotation, space } = npc.pose;
  const noPath = { status: PathStatus.Invalid, remaining: 0, end: position };
  const path = goal === undefined ? undefined : (npc.motor.path() ?? noPath);
  const results: Sample["results"] = new Map();
  for (const [id, sensor] of lifetime.sensors) {
    if (sensor.is === "Scan") {
      const origin = space.dropDepth(rotation.rotate(sensor.settings.origin)).add(position);
      results.set(id, [
        ...host.environment.scan(npc, { scanner: sensor, origin, tracked: trackedBy(host, sensor), steps }),
      ]);
    } else if (sensor.is === "Ray") {
      const origin = space.dropDepth(rotation.rotate(sensor.origin)).add(position);
      const { range, radius, layers } = sensor;
      const hit = cast(host, npc, {
        origin,
        direction: rotation.rotate(sensor.direction),
        range,
        radius,
        layers,
      });
      if (hit) results.set(id, hit);
    }
  }
  return { path: path && { ...path, end: Vector3.from(path.end) }, results };
}

export function writePath(host: Host, { handle, goal, sample }: NpcLifetime<NpcActor>): void {
  if (goal !== undefined && sample.path) host.write({ is: "Path", npc: handle, goal, ...sample.path });
}

/** Writes what follows an NPC's `Tick`: its path, any link that it waits at, and what its sensors have found. */
export function writeSample(host: Host, lifetime: NpcLifetime<NpcActor>): void {
  const { npc, handle } = lifetime;
  writePath(host, lifetime);
  const corners = npc.pathfinder?.takeAnswer();
  if (corners) host.write(corners);
  const link = npc.motor.crossing?.waitingAt;
  if (link) {
    const { start, end, kind, area, actor } = link;
    const owner = actor && kind === LinkKind.Manual ? host.handleOf(actor) : 0;
    host.write({ is: "Link", npc: handle, start, end, kind, area, owner });
  }
  for (const [sensor, result] of lifetime.sample.results) {
    if (Array.isArray(result)) writeFound(host, handle, sensor, result);
    else writeHit(host, handle, sensor, result);
  }
}

/** Also ends the tracking of objects that are gone. */
function trackedBy({ entities }: Host, { tracks }: Scanner): ScanRequest["tracked"] {
  const tracked = new Map<Actor, CommandOf<"Track">>();
  for (const [handle, track] of tracks) {
    const actor = entities.actorOf(handle);
    if (actor) tracked.set(actor, track);
    else tracks.delete(handle);
  }
  return tracked;
}

/** Writes the answer to a query. */
export function answer(host: Host, query: QueryRecord): void {
  const actor = host.entities.actorOf("npc" in query ? query.npc : "entity" in query ? query.entity : 0);
  const npc = actor as NpcActor;
  switch (query.is) {
    case "Observe": {
      const { entity, detail } = query;
      host.write(actor && !actor.destroyed ? observation(entity, actor, detail) : { is: "Gone", entity });
      host.entities.checkTag(entity);
      break;
    }
    case "Cast":
      writeHit(host, query.npc, 0, cast(host, npc, query));
      break;
    case "Overlap":
      writeFound(host, query.npc, 0, host.environment.overlap(npc, query.center, query.radius, query.layers));
      break;
    case "Nearest":
      writeFound(host, query.npc, 0, nearest(host, npc, query.tag, query.position));
      break;
    case "WaitingNear":
      host.ticks.writeWaitingNear(query);
      break;
    case "WakeNow":
      if (npc?.lifetime) host.ticks.wakeNow(npc.lifetime, query.ticked);
      break;
    case "Sweep": {
      const surface = host.environment.sweep?.(npc, query);
      if (surface) host.write({ ...surface, is: "Surface" });
      break;
    }
    case "Measure": {
      const box = host.environment.measure?.(npc);
      if (box) host.write({ ...box, is: "BodyBox" });
      break;
    }
    case "Places":
      host.places.find(query);
      break;
    case "PlaceSlot":
      host.places.findSlot(query);
      break;
    default:
      host.write({ is: "Answer", value: valueFor(host, npc, query) });
  }
}

/** The queries that are answered with one value. */
type ValueQuery = Exclude<
  QueryRecord,
  {
    is:
      | "Observe"
      | "Cast"
      | "Overlap"
      | "Nearest"
      | "Places"
      | "PlaceSlot"
      | "WaitingNear"
      | "WakeNow"
      | "Sweep"
      | "Measure";
  }
>;

function valueFor(
  { environment, tagsAndLayers, entities, saves, clock }: Host,
  npc: NpcActor,
  query: ValueQuery,
): unknown {
  switch (query.is) {
    case "Layer":
      return tagsAndLayers.layer(query.name);
    case "Tag":
      return tagsAndLayers.hasTag(query.name);
    case "NavPoint":
      return npc.pathfinder
        ? npc.pathfinder.nearestPoint(query.position, query.range)
        : environment.navPoint(query.position, query.range);
    case "PathLength":
      return (npc.pathfinder ?? environment).pathLength(query.from, query.to);
    case "StraightWay":
      return npc.pathfinder?.hasStraightWay(query.from, query.to);
    case "Grounded":
      return npc.grounded;
    case "Hidden": {
      const target = entities.actorOf(query.target);
      return (target && environment.isHidden(npc, target, query.layers)) || undefined;
    }
    case "Obstacle":
      return environment.obstacle(
        npc,
        query.point,
        entities.actorOf(query.ignored),
        query.wide,
        query.layers,
      );
    case "WallBetween":
      return environment.wallBetween(
        npc,
        query.from,
        query.to,
        entities.actorOf(query.ignored),
        query.layers,
        query.radius,
      );
    case "Ground":
      return environment.ground?.(npc, query.point, query.range, query.layers);
    case "NextCorner":
      return environment.nextCorner?.(npc.pose.position, query.to);
    case "PathClearance":
      return npc.pathfinder
        ? npc.pathfinder.pathClearance(npc.pose.position, query.to, query.point)
        : environment.pathClearance?.(npc, query.to, query.point);
    case "Radius": {
      const actor = entities.actorOf(query.entity);
      return actor && environment.radius?.(actor);
    }
    case "AnimatorState":
      return npc.animator.progress(query.state, query.layer);
    case "Identify":
      return entities.actorOf(query.entity)?.name;
    case "Resolve":
      return saves.actorNamed(query.id);
    case "Clock":
      return clock.seconds;
    case "Game":
      return npc.ask(query.name, query.argument);
    case "Lap":
    case "AwakeBecause":
    case "NextTicks":
      // Sent only to a host that profiles or has a time budget, which this host never does.
      return undefined;
    default:
      return query satisfies never;
  }
}

function cast(host: Host, self: Actor, request: CastRequest): Hit | undefined {
  return host.space.dropDepth(request.direction).normalize().equals(Vector3.zero)
    ? undefined
    : host.environment.cast(self, request);
}

function writeHit(host: Host, npc: number, sensor: number, hit: Hit | undefined): void {
  if (!hit) return;
  const { distance, point, normal } = hit;
  host.write({ is: "Hit", npc, sensor, entity: host.handleOf(hit.actor), distance, point, normal });
}

function writeFound(host: Host, npc: number, sensor: number, actors: readonly Actor[]): void {
  for (const actor of actors) {
    host.write({ is: "Found", npc, sensor, entity: host.handleOf(actor), position: actor.pose.position });
  }
}

function nearest(host: Host, self: Actor, tag: string, position: Vector3): Actor[] {
  let found: Actor[] = [];
  let least = Infinity;
  for (const actor of host.actors) {
    if (actor.tag !== tag || actor === self || !actor.active) continue;
    const distance = host.space.distance(position, actor.pose.position);
    if (distance >= least) continue;
    least = distance;
    found = [actor];
  }
  return found;
}
