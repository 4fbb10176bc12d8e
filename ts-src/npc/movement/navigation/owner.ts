import type { Random } from "../../../math/random.js";
import type { ReadonlyVector3, Vector3, Vector3Like } from "../../../math/vector3.js";
import type { Entity } from "../../scene/entity.js";
import type { Grid, GridMember } from "../../scene/grid.js";
import type { HostLink } from "../../scene/host-link.js";
import type { ProjectSettings } from "../../scene/project-settings.js";
import type { CastOptions, RayHit } from "../../senses/physics-queries.js";
import type { Space } from "../../space/space.js";
import type { Body } from "../body.js";
import type { NavigationEvents, NavigationSettings, StuckReason } from "./types.js";

/** What navigation needs to know of other NPCs. */
export interface Neighbor extends GridMember {
  readonly entity: Entity;
  readonly velocity: ReadonlyVector3;
  readonly machine: { readonly ended: boolean } | undefined;
  readonly navigation:
    | {
        readonly link: unknown;
        readClaimedSpot(out: Vector3): boolean;
        readWantedDirection(out: Vector3): boolean;
      }
    | undefined;
}

/** What navigation needs of its NPC. */
export interface NavigationOwner {
  readonly entity: Entity;
  readonly link: HostLink;
  readonly space: Space;
  readonly grid: Pick<Grid<Neighbor>, "search">;
  readonly scene: { readonly project: ProjectSettings };
  readonly type: { readonly navigation: Required<NavigationSettings> };
  readonly components: number;
  readonly body: Body;
  readonly random: Random;
  readonly position: ReadonlyVector3;
  readonly velocity: ReadonlyVector3;
  readonly forward: ReadonlyVector3;
  readonly time: number;
  readonly dt: number;
  raycast(
    origin: Vector3Like,
    direction: Vector3Like,
    range: number,
    options?: CastOptions,
  ): RayHit | undefined;
  sendNavigationEvent<Name extends keyof NavigationEvents>(
    event: Name,
    payload: NavigationEvents[Name],
  ): void;
  warn(message: string): void;
  /** Tells the tools that watch it. */
  traceStuck(reason: StuckReason): void;
}
