import { roundStep } from "../../round-step.js";
import type { LevelView } from "../protocol.js";
import { type Place, placesIn } from "./moment.js";
import { colour } from "./theme.js";
import type { Size, View } from "./viewport.js";

type Shapes = Record<
  LevelView["solids"][number]["kind"] | "navmesh" | "area" | "link" | "edges" | "platform-edges",
  Path2D
>;

const traced = new WeakMap<LevelView, Shapes>();

/** The scenery, a grid and its scale. +Z is up, or +Y in 2D. */
export function paintLevel(
  pen: CanvasRenderingContext2D,
  level: LevelView | undefined,
  view: View,
  size: Size,
): void {
  const shapes = level && shapesOf(level);
  const paint = (kind: keyof Shapes, edge: string, pixels: number, dashes: number[] = []) => {
    if (!shapes) return;
    pen.save();
    pen.transform(view.k, 0, 0, -view.k, view.x, view.y);
    Object.assign(pen, { fillStyle: colour(kind), strokeStyle: colour(edge), lineWidth: pixels / view.k });
    pen.setLineDash(dashes.map((dash) => dash / view.k));
    // The edges first, so that pieces which touch look like one.
    if (pixels > 0) pen.stroke(shapes[kind]);
    if (kind !== "link" && !kind.endsWith("edges")) pen.fill(shapes[kind]);
    pen.restore();
  };

  pen.lineJoin = "round";
  paint("floor", "floor-edge", 2);
  paint("navmesh", "navmesh", 0);
  paint("area", "area", 0);
  const metres = roundStep(90 / view.k);
  const pitch = metres * view.k;
  pen.fillStyle = colour("grid");
  for (let x = view.x % pitch; x < size.width; x += pitch) pen.fillRect(Math.round(x), 0, 1, size.height);
  for (let y = view.y % pitch; y < size.height; y += pitch) pen.fillRect(0, Math.round(y), size.width, 1);
  paint("trigger", "trigger-edge", 1, [4, 3]);
  paint("platform", "platform-edge", 2, [5, 4]);
  paint("platform-edges", "platform-edge", 3, [5, 4]);
  paint("wall", "wall-edge", 2);
  paint("edges", "wall-edge", 3);
  paint("link", "link", 1.5);

  Object.assign(pen, { fillStyle: colour("faint"), font: "500 11px Inter, sans-serif" });
  pen.fillRect(12, size.height - 12, pitch, 1.5);
  pen.fillText(`${Number(metres.toPrecision(1))} m`, 18 + pitch, size.height - 8);
}

/** In metres. They are traced once, since a level has up to 50,000 triangles and is painted at each pan. */
function shapesOf(level: LevelView): Shapes {
  const known = traced.get(level);
  if (known) return known;
  const shapes = {
    floor: new Path2D(),
    wall: new Path2D(),
    trigger: new Path2D(),
    navmesh: new Path2D(),
    area: new Path2D(),
    link: new Path2D(),
    platform: new Path2D(),
    edges: new Path2D(),
    "platform-edges": new Path2D(),
  };
  const traceLine = (path: Path2D, corners: readonly Place[]) => {
    for (const [i, { x, z }] of corners.entries()) path[i === 0 ? "moveTo" : "lineTo"](x, z);
  };
  const trace = (path: Path2D, outline: readonly number[], isHole = false) => {
    const corners = placesIn(outline);
    const area = corners.reduce((sum, { x, z }, i) => {
      const next = corners[(i + 1) % corners.length];
      return sum + x * next.z - next.x * z;
    }, 0);
    // Outlines that overlap must turn the same way, or they cut holes in each other.
    if (area < 0 !== isHole) corners.reverse();
    traceLine(path, [...corners, ...corners.slice(0, 1)]);
  };
  for (const { kind, outline, open, hole } of level.solids) {
    if (open) traceLine(shapes[kind === "platform" ? "platform-edges" : "edges"], placesIn(outline));
    else trace(shapes[kind], outline, hole);
  }
  for (let at = 0; at < level.navmesh.length; at += 6) trace(shapes.navmesh, level.navmesh.slice(at, at + 6));
  for (const outline of level.areas ?? []) trace(shapes.area, outline);
  for (const line of level.links ?? []) traceLine(shapes.link, placesIn(line));
  traced.set(level, shapes);
  return shapes;
}
