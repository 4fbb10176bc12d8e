import {
  type Box,
  type Content,
  element,
  FAINT,
  fitted,
  PAPER,
  type Spot,
  text,
  through,
  widthOf,
} from "./svg.js";

const SIZE = 12;
const LINE = 15;
const PADDING = 7;
const MAX_TEXT_WIDTH = 220;
/** The side of the squares by which the map knows what is drawn where. */
const CELL = 8;
const LEADER_LENGTHS = [14, 28, 48, 76, 110];
const DIRECTIONS = 16;
/** Covering one square of drawing is as bad as this many more pixels of leader line. */
const COVER_COST = 14;
const CROSSING_COST = 150;

/** Words that point at a spot. */
export interface Label {
  readonly at: Spot;
  readonly colour: string;
  readonly title: string;
  /** A smaller line above the title. */
  readonly note?: string;
}

/** Puts each label where it covers the least, and never over another. */
export class Labeller {
  readonly leaders: Content[] = [];
  readonly cards: Content[] = [];
  private readonly drawn = new Set<string>();
  private readonly taken: Box[] = [];

  constructor(private readonly bounds: Box) {}

  /** Keeps labels off a line, where there is room elsewhere. */
  avoid(spots: readonly Spot[]): void {
    for (const [index, to] of spots.entries()) {
      const from = spots[index - 1] ?? to;
      const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / CELL) || 1;
      for (let step = 0; step <= steps; step++) {
        const [x, y] = [from.x + ((to.x - from.x) * step) / steps, from.y + ((to.y - from.y) * step) / steps];
        this.drawn.add(`${Math.floor(x / CELL)} ${Math.floor(y / CELL)}`);
      }
    }
  }

  /** Keeps labels off a mark, always. */
  reserve({ x, y }: Spot): void {
    this.taken.push({ x: x - 6, y: y - 6, width: 12, height: 12 });
  }

  /** False if there is no room for it. */
  add({ at, colour, ...words }: Label): boolean {
    const [note, title] = [words.note ?? "", words.title].map((line) => fitted(line, SIZE, MAX_TEXT_WIDTH));
    const width = Math.max(widthOf(note, SIZE - 1), widthOf(title, SIZE)) + 2 * PADDING;
    const box = this.findRoom(at, width, (note ? 2 : 1) * LINE + PADDING);
    if (!box) return false;
    const nearest = {
      x: Math.min(Math.max(at.x, box.x + 3), box.x + box.width - 3),
      y: Math.min(Math.max(at.y, box.y + 3), box.y + box.height - 3),
    };
    this.taken.push(box);
    this.avoid([at, nearest]);
    this.leaders.push(element("path", { d: through([at, nearest]), stroke: colour }));
    const x = box.x + box.width / 2;
    this.cards.push(
      element(
        "g",
        { class: "label", "font-size": SIZE, "text-anchor": "middle" },
        element("rect", { ...box, rx: 5, fill: note ? PAPER : colour, stroke: colour }),
        note && text({ x, y: box.y + LINE }, note, { fill: FAINT, "font-size": SIZE - 1 }),
        text({ x, y: box.y + box.height - PADDING }, title, {
          fill: note ? colour : PAPER,
          "font-weight": 600,
        }),
      ),
    );
    return true;
  }

  private findRoom(at: Spot, width: number, height: number): Box | undefined {
    let best: { box: Box; cost: number } | undefined;
    for (const reach of LEADER_LENGTHS) {
      for (let turn = 0; turn < DIRECTIONS; turn++) {
        const angle = (turn / DIRECTIONS - 0.25) * 2 * Math.PI;
        const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
        const edge = Math.max(Math.abs(dx), Math.abs(dy));
        const x = at.x + dx * reach + ((dx / edge - 1) * width) / 2;
        const y = at.y + dy * reach + ((dy / edge - 1) * height) / 2;
        const box = { x, y, width, height };
        if (!inside(box, this.bounds) || this.taken.some((other) => near(box, other))) continue;
        const crossed = this.taken.some((other) => crosses(at, dx, dy, reach, other));
        const cost = reach + COVER_COST * this.covered(box) + (crossed ? CROSSING_COST : 0);
        if (!best || cost < best.cost) best = { box, cost };
      }
    }
    return best?.box;
  }

  private covered({ x, y, width, height }: Box): number {
    let count = 0;
    for (let column = Math.floor((x - 3) / CELL); column * CELL < x + width + 3; column++) {
      for (let row = Math.floor((y - 3) / CELL); row * CELL < y + height + 3; row++) {
        if (this.drawn.has(`${column} ${row}`)) count++;
      }
    }
    return count;
  }
}

/** Whether a leader passes through a box, once it has left its own mark. */
function crosses(from: Spot, dx: number, dy: number, length: number, box: Box): boolean {
  for (let along = LEADER_LENGTHS[0]; along <= length; along += CELL) {
    if (near({ x: from.x + dx * along, y: from.y + dy * along, width: 0, height: 0 }, box)) return true;
  }
  return false;
}

function inside(a: Box, b: Box): boolean {
  return a.x > b.x && a.y > b.y && a.x + a.width < b.x + b.width && a.y + a.height < b.y + b.height;
}

function near(a: Box, b: Box): boolean {
  const gap = 4;
  return (
    a.x < b.x + b.width + gap &&
    b.x < a.x + a.width + gap &&
    a.y < b.y + b.height + gap &&
    b.y < a.y + a.height + gap
  );
}
