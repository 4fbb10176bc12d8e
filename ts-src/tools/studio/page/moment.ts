import type { Gizmo, MapObject, MovingSolid, Sample } from "../../../runtime/studio/messages.js";
import type { LevelView } from "../protocol.js";
import { type History, indexAt, type Npc, type Span, spanAt } from "./history.js";
import { type Plane, planeOf } from "./plane.js";

const TRAIL_SECONDS = 6;
/** What moves farther than this between two samples has teleported. */
const TELEPORT_METRES = 6;

/** A place on the map. `z` is up the map, which in 2D is the world's y. */
export interface Place {
  readonly x: number;
  readonly z: number;
}

/** An NPC at one moment, at the centre of its body. `yaw` is in degrees. */
export interface Body extends Place {
  readonly npc: Npc;
  readonly span: Span;
  readonly yaw: number;
  /** How far up the map that is from its pivot. */
  readonly centre: number;
  readonly marks: readonly Gizmo[];
  /** The corners on the way to its goal, as far as they are known. */
  readonly route: readonly Place[];
}

export interface Moment {
  readonly bodies: readonly Body[];
  readonly figures: readonly MapObject[];
  readonly beyond: number;
  /** How many NPCs are on the other plane. */
  readonly elsewhere: number;
  readonly moving?: readonly MovingSolid[];
  readonly clock?: number;
}

/** Where everything is at a time, between the samples on either side of it. A `plane` leaves out the NPCs of the other. */
export function momentAt({ samples, npcs }: History, time: number, plane?: Plane): Moment {
  const index = Math.max(0, indexAt(samples, time));
  const before: Sample | undefined = samples[index];
  if (!before) return { bodies: [], figures: [], beyond: 0, elsewhere: 0 };
  const after = samples[index + 1] ?? before;
  const share = after.time > before.time ? Math.max(0, (time - before.time) / (after.time - before.time)) : 0;
  const between = (from: Place, to: Place | undefined): Place =>
    !to || isTeleport(from, to)
      ? from
      : { x: from.x + (to.x - from.x) * share, z: from.z + (to.z - from.z) * share };

  const marks = new Map(before.marks);
  const routes = new Map(before.routes?.map(([id, corners]) => [id, placesIn(corners)]));
  const bodies: Body[] = [];
  let elsewhere = 0;
  for (let at = 0; at < before.poses.length; at += 4) {
    const npc = npcs.get(before.poses[at]);
    const span = npc && spanAt(npc, time);
    if (!npc || !span) continue;
    if (plane && planeOf(span) !== plane) {
      elsewhere++;
      continue;
    }
    const next = after.poses[at] === npc.id ? after : before;
    const { x, z } = between(placeIn(before, at), placeIn(next, at));
    const turn = ((next.poses[at + 3] - before.poses[at + 3] + 540) % 360) - 180;
    const gizmos = marks.get(npc.id) ?? [];
    const [, ...corners] = gizmos.find((gizmo) => gizmo[0] === "route") ?? ["route"];
    const centre = gizmos.find((gizmo) => gizmo[0] === "centre")?.[1] ?? 0;
    bodies.push({
      npc,
      span,
      x,
      z: z + centre,
      centre,
      // In side view a body flips, and never faces up or down on the way.
      yaw: before.poses[at + 3] + (span.kind.space === "sideView" ? 0 : turn * share),
      marks: gizmos,
      route: routes.get(npc.id) ?? placesIn(corners),
    });
  }
  const placeOf = ({ x, y = 0, z }: MapObject): Place => ({ x, z: plane === "xy" ? y : z });
  const figures = before.figures.map((figure, at) => {
    const next = after.figures[at]?.name === figure.name ? placeOf(after.figures[at]) : undefined;
    return { ...figure, ...between(placeOf(figure), next) };
  });
  const moving = before.moving?.map(([name, outlines], at): MovingSolid => {
    const next = after.moving?.[at]?.[0] === name ? after.moving[at][1] : outlines;
    return [name, outlines.map((outline, i) => outline.map((from, j) => from + (next[i][j] - from) * share))];
  });
  return { bodies, figures, moving, beyond: before.beyond, elsewhere, clock: before.clock };
}

/** The level with its moving solids where they are. Without any, it is the same object, whose drawing is kept. */
export function levelAt(level: LevelView | undefined, { moving = [] }: Moment): LevelView | undefined {
  if (!level || moving.length === 0) return level;
  const left = new Map<string | undefined, (readonly number[])[]>(
    moving.map(([name, outlines]) => [name, [...outlines]]),
  );
  const solids = level.solids.map((solid) => ({
    ...solid,
    outline: left.get(solid.name)?.shift() ?? solid.outline,
  }));
  return { ...level, solids };
}

/** Where an NPC has just been, newest first. */
export function trailOf({ samples }: History, body: Body, time: number): Place[] {
  const trail: Place[] = [body];
  let at = -1;
  for (let index = indexAt(samples, time); samples[index]?.time > time - TRAIL_SECONDS; index--) {
    const { poses } = samples[index];
    if (poses[at] !== body.npc.id) at = poses.findIndex((id, each) => each % 4 === 0 && id === body.npc.id);
    if (at < 0 || isTeleport(trail[trail.length - 1], placeIn(samples[index], at))) break;
    const { x, z } = placeIn(samples[index], at);
    trail.push({ x, z: z + body.centre });
  }
  return trail;
}

function placeIn({ poses }: Sample, at: number): Place {
  return { x: poses[at + 1], z: poses[at + 2] };
}

function isTeleport(from: Place, to: Place): boolean {
  return Math.abs(to.x - from.x) + Math.abs(to.z - from.z) > TELEPORT_METRES;
}

/** From x, z, x, z and so on. */
export function placesIn(flat: readonly number[]): Place[] {
  return flat.flatMap((x, at) => (at % 2 === 0 ? { x, z: flat[at + 1] } : []));
}
