import {
  action,
  BehaviourTree,
  bt,
  Chase,
  Death,
  defineBlackboard,
  defineResource,
  event,
  GoTo,
  gameClock,
  Hit,
  Idle,
  Perform,
  param,
  query,
  Sequence,
  State,
  Vector3,
  WithClaim,
} from "puerfsm";
import { playStory } from "puerfsm/testing";
import { expect, it } from "vitest";
import { acting, chartOf, eyes, HUNT, near, scenario, smells, storyOf } from "./support.js";

// NPCs that stand, push or change states as a broken one would, and are right to.

const board = defineBlackboard("gate", { isOpen: false });
const bed = defineResource("bed");
const withHooks = (hooks) => () => Object.assign(new State(), hooks);
/** After half a second, it goes to a state that waits. */
const waitingIn = (parts, Wait) =>
  chartOf(parts, { states: { Start: { after: { seconds: 0.5, to: "Wait" } }, Wait, Next: { run: Idle } } });
const until = (parts, holds) =>
  waitingIn(parts, { run: () => new Sequence([{ until: holds }]), done: "Next" });
const tree = (root) =>
  chartOf({ sensors: near(3) }, { states: { Brain: { run: () => new BehaviourTree(root()) } } });
const goToPost = () => new GoTo({ place: new Vector3(2, 0, 12) });
const APPROACH = [[0, "approach", { distance: 0.5 }]];

const SOUND = {
  "a sentry with one state": [chartOf({}, { states: { Stand: { run: Idle } } })],
  "a sentry that walks to its post, and watches": [
    waitingIn({ sensors: eyes() }, { run: goToPost, on: { Detected: "Next" } }),
    [[0, "vanish", { seconds: 60 }]],
  ],
  "a tree that ends by standing": [tree(() => bt.sequence({ Go: goToPost(), Stand: new Idle() }))],
  "a tree that waits for the player": [
    tree(() => bt.sequence({ Go: goToPost(), Lurk: bt.waitUntil(smells), Stand: new Idle() })),
  ],
  "a wait for an ally": [until({}, (npc) => npc.neighbors(5).length > 0)],
  "a wait for an input": [until({ inputs: { password: "" } }, (npc) => npc.inputs.password === "open")],
  "a wait for a blackboard": [until({}, (npc) => npc.shared(board).isOpen)],
  "a wait for a day next week": [until({}, (npc) => gameClock.totalHours(npc) > 200)],
  "a wait for an object": [
    until({ params: { door: param.entity() } }, (npc) => npc.params.door.position.y > 5),
    [],
    { options: (_, door) => ({ params: { door } }) },
  ],
  "a wait for the game's answer": [
    until({ queries: { isReady: query() } }, (npc) => npc.queries.isReady()),
    [],
    { options: () => ({ queries: { isReady: false } }) },
  ],
  "a wait for an action": [
    chartOf({ actions: { Talk: action({}) } }, (shape) => ({
      states: { Talk: { run: () => new Perform(shape.actions.Talk), done: "Next" }, Next: { run: Idle } },
    })),
    [],
    { options: () => ({ actions: { Talk: { seconds: Infinity } } }) },
  ],
  "a wait of ten minutes": [waitingIn({}, { run: () => new Idle({ seconds: 600 }), done: "Next" })],
  "a wait that counts its own time": [
    waitingIn(
      { memory: { seconds: 0 } },
      {
        run: withHooks({
          act(npc, dt) {
            npc.memory.seconds += dt;
            if (npc.memory.seconds > 900) this.complete();
          },
        }),
        done: "Next",
      },
    ),
  ],
  "a wait for the third knock": [
    waitingIn(
      { memory: { knocks: 0 }, events: { Knock: event() } },
      {
        run: withHooks({
          onEvent(npc, { type }) {
            if (type === "Knock" && ++npc.memory.knocks === 3) this.complete();
          },
        }),
        done: "Next",
      },
    ),
  ],
  "a wait for the right word": [
    waitingIn(
      { events: { Said: event("") } },
      {
        run: withHooks({
          onEvent(_, { type, payload }) {
            if (type === "Said" && payload === "friend") this.complete();
          },
        }),
        done: "Next",
      },
    ),
  ],
  "a wait for what its parent state notices": [
    chartOf(
      { sensors: near(3), memory: { isAlarmed: false } },
      {
        states: {
          Guard: {
            run: acting((npc) => void Object.assign(npc.memory, { isAlarmed: smells(npc) })),
            states: {
              Start: { after: { seconds: 0.5, to: "Wait" } },
              Wait: { always: { when: (npc) => npc.memory.isAlarmed, to: "Next" } },
              Next: {},
            },
          },
        },
      },
    ),
  ],
  "the dead": [
    chartOf(
      { events: { Killed: event() } },
      { on: { Killed: "Dead" }, states: { Stand: { run: Idle }, Dead: { run: Death } } },
    ),
    [[1, "send", { event: "Killed" }]],
  ],
  "a corpse that drops into a pit": [
    chartOf({}, { states: { Dead: { run: Death } } }),
    [],
    { map: "N.~~.P", body: "rigidbody", options: () => ({ position: [5, 0] }) },
  ],
  "a hunter under a ledge": [
    chartOf({ sensors: eyes() }, { states: HUNT }),
    [
      [0, "approach"],
      [6, "goOutOfReach", { to: [7, 3, 13] }],
    ],
  ],
  "a chaser with nobody to chase": [
    chartOf({}, { states: { Chase: { run: Chase, done: "Next" }, Next: { run: Idle } } }),
  ],
  "a body that shoves the player whom it has caught": [
    chartOf(
      { params: { player: param.entity() } },
      { states: { Follow: { run: acting((npc) => npc.body.moveTowards(npc.params.player, 4)) } } },
    ),
    APPROACH,
    { body: "character", options: (_, player) => ({ params: { player } }) },
  ],
  "a very slow walker": [
    chartOf({}, { states: { Go: { run: () => new GoTo({ place: new Vector3(2, 0, 8), speed: 0.1 }) } } }),
  ],
  "a lamp that blinks by timers": [
    chartOf(
      {},
      { states: { On: { after: { seconds: 0.1, to: "Off" } }, Off: { after: { seconds: 0.1, to: "On" } } } },
    ),
  ],
  "a machine gun": [
    chartOf(
      {},
      { states: { Aim: { always: "Fire" }, Fire: { run: () => new Idle({ seconds: 0.1 }), done: "Aim" } } },
    ),
  ],
  "a gun that is timed by the NPC's time": [
    chartOf(
      { memory: { nextShot: 0 } },
      {
        states: {
          Aim: {
            always: {
              when: (npc) => npc.time >= npc.memory.nextShot,
              to: "Fire",
              do: (npc) => void Object.assign(npc.memory, { nextShot: npc.time + 0.25 }),
            },
          },
          Fire: {
            run: withHooks({
              onEnter() {
                this.complete();
              },
            }),
            done: "Aim",
          },
        },
      },
    ),
  ],
  "a post that one holds for good, with another in reserve": [
    chartOf({}, { states: { Duty: { run: () => new WithClaim(bed, { holding: new Idle() }) } } }),
    [],
    { count: 2 },
  ],
  "an NPC under rapid fire": [
    chartOf(
      { events: { Hurt: event() } },
      {
        states: {
          Stand: { on: { Hurt: "Flinch" } },
          Flinch: { run: () => new Hit({ seconds: 0.02 }), done: "Stand" },
        },
      },
    ),
    Array.from({ length: 40 }, (_, i) => [1 + i / 10, "send", { event: "Hurt" }]),
  ],
  "a line for a bed that takes an hour": [
    chartOf(
      {},
      {
        states: {
          Sleep: { run: () => new WithClaim(bed, { holding: bt.wait(3600) }), done: "Up" },
          Up: { run: Idle },
        },
      },
    ),
    [],
    { count: 2 },
  ],
  "a hunter that thinks twice a second, through saves and reloads": [
    { ...chartOf({ sensors: eyes() }, { states: HUNT }), thinkRate: 2 },
    [
      [0, "circle", { distance: 5, speed: 2 }],
      [3.1, "saveAndLoad"],
      [5.3, "reload"],
      [8.7, "saveAndLoad"],
    ],
  ],
};

it.each(Object.entries(SOUND))("finds nothing wrong with %s", async (_, [config, moves = [], options]) => {
  expect(await playStory(scenario("Sound", config, options), storyOf("Sound", 24, ...moves))).toEqual([]);
});
