import { createInterface } from "node:readline";

/** The command line's name=value pairs. */
export const settings: Readonly<Record<string, string>> = Object.fromEntries(
  process.argv.slice(2).map((pair) => pair.split(/=(.*)/, 2)),
);

/**
 * The nanoseconds that this thread spends on the work. The wall clock also counts other programs, and the
 * process's CPU time other threads, so the lesser of the two is the nearer.
 */
export function time(work: () => void): number {
  const [cpu, wall] = [process.cpuUsage(), performance.now()];
  work();
  const elapsed = (performance.now() - wall) * 1e6;
  const { user, system } = process.cpuUsage(cpu);
  // Windows counts CPU time in steps of 16 ms.
  const usesWall = settings.clock === "wall" || process.platform === "win32";
  return usesWall ? elapsed : Math.min(elapsed, (user + system) * 1000);
}

/** Warms up, then answers the driver. With samples=N it runs alone, for a profiler. */
export async function serve(
  warmUps: number,
  sample: () => Record<string, number> | Promise<Record<string, number>>,
  outcome: () => number[][] = () => [],
): Promise<void> {
  for (let i = 0; i < warmUps; i++) await sample();
  console.log("{}");
  const alone = settings.samples && Array(Number(settings.samples)).fill("sample");
  for await (const request of alone || createInterface(process.stdin)) {
    console.log(JSON.stringify(request === "sample" ? await sample() : outcome()));
  }
}
