import { Vector3 } from "../../math/vector3.js";
import type { Space } from "../../npc/space/space.js";
import type { PlaceOptions } from "../host/places.js";
import { isSideView } from "../host/space.js";

/** Cells along each side. */
const MAX_SIDE = 100;
/** Room for the largest map, however it is spaced and indented. */
const MAX_TEXT = 100_000;

/** The characters of a map that are not marks, and what they mean. */
const FROM_ABOVE = {
  odd: /[^#.~A-Za-z0-9]/u,
  meaning: '"#" for a wall, "." for floor, "~" for a pit',
  empty: '"." or "~"',
};
const FROM_THE_SIDE = {
  odd: /[^#.=/\\A-Za-z0-9]/u,
  meaning: '"#" for ground, "." for air, "=" for a one-way platform, "/" and "\\" for slopes',
  empty: '"."',
};

/** How `world.addMap` turns text into a level. */
export interface MapOptions {
  /** The side of a cell, in metres. Default 2, and 1 in 2D, which lets an agent through a gap of one cell. */
  readonly cell?: number;
  /** In metres, in 3D. Default 3. */
  readonly wallHeight?: number;
  /** The walls' layer. */
  readonly wallLayer?: string;
  /** Adds a place to use in each cell with one of these marks: `{ B: "Bed", W: { kind: "Bench", yaw: 90 } }`. */
  readonly places?: Readonly<
    Record<string, string | (Omit<PlaceOptions, "position"> & { readonly kind: string })>
  >;
}

/** A map's cells, a string for each row. Spaces and tabs mean nothing, wherever they are. */
export function readMap(text: string, space: Space): string[] {
  const symbols = isSideView(space) ? FROM_THE_SIDE : FROM_ABOVE;
  const limit = `A map has ${MAX_SIDE} rows of ${MAX_SIDE} cells at most`;
  if (text.length > MAX_TEXT)
    throw new RangeError(`${limit}, in ${MAX_TEXT} characters. This has ${text.length}.`);
  const rows = text
    .trim()
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/\s/g, ""));
  const width = rows[0].length;
  if (width === 0) throw new Error('The map is empty. Draw it with "#" for walls and "." for floor.');
  if (rows.length > MAX_SIDE || width > MAX_SIDE) {
    throw new RangeError(`${limit}. This has ${rows.length} rows of ${width}.`);
  }
  rows.forEach((row, index) => {
    const where = (column: number) => `Map row ${index + 1}, column ${column + 1}`;
    const odd = symbols.odd.exec(row);
    if (odd) {
      throw new Error(
        `${where(odd.index)}: ${JSON.stringify(odd[0])} means nothing. Use ${symbols.meaning}, and letters and digits to mark places.`,
      );
    }
    if (row.length === width) return;
    const hint = isSideView(space) ? ' A "\\" is lost unless it is doubled, or the map is a String.raw.' : "";
    throw new Error(
      `${where(Math.min(row.length, width))}: this row has ${row.length} cells, but the first has ${width}. Spaces are not cells: fill it with ${symbols.empty}.${hint}`,
    );
  });
  return rows;
}

/**
 * The marked places of a map. Right is +X, and up is +Z, or +Y in 2D. Its bottom left cell is centred on the origin.
 * In side view the origin is on top of that cell, and a mark is at the bottom of its own, where feet would stand.
 */
export class LevelMap {
  /** @internal */
  constructor(
    private readonly rows: readonly string[],
    private readonly cell: number,
    private readonly space: Space,
  ) {}

  /** The middle of the one cell that has this mark. */
  at(mark: string): Vector3 {
    const [first, second] = this.cells(mark);
    if (!second) return this.centre(first.row, first.column);
    throw new Error(
      `Map row ${second.row + 1}, column ${second.column + 1}: "${mark}" is there a second time. Use all("${mark}"), or another mark.`,
    );
  }

  /** The middle of each cell that has this mark, in reading order. */
  all(mark: string): Vector3[] {
    return this.cells(mark).map(({ row, column }) => this.centre(row, column));
  }

  /** The places of several marks, in the order given: `route("123")`. */
  route(marks: string): Vector3[] {
    return [...marks].map((mark) => this.at(mark));
  }

  /** @internal A few rectangles that cover the matching cells. Fewer solids have fewer seams to catch on. With `isThin`, each is one row. */
  cover(
    matches: (cell: string) => boolean,
    isThin = false,
  ): { position: Vector3; size: [x: number, z: number] }[] {
    const open = this.rows.map((row) => [...row].map(matches));
    const rectangles = [];
    for (let row = 0; row < open.length; row++) {
      for (let column = open[row].indexOf(true); column >= 0; column = open[row].indexOf(true)) {
        let [right, bottom] = [column, row];
        while (open[row][right]) right++;
        while (!(isThin && bottom > row) && open[bottom]?.slice(column, right).every(Boolean))
          open[bottom++].fill(false, column, right);
        const position = this.centre(
          isSideView(this.space) ? bottom - 1 : (row + bottom - 1) / 2,
          (column + right - 1) / 2,
        );
        const size: [number, number] = [(right - column) * this.cell, (bottom - row) * this.cell];
        rectangles.push({ position, size });
      }
    }
    return rectangles;
  }

  /** @internal The ends of each slope. Cells that continue one another's diagonal make one slope, which has no seams. */
  slopes(): { from: Vector3; to: Vector3 }[] {
    const { rows, cell } = this;
    return rows.flatMap((cells, row) =>
      [...cells].flatMap((symbol, column) => {
        const side = symbol === "/" ? 1 : -1;
        if (!"/\\".includes(symbol) || rows[row + 1]?.[column - side] === symbol) return [];
        let count = 1;
        while (rows[row - count]?.[column + count * side] === symbol) count++;
        const from = this.centre(row, column - side / 2);
        return [{ from, to: from.plus({ x: side * count * cell, y: count * cell, z: 0 }) }];
      }),
    );
  }

  private cells(mark: string): { row: number; column: number }[] {
    const found = this.rows.flatMap((cells, row) =>
      [...cells].flatMap((cell, column) => (cell === mark ? [{ row, column }] : [])),
    );
    if (found.length > 0) return found;
    const marks = [...new Set(this.rows.join("").replace(/[^A-Za-z0-9]/g, ""))];
    throw new Error(`The map has no mark "${mark}". It has: ${marks.join(", ") || "none"}.`);
  }

  private centre(row: number, column: number): Vector3 {
    const [x, y] = [column * this.cell, (this.rows.length - 1 - row) * this.cell];
    return isSideView(this.space) ? new Vector3(x, y - this.cell, 0) : this.space.onGround(x, y);
  }
}
