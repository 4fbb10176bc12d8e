import type { NpcCore } from "../npc/core.js";
import type { ScriptHost } from "../wire/link.js";
import { Input, writeLapQuery } from "../wire/records.g.js";
import { WireWriter } from "../wire/writer.js";
import type { Plugin } from "./plugin.js";
import type { Runtime } from "./runtime.js";

/**
 * Tells the host which NPC is about to tick, in a frame that asks for that. The host keeps the time, since PuerTS has no
 * clock finer than a millisecond. The runtime's own queries are bypassed, so that no recording holds these.
 */
export function profiler(runtime: Runtime, host: ScriptHost): Plugin {
  const request = new WireWriter(() => undefined);
  const mark = (npc: NpcCore | undefined): void => {
    writeLapQuery(request, npc?.entity.handle ?? 0);
    host.query(request.finish());
  };
  return {
    onRecord(code) {
      if (code === Input.Profile) runtime.beforeNpcTick = mark;
    },
    beforeReply() {
      // A second mark, with no work before it, shows what the query itself costs.
      runtime.beforeNpcTick?.(undefined);
      runtime.beforeNpcTick = undefined;
    },
  };
}
