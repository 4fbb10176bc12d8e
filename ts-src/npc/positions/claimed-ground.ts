import type { AnyState } from "../../machine/state.js";
import type { ReadonlyVector3 } from "../../math/vector3.js";
import type { Npc } from "../npc.js";
import { OWNER, type StateClaim } from "../sharing/line.js";
import { defineResource } from "../sharing/resource.js";
import { ownerOf } from "./ground.js";

/** In m/s. An NPC that is slower than this stands. */
const STANDING_SPEED = 0.5;

const ground = defineResource("puerfsm.position", { capacity: Infinity });

/** Claims a position for a state, in place of the one that it had. With undefined, it only gives that one up. */
export function claimGround(npc: Npc, state: AnyState, position: ReadonlyVector3 | undefined): void {
  if (position) (ground.claim(npc, state) as StateClaim).position = position.clone();
  else ground.claimOf(npc, state)?.release();
}

/** Whether another NPC has claimed a position within `radius` metres, or stands there. */
export function isGroundTaken(npc: Npc, position: ReadonlyVector3, radius: number): boolean {
  for (const claim of ground.lineOf(npc, "")?.claims ?? []) {
    if (
      claim[OWNER].entity !== npc.entity &&
      claim.position &&
      npc.space.distance(claim.position, position) < radius
    )
      return true;
  }
  const { npcs, count } = ownerOf(npc).grid.search(position, Math.min(radius, 1), undefined, npc);
  for (let i = 0; i < count; i++)
    if (npcs[i].velocity.magnitude < STANDING_SPEED && !npcs[i].machine?.ended) return true;
  return false;
}
