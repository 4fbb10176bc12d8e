const MAX_NAMES_LISTED = 8;
const MAX_LENGTH_COMPARED = 200;

/** The end of an error message: ` Did you mean "X"?`, or a short list of the valid names. */
export function didYouMean(name: string, valid: Iterable<string>): string {
  const names = [...valid];
  if (names.length === 0) return " There are none to choose from.";
  const nearest = nearestName(name, names);
  if (nearest !== undefined) return ` Did you mean "${nearest}"?`;
  const listed = names.slice(0, MAX_NAMES_LISTED).map((each) => `"${each}"`);
  const rest = names.length > MAX_NAMES_LISTED ? ` and ${names.length - MAX_NAMES_LISTED} more` : "";
  return ` Valid names: ${listed.join(", ")}${rest}.`;
}

/** The valid name that `name` could be a typo of, if any. */
export function nearestName(name: string, names: readonly string[]): string | undefined {
  const wanted = name.slice(0, MAX_LENGTH_COMPARED).toLowerCase();
  let limit = Math.max(1, Math.floor(wanted.length / 3)) + 1;
  let nearest: string | undefined;
  for (const candidate of names) {
    if (Math.abs(candidate.length - wanted.length) >= limit) continue;
    const distance = editDistance(wanted, candidate.toLowerCase());
    if (distance < limit) {
      limit = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

/** Counts a swap of two neighbours as one edit, since that is the commonest typo. */
function editDistance(a: string, b: string): number {
  let twoRowsUp: number[] = [];
  let previousRow = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(
        previousRow[j] + 1,
        row[j - 1] + 1,
        previousRow[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1),
      );
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], twoRowsUp[j - 2] + 1);
      }
    }
    twoRowsUp = previousRow;
    previousRow = row;
  }
  return previousRow[b.length];
}
