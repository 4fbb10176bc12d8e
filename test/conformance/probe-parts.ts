// The parts of NPCs that do as a test tells them, so that each test can show its line of script beside its check.
import {
  Attack,
  action,
  Chase,
  contacts,
  defineBlackboard,
  defineChart,
  defineShape,
  event,
  Flee,
  findPlaces,
  GoTo,
  gameClock,
  handOver,
  hearing,
  ParallelFSM,
  Patrol,
  param,
  proximity,
  query,
  ReturnHome,
  ray,
  State,
  standingPoint,
  UsePlace,
  updatePlaceSlot,
  Vector3,
  vision,
  Wander,
} from "puerfsm";

export const shape = defineShape({
  params: {
    number: 1,
    integer: param.integer(),
    boolean: false,
    text: "default",
    choice: param.choice(["a", "b"]),
    tag: param.tag(),
    layers: param.layers(),
    vector: param.vector(),
    other: param.entity(),
    path: param.path(),
    states: param.states(),
    onEnter: "",
    onExit: "",
    eachTick: "",
  },
  inputs: { health: 100 },
  queries: { Ask: query() },
  actions: {
    Work: action({ argument: { job: "", on: param.entity() }, result: { pay: 0 }, timeout: 2 }),
    Once: action({ afterLoad: "fail" }),
  },
  events: { Do: event(), Ping: event(), Switch: event() },
  emits: { Result: event(), Got: event() },
});

const compiled = new Map();
const board = defineBlackboard("board", { count: 0 });
const library = { board, findPlaces, updatePlaceSlot, gameClock, standingPoint };

/** Evaluates an expression, which sees `npc`, `v(x, y, z)`, `shape`, the `state` and `lib`. */
function evaluate(code, npc, state) {
  if (!compiled.has(code))
    compiled.set(code, new Function("npc", "v", "shape", "state", "lib", `return (${code})`));
  return compiled.get(code)(npc, (x, y, z) => new Vector3(x, y, z), shape, state, library);
}

/** The same, and emits any result. */
function run(code, npc, state) {
  const result = code ? evaluate(code, npc, state) : undefined;
  if (result !== undefined) npc.emit("Result", result);
}

class Main extends State {
  onEnter(npc) {
    run(npc.params.onEnter, npc, this);
  }

  act(npc) {
    run(npc.params.eachTick, npc, this);
  }

  /** For a Waiter. Its `eachTick` then shows in which ticks the host wakes it. */
  canWait(npc) {
    return npc.params.text === "default" || evaluate(npc.params.text, npc, this);
  }

  onExit(npc) {
    run(npc.params.onExit, npc, this);
  }

  onEvent(npc, { type, payload }) {
    if (type === "Do") run(payload, npc, this);
    else if (type === "Switch") this.transitionState(["Main", ...payload]);
    else npc.emit("Got", { type, payload: payload?.sensor ? payload.entity : payload });
  }
}

export function machine() {
  const equipment = {
    Ray: ray({ range: 10 }),
    Sphere: ray({ range: 10, radius: 0.5, height: 1, direction: Vector3.right }),
    Vision: vision({ range: 10, angle: 90, eyeHeight: 0 }),
    Eyes: vision({ range: 10, detectAfter: 0.2 }),
    Enemies: vision({ range: 10, tag: "", attitude: "hostile" }),
    Near: proximity({ range: 20, tag: "" }),
    Hearing: hearing(),
    Contacts: contacts(),
    RootMotion: handOver("rootMotion"),
    Game: handOver("game"),
  };
  const states = Object.entries(equipment).map(([name, item]) => [
    name,
    Object.assign(new State(), { item }),
  ]);
  return new ParallelFSM({ Main: Object.assign(new Main(), { equipment }), ...Object.fromEntries(states) }, [
    "Main",
  ]);
}

/** The ready-made states that go somewhere, to be switched on beside Main. */
export function workerMachine() {
  const states = {
    Main: new Main(),
    GoTo: new GoTo({ place: (npc) => npc.params.vector }),
    Patrol: new Patrol({ path: (npc) => npc.params.path }),
    Wander: new Wander(),
    Flee: new Flee({ from: (npc) => npc.params.other }),
    ReturnHome: new ReturnHome(),
    UsePlace: new UsePlace({ kind: "Bench", maxWait: 60 }),
  };
  return new ParallelFSM(states, ["Main"]);
}

export const fighterChart = defineChart(shape, {
  any: { Do: { do: (npc, { payload }) => run(payload, npc) } },
  states: {
    Awake: {
      run: () => Object.assign(new State(), { eyes: vision({ range: 14, detectAfter: 0.2 }) }),
      states: {
        Wait: { on: { Detected: "Chase" } },
        Chase: { run: () => new Chase({ speed: 7 }), done: "Attack", on: { TargetLost: "Wait" } },
        Attack: { run: Attack, done: "Chase" },
      },
    },
  },
});
