import { getQuickJS } from "quickjs-emscripten";
import { afterEach, expect, it, vi } from "vitest";
import { earlyCollection, isQuickJs } from "../../ts-src/runtime/early-collection.js";

afterEach(() => vi.unstubAllGlobals());

// QuickJS as WebAssembly does not count the bytes of its heap, so the collection itself cannot be seen here.
it("only a frame that adds a crowd takes memory for a moment, and no more than 16 MB", () => {
  const kilobytes: number[] = [];
  const npcs = { size: 0 };
  const plugin = earlyCollection(npcs);
  vi.stubGlobal(
    "DataView",
    class {
      constructor(buffer: ArrayBuffer) {
        kilobytes.push(buffer.byteLength / 1024);
      }
    },
  );
  for (npcs.size of [10, 1010, 1010, 1020, 0, 100_000]) plugin.beforeReply?.();
  expect(kilobytes).toEqual([4000, 16 * 1024]);
});

it("tells QuickJS from V8", async () => {
  expect([(await getQuickJS()).evalCode(`(${isQuickJs})()`), isQuickJs()]).toEqual([true, false]);
});
