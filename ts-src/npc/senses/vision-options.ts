import { DEFAULT_LAYERS, type Layers } from "../scene/project-settings.js";
import { anyEntity, type Resolved, type ScanOptions } from "./scan.js";

export interface VisionOptions extends ScanOptions {
  /** The whole width of the cone, in degrees; 110 by default. */
  readonly angle: number;
  /** The whole height of the cone, in degrees; 120 by default, and 180, which is no limit, for an NPC that flies. Not used in 2D. */
  readonly verticalAngle?: number;
  /** Metres to which it keeps sight of what it sees. By default, 1.2 times `range`. */
  readonly loseRange?: number;
  /** Within this many metres, it senses what it has detected also behind its back or behind others. 3.5 by default. */
  readonly closeRange?: number;
  /** What must be in view: any of a body's middle, head and legs, which is the default, or its "center" alone. */
  readonly sightPoints?: "body" | "center";
  /** It sees at most this many at once, the nearest; 32 by default. */
  readonly maxTargets?: number;
  /** Metres above the NPC's pivot; 1.6 by default. In side view, above the middle of its body; 0 by default. */
  readonly eyeHeight: number;
  /** What it cannot see through. By default, every layer but Ignore Raycast. */
  readonly blockers: Layers;
  /** Seconds in sight until awareness is full: this long at full range, and a quarter of it up close. */
  readonly detectAfter: number;
  /** Seconds for full awareness of something to fade once it is out of sight; 4 by default. */
  readonly calmAfter: number;
  /** Seconds for which a sighting is remembered; 10 by default. */
  readonly forgetAfter: number;
}

/** For an option whose default depends on something else. */
export const AUTOMATIC = -1;

export const VISION_DEFAULTS: Resolved<VisionOptions> = {
  range: 15,
  tag: "Player",
  layers: DEFAULT_LAYERS,
  attitude: ["hostile", "neutral"],
  filter: anyEntity,
  angle: 110,
  verticalAngle: AUTOMATIC,
  loseRange: AUTOMATIC,
  closeRange: 3.5,
  sightPoints: "body",
  maxTargets: 32,
  eyeHeight: 1.6,
  blockers: DEFAULT_LAYERS,
  detectAfter: 1,
  calmAfter: 4,
  forgetAfter: 10,
};
