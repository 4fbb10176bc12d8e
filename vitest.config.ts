import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (path: string) => fileURLToPath(new URL(`ts-src/${path}`, import.meta.url));

/** What takes too long for `npm test` has a command of its own. */
const FILES_BY_MODE: Record<string, string[]> = {
  search: ["test/field/skirmish.test.ts", "test/**/*.search.ts"],
  install: ["test/package/*.install.ts"],
};

export default defineConfig(({ mode }) => ({
  resolve: {
    alias: {
      "puerfsm/testing": source("testing/index.ts"),
      "puerfsm/build": source("tools/build/index.ts"),
      puerfsm: source("index.ts"),
    },
  },
  // By default vitest leaves one core idle, which is half of a small CI machine.
  test: {
    include: FILES_BY_MODE[mode] ?? ["test/**/*.test.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: "100%",
  },
}));
