import {
  BehaviourTree,
  bt,
  Chase,
  defineResource,
  event,
  GoTo,
  Hit,
  hearing,
  Idle,
  Patrol,
  param,
  Sequence,
  State,
  Vector3,
  Wander,
  WithClaim,
} from "puerfsm";
import { acting, chartOf, eyes, GORGE, HUNT, near, scenario, smells, storyOf } from "./support.js";

// NPCs with one bug each. None shows in its scenario as that is written. `fixed` gives the same NPC without its bug,
// and `story` is one way to meet the bug.

export const PLANTED = {
  // It takes for granted that whoever hurts it has been seen.
  Avenger: {
    kind: "error",
    story: storyOf("Avenger", 3, [1, "send", { event: "Hurt" }]),
    make: (fixed) =>
      scenario(
        "Avenger",
        chartOf(
          { sensors: eyes(), events: { Hurt: event() } },
          {
            on: { Hurt: "Glare" },
            states: {
              ...HUNT,
              Glare: {
                run: acting((npc) =>
                  fixed && !npc.target ? undefined : npc.body.turnTowards(npc.target.position),
                ),
                after: { seconds: 1, to: "Wander" },
              },
            },
          },
        ),
      ),
  },
  // Full health is one past the end of its table.
  Moody: {
    kind: "error",
    story: storyOf("Moody", 3, [1, "setInput", { input: "health", value: 100 }]),
    make: (fixed) =>
      scenario(
        "Moody",
        chartOf(
          { inputs: { health: param.number(80, { min: 0, max: 100 }) } },
          {
            states: {
              Stroll: {
                run: acting((npc) => {
                  const moods = [{ speed: 1 }, { speed: 2 }, { speed: 3 }, { speed: 4 }];
                  const index = Math.floor(npc.inputs.health / 25);
                  npc.animator.setFloat("Speed", moods[fixed ? Math.min(index, 3) : index].speed);
                }),
              },
            },
          },
        ),
      ),
  },
  // A bill with no price is never paid off.
  Debtor: {
    kind: "error",
    story: storyOf("Debtor", 3, [1, "send", { event: "Bill", payload: { rate: 0 } }]),
    make: (fixed) => {
      const pay = (npc, { payload }) => {
        for (let left = npc.memory.debt; left > 0; left -= fixed ? Math.max(payload.rate, 1) : payload.rate)
          npc.memory.payments++;
      };
      const parts = {
        memory: { debt: 50, payments: 0 },
        events: { Bill: event({ rate: param.integer(5, { min: 0, max: 20 }) }) },
      };
      return scenario(
        "Debtor",
        chartOf(parts, { on: { Bill: { do: pay } }, states: { Idle: { run: Idle } } }),
      );
    },
  },
  // It runs straight at what it has heard.
  Charger: {
    kind: "stuck",
    story: storyOf("Charger", 20, [0, "standInDoorway", { to: [2, 0, 4] }], [4, "makeNoise", { range: 40 }]),
    make: (fixed) => {
      const charge = (npc) =>
        fixed ? npc.nav.goTo(npc.memory.noise, { speed: 4 }) : npc.body.moveTowards(npc.memory.noise, 4);
      const parts = { sensors: { ears: hearing() }, memory: { noise: Vector3.zero } };
      const note = (npc, { payload }) => void Object.assign(npc.memory, { noise: payload.position });
      return scenario(
        "Charger",
        chartOf(parts, {
          on: { Heard: { to: "Charge", do: note } },
          states: {
            Idle: { run: Idle },
            Charge: {
              run: acting(charge),
              always: {
                when: (npc) =>
                  npc.position.flatDistanceTo(npc.memory.noise) < 1.5 || npc.nav.status === "unreachable",
                to: "Idle",
              },
            },
          },
        }),
        { body: "character" },
      );
    },
  },
  // It never gives up on a waypoint, and a player can stand in the only door.
  Stubborn: {
    kind: "stuck",
    story: storyOf("Stubborn", 40, [0, "standInDoorway", { to: [10, 0, 6] }]),
    make: (fixed) =>
      scenario(
        "Stubborn",
        {
          ...chartOf({ params: { Patrol: Patrol.params() } }, { states: { Patrol: { run: Patrol } } }),
          navigation: fixed ? {} : { giveUpAfter: Infinity },
        },
        { body: "character", options: (map) => ({ params: { Patrol: { path: map.route("13") } } }) },
      ),
  },
  // It heads straight for the player, across the gorge.
  Lemming: {
    kind: "fall",
    story: storyOf("Lemming", 10, [0, "standInDoorway", { to: [12, 0, 8] }]),
    make: (fixed) => {
      const follow = (npc) => {
        const { nearest } = npc.sensors.nose;
        if (fixed) npc.nav.goTo(nearest, { speed: 3, arriveDistance: 1.5, onlyThisTick: true });
        else if (npc.distanceTo(nearest) > 1.5) npc.body.moveTowards(nearest, 3);
      };
      return scenario(
        "Lemming",
        chartOf(
          { sensors: near(11) },
          {
            states: {
              Idle: { run: Idle, always: { when: smells, to: "Follow" } },
              Follow: { run: acting(follow), always: { when: (npc) => !smells(npc), to: "Idle" } },
            },
          },
        ),
        { map: GORGE, body: "rigidbody" },
      );
    },
  },
  // It starts to attack at 3 m, and stops at 2 m.
  Ditherer: {
    kind: "flicker",
    story: storyOf("Ditherer", 10, [0, "approach", { distance: 2.5 }]),
    make: (fixed) => {
      const within = (metres) => (npc) => smells(npc) && npc.distanceTo(npc.sensors.nose.nearest) < metres;
      return scenario(
        "Ditherer",
        chartOf(
          { sensors: near(8) },
          {
            states: {
              Watch: { run: Idle, always: { when: within(3), to: "Threaten" } },
              Threaten: {
                run: Idle,
                always: { when: (npc) => !within(fixed ? 4 : 2)(npc), for: 0.1, to: "Watch" },
              },
            },
          },
        ),
      );
    },
  },
  // Its blow gives up on a target that its chase has counted as caught.
  Jabber: {
    kind: "flicker",
    story: storyOf("Jabber", 16, [0, "circle", { distance: 3 }], [8, "approach", { distance: 1.4 }]),
    make: (fixed) => {
      class Jab extends State {
        #seconds = 0;
        onEnter() {
          this.#seconds = 0;
        }
        act(npc, dt) {
          this.#seconds += dt;
          if (this.#seconds > 0.2 && npc.distanceTo(npc.target) > (fixed ? 2 : 0.5))
            this.complete({ failure: "TooFar" });
        }
        saveAndLoad(form) {
          this.#seconds = form.field("seconds", this.#seconds);
        }
      }
      return scenario(
        "Jabber",
        chartOf({ sensors: eyes() }, { states: { ...HUNT, Attack: { run: Jab, done: "Chase" } } }),
      );
    },
  },
  // A stagger in mid-reload leaves the gun marked as busy.
  Gunner: {
    kind: "wait",
    story: storyOf(
      "Gunner",
      25,
      [0, "standInDoorway", { to: [2, 0, 12] }],
      ...[4, 6.5, 9].map((at) => [at, "send", { event: "Hurt" }]),
    ),
    make: (fixed) => {
      const setBusy = (isBusy) => (npc) => void Object.assign(npc.memory, { isBusy });
      const reload = () =>
        new Sequence([{ until: (npc) => !npc.memory.isBusy }, setBusy(true), { wait: 1 }, setBusy(false)]);
      return scenario(
        "Gunner",
        chartOf(
          { sensors: near(8), memory: { isBusy: false }, events: { Hurt: event() } },
          {
            on: { Hurt: { to: "Stagger", ...(fixed && { do: setBusy(false) }) } },
            states: {
              Watch: { run: Idle, always: { when: smells, to: "Shoot" } },
              Shoot: { run: Idle, after: { seconds: 2, to: "Reload" } },
              Reload: { run: reload, done: "Watch" },
              Stagger: { run: Hit, done: "Watch" },
            },
          },
        ),
      );
    },
  },
  // The same, with a guard for its wait, and with eyes that keep reading the world meanwhile.
  Duelist: {
    kind: "wait",
    story: storyOf("Duelist", 14, [0, "circle", { distance: 3 }], [1.2, "send", { event: "Hurt" }]),
    make: (fixed) => {
      const setBusy = (isBusy) => (npc) => void Object.assign(npc.memory, { isBusy });
      return scenario(
        "Duelist",
        chartOf(
          { sensors: eyes(), memory: { isBusy: false }, events: { Hurt: event() } },
          {
            on: { Hurt: { to: "Stagger", ...(fixed && { do: setBusy(false) }) } },
            states: {
              Rest: { after: { seconds: 1, to: "Ready" } },
              Ready: { always: { when: (npc) => !npc.memory.isBusy, to: "Lunge", do: setBusy(true) } },
              Lunge: { after: { seconds: 0.5, to: "Rest", do: setBusy(false) } },
              Stagger: { run: Hit, done: "Rest" },
            },
          },
        ),
      );
    },
  },
  // Its stagger is not pushed, so there is nothing to go back to.
  Reeler: {
    kind: "wait",
    story: storyOf("Reeler", 12, [1, "send", { event: "Hurt" }]),
    make: (fixed) =>
      scenario(
        "Reeler",
        chartOf(
          { events: { Hurt: event() } },
          {
            on: { Hurt: { to: "Stagger", push: fixed } },
            states: { Stand: { run: Idle }, Stagger: { run: Hit } },
          },
        ),
      ),
  },
  // It waits for the end of a clip that a flinch has replaced.
  Swinger: {
    kind: "wait",
    story: storyOf("Swinger", 12, [1, "send", { event: "Hurt" }]),
    make: (fixed) => {
      const swing = () =>
        bt.forever(
          bt.sequence({
            Greet: (npc) => npc.animator.crossFade("Wave"),
            Wave: fixed ? bt.timeout(3, bt.waitFor("Animation")) : bt.waitFor("Animation"),
            Rest: bt.wait(1),
          }),
        );
      const clips = { Wave: { seconds: 1, events: { End: 0.9 } }, Flinch: { seconds: 0.5 } };
      return scenario(
        "Swinger",
        chartOf(
          { events: { Hurt: event() } },
          {
            on: { Hurt: { do: (npc) => npc.animator.crossFade("Flinch") } },
            states: {
              Wake: { after: { seconds: 0.5, to: "Live" } },
              Live: { run: () => new BehaviourTree(swing()) },
            },
          },
        ),
        { options: () => ({ clips }) },
      );
    },
  },
  // It goes to look at a noise, and expects to get there.
  Nosy: {
    kind: "failure",
    story: storyOf("Nosy", 25, [0, "goOutOfReach", { to: [15, 3, 11] }], [6, "makeNoise", { range: 40 }]),
    make: (fixed) =>
      scenario(
        "Nosy",
        chartOf(
          { sensors: { ears: hearing() }, memory: { noise: Vector3.zero } },
          {
            states: {
              Idle: {
                run: Idle,
                on: {
                  Heard: {
                    to: "Look",
                    do: (npc, { payload }) => void Object.assign(npc.memory, { noise: payload.position }),
                  },
                },
              },
              Look: {
                run: () => new GoTo({ place: (npc) => npc.memory.noise }),
                on: { Arrived: "Idle" },
                ...(fixed && { failed: "Idle" }),
              },
            },
          },
        ),
      ),
  },
  // It has no plan for a target that is gone.
  Hound: {
    kind: "failure",
    story: storyOf("Hound", 25, [0, "circle", { distance: 3 }], [12, "vanish", { seconds: 60 }]),
    make: (fixed) =>
      scenario(
        "Hound",
        chartOf(
          { sensors: eyes() },
          { states: { ...HUNT, ...(!fixed && { Chase: { run: Chase, done: "Attack" } }) } },
        ),
      ),
  },
  // The state that claims the bell goes on after the ringing.
  Ringer: {
    kind: "claim",
    story: storyOf("Ringer", 20, [0, "approach"]),
    make: (fixed) => {
      const bell = defineResource("bell");
      const claiming = () =>
        Object.assign(new State(), {
          onEnter(npc) {
            bell.claim(npc, this);
          },
        });
      return scenario(
        "Ringer",
        chartOf(
          { sensors: near(6) },
          {
            states: {
              Calm: { run: Idle, always: { when: smells, to: "Alarmed" } },
              Alarmed: {
                ...(!fixed && { run: claiming }),
                states: {
                  Ring: {
                    ...(fixed && { run: claiming }),
                    always: { when: (npc) => bell.claimOf(npc)?.isHeld === true, for: 1, to: "Look" },
                  },
                  Look: { run: Wander },
                },
              },
            },
          },
        ),
        { count: 2 },
      );
    },
  },
  // One takes the hammer and then the anvil. A rush order makes it take them the other way round.
  Smith: {
    kind: "claim",
    story: storyOf("Smith", 20, [0, "send", { event: "Rush" }]),
    make: (fixed) => {
      const [hammer, anvil] = [defineResource("hammer"), defineResource("anvil")];
      const work = (first, second) => () =>
        new WithClaim(first, {
          holding: bt.sequence({ Fetch: bt.wait(1), Work: new WithClaim(second, { holding: bt.wait(1) }) }),
        });
      return scenario(
        "Smith",
        chartOf(
          { memory: { isRushed: false }, events: { Rush: event() } },
          {
            on: { Rush: { do: (npc) => void Object.assign(npc.memory, { isRushed: true }) } },
            states: {
              Rest: { after: { seconds: [0.2, 1], to: "Choose" } },
              Choose: { always: [{ when: (npc) => npc.memory.isRushed, to: "Hurry" }, "Forge"] },
              Forge: { run: work(hammer, anvil), done: "Rest" },
              Hurry: { run: fixed ? work(hammer, anvil) : work(anvil, hammer), done: "Rest" },
            },
          },
        ),
        { count: 2 },
      );
    },
  },
  // A save does not hold a private field.
  Grudger: {
    kind: "future",
    story: storyOf("Grudger", 15, [0, "approach"], [5, "saveAndLoad"]),
    make: (fixed) => {
      class Patient extends State {
        #seconds = 0;
        act(npc, dt) {
          if (smells(npc)) this.#seconds += dt;
          if (this.#seconds < 4) return;
          this.#seconds = 0;
          this.complete();
        }
        saveAndLoad(form) {
          if (fixed) this.#seconds = form.field("seconds", this.#seconds);
        }
      }
      return scenario(
        "Grudger",
        chartOf(
          { sensors: near(8) },
          {
            states: {
              Patient: { run: Patient, done: "Angry" },
              Angry: { run: Idle, after: { seconds: 2, to: "Patient" } },
            },
          },
        ),
        { playtest: { without: ["reload"] } },
      );
    },
  },
  // A reload does not keep a variable that a closure holds.
  Counter: {
    kind: "future",
    story: storyOf(
      "Counter",
      5,
      [1, "send", { event: "Knock" }],
      [2, "reload"],
      [3, "send", { event: "Knock" }],
    ),
    make: (fixed) => {
      const counting = () => {
        const held = { knocks: 0 };
        return Object.assign(new State(), {
          onEvent(npc, { type }) {
            if (type === "Knock" && ++(fixed ? npc.memory : held).knocks % 2 === 0) this.complete();
          },
        });
      };
      return scenario(
        "Counter",
        chartOf(
          { memory: { knocks: 0 }, events: { Knock: event() } },
          {
            states: {
              Listen: { run: counting, done: "Open" },
              Open: { run: Idle, after: { seconds: 1, to: "Listen" } },
            },
          },
        ),
        { playtest: { without: ["saveAndLoad"] } },
      );
    },
  },
  // One that is hurt strikes back without waiting for its turn.
  Thug: {
    kind: "rule",
    story: storyOf("Thug", 15, [0, "approach"], ...[7, 8, 9].map((at) => [at, "send", { event: "Hurt" }])),
    make: (fixed) => {
      const turns = defineResource("turn", { capacity: 2 });
      const fight = () => new WithClaim(turns, { holding: bt.sequence({ Strike: bt.wait(1) }) });
      const rules = {
        "At most two strike at once": ({ npcs }) =>
          npcs.filter((npc) => npc.is("Strike") || npc.is("StrikeBack")).length <= 2,
      };
      return scenario(
        "Thug",
        chartOf(
          { sensors: near(8), events: { Hurt: event() } },
          {
            on: { Hurt: fixed ? "Fight" : "StrikeBack" },
            states: {
              Idle: { run: Idle, always: { when: smells, to: "Fight" } },
              Fight: { run: fight, done: "Breathe" },
              Breathe: { after: { seconds: 1, to: "Idle" } },
              StrikeBack: { after: { seconds: 1, to: "Idle" } },
            },
          },
        ),
        { count: 4, playtest: { rules } },
      );
    },
  },
};
