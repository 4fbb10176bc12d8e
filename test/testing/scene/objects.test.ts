import { AnimationCurve, param } from "puerfsm";
import { asset } from "puerfsm/testing";
import { expect, test } from "vitest";
import { typeWith } from "../npcs.js";
import { box, emptyWorld, load, sceneText, write } from "./files.js";

const at = (path, more = {}) => ({ path, position: [0, 0, 0], ...more });
const body = { kind: "none", feet: [0, 0, 0], radius: 0.5, height: 2 };
const npcAt = (path, npc, more = {}) => at(path, { body, npc, ...more });

test("objects are found by name, or by the end of their path", async () => {
  const paths = ["East", "East/Door", "West", "West/Door", "West/Door[1]", "Door", "A%2FB %5B1]"];
  const { scene } = await load({ objects: paths.map((path, x) => at(path, { position: [x, 0, 0] })) });
  const queries = ["East/Door", "West/Door[0]", "Door[1]", "/Door", "A/B [1]"];
  expect(queries.map((query) => scene.find(query).position.x)).toEqual([1, 3, 4, 5, 6]);
  expect(scene.findAll("West/Door")).toHaveLength(2);
  expect(() => scene.find("Door")).toThrow(
    '4 objects in Level.scene.json match "Door". Find one by its path: "/East/Door", "/West/Door[0]", "/West/Door[1]", "/Door".',
  );
  expect(() => scene.find("Dor")).toThrow('Level.scene.json has no object "Dor". Did you mean "Door"?');
  expect(() => scene.npc("East")).toThrow('"East" is not an NPC');
  expect(() => scene.player).toThrow("No object in Level.scene.json is tagged Player.");
  expect(() => scene.tagged("Fod")).toThrow(
    `Tag "Fod" is not a tag of the scene's project. Did you mean "Food"?`,
  );
});

test("an NPC under an inactive parent starts when that is enabled, unless it is inactive itself", async () => {
  const type = typeWith({});
  const objects = [
    at("Wave", { active: false }),
    npcAt("Wave/First", { type: type.name }),
    npcAt("Wave/Spare", { type: type.name }, { active: false }),
  ];
  const { world, scene } = await load({ objects }, [type]);
  const running = () => {
    world.step();
    return scene.npcs.map((npc) => npc.is("Main"));
  };
  expect(running()).toEqual([false, false]);
  scene.find("Wave").enable();
  expect(running()).toEqual([true, false]);
  scene.find("Wave").disable();
  scene.npc("Spare").enable();
  expect(running()).toEqual([false, false]);
  scene.find("Wave").enable();
  expect(running()).toEqual([true, true]);
  scene.find("Wave").destroy();
  expect(scene.npcs.map((npc) => npc.destroyed)).toEqual([true, true]);
});

test("params arrive as Unity would send them, and the test's own outrank them", async () => {
  const params = {
    speed: 1,
    range: 1,
    friend: param.entity(),
    roar: param.asset("AudioClip"),
    falloff: param.curve(),
    hits: param.list({ name: "" }),
  };
  const type = typeWith({}, { shape: { params } });
  const words = [
    "{",
    ".speed",
    "2.5",
    ".range",
    "3",
    ".stale",
    "1",
    ".friend",
    "entity 0",
    ".roar",
    "asset 1 ",
  ];
  words.push(
    ".falloff",
    "curve Loop ClampForever 0 1 0 Infinity 0 0 0 0 1 0 0 0 0 0 0 0",
    ".hits",
    "[",
    "{",
    ".name",
    '"]',
    "}",
    "]",
    "}",
  );
  const objects = [
    npcAt("A", { type: type.name, params: words, targets: ["B", "Roar"] }),
    npcAt("B", { type: type.name }),
  ];
  const { world, scene } = await load({ objects }, [{ type, params: { range: 9 } }]);
  world.step();
  expect(scene.npc("A", type).script.params).toMatchObject({
    speed: 2.5,
    range: 9,
    friend: { name: "B" },
    roar: asset("Roar"),
    falloff: new AnimationCurve(
      [
        { time: 0, value: 1, outTangent: Infinity },
        { time: 1, value: 0 },
      ],
      { preWrapMode: "loop" },
    ),
    hits: [{ name: "]" }],
  });
  expect(world.logs).toMatchObject([{ level: "warning", message: expect.stringContaining("stale") }]);
});

test("a type that was not given is an error that changes nothing, unless it is left out", async () => {
  const type = typeWith({}, { name: "Ogre", renamed: { from: ["Troll"] } });
  const file = write(
    sceneText({ objects: [npcAt("Boss", { type: "Troll" }), npcAt("Kid", { type: "Villager" })] }),
  );
  const world = await emptyWorld();
  expect(() => world.addScene(file, [type])).toThrow(
    'These NPC types were not given: "Villager" (of "Kid"). Add them to addScene\'s list, or do without them by its option { leaveOut: ["Villager"] }.',
  );
  expect(() => world.addScene(file, [undefined])).toThrow("Expected an NPC type from defineNpc");
  const scene = world.addScene(file, [type], { leaveOut: ["Villager"] });
  expect(scene.npcs.map(({ name }) => name)).toEqual(["Boss"]);
  expect(() => scene.npc("Boss", typeWith({}, { name: "Orc" }))).toThrow(
    '"Boss" has the type Ogre, not Orc.',
  );
  expect(() => world.addScene(file, [type], { leaveOut: ["Villager"] })).toThrow("A world holds one scene.");
});

test("a scene is refused after the first step, and where the world numbers a layer differently", async () => {
  const file = write(sceneText({}));
  const [stepped, layered] = [await emptyWorld(), await emptyWorld({ layers: ["Walls"] })];
  stepped.step();
  expect(() => stepped.addScene(file)).toThrow("before the world's first step");
  expect(() => layered.addScene(file)).toThrow('already has "Walls" as layer 6');
});

test("steps pass over scenery, but a save still finds it by name in another world", async () => {
  const type = typeWith(
    {
      onEnter: (npc) =>
        Object.assign(npc.memory, { wall: npc.raycast(npc.position, npc.forward, 9)?.entity }),
    },
    { shape: { memory: { wall: undefined } } },
  );
  const members = { objects: [box("Wall", [0, 0, 5], [4, 4, 1]), npcAt("Npc", { type: type.name })] };
  const [first, second] = [await load(members, [type]), await load(members, [type])];
  first.world.step();
  second.scene.npc("Npc").yaw = 180;
  second.world.step();
  expect([...second.world.host.actors].map(({ name }) => name)).toEqual(["Npc"]);
  second.world.load(first.world.save());
  expect(second.scene.npc("Npc").memory.wall.name).toBe("Wall");
});
