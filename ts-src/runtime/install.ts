import { NpcType } from "../npc/definition/define.js";
import { type Blackboard, declaredBlackboards } from "../npc/messages/blackboard.js";
import type { Connect } from "../wire/link.js";
import { logTo } from "./console.js";
import { earlyCollection, isQuickJs } from "./early-collection.js";
import type { Plugin } from "./plugin.js";
import { profiler } from "./profiler.js";
import { type HistoryHolder, Recorder, type RecorderOptions } from "./recording/recorder.js";
import { Runtime } from "./runtime.js";
import { StudioPlugin } from "./studio/plugin.js";

// The bundler defines these. Only this file may read them: the rest also runs unbundled.
declare const PUERFSM_DEV: boolean;
declare const PUERFSM_RECORDER: boolean;
declare const PUERFSM_RECORDING: RecorderOptions;

/** What a bundle leaves in `globalThis.__puerfsm`. The build looks at `types` and `blackboards`. */
export type Installed = Connect & {
  readonly types: readonly NpcType[];
  readonly blackboards: readonly Blackboard<object>[];
};

/** The NPC types among a module's exports, also those in an exported list. */
export function npcTypesIn(exports: object): NpcType[] {
  const types = Object.values(exports)
    .flat()
    .filter((value) => value instanceof NpcType);
  if (types.length === 0) {
    throw new Error("The entry file exports no NPC type. Write: export const guard = defineNpc({ ... }).");
  }
  return [...new Set(types)];
}

/** What the library of a dev bundle adds. */
export interface DevHooks {
  /** Runs before each frame. */
  enter(): void;
  pluginsFor(runtime: Runtime): Plugin[];
}

/** What a bundle runs: it offers the entry file's NPC types to the host. */
export function install(exports: object, dev?: DevHooks): void {
  const types = npcTypesIn(exports);
  const connect: Connect = (host) => {
    const runtime = new Runtime(types, host);
    runtime.plugins.push(profiler(runtime, host), ...(dev?.pluginsFor(runtime) ?? []));
    if (isQuickJs()) runtime.plugins.push(earlyCollection(runtime.scene.npcs));
    if (typeof PUERFSM_RECORDER !== "undefined" && PUERFSM_RECORDER) {
      runtime.plugins.push(new Recorder(runtime, PUERFSM_RECORDING, globalThis as HistoryHolder));
    }
    if (typeof PUERFSM_DEV !== "undefined" && PUERFSM_DEV) runtime.plugins.push(new StudioPlugin(runtime));
    return (frame) => {
      dev?.enter();
      logTo(runtime.scene);
      return runtime.exchange(frame);
    };
  };
  const installed: Installed = Object.assign(connect, {
    types,
    blackboards: [...declaredBlackboards.values()],
  });
  Object.assign(globalThis, { __puerfsm: installed });
}
