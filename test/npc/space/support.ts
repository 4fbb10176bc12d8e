import { createWorld } from "puerfsm/testing";
import { onTestFinished } from "vitest";

export const TOP_DOWN = { space: "topDown" } as const;

/** A top-down level, by default without a navmesh. It is disposed of after the test. */
export async function dungeon(text: string, options = {}) {
  const world = await createWorld({ ...TOP_DOWN, navmesh: false, ...options });
  onTestFinished(() => world.dispose());
  return { world, map: world.addMap(text) };
}

/** The way from A to B leads away from B at first, and is about 23 m long. */
export const MAZE = `
  ###############
  #.....#.......#
  #.###.#.#####.#
  #..A#...#B....#
  #####.#########
  #.............#
  ###############`;

/** In XY, whatever the depths. */
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Adds up the metres that an actor goes from now on. */
export function odometer(actor) {
  const total = { metres: 0 };
  let last = actor.position;
  actor.onStep = () => {
    total.metres += apart(last, actor.position);
    last = actor.position;
  };
  return total;
}
