import { defineChart, defineNpc, defineShape, GoTo, Vector3 } from "puerfsm";
import { createWorld } from "puerfsm/testing";
import { onTestFinished } from "vitest";

export const BODIES = ["agent", "character", "rigidbody", "kinematic", "none"];

export const SOLID_BODIES = ["character", "rigidbody"];

export const v = (x, y, z) => new Vector3(x, y, z);

let made = 0;

/** An NPC type whose chart has these states. */
export function chartType(states, shapeParts = {}, config = {}) {
  const shape = defineShape(shapeParts);
  return defineNpc({ name: `Field${++made}`, shape, machine: defineChart(shape, { states }), ...config });
}

export const goingTo = (place, config = {}, shape = {}) =>
  chartType(
    {
      Going: { run: () => new GoTo({ place }), on: { Arrived: "There", Unreachable: "GaveUp" } },
      There: {},
      GaveUp: {},
    },
    shape,
    config,
  );

/** A world with a floor 100 m across, disposed of after the test. */
export async function field(options = {}) {
  const world = await createWorld(options);
  onTestFinished(() => world.dispose());
  world.addFloor();
  return world;
}

export const addPlayer = (world, position, name = "Player", options = {}) =>
  world.addActor({ name, tag: "Player", position, ...options });

/** The lowest and highest of a measure over the steps that follow. */
export function rangeOf(actor, measure) {
  const range = { min: Infinity, max: -Infinity };
  actor.onStep = () => {
    const value = measure();
    range.min = Math.min(range.min, value);
    range.max = Math.max(range.max, value);
  };
  return range;
}
