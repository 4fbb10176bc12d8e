import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { counted } from "../../counted.js";
import type { Rect } from "../chart/shapes.js";
import type { LevelView } from "../protocol.js";
import { outcomeOf, SEARCH_SECONDS, searchAt } from "./candidates.js";
import { IconButton } from "./controls.js";
import type { History, Span } from "./history.js";
import { levelAt, type Moment, momentAt, type Place, placesIn } from "./moment.js";
import { paintLevel } from "./paint-level.js";
import { MAX_LABELLED_NPCS, paintMoment } from "./paint-moment.js";
import type { Plane } from "./plane.js";
import { holdersOf, slotsOf } from "./slots.js";
import type { Store } from "./store.js";
import { isDark, spanColour } from "./theme.js";
import { clearCanvas, fitting, useSize, useViewport } from "./viewport.js";

const REACH_PIXELS = 16;
/** A level up to this wide is shown whole. In a wider one, the map keeps to where the NPCs have been. */
const SMALL_LEVEL_METRES = 80;
const SNAP_METRES = 10;
/** In side view, the map has this much room above the highest ground. */
const HEADROOM_METRES = 1.5;
const FOLLOWING_PIXELS_PER_METRE = { xz: 18, xy: 36 };
const LEGEND_STATES = 8;

export function MapPanel({ store }: { readonly store: Store }) {
  const { history, scenery: level, plane, time, status } = store;
  const element = useRef<HTMLDivElement>(null);
  const levelCanvas = useRef<HTMLCanvasElement>(null);
  const npcCanvas = useRef<HTMLCanvasElement>(null);
  const dragged = useRef<string>(undefined);
  const [cursor, setCursor] = useState("");
  const size = useSize(element);
  const moment = momentAt(history, time, plane);
  const levelNow = levelAt(level, moment);
  const area = useArea(history, level, plane, moment);
  /** In pixels per metre, while the map keeps the selected NPC in its middle. */
  const [followZoom, follow] = useState<number>();
  const followed = followZoom && moment.bodies.find(({ npc }) => npc === store.selected);
  const automatic = followed
    ? {
        k: followZoom,
        x: size.width / 2 - followed.x * followZoom,
        y: size.height / 2 + followed.z * followZoom,
      }
    : fitting(area, size, plane === "xy" ? 64 : 40);
  const { view, moved, choose, controls } = useViewport(element, automatic, {
    canPan: () => !dragged.current,
    onZoom: followZoom === undefined ? undefined : follow,
  });
  const following = followZoom !== undefined && !moved;
  const frame = (close?: number) => {
    follow(close);
    choose(undefined);
  };
  const { attributes, buttons } = controls("map", () => frame());
  const movable =
    status.source === "scenario" && store.isLive ? moment.figures.filter(({ look }) => look === "body") : [];

  useEffect(() => choose(undefined), [status.name, plane]);
  useLayoutEffect(() => {
    if (levelCanvas.current) paintLevel(clearCanvas(levelCanvas.current, size), levelNow, view, size);
  }, [levelNow, view.x, view.y, view.k, size, isDark()]);
  useLayoutEffect(() => {
    if (npcCanvas.current) paintMoment(clearCanvas(npcCanvas.current, size), store, moment, view);
  });

  const placeOf = ({ offsetX, offsetY }: MouseEvent): Place => ({
    x: (offsetX - view.x) / view.k,
    z: (view.y - offsetY) / view.k,
  });
  const nearest = <Thing extends Place>(things: readonly Thing[], event: MouseEvent): Thing | undefined => {
    const { x, z } = placeOf(event);
    const pixels = (thing: Thing) => Math.hypot(thing.x - x, thing.z - z) * view.k;
    return things.filter((thing) => pixels(thing) < REACH_PIXELS).sort((a, b) => pixels(a) - pixels(b))[0];
  };
  /** The slots and candidates that say what they are when pointed at. */
  const described = () => {
    const slots = slotsOf(level);
    const holders = holdersOf(slots, moment.bodies);
    const search = searchAt(store.selected, time, SEARCH_SECONDS);
    return [
      ...slots.map((slot) => {
        const holder = holders.has(slot) ? `, held by ${holders.get(slot)?.npc.name}` : "";
        return { ...slot, words: `${slot.name} (${slot.kind}), slot ${slot.index}${holder}` };
      }),
      ...(search?.candidates.map((candidate) => {
        const [x, z, score, verdict] = candidate;
        return {
          x,
          z,
          words:
            outcomeOf(search, candidate) +
            (typeof verdict === "number" ? "" : `, score ${score}${verdict ? "" : " so far"}`),
        };
      }) ?? []),
    ];
  };
  const release = () => {
    dragged.current = undefined;
  };
  const pointer = {
    onClick: (event: MouseEvent) => store.select(nearest(moment.bodies, event)?.npc),
    onPointerDown: (event: PointerEvent) => {
      dragged.current = nearest(movable, event)?.name;
      if (dragged.current) element.current?.setPointerCapture(event.pointerId);
    },
    onPointerMove: (event: PointerEvent) => {
      if (dragged.current) store.send({ is: "move", name: dragged.current, ...placeOf(event) });
      else setCursor(nearest(movable, event) ? "move" : nearest(moment.bodies, event) ? "pointer" : "");
      element.current?.setAttribute("title", nearest(described(), event)?.words ?? "");
    },
    onPointerUp: release,
    onPointerCancel: release,
  };

  return (
    <section class="panel map" aria-label="Map">
      <header>
        <h2>Map</h2>
        <span class="aside">
          {counted(moment.bodies.length, "NPC")}
          {moment.beyond > 0 && `, and ${moment.beyond} not shown`}
          {moment.elsewhere > 0 && `, and ${moment.elsewhere} in ${plane === "xy" ? "3D" : "2D"}`}
          {movable.length > 0 && ` · drag ${movable[0].name} about`}
        </span>
        {moment.clock !== undefined && (
          <time class="game-clock" title="The game clock">
            {timeOfDay(moment.clock)}
          </time>
        )}
        {buttons}
        <IconButton
          icon="follow"
          label="Follow the selected NPC (F)"
          pressed={following}
          onClick={() => frame(following ? undefined : Math.max(view.k, FOLLOWING_PIXELS_PER_METRE[plane]))}
        />
      </header>
      <div ref={element} {...attributes} {...pointer} style={{ cursor }}>
        <canvas ref={levelCanvas} />
        <canvas ref={npcCanvas} />
      </div>
      {moment.bodies.length > MAX_LABELLED_NPCS && <Legend store={store} moment={moment} />}
    </section>
  );
}

/** Such as "Day 2, 07:30". */
function timeOfDay(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  const digits = (value: number) => String(Math.floor(value)).padStart(2, "0");
  return `Day ${Math.floor(minutes / (24 * 60))}, ${digits((minutes / 60) % 24)}:${digits(minutes % 60)}`;
}

/** The states that most NPCs are in. A click searches for one. */
function Legend({ store, moment }: { readonly store: Store; readonly moment: Moment }) {
  const tally = new Map<string, { span: Span; count: number }>();
  for (const { span } of moment.bodies) {
    // States of one name in two machines may differ in colour.
    const key = `${span.label} ${spanColour(span)}`;
    tally.set(key, { span, count: (tally.get(key)?.count ?? 0) + 1 });
  }
  const commonest = [...tally].sort(([, a], [, b]) => b.count - a.count).slice(0, LEGEND_STATES);
  return (
    <div class="legend">
      {commonest
        .sort(([a], [b]) => a.localeCompare(b))
        .map(([key, { span, count }]) => (
          <button
            type="button"
            key={key}
            class="chip"
            style={{ "--state": spanColour(span) }}
            onClick={() => store.set({ query: store.query === span.label ? "" : span.label })}
          >
            {span.label} <span>{count}</span>
          </button>
        ))}
    </div>
  );
}

/** What the map shows unless it is moved, in metres, with y as minus z. It grows in steps, so as not to drift. */
function useArea(
  history: History,
  level: LevelView | undefined,
  plane: Plane,
  { bodies, figures }: Moment,
): Rect {
  const isFromSide = bodies.some(({ span }) => span.kind.space === "sideView");
  const [scenery, visited] = useMemo(() => {
    const corners = new Extent();
    for (const { outline } of level?.solids ?? []) {
      for (const { x, z } of placesIn(outline)) {
        corners.add({ x, z });
        if (isFromSide) corners.add({ x, z: z + HEADROOM_METRES });
      }
    }
    return [corners.padded(1), new Extent()] as const;
  }, [level, history, plane, isFromSide]);
  if (scenery && Math.max(scenery.width, scenery.height) <= SMALL_LEVEL_METRES + 2) return scenery;
  for (const { x, z } of [...bodies, ...figures]) {
    // What has fallen out of the level falls for ever.
    if (isFromSide && scenery && -z > scenery.y + scenery.height) continue;
    for (const round of [Math.floor, Math.ceil]) {
      visited.add({ x: round(x / SNAP_METRES) * SNAP_METRES, z: round(z / SNAP_METRES) * SNAP_METRES });
    }
  }
  return visited.padded(SNAP_METRES / 2) ?? scenery ?? { x: -10, y: -10, width: 20, height: 20 };
}

class Extent {
  private low: Place = { x: Infinity, z: Infinity };
  private high: Place = { x: -Infinity, z: -Infinity };

  add({ x, z }: Place): void {
    this.low = { x: Math.min(this.low.x, x), z: Math.min(this.low.z, z) };
    this.high = { x: Math.max(this.high.x, x), z: Math.max(this.high.z, z) };
  }

  /** Nothing if it is empty. */
  padded(by: number): Rect | undefined {
    const { low, high } = this;
    if (low.x > high.x) return undefined;
    return {
      x: low.x - by,
      y: -high.z - by,
      width: high.x - low.x + 2 * by,
      height: high.z - low.z + 2 * by,
    };
  }
}
