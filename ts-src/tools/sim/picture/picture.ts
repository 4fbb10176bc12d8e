import type { ScenarioRun } from "../../../testing/scenario.js";
import { causeOfTransition, summarise } from "../timeline.js";
import { Labeller } from "./labels.js";
import { drawLanes, drawLegend } from "./legend.js";
import { drawLevel, drawScale } from "./level.js";
import { type StateSpan, stateSpansOf } from "./state-spans.js";
import { element, FAINT, fitted, INK, PAPER, text } from "./svg.js";
import { drawNpcs, drawOthers } from "./tracks.js";
import { View } from "./view.js";

const WIDTH = 1200;
const MARGIN = 32;
const INNER = WIDTH - 2 * MARGIN;
const MAP_TOP = 84;
const SCALE_WIDTH = 280;
const FONTS = "Inter, 'Segoe UI', 'Helvetica Neue', Arial, sans-serif";
/** With more NPCs than this, tracks are thin and have no labels. */
const CROWD = 12;
const MAX_LABELS = 24;

/** A run seen from above, as an SVG document. */
export function drawRun(run: ScenarioRun): string {
  const view = new View(run, { x: MARGIN, y: MAP_TOP }, INNER);
  const spans = stateSpansOf(run);
  const crowded = run.actors.filter(({ kind }) => kind === "npc").length > CROWD;
  const { labels, unlabelled } = crowded ? { labels: undefined, unlabelled: 0 } : label(run, spans, view);
  const lanesTop = MAP_TOP + view.box.height + 20;
  const lanes = drawLanes(run, spans, { x: MARGIN, y: lanesTop }, INNER);
  const legendTop = lanesTop + lanes.height + 14;
  const legend = drawLegend(run, spans, { x: MARGIN, y: legendTop }, INNER);
  const height = legendTop + legend.height + 20;
  const frame = { ...view.box, rx: 10 };
  const size = { width: WIDTH, height };
  const caveat = unlabelled > 0 ? `. No room to label ${unlabelled} of the transitions` : "";
  return element(
    "svg",
    {
      xmlns: "http://www.w3.org/2000/svg",
      ...size,
      viewBox: `0 0 ${WIDTH} ${height}`,
      fill: INK,
      "font-family": FONTS,
    },
    element("title", {}, run.name),
    element("clipPath", { id: "map" }, element("rect", frame)),
    element("rect", { ...size, fill: PAPER }),
    text({ x: MARGIN, y: 44 }, fitted(run.name, 22, INNER - SCALE_WIDTH), {
      "font-size": 22,
      "font-weight": 700,
    }),
    text({ x: MARGIN, y: 67 }, summarise(run) + caveat, { "font-size": 13, fill: FAINT }),
    drawScale(view, { x: WIDTH - MARGIN - SCALE_WIDTH, y: 40, width: SCALE_WIDTH, height: 28 }),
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
): { labels: Labeller; unlabelled: number } {
  const labeller = new Labeller(view.box);
  const actors = run.actors.filter(({ track }) => track.length > 0);
  for (const { kind, corners } of run.level.solids) {
    if (kind !== "floor") labeller.avoid([0, 1, 2, 3, 0].map((index) => view.spot(corners[index])));
  }
  for (const { track } of actors) {
    const spots = track.map(({ position }) => view.spot(position));
    labeller.avoid(spots);
    for (const spot of [spots[0], spots[spots.length - 1]]) labeller.reserve(spot);
  }
  const changes = spans.filter(({ changed }) => changed).sort((a, b) => a.from - b.from);
  const earliest = changes.slice(0, MAX_LABELS);
  for (const { path } of earliest) labeller.reserve(view.spot(path[0]));

  for (const { name, kind, track } of actors.filter(({ kind }) => kind !== "marker").slice(0, MAX_LABELS)) {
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
