import type { Triple } from "../../../testing/host/point.js";
import type { ScenarioRun } from "../../../testing/scenario.js";
import { type Level, onMapOf } from "../../../testing/world/level.js";
import type { Box, Spot } from "./svg.js";

const MIN_METRES = 10;
const MIN_METRES_IN_2D = 5;
/** In metres. In side view the picture ends this far below the level, where a body may fall for ever. */
const PIT_DEPTH = 1;
/** In metres. In side view there is this much room above the highest feet, for heads and labels. */
const HEADROOM = 1.5;
/** These three are shares of the map's width. */
const MIN_HEIGHT = 0.317;
const MAX_HEIGHT = 0.669;
const PADDING = 0.021;
/** A floor is shown whole if it is less than this many times as wide as what happens on it. */
const MAX_EMPTINESS = 1.6;
const SURROUND = 1.15;

/** What a view must show. */
interface Subject extends Pick<ScenarioRun, "level"> {
  readonly actors: readonly { readonly track: readonly { readonly position: Triple }[] }[];
}

/** The world with +X to the right. In 3D it is seen from above, with +Z up. In 2D, +Y is up. */
export class View {
  readonly box: Box;
  /** Pixels per metre. */
  readonly scale: number;
  readonly level: Level;
  private readonly centre: { readonly x: number; readonly z: number };

  /** Frames the actors and what they can bump into. A floor may be far larger than both, and is cropped. */
  constructor({ actors, level }: Subject, corner: Spot, width: number) {
    this.level = level;
    const visited = actors.flatMap(({ track }) => track.map(({ position }) => position));
    const points = [
      ...(level.space === "sideView" ? roomFor(visited, level) : visited),
      ...level.solids.flatMap(({ kind, corners }) => (kind === "floor" ? [] : corners)),
      ...level.areas.flatMap(({ corners }) => corners),
      ...level.links.flatMap(({ from, to }) => [from, to]),
    ];
    const floors = level.solids.flatMap(({ kind, corners }) => (kind === "floor" ? corners : []));
    const least = level.space ? MIN_METRES_IN_2D : MIN_METRES;
    const [x, z] = [0, 1].map((axis) => {
      const along = (point: Triple) => onMapOf(level, point)[axis];
      const action = extent(points.map(along), least);
      const whole = extent([...points, ...floors].map(along), least);
      return whole.size < action.size * MAX_EMPTINESS ? whole : { ...action, size: action.size * SURROUND };
    });
    const [minHeight, maxHeight, padding] = [MIN_HEIGHT, MAX_HEIGHT, PADDING].map((share) =>
      Math.round(share * width),
    );
    this.scale = Math.min((width - 2 * padding) / x.size, (maxHeight - 2 * padding) / z.size);
    this.centre = { x: x.middle, z: z.middle };
    this.box = {
      ...corner,
      width,
      height: Math.max(minHeight, Math.round(z.size * this.scale) + 2 * padding),
    };
  }

  spot(point: Triple): Spot {
    const [x, z] = onMapOf(this.level, point);
    const { box, centre, scale } = this;
    return {
      x: box.x + box.width / 2 + (x - centre.x) * scale,
      y: box.y + box.height / 2 - (z - centre.z) * scale,
    };
  }
}

/** The points that must be in a picture from the side, for these to show. */
function roomFor(visited: readonly Triple[], { solids }: Level): Triple[] {
  const lowest = solids.flatMap(({ corners }) => corners).reduce((low, [, y]) => Math.min(low, y), Infinity);
  const shown = visited.filter(([, y]) => solids.length === 0 || y >= lowest - PIT_DEPTH);
  return [...shown, ...shown.map(([x, y, z]): Triple => [x, y + HEADROOM, z])];
}

function extent(values: readonly number[], least: number): { middle: number; size: number } {
  const low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const high = values.reduce((a, b) => Math.max(a, b), low);
  return { middle: (low + high) / 2, size: Math.max(least, high - low) };
}
