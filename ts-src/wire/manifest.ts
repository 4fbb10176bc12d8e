import type { Parts, Phase, SpaceKind } from "./codes.js";

/** What a param, an input or a field of a payload holds. */
export type ParamKind =
  | "number"
  | "integer"
  | "boolean"
  | "text"
  | "choice"
  | "tag"
  | "layers"
  | "vector"
  | "entity"
  | "path"
  | "states"
  | "list"
  | "record"
  | "curve"
  | "asset";

/** A param or an input, as an editor needs to know it. */
export interface ParamManifest {
  /** "speed", or "Seek.speed" in a group. */
  readonly name: string;
  readonly kind: ParamKind;
  readonly default: unknown;
  readonly required?: boolean;
  readonly min?: number;
  readonly max?: number;
  readonly choices?: readonly string[];
  readonly tooltip?: string;
  /** For an asset, the name of its C# type, such as "AudioClip" or "MyGame.Item". */
  readonly assetType?: string;
  /** What a list holds. Its name is "". */
  readonly item?: ParamManifest;
  /** The fields of a record, in the order in which they were declared. */
  readonly fields?: readonly ParamManifest[];
}

/** What a bundle tells its host about one NPC type. */
export interface NpcManifest {
  readonly name: string;
  readonly formerNames?: readonly string[];
  /** From a param's former name to its name. */
  readonly renamedParams?: Readonly<Record<string, string>>;
  readonly phase: Phase;
  /** Left out for 3D. */
  readonly space?: SpaceKind;
  readonly needs: Parts;
  /** Left out for a walker. In side view, the host lets a walker fall. */
  readonly flying?: true;
  readonly params: readonly ParamManifest[];
  readonly inputs: readonly ParamManifest[];
  readonly events: readonly string[];
  readonly emits: readonly string[];
  readonly queries: readonly string[];
}
