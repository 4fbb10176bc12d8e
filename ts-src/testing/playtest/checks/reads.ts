import type { BaseMachine } from "../../../machine/machine.js";
import { ACTIVE, SLOT, type State } from "../../../machine/state.js";
import type { NpcCore } from "../../../npc/core.js";
import type { EntityReader } from "../../../npc/scene/entity.js";
import { Sensor } from "../../../npc/senses/sensor.js";

/** What some code depends on, beside time and its own NPC's body. */
export enum Reads {
  Nothing = 0,
  /** What the NPC's other states may change. */
  OwnData = 1,
  Claims = 2,
  /** What only the world or the game can change. */
  Outside = 4,
}

const OWN_DATA = ["memory", "is", "random"];
/** The members of an NPC through which nothing outside it is read. An entity among them is noticed when it is read. */
const HARMLESS = new Set(
  `time dt space name type params paramStore position rotation forward velocity home homeYaw body nav navigation
  animator target approach entity emit send sleep warn distanceTo isWithin waitCheck`.split(/\s+/),
);

function readsOf(member: string): Reads {
  if (OWN_DATA.includes(member)) return Reads.OwnData;
  if (member === "claims") return Reads.Claims;
  return HARMLESS.has(member) ? Reads.Nothing : Reads.Outside;
}

/**
 * Notes what the hooks and guards of each active state read, from now on. It changes the NPC for good, so it is only for
 * after a story's end.
 */
export class ReadWatch implements EntityReader {
  /** By the paths of states. */
  private readonly byHooks = new Map<string, Reads>();
  private readonly byGuards = new Map<string, Reads>();
  /** What has been read since the last hook or guard ended. */
  private pending = Reads.Nothing;
  private isInHook = false;
  private readonly watched: object;

  constructor(private readonly npc: NpcCore) {
    const machine = npc.machine as BaseMachine;
    this.watched = new Proxy(npc, {
      get: (_, member) => {
        if (typeof member === "string") this.note(readsOf(member));
        const value = Reflect.get(npc, member);
        return typeof value === "function" ? value.bind(npc) : value;
      },
    });
    machine.owner = this.watched;
    for (const name of ["tick", "tickCatchingUp"] as const) {
      const tick = machine[name];
      machine[name] = (dt) => {
        // What its sensors and its navigation have read is nothing that a guard depends on.
        this.take();
        tick.call(machine, dt);
      };
    }
    for (const state of machine.runStates()) {
      if (!state[ACTIVE]) continue;
      const path = outermostPath(state);
      if (Object.values(state).some((field) => field instanceof Sensor))
        add(this.byHooks, path, Reads.Outside);
      if (state[SLOT]?.container === undefined)
        for (const hook of ["reason", "act"] as const) this.wrap(state, hook, path);
    }
    const { trace } = npc;
    npc.trace = (entry) => {
      trace?.(entry);
      // A guard that says no is traced as soon as it has run.
      if ("from" in entry && typeof entry.from === "string" && !this.isInHook)
        add(this.byGuards, entry.from, this.take());
    };
  }

  /** Call before each of the NPC's ticks. */
  beginTick(): void {
    this.npc.scene.entities.trackReads(this);
  }

  readEntity(entity: Parameters<EntityReader["readEntity"]>[0]): void {
    if (entity !== this.npc.entity) this.note(Reads.Outside);
  }

  hooksOf(path: string): Reads {
    return this.byHooks.get(path) ?? Reads.Nothing;
  }

  guardsOf(path: string): Reads {
    return this.byGuards.get(path) ?? Reads.Nothing;
  }

  /** What the hooks of all other active states have read. */
  othersThan(path: string): Reads {
    return [...this.byHooks].reduce(
      (all, [other, reads]) => (other === path ? all : all | reads),
      Reads.Nothing,
    );
  }

  /** Offers an event to each active state's `onEvent`. A hook that looks at its payload depends on the outside. */
  offer(type: string): void {
    for (const state of (this.npc.machine as BaseMachine).runStates()) {
      if (!state[ACTIVE] || state[SLOT]?.container !== undefined) continue;
      this.take();
      const readPayload = () => {
        add(this.byHooks, outermostPath(state), Reads.Outside);
        return {};
      };
      try {
        state.onEvent?.(
          this.watched,
          Object.defineProperty({ type }, "payload", { get: readPayload }) as never,
        );
      } catch {
        // It needed a real payload.
        readPayload();
      }
      add(this.byHooks, outermostPath(state), this.take());
    }
  }

  private note(reads: Reads): void {
    this.pending |= reads;
  }

  private take(): Reads {
    const { pending } = this;
    this.pending = Reads.Nothing;
    return pending;
  }

  private wrap(state: State, name: "reason" | "act", path: string): void {
    const hook = state[name];
    if (hook === undefined) return;
    state[name] = (owner, dt) => {
      this.take();
      this.isInHook = true;
      hook.call(state, owner, dt);
      this.isInHook = false;
      add(this.byHooks, path, this.take());
    };
  }
}

function add(table: Map<string, Reads>, path: string, reads: Reads): void {
  table.set(path, (table.get(path) ?? Reads.Nothing) | reads);
}

/** The path of the machine's own state that is, or holds, this one. */
function outermostPath(state: State): string {
  const slot = state[SLOT];
  return slot?.container ? outermostPath(slot.container) : (slot?.path ?? "");
}
