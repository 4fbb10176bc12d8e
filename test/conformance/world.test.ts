import { Vector3 } from "puerfsm";
import { createWorld } from "puerfsm/testing";
import { expect, onTestFinished, test } from "vitest";
import { readScenarios } from "../../scripts/unity-tests.mjs";
import { Actor } from "../../ts-src/testing/host/actor.js";
import * as probes3d from "./probe.js";
import * as probes2d from "./probe-2d.js";

const probes = { ...probes3d, ...probes2d };

const clips = {
  Lunge: { seconds: 1, loop: true, rootVelocity: [0, 2] },
  Swing: { seconds: 1, trigger: "Hit", events: { Strike: 0.5 } },
};

const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

/** A value from a script, as a scenario writes it. */
function written(value) {
  if (value instanceof Actor) return `@${value.name}`;
  if (value instanceof Vector3) return [value.x, value.y, value.z];
  if (Array.isArray(value)) return value.map(written);
  return value && typeof value === "object" ? mapValues(value, written) : (value ?? null);
}

function matching(value, within = 0.01) {
  if (typeof value === "number") return expect.closeTo(value, -Math.log10(2 * within));
  if (Array.isArray(value)) return value.map((item) => matching(item, within));
  if (!value || typeof value !== "object") return value;
  return expect.objectContaining(mapValues(value, (field) => matching(field, within)));
}

function stepsFor(world, defaultBody) {
  const things = new Map();
  const heard = [];
  const calls = [];
  const blows = new Set();
  let saved = "";
  const given = (value) => {
    if (typeof value === "string" && value.startsWith("@")) return things.get(value.slice(1));
    if (Array.isArray(value)) return value.map(given);
    if (!value || typeof value !== "object") return value;
    return value.v ? new Vector3(...value.v) : mapValues(value, given);
  };
  const adding =
    (method) =>
    (name, { at, size, ...options } = {}) =>
      things.set(
        name,
        world[method]({ name, position: at, size: world.space.is2d ? size?.slice(0, 2) : size, ...options }),
      );
  const steps = {
    space() {},
    floor: adding("addFloor"),
    box: adding("addBox"),
    trigger: adding("addTrigger"),
    actor: adding("addActor"),
    platform(name, { velocity, ...options }) {
      adding("addPlatform")(name, options);
      if (velocity) things.get(name).velocity = velocity;
    },
    ramp: adding("addRamp"),
    link: (name, ends) => things.set(name, world.addLink({ name, area: 0, ...ends })),
    place: (name, { kind, at, yaw, slots = [] }) =>
      things.set(
        name,
        world.addPlace(kind, {
          name,
          position: at,
          yaw,
          slots: slots.map(({ at, yaw }) => ({ position: at, yaw })),
        }),
      ),
    clock: (settings) => Object.assign(world.clock, settings),
    hours: (hours, within) => expect(world.clock.totalHours).toEqual(matching(hours, within)),
    npc(name, { type = "Puppet", body = defaultBody, at, yaw, team, params } = {}) {
      const probe = Object.values(probes).find(
        (each) => each.name === (world.space.is2d ? world.space.name : "") + type,
      );
      const npc = world.spawn(probe, { name, body, position: at, yaw, team, clips, params: given(params) });
      npc.onEnter((state) => heard.push(`${name} +${state}`));
      npc.onExit((state) => heard.push(`${name} -${state}`));
      npc.on("Result", (value) => heard.push([name, written(value)]));
      npc.on("Got", ({ type, payload }) => heard.push([name, type, written(payload)]));
      npc.on("Attack", ({ target }) => blows.add(`${name} hit ${target.name}`));
      things.set(name, npc);
    },
    set(name, { at, yaw, kind, tag, team, active, params, inputs = {} }) {
      const thing = things.get(name);
      if (at) thing.position = at;
      if (yaw !== undefined) thing.yaw = yaw;
      if (kind) thing.kind = kind;
      if (tag) thing.tag = tag;
      if (team !== undefined) thing.team = team ?? undefined;
      if (active !== undefined) thing[active ? "enable" : "disable"]();
      if (params) thing.setParams(given(params));
      for (const [input, value] of Object.entries(inputs)) thing.setInput(input, given(value));
    },
    destroy: (name) => things.get(name).destroy(),
    send: (name, event, payload) => things.get(name).send(event, given(payload)),
    noise: (at, range, source) => world.noise(at, { range, source: things.get(source) }),
    answer: (name, other) =>
      things.get(name).answer("Ask", (argument) => [argument, things.get(other).position]),
    on: (name, [step, ...values]) => things.get(name).on("Result", () => steps[step](...values)),
    handle(name, action) {
      things.get(name).stub(action, () => {
        calls.push(things.get(name).calls(action).at(-1));
        return { seconds: Infinity };
      });
    },
    complete: (index, result) => calls[index].complete(given(result)),
    fail: (index, reason) => calls[index].fail(reason),
    calls(expected) {
      const seen = ({ status }) => (status === "succeeded" || status === "failed" ? "answered" : status);
      expect(calls.map((call) => [written(call.argument), seen(call)])).toEqual(matching(expected));
    },
    run: (ticks) => world.step(ticks),
    repeat(times, list) {
      for (let i = 0; i < times; i++) for (const [step, ...values] of list) steps[step](...values);
    },
    save() {
      saved = world.save();
    },
    load: () => world.load(saved),
    reload: () => world.reload(Object.values(probes)),
    ask(name, code, value, within) {
      steps.send(name, "Do", `{ answer: ${code} }`);
      world.step();
      const at = heard.findIndex(([who, what]) => who === name && Object.hasOwn(Object(what), "answer"));
      expect(at, JSON.stringify(world.logs)).not.toBe(-1);
      expect(heard.splice(at, 1)[0][1].answer, code).toEqual(matching(value, within));
    },
    at: (name, position, within) =>
      expect(written(things.get(name).position), name).toEqual(matching(position, within)),
    yaw: (name, degrees, within) => expect(things.get(name).yaw, name).toEqual(matching(degrees, within)),
    heard: (expected, within) => expect(heard.splice(0)).toEqual(matching(expected, within)),
    blows(expected) {
      expect([...blows].sort()).toEqual(expected);
      blows.clear();
    },
    forget: () => heard.splice(0),
    error: (text) =>
      expect(world.logs.splice(0).map(({ message }) => message)).toEqual([expect.stringContaining(text)]),
  };
  return steps;
}

for (const { steps: scenario, space, cases } of readScenarios()) {
  for (const { name, body } of cases) {
    test(name, async () => {
      const world = await createWorld({ space, errors: "collect", layers: [], tags: [] });
      onTestFinished(() => world.dispose());
      const steps = stepsFor(world, body);
      for (const [step, ...values] of scenario) steps[step](...values);
      expect(world.logs).toEqual([]);
    });
  }
}
