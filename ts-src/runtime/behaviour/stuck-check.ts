import { Vector3 } from "../../math/vector3.js";
import type { NpcCore } from "../../npc/core.js";
import type { MoveListener } from "../../npc/movement/body.js";
import { Driver } from "../../wire/codes.js";

/** Navigation gives up after three times `giveUpAfter` at most. An NPC gets this many seconds more. */
const SPARE_SECONDS = 4;
const USUAL_GIVE_UP_SECONDS = 4;
/** Nothing recovers from a plain move, so there is less to wait for. */
const PUSHING_SECONDS = 6;
/** The moves must add up to this many metres in one direction. Those of an NPC that sways on the spot do not. */
const PUSHING_METRES = 3;
/** An NPC this near to the place that it moves toward may only be held up by what stands there, or by others who came first. */
const AT_GOAL_METRES = 3;
/** Beyond this many metres it has moved. To get somewhere, it must go farther than it can by circling a goal. */
const MOVED_METRES = 0.75;
const CIRCLING_METRES = 2.5;
const NEARER_METRES = 0.5;
/** In a longer wait than this, it may have gone somewhere and come back. */
const LONGEST_GAP_SECONDS = 2;

/** An NPC that has got nowhere. */
export interface Stuck {
  readonly seconds: number;
  /** Undefined if it was navigating. Otherwise its plain moves: which way, and whether their goal was near. */
  readonly push: { readonly direction: Vector3; readonly isAtGoal: boolean } | undefined;
}

/** Notices an NPC that is told to move and gets nowhere. It asks the host nothing, and changes nothing. */
export class StuckCheck implements MoveListener {
  /** When it last got anywhere, or was last content to stand, and where it and its goal were then. */
  private since = 0;
  private readonly place = new Vector3();
  private readonly goal = new Vector3();
  private updatedAt = 0;
  private wasNavigating = false;
  /** Its plain moves since then, added up. */
  private readonly pushed = new Vector3();
  private hasPushed = false;
  private isAtGoal = false;

  constructor(private readonly npc: NpcCore) {
    this.begin();
  }

  /** Call a few times a second. Returns something once the NPC has been stuck for long enough. */
  update(): Stuck | undefined {
    const { npc } = this;
    // Its pose is old while it waits, and the host wakes it if it stalls.
    if (npc.waiting?.isActive || npc.time === this.updatedAt) return undefined;
    const isNavigating = this.isNavigating();
    const isAsBefore =
      npc.time - this.updatedAt <= LONGEST_GAP_SECONDS && isNavigating === this.wasNavigating;
    const isStuck = isAsBefore && (isNavigating ? this.getsNoNearer() : this.pushesInVain());
    this.updatedAt = npc.time;
    this.wasNavigating = isNavigating;
    this.hasPushed = false;
    const seconds = npc.time - this.since;
    const isLongEnough = isNavigating
      ? seconds >= this.patience
      : seconds >= PUSHING_SECONDS && this.pushed.magnitude >= PUSHING_METRES;
    if (isStuck && !isLongEnough) return undefined;
    const push =
      isStuck && !isNavigating ? { direction: this.pushed.normalized, isAtGoal: this.isAtGoal } : undefined;
    this.begin();
    return isStuck ? { seconds, push } : undefined;
  }

  onMove(x: number, y: number, z: number, metresToGoal: number): void {
    if (x === 0 && y === 0 && z === 0) return;
    const { pushed, npc } = this;
    this.hasPushed = true;
    this.isAtGoal ||= metresToGoal < AT_GOAL_METRES;
    pushed.set(pushed.x + x * npc.dt, pushed.y + y * npc.dt, pushed.z + z * npc.dt);
    if (!npc.body.flying) npc.space.flatten(pushed);
  }

  private get patience(): number {
    const { giveUpAfter } = this.npc.type.navigation;
    return 3 * (giveUpAfter < Infinity ? giveUpAfter : USUAL_GIVE_UP_SECONDS) + SPARE_SECONDS;
  }

  private isNavigating(): boolean {
    const { navigation, body } = this.npc;
    if (navigation === undefined || body.driver !== Driver.Script || navigation.goal.settings[0] === 0)
      return false;
    return navigation.status === "moving" || navigation.status === "pending";
  }

  private getsNoNearer(): boolean {
    const { space, position, nav } = this.npc;
    const moved = space.distance(position, this.place);
    if (space.distance(nav.goal.position, this.goal) > MOVED_METRES) return moved < MOVED_METRES;
    const gain = space.distance(this.place, this.goal) - space.distance(position, this.goal);
    return moved < CIRCLING_METRES && gain < NEARER_METRES;
  }

  private pushesInVain(): boolean {
    const { space, position, body, navigation } = this.npc;
    // The moves of navigation that has given up are its own tries to get free.
    const stands =
      space.distance(position, this.place) < MOVED_METRES && navigation?.status !== "unreachable";
    const wasListening = body.moveListener === this;
    // Only the moves of an NPC that stands are listened to, so that most NPCs cost nothing.
    body.moveListener = stands ? this : undefined;
    return stands && wasListening && this.hasPushed;
  }

  private begin(): void {
    const { npc } = this;
    this.since = npc.time;
    this.place.copy(npc.position);
    this.pushed.set(0, 0, 0);
    this.isAtGoal = false;
    if (npc.navigation) this.goal.copy(npc.navigation.goal.position);
  }
}
