import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { Vector3 } from "../../../math/vector3.js";
import type { Goal } from "./goal.js";
import type { NavigationOwner } from "./owner.js";
import { freeDistance, pathLength } from "./queries.js";

/** It is judged over this many times `giveUpAfter`. */
const WINDOW = 2;
/** It has got nowhere if it has ended up less than this share of its walk from where it began. */
const NET_SHARE = 0.25;
/** An aim that has moved this far is somewhere else. */
const NEW_AIM_METRES = 6;
/** A gap this long in the walk, in seconds, begins a new one. */
const PAUSE_SECONDS = 1;

/** Notices a body without an agent that walks and walks, but only to and fro, as it may below a goal that moves. */
export class PacingMonitor {
  private startedAt = 0;
  private walkingAt = -Infinity;
  private walked = 0;
  private readonly start = new Vector3();
  private readonly last = new Vector3();
  private readonly firstAim = new Vector3();
  /** The nearest that it has been to its aim when it was judged. */
  private leastDistance = Infinity;

  constructor(
    private readonly npc: NavigationOwner,
    private readonly goal: Goal,
  ) {}

  /** Call about twice a second while the NPC is on its way. Returns true each time that it finds it pacing. */
  update(): boolean {
    const { position, time, dt, type } = this.npc;
    if (time - this.walkingAt > PAUSE_SECONDS + 2 * dt) this.begin(Infinity);
    this.walkingAt = time;
    this.walked += this.npc.space.distance(position, this.last);
    this.last.copy(position);
    if (time - this.startedAt < WINDOW * type.navigation.giveUpAfter) return false;
    const { aim } = this.goal;
    const length = pathLength(this.npc, position, aim);
    const distance = length ?? this.npc.space.distance(position, aim);
    // The way round a long wall also ends near its start, but it gets shorter.
    const isNearer = distance < this.leastDistance - 1;
    const isElsewhere = this.npc.space.distance(position, this.start) >= NET_SHARE * this.walked;
    const hasNewAim = this.npc.space.distance(aim, this.firstAim) > NEW_AIM_METRES;
    this.begin(hasNewAim ? Infinity : Math.min(distance, this.leastDistance));
    if (isNearer) return false;
    const hasWay = length !== undefined || this.hasStraightWay();
    // A goal that moves may lead it in circles. With no way to the goal, it may be going round and round a wall.
    return hasWay ? !isElsewhere && time - this.goal.movedAt > PAUSE_SECONDS : !hasNewAim;
  }

  /** The NPC has arrived. */
  reset(): void {
    this.walkingAt = -Infinity;
  }

  saveAndLoad(form: SavedForm): void {
    this.startedAt = form.field("startedAt", this.startedAt);
    this.walkingAt = form.field("walkingAt", this.walkingAt);
    this.walked = form.field("walked", this.walked);
    this.start.copy(form.field("start", this.start));
    this.last.copy(form.field("last", this.last));
    this.firstAim.copy(form.field("firstAim", this.firstAim));
    this.leastDistance = form.field("leastDistance", this.leastDistance);
  }

  private begin(leastDistance: number): void {
    const { position, time } = this.npc;
    this.startedAt = time;
    this.walked = 0;
    this.start.copy(position);
    this.last.copy(position);
    this.firstAim.copy(this.goal.aim);
    this.leastDistance = leastDistance;
  }

  private hasStraightWay(): boolean {
    const { npc, goal } = this;
    const isLevel =
      Math.abs(this.npc.space.heightAbove(goal.aim, npc.position)) <= npc.type.navigation.maxHeightGap;
    return (isLevel || npc.body.flying) && freeDistance(npc, goal.aim, goal.following) === Infinity;
  }
}
