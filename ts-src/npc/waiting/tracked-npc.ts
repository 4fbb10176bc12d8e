import type { Blackboard } from "../messages/blackboard.js";
import type { NpcBase } from "../npc.js";
import type { Entity, Place } from "../scene/entity.js";
import type { WaitingOwner } from "./owner.js";

/** What a tracked NPC tells of the reads that are made of it. */
export interface NpcReader {
  readonly npc: WaitingOwner;
  wakeIn(seconds: number): void;
  readPose(member: string): void;
  readTime(): void;
  readBoard(name: string, key: string, data: object): void;
  isWithin(place: Place, metres: number): boolean;
  /** Ends the check, since what was read may change without waking the NPC. */
  cutShort(problem: string, detail?: string): never;
}

/** These change only in the NPC's own tick, or by something that wakes it. What they lead to may ask the host, which is noticed. */
const STEADY = [
  "entity",
  "name",
  "space",
  "params",
  "paramStore",
  "inputs",
  "memory",
  "sensors",
  "senses",
  "activeSensors",
  "target",
  "approach",
  "home",
  "homeYaw",
  "team",
  "group",
  "serial",
  "thinkRate",
  "body",
  "nav",
  "animator",
  "claims",
];

/**
 * What guards get in place of the NPC while it is checked. A member that is not listed here ends the check, so one that is
 * added to the NPC keeps it awake until someone has thought about it. With `mayReadTime`, it is for `canWait` hooks.
 */
export function trackedNpc(reader: NpcReader, mayReadTime: boolean): unknown {
  const npc = (): NpcBase => reader.npc as unknown as NpcBase;
  const readLeads = (): NpcBase => {
    reader.wakeIn(reader.npc.knowledge.secondsUntilForgetting);
    return npc();
  };
  const own = {
    waitCheck: reader,
    is: (state: string) => npc().is(state),
    attitudeTo: (entity: Entity) => npc().attitudeTo(entity),
    lastKnown: (entity?: Entity) => readLeads().lastKnown(entity),
    isWithin: (place: Place, metres: number) => reader.isWithin(place, metres),
    distanceTo(place: Place) {
      reader.readPose("distanceTo");
      return npc().distanceTo(place);
    },
    shared(blackboard: Blackboard<object>, key = "") {
      const data = reader.npc.scene.blackboards.get(blackboard, key);
      reader.readBoard(blackboard.name, key, data);
      return data;
    },
  };
  const refuseWrite = (key: string | symbol) => reader.cutShort("sets npc.", String(key));
  const otherMembers = new Proxy(
    {},
    {
      get(_, key) {
        if (key === "lead") return readLeads().lead;
        if (key === "position" || key === "rotation" || key === "forward") reader.readPose(key);
        else if (key === "time" && mayReadTime) reader.readTime();
        else if (key === "scene") reader.cutShort("reads what other NPCs may change");
        else reader.cutShort("uses npc.", String(key));
        return npc()[key as keyof NpcBase];
      },
      set: (_, key) => refuseWrite(key),
    },
  );
  // A getter takes far less time than a proxy's trap, so the common reads do not get that far.
  const tracked = Object.create(otherMembers);
  for (const key of STEADY)
    Object.defineProperty(tracked, key, {
      get: () => reader.npc[key as keyof WaitingOwner],
      set: () => refuseWrite(key),
    });
  for (const [key, value] of Object.entries(own)) Object.defineProperty(tracked, key, { value });
  return tracked;
}
