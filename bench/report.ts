/** One figure from each round. Samples of contenders in one comparison line up by round. */
export type Samples = readonly number[];

export interface Target {
  readonly is: "at most" | "under" | "at least";
  readonly limit: number;
}

export const atMost = (limit: number): Target => ({ is: "at most", limit });
export const under = (limit: number): Target => ({ is: "under", limit });
export const atLeast = (limit: number): Target => ({ is: "at least", limit });

interface Measured {
  readonly name: string;
  readonly unit: string;
  readonly median: number;
  /** The middle half of the samples lies between these. */
  readonly quartiles: readonly [number, number];
  readonly samples: number;
  readonly target?: Target & { readonly met: boolean };
}

export type Row = Measured | { readonly name: string; readonly skipped: string };

export function row(name: string, unit: string, samples: Samples, target?: Target): Row {
  if (samples.length === 0 || !samples.every(Number.isFinite)) throw new Error(`"${name}" has no figure.`);
  const sorted = [...samples].sort((a, b) => a - b);
  const [low, median, high] = [0.25, 0.5, 0.75].map((fraction) => {
    const at = fraction * (sorted.length - 1);
    return (sorted[Math.floor(at)] + sorted[Math.ceil(at)]) / 2;
  });
  const measured: Measured = { name, unit, median, quartiles: [low, high], samples: samples.length };
  if (!target) return measured;
  const { is, limit } = target;
  const met = { "at most": median <= limit, under: median < limit, "at least": median >= limit }[is];
  return { ...measured, target: { ...target, met } };
}

/** Round by round, so that a slow spell of the machine falls on both sides. */
export const ratio = (a: Samples, b: Samples): Samples => a.map((each, round) => each / b[round]);
export const minus = (a: Samples, b: Samples): Samples => a.map((each, round) => each - b[round]);
export const percent = (fractions: Samples): Samples => fractions.map((each) => each * 100);

export const figure = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 }).format;

export function format(line: Row): string {
  const name = `  ${line.name.padEnd(62)}`;
  if ("skipped" in line) return `${name} SKIPPED: ${line.skipped}`;
  const { median, unit, quartiles, samples, target } = line;
  const spread = samples > 1 ? `(${quartiles.map((each) => figure(each)).join(" to ")})` : "";
  const verdict = target ? `${target.met ? "met   " : "MISSED"} ${target.is} ${target.limit}` : "";
  return `${name} ${figure(median).padStart(8)} ${unit.padEnd(5)} ${spread.padEnd(22)} ${verdict}`.trimEnd();
}
