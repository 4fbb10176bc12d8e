import { Vector3 } from "../../../../math/vector3.js";
import { type Triple, toTriple } from "../../../host/point.js";
import { boundsOf } from "../../geometry.js";
import type { NavmeshFrame } from "../frame.js";
import { GRID_ORIGIN, NO_AREA, PLAIN_AREA, TILE_METRES, type TileContents } from "../tile.js";
import { connect } from "./connect.js";
import { detailOf } from "./detail.js";
import { Ground } from "./ground.js";
import { clockwise, cut, cutOut, type Polygon, TOLERANCE } from "./polygon.js";
import { type AgentSize, tileBytes } from "./tile-bytes.js";

/** Along X and along Z. That is 32 tiles at most. */
const MAX_BAKED_METRES = 1400;
/** Detour has 22 bits for a tile and a polygon. */
export const MAX_BAKED_TILES = 2 ** 10;
export const MAX_BAKED_POLYGONS = 2 ** 12;
/** In metres. A solid that reaches less far above the navmesh, such as a floor, cuts no hole in it. */
const MIN_OBSTACLE_HEIGHT = 0.3;
/** How many forms of one tile are kept, such as with a door open and shut. */
const MAX_KEPT_FORMS = 8;

type Tile = readonly [x: number, z: number];

export interface BakedTile {
  /** Undefined if nothing is left of the tile. */
  readonly bytes: Uint8Array | undefined;
  readonly triangles: [Triple, Triple, Triple][];
}

/** A navmesh that Unity has baked, cut into the world's tiles. Every world that loads the scene shares it. */
export class BakedNavmesh {
  readonly tiles = new Map<string, Tile>();
  /** What its areas cost, apart from those that cost 1. */
  readonly costs: readonly number[];
  private readonly polygons = new Map<Tile, Polygon[]>();
  private readonly forms = new Map<Tile, Map<string, BakedTile>>();

  /** The `area` of each triangle is what a metre in it costs. */
  constructor(
    triangles: readonly Polygon[],
    private readonly agent: AgentSize,
    private readonly ground: Ground,
    private readonly toWorld: NavmeshFrame["toWorld"] = Vector3.from,
  ) {
    this.costs = [...new Set(triangles.map(({ area }) => area))].filter((cost) => cost > 1);
    const wound = triangles.map(({ points, area }) => ({ points: clockwise(points), area }));
    for (const polygon of connect(wound, ground.between)) {
      for (const [x, strip] of this.strips(polygon, "x"))
        for (const [z, piece] of this.strips(strip, "z")) this.addToTile(x, z, piece);
    }
  }

  static empty(): BakedNavmesh {
    return new BakedNavmesh([], { radius: 0, height: 0, climb: 0 }, new Ground(() => undefined));
  }

  /** Call first, since the work on a navmesh grows with its size. `scale` is that of the navmesh's frame. */
  static checkExtent({ x, z }: Vector3, scale: number): void {
    if (Math.max(x, z) <= MAX_BAKED_METRES) return;
    const [across, limit] = [Math.max(x, z), MAX_BAKED_METRES].map((metres) => Math.ceil(metres / scale));
    throw new RangeError(
      `Its navmesh is ${across} m across, and the limit is ${limit} m. Export a smaller part of the level.`,
    );
  }

  /** A tile with holes for the solids in it, and with its areas and links. `areaFor` gives Detour's area for a cost. */
  tile(tile: Tile, contents: TileContents, areaFor: (cost: number) => number): BakedTile {
    const forms = this.forms.get(tile) as Map<string, BakedTile>;
    const key = JSON.stringify([contents, this.costs.map(areaFor)]);
    const form = forms.get(key) ?? this.build(tile, contents, areaFor);
    forms.delete(key);
    if (forms.size === MAX_KEPT_FORMS) forms.delete([...forms.keys()][0]);
    forms.set(key, form);
    return form;
  }

  private build(
    tile: Tile,
    { blocks, areas, links }: TileContents,
    areaFor: (cost: number) => number,
  ): BakedTile {
    const { agent, ground } = this;
    let pieces = (this.polygons.get(tile) as Polygon[]).map(({ points, area: cost }) => ({
      points,
      area: cost > 1 ? areaFor(cost) : PLAIN_AREA,
    }));
    const mark = (outline: readonly Vector3[], margin: number, bottom: number, top: number, area: number) => {
      pieces = pieces.flatMap((piece) => {
        const parts = cutOut(piece, outline, margin, ground.between);
        if (!parts) return [piece];
        const { min, max } = boundsOf(parts.inside.points);
        if (max.y < bottom || min.y > top) return [piece];
        return area === NO_AREA ? parts.outside : [...parts.outside, { ...parts.inside, area }];
      });
    };
    for (const corners of blocks) {
      const { min, max } = boundsOf(corners);
      const top = Math.max(min.y, max.y - MIN_OBSTACLE_HEIGHT);
      mark(footprintOf(corners), agent.radius, min.y - agent.height, top, NO_AREA);
    }
    for (const { outline, bottom, top, area } of areas) mark(outline, 0, bottom, top, area);

    const polygons = connect(pieces, ground.between);
    if (polygons.length + links.length > MAX_BAKED_POLYGONS) {
      throw new RangeError(
        `The navmesh has more than ${MAX_BAKED_POLYGONS} polygons and links in the ${TILE_METRES} m square round ` +
          `${polygons[0].points[0]}. Bake it with a larger voxel size.`,
      );
    }
    const details = polygons.map((polygon) => detailOf(polygon, ground));
    return {
      bytes: polygons.length > 0 ? tileBytes(tile, polygons, details, links, agent) : undefined,
      triangles: polygons.flatMap(({ points }) => {
        const corners = points.map((point) => toTriple(this.toWorld(point)));
        return corners
          .slice(2)
          .map((corner, i): [Triple, Triple, Triple] => [corners[0], corners[i + 1], corner]);
      }),
    };
  }

  /** The parts of a polygon in each row or column of tiles. */
  private *strips(polygon: Polygon, axis: "x" | "z"): Generator<[index: number, strip: Polygon]> {
    let index = Math.floor((boundsOf(polygon.points).min[axis] - GRID_ORIGIN) / TILE_METRES);
    for (let rest: Polygon | undefined = polygon; rest; index++) {
      const border = GRID_ORIGIN + (index + 1) * TILE_METRES;
      const parts = cut(rest, (point) => border - point[axis], this.ground.between);
      if (parts.inner) yield [index, parts.inner];
      rest = parts.outer;
    }
  }

  private addToTile(x: number, z: number, polygon: Polygon): void {
    let tile = this.tiles.get(`${x} ${z}`);
    if (!tile) {
      tile = [x, z];
      this.tiles.set(`${x} ${z}`, tile);
      this.polygons.set(tile, []);
      this.forms.set(tile, new Map());
    }
    this.polygons.get(tile)?.push(polygon);
  }
}

/** A block's outline from above. That of a 2D solid's edge is a line, which is given a width so that it has ends. */
function footprintOf([a, b, c, d]: readonly Vector3[]): Vector3[] {
  if (a.flatDistanceTo(b) > 0) return [a, b, c, d];
  const side = c.minus(a).cross(Vector3.up).normalize().scale(TOLERANCE);
  return [a.minus(side), a.plus(side), c.plus(side), c.minus(side)];
}
