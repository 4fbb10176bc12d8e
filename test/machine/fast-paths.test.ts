import fc from "fast-check";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { defineChart, FSMSystem, ParallelFSM, Sequence, State } from "../../ts-src/machine/index.js";
import { ACTIVE } from "../../ts-src/machine/state.js";
import { Random } from "../../ts-src/math/random.js";
import { choices, chooser, EVENTS, randomTargets, randomTree, toConfig } from "./chart/random-chart.js";
import { observe } from "./probe.js";

// An FSMSystem with no context warns on the console of each transition that it lacks.
beforeAll(() => void vi.spyOn(console, "warn").mockImplementation(() => {}));
afterAll(() => void vi.restoreAllMocks());

/** Logs what a hook can see. Now and then it also calls the machine, or throws. */
function hook(state, name, owner, ...args) {
  const { log, machine, random } = owner;
  log.push(`${name} ${state.name} ${JSON.stringify(args.map((arg) => arg ?? null))} in ${machine.active}`);
  // A limit keeps a loop of transitions from also filling the queue, which is slow.
  if (++owner.hooksInStep > 12) return;
  const roll = random.int(0, 60);
  if (roll < 3) state.send(EVENTS[roll]);
  else if (roll < 5) state.complete();
  else if (roll < 7) state.goBack();
  else if (roll === 7) throw new Error(`${name} of ${state.name} failed`);
  else if (roll === 8 && random.chance(0.2)) machine.stop();
}

class WithoutExit extends State {
  onEnter(owner, event, resumed) {
    hook(this, "enter", owner, event, resumed);
  }
  reason(owner, dt) {
    hook(this, "reason", owner, dt);
  }
  act(owner, dt) {
    hook(this, "act", owner, dt);
  }
}

class WithExit extends WithoutExit {
  onExit(owner) {
    hook(this, "exit", owner);
  }
}

class Listener extends WithExit {
  onEvent(owner, event) {
    hook(this, "event", owner, event);
  }
}

class SlowToLeave extends WithExit {
  canExit(owner) {
    return owner.input !== 0;
  }
}

/** Most states and transitions are plain ones, since only those take the fast paths. */
function randomState(pick) {
  const rare = [
    () => new Listener(),
    () => new SlowToLeave(),
    () => new Sequence([new WithExit(), { wait: 0.3 }, new WithoutExit()]),
  ];
  return rare[pick(24)] ?? (pick(2) ? () => new WithExit() : () => new WithoutExit());
}

const NAMES = ["A", "B", "C", "D"];

/** A fast path is taken the second time that an event comes in a state, which a small chart soon reaches. */
function flatTree() {
  const root = { type: "compound" };
  root.children = NAMES.map((name) => ({ name, parent: root, type: "leaf", children: [] }));
  return [root, ...root.children];
}

function randomChart(pick) {
  const nodes = pick(2) ? randomTree(pick) : flatTree();
  // History and pushes turn off the fastest path for the whole chart.
  const remembers = pick(4) === 1;
  const isKept = (node) => remembers || (node.type !== "deep" && node.type !== "shallow");
  for (const node of nodes) node.children = node.children.filter(isKept);
  const kept = nodes.filter(isKept);
  const transition = ({ parent }) => {
    const style = pick(24);
    if (remembers && style === 1) return { pop: true };
    const siblings = parent.children;
    const targets = pick(4) === 1 ? randomTargets(kept, pick) : [siblings[pick(siblings.length)]];
    return {
      to: targets.map(({ name }) => name),
      push: remembers && style === 2,
      ...(style === 3 && { when: (owner) => owner.input !== 1 }),
      ...(style === 4 && { do: (owner) => owner.log.push("do") }),
    };
  };
  const settings = (node) => ({
    ...(pick(8) !== 1 && { run: randomState(pick) }),
    on: Object.fromEntries(
      EVENTS.filter(() => pick(node.children.length > 0 ? 8 : 2) === 0).map((e) => [e, transition(node)]),
    ),
    ...(pick(6) === 1 && { after: { ...transition(node), seconds: 0.5 } }),
    ...(pick(24) === 1 && { always: { ...transition(node), when: (owner) => owner.input === 2 } }),
    ...(node.type !== "final" && pick(3) === 1 && { done: transition(node) }),
  });
  return defineChart(toConfig(nodes[0], (node) => (node.parent ? settings(node) : {}))).create();
}

function randomStates(pick) {
  const states = Object.fromEntries(NAMES.map((name) => [name, randomState(pick)()]));
  if (pick(4) === 1) states.D.final = true;
  return states;
}

function randomSystem(pick) {
  const system = new FSMSystem();
  for (const [name, state] of Object.entries(randomStates(pick))) {
    const added = system.addState(name, state);
    for (const event of [...EVENTS, "Done"]) if (pick(4) !== 1) added.addTransition(event, NAMES[pick(4)]);
  }
  return system;
}

function randomParallel(pick) {
  const list = () => [...new Set(Array.from({ length: 1 + pick(2) }, () => NAMES[pick(4)]))];
  const table = (keys) => Object.fromEntries(keys.filter(() => pick(4) !== 1).map((key) => [key, list()]));
  return new ParallelFSM(randomStates(pick), list(), { on: table(EVENTS), done: table(NAMES) });
}

/** Each sets a machine up to take different code, and returns what its context has heard, if it has one. */
const modes = {
  traced(machine) {
    // `tickCatchingUp` is the general form of `tick`, with no fast path for a single state.
    machine.tick = machine.tickCatchingUp;
    return observe(machine);
  },
  "untraced, as in a game": (machine) => observe(machine, { trace: undefined }),
  "with no context": () => undefined,
};

function play(makeMachine, numbers, steps, mode) {
  const machine = makeMachine(chooser(numbers));
  const heard = modes[mode](machine);
  const log = [];
  const owner = { machine, log, input: 0, random: new Random(numbers[0]) };
  const attempt = (action) => {
    try {
      action();
    } catch (error) {
      log.push(`${error.message.replace(/^\w+: /, "")}, blamed on ${machine.failedStateName}`);
    }
    const running = machine.allStates().filter((state) => state[ACTIVE]);
    log.push(`active: ${machine.active}; running: ${running.map(({ name }) => name)}`);
    if (machine.active.length > 0) log.push(JSON.stringify(machine.saveControl()));
  };
  for (const [step, input] of steps) {
    owner.input = input;
    owner.hooksInStep = 0;
    if (machine.active.length === 0) attempt(() => machine.start(owner));
    else if (typeof step === "number") attempt(() => machine.tick(step));
    else attempt(() => machine.send(step, input || undefined));
  }
  return { log, moves: heard?.moves };
}

const script = fc.array(fc.tuple(fc.constantFrom(...EVENTS, ...EVENTS, 0, 0.1, 0.4), fc.nat(3)), {
  minLength: 50,
  maxLength: 60,
});

it.each([
  ["charts", randomChart, 100],
  ["FSMSystems", randomSystem, 60],
  ["ParallelFSMs", randomParallel, 40],
])("traced and untraced runs of random %s agree in hooks, order and active states", (_, make, numRuns) => {
  const property = fc.property(choices, script, (numbers, steps) => {
    const [traced, untraced, alone] = Object.keys(modes).map((mode) => play(make, numbers, steps, mode));
    expect(untraced).toEqual(traced);
    expect(alone.log).toEqual(traced.log);
  });
  fc.assert(property, { seed: 20_26, numRuns, endOnFailure: true });
});
