// The library as a dev bundle holds it. An engine evaluates it once, and each reload brings only the user's code,
// so that what saves and restores the NPCs is already compiled and warm.

import * as puerfsm from "../index.js";
import { classesByName } from "../machine/snapshot/classes.js";
import { declaredBlackboards } from "../npc/messages/blackboard.js";
import { BehaviourWatch } from "./behaviour/behaviour-watch.js";
import { console, locateLogs, logTo } from "./console.js";
import { type DevHooks, install } from "./install.js";
import { LoopGuard } from "./loop-guard.js";
import { PromiseCheck } from "./promise-check.js";
import { GrowthWatch } from "./save/growth-watch.js";
import { frameRewriter, type LineTable } from "./source-lines.js";
import { rewriteFramesWith } from "./stack-frames.js";

declare const PUERFSM_LINES: LineTable;

/** What a bundle's own code has put in the library, which a refused reload must not leave behind. */
interface Scope {
  entries: Map<string, unknown>[];
  readonly rewriter: (frames: string[]) => string[];
}

const registries: Map<string, unknown>[] = [classesByName, declaredBlackboards];
const copyRegistries = (): Scope["entries"] => registries.map((registry) => new Map(registry));
const builtIn = copyRegistries();
let active: Scope | undefined;

function activate(scope: Scope): void {
  if (scope === active) return;
  if (active) active.entries = copyRegistries();
  registries.forEach((registry, i) => {
    registry.clear();
    for (const [name, entry] of scope.entries[i]) registry.set(name, entry);
  });
  rewriteFramesWith(scope.rewriter);
  logTo(undefined);
  active = scope;
}

/** Gives the user's code, which is about to load, all that it imports. `origin` was made in that code. */
export function begin(lines: LineTable, origin: Error): object {
  const scope = { entries: builtIn, rewriter: frameRewriter([lines, PUERFSM_LINES], origin) };
  activate(scope);
  locateLogs();
  const loopGuard = new LoopGuard();
  const hooks: DevHooks = {
    enter: () => activate(scope),
    pluginsFor: (runtime) => [
      loopGuard.pluginFor(runtime),
      new GrowthWatch(runtime.scene),
      new PromiseCheck(runtime),
      new BehaviourWatch(runtime),
    ],
  };
  return { ...puerfsm, console, loopGuard, install: (exports: object) => install(exports, hooks) };
}
