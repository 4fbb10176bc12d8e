import { expect, test } from "vitest";
import { PathStatus } from "../../ts-src/wire/codes.js";
import { room } from "./npcs.js";
import { idle, takeOver, v } from "./wire.js";

/** A body in motion: an agent that walks, or another that falls. */
async function moving(body) {
  const world = await room();
  const npc = world.spawn(idle, { body, position: [0, body === "agent" ? 0 : 20, 0] });
  const wire = takeOver(world, npc);
  if (body === "agent") wire.goTo(15, 0, 0);
  world.run(0.5);
  const save = () => ({
    position: npc.position,
    rotation: npc.pose.rotation.clone(),
    velocity: npc.velocity,
  });
  const load = (saved) => {
    for (const is of ["Teleport", "Turn", "Velocity"]) wire.send(is, saved);
    if (body === "agent") wire.goTo(15, 0, 0);
  };
  return { world, npc, wire, save, load };
}

const BODIES = ["agent", "character", "rigidbody"];

test.each(BODIES)("a load in every tick changes nothing for the body %s", async (body) => {
  const [left, loaded] = [await moving(body), await moving(body)];
  for (let i = 0; i < 100; i++) {
    loaded.load(loaded.save());
    for (const { world } of [left, loaded]) world.step();
  }
  expect(loaded.npc.position).toEqual(left.npc.position);
  expect(loaded.npc.yaw).toBeCloseTo(left.npc.yaw);
});

test.each(BODIES)("after a load, the body %s repeats its next steps", async (body) => {
  const { world, npc, wire, save, load } = await moving(body);
  const saved = save();
  world.step(20);
  const { position } = npc;
  load(saved);
  expect(wire.next("Tick")).toHaveLength(1);
  world.step(19);
  expect(npc.distanceTo(position)).toBeLessThan(0.001);
});

test("an agent keeps its path over a Teleport and the same GoTo, but not for another position", async () => {
  const { wire } = await moving("agent");
  wire.send("Teleport", { position: v(0, 0, 5) });
  wire.goTo(15, 0, 0);
  expect(wire.next("Path")[0].status).toBe(PathStatus.Complete);
  wire.goTo(-15, 0, 0);
  expect(wire.next("Path")[0].status).toBe(PathStatus.Pending);
  expect(wire.next("Path")[0].end.x).toBeCloseTo(-15);
});
