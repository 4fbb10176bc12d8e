// The shape of each piece of a level: a block in 3D, and an outline in 2D.
import { Vector3 } from "../../math/vector3.js";
import type { Space } from "../../npc/space/space.js";
import type { ActorOptions } from "../host/actor.js";
import { type Point, toVector } from "../host/point.js";
import { isSideView } from "../host/space.js";
import { checkPair, type Outline, rectangle, slope, strip, through } from "./2d/outlines.js";
import { type Block, boxBlock, rampBlock, spanBlock } from "./geometry.js";
import type { AreaOptions, BoxOptions, OutlineOptions, PlatformOptions, SpanOptions } from "./options.js";

// In metres.
export const WALL_HEIGHT = 3;
const FLOOR_DEPTH = 1;
const AREA_HEIGHT = 1;
const PLATFORM_THICKNESS = 0.25;

export type SolidShape = Block | Outline;

export function boxShape(space: Space, options: BoxOptions, what: string): SolidShape {
  if (!space.is2d) return blockOf(space, options, what);
  const { position, size } = options;
  return rectangle(pointIn(space, position), size, space.hasHeight ? 0 : -size[1] / 2, what);
}

export function floorShape(
  space: Space,
  options: ActorOptions & { readonly size?: readonly [number, number] },
): SolidShape {
  const [x, z] = options.size ?? [100, isSideView(space) ? FLOOR_DEPTH : 100];
  const position = space.raise(pointIn(space, options.position), space.is2d ? -z : -FLOOR_DEPTH);
  return boxShape(
    space,
    { ...options, position, size: space.is2d ? [x, z] : [x, FLOOR_DEPTH, z] },
    "a floor",
  );
}

export function wallShape(
  space: Space,
  ends: SpanOptions,
  thickness = 0.5,
  height = WALL_HEIGHT,
): SolidShape {
  const [from, to] = endsIn(space, ends);
  return space.is2d ? strip(from, to, thickness, space) : spanBlock(from, to, thickness, height, "a wall");
}

export function rampShape(space: Space, ends: SpanOptions, width = 3): SolidShape {
  const [from, to] = endsIn(space, ends);
  return space.is2d ? slope(from, to, space) : rampBlock(from, to, width);
}

export function platformShape(space: Space, { position, width }: PlatformOptions): Outline {
  return rectangle(pointIn(space, position), [width, PLATFORM_THICKNESS], -PLATFORM_THICKNESS, "a platform");
}

export function outlineShape(space: Space, { points }: OutlineOptions, isOpen: boolean): Outline {
  return through(
    points.map((point) => toVector(point, "Each point of an outline", space)),
    isOpen,
    space,
  );
}

/** A block in 2D too, whose own +Y is the space's up. */
export function areaBlock(space: Space, options: AreaOptions): Block {
  const { size } = options;
  if (space.is2d) checkPair(size, "an area");
  return blockOf(
    space,
    { ...options, size: size.length === 2 ? [size[0], AREA_HEIGHT, size[1]] : size },
    "an area",
  );
}

function blockOf(space: Space, { position, size, yaw = 0 }: BoxOptions, what: string): Block {
  if (size.length !== 3)
    throw new TypeError(`In 3D the size of ${what} is [x, y, z], not [${size.join(", ")}].`);
  return boxBlock(pointIn(space, position), new Vector3(...size), yaw, what);
}

function pointIn(space: Space, point: Point = Vector3.zero): Vector3 {
  return toVector(point, "A position", space);
}

function endsIn(space: Space, { from, to }: SpanOptions): Vector3[] {
  return [from, to].map((end) => toVector(end, "A position", space));
}
