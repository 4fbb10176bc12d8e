import { Vector3 } from "../../math/vector3.js";
import { FormatError } from "./checks.js";
import type { TerrainData } from "./format.js";

const HIGHEST_SAMPLE = 0xffff;
/** A patch has this many cells along each side, at most. */
const PATCH_CELLS = 64;

/** A square part of a terrain. */
export interface Patch {
  /** Its first cell. */
  readonly column: number;
  readonly row: number;
  readonly cells: number;
}

/** A heightmap with holes. Its origin is its corner with the lowest x and z. */
export class Terrain {
  /** Along each side. */
  readonly cells: number;
  private readonly size: Vector3;
  private readonly samples: Buffer[];
  private readonly holes: Uint8Array;

  constructor({ id, size, heights, holes }: TerrainData) {
    const cells = heights.length - 1;
    this.samples = heights.map((row) => Buffer.from(row, "base64"));
    const isWhole = cells > 0 && (cells <= PATCH_CELLS || cells % PATCH_CELLS === 0);
    if (!isWhole || this.samples.some((row) => row.length !== 2 * heights.length))
      throw new FormatError(`the heights of the terrain "${id}" do not make a whole square`);
    this.cells = cells;
    this.size = size;
    this.holes = new Uint8Array(cells * cells);
    for (let i = 0; i < holes.length; i += 3) {
      const [row, column, count] = holes.slice(i, i + 3);
      if (Math.min(row, column, count) < 0 || row >= cells || column + count > cells)
        throw new FormatError(`a hole of the terrain "${id}" is outside it`);
      this.holes.fill(1, row * cells + column, row * cells + column + count);
    }
  }

  get patches(): Patch[] {
    const cells = Math.min(this.cells, PATCH_CELLS);
    const starts = Array.from({ length: this.cells / cells }, (_, i) => i * cells);
    return starts.flatMap((row) => starts.map((column) => ({ column, row, cells })));
  }

  /** A patch's points, column by column. */
  pointsOf({ column, row, cells }: Patch): Vector3[] {
    return Array.from({ length: (cells + 1) ** 2 }, (_, i) => {
      const [x, z] = [column + Math.floor(i / (cells + 1)), row + (i % (cells + 1))];
      return new Vector3((x * this.size.x) / this.cells, this.sample(x, z), (z * this.size.z) / this.cells);
    });
  }

  /** Indices of a patch's points, with two triangles for each cell that is no hole. */
  trianglesOf({ column, row, cells }: Patch): number[] {
    const triangles: number[] = [];
    for (let x = 0; x < cells; x++) {
      for (let z = 0; z < cells; z++) {
        const [left, right] = [x * (cells + 1) + z, (x + 1) * (cells + 1) + z];
        if (!this.isHole(column + x, row + z))
          triangles.push(left, left + 1, right + 1, left, right + 1, right);
      }
    }
    return triangles;
  }

  /** Undefined in a hole, and outside the terrain. */
  heightAt(x: number, z: number): number | undefined {
    const { cells, size } = this;
    const [across, along] = [(x * cells) / size.x, (z * cells) / size.z];
    const [column, row] = [Math.floor(across), Math.floor(along)];
    if (column < 0 || row < 0 || column >= cells || row >= cells || this.isHole(column, row))
      return undefined;
    const [u, v] = [across - column, along - row];
    const near = this.sample(column, row) * (1 - u) + this.sample(column + 1, row) * u;
    const far = this.sample(column, row + 1) * (1 - u) + this.sample(column + 1, row + 1) * u;
    return near * (1 - v) + far * v;
  }

  private isHole(column: number, row: number): boolean {
    return this.holes[row * this.cells + column] === 1;
  }

  private sample(column: number, row: number): number {
    return (this.samples[row].readUInt16LE(2 * column) * this.size.y) / HIGHEST_SAMPLE;
  }
}
