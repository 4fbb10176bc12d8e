import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { packageRoot } from "../../ts-src/tools/build/library.js";
import { makeProject } from "../tools/project.js";

const VITEST_CONFIG = `import { loopGuard } from "puerfsm/build";
export default { plugins: [loopGuard()], test: { testTimeout: 60_000 } };`;

/** A user's project that has the package, the command and vitest. */
export function playtestProject(installed, files) {
  const project = makeProject({
    "vitest.config.mjs": VITEST_CONFIG,
    "package.json": '{ "type": "module" }',
    ...files,
  });
  project.link("puerfsm", installed);
  project.link("vitest", join(packageRoot, "node_modules/vitest"));
  const node = (...args) =>
    spawnSync(process.execPath, args, {
      cwd: project.root,
      encoding: "utf8",
      env: { ...process.env, NO_COLOR: "1" },
    });
  return {
    ...project,
    playtest: (...args) => node(join(installed, "dist/tools/cli.js"), "playtest", ...args),
    vitest: (...args) => node(join(packageRoot, "node_modules/vitest/vitest.mjs"), "run", ...args),
  };
}
