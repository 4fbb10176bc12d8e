import { type ReadonlyVector3, Vector3, type Vector3Like } from "../../math/vector3.js";

const CELL_METRES = 4;
/** Cell numbers wrap at this, which keeps keys small integers. Far cells that share a key only cost time. */
const WRAP = 1 << 14;
/** Up to this many, results are sorted as they are found, which allocates nothing. */
const MAX_SORTED_IN_PLACE = 64;
/** A side-view walker searches in each tick. It looks up this many empty cells, since going through a Map allocates. */
const FEW_CELLS = 64;

const isResting = (npc: GridMember): boolean => npc.schedule?.isSkipping === true;
const keyOf = (x: number, z: number): number => (x & (WRAP - 1)) * WRAP + (z & (WRAP - 1));

/** The `posedInFrame` of an NPC that is not waiting. */
export const AWAKE = -1;

/** The NPCs that wait, whose poses the host sends only when it is asked. */
export interface WaitingMembers {
  readonly count: number;
  readonly frame: number;
  fetchPoses(center: Vector3Like, radius: number, group: string | undefined): void;
}

/** What the grid needs of an NPC. */
export interface GridMember {
  readonly position: ReadonlyVector3;
  readonly space: { readonly is2d: boolean };
  readonly group: string;
  /** Counts spawns. */
  readonly serial: number;
  /** While it waits, the frame that its pose is from. */
  readonly posedInFrame: number;
  readonly schedule: { readonly isSkipping: boolean } | undefined;
  /** The NPC holds it, since QuickJS is slow to find an object in a large Map. */
  gridLocation: GridLocation | undefined;
}

/** Where in the grid an NPC is. */
export interface GridLocation {
  key: number;
  indexInCell: number;
}

/** The NPCs near a point: nearest first, then in the order of spawning. Only the first `count` are results. */
export class Nearby<Member extends GridMember> {
  readonly npcs: Member[] = [];
  /** In metres. */
  readonly distances: number[] = [];
  count = 0;
  center: Vector3Like = Vector3.zero;
  radius = 0;
  /** Any group, if undefined. */
  group: string | undefined = undefined;
  except: object | undefined = undefined;
  /** The host has just reported all who wait in the sphere, so one whose pose is from another frame has left it. */
  frame = AWAKE;

  /** `zWeight` is 0 where z is only depth, and else 1. */
  constructor(private readonly zWeight: number) {}

  /** Adds those of the candidates that are wanted. */
  addMatching(candidates: readonly Member[]): void {
    const { npcs, distances, center, radius, group, except, zWeight } = this;
    for (let i = 0; i < candidates.length; i++) {
      const npc = candidates[i];
      const x = center.x - npc.position.x;
      const y = center.y - npc.position.y;
      const z = (center.z - npc.position.z) * zWeight;
      const distance = Math.sqrt(x * x + y * y + z * z);
      if (!(distance <= radius) || npc === except || (group !== undefined && npc.group !== group)) continue;
      if (npc.posedInFrame !== AWAKE && npc.posedInFrame !== this.frame) continue;
      let at = this.count++;
      for (
        ;
        at > 0 &&
        at < MAX_SORTED_IN_PLACE &&
        (distances[at - 1] - distance || npcs[at - 1].serial - npc.serial) > 0;
        at--
      ) {
        npcs[at] = npcs[at - 1];
        distances[at] = distances[at - 1];
      }
      npcs[at] = npc;
      distances[at] = distance;
    }
  }

  sortAll(): void {
    const { npcs, distances, count } = this;
    const results = npcs.slice(0, count).map((npc, i) => ({ npc, distance: distances[i] }));
    results.sort((a, b) => a.distance - b.distance || a.npc.serial - b.npc.serial);
    results.forEach(({ npc, distance }, i) => {
      npcs[i] = npc;
      distances[i] = distance;
    });
  }
}

/** Finds the NPCs near a point: those in 3D, or those in 2D. It costs nothing until it is first asked. */
export class Grid<Member extends GridMember> {
  /** Undefined until the first search. */
  cells: Map<number, Member[]> | undefined = undefined;
  /** The result of the latest search. */
  readonly latest: Nearby<Member>;
  /** Whether an NPC has ever belonged to it. */
  isUsed = false;

  constructor(
    private readonly npcs: ReadonlySet<Member>,
    private readonly waiting: WaitingMembers,
    private readonly is2d = false,
  ) {
    this.latest = new Nearby(is2d ? 0 : 1);
  }

  /** Call when an NPC's position has been gathered. */
  update(npc: Member): void {
    if (this.cells === undefined) return;
    const position = npc.position;
    const key = keyOf(
      Math.floor(position.x / CELL_METRES),
      Math.floor((this.is2d ? position.y : position.z) / CELL_METRES),
    );
    if (key === npc.gridLocation?.key) return;
    this.remove(npc);
    const cell = this.cells.get(key);
    npc.gridLocation = { key, indexInCell: cell?.length ?? 0 };
    if (cell) cell.push(npc);
    else this.cells.set(key, [npc]);
  }

  remove(npc: Member): void {
    const location = npc.gridLocation;
    const cell = location && this.cells?.get(location.key);
    if (!location || !cell) return;
    const last = cell.pop() as Member;
    if (last !== npc) {
      cell[location.indexInCell] = last;
      (last.gridLocation as GridLocation).indexInCell = location.indexInCell;
    }
    if (cell.length === 0) this.cells?.delete(location.key);
    npc.gridLocation = undefined;
  }

  /** Like `search`, as a list to keep. */
  listNear(
    center: Vector3Like,
    radius: number,
    group: string | undefined,
    except: object | undefined,
  ): Member[] {
    const { npcs, count } = this.search(center, radius, group, except);
    return npcs.slice(0, count);
  }

  /** The same for those that sleep or are between two ticks of a think rate. It asks the host nothing. */
  listResting(center: Vector3Like, radius: number, except: object | undefined): Member[] {
    const { npcs, count } = this.search(center, radius, undefined, except, true);
    return npcs.slice(0, count).filter(isResting);
  }

  /** The NPCs within `radius` metres, of one group if given. The next search overwrites the result. */
  search(
    center: Vector3Like,
    radius: number,
    group: string | undefined,
    except: object | undefined,
    isForResting = false,
  ): Nearby<Member> {
    const { latest, waiting } = this;
    latest.frame = AWAKE;
    if (waiting.count > 0 && !isForResting) {
      waiting.fetchPoses(center, radius, group);
      latest.frame = waiting.frame;
    }
    const cells = this.cells ?? this.fill();
    latest.count = 0;
    latest.center = center;
    latest.radius = radius;
    latest.group = group;
    latest.except = except;
    const span = (2 * radius) / CELL_METRES + 2;
    // With a budget, a noise may reach a thousand who wait, and who each have a cell.
    if (span * span > cells.size && isForResting)
      latest.addMatching(this.members([...this.npcs].filter(isResting)));
    else if (span * span > cells.size + (this.is2d ? FEW_CELLS : 0))
      for (const cell of cells.values()) latest.addMatching(cell);
    else {
      const left = Math.floor((center.x - radius) / CELL_METRES);
      const middle = this.is2d ? center.y : center.z;
      const back = Math.floor((middle - radius) / CELL_METRES);
      // Counted as offsets, because adding 1 to a huge cell number changes nothing.
      for (let x = Math.floor((center.x + radius) / CELL_METRES) - left; x >= 0; x--) {
        for (let z = Math.floor((middle + radius) / CELL_METRES) - back; z >= 0; z--) {
          const cell = cells.get(keyOf(left + x, back + z));
          if (cell !== undefined) latest.addMatching(cell);
        }
      }
    }
    if (latest.count > MAX_SORTED_IN_PLACE) latest.sortAll();
    return latest;
  }

  private members(among = [...this.npcs]): Member[] {
    return among.filter(({ space }) => space.is2d === this.is2d);
  }

  private fill(): Map<number, Member[]> {
    this.cells = new Map();
    for (const npc of this.members()) this.update(npc);
    return this.cells;
  }
}
