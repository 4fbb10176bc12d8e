import { Idle, State } from "puerfsm";
import { mockNpc } from "puerfsm/testing";
import { describe, expect, it } from "vitest";
import { room } from "../../testing/npcs.js";
import { messages, stateOf, typeOf } from "./support.js";

describe("saveAndLoad", () => {
  it("keeps a listed #private field, under its key, whatever the field is called later", async () => {
    class Before extends State {
      #shots = 0;
      act() {
        this.#shots++;
      }
      saveAndLoad(form) {
        this.#shots = form.field("shots", this.#shots);
      }
    }
    class After extends State {
      #shotsFired = 0;
      #ammo = 30;
      get counts() {
        return [this.#shotsFired, this.#ammo];
      }
      saveAndLoad(form) {
        this.#shotsFired = form.field("shots", this.#shotsFired);
        this.#ammo = form.field("ammo", this.#ammo);
      }
    }
    const world = await room();
    const npc = world.spawn(typeOf({ Main: { run: Before } }));
    world.step(4);
    world.reload([typeOf({ Main: { run: After } })]);
    expect(stateOf(npc, "Main").counts).toEqual([4, 30]);
    expect(Object.keys(stateOf(npc, "Main"))).toEqual([]);
    expect(messages(world)).toEqual([]);
  });

  it("keeps a subclass's field apart from a ready-made state's key of the same name", () => {
    class Nap extends Idle {
      done = "not yet";
      reason(npc, dt) {
        super.reason(npc, dt);
        if (npc.time > 0.5) this.done = "half";
      }
    }
    const npc = mockNpc(typeOf({ Main: { run: () => new Nap({ seconds: 1 }), done: "Over" }, Over: {} }));
    npc.run(0.8);
    npc.load(npc.save());
    expect(stateOf(npc, "Main").done).toBe("half");
    npc.run(0.3);
    expect(npc.states).toEqual(["Over"]);
  });

  it("still warns of a #private field in a subclass that does not list it", () => {
    class Nap extends Idle {
      #dreams = 0;
      act() {
        this.#dreams = this.#dreams + 1;
      }
    }
    const npc = mockNpc(typeOf({ Main: { run: Nap } }));
    npc.step();
    npc.save();
    expect(messages(npc)).toEqual([expect.stringContaining("Main.#dreams is #private")]);
  });
});
