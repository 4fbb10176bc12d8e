import { expect, it } from "vitest";
import { room } from "../../testing/npcs.js";
import { messages, run, typeOf } from "./support.js";

const cases = ["nothing", "a load", "a reload"].flatMap((what) =>
  [undefined, 2].flatMap((thinkRate) => [5, 100].map((health) => ({ what, thinkRate, health }))),
);

it.each(cases)(
  "a waiting transition asks its guard after $what: think rate $thinkRate, health $health",
  async (each) => {
    const Dodge = {
      run: run(() => ({}), { canExit: (npc) => npc.time > 1 }),
      on: { Next: { when: (npc) => npc.memory.health < 10, to: "Flee" } },
    };
    const make = () => typeOf({ Dodge, Flee: {} }, { memory: { health: 5 } });
    const world = await room({ errors: "collect" });
    const npc = world.spawn(make());
    world.step();
    if (each.thinkRate) npc.script.thinkRate = each.thinkRate;
    npc.send("Next");
    world.run(0.6);
    if (each.what === "a load") world.load(world.save());
    if (each.what === "a reload") world.reload([make()]);
    npc.memory.health = each.health;
    world.run(2);
    expect([npc.states, messages(world)]).toEqual([[each.health < 10 ? "Flee" : "Dodge"], []]);
  },
);
