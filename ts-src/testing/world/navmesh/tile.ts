import type { Vector3 } from "../../../math/vector3.js";
import { boundsOf, triangulate } from "../geometry.js";
import type { Destroyable, OffMeshConnection, Recast, TileData } from "./recast.js";

/** A tile's side. One tile is centred on the origin, so that a small level has no borders. */
export const TILE_METRES = 48;
/** The lowest corner of tile 0, 0, on both axes. */
export const GRID_ORIGIN = -TILE_METRES / 2;
const CELL = 0.25;
const CELL_HEIGHT = 0.05;
/** Unity's default agent, in metres and degrees. */
const AGENT = { radius: 0.5, height: 2, climb: 0.75, slope: 45 };
/** In cells. A tile is baked with this much of its neighbours, so that their edges meet. */
const BORDER = AGENT.radius / CELL + 3;
export const BORDER_METRES = BORDER * CELL;
/** In cells. Smaller islands are dropped, and smaller regions merged. */
const MIN_REGION = 36;
const MERGE_REGION = 400;

/** The flags of a polygon, which a query's filter includes or leaves out. */
export const Flag = { Plain: 1, Costly: 2, Link: 4, JumpLink: 8 } as const;

/** Recast's area for what is no navmesh. */
export const NO_AREA = 0;
/** Detour's areas. Those between these two each stand for a cost. */
export const MARGIN_AREA = 1;
export const PLAIN_AREA = 63;

export function flagOfArea(area: number): number {
  return area === PLAIN_AREA || area === MARGIN_AREA ? Flag.Plain : Flag.Costly;
}

export interface AreaOutline {
  readonly outline: readonly Vector3[];
  readonly bottom: number;
  readonly top: number;
  readonly area: number;
}

export interface TileContents {
  /** The corners of each solid. */
  readonly blocks: readonly Vector3[][];
  /** A later one overrides an earlier. */
  readonly areas: readonly AreaOutline[];
  readonly links: readonly OffMeshConnection[];
}

/** Runs Recast on one tile. Undefined if nothing in it is walkable. */
export function bakeTile(recast: Recast, x: number, z: number, contents: TileContents): TileData | undefined {
  if (contents.blocks.length === 0) return undefined;
  const [height, climb] = [AGENT.height / CELL_HEIGHT, Math.round(AGENT.climb / CELL_HEIGHT)];
  const temporaries: Destroyable[] = [];
  const temporary = <T extends Destroyable>(item: T): T => {
    temporaries.push(item);
    return item;
  };
  const vertices = (xyz: number[]) => {
    const array = temporary(new recast.VerticesArray());
    array.copy(xyz);
    return array;
  };
  const context = temporary(new recast.RecastBuildContext(false));
  const field = recast.allocHeightfield();
  const compact = recast.allocCompactHeightfield();
  const contours = recast.allocContourSet();
  const polygons = recast.allocPolyMesh();
  const detail = recast.allocPolyMeshDetail();
  try {
    const { min, max } = boundsOf(contents.blocks.flat());
    const [left, near] = [x, z].map((index) => GRID_ORIGIN + index * TILE_METRES - BORDER_METRES);
    const side = TILE_METRES + 2 * BORDER_METRES;
    // In whole metres, so that neighbouring tiles round a height in the same way.
    const low = [left, Math.floor(min.y), near];
    const high = [left + side, max.y + 1, near + side];
    recast.createHeightfield(context, field, side / CELL, side / CELL, low, high, CELL, CELL_HEIGHT);

    const { positions, indices } = triangulate(contents.blocks);
    const [points, pointCount, count] = [vertices(positions), positions.length / 3, indices.length / 3];
    const triangles = temporary(new recast.TrianglesArray());
    const walkable = temporary(new recast.TriangleAreasArray());
    triangles.copy(indices);
    walkable.resize(count);
    recast.markWalkableTriangles(context, AGENT.slope, points, pointCount, triangles, count, walkable);
    recast.rasterizeTriangles(context, points, pointCount, triangles, walkable, count, field, climb);
    recast.filterLowHangingWalkableObstacles(context, climb, field);
    recast.filterLedgeSpans(context, height, climb, field);
    recast.filterWalkableLowHeightSpans(context, height, field);
    recast.buildCompactHeightfield(context, height, climb, field, compact);
    recast.erodeWalkableArea(context, AGENT.radius / CELL, compact);
    for (const { outline, bottom, top, area } of contents.areas) {
      const corners = vertices(outline.flatMap((corner) => [corner.x, corner.y, corner.z]));
      recast.markConvexPolyArea(context, corners, outline.length, bottom, top, area, compact);
    }

    const built =
      recast.buildDistanceField(context, compact) &&
      recast.buildRegions(context, compact, BORDER, MIN_REGION, MERGE_REGION) &&
      recast.buildContours(context, compact, 1, 0, contours, 0) &&
      recast.buildPolyMesh(context, contours, 6, polygons) &&
      recast.buildPolyMeshDetail(context, polygons, compact, 6 * CELL, CELL_HEIGHT, detail);
    if (!built || polygons.npolys() === 0) return undefined;
    for (let i = 0; i < polygons.npolys(); i++) polygons.setFlags(i, flagOfArea(polygons.areas(i)));

    const params = temporary(new recast.NavMeshCreateParams());
    params.setPolyMeshCreateParams(polygons);
    params.setPolyMeshDetailCreateParams(detail);
    params.setOffMeshConnections(contents.links);
    Object.assign(params.raw, {
      walkableHeight: AGENT.height,
      walkableRadius: AGENT.radius,
      walkableClimb: AGENT.climb,
      cs: CELL,
      ch: CELL_HEIGHT,
      buildBvTree: true,
      tileX: x,
      tileY: z,
    });
    const { success, navMeshData } = recast.createNavMeshData(params);
    return success ? navMeshData : undefined;
  } finally {
    for (const item of temporaries) item.destroy();
    recast.freeHeightfield(field);
    recast.freeCompactHeightfield(compact);
    recast.freeContourSet(contours);
    recast.freePolyMesh(polygons);
    recast.freePolyMeshDetail(detail);
  }
}
