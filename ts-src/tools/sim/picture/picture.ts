import type { ScenarioRun } from "../../../testing/scenario.js";
import { outlineOf } from "../../../testing/world/level.js";
import { causeOfTransition, summarise } from "../timeline.js";
import { Labeller } from "./labels.js";
import { drawLanes, drawLegend, markKeys, stateKeys } from "./legend.js";
import { drawLevel, drawScale } from "./level.js";
import { type StateSpan, stacked, stateSpansOf } from "./state-spans.js";
import { element, FAINT, FONTS, fitted, INK, PAPER, text, widthOf } from "./svg.js";
import { drawNpcs, drawOthers } from "./tracks.js";
import { View } from "./view.js";

const FULL_WIDTH = 1200;
/** A narrower picture is compact. Its text keeps its size, so it has less of it. */
const COMPACT_BELOW = 800;
/** With more NPCs than `maxNpcs`, the rest have no lane, and tracks are thin and have no labels. */
const FULL = { margin: 32, mapTop: 84, titleSize: 22, titleY: 44, scaleWidth: 280, gap: 20, maxNpcs: 12 };
const COMPACT = { margin: 12, mapTop: 40, titleSize: 15, titleY: 27, scaleWidth: 90, gap: 10, maxNpcs: 3 };
const MAX_LABELS = 24;
/** How far apart the tracks of two states are in side view. */
const STACK_PIXELS = 4;

/** A run on a map of its level, as an SVG document of this many pixels across. */
export function drawRun(run: ScenarioRun, width = FULL_WIDTH): string {
  const compact = width < COMPACT_BELOW;
  const { margin, mapTop, titleSize, titleY, scaleWidth, gap, maxNpcs } = compact ? COMPACT : FULL;
  const inner = width - 2 * margin;
  const view = new View(run, { x: margin, y: mapTop }, inner);
  const maxLabels = Math.min(MAX_LABELS, Math.ceil(MAX_LABELS * (width / FULL_WIDTH) ** 2));
  const onGround = stateSpansOf(run);
  const apart = (compact ? STACK_PIXELS * 0.75 : STACK_PIXELS) / view.scale;
  const spans = run.level.space === "sideView" ? stacked(onGround, apart) : onGround;
  const crowded = run.actors.filter(({ kind }) => kind === "npc").length > maxNpcs;
  const { labels, unlabelled } = crowded
    ? { labels: undefined, unlabelled: 0 }
    : label(run, spans, view, maxLabels);
  const lanesTop = mapTop + view.box.height + gap;
  const lanes = drawLanes(run, spans, { x: margin, y: lanesTop }, inner, maxNpcs);
  const legendTop = lanesTop + lanes.height + gap - 6;
  const keys = compact ? [stateKeys(spans)] : [stateKeys(spans), markKeys(run)];
  const legend = drawLegend(keys, { x: margin, y: legendTop }, inner);
  const height = legendTop + legend.height + gap;
  const frame = { ...view.box, rx: 10 };
  const size = { width, height };
  const caveat = unlabelled > 0 ? `. No room to label ${unlabelled} of the transitions` : "";
  return element(
    "svg",
    {
      xmlns: "http://www.w3.org/2000/svg",
      ...size,
      viewBox: `0 0 ${width} ${height}`,
      fill: INK,
      "font-family": FONTS,
    },
    element("title", {}, run.name),
    element("clipPath", { id: "map" }, element("rect", frame)),
    element("rect", { ...size, fill: PAPER }),
    text({ x: margin, y: titleY }, fitted(run.name, titleSize, inner - scaleWidth), {
      "font-size": titleSize,
      "font-weight": 700,
    }),
    !compact && text({ x: margin, y: 67 }, summarise(run) + caveat, { "font-size": 13, fill: FAINT }),
    drawScale(
      view,
      { x: width - margin - scaleWidth, y: compact ? 4 : 40, width: scaleWidth, height: 28 },
      !compact,
    ),
    element("rect", { ...frame, fill: "#e9ecf0" }),
    element(
      "g",
      { "clip-path": "url(#map)" },
      drawLevel(run.level, view),
      labels?.leaders,
      drawOthers(run.actors, view),
      drawNpcs(spans, view, crowded),
      labels?.cards,
    ),
    element("rect", { ...frame, fill: "none", stroke: "#c9cfd8" }),
    lanes.drawing,
    legend.drawing,
  ).source;
}

/** Names each actor where it starts, and then the earliest transitions. */
function label(
  run: ScenarioRun,
  spans: readonly StateSpan[],
  view: View,
  maxLabels: number,
): { labels: Labeller; unlabelled: number } {
  const labeller = new Labeller(view.box);
  const actors = run.actors.filter(({ track }) => track.length > 0);
  for (const solid of run.level.solids) {
    const spots = outlineOf(solid, run.level).map((corner) => view.spot(corner));
    if (solid.kind !== "floor") labeller.avoid(solid.open ? spots : [...spots, spots[0]]);
  }
  for (const { track } of actors) {
    const spots = track.map(({ position }) => view.spot(position));
    labeller.avoid(spots);
    for (const spot of [spots[0], spots[spots.length - 1]]) labeller.reserve(spot);
  }
  const changes = spans.filter(({ changed }) => changed).sort((a, b) => a.from - b.from);
  const isFirstOfState = (span: StateSpan) => changes.find(({ states }) => states === span.states) === span;
  const isShort = ({ states }: StateSpan) => widthOf(states, 12) < view.box.width / 3;
  // With room for only a few labels, each goes to another state, and none covers much of the map.
  const earliest = (
    maxLabels < MAX_LABELS / 2 ? changes.filter(isShort).filter(isFirstOfState) : changes
  ).slice(0, maxLabels);
  for (const { path } of earliest) labeller.reserve(view.spot(path[0]));

  for (const { name, kind, track } of actors.filter(({ kind }) => kind !== "marker").slice(0, maxLabels)) {
    labeller.add({ at: view.spot(track[0].position), title: name, colour: kind === "npc" ? INK : FAINT });
  }
  const causes = run.timeline.filter(({ kind }) => kind === "transition");
  let unlabelled = changes.length;
  for (const { npc, from, path, states, colour } of earliest) {
    // Taken out, since one NPC can make several transitions at one time.
    const index = causes.findIndex((entry) => entry.npc === npc.name && entry.time === from);
    const cause = index < 0 ? "" : causeOfTransition(causes.splice(index, 1)[0]);
    const note = `${from.toFixed(2)} s${cause && ` · ${cause}`}`;
    if (labeller.add({ at: view.spot(path[0]), note, title: states, colour })) unlabelled--;
  }
  return { labels: labeller, unlabelled };
}
