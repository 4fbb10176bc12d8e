import type { Steering, SteeringOwner } from "./steering.js";

/** Lets a restore make an NPC's steering. steering.ts fills it in, so a game that never steers leaves that file out. */
export const steeringFactory: { create?: (npc: SteeringOwner) => Steering } = {};
