import type { BaseMachine } from "../../machine/machine.js";
import type { Random } from "../../math/random.js";
import type { ReadonlyVector3 } from "../../math/vector3.js";
import type { Blackboard, BlackboardStore } from "../messages/blackboard.js";
import type { Entity } from "../scene/entity.js";
import type { EntityTable } from "../scene/entity-table.js";
import type { HostLink } from "../scene/host-link.js";
import type { Space } from "../space/space.js";
import type { WaitConditions } from "./conditions.js";
import type { Waiters } from "./waiters.js";

/** A part of an NPC that has work in some ticks. */
interface Part {
  mayWait(check: WaitConditions): boolean;
}

/** What waiting needs of its NPC. */
export interface WaitingOwner {
  readonly entity: Entity;
  readonly link: HostLink;
  readonly scene: {
    readonly step: number;
    readonly waiters: Waiters;
    readonly entities: EntityTable;
    readonly blackboards: BlackboardStore;
  };
  readonly space: Space;
  readonly position: ReadonlyVector3;
  readonly velocity: ReadonlyVector3;
  readonly random: Random;
  readonly group: string;
  readonly inbox: unknown;
  readonly machine: BaseMachine<unknown> | undefined;
  readonly senses: Part;
  readonly navigation: (Part & { readonly status: string }) | undefined;
  readonly walker: Part | undefined;
  readonly steering: Part | undefined;
  readonly schedule: Part | undefined;
  readonly actionCalls: readonly { readonly secondsLeft: number }[] | undefined;
  readonly knowledge: { readonly secondsUntilForgetting: number };
  time: number;
  posedInFrame: number;
  shared<T extends object>(blackboard: Blackboard<T>, key?: string): T;
}
