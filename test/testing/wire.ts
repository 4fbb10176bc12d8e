import { Vector3 } from "puerfsm";
import { answer } from "../../ts-src/testing/host/sensing.js";
import { typeWith } from "./npcs.js";

export const v = (x, y, z) => new Vector3(x, y, z);
export const idle = typeWith({});

/**
 * Lets a test stand in for an NPC's script, so that it pins the host alone. What the host senses for the NPC goes to
 * the test and not to the script. `clock` is the world, or the mock.
 */
export function takeOver(clock, npc = clock) {
  const { host } = npc;
  clock.step();
  const { handle } = npc.lifetime;
  let records = [];
  const write = host.link.write.bind(host.link);
  host.link.write = (record) => {
    const isOwn = record.npc === handle;
    if (isOwn || record.is === "Answer") records.push(structuredClone(record));
    if (!(isOwn && ["Path", "Link", "Found"].includes(record.is)) && record.is !== "Answer") write(record);
  };
  const wire = {
    send: (is, fields = {}) => host.applyReply([{ is, npc: handle, ...fields }]),
    goTo: (x, y, z, goal = 1) => wire.send("GoTo", { goal, position: v(x, y, z) }),
    ask(is, fields) {
      answer(host, { is, npc: handle, layers: -1, ...fields });
      return records.pop().value;
    },
    /** Takes a step, and returns the NPC's records of that kind. */
    next(is) {
      records = [];
      clock.step();
      return records.filter((record) => record.is === is);
    },
    /** Steps until there is such a record. */
    waitFor(is, seconds = 20) {
      records = [];
      clock.runUntil(() => records.some((record) => record.is === is), seconds);
      return records.find((record) => record.is === is);
    },
    id: (actor) => host.handleOf(actor),
    /** Starts or changes sensor 1. */
    scan: (settings) =>
      wire.send("Scan", {
        ...{ sensor: 1, origin: v(0, 1, 0), range: 10, cosine: 0, layers: -1, blockers: -1, tags: ["Foe"] },
        ...{ teamsOnly: false, sine: 1, points: 3, rayBudget: 12, loseRange: 10, closeRange: 0, ...settings },
      }),
    track: (actor, how) => wire.send("Track", { sensor: 1, entity: wire.id(actor), ...how }),
    /** Takes a step, and returns the names of what the NPC found. */
    found: () => wire.next("Found").map(({ entity }) => host.entities.actorOf(entity).name),
  };
  return wire;
}
