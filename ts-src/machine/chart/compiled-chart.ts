import type { State } from "../state.js";
import { type Configuration, Configurations } from "./configuration.js";
import { Links } from "./links.js";
import type { Node, Transition } from "./node.js";
import { Planner } from "./plan.js";
import { type Raw, Tree } from "./tree.js";
import { findWarnings } from "./warnings.js";

/** All that the machines of one chart share. */
export class CompiledChart {
  readonly tree: Tree;
  readonly transitions: ReadonlyMap<string, Transition>;
  readonly handled: ReadonlyMap<string, Node>;
  readonly clockSpace: number;
  /** Whether it has history states or pushes. */
  readonly remembers: boolean;
  readonly warnings: readonly string[];
  readonly configurations = new Configurations();
  readonly runners: readonly Node[];
  private start: Configuration | undefined = undefined;

  constructor(
    definition: Raw,
    readonly eventNames: ReadonlySet<string> | undefined,
  ) {
    this.tree = new Tree(definition);
    const { nodes, problems } = this.tree;
    const links = new Links(this.tree, eventNames);
    if (problems.length === 1) throw new Error(`defineChart: ${problems[0]}`);
    if (problems.length > 1) {
      throw new Error(`defineChart: the chart has ${problems.length} problems:\n- ${problems.join("\n- ")}`);
    }
    this.transitions = links.transitions;
    this.handled = links.handled;
    this.clockSpace = links.clockSpace;
    const transitions = [...links.transitions.values()];
    this.remembers = nodes.some((node) => node.history) || transitions.some(({ push }) => push);
    this.warnings = findWarnings(nodes, transitions);
    this.runners = nodes.filter((node) => node.create !== undefined);
    for (const [index, node] of this.runners.entries()) node.instance = index;
  }

  get initial(): Configuration {
    const { configurations } = this;
    this.start ??= new Planner(configurations, configurations.stopped, undefined).complete(
      this.tree.root,
      [],
    );
    return this.start;
  }

  /** `run` may be any function, so only an instance can tell which hooks a state has. */
  learn(node: Node, state: State): void {
    const final = node.final || state.final === true;
    const guardsExit = node.guardsExit || state.canExit !== undefined;
    const listens = node.listens || state.onEvent !== undefined;
    if (final === node.final && guardsExit === node.guardsExit && listens === node.listens) return;
    if (final && node.children.length > 0) {
      throw new Error(`Chart: ${node.label} runs a final state, so it cannot have states. Run it in a leaf.`);
    }
    Object.assign(node, { final, guardsExit, listens });
    this.configurations.forget();
    this.start = undefined;
  }
}
