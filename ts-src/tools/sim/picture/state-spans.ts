import type { Triple } from "../../../testing/host/point.js";
import { nameStates } from "../../../testing/host/timeline.js";
import type { ActorRun, ScenarioRun, TrackPoint } from "../../../testing/scenario.js";

const MAX_STACKED = 6;
/** All dark enough for white text. Those that come first differ the most. */
const COLOURS = [
  "#2563c9",
  "#d9382c",
  "#0d8a6a",
  "#c96a00",
  "#6b3fb8",
  "#c2337f",
  "#0b7f9e",
  "#6b7d12",
  "#8a5434",
  "#33417a",
];

/** The time that one NPC spent in one set of states. */
export interface StateSpan {
  readonly npc: ActorRun;
  readonly states: string;
  readonly colour: string;
  /** Seconds. */
  readonly from: number;
  readonly to: number;
  /** Where it went meanwhile. Never empty. */
  readonly path: readonly Triple[];
  /** Whether a transition began it, and not a spawn. */
  readonly changed: boolean;
}

export function stateSpansOf({ actors, seconds }: ScenarioRun): StateSpan[] {
  const colours = new Map<string, string>();
  const shortNames = shortNamesOf(actors.flatMap(({ states }) => states.flatMap((each) => each.states)));
  return actors.flatMap((npc) => {
    const { track } = npc;
    let next = 0;
    return npc.states.flatMap(({ time: from, states: active }, index) => {
      if (active.length === 0 || track.length === 0 || isEndOfTree(npc, index)) return [];
      const states = nameTogether(active.map((name) => shortNames.get(name) ?? name));
      const colour = colours.get(states) ?? hue(colours.size);
      colours.set(states, colour);
      const to = npc.states[index + 1]?.time ?? seconds;
      while (next < track.length && track[next].time <= from) next++;
      const path = [positionAt(track, next, from)];
      while (next < track.length && track[next].time <= to) path.push(track[next++].position);
      path.push(positionAt(track, next, to));
      return [{ npc, states, colour, from, to, path, changed: npc.states[index - 1]?.states.length > 0 }];
    });
  });
}

/** In side view all tracks run along the same ground. This gives each state's a height of its own, `metres` apart. */
export function stacked(spans: readonly StateSpan[], metres: number): StateSpan[] {
  const states = [...new Set(spans.map((span) => span.states))];
  return spans.map((span) => {
    const lift = metres * (1 + (states.indexOf(span.states) % MAX_STACKED));
    return { ...span, path: span.path.map(([x, y, z]): Triple => [x, y + lift, z]) };
  });
}

/** A tree that ends is its NPC's leaf for no time, until the next transition. */
function isEndOfTree({ states }: ActorRun, index: number): boolean {
  const [before, now, after] = [-1, 0, 1].map((step) => states[index + step]);
  const hasLeafOf = (tree: string) => before.states.some((leaf) => leaf.startsWith(`${tree}.`));
  return !!before && after?.time === now.time && now.states.some(hasLeafOf);
}

/**
 * The shortest end of each path that no other has, such as "Walk" for a tree's "Tree.Work.Walk". A node in a list has
 * only a number, so it keeps the name before that, as in "Chop.1".
 */
function shortNamesOf(paths: readonly string[]): Map<string, string> {
  const all = [...new Set(paths)];
  const shorten = (path: string) => {
    const keys = path.split(".");
    const ends = keys.map((_, at) => keys.slice(at).join(".")).reverse();
    const isOwn = (end: string) => all.every((other) => other === path || !`.${other}`.endsWith(`.${end}`));
    return ends.find((end) => !/^\d+(\.|$)/.test(end) && isOwn(end)) ?? path;
  };
  return new Map(all.map((path) => [path, shorten(path)]));
}

/** Names a parent that all the states share only once, as in "Calm: Legs + Arms". */
function nameTogether(paths: readonly string[]): string {
  const [parent] = paths[0].split(".");
  const isShared = paths.length > 1 && paths.every((path) => path.startsWith(`${parent}.`));
  if (!isShared) return nameStates(paths);
  return `${parent}: ${nameStates(paths.map((path) => path.slice(parent.length + 1)))}`;
}

function hue(index: number): string {
  return COLOURS[index] ?? `hsl(${Math.round(index * 137.5) % 360}, 55%, 38%)`;
}

/** Between the point at `next` and the one before it. */
function positionAt(track: readonly TrackPoint[], next: number, time: number): Triple {
  const before = track[next - 1];
  const after = track[next];
  if (!before?.active || !after) return (after ?? before).position;
  const part = (time - before.time) / (after.time - before.time);
  const mix = (axis: number) => before.position[axis] + (after.position[axis] - before.position[axis]) * part;
  return [mix(0), mix(1), mix(2)];
}
