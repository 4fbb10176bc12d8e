import { distanceToPath } from "../../../math/segment.js";
import type { Vector3, Vector3Like } from "../../../math/vector3.js";
import type { Space } from "../../../npc/space/space.js";
import type { Actor } from "../../host/actor.js";
import type { Crossing, DirectedLink } from "../../host/crossing.js";
import type { Triple } from "../../host/point.js";
import { frameOf } from "./frame.js";
import { type NavPath, PathFinder } from "./path-finder.js";
import type { Crowd, CrowdAgent, Recast } from "./recast.js";
import { Flag, MARGIN_AREA } from "./tile.js";
import { TiledNavmesh } from "./tiled-navmesh.js";

const MAX_AGENTS = 2000;
/** Detour visits every slot of a crowd in each step, used or not. So a world has a small crowd until it has more agents than this. */
const FEW_AGENTS = 32;
/** How far each end of a measured path may be from the navmesh, as the wire's `PathLength` specifies. */
const PATH_REACH = 2;
/** In metres. The wire's `NextCorner` passes over a corner that is this near. */
const CORNER_REACHED = 0.3;

/** The crowd's filters. Neither has links, so that the crowd never crosses one by itself. */
export const CrowdFilter = { WithAreas: 0, PlainFloor: 1 } as const;

/** The navmesh, its queries and its crowd. Nothing is baked until an agent or a query needs it. */
export class Navigation {
  readonly navmesh: TiledNavmesh;
  /** The crossing of the last agent to reach each link. */
  private readonly linkUsers = new Map<Actor | undefined, Crossing>();
  private finder: PathFinder | undefined;
  private crowd: Crowd | undefined;
  private agentCount = 0;
  /** For each agent that was ever made, what takes it out of the crowd. Undefined once there are more than a few. */
  private fewAgents: (() => void)[] | undefined = [];

  constructor(
    private readonly recast: Recast,
    private readonly space: Space,
  ) {
    this.navmesh = new TiledNavmesh(recast, frameOf(space));
  }

  /** Bakes what has changed, and returns a number that is different after each change. */
  get version(): number {
    this.current();
    return this.navmesh.version;
  }

  /** Whether an agent or a query has needed the navmesh. */
  get isInUse(): boolean {
    return this.finder !== undefined;
  }

  /** Empty if nothing has needed a navmesh. */
  triangles(): [Triple, Triple, Triple][] {
    if (this.finder || this.navmesh.baked) this.update();
    return this.navmesh.triangles();
  }

  nearest(position: Vector3Like, range: number): Vector3 | undefined {
    return this.current().nearest(position, range);
  }

  /** An agent's path. Both ends are on the navmesh. */
  findPath(from: Vector3, to: Vector3): NavPath | undefined {
    return this.current().find(from, to, true);
  }

  /** False once a tile that the path goes through has been baked again. */
  isIntact({ polygons }: NavPath): boolean {
    return polygons.every((polygon) => this.navmesh.mesh.isValidPolyRef(polygon));
  }

  /** A path without the links of the area Jump. A level that is too large for a navmesh has none. */
  cornersBetween(from: Vector3, to: Vector3): readonly Vector3[] | undefined {
    return completePath(this.update(), from, to, false)?.corners;
  }

  pathLength(from: Vector3, to: Vector3): number | undefined {
    return completePath(this.current(), from, to, true)?.length;
  }

  /** The wire's `NextCorner`. Any body may ask, so a level that is too large for a navmesh is no error. */
  nextCorner(from: Vector3, to: Vector3): Vector3 | boolean | undefined {
    const finder = this.update();
    if (!finder.nearest(from, PATH_REACH)) return undefined;
    const corners = completePath(finder, from, to, false)?.corners;
    if (!corners) return false;
    return (
      corners.slice(1, -1).find((corner) => this.space.flatDistance(from, corner) > CORNER_REACHED) ?? true
    );
  }

  /** The wire's `PathClearance`. */
  pathClearance(from: Vector3, to: Vector3, point: Vector3, jumps: boolean): number | undefined {
    const corners = completePath(this.update(), from, to, jumps)?.corners;
    return corners && distanceToPath(this.space.dropDepth(point.clone()), corners);
  }

  /** Call when an agent is made. `leave` is called if it must join another crowd, which it does at its next step. */
  expectAgent(leave: () => void): void {
    if (!this.fewAgents || this.fewAgents.push(leave) <= FEW_AGENTS) return;
    for (const each of this.fewAgents) each();
    this.crowd?.destroy();
    this.crowd = this.fewAgents = undefined;
  }

  addAgent(point: Vector3, radius: number, height: number): CrowdAgent {
    if (this.agentCount === MAX_AGENTS)
      throw new RangeError(
        `A world holds ${MAX_AGENTS} agents at most. Give the others another kind of body.`,
      );
    this.agentCount++;
    this.crowd ??= this.createCrowd();
    // With so short a range, Detour looks for a short cut exactly as far as the second corner.
    const pathOptimizationRange = 0.01;
    const { scale, toNavmesh } = this.navmesh.frame;
    return this.crowd.addAgent(toNavmesh(point), {
      radius: radius * scale,
      height: height * scale,
      collisionQueryRange: radius * scale * 6,
      pathOptimizationRange,
    });
  }

  removeAgent(agent: CrowdAgent): void {
    this.agentCount--;
    this.crowd?.removeAgent(agent);
  }

  /** False while another agent is on the link. As in Unity, a link takes one at a time. */
  claim({ actor }: DirectedLink, crossing: Crossing): boolean {
    if (this.linkUsers.get(actor)?.link?.actor === actor) return false;
    this.linkUsers.set(actor, crossing);
    return true;
  }

  step(dt: number): void {
    this.crowd?.update(dt);
  }

  dispose(): void {
    this.crowd?.destroy();
    this.finder?.dispose();
    this.navmesh.mesh.destroy();
    this.crowd = this.finder = undefined;
  }

  private current(): PathFinder {
    const finder = this.update();
    if (this.navmesh.tooLarge) throw new RangeError(this.navmesh.tooLarge);
    return finder;
  }

  private update(): PathFinder {
    this.finder ??= new PathFinder(this.recast, this.navmesh);
    if (this.navmesh.update()) this.applyCosts(this.crowd);
    return this.finder;
  }

  private createCrowd(): Crowd {
    const crowd = new this.recast.Crowd(this.navmesh.mesh, {
      maxAgents: this.fewAgents ? FEW_AGENTS : MAX_AGENTS,
      maxAgentRadius: 1,
    });
    crowd.getFilter(CrowdFilter.WithAreas).includeFlags = Flag.Plain | Flag.Costly;
    crowd.getFilter(CrowdFilter.PlainFloor).includeFlags = Flag.Plain;
    this.applyCosts(crowd);
    return crowd;
  }

  private applyCosts(crowd: Crowd | undefined): void {
    for (const filter of [...(this.finder?.filters ?? []), crowd?.getFilter(CrowdFilter.WithAreas)]) {
      for (const [i, cost] of this.navmesh.costs.entries()) filter?.setAreaCost(MARGIN_AREA + 1 + i, cost);
    }
  }
}

function completePath(finder: PathFinder, from: Vector3, to: Vector3, jumps: boolean): NavPath | undefined {
  const start = finder.nearest(from, PATH_REACH);
  const end = finder.nearest(to, PATH_REACH);
  const navPath = start && end && finder.find(start, end, jumps);
  return navPath?.complete ? navPath : undefined;
}
