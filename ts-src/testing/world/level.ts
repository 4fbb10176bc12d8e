import type { Triple } from "../host/point.js";

/** A level, as plain data. */
export interface Level {
  readonly solids: readonly SolidData[];
  /** Triangles. Empty if no agent or query has needed a navmesh. */
  readonly navmesh: readonly (readonly [Triple, Triple, Triple])[];
}

/** A piece of a level, as plain data. */
export interface SolidData {
  readonly kind: "floor" | "wall" | "box" | "ramp" | "trigger";
  readonly name: string;
  readonly tag: string;
  readonly layer: string;
  /** Four bottom corners, which are its outline from above, and then the four over them. */
  readonly corners: readonly Triple[];
}

/** A solid as seen from above. */
export function outlineOf({ corners }: SolidData): readonly Triple[] {
  return corners.slice(0, 4);
}
