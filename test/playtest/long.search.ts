// The whole command on every planted bug and every example. `npm run test:search` runs these.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { packageRoot } from "../../ts-src/tools/build/library.js";
import { installPackage } from "../tools/installed.js";
import { PLANTED } from "./planted.js";
import { playtestProject } from "./project.js";

const installed = installPackage();
const EXAMPLES = join(packageRoot, "ts-src/examples");
const SOURCES = Object.fromEntries(
  ["planted.ts", "support.ts"].map((name) => [
    `src/${name}`,
    readFileSync(join(import.meta.dirname, name), "utf8"),
  ]),
);

describe("the default run", { timeout: 600_000 }, () => {
  it.each(Object.entries(PLANTED))(
    "finds the bug in %s, and its test passes once that is fixed",
    (name, { kind }) => {
      const scenarioOf = (isFixed) =>
        `import { PLANTED } from "./planted.js";\nexport default PLANTED.${name}.make(${isFixed});`;
      const project = playtestProject(installed, { ...SOURCES, "src/it.scenario.ts": scenarioOf(false) });
      const { findings } = JSON.parse(project.playtest("src/it.scenario.ts", "--json").stdout);
      expect(findings.map((finding) => finding.kind)).toContain(kind);
      expect(project.vitest().stdout).toMatch(new RegExp(`Tests +${findings.length} failed \\(`));
      project.write("src/it.scenario.ts", scenarioOf(true));
      expect(project.vitest().stdout).toMatch(new RegExp(`Tests +${findings.length} passed \\(`));
    },
  );
});

describe("1,000 runs", { timeout: 7_200_000 }, () => {
  it.each(readdirSync(EXAMPLES).filter((file) => file.endsWith(".scenario.ts")))(
    "find nothing in %s",
    (file) => {
      const { stdout, status } = playtestProject(installed, {}).playtest(
        join(EXAMPLES, file),
        "--runs",
        "1000",
      );
      expect(stdout).toMatch(/No findings\.\n$/);
      expect(status).toBe(0);
    },
  );
});
