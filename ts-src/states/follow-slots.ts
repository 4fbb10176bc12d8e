import { defineResource, type Entity, type Npc } from "../npc/index.js";

/** The slots behind each leader. A slot's number, modulo the number of columns, is its column. */
export const followSlots = defineResource("puerfsm.follow", { capacity: Infinity });

/** A claim that waits after a load is counted but holds no slot, so a search for every holder must end somewhere. */
const MAX_SLOTS = 256;

/** Where one follower is in its formation. */
class Rank {
  /** How many of its column are nearer to the leader. So ranks close, and the last are first when the leader turns back. */
  row = 0;
  /** How many followers each column has. */
  readonly lengths: number[] = [];
  /** The one in the opposite column who is nearest to it. */
  neighbor: Entity | undefined = undefined;
}

const rank = new Rank();

/** The next call reuses the object. */
export function rankOf(npc: Npc, leader: Entity, own: number, columns: number): Readonly<Rank> {
  const distance = npc.distanceTo(leader);
  rank.row = 0;
  rank.neighbor = undefined;
  rank.lengths.length = columns;
  rank.lengths.fill(0);
  for (let slot = 0, left = followSlots.countClaims(npc, leader); left > 0 && slot < MAX_SLOTS; slot++) {
    const holder = followSlots.holderOf(npc, leader, slot);
    if (holder === undefined) continue;
    left--;
    const column = slot % columns;
    rank.lengths[column]++;
    if (slot === own) continue;
    if (
      column === own % columns &&
      (npc.space.distance(holder.position, leader.position) - distance || slot - own) < 0
    )
      rank.row++;
    if (
      column === columns - 1 - (own % columns) &&
      (!rank.neighbor || npc.distanceTo(holder) < npc.distanceTo(rank.neighbor))
    )
      rank.neighbor = holder;
  }
  return rank;
}

/** For the last of a column: a free slot in a column that is shorter by two or more. Otherwise -1. */
export function slotInShorterColumn(
  npc: Npc,
  leader: Entity,
  own: number,
  { row, lengths }: Readonly<Rank>,
): number {
  if (row + 1 < lengths[own % lengths.length]) return -1;
  for (let column = 0; column < lengths.length; column++) {
    if (lengths[column] >= row) continue;
    let slot = column;
    while (followSlots.holderOf(npc, leader, slot)) slot += lengths.length;
    return slot;
  }
  return -1;
}
