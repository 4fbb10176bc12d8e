import type {} from "vitest";
import { flatGraph } from "../../machine/flat-graph.js";
import { didYouMean } from "../../machine/suggest.js";
import type { AnyShape } from "../../npc/definition/parts.js";
import type { EmitsOf } from "../../npc/npc.js";
import { Actor, positionOf } from "../host/actor.js";
import type { GameValue } from "../host/game-value.js";
import { NpcActor } from "../host/npc-actor.js";
import { type Point, positive } from "../host/point.js";
import { describeEntry, nameStates, RECENT_ENTRIES, toPlainData } from "../host/timeline.js";
import { explain, findStates } from "./explain.js";

/** What the NPC under test can emit, with the payloads as the game gets them. */
type Emits<T> = T extends { readonly shape: infer S extends AnyShape } ? GameValue<EmitsOf<S>> : never;

/** What `expect.extend(matchers)` adds. */
export interface NpcMatchers<T> {
  /** Each of these states is active in the NPC. A parent counts. */
  toBeInState(state: string, ...more: string[]): void;
  /** The NPC has entered these states in this order. Others may have come between. */
  toHaveGoneThrough(state: string, ...more: string[]): void;
  /** The NPC has emitted this event; if a payload is given, with an equal one. `expect.objectContaining` matches a part. */
  toHaveEmitted<Name extends keyof Emits<T> & string>(event: Name, payload?: Emits<T>[Name]): void;
  /** The actor's pivot is within so many metres, by default 1, of an actor or a point. */
  toBeNear(target: Actor | Point, metres?: number): void;
}

declare module "vitest" {
  // biome-ignore lint/suspicious/noExplicitAny: to merge, this must repeat vitest's own type parameter.
  interface Matchers<T = any> extends NpcMatchers<T> {}
}

/** What a matcher returns to vitest. */
interface MatchResult {
  /** Whether the expectation holds, before any `.not`. */
  readonly pass: boolean;
  /** The text that a failed test shows. */
  message(): string;
}

/** Decides whether two values are equal, or returns undefined to leave that to the usual rules. */
type Tester = (a: unknown, b: unknown) => boolean | undefined;

/** What vitest gives a matcher as `this`. */
interface MatcherContext {
  /** Compares two values deeply, as `toEqual` does. */
  equals(a: unknown, b: unknown, testers?: Tester[]): boolean;
}

const sameActor: Tester = (a, b) => (a instanceof Actor && b instanceof Actor ? a === b : undefined);

/** Pass to `expect.extend`. A failure shows the NPC's recent timeline, and why a transition did not fire. */
export const matchers = {
  /** Passes if all these states are active. */
  toBeInState(received: unknown, ...states: string[]): MatchResult {
    const npc = asNpc(received, "toBeInState");
    const missing = namesOf(npc, states).filter((state) => !npc.is(state));
    const actual = nameStates(npc.states);
    return matchResult(
      npc,
      missing.length === 0,
      `be in ${states.join(" + ")}`,
      `it is in ${actual}`,
      missing[0],
    );
  },

  /** Passes if the NPC has entered these states in this order, perhaps with others between them. */
  toHaveGoneThrough(received: unknown, ...states: string[]): MatchResult {
    const npc = asNpc(received, "toHaveGoneThrough");
    const left = namesOf(npc, states);
    const { entered } = npc.history;
    for (const state of entered) if (state === left[0]) left.shift();
    const actual = `${entered.length > RECENT_ENTRIES ? "…, " : ""}${entered.slice(-RECENT_ENTRIES).join(", ") || "none"}`;
    return matchResult(
      npc,
      left.length === 0,
      `go through ${states.join(", ")}`,
      `it has entered ${actual}`,
      left[0],
    );
  },

  /** Passes if the NPC has emitted the event, with an equal payload if one is given. */
  toHaveEmitted(this: MatcherContext, received: unknown, event: string, payload?: unknown): MatchResult {
    const npc = asNpc(received, "toHaveEmitted");
    const payloads: unknown[] = npc.emitted(event as never);
    const pass = payloads.some((each) => payload === undefined || this.equals(each, payload, [sameActor]));
    const wanted = payload === undefined ? event : `${event} ${JSON.stringify(toPlainData(payload))}`;
    const last =
      payloads.at(-1) === undefined ? "" : `, last with ${JSON.stringify(toPlainData(payloads.at(-1)))}`;
    const count =
      ["never has", "has emitted it once"][payloads.length] ?? `has emitted it ${payloads.length} times`;
    return matchResult(npc, pass, `emit ${wanted}`, `it ${count}${last}`);
  },

  /** Passes if the actor is within so many metres of the target. */
  toBeNear(received: unknown, target: Actor | Point, metres = 1): MatchResult {
    if (!(received instanceof Actor))
      throw new TypeError("toBeNear needs an actor or an NPC: expect(npc).toBeNear(place).");
    const distance = received.distanceTo(target);
    const place = `${target instanceof Actor ? `${target.name} at ` : ""}${positionOf(target, received.pose.space)}`;
    const actual = `it is ${distance.toFixed(2)} m away, at ${received.position}`;
    return matchResult(
      received,
      distance <= positive(metres, "The distance"),
      `be within ${metres} m of ${place}`,
      actual,
    );
  },
};

function asNpc(received: unknown, matcher: string): NpcActor {
  if (received instanceof NpcActor) return received;
  throw new TypeError(`${matcher} needs an NPC from world.spawn, mockNpc or mockState.`);
}

/** Throws on a typo, which `not` would otherwise let pass. */
function namesOf(npc: NpcActor, states: readonly string[]): string[] {
  if (states.length === 0) throw new TypeError("Name at least one state.");
  const graph = flatGraph((npc.history.script?.machine ?? npc.type.createMachine()).describe());
  return states.map((state) => {
    const found = findStates(graph, state);
    if (found.length === 1) return found[0].name;
    if (found.length > 1)
      throw new Error(`"${state}" could be "${found[0].path}" or "${found[1].path}". Write the path.`);
    const names = graph.states.map(({ name }) =>
      state.includes(".") ? name : name.slice(name.lastIndexOf(".") + 1),
    );
    throw new Error(`"${state}" is not a state of ${npc.type.name}.${didYouMean(String(state), names)}`);
  });
}

function matchResult(
  actor: Actor,
  pass: boolean,
  wanted: string,
  actual: string,
  missing?: string,
): MatchResult {
  const message = () => {
    const lines = [`Expected ${actor.name} ${pass ? "not " : ""}to ${wanted}, but ${actual}.`];
    if (!(actor instanceof NpcActor)) return lines[0];
    if (missing !== undefined)
      lines.push("", `Why not ${missing}:`, ...explain(actor, missing).map((line) => `  ${line}`));
    const warnings = actor.host.logs.filter(({ level, npc }) => level === "warning" && npc === actor.name);
    if (warnings.length > 0)
      lines.push("", "Warnings:", ...warnings.slice(-RECENT_ENTRIES).map(({ message }) => `  ${message}`));
    lines.push(
      "",
      `Timeline, up to ${actor.host.time} s:`,
      ...actor.history.timeline.entries.slice(-RECENT_ENTRIES).map(describeEntry),
    );
    return lines.join("\n");
  };
  return { pass, message };
}
