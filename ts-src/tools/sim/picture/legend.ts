import type { ScenarioRun } from "../../../testing/scenario.js";
import { roundStep } from "../../round-step.js";
import { isLine, SURFACES, surfacesOf } from "./level.js";
import type { StateSpan } from "./state-spans.js";
import { type Content, element, FAINT, fitted, PAPER, type Spot, text, through, widthOf } from "./svg.js";
import { drawChange, drawEnd, drawMarker, drawStart, SCRIPTED } from "./tracks.js";

const SIZE = 12;
const ROW = 26;
const SYMBOL = 28;
/** A round step can be as little as 0.4 of the one asked for, and its times must still not touch. */
const TICK_ROOM = 120;
const MAX_NAME_WIDTH = 150;

/** A part of the page below the map. */
export interface Band {
  readonly drawing: Content;
  readonly height: number;
}

type LegendItem = readonly [name: string, draw: (centre: Spot) => Content];

const swatch = ({ x, y }: Spot) => ({ x: x - 10, y: y - 6, width: 20, height: 12, rx: 3 });
const line = ({ x, y }: Spot) => through([-10, 10].map((dx) => ({ x: x + dx, y })));

/** What the colours mean. */
export function stateKeys(spans: readonly StateSpan[]): LegendItem[] {
  const colours = new Map(spans.map(({ states, colour }) => [states, colour]));
  return [...colours].map(
    ([name, fill]): LegendItem => [name, (at) => element("rect", { ...swatch(at), fill })],
  );
}

/** What the marks and the surfaces mean. */
export function markKeys(run: ScenarioRun): LegendItem[] {
  const marks: LegendItem[] = [
    ["start", (at) => drawStart(at, FAINT)],
    ["transition", (at) => drawChange(at, FAINT)],
    ["end, and facing", (at) => drawEnd(at, 90, FAINT)],
  ];
  if (run.actors.some(({ kind }) => kind === "actor")) {
    marks.push(["scripted actor", (at) => element("path", { d: line(at), ...SCRIPTED })]);
  }
  if (run.actors.some(({ kind }) => kind === "marker")) marks.push(["marker", drawMarker]);
  for (const [surface] of surfacesOf(run.level)) {
    const shape = (at: Spot) => (isLine(surface) ? { d: line(at) } : swatch(at));
    const tag = isLine(surface) ? "path" : "rect";
    marks.push([surface, (at) => element(tag, { ...shape(at), ...SURFACES[surface] })]);
  }
  return marks;
}

/** Each list of keys begins a new line. */
export function drawLegend(rows: readonly LegendItem[][], corner: Spot, width: number): Band {
  let y = corner.y - ROW / 2;
  const keys = rows.map((row) => {
    let x = Infinity;
    return row.map(([name, draw]) => {
      const words = fitted(name, SIZE, width - SYMBOL);
      const room = SYMBOL + widthOf(words, SIZE) + 14;
      if (x + room > corner.x + width) [x, y] = [corner.x, y + ROW];
      x += room;
      return [draw({ x: x - room + 10, y }), text({ x: x - room + SYMBOL, y: y + 4 }, words)];
    });
  });
  return {
    drawing: element("g", { class: "legend", "font-size": SIZE }, keys),
    height: y + ROW / 2 - corner.y,
  };
}

/** A bar for each NPC, with its states along the time of the run. */
export function drawLanes(
  run: ScenarioRun,
  spans: readonly StateSpan[],
  corner: Spot,
  width: number,
  maxLanes: number,
): Band {
  const all = [...new Set(spans.map(({ npc }) => npc))];
  const npcs = all.slice(0, maxLanes);
  if (npcs.length === 0) return { drawing: undefined, height: 0 };
  const names = npcs.map(({ name }) => fitted(name, SIZE, MAX_NAME_WIDTH));
  const indent = Math.max(...names.map((name) => widthOf(name, SIZE))) + 16;
  const xOf = (time: number) => corner.x + indent + (time / run.seconds) * (width - indent);
  const bottom = corner.y + npcs.length * ROW;

  const step = roundStep(run.seconds / Math.min(6, (width - indent) / TICK_ROOM));
  const ticks = Array.from({ length: Math.floor(run.seconds / step + 1e-9) + 1 }, (_, index) => {
    const time = Number((index * step).toPrecision(6));
    const x = xOf(time);
    const anchor = x + widthOf(`${time} s`, SIZE) / 2 > corner.x + width + 8 ? "end" : "middle";
    return [
      element("path", { d: through([corner.y, bottom + 2].map((y) => ({ x, y }))), stroke: "#c9cfd8" }),
      text({ x, y: bottom + 16 }, `${time} s`, { fill: FAINT, "text-anchor": anchor }),
    ];
  });
  const bars = spans.map(({ npc, states, colour, from, to }) => {
    const lane = npcs.indexOf(npc);
    if (lane < 0) return undefined;
    const [x, y, length] = [xOf(from), corner.y + lane * ROW, xOf(to) - xOf(from)];
    const bar = { x, y, width: Math.max(1, length - 1), height: ROW - 4, rx: 3, fill: colour };
    return [
      element("rect", bar, element("title", {}, states)),
      length > 44 && text({ x: x + 7, y: y + 15 }, fitted(states, SIZE, length - 10), { fill: PAPER }),
    ];
  });
  const headings = names.map((name, lane) =>
    text({ x: corner.x, y: corner.y + lane * ROW + 15 }, name, { "font-weight": 600 }),
  );
  const hidden = all.length - npcs.length;
  const more = hidden > 0 && text({ x: corner.x, y: bottom + 36 }, `and ${hidden} more`, { fill: FAINT });
  return {
    drawing: element("g", { class: "lanes", "font-size": SIZE }, ticks, bars, headings, more),
    height: npcs.length * ROW + (more ? 40 : 20),
  };
}
