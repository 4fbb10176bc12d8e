import type { GroupedFinding, PlaytestResult } from "../../testing/playtest/result.js";
import type { Level } from "../../testing/world/level.js";
import { counted } from "../counted.js";
import { drawLevel, drawScale } from "../sim/picture/level.js";
import {
  type Content,
  element,
  FAINT,
  FONTS,
  fitted,
  INK,
  PAPER,
  type Spot,
  text,
} from "../sim/picture/svg.js";
import { View } from "../sim/picture/view.js";

const WIDTH = 1000;
const MARGIN = 28;
const MAP_TOP = 80;
const ROW = 26;
const SCALE_WIDTH = 260;
/** One for each of the commonest causes. The rest are left off the map. */
const COLOURS = ["#d62839", "#1668c7", "#d97700", "#7b3fbf", "#0b8a5c", "#c2258f", "#6b5b00", "#007c91"];

/** The level, with a dot for each place in which a finding showed, as an SVG document. */
export function drawFindings({ scenario, runs, findings }: PlaytestResult, level: Level): string {
  const shown = findings.slice(0, COLOURS.length);
  const inner = WIDTH - 2 * MARGIN;
  const track = shown
    .flatMap(({ places, position }) => [position, ...places])
    .map((position) => ({ position }));
  const view = new View({ level, actors: [{ track }] }, { x: MARGIN, y: MAP_TOP }, inner);
  const legendTop = MAP_TOP + view.box.height + ROW;
  const size = { width: WIDTH, height: legendTop + shown.length * ROW };
  const frame = { ...view.box, rx: 10 };
  const more = findings.length > shown.length ? `. The map has the ${shown.length} commonest` : "";
  const dots = ({ places }: GroupedFinding, i: number) =>
    element(
      "g",
      // The dots are see-through, so the colour is strongest where findings gather.
      { fill: COLOURS[i], "fill-opacity": Math.max(0.12, 0.6 / Math.sqrt(places.length)) },
      places.map((place) => element("circle", { ...centre(view.spot(place)), r: 13 })),
    );
  const key = ({ message, runs }: GroupedFinding, i: number) => {
    const y = legendTop + i * ROW;
    return [
      badge({ x: MARGIN + 10, y }, i),
      text({ x: MARGIN + 28, y: y + 4.5 }, fitted(`${counted(runs, "run")}: ${message}`, 13, inner), {
        "font-size": 13,
      }),
    ];
  };
  return element(
    "svg",
    {
      xmlns: "http://www.w3.org/2000/svg",
      ...size,
      viewBox: `0 0 ${size.width} ${size.height}`,
      fill: INK,
      "font-family": FONTS,
    },
    element("title", {}, `Findings in ${scenario}`),
    element("clipPath", { id: "map" }, element("rect", frame)),
    element("rect", { ...size, fill: PAPER }),
    text({ x: MARGIN, y: 42 }, fitted(scenario, 22, inner - SCALE_WIDTH), {
      "font-size": 22,
      "font-weight": 700,
    }),
    text({ x: MARGIN, y: 64 }, `${counted(findings.length, "finding")} in ${counted(runs, "run")}${more}`, {
      "font-size": 13,
      fill: FAINT,
    }),
    drawScale(view, { x: WIDTH - MARGIN - SCALE_WIDTH, y: 38, width: SCALE_WIDTH, height: 28 }, true),
    element("rect", { ...frame, fill: "#e9ecf0" }),
    element(
      "g",
      { "clip-path": "url(#map)" },
      drawLevel(level, view),
      shown.map(dots),
      shown.map(({ position }, i) => badge(view.spot(position), i)).reverse(),
    ),
    element("rect", { ...frame, fill: "none", stroke: "#c9cfd8" }),
    shown.map(key),
  ).source;
}

const centre = ({ x, y }: Spot) => ({ cx: x, cy: y });

/** A finding's number, as the report has it. */
function badge(spot: Spot, i: number): Content {
  return [
    element("circle", { ...centre(spot), r: 10, fill: COLOURS[i], stroke: PAPER, "stroke-width": 1.5 }),
    text({ x: spot.x, y: spot.y + 4.3 }, String(i + 1), {
      fill: PAPER,
      "font-size": 12,
      "font-weight": 700,
      "text-anchor": "middle",
    }),
  ];
}
