import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Bundler } from "../build/bundler.js";
import { CONFIG_FILE, loadProject } from "../build/config.js";
import { withDebugMap } from "../build/debug-map.js";
import { withoutTypes } from "../build/types-line.js";
import type { Packages } from "../init/packages.js";
import type { UnityProject } from "../init/unity-project.js";
import { describeProblem, problemsOf } from "../problem.js";
import { error, type Finding, inProject, ok } from "./finding.js";

/** Bundles the sources afresh and compares, since file times say nothing after a checkout. */
export async function checkBundle(
  unity: UnityProject,
  packages: Packages,
  workspace: string,
): Promise<Finding> {
  const rebuild = `Run "npm run build" in ${basename(workspace)}.`;
  try {
    const project = await loadProject(join(workspace, CONFIG_FILE));
    const path = inProject(unity, project.outfile);
    if (!existsSync(project.outfile)) return error("bundle", `There is no bundle at ${path}.`, rebuild);
    const duplicate = packages
      .assetsNamed(basename(project.outfile))
      .map((file) => inProject(unity, file))
      .find((each) => each !== path && /\/Resources\/[^/]+$/.test(each));
    if (duplicate)
      return error("bundle", `Unity may load ${duplicate} in place of ${path}.`, `Delete ${duplicate}.`);

    const text = new TextDecoder().decode(readFileSync(project.outfile)).replaceAll("\r\n", "\n");
    const mode = /^.* mode=dev\b/.test(text) ? "dev" : "release";
    const bundler = new Bundler(project, mode);
    const fresh = await bundler.compile().finally(() => bundler.dispose());
    return (mode === "dev" ? withDebugMap(fresh) : fresh).text.replaceAll("\r\n", "\n") === withoutTypes(text)
      ? ok("bundle", `${path} is up to date (${mode})`)
      : error("bundle", `${path} is stale: the sources now give another bundle.`, rebuild);
  } catch (thrown) {
    const problems = problemsOf(thrown).map((problem) => describeProblem(problem));
    return error("bundle", ["The NPCs do not build.", ...problems].join("\n"), `Fix that. ${rebuild}`);
  }
}
