import {
  Attack,
  Chase,
  ChoosePosition,
  Flee,
  Follow,
  GoTo,
  hearing,
  Investigate,
  KeepDistance,
  LookAt,
  Patrol,
  Peek,
  positions,
  proximity,
  ReturnHome,
  Search,
  Seek,
  State,
  Surround,
  steer,
  UsePlace,
  Vector3,
  vision,
  Wander,
} from "puerfsm";
import { createWorld } from "puerfsm/testing";
import { describe, expect, it } from "vitest";
import { chartType } from "../../field/support.js";

class Flock extends State {
  act(npc) {
    steer(npc, { speed: 2 }).wander().separate(2).cohere(8).align(8).evade(npc.findNearest("Player"), 0.2);
  }
}

/** Each makes a state from the player, and from a function that makes a point of the level. */
const STATES = {
  Attack: ({ player }) => new Attack({ target: player, range: 8 }),
  Chase: ({ player }) => new Chase({ target: player }),
  ChoosePosition: ({ player, at }) =>
    new ChoosePosition({
      candidates: positions.grid({ around: at(0.7, 0.3), radius: 6 }),
      tests: [positions.distance(player, { best: 3 }), positions.unclaimed()],
    }),
  Flee: ({ player }) => new Flee({ from: player, safeDistance: 10 }),
  Flock: () => new Flock(),
  Follow: () => new Follow(),
  GoTo: ({ at }) => new GoTo({ place: at(-6, 7) }),
  Investigate: ({ at }) => new Investigate({ place: at(3, -2), seconds: 1 }),
  KeepDistance: ({ player }) => new KeepDistance({ from: player }),
  LookAt: ({ player }) => new LookAt({ target: player }),
  Patrol: ({ at }) => new Patrol({ path: [at(2, 3), at(-3, 1)], mode: "once", speed: 4 }),
  Peek: ({ player }) => new Peek({ from: player }),
  Search: ({ at }) => new Search({ center: at(2, 2), radius: 3, seconds: 4 }),
  Seek: () => new Seek({ tag: "Player" }),
  Surround: ({ player }) => new Surround({ target: player }),
  UsePlace: () => new UsePlace({ kind: "Bench", seconds: 0.5, speed: 4 }),
  Wander: () => new Wander({ radius: 5, pause: 0.3 }),
};

/** Plays one story. In top-down everything has a depth of its own, which must make no difference. */
async function play(space, makeState, body, count) {
  const is3d = space === "3d";
  let depth = 0;
  const at = (right, ahead) => (is3d ? new Vector3(right, 0, ahead) : new Vector3(right, ahead, 7 * ++depth));
  const world = await createWorld({ space, navmesh: body === "agent" });
  world.addFloor({ size: [44, 44] });
  world.addPlace("Bench", { position: at(4, -3), yaw: 250 });
  const player = world.addActor({ tag: "Player", position: at(3.3, 5.1), radius: 0.5 });
  player.velocity = is3d ? [-1, 0, 0.4] : [-1, 0.4, 0];
  world.at(4, () => (player.velocity = Vector3.zero));
  const noise = at(1, 1);
  world.at(1, () => world.noise(noise));
  const cast = { player, at };
  const type = chartType(
    {
      Start: { after: { seconds: 0.1, to: "Run" } },
      Run: { run: () => makeState({ ...cast, player: (npc) => npc.findNearest("Player") }), done: "Home" },
      Home: { run: ReturnHome, done: "End" },
      End: {},
    },
    // In 3D an NPC sees over another's shoulder, so the others must hide nothing.
    { sensors: { eyes: vision({ range: 12, blockers: 0 }), ears: hearing(), near: proximity() } },
    { space },
  );
  const npcs = Array.from({ length: count }, (_, i) =>
    world.spawn(type, { body, radius: 0.5, position: at(0.2 - 2.3 * i, -0.4 * i), yaw: 20 }),
  );
  const depths = npcs.map(({ position }) => position.z);
  const track: number[] = [];
  for (let i = 0; i < 16; i++) {
    world.run(0.5);
    for (const { position, script } of npcs) {
      const { forward, sensors } = script;
      const ahead = is3d ? "z" : "y";
      track.push(position.x, position[ahead], forward.x, forward[ahead]);
      track.push(sensors.ears.last?.loudness ?? 0);
    }
  }
  if (!is3d) expect(npcs.map(({ position }) => position.z)).toEqual(depths);
  expect(world.logs).toEqual([]);
  world.dispose();
  return { track, states: npcs.map(({ entered }) => entered) };
}

describe.each([
  ["one Transform", "none", 1],
  ["three Transforms", "none", 3],
  ["one agent", "agent", 1],
])("in an open field, top-down does what 3D does, for %s", (_, body, count) => {
  it.each(Object.keys(STATES))("in %s", async (name) => {
    const expected = await play("3d", STATES[name], body, count);
    const { track, states } = await play("topDown", STATES[name], body, count);
    expect(states).toEqual(expected.states);
    const gaps = track.map((value, i) => Math.abs(value - expected.track[i]));
    expect(Math.max(...gaps)).toBeLessThan(0.05);
    expect(new Set(track).size).toBeGreaterThan(4);
  });
});
