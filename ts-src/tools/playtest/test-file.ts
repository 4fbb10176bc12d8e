import { dirname, relative, sep } from "node:path";
import type { FindingKind } from "../../testing/playtest/finding.js";
import type { GroupedFinding } from "../../testing/playtest/result.js";
import { describeMove } from "../../testing/playtest/story.js";
import { printable } from "../terminal.js";

/** A vitest file that plays a finding's story. It fails on any finding, apart from those of the `otherKinds` that the story has already. */
export function testFor(
  { message, story }: GroupedFinding,
  otherKinds: readonly FindingKind[],
  scenarioFile: string,
  testFile: string,
): string {
  const path = relative(dirname(testFile), scenarioFile)
    .replaceAll(sep, "/")
    .replace(/\.([cm]?)ts$/, ".$1js");
  const moves = story.moves.map(
    (move) => `      // ${comment(describeMove(move))}.\n      ${literal(move)},\n`,
  );
  const filter = otherKinds.length > 0 ? `.filter(({ kind }) => !${literal(otherKinds)}.includes(kind))` : "";
  return `import { playStory } from "puerfsm/testing";
import { expect, test } from "vitest";
import scenario from ${literal(/^(\.\.\/|\w:)/.test(path) ? path : `./${path}`)};

test(${literal(`this does not happen: ${message}`)}, async () => {
  const findings = await playStory(scenario, {
    seed: ${story.seed},
    seconds: ${story.seconds},
    moves: [${moves.length > 0 ? `\n${moves.join("")}    ` : ""}],
  });
  expect(findings${filter}).toEqual([]);
});
`;
}

/** JavaScript also ends a line at these two characters. */
const comment = (text: string): string => printable(text).replace(/[\u2028\u2029]/g, " ");

/** Plain data as source code, on one line. */
function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "undefined";
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  const written = fields.map(
    ([key, field]) => `${/^[a-z]\w*$/i.test(key) ? key : `[${JSON.stringify(key)}]`}: ${literal(field)}`,
  );
  return written.length > 0 ? `{ ${written.join(", ")} }` : "{}";
}
