import type { ElkLabel, ElkNode } from "elkjs/lib/elk-api.js";

/** A node of ELK's graph and its ancestors, from the root down. */
export type Ancestry = readonly ElkNode[];

/** The edges that make one arrow, from its tail to its tip unless they are `reversed`. */
export interface EdgeChain {
  readonly edgeIds: readonly string[];
  readonly reversed: boolean;
}

/**
 * Joins two states with one edge for each level, through a port in each border between them. That lets every
 * level have a direction of its own, which ELK's edges across levels do not. Edges run from the state that was
 * declared first, so a chart reads in its author's order, and each port can face the other end.
 */
export function connect(id: string, source: Ancestry, target: Ancestry, label: ElkLabel): EdgeChain {
  let shared = 1;
  while (source[shared] && source[shared] === target[shared]) shared++;
  const commonAncestor = source[shared - 1];
  const rank = (ancestry: Ancestry) => commonAncestor.children?.indexOf(ancestry[shared]) ?? -1;
  const reversed = rank(source) > rank(target);
  const [from, to] = reversed ? [target, source] : [source, target];
  const [entry, exit] =
    commonAncestor.layoutOptions?.["elk.direction"] === "DOWN" ? ["NORTH", "SOUTH"] : ["WEST", "EAST"];

  const port = (node: ElkNode, side: string) => {
    node.ports?.push({ id: id + node.id, width: 0, height: 0, layoutOptions: { "elk.port.side": side } });
    return node.ports ? id + node.id : node.id;
  };
  const stops = (ancestry: Ancestry, side: string) =>
    ancestry
      .slice(shared)
      .map((node, at) => ({ end: port(node, side), depth: at, within: ancestry[shared + at - 1] }));
  // A parent meets its own descendant at its border.
  const first =
    from.length === shared
      ? [{ end: port(commonAncestor, entry), depth: 0, within: commonAncestor }]
      : stops(from, exit);
  const path = [...first.reverse(), ...stops(to, entry)];
  const edgeIds = path.slice(1).map((next, at) => {
    const { within } = next.depth > path[at].depth ? next : path[at];
    const labels = within === commonAncestor ? [label] : [];
    within.edges?.push({ id: `${id}-${at}`, sources: [path[at].end], targets: [next.end], labels });
    return `${id}-${at}`;
  });
  return { edgeIds, reversed };
}
