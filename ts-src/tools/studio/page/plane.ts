import type { LevelMessage, LevelView } from "../protocol.js";
import type { Span } from "./history.js";

/** The plane that the map shows. NPCs in 3D are on "xz", and those of both 2D views on "xy". */
export type Plane = "xz" | "xy";

export function planeOf({ kind }: Span): Plane {
  return kind.space ? "xy" : "xz";
}

/** That of the selected NPC. Without one, it is the plane that has the more scenery. */
export function shownPlane(selected: Span | undefined, level: LevelMessage | undefined): Plane {
  if (selected) return planeOf(selected);
  return level?.level2d && level.level2d.solids.length >= Math.max(1, level.solids.length) ? "xy" : "xz";
}

export function levelOn(plane: Plane, level: LevelMessage | undefined): LevelView | undefined {
  return plane === "xy" ? level?.level2d : level;
}
