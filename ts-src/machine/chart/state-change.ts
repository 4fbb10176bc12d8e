import type { ActiveStates, ActiveStatesCache } from "./active-states.js";
import { byOrder, type StateNode, type Transition } from "./state-node.js";

/** The states to return to, for each history state and each pushed state. */
export type RememberedStates = ReadonlyMap<StateNode, readonly StateNode[]>;

/**
 * The result of taking some transitions from one set of active states: what exits, what enters and what is
 * then active.
 */
export interface StateChange {
  readonly transitions: readonly Transition[];
  /** Innermost first. */
  readonly exits: readonly StateNode[];
  readonly entries: readonly StateNode[];
  /** What the history states of the exited states must remember. */
  readonly newHistory: RememberedStates | undefined;
  /** The states whose active descendants are replaced. SCXML calls them transition domains. */
  readonly domains: readonly StateNode[];
  /** Whether it returns to remembered states. If so, it is valid for one machine only, and is not cached. */
  readonly usesRemembered: boolean;
  /** The entries that it returns to by history or pop. */
  readonly resumed: ReadonlySet<StateNode> | undefined;
  readonly next: ActiveStates;
}

/** Builds one `StateChange`, by the SCXML rules for what transitions exit and enter. */
export class StateChangeBuilder {
  private newHistory: Map<StateNode, readonly StateNode[]> | undefined = undefined;
  private usesRemembered = false;
  private returnedTo: StateNode[] = [];

  constructor(
    private readonly activeStatesCache: ActiveStatesCache,
    private readonly from: ActiveStates,
    private readonly remembered: RememberedStates | undefined,
  ) {}

  build(transitions: readonly Transition[]): StateChange {
    const targets = transitions.map((transition) => this.targetsOf(transition));
    const domains = transitions.flatMap((transition, i) =>
      this.domainsOf(transition, this.resolve(targets[i])),
    );
    const exits = this.from.nodes.filter((node) => domains.some((domain) => domain.contains(node)));
    for (const node of exits) this.recordHistory(node);
    this.returnedTo = targets.flatMap((nodes, i) => (transitions[i].pop ? nodes : []));
    // Resolved a second time, because a history state whose parent has just exited now leads to the states
    // that were left.
    const chosen = this.pathsTo(this.resolve(targets.flat()));
    const entries: StateNode[] = [];
    for (const domain of new Set(domains)) this.descend(domain, chosen, entries);
    entries.sort(byOrder);
    const left = new Set(exits);
    const nodes = [...this.from.nodes.filter((node) => !left.has(node)), ...entries].sort(byOrder);
    const { newHistory, usesRemembered } = this;
    const next = this.activeStatesCache.of(nodes);
    const isReturnedTo = (node: StateNode) =>
      this.returnedTo.some((each) => each === node || node.contains(each));
    const resumed = usesRemembered ? new Set(entries.filter(isReturnedTo)) : undefined;
    return {
      transitions,
      exits: exits.reverse(),
      entries,
      newHistory,
      domains,
      usesRemembered,
      resumed,
      next,
    };
  }

  /** The active states that include these targets, with initial states for the rest. */
  withDefaults(root: StateNode, targets: readonly StateNode[]): ActiveStates {
    const nodes = [root];
    this.descend(root, this.pathsTo(targets), nodes);
    return this.activeStatesCache.of(nodes);
  }

  private targetsOf(transition: Transition): readonly StateNode[] {
    if (!transition.pop) return transition.targets;
    this.usesRemembered = true;
    const pushed = findPushed(transition.source, this.from, this.remembered);
    return (pushed && this.remembered?.get(pushed)) ?? [];
  }

  private resolve(targets: readonly StateNode[]): readonly StateNode[] {
    return targets.flatMap((target) => {
      if (target.history === undefined) return target;
      this.usesRemembered = true;
      const remembered = this.newHistory?.get(target) ?? this.remembered?.get(target);
      this.returnedTo.push(...(remembered ?? []));
      return remembered ?? target.initial;
    });
  }

  private domainsOf({ source, local, pop }: Transition, targets: readonly StateNode[]): readonly StateNode[] {
    const { set } = this.from;
    if (local || pop) {
      return targets.flatMap((target) => {
        let domain = target;
        while (!set.has(domain)) domain = domain.parent as StateNode;
        return domain === target ? [] : domain;
      });
    }
    if (targets.length === 0) return [];
    let domain = source.parent ?? source;
    while (domain.parent && (domain.parallel || !targets.every((target) => domain.contains(target)))) {
      domain = domain.parent;
    }
    return [domain];
  }

  private recordHistory(node: StateNode): void {
    for (const history of node.histories) {
      this.newHistory ??= new Map();
      this.newHistory.set(
        history,
        history.history === "deep"
          ? this.from.leaves.filter((leaf) => node.contains(leaf))
          : this.from.nodes.filter((child) => child.parent === node),
      );
    }
  }

  /** For each ancestor of a target, its child on the way there. */
  private pathsTo(
    targets: readonly StateNode[],
    chosen = new Map<StateNode, StateNode>(),
  ): Map<StateNode, StateNode> {
    for (const target of targets) {
      for (let node = target; node.parent !== undefined; node = node.parent) chosen.set(node.parent, node);
    }
    return chosen;
  }

  private descend(node: StateNode, chosen: Map<StateNode, StateNode>, entries: StateNode[]): void {
    if (node.children.length === 0) return;
    if (!chosen.has(node)) this.pathsTo(this.resolve(node.initial), chosen);
    for (const child of node.parallel ? node.children : [chosen.get(node) as StateNode]) {
      entries.push(child);
      this.descend(child, chosen, entries);
    }
  }
}

/**
 * The pushed state that a pop from `source` ends: `source` itself, its nearest pushed ancestor, or else a
 * pushed descendant.
 */
export function findPushed(
  source: StateNode,
  from: ActiveStates,
  remembered: RememberedStates | undefined,
): StateNode | undefined {
  if (remembered === undefined) return undefined;
  for (let node: StateNode | undefined = source; node !== undefined; node = node.parent) {
    if (remembered.has(node)) return node;
  }
  return from.nodes.find((node) => source.contains(node) && remembered.has(node));
}

/** Of transitions that would exit the same state, keeps the one with the innermost source, or else the first. */
export function withoutConflicts(changes: readonly StateChange[]): StateChange[] {
  let kept: StateChange[] = [];
  for (const change of changes) {
    const conflicts = kept.filter((other) =>
      other.domains.some((a) => change.domains.some((b) => a === b || a.contains(b) || b.contains(a))),
    );
    if (
      conflicts.every((conflict) => conflict.transitions[0].source.contains(change.transitions[0].source))
    ) {
      kept = [...kept.filter((other) => !conflicts.includes(other)), change];
    }
  }
  return kept;
}
