import type { NpcActor } from "../../host/npc-actor.js";
import type { LogEntry } from "../../host/timeline.js";
import type { Sighting } from "../finding.js";

/** What the test host says when a scenario lacks something that the game would have. */
const SCENARIO_GAP =
  /The test has no answer to the query ".*?"|has no handler for the action ".*?" in this test/;

/** If the error is the scenario's and not the NPC's, what the scenario lacks. */
export function gapIn({ message }: LogEntry): string | undefined {
  const name = SCENARIO_GAP.exec(message)?.[0].split('"')[1];
  return (
    name &&
    `The scenario has no stand-in for the query or action "${name}". Give it one where it spawns the NPC.`
  );
}

/** A script error, from its entry in the log. */
export function errorSighting({ message }: LogEntry, npc: NpcActor): Sighting {
  const [first, ...stack] = message.split("\n");
  const afterName = first
    .slice(first.indexOf(`"${npc.name}"`) + npc.name.length + 2)
    .replace(/^ \(and \d+ more\)/, "");
  const state = /^ stopped in state "(.*?)": /.exec(afterName)?.[1];
  // The same line with other numbers and names in its message is the same fault. A loop is stopped at any of its lines.
  const line = /does not end|without end/.test(afterName) ? "" : (/[^/\\]*$/.exec(stack[0] ?? "")?.[0] ?? "");
  // In any order, since a circle of transitions is one fault wherever it begins.
  const words = afterName.replace(/(?<!state )"[^"]*"|-?[\d.]+/g, "").match(/[\p{L}_]+/gu) ?? [];
  return {
    kind: "error",
    text: afterName.startsWith(":") ? `has an error${afterName}` : afterName.trimStart(),
    key: `${[...new Set(words)].sort().join(" ")} ${line}`,
    details: stack.join("\n"),
    ...(state !== undefined && { states: [state] }),
  };
}
