import type { MachineGraph } from "../../../machine/graph.js";
import type { TraceNote } from "../../../runtime/studio/messages.js";
import { conditionOf, ownName } from "../chart/wording.js";

/** What happened and why, and then the guard that the reason speaks of. */
export type Explanation = [what: string, why: string, condition?: string];

const STUCK = {
  blocked: "Something is in its way, and it could not get past.",
  ledge: "The ground ends between it and its goal.",
  height: "Its goal is above or below it, and no way leads there.",
};

/** Whether it is a guard that is asked in every tick, and so says what the NPC waits for. */
export function isWait(what: TraceNote["what"]): boolean {
  return what.kind === "refused" && what.event === undefined;
}

export function explain(what: TraceNote["what"], { states, transitions }: MachineGraph): Explanation {
  const nameOf = (key: string) => {
    const state = states.find(({ path }) => path === key);
    return state ? ownName(state) : key || "Any state";
  };
  const named = (paths: readonly string[]) => paths.map(nameOf).join(" + ");
  const link = "id" in what ? transitions.find(({ id }) => id === what.id) : undefined;
  const label = link?.label ?? "";
  const condition = link && conditionOf(link);
  const held = /\]( for .* s)/.exec(label)?.[1] ?? "";
  const goal = link?.targets.length ? ` → ${named(link.targets)}` : "";

  switch (what.kind) {
    case "edit":
      return [what.text, "From the studio."];
    case "problem":
      return ["Nothing changed", what.text];
    case "stuck":
      return ["Gave up on the way", STUCK[what.reason]];
    case "ignored": {
      const handlers = transitions.filter(({ event }) => event === String(what.event));
      const names = new Set(handlers.flatMap(({ source }) => (source === null ? [] : nameOf(source))));
      const here = `${named(what.active) || "No state"} had no open transition for it.`;
      const elsewhere = names.size > 0 ? ` Only ${[...names].join(", ")} can take it.` : "";
      return [
        `${what.event} was ignored`,
        handlers.length > 0 ? here + elsewhere : "No transition takes it.",
      ];
    }
    case "refused":
      if (isWait(what)) return [nameOf(what.from) + goal, `Not until this holds${held}:`, condition];
      return [`${nameOf(what.from)}${goal} was refused`, `${what.event} came, but this failed:`, condition];
    case "withheld":
      return [`${nameOf(what.from)}${goal} must wait`, `canExit of ${nameOf(what.by)} said no.`];
    case "transition": {
      const from = named(what.from);
      const move = what.to.length > 0 ? `${from} → ${named(what.to)}` : `${from} stayed`;
      const cause = {
        event: `${what.event} came`,
        timer: `Its timer ran out (${label.replace(/ \[.*/, "")})`,
        always: "It is always taken",
        done: `${from} completed`,
        request: "Code called transitionState or goBack",
      }[what.cause];
      if (condition === undefined) return [move, `${cause}.`];
      return [move, what.cause === "always" ? `This held${held}:` : `${cause}, and this held:`, condition];
    }
  }
}
