import {
  amount,
  type Encode,
  type Json,
  listOf,
  nullOr,
  paths,
  savedEvent,
  text,
  tuple,
} from "../control.js";
import { type Duration, redraw, saveSeconds } from "../duration.js";
import { type Restore, saveEvent } from "../restore.js";
import { RUNNING, SECONDS, SPENT, STATUS } from "./clock-layout.js";
import { startClock } from "./clocks.js";
import type { Interpreter, Pending } from "./interpreter.js";
import { inSeparateRegions, type Node, type Transition } from "./node.js";

type Clock = [elapsed: number, seconds: number | null, status: number];

const status = (value: unknown): value is number => value === 0 || value === 1 || value === 2;
const clockList = listOf(tuple<Clock>(amount, nullOr(amount), status));
const savedClocks = tuple(text, clockList, clockList);
const savedRecall = tuple(text, paths);
const savedPending = tuple(text, text, nullOr(savedEvent));

const pathsOf = (nodes: readonly Node[]): string[] => nodes.map((node) => node.path);
const holdsOf = (node: Node): Transition[] => node.always.filter(({ duration }) => duration !== undefined);
const triggerOf = ({ id, source }: Transition): string => id.slice((source.path || "*").length + 1);

export function saveChart(machine: Interpreter, encode: Encode): Record<string, Json> {
  const { configuration, clocks, chart } = machine;
  const save = ({ clock }: Transition): Clock => [
    // A fault can leave a timer that began in a long tick below 0.
    Math.max(0, clocks[clock]),
    saveSeconds(clocks[clock + SECONDS]),
    clocks[clock + STATUS],
  ];
  const recall = [...(machine.recall ?? [])].sort(([a], [b]) => a.order - b.order);
  const saveRecall = (history: boolean): Json[] =>
    recall.filter(([node]) => !!node.history === history).map(([node, to]) => [node.path, pathsOf(to)]);
  return {
    active: pathsOf(configuration.leaves),
    bare: pathsOf(configuration.nodes.slice(1).filter((node) => node.instance < 0)),
    repeated: [...chart.tree.byKey].filter(([, nodes]) => nodes.length > 1).map(([key]) => key),
    history: saveRecall(true),
    stack: saveRecall(false),
    clocks: configuration.nodes
      .filter((node) => node.clocked.length > 0)
      .map((node) => [node.path, node.after.map(save), holdsOf(node).map(save)]),
    pending: (machine.pending ?? []).map(({ transition, event }) => [
      transition.source.path,
      triggerOf(transition),
      event ? saveEvent(event, encode) : null,
    ]),
  };
}

/** Validates a chart's part of a save, and returns what puts it in place. */
export function readChart(machine: Interpreter, restore: Restore): () => void {
  const bare = restore.list("bare", text);
  const history = restore.list("history", savedRecall);
  const stack = restore.list("stack", savedRecall);
  const clocks = restore.list("clocks", savedClocks);
  const pending = restore
    .list("pending", savedPending)
    .map(([path, trigger, event]) => ({ path, trigger, event: restore.event(event) }));
  return () => {
    const reader = new ChartReader(machine, restore);
    machine.recall = new Map([...reader.recall(history, true), ...reader.recall(stack, false)]);
    machine.configuration = reader.configuration();
    const kept = reader.kept();
    let changed = false;
    for (const node of machine.configuration.nodes) {
      const path = kept.get(node);
      // A state that has gained its `run` since the save has not had its onEnter yet.
      if (path === undefined || (node.instance >= 0 && bare.includes(path))) {
        machine.enterNode(node, undefined);
        changed = true;
        continue;
      }
      if (node.parent !== undefined) restore.resume(path, node, machine.states[node.instance]);
      const [, timers = [], holds = []] = clocks.find(([each]) => each === path) ?? [];
      reader.resumeClocks(node.after, timers, timers[0]?.[0] ?? 0);
      reader.resumeClocks(holdsOf(node), holds, 0);
    }
    const waiting = pending.flatMap(({ path, trigger, event }): Pending[] => {
      const source = machine.configuration.nodes.find((node) => kept.get(node) === path);
      const transition = source && machine.chart.transitions.get(`${source.path || "*"}:${trigger}`);
      if (transition !== undefined) return [{ transition, event }];
      restore.report(`the waiting transition "${trigger}" of "${path}" is gone, so it is dropped.`);
      return [];
    });
    machine.pending = waiting.length > 0 ? waiting : undefined;
    if (changed || (machine.pending && !machine.configuration.polls)) machine.settle();
  };
}

/** A path and those of its ancestors, innermost first. */
function lineage(path: string): string[] {
  return path.split(".").map((_, i, parts) => parts.slice(0, parts.length - i).join("."));
}

class ChartReader {
  private readonly root: Node;

  constructor(
    private readonly machine: Interpreter,
    private readonly restore: Restore,
  ) {
    this.root = machine.chart.tree.root;
  }

  configuration(): Interpreter["configuration"] {
    const { machine, restore, root } = this;
    if (restore.ended && !restore.active.some((path) => this.findState(path))) {
      const finals = root.children.filter((node) => node.final);
      const where = finals.length === 1 ? `in "${finals[0].path}"` : "with no active state";
      if (restore.active.length > 0) restore.report(`the machine had ended, and stays so ${where}.`);
      return finals.length === 1
        ? machine.planner().complete(root, finals)
        : machine.chart.configurations.buried;
    }
    const next = machine.planner().complete(root, this.survivors(restore.active));
    for (const path of restore.active) {
      const node = this.findState(path);
      if (node !== undefined && next.set.has(node)) continue;
      const fate = node === undefined ? "is gone" : "can no longer be active with the others";
      restore.report(
        `state "${path}" was active and ${fate}. The machine is now in "${next.names.join("+")}".`,
      );
    }
    return next;
  }

  /** The saved path of each state that was active. */
  kept(): Map<Node | undefined, string> {
    const saved = this.restore.active.flatMap(lineage);
    return new Map([[this.root, ""], ...saved.map((path) => [this.findState(path), path] as const)]);
  }

  recall(saved: readonly [string, string[]][], history: boolean): [Node, Node[]][] {
    return saved.flatMap(([path, list]): [Node, Node[]][] => {
      const node = this.find(path);
      if (node === undefined || !!node.history !== history) return [];
      const targets = this.survivors(list).filter((each) => !history || node.parent?.contains(each));
      if (list.some((each) => !this.findState(each))) {
        this.restore.report(`state "${path}" remembered a state that is gone.`);
      }
      if (targets.length > 0) return [[node, targets]];
      // A pushed state must still have somewhere to return to.
      return history ? [] : [[node, [...this.machine.chart.initial.leaves]]];
    });
  }

  resumeClocks(transitions: readonly Transition[], saved: readonly Clock[], elapsedIfNew: number): void {
    const { machine } = this;
    for (const [index, transition] of transitions.entries()) {
      if (index >= saved.length) {
        startClock(machine, transition, elapsedIfNew);
        continue;
      }
      const [elapsed, length, status] = saved[index];
      const was = length ?? Infinity;
      const seconds = redraw(transition.duration as Duration<unknown>, was);
      machine.clocks[transition.clock] = elapsed;
      machine.clocks[transition.clock + SECONDS] = seconds;
      machine.clocks[transition.clock + STATUS] = seconds === was || status === SPENT ? status : RUNNING;
      if (seconds !== was)
        this.restore.report(`timer "${transition.id}" has changed, and keeps its elapsed time.`);
    }
  }

  /** Each state or its nearest surviving ancestor, leaving out those that cannot be active with the earlier ones. */
  private survivors(saved: readonly string[]): Node[] {
    const exact = saved.map((path) => this.findState(path));
    const nearest = saved.map((path) =>
      lineage(path).reduce<Node | undefined>((found, each) => found ?? this.findState(each), undefined),
    );
    const nodes: Node[] = [];
    for (const node of [...exact, ...nearest]) {
      if (node !== undefined && nodes.every((other) => inSeparateRegions(node, other))) nodes.push(node);
    }
    return nodes;
  }

  private find(path: string): Node | undefined {
    return this.machine.chart.tree.byPath.get(this.restore.find(path) ?? "");
  }

  private findState(path: string): Node | undefined {
    const node = this.find(path);
    return node?.history ? undefined : node;
  }
}
