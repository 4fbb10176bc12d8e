import type { Gizmo, MapObject, PositionChoice } from "../../../runtime/studio/messages.js";
import { shortened } from "../chart/wording.js";
import type { LevelView } from "../protocol.js";
import { SEARCH_SECONDS, searchAt, verdictOf } from "./candidates.js";
import { indexAt } from "./history.js";
import { type Body, levelAt, type Moment, type Place, trailOf } from "./moment.js";
import { sightFrom } from "./sight.js";
import { holdersOf, type Slot, slotsOf } from "./slots.js";
import type { Store } from "./store.js";
import { colour, spanColour } from "./theme.js";
import type { View } from "./viewport.js";

const TURN = Math.PI * 2;
const NOISE_SECONDS = 1.5;
/** With more NPCs than this, only the selected one has its name and trail. */
export const MAX_LABELLED_NPCS = 12;
const MAX_LABEL = 28;
/** In pixels per metre. On a smaller map, marked places have no names. */
const SCALE_FOR_PLACE_NAMES = 6;

/** The radius that a body is drawn with. */
const BODY_METRES = { xz: 0.5, xy: 0.3 };

type Pen = CanvasRenderingContext2D;

/** NPCs, what they sense and where they are going, other figures, noises, marked places and candidate positions. */
export function paintMoment(pen: Pen, store: Store, moment: Moment, view: View): void {
  const { bodies, figures } = moment;
  const level = levelAt(store.scenery, moment);
  const { history, selected, time, plane } = store;
  const painter = new Painter(pen, view, bodies.length > 200, BODY_METRES[plane]);
  const chosen = bodies.find(({ npc }) => npc === selected);
  const others = bodies.filter((body) => body !== chosen);
  const featured = [...(chosen ? [chosen] : []), ...(bodies.length <= MAX_LABELLED_NPCS ? others : [])];
  // The cones of a squad lie on top of each other.
  const otherCones = Math.max(0.2, Math.min(0.5, 1 / others.length));

  for (const body of bodies.length > 64 ? featured : bodies) {
    const walls = featured.includes(body) ? level : undefined;
    // In a crowd, the rings of all would hide the level.
    const marks = body.marks.filter(([kind]) => kind !== "ring" || featured.includes(body));
    const strengthOf = ([kind]: Gizmo) => (body === chosen ? 1 : kind === "cone" ? otherCones : 0.5);
    for (const mark of marks.toReversed()) painter.mark(body, mark, strengthOf(mark), walls);
  }
  for (const body of featured) painter.trail(trailOf(history, body, time), spanColour(body.span));
  for (let at = indexAt(history.noises, time); history.noises[at]?.time > time - NOISE_SECONDS; at--) {
    const [x, z, range, kind, y = 0] = history.noises[at].noise;
    painter.noise(
      { x, z: plane === "xy" ? y : z },
      range,
      kind,
      (time - history.noises[at].time) / NOISE_SECONDS,
    );
  }
  const slots = slotsOf(store.scenery);
  const holders = holdersOf(slots, bodies);
  for (const slot of slots) painter.slot(slot, holders.get(slot), chosen);
  const search = searchAt(selected, time, SEARCH_SECONDS);
  if (search) painter.candidates(search, Math.min(1, (SEARCH_SECONDS - time + search.time) / 2));
  for (const figure of figures) painter.figure(figure);
  const found = store.query ? new Set(store.listed) : undefined;
  for (const body of others) painter.body(body, false, !found || found.has(body.npc) ? 1 : 0.18);
  if (chosen) painter.body(chosen, true, 1);

  const people = figures.filter(({ look }) => look !== "marker");
  const clear = [...featured, ...people];
  const short = (text: string) => shortened(text, MAX_LABEL);
  if (chosen)
    painter.label(
      chosen,
      `${short(chosen.npc.name)} · ${short(chosen.span.label)}`,
      clear,
      spanColour(chosen.span),
    );
  for (const figure of people) painter.label(figure, short(figure.name), clear);
  for (const body of featured) if (body !== chosen) painter.label(body, short(body.npc.name), clear);
  if (view.k >= SCALE_FOR_PLACE_NAMES)
    for (const slot of slots)
      if (slot.index === 0) painter.label(slot, short(slot.kind), clear, undefined, "faint");
}

class Painter {
  private readonly radius: number;
  /** Labels that would overlap one of these are left out. */
  private readonly labels: { x: number; y: number; half: number }[] = [];

  constructor(
    private readonly pen: Pen,
    private readonly view: View,
    crowded: boolean,
    metres: number,
  ) {
    this.radius = Math.max(crowded ? 2.5 : 6, Math.min(14, view.k * metres));
    Object.assign(pen, { lineJoin: "round", lineCap: "round", textAlign: "center" });
  }

  mark(body: Body, mark: Gizmo, strength: number, walls: LevelView | undefined): void {
    const { pen, view } = this;
    const tint = spanColour(body.span);
    if (mark[0] === "slot" || mark[0] === "centre" || mark[0] === "route") return;
    if (mark[0] === "ring") {
      this.circle(body, mark[1] * view.k).fill(tint, 0.06 * strength ** 2);
      this.stroke(tint, 0.6 * strength ** 2, 1);
      return;
    }
    if (mark[0] === "cone") {
      const [, range, angle, awareness] = mark;
      const fan = (edge: readonly Place[]) => this.line(angle < 360 ? [body, ...edge, body] : edge);
      const glow = pen.createRadialGradient(...this.at(body), 0, ...this.at(body), range * view.k);
      glow.addColorStop(0, tint);
      glow.addColorStop(1, `color-mix(in srgb, ${tint} 25%, transparent)`);
      // A wall may be too low to hide anything, so the whole cone keeps its outline. In 2D no wall is.
      fan(sightFrom(body, body.yaw, angle, range, body.span.kind.space && walls)).stroke(
        tint,
        0.45 * strength,
        1,
      );
      const weight = Math.min(1, 150 / angle) * strength;
      fan(sightFrom(body, body.yaw, angle, range, walls)).fill(glow, 0.3 * weight);
      if (awareness > 0)
        fan(sightFrom(body, body.yaw, angle, range * awareness, walls)).fill(glow, 0.25 * weight);
      return;
    }
    const place = { x: mark[1], z: mark[2] };
    if (mark[0] === "ray" || mark[0] === "hit") {
      const end = { x: mark[3], z: mark[4] };
      this.line([place, end]).stroke(tint, 0.7 * strength, 1.2);
      if (mark[0] === "hit") this.circle(end, 3).fill(tint, strength);
    } else if (mark[0] === "sees") this.line([body, place]).stroke(colour("danger"), 0.8 * strength, 1.2);
    else if (mark[0] === "claimed") this.square(place, this.radius + 3).stroke(tint, strength, 1.4, [3, 3]);
    else if (mark[0] === "lastKnown") {
      this.circle(place, 8).fill(colour("floor"), strength);
      this.stroke(colour("danger"), strength, 1.3, [2, 3]);
      this.write("?", ...this.at(place), "danger", strength);
    } else {
      const ink = mark[0] === "goal" ? tint : colour("danger");
      this.line([body, ...body.route, place]).stroke(ink, 0.9 * strength, 1.8, [1, 5]);
      this.circle(place, 4).stroke(ink, strength, 1.6);
    }
  }

  /** A square with a tick on the side to face. It is filled while it is held. */
  slot(slot: Slot, holder: Body | undefined, chosen: Body | undefined): void {
    const half = this.radius + 2;
    const tint = holder ? spanColour(holder.span) : colour("faint");
    const ahead = (pixels: number) => ({
      x: slot.x + (slot.forward.x * pixels) / this.view.k,
      z: slot.z + (slot.forward.z * pixels) / this.view.k,
    });
    if (holder && holder === chosen) this.line([holder, slot]).stroke(tint, 0.6, 1);
    this.line([ahead(half), ahead(half + 5)]).stroke(tint, 0.9, 1.6);
    this.square(slot, half).stroke(tint, 0.9, 1.3);
    if (holder) this.fill(tint, 0.4);
  }

  /** A cross is rejected, and a small circle is not fully tested. A dot has passed, and is larger for a higher score. */
  candidates(search: PositionChoice, strength: number): void {
    const { pen } = this;
    const scores = search.candidates.flatMap(([, , score, verdict]) => (verdict === true ? score : []));
    const [low, high] = [Math.min(...scores), Math.max(...scores)];
    const scale = Math.max(0.6, Math.min(1.3, this.view.k / 14));
    for (const candidate of search.candidates) {
      const [x, z, score] = candidate;
      const verdict = verdictOf(search, candidate);
      const radius = scale * (3 + 2.5 * (high > low ? (score - low) / (high - low) : 0.5));
      if (verdict === "rejected") {
        const [across, down] = this.at({ x, z });
        pen.beginPath();
        for (const arm of [-2.5 * scale, 2.5 * scale]) {
          pen.moveTo(across - arm, down - 2.5 * scale);
          pen.lineTo(across + arm, down + 2.5 * scale);
        }
        this.stroke(colour("danger"), 0.6 * strength, 1.2);
      } else if (verdict === "untested")
        this.circle({ x, z }, 2.5 * scale).stroke(colour("faint"), 0.7 * strength, 1);
      else this.circle({ x, z }, radius).fill(colour("live"), strength);
      if (verdict === "chosen") this.circle({ x, z }, this.radius + 3).stroke(colour("live"), strength, 2);
    }
  }

  trail(places: readonly Place[], tint: string): void {
    // Overlapping strokes, so that it fades with age.
    for (const share of [1, 0.6, 0.3])
      this.line(places.slice(0, Math.ceil(places.length * share))).stroke(tint, 0.2, 2.5);
  }

  noise(place: Place, range: number, kind: string, age: number): void {
    const tint = colour("warning");
    this.circle(place, range * this.view.k * Math.sqrt(age)).stroke(tint, 1 - age, 1.5);
    this.fill(tint, 0.08 * (1 - age));
    this.circle(place, 3).fill(tint, 1 - age / 2);
    const [x, y] = this.at(place);
    this.write(shortened(kind, MAX_LABEL), x, y + 13, "warning", 1 - age / 2);
  }

  figure(figure: MapObject): void {
    const { pen, radius } = this;
    const [x, y] = this.at(figure);
    if (figure.look === "marker") {
      pen.beginPath();
      for (const [east, south] of [
        [0, -4],
        [4, 0],
        [0, 4],
        [-4, 0],
      ])
        pen.lineTo(x + east, y + south);
      pen.closePath();
      this.stroke(colour("faint"), 0.8, 1.2);
      return;
    }
    const strength = figure.look === "stale" ? 0.4 : 1;
    this.circle(figure, Math.max(6, radius)).fill(colour("panel"), strength);
    this.stroke(colour("ink"), strength, 2);
    this.circle(figure, Math.max(6, radius) * 0.4).fill(colour("ink"), strength);
  }

  /** A teardrop shape that points the way the NPC faces. */
  body(body: Body, chosen: boolean, strength: number): void {
    const { pen } = this;
    const radius = chosen ? Math.max(6, this.radius) : this.radius;
    const [x, y] = this.at(body);
    const facing = ((body.yaw - 90) / 360) * TURN;
    if (chosen) this.circle(body, radius + 6).stroke(colour("ink"), 0.75, 1.4);
    pen.beginPath();
    pen.arc(x, y, radius, facing + 0.9, facing - 0.9);
    pen.lineTo(x + Math.cos(facing) * radius * 1.65, y + Math.sin(facing) * radius * 1.65);
    pen.closePath();
    if (radius >= 5) this.stroke(colour("panel"), strength, 3);
    this.fill(spanColour(body.span), strength);
  }

  /** Above or below the place, where it covers no other label and none of `clear`. */
  label(
    place: Place & { readonly yaw?: number },
    text: string,
    clear: readonly Place[],
    tint?: string,
    ink = "ink",
  ): void {
    const { pen, labels } = this;
    pen.font = "600 11.5px Inter, sans-serif";
    const half = pen.measureText(text).width / 2 + (tint ? 8 : 3);
    const [middle, level] = this.at(place);
    const room = pen.canvas.clientWidth;
    const x = middle > 0 && middle < room ? Math.max(half + 4, Math.min(room - half - 4, middle)) : middle;
    const radius = Math.max(6, this.radius);
    const gap = radius + (tint ? 20 : 13);
    const taken = [
      ...labels,
      ...clear.map((each) => this.at(each)).map(([x, y]) => ({ x, y, half: radius })),
    ];
    const isFree = (y: number) =>
      taken.every((other) => Math.abs(other.y - y) > 17 || Math.abs(other.x - x) > other.half + half);
    // What an NPC looks at is in front of it.
    const side = Math.cos(((place.yaw ?? 180) / 360) * TURN) > 0.3 ? gap : -gap;
    const y = [level + side, level - side].find(isFree) ?? (tint ? level + side : undefined);
    if (y === undefined) return;
    labels.push({ x, y, half });
    if (tint) {
      pen.beginPath();
      pen.roundRect(x - half, y - 10, half * 2, 20, 10);
      this.fill(colour("panel"), 0.92);
      this.stroke(tint, 1, 1.2);
    }
    this.write(text, x, y, ink, 1, !tint);
  }

  fill(fillStyle: string | CanvasGradient, globalAlpha: number): void {
    Object.assign(this.pen, { fillStyle, globalAlpha }).fill();
  }

  stroke(strokeStyle: string, globalAlpha: number, lineWidth: number, dashes: number[] = []): void {
    this.pen.setLineDash(dashes);
    Object.assign(this.pen, { strokeStyle, globalAlpha, lineWidth }).stroke();
  }

  private write(text: string, x: number, y: number, ink: string, globalAlpha: number, halo = true): void {
    const { pen } = this;
    const look = {
      font: "600 11.5px Inter, sans-serif",
      fillStyle: colour(ink),
      strokeStyle: colour("floor"),
    };
    Object.assign(pen, { ...look, globalAlpha, lineWidth: 3 }).setLineDash([]);
    if (halo) pen.strokeText(text, x, y + 4);
    pen.fillText(text, x, y + 4);
  }

  private at({ x, z }: Place): [number, number] {
    return [this.view.x + x * this.view.k, this.view.y - z * this.view.k];
  }

  private line(places: readonly Place[]): this {
    this.pen.beginPath();
    for (const place of places) this.pen.lineTo(...this.at(place));
    return this;
  }

  private square(centre: Place, half: number): this {
    const [x, y] = this.at(centre);
    this.pen.beginPath();
    this.pen.roundRect(x - half, y - half, half * 2, half * 2, 3);
    return this;
  }

  private circle(centre: Place, pixels: number): this {
    this.pen.beginPath();
    this.pen.arc(...this.at(centre), pixels, 0, TURN);
    return this;
  }
}
