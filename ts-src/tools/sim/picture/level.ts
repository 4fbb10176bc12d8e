import type { Triple } from "../../../testing/host/point.js";
import { arrowOf, type Level, outlineOf, type SolidData } from "../../../testing/world/level.js";
import { roundStep } from "../../round-step.js";
import { type Box, type Content, element, INK, PAPER, text, through } from "./svg.js";
import type { View } from "./view.js";

/** In the order of drawing. */
export const SURFACES = {
  floor: { fill: "#f3efe4", stroke: "#d5d2c8", "stroke-width": 2, "paint-order": "stroke" },
  navmesh: { fill: "#e9f5fd", "fill-opacity": 0.85, stroke: "#cfe6f5" },
  area: { fill: "#7a9a3c", "fill-opacity": 0.25, stroke: "#7a9a3c" },
  ramp: { fill: "#d9c9a0", "fill-opacity": 0.6, stroke: "#b5a67e" },
  box: { fill: "#8d98a8", "fill-opacity": 0.7, stroke: "#6c7786" },
  wall: { fill: "#465161", stroke: "#465161" },
  ground: { fill: "#d3cebf", stroke: "#9d9785", "stroke-width": 2, "paint-order": "stroke" },
  edges: { fill: "none", stroke: "#465161", "stroke-width": 3 },
  "one-way": { fill: "#d9c9a0", "fill-opacity": 0.7, stroke: "#8f7d4e", "stroke-dasharray": "5 3" },
  trigger: { fill: "#f2c230", "fill-opacity": 0.18, stroke: "#b98d00", "stroke-dasharray": "4 3" },
  place: { fill: "#ffffff", "fill-opacity": 0.6, stroke: "#0b7f9e", "stroke-width": 1.5 },
  link: { fill: "none", stroke: "#8a4fc0", "stroke-width": 2 },
} as const;

/** The width of the square that marks a slot of a place. */
const SLOT_METRES = 0.9;

export type Surface = keyof typeof SURFACES;

/** Whether a surface is drawn as lines that enclose nothing. */
export function isLine(surface: Surface): boolean {
  return surface === "link" || surface === "edges";
}

/** The outlines of each kind of surface that the level has. A link's are the lines of an arrow. */
export function surfacesOf(level: Level): [Surface, readonly (readonly Triple[])[]][] {
  const { solids, areas, links, places = [], navmesh } = level;
  const others: Partial<Record<Surface, readonly (readonly Triple[])[]>> = {
    navmesh,
    area: areas.map((area) => outlineOf(area, level)),
    place: places.flatMap(({ slots }) => slots.map(({ position }) => squareRound(position, level))),
    link: links.flatMap((link) => arrowOf(link, level)),
  };
  const outlines = (surface: Surface) =>
    others[surface] ??
    solids.filter((solid) => surfaceOf(solid, level) === surface).map((solid) => outlineOf(solid, level));
  return (Object.keys(SURFACES) as Surface[]).flatMap((surface) => {
    const found = outlines(surface);
    return found.length > 0 ? [[surface, found]] : [];
  });
}

/** From the side, all that a body can stand on is ground. It is pale, since the tracks run along its edge. */
function surfaceOf({ kind, open, oneWay }: SolidData, { space }: Level): Surface {
  if (kind === "trigger") return kind;
  if (open || kind === "edges") return "edges";
  if (oneWay) return "one-way";
  if (space === "sideView") return kind === "box" ? kind : "ground";
  return kind === "platform" || kind === "polygon" ? "wall" : kind;
}

function squareRound([x, y, z]: Triple, { space }: Level): Triple[] {
  const half = SLOT_METRES / (space ? 4 : 2);
  const corner = (right: number, up: number): Triple =>
    space ? [x + right, y + up, z] : [x + right, y, z + up];
  return [corner(-half, -half), corner(half, -half), corner(half, half), corner(-half, half)];
}

export function drawLevel(level: Level, view: View): Content {
  return surfacesOf(level).map(([surface, outlines]) => {
    const close = isLine(surface) ? "" : "Z";
    const d = outlines.map((outline) => through(outline.map((point) => view.spot(point))) + close).join("");
    return element("path", { class: surface, d, "stroke-linejoin": "round", ...SURFACES[surface] });
  });
}

/** A bar of a round length, and with `axes`, which way those point. It ends at the right of the box. */
export function drawScale({ scale, level }: View, { x, y, width, height }: Box, axes: boolean): Content {
  const metres = roundStep((axes ? width - 110 : width) / scale);
  const [left, right, base] = [x + width - metres * scale, x + width, y + height];
  const bar = { x: left, y: base - 6, width: right - left, height: 6 };
  return element(
    "g",
    { class: "scale", "font-size": 12, "text-anchor": "end" },
    element("rect", { ...bar, fill: PAPER, stroke: INK }),
    element("rect", { ...bar, width: bar.width / 2, fill: INK }),
    text({ x: right, y: base - 12 }, `${metres} m`),
    axes &&
      text({ x: left - 16, y: base }, `+X →   +${level.space ? "Y" : "Z"} ↑`, { "xml:space": "preserve" }),
  );
}
