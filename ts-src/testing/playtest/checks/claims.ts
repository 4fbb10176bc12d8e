import type { OwnedClaim } from "../../../npc/sharing/claim-owner.js";
import type { Activity } from "./activity.js";

/** A claim that has kept another NPC waiting. */
export interface Hoard {
  readonly activity: Activity;
  readonly claim: OwnedClaim;
  /** When it was granted, and when another NPC was first refused. */
  readonly since: number;
  readonly deniedAt: number;
  /** The name of that other NPC. */
  readonly waiter: string;
  /** Whether its holder is in other states now than when it was granted. */
  readonly hasMovedOn: boolean;
}

interface Held {
  readonly since: number;
  readonly states: string;
  denied?: { readonly deniedAt: number; readonly waiter: string };
}

/** Keeps track of who holds each claim, and of whom that keeps waiting. */
export class ClaimWatch {
  private readonly held = new WeakMap<OwnedClaim, Held>();

  /** Call after each step. */
  update(all: Iterable<Activity>, time: number): void {
    const claims = claimsOf(all);
    for (const [{ npc }, claim] of claims)
      if (claim.isHeld && !this.held.has(claim))
        this.held.set(claim, { since: time, states: npc.states.join() });
    for (const [waiter, wanted] of claims) {
      if (wanted.isHeld) continue;
      for (const [holder, claim] of claims) {
        const held =
          claim.resource === wanted.resource &&
          claim.key === wanted.key &&
          holder !== waiter &&
          this.held.get(claim);
        if (held) held.denied ??= { deniedAt: time, waiter: waiter.npc.name };
      }
    }
  }

  /** The claims that are still held, and that another NPC was refused by this time. */
  hoards(all: Iterable<Activity>, deniedBy: number): Hoard[] {
    return claimsOf(all).flatMap(([activity, claim]) => {
      const { since = 0, states, denied } = this.held.get(claim) ?? {};
      if (!claim.isHeld || !denied || denied.deniedAt > deniedBy) return [];
      return { activity, claim, since, ...denied, hasMovedOn: states !== activity.npc.states.join() };
    });
  }
}

function claimsOf(all: Iterable<Activity>): [Activity, OwnedClaim][] {
  const found: [Activity, OwnedClaim][] = [];
  for (const activity of all)
    for (const claim of activity.npc.history.script?.claims ?? []) found.push([activity, claim]);
  return found;
}
