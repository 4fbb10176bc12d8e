import { readFileSync } from "node:fs";
import { afterAll, describe, expect, it } from "vitest";
import { listedValues } from "../../../ts-src/machine/snapshot/saved-form.js";
import { RECORD } from "../../../ts-src/npc/senses/sensor.js";
import { sensorsOf } from "../../../ts-src/runtime/save/part-names.js";
import { withoutAgentKeys } from "./agent-keys.js";
import { Grudge, playToSave, sampleWorld } from "./sample-world.js";
import { messages, stateOf } from "./support.js";

const valuesOf = (part) => ({
  ...(part[RECORD] && listedValues(part[RECORD])),
  ...(part.saveAndLoad && listedValues(part)),
});

const sample = readFileSync(new URL("samples/v1.json", import.meta.url), "utf8");

describe("the sample of version 1", async () => {
  const loaded = await sampleWorld();
  const { world, npcs } = loaded;
  const missing = world.load(sample);
  afterAll(() => world.dispose());

  it("opens whole: no NPC, state or field is dropped", () => {
    expect([missing, messages(world).filter((message) => !message.includes("is new"))]).toEqual([[], []]);
    for (const { type, roots } of JSON.parse(sample).data.npcs) {
      const { script } = npcs[type];
      const sensors = Object.fromEntries(sensorsOf(script, script.machine.statesByPath()));
      const live = { nav: script.navigation, steering: script.steering, pace: script.schedule, ...sensors };
      const { npc: own, ...others } = roots;
      if (others.nav && !script.navigation.agent) others.nav = withoutAgentKeys(others.nav);
      for (const [root, fields] of [...Object.entries(others), ["pace", own.pace ?? {}]]) {
        for (const [field, value] of Object.entries(fields)) {
          expect(valuesOf(live[root]), `${type} ${root}`).toHaveProperty(
            [field],
            ...(typeof value === "object" ? [] : [value]),
          );
        }
      }
      expect([script.time, script.random.state]).toEqual([own.time, own.random]);
    }
  });

  it("brings back every kind of value, and what the senses knew", () => {
    const { script } = npcs.Hoarder;
    const { hero } = script.params;
    const state = stateOf(npcs.Hoarder, "Hoard");
    const [nothing, far, big, [grudge], map] = state.things;
    expect([nothing, far, big, grudge, state.pick()]).toStrictEqual([
      undefined,
      -Infinity,
      5n,
      new Grudge(),
      7,
    ]);
    expect(map.get(hero)).toBe(grudge);
    expect(state.weapon).toBe(state.weapons.bow);
    expect(state.maths.map((each) => each.constructor.name)).toEqual(["Random", "Quaternion", "HandOver"]);
    const { body, random, home, position, params, inputs, nav, sensors } = script;
    const parts = [script, body, random, home, position, params, inputs, nav, state];
    expect(state.parts.map((part) => parts.indexOf(part))).toEqual([...parts.keys()]);
    const sensed = [
      sensors.eyes.lastSeen().entity,
      sensors.nose.nearest,
      sensors.ears.last.source,
      state.ahead.hit.entity,
    ];
    expect(sensed.map(({ name }) => name)).toEqual(["Hero", "Hero", "Hero", "Wall"]);
  });

  it("carries on as a world that was never saved does", async () => {
    const twin = await sampleWorld();
    playToSave(twin);
    // The Animator is the game's to restore.
    npcs.PlayAnimation.animator.play("Bow");
    npcs.PlayAnimation.animator.step(1, () => {});
    const summary = ({ npcs }) =>
      Object.values(npcs).map((npc) => [npc.name, npc.states, npc.emitted("Attack").length]);
    for (let i = 0; i < 6; i++) {
      for (const each of [loaded, twin]) each.world.run(i === 0 ? 0.14 : 0.5);
      expect(summary(loaded)).toEqual(summary(twin));
    }
    expect(["Chart", "System", "Parallel", "Queued", "Idle"].flatMap((name) => npcs[name].states)).toEqual([
      "Second",
      "Moved",
      "Held",
      "Edited",
      "A",
      "B",
      "Told",
      "Over",
    ]);
    expect(npcs.Hoarder.memory).toEqual(twin.npcs.Hoarder.memory);
    for (const name of ["Patrol", "Chase", "Seek", "GoTo", "Slow"])
      expect(npcs[name].distanceTo(twin.npcs[name])).toBeLessThan(1);
    twin.world.dispose();
  });
});
