import { DUE, type Duration, draw } from "../duration.js";
import type { ChartView } from "./chart-view.js";
import { LATE, RUNNING, SECONDS, SPENT, STATUS } from "./clock-layout.js";
import type { Node, Transition } from "./node.js";
import { allows, isWithheld, test } from "./select.js";

export function startClock(machine: ChartView, transition: Transition, elapsed: number): void {
  const { clocks } = machine;
  const { clock, duration, source } = transition;
  clocks[clock] = elapsed;
  clocks[clock + SECONDS] = draw(duration as Duration<unknown>, machine, source.name);
  clocks[clock + STATUS] = RUNNING;
}

export function startClocks(machine: ChartView, node: Node): void {
  const { longTick } = machine.context;
  const elapsed = longTick?.ahead ? -longTick.lag : machine.overshoot;
  for (const transition of node.clocked) {
    startClock(machine, transition, transition.cause === "timer" ? elapsed : 0);
  }
}

/** Adds a tick to the active clocks. True if a timer is due. */
export function advanceClocks(machine: ChartView, dt: number): boolean {
  const { clocks } = machine;
  const { timers, holds } = machine.configuration;
  let due = false;
  for (let i = 0; i < timers.length; i++) {
    const { clock } = timers[i];
    clocks[clock] += dt;
    if (clocks[clock] >= clocks[clock + SECONDS] * DUE) due = true;
  }
  for (let i = 0; i < holds.length; i++) {
    const { clock } = holds[i];
    if (!test(machine, holds[i], undefined)) clocks[clock] = 0;
    else clocks[clock] += clocks[clock] > 0 ? dt : dt - (machine.context.longTick?.lag ?? 0);
  }
  return due;
}

/** The clocks that are counting: timers that have yet to come due, and conditions that hold. */
export function runningClocks({ clocks, configuration: { timers, holds } }: ChartView): number[] {
  const running = [
    ...timers.filter(({ clock }) => clocks[clock + STATUS] === RUNNING),
    ...holds.filter(({ clock }) => clocks[clock] > 0),
  ];
  return running.map(({ clock }) => clock);
}

/** The timer that came due first, among those that may fire. */
export function earliestDue(machine: ChartView): Transition | undefined {
  const { clocks } = machine;
  const { timers } = machine.configuration;
  let earliest: Transition | undefined;
  let lateness = -Infinity;
  for (let i = 0; i < timers.length; i++) {
    const timer = timers[i];
    const { clock } = timer;
    if (clocks[clock + STATUS] === SPENT || clocks[clock] < clocks[clock + SECONDS] * DUE) continue;
    if (clocks[clock] - clocks[clock + SECONDS] <= lateness) continue;
    if (allows(machine, timer, undefined) && !isWithheld(machine, machine.planFor(timer), undefined)) {
      earliest = timer;
      lateness = clocks[clock] - clocks[clock + SECONDS];
    } else clocks[clock + STATUS] = LATE;
  }
  return earliest;
}

/** Marks a timer as fired, and returns how much of this tick came after it. */
export function spend({ clocks }: ChartView, { clock }: Transition, dt: number): number {
  const overshoot = clocks[clock + STATUS] === LATE ? 0 : clocks[clock] - clocks[clock + SECONDS];
  clocks[clock + STATUS] = SPENT;
  return Math.min(Math.max(overshoot, 0), dt);
}
