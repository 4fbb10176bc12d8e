import type { ActorRun, TrackPoint } from "../../../testing/scenario.js";
import type { StateSpan } from "./state-spans.js";
import { type Content, element, FAINT, INK, type Markup, PAPER, type Spot, through } from "./svg.js";
import type { View } from "./view.js";

const PIXELS_BETWEEN_ARROWS = 130;
const ROUND = { fill: "none", "stroke-linecap": "round", "stroke-linejoin": "round" } as const;
export const SCRIPTED = { ...ROUND, stroke: FAINT, "stroke-width": 2, "stroke-dasharray": "1 5" } as const;

export function drawMarker({ x, y }: Spot): Markup {
  return element("path", { d: `${through([{ x, y: y - 6 }])}l6 6l-6 6l-6-6z`, fill: PAPER, stroke: FAINT });
}

export function drawStart({ x, y }: Spot, colour: string): Markup {
  return element("circle", { cx: x, cy: y, r: 5.5, fill: PAPER, stroke: colour, "stroke-width": 2.5 });
}

export function drawChange({ x, y }: Spot, colour: string): Markup {
  return element("circle", { cx: x, cy: y, r: 6, fill: colour, stroke: PAPER, "stroke-width": 2 });
}

/** A dart that points the way the actor faces. */
export function drawEnd(spot: Spot, yaw: number, colour: string): Markup {
  const d = "M0-11L8 8L0 4L-8 8z";
  return element("path", {
    d,
    transform: placed(spot, yaw),
    fill: colour,
    stroke: PAPER,
    "stroke-width": 1.5,
  });
}

/** Markers, and the dotted tracks of what the scenario moves. */
export function drawOthers(actors: readonly ActorRun[], view: View): Content {
  return actors.map(({ kind, track }) => {
    const last = track.at(-1);
    if (kind === "npc" || !last) return undefined;
    if (kind === "marker") return drawMarker(view.spot(last.position));
    const spots = thinned(track.map(({ position }) => view.spot(position)));
    return [
      element("path", { d: through(spots), ...SCRIPTED }),
      drawArrows(spots, FAINT),
      drawStart(spots[0], FAINT),
      drawEnd(view.spot(last.position), last.yaw, INK),
    ];
  });
}

export function drawNpcs(spans: readonly StateSpan[], view: View, crowded: boolean): Content {
  const lines = spans.map(({ npc, states, from, to, path, colour }) => {
    const spots = thinned(path.map((point) => view.spot(point)));
    const title = element("title", {}, `${npc.name}: ${states}, ${from.toFixed(2)} to ${to.toFixed(2)} s`);
    const line = { class: "track", d: through(spots), ...ROUND, stroke: colour };
    return [
      element("path", { ...line, "stroke-width": crowded ? 1.5 : 3 }, title),
      !crowded && drawArrows(spots, colour),
    ];
  });
  const marks = spans.map(({ npc, path, colour, changed }, index) => {
    const last = npc.track.at(-1) as TrackPoint;
    return [
      !crowded && (changed ? drawChange : drawStart)(view.spot(path[0]), colour),
      spans[index + 1]?.npc !== npc && drawEnd(view.spot(path[path.length - 1]), last.yaw, colour),
    ];
  });
  return [lines, marks];
}

/** Without the spots that are too close to the last to be seen. */
function thinned(spots: readonly Spot[]): Spot[] {
  const kept = spots.slice(0, 1);
  for (const spot of spots.slice(1, -1)) if (distance(kept[kept.length - 1], spot) >= 2) kept.push(spot);
  return [...kept, ...spots.slice(-1)];
}

function drawArrows(spots: readonly Spot[], colour: string): Markup[] {
  const arrows: Markup[] = [];
  let travelled = PIXELS_BETWEEN_ARROWS / 2;
  for (let i = 1; i < spots.length - 1; i++) {
    const [from, to] = [spots[i - 1], spots[i]];
    travelled += distance(from, to);
    if (travelled < PIXELS_BETWEEN_ARROWS) continue;
    travelled = 0;
    const transform = placed(to, (Math.atan2(to.x - from.x, from.y - to.y) * 180) / Math.PI);
    arrows.push(
      element("path", { d: "M-5 5L0-1L5 5", transform, ...ROUND, stroke: colour, "stroke-width": 2 }),
    );
  }
  return arrows;
}

function placed({ x, y }: Spot, degrees: number): string {
  return `translate(${x.toFixed(1)} ${y.toFixed(1)}) rotate(${Math.round(degrees)})`;
}

function distance(a: Spot, b: Spot): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
