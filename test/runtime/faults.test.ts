import { defineNpc, defineShape, event, Idle, ParallelFSM, param, Quaternion, steer, Vector3 } from "puerfsm";
import { describe, expect, it } from "vitest";
import { npcTypesIn } from "../../ts-src/runtime/install.js";
import { Runtime } from "../../ts-src/runtime/runtime.js";
import { WIRE_VERSION } from "../../ts-src/wire/codes.js";
import { WireReader } from "../../ts-src/wire/reader.js";
import { commandRecords, inputRecords } from "../../ts-src/wire/record-codec.js";
import { WireWriter } from "../../ts-src/wire/writer.js";
import { messagesOf, mockWith, room, typeWith } from "../npc/support.js";

const collect = { errors: "collect" };

describe("a state that throws", () => {
  it.each(["rigidbody", "agent"])("stops that NPC alone, and its %s, with one message", async (body) => {
    const world = await room(collect);
    const act = (npc) => {
      npc.nav.goTo(new Vector3(npc.home.x, 0, 19));
      if (npc.name === "Bad" && npc.time > 1) throw new TypeError("no sword");
    };
    const type = typeWith({ act });
    const [bad, good] = ["Bad", "Good"].map((name, i) =>
      world.spawn(type, { name, body, position: [i * 5, 0, 0] }),
    );
    world.runUntil(() => bad.halted);
    const stoppedAt = bad.position;
    world.run(2);
    expect(messagesOf(world)).toEqual([
      expect.stringMatching(/"Bad" stopped in state "Main": TypeError: no sword\n {2}at /),
    ]);
    expect(bad.distanceTo(stoppedAt)).toBeLessThan(0.05);
    expect(good.position.z).toBeGreaterThan(9);
  });

  it.each([
    ["text", "text"],
    [undefined, "undefined"],
    [{ code: 4 }, '{"code":4}'],
  ])("is reported when it throws %o", (thrown, shown) => {
    const onEnter = () => {
      throw thrown;
    };
    expect(() => mockWith({ onEnter }).step()).toThrow(`in state "Main": it threw ${shown}`);
  });

  it("in many NPCs is one message, repeated only at ten times the count", async () => {
    const world = await room(collect);
    const act = (npc) => {
      throw new Error(`${npc.name} broke`);
    };
    const type = typeWith({ act });
    for (const count of [3, 20, 7]) {
      for (let i = 0; i < count; i++) world.spawn(type);
      world.step();
    }
    expect(messagesOf(world).map((message) => message.match(/and (\d+) more/)[1])).toEqual(["2", "29"]);
  });
});

describe.each([Number.NaN, Infinity, 1e39])("%d never leaves the script", (bad) => {
  const v = new Vector3(bad, 0, 1);

  it.each(
    Object.entries({
      move: (npc) => npc.body.move(v),
      speed: (npc) => npc.body.moveTowards(Vector3.right, bad),
      face: (npc) => npc.body.face(v),
      rotation: (npc) => npc.body.setRotation(new Quaternion(0, 0, 0, bad)),
      impulse: (npc) => npc.body.impulse(v),
      teleport: (npc) => npc.body.teleport(v),
      goal: (npc) => npc.nav.goTo(v),
      steering: (npc) => steer(npc, { speed: 1 }).add(v),
      animator: (npc) => npc.animator.setFloat("Speed", bad),
      payload: (npc) => npc.emit("Said", { deep: [bad] }),
      ray: (npc) => npc.raycast(v, Vector3.up, 1),
    }),
  )("through %s", (_, act) => {
    const npc = mockWith({ act }, { emits: { Said: event() } }, collect);
    npc.step(2);
    expect(messagesOf(npc)).toEqual([expect.stringMatching(/stopped in state "Main": RangeError/)]);
    expect([npc.commands, npc.emitted("Said")]).toEqual([[], []]);
  });
});

describe("an NPC that cannot start", () => {
  it("names every missing component and param in one message", async () => {
    const world = await room(collect);
    const shape = { params: { player: param.entity({ required: true }) } };
    world.spawn(typeWith({}, { shape, needs: ["Rigidbody"] }), { body: "none" });
    world.step(3);
    expect(messagesOf(world)).toEqual([
      expect.stringMatching(/needs a Rigidbody. Add one.*"player" is required. Set it/),
    ]);
  });

  it("is told when its machine is another NPC's", async () => {
    const world = await room(collect);
    const shared = new ParallelFSM({ Idle: new Idle() }, ["Idle"]);
    const type = defineNpc({ name: "Orc", shape: defineShape(), machine: () => shared });
    const npcs = [world.spawn(type), world.spawn(type)];
    world.step(2);
    expect(messagesOf(world)).toEqual([expect.stringContaining("must build a new machine each time")]);
    expect(npcs.map(({ halted }) => halted)).toEqual([false, true]);
  });
});

describe("a bundle and its host", () => {
  const orc = typeWith({}, { name: "Orc" });

  function replyTo(record) {
    const writer = new WireWriter(() => undefined);
    inputRecords.write(writer, record);
    return commandRecords.read(
      new WireReader(() => undefined),
      new Runtime([orc], {}).exchange(writer.finish()),
    );
  }

  it("exchange the NPC types when their wire versions agree", () => {
    expect(replyTo({ is: "Hello", wire: WIRE_VERSION, seed: 1 })).toMatchObject([
      { is: "Welcome", types: [{ name: "Orc" }] },
    ]);
  });

  it("refuse each other when they differ, naming both versions", () => {
    const both = new RegExp(`version ${WIRE_VERSION}, .* version 99. Install the same`);
    expect(() => replyTo({ is: "Hello", wire: 99, seed: 1 })).toThrow(both);
  });

  it("halt an NPC of an unknown type, naming the nearest", () => {
    expect(replyTo({ is: "Spawn", npc: 2 ** 20, type: "orc", parts: 0, params: {} })).toMatchObject([
      { is: "Halt" },
      { is: "Log", message: expect.stringMatching(/no NPC type "orc".*Did you mean "Orc"/) },
    ]);
  });

  it("need the entry file to export types, each with a name of its own", () => {
    expect(npcTypesIn({ all: [orc], other: 1 })).toEqual([orc]);
    expect(() => npcTypesIn({ other: 1 })).toThrow(/exports no NPC type/);
    expect(() => new Runtime([orc, typeWith({}, { name: "Orc" })], {})).toThrow(
      /Two NPC types are named "Orc"/,
    );
  });
});
