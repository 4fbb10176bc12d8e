import type { Triple } from "../../../testing/host/point.js";
import { nameStates } from "../../../testing/host/timeline.js";
import type { ActorRun, ScenarioRun, TrackPoint } from "../../../testing/scenario.js";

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
  return actors.flatMap((npc) => {
    const { track } = npc;
    let next = 0;
    return npc.states.flatMap(({ time: from, states: active }, index) => {
      if (active.length === 0 || track.length === 0) return [];
      const states = nameStates(active);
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
