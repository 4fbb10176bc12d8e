import { createWorld } from "puerfsm/testing";
import { onTestFinished } from "vitest";
import { chartType, goingTo } from "../../field/support.js";

export const BODIES = ["rigidbody", "kinematic", "none"];
export const SIDE = { space: "sideView" };

/** A side-view world with this map, disposed of after the test. */
export async function level(text, options = {}) {
  const world = await createWorld({ ...SIDE, ...options });
  onTestFinished(() => world.dispose());
  return { world, map: world.addMap(text) };
}

/** A side-view type that only runs this state. */
export const running = (create, config = {}, shape = {}) =>
  chartType({ Main: { run: create } }, shape, { ...SIDE, ...config });

/** Sends a walker from the mark S to the mark G. */
export async function journey(text, { spawn = {}, world: options = {}, ...config } = {}) {
  const { world, map } = await level(text, options);
  const type = goingTo(map.at("G"), { ...SIDE, ...config });
  const npc = world.spawn(type, { body: "rigidbody", position: map.at("S"), ...spawn });
  const seen = watch(npc);
  const finish = (seconds = 30) => {
    world.runUntil(() => npc.is("There") || npc.is("GaveUp"), seconds);
    return npc.is("There") ? "arrived" : npc.script.nav.failure;
  };
  return { world, map, npc, type, seen, finish };
}

/** Counts what a player would see of an actor from now on. */
export function watch(actor) {
  const seen = { jumps: 0, flips: 0, lowest: Infinity, highest: -Infinity, left: Infinity, right: -Infinity };
  let { yaw } = actor;
  let rising = 0;
  actor.onStep = () => {
    const { position, velocity } = actor;
    if (velocity.y > 2 && velocity.y - rising > 2.4 && velocity.y > Math.abs(velocity.x) / 2) seen.jumps++;
    rising = Math.max(velocity.y, 0);
    if (Math.abs(actor.yaw - yaw) > 90) seen.flips++;
    yaw = actor.yaw;
    seen.lowest = Math.min(seen.lowest, position.y);
    seen.highest = Math.max(seen.highest, position.y);
    seen.left = Math.min(seen.left, position.x);
    seen.right = Math.max(seen.right, position.x);
  };
  return seen;
}

export const addPlayer = (world, position, body = "kinematic") =>
  world.addActor({ name: "Player", tag: "Player", body, position });

/** For a setting. */
export const thePlayer = (npc) => npc.findNearest("Player");
