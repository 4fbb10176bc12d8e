/** The number of ticks so far, and the seconds that each phase has counted. */
export type Clock = [ticks: number, fixedUpdate: number, update: number];

/** A phase without NPCs gets no `Step`, so its time is kept at most this far behind the other phase's. */
const LAG_SECONDS = 0.5;

export function advance(clock: Clock, phase: number, dt: number): void {
  const own = phase ? 2 : 1;
  clock[0]++;
  clock[own] += dt;
  clock[3 - own] = Math.max(clock[3 - own], clock[own] - LAG_SECONDS);
}

export const secondsOn = (clock: Clock): number => Math.max(clock[1], clock[2]);
