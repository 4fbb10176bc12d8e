import { ray } from "puerfsm";
import { expect, it } from "vitest";
import { PARTS } from "../../../ts-src/runtime/save/part-names.js";
import { room } from "../../testing/npcs.js";
import { messages, run, stateOf, typeOf } from "./support.js";

const parts = {
  ...Object.fromEntries(Object.entries(PARTS).map(([name, get]) => [name, (npc) => get(npc.script, true)])),
  state: (npc) => stateOf(npc, "Main"),
  "sensor that is off": (npc) => stateOf(npc, "Later").ahead,
};

it.each(Object.entries(parts))(
  "a field that refers to an NPC's %s follows it through a reload",
  async (name, of) => {
    const space = name === "walker" ? "sideView" : "3d";
    const make = () =>
      typeOf(
        { Main: { run: run(() => ({})) }, Later: { run: run(() => ({ ahead: ray() })) } },
        {},
        { space },
      );
    const world = await room({ errors: "collect", space });
    const type = make();
    const [ada, bo] = [0, 5].map((x) => world.spawn(type, { position: [x, 0, 0] }));
    world.step(2);
    const before = of(bo);
    Object.assign(ada.memory, { own: of(ada), others: before });
    world.reload([make()]);
    expect(of(bo)).not.toBe(before);
    expect(ada.memory.own).toBe(of(ada));
    expect(ada.memory.others).toBe(of(bo));
    expect(messages(world)).toEqual([]);
  },
);
