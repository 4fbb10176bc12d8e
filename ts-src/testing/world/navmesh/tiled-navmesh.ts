import type { Vector3 } from "../../../math/vector3.js";
import { JUMP_AREA } from "../../host/crossing.js";
import { type Triple, toTriple } from "../../host/point.js";
import { Solid2D } from "../2d/solid.js";
import { boundsOf, localCorners } from "../geometry.js";
import { Area, OffMeshLink, type Scenery } from "../scenery.js";
import { Solid } from "../solid.js";
import {
  type BakedNavmesh,
  type BakedTile,
  MAX_BAKED_POLYGONS,
  MAX_BAKED_TILES,
} from "./baked/baked-navmesh.js";
import type { NavmeshFrame } from "./frame.js";
import { blocksOf, insideOf } from "./from-2d.js";
import type { NavMesh, OffMeshConnection, Recast, TileData } from "./recast.js";
import {
  type AreaOutline,
  BORDER_METRES,
  bakeTile,
  Flag,
  GRID_ORIGIN,
  MARGIN_AREA,
  PLAIN_AREA,
  TILE_METRES,
  type TileContents,
} from "./tile.js";

/** Metres across. Baking time and memory grow with the area. */
const MAX_EXTENT = 500;
/** Enough for `MAX_EXTENT`. Detour has 22 bits for a tile and a polygon. */
const MAX_TILES = 2 ** 8;
const MAX_TILE_POLYGONS = 2 ** 14;
const MAX_COSTS = PLAIN_AREA - MARGIN_AREA - 1;
/** In metres: how far a link's end may be from the navmesh on the ground plane. */
const LINK_REACH = 1;
/**
 * In metres. Detour measures a route between the middles of polygons' edges, so on an open floor the way round an
 * area would seem far too long. A margin of plain floor gives it small polygons to go round by.
 */
const AREA_MARGIN = 1;
/** In metres. An area that stands on a floor takes in the navmesh there, however its height was rounded. */
const AREA_DEPTH = 0.25;
/** Unity's area Not Walkable. */
const NOT_WALKABLE_AREA = 1;

/** Scenery as it was last baked, in Detour's frame. */
interface Placed {
  readonly corners: Vector3[];
  readonly min: Vector3;
  readonly max: Vector3;
}

type Tile = readonly [x: number, z: number];

/** Detour's navmesh of the scenery. Each `update` bakes only the tiles in which something has changed. */
export class TiledNavmesh {
  mesh: NavMesh;
  /** With Unity's navmesh, solids only cut holes in it. */
  baked: BakedNavmesh | undefined;
  /** Raised by each update that changes anything. */
  version = 0;
  /** Why there are no tiles, if the level is too large. */
  tooLarge: string | undefined;
  hasAreas = false;
  /** By the number that Detour knows each by. */
  readonly links: OffMeshLink[] = [];
  /** What each of Detour's areas after `MARGIN_AREA` costs. */
  readonly costs: number[] = [];
  private readonly placed = new Map<Scenery, Placed>();
  private readonly changed = new Set<Scenery>();
  private readonly bakedTiles = new Map<Tile, BakedTile>();
  private tiles = new Map<string, Tile>();

  constructor(
    private readonly recast: Recast,
    readonly frame: NavmeshFrame,
  ) {
    this.mesh = createMesh(recast, MAX_TILES, MAX_TILE_POLYGONS);
  }

  /** Call before anything has used the mesh. */
  useBaked(baked: BakedNavmesh): void {
    this.baked = baked;
    this.mesh.destroy();
    this.mesh = createMesh(this.recast, MAX_BAKED_TILES, MAX_BAKED_POLYGONS);
    for (const cost of baked.costs) this.addCost(cost);
  }

  /** Call once for each piece of scenery, before `markChanged`. */
  add(scenery: Scenery): void {
    if (!(scenery instanceof Area || scenery instanceof OffMeshLink)) return;
    this.addCost(scenery.cost);
    if (scenery instanceof OffMeshLink) this.links.push(scenery);
  }

  markChanged(scenery: Scenery): void {
    this.changed.add(scenery);
  }

  /** Returns true if anything had changed. */
  update(): boolean {
    if (this.changed.size === 0 && !(this.baked && this.version === 0)) return false;
    const touched = [...this.changed].flatMap((scenery) => this.place(scenery));
    this.changed.clear();
    this.version++;
    this.hasAreas = [...this.placed.keys()].some((scenery) => scenery instanceof Area);
    this.hasAreas ||= Boolean(this.baked?.costs.length);
    const before = this.tiles;
    this.tiles = this.baked?.tiles ?? this.tilesOfLevel();
    const isTouched = (tile: Tile) => touched.some((placed) => meets(placed, tile));
    for (const [key, [x, z]] of before) {
      const ref = (!this.tiles.has(key) || isTouched([x, z])) && this.mesh.getTileRefAt(x, z, 0);
      if (ref) this.mesh.removeTile(ref);
    }
    for (const [key, tile] of this.tiles) {
      const data = (!before.has(key) || isTouched(tile)) && this.tileData(tile);
      if (data) this.mesh.addTile(data, this.recast.Detour.DT_TILE_FREE_DATA, 0);
    }
    return true;
  }

  triangles(): [Triple, Triple, Triple][] {
    if (this.baked) return [...this.bakedTiles.values()].flatMap(({ triangles }) => triangles);
    const [xyz, indices] = this.recast.getNavMeshPositionsAndIndices(this.mesh);
    const corner = (at: number) => {
      const i = indices[at] * 3;
      return toTriple(this.frame.toWorld({ x: xyz[i], y: xyz[i + 1], z: xyz[i + 2] }));
    };
    return Array.from({ length: indices.length / 3 }, (_, i) => [
      corner(3 * i),
      corner(3 * i + 1),
      corner(3 * i + 2),
    ]);
  }

  private addCost(cost: number): void {
    if (this.costs.includes(cost)) return;
    if (this.costs.length === MAX_COSTS)
      throw new RangeError(`A world's areas and links have ${MAX_COSTS} different costs at most.`);
    this.costs.push(cost);
  }

  private tileData(tile: Tile): TileData | undefined {
    if (!this.baked) return bakeTile(this.recast, ...tile, this.contentsOf(tile));
    const made = this.baked.tile(tile, this.contentsOf(tile), (cost) => this.areaFor(cost));
    this.bakedTiles.set(tile, made);
    if (!made.bytes) return undefined;
    const data = new this.recast.UnsignedCharArray();
    data.copy(made.bytes);
    return data;
  }

  /** Notes where the scenery is now. Returns where it was and where it is. */
  private place(scenery: Scenery): Placed[] {
    const was = this.placed.get(scenery);
    const corners = scenery.corners.map(this.frame.toNavmesh);
    const now = scenery.active ? { corners, ...boundsOf(corners) } : undefined;
    if (now) this.placed.set(scenery, now);
    else this.placed.delete(scenery);
    return [was, now].filter((placed) => placed !== undefined);
  }

  /** The tiles that cover every solid. */
  private tilesOfLevel(): Map<string, Tile> {
    const solids = [...this.placed].filter(
      ([scenery]) => scenery instanceof Solid || scenery instanceof Solid2D,
    );
    const { min, max } = boundsOf(solids.flatMap(([, placed]) => [placed.min, placed.max]));
    const extent = Math.max(max.x - min.x, max.z - min.z);
    const tiles = new Map<string, Tile>();
    this.tooLarge = undefined;
    if (extent > MAX_EXTENT) {
      const { scale } = this.frame;
      this.tooLarge = `The level is ${Math.ceil(extent / scale)} m across, and a navmesh covers ${MAX_EXTENT / scale} m at most. Make it smaller.`;
      return tiles;
    }
    const indexOf = (metres: number) => Math.floor((metres - GRID_ORIGIN) / TILE_METRES);
    for (let z = indexOf(min.z); z <= indexOf(max.z); z++) {
      for (let x = indexOf(min.x); x <= indexOf(max.x); x++) tiles.set(`${x} ${z}`, [x, z]);
    }
    return tiles;
  }

  private contentsOf(tile: Tile): TileContents {
    const blocks: Vector3[][] = [];
    const areas: Area[] = [];
    const links: OffMeshConnection[] = [];
    const cutOut: AreaOutline[] = [];
    const { frame } = this;
    for (const [scenery, placed] of this.placed) {
      if (!meets(placed, tile)) continue;
      if (scenery instanceof Area) areas.push(scenery);
      else if (scenery instanceof Solid2D) {
        for (const block of blocksOf(scenery, frame)) blocks.push(block);
        cutOut.push(...insideOf(scenery, frame));
      } else if (!(scenery instanceof OffMeshLink)) blocks.push(placed.corners);
      else if (scenery.traits.area !== NOT_WALKABLE_AREA) links.push(this.connectionOf(scenery));
    }
    areas.sort((a, b) => a.cost - b.cost);
    const margins = areas.map((area) => outlineOf(area, AREA_MARGIN, MARGIN_AREA, frame));
    const insides = areas.map((area) => outlineOf(area, 0, this.areaFor(area.cost), frame));
    return { blocks, areas: [...margins, ...insides, ...cutOut], links };
  }

  private connectionOf(link: OffMeshLink): OffMeshConnection {
    const [startPosition, endPosition] = link.corners.map(this.frame.toNavmesh);
    return {
      startPosition,
      endPosition,
      radius: LINK_REACH * this.frame.scale,
      bidirectional: link.bidirectional,
      area: this.areaFor(link.cost),
      flags: link.traits.area === JUMP_AREA ? Flag.JumpLink : Flag.Link,
      userId: this.links.indexOf(link),
    };
  }

  private areaFor(cost: number): number {
    return MARGIN_AREA + 1 + this.costs.indexOf(cost);
  }
}

function createMesh(recast: Recast, maxTiles: number, maxPolys: number): NavMesh {
  const params = recast.NavMeshParams.create({
    orig: { x: GRID_ORIGIN, y: 0, z: GRID_ORIGIN },
    tileWidth: TILE_METRES,
    tileHeight: TILE_METRES,
    maxTiles,
    maxPolys,
  });
  const mesh = new recast.NavMesh();
  mesh.initTiled(params);
  recast.Raw.destroy(params.raw);
  return mesh;
}

/** Whether the scenery may affect the tile. */
function meets({ min, max }: Placed, [x, z]: Tile): boolean {
  const reach = TILE_METRES / 2 + BORDER_METRES + AREA_MARGIN;
  const [middleX, middleZ] = [x * TILE_METRES, z * TILE_METRES];
  return (
    min.x <= middleX + reach &&
    max.x >= middleX - reach &&
    min.z <= middleZ + reach &&
    max.z >= middleZ - reach
  );
}

function outlineOf({ block, pose }: Area, margin: number, area: number, frame: NavmeshFrame): AreaOutline {
  const size = block.size.plus({ x: (2 * margin) / frame.scale, y: 0, z: (2 * margin) / frame.scale });
  const corners = localCorners({ ...block, size }).slice(0, 4);
  const outline = corners.map((corner) => frame.toNavmesh(pose.rotation.rotate(corner).add(pose.position)));
  const { y } = frame.toNavmesh(pose.position);
  return { outline, bottom: y - AREA_DEPTH, top: y + size.y, area };
}
