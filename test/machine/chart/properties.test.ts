import fc from "fast-check";
import { assert, expect, it } from "vitest";
import { createActor, createMachine } from "xstate";
import { defineChart, Sequence, State } from "../../../ts-src/machine/index.js";
import { observe } from "../probe.js";
import {
  choices,
  chooser,
  commonAncestor,
  EVENTS,
  illegal,
  inside,
  isHistory,
  randomTargets,
  randomTree,
  toConfig,
} from "./random-chart.js";

const runs = { seed: 20_26, numRuns: 400 };

/** XState departs from SCXML under a parallel common ancestor, and for history targeted from inside. */
function comparable(source, targets) {
  const common = targets.reduce(commonAncestor, source);
  const around = common === source || targets.includes(common) ? common.parent : common;
  const fromInside = (target) =>
    isHistory(target) && (source === target.parent || inside(source, target.parent));
  return around.type !== "parallel" && common.type !== "parallel" && !targets.some(fromInside);
}

/** XState also departs where one region handles an event and another leaves it to a state round them both. */
function isHandledAboveRegions(node, event, shared = false) {
  const { parent } = node;
  if (!parent) return false;
  const above = shared || parent.type === "parallel";
  return (
    (above && parent.on.some(([type, list]) => type === event && list.length)) ||
    isHandledAboveRegions(parent, event, above)
  );
}

let guardCalls = 0;

function toXState(node, log, linksOf) {
  if (isHistory(node)) return { id: node.name, type: "history", history: node.type };
  const { on, done, always } = linksOf(node, ({ to, when, do: action }) => ({
    target: to?.map((name) => `#${name}`),
    guard: () => {
      assert(++guardCalls < 50_000, "XState is in a loop");
      return when();
    },
    actions: action,
    reenter: true,
  }));
  return {
    id: node.name,
    type: node.type === "leaf" ? "atomic" : node.type,
    initial: node.initial?.name,
    states: Object.fromEntries(node.children.map((child) => [child.name, toXState(child, log, linksOf)])),
    ...(node.parent && { entry: () => log.push(`+${node.name}`), exit: () => log.push(`-${node.name}`) }),
    on,
    always,
    onDone: done,
  };
}

it("agrees with XState on the active states and on the order of exits, actions and entries", () => {
  let compared = 0;
  const script = fc.array(fc.tuple(fc.constantFrom(...EVENTS), fc.nat(3)), { minLength: 10, maxLength: 25 });
  const property = fc.property(choices, script, (numbers, steps) => {
    const pick = chooser(numbers);
    const nodes = randomTree(pick);
    let signal = 0;
    const link = (source, label) => {
      const targets = randomTargets(nodes, pick);
      const blocked = pick(6);
      if (!comparable(source, targets)) return [];
      const to = label === "always" || pick(8) !== 1 ? targets.map(({ name }) => name) : undefined;
      const when = label === "always" ? () => signal === blocked : () => signal !== blocked;
      return [{ to, when, label: `${source.name} ${label}` }];
    };
    for (const node of nodes) {
      const leads = node.parent && node.type !== "final";
      node.on = EVENTS.map((event) => [
        event,
        leads && pick(2) && !isHandledAboveRegions(node, event)
          ? [...link(node, event), ...link(node, "else")]
          : [],
      ]);
      node.done = leads && node.children.length > 0 && pick(2) ? link(node, "done") : [];
      node.always = leads && pick(12) === 1 ? link(node, "always") : [];
    }
    const linksFor = (log) => (node, convert) => {
      const all = (list) =>
        list.map(({ to, when, label }) => convert({ to, when, do: () => log.push(label) }));
      const on = Object.fromEntries(
        node.on.filter(([, list]) => list.length).map(([e, list]) => [e, all(list)]),
      );
      return { on, always: all(node.always), ...(node.done.length > 0 && { done: all(node.done) }) };
    };

    const [ours, theirs] = [[], []];
    const config = toConfig(nodes[0], (node) => linksFor(ours)(node, (each) => ({ ...each, reenter: true })));
    const m = defineChart(config).create();
    observe(m, { entered: (name) => ours.push(`+${name}`), exited: (name) => ours.push(`-${name}`) });
    const actor = createActor(createMachine(toXState(nodes[0], theirs, linksFor(theirs)), {}));
    const step = (mine, inXState) => {
      try {
        mine();
      } catch (error) {
        // XState would never return from the loop that this found.
        if (/more than \d+ (transitions|events)/.test(error.message)) return false;
        throw error;
      }
      guardCalls = 0;
      inXState();
      compared += ours.length;
      expect(ours.splice(0)).toEqual(theirs.splice(0));
      expect([...m.active].sort()).toEqual(leavesOf(actor.getSnapshot().value).sort());
      return true;
    };
    if (
      !step(
        () => m.start(),
        () => actor.start(),
      )
    )
      return;
    for (const [type, next] of steps) {
      signal = next;
      // XState polls always after an event that nothing handles. Here the next tick does.
      if (
        !step(
          () => [m.send(type), m.tick(0)],
          () => actor.send({ type }),
        )
      )
        return;
    }
  });
  fc.assert(property, runs);
  expect(compared).toBeGreaterThan(5_000);
});

function leavesOf(value) {
  if (typeof value === "string") return [value];
  return Object.entries(value).flatMap(([key, inner]) => (Object.keys(inner).length ? leavesOf(inner) : key));
}

/** A chart with every feature. Its states keep no fields, so that its control state is all its state. */
function chartWithEveryFeature(nodes, pick) {
  class SignalDriven extends State {
    canExit = (owner) => owner.signal !== 0;
    act(owner) {
      owner.log.push(`act ${this.name}`);
      if (owner.signal === 1) this.complete();
      if (owner.signal === 2) this.goBack();
      if (owner.signal === 3) this.send("c");
    }
  }
  const link = () => {
    const [blocked, style] = [pick(8), pick(8)];
    const when = (owner) => owner.signal !== blocked;
    if (style === 1) return { pop: true };
    const to = randomTargets(nodes, pick).map(({ name }) => name);
    return {
      to,
      ...(blocked < 4 && { when }),
      push: style === 2 || style === 3,
      force: style === 4,
      reenter: style === 5,
    };
  };
  const sometimes = (odds, make) => (pick(odds) === 1 ? make() : {});
  const handlers = (odds) =>
    Object.assign({}, ...EVENTS.map((e) => sometimes(odds, () => ({ [e]: link() }))));
  const sequence = () =>
    new Sequence([{ wait: [0.1, 0.6] }, new SignalDriven(), { until: (o) => o.signal === 2 }]);
  return defineChart(
    toConfig(nodes[0], (node) => ({
      on: handlers(3),
      any: handlers(12),
      ...sometimes(3, () => ({ after: { ...link(), seconds: pick(2) ? 0.5 : [0.2, 1] } })),
      ...sometimes(6, () => ({ always: { ...link(), when: (owner) => owner.signal > 1, for: 0.4 } })),
      ...(node.parent && sometimes(2, () => ({ run: pick(3) ? SignalDriven : sequence }))),
      ...(node.parent && node.type !== "final" && sometimes(3, () => ({ done: link() }))),
    })),
  );
}

const eventsAndTicks = fc.array(fc.tuple(fc.constantFrom(...EVENTS, 0, 0.1, 0.3, 2), fc.nat(4)), {
  minLength: 10,
  maxLength: 30,
});

function player(chart, owner) {
  const m = chart.create();
  const active = new Set();
  const move = (sign) => (name) => {
    if (sign === "+" ? active.has(name) : !active.delete(name)) owner.log.push(`unbalanced ${name}`);
    if (sign === "+") active.add(name);
    owner.log.push(sign + name);
  };
  const nextRandom = () => (++owner.draws * 0.618) % 1;
  observe(m, { entered: move("+"), exited: move("-"), nextRandom, trace: undefined });
  const attempt = (action) => {
    try {
      action();
    } catch (error) {
      if (!error.message.includes("Break the loop")) throw error;
    }
  };
  const play = ([input, signal]) => {
    owner.signal = signal;
    attempt(() => (typeof input === "string" ? m.send(input, signal) : m.tick(input)));
  };
  return { m, active, attempt, play };
}

it("keeps every configuration legal, and gives every entry one exit", () => {
  const property = fc.property(choices, eventsAndTicks, (numbers, steps) => {
    const pick = chooser(numbers);
    const nodes = randomTree(pick);
    const owner = { signal: 0, draws: 0, log: [] };
    const { m, active, attempt, play } = player(chartWithEveryFeature(nodes, pick), owner);
    attempt(() => m.start(owner));
    for (const step of steps) {
      play(step);
      expect(illegal(nodes, active)).toEqual([]);
      expect(nodes.slice(1).filter(({ name }) => m.is(name) !== active.has(name))).toEqual([]);
    }
    m.stop();
    expect([...active, ...owner.log.filter((line) => line.startsWith("unbalanced"))]).toEqual([]);
  });
  fc.assert(property, runs);
});

it("carries on from a save at any step exactly as the uninterrupted run does", () => {
  const property = fc.property(choices, eventsAndTicks, fc.nat(9), (numbers, steps, cut) => {
    const [first, second] = [1, 2].map(() => {
      const pick = chooser(numbers);
      const owner = { signal: 0, draws: 0, log: [] };
      return { owner, ...player(chartWithEveryFeature(randomTree(pick), pick), owner) };
    });
    first.attempt(() => first.m.start(first.owner));
    steps.slice(0, cut).forEach(first.play);
    const reports = [];
    Object.assign(second.owner, first.owner, { log: [] });
    const saved = JSON.parse(JSON.stringify(first.m.saveControl()));
    second.m.restoreControl(second.owner, saved, { report: (message) => reports.push(message) });
    expect([second.m.saveControl(), reports]).toEqual([saved, []]);
    for (const { owner, play } of [first, second]) {
      owner.log = [];
      steps.slice(cut).forEach(play);
    }
    expect(second.owner).toEqual(first.owner);
  });
  fc.assert(property, runs);
});
