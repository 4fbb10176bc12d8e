import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FILE, loadProject } from "../build/config.js";
import type { EditorType } from "../build/editor-types.js";
import { typesIn } from "../build/types-line.js";
import { JsonFile } from "../init/json-file.js";
import { isFound, type Packages } from "../init/packages.js";
import { UNITY_PACKAGE } from "../init/unity-package.js";
import { problemsOf } from "../problem.js";
import { error, type Finding, ok, warning } from "./finding.js";

const PHYSICS = [
  { id: "com.unity.modules.physics", title: "Physics", is2d: false },
  { id: "com.unity.modules.physics2d", title: "Physics 2D", is2d: true },
];
const REMEDY = "Enable it in Unity's Package Manager, under Built-in.";

/** Unity's built-in modules: those that the package cannot do without, and the physics that the NPC types use. */
export async function checkModules(packages: Packages, workspace: string | undefined): Promise<Finding[]> {
  const has = (id: string): boolean => packages.find(id) !== undefined;
  const findings = requiredModules(packages)
    .filter((id) => !has(id))
    .map((id) => error("modules", `${UNITY_PACKAGE} does not compile without ${id}.`, REMEDY));
  const types = workspace === undefined ? [] : await builtTypes(workspace);
  for (const { id, title, is2d } of PHYSICS.filter(({ id }) => !has(id))) {
    const user = types.find(({ space = "3d" }) => (space !== "3d") === is2d);
    if (!user) continue;
    const text = `${user.name} lives in ${is2d ? "2D" : "3D"}, and has no body and sees nothing without the module ${title} (${id}).`;
    findings.push(warning("modules", text, REMEDY));
  }
  const physics = PHYSICS.filter(({ id }) => has(id)).map(({ title }) => title);
  return findings.length > 0 ? findings : [ok("modules", `Physics modules: ${physics.join(", ") || "none"}`)];
}

/** Unity enables a package's dependencies, but not those of a copy under Assets. */
function requiredModules(packages: Packages): string[] {
  const found = packages.find(UNITY_PACKAGE);
  if (!isFound(found) || found.place !== "assets") return [];
  return [...new JsonFile(join(found.path, "package.json")).strings("dependencies").keys()];
}

async function builtTypes(workspace: string): Promise<readonly EditorType[]> {
  try {
    const { outfile } = await loadProject(join(workspace, CONFIG_FILE));
    return existsSync(outfile) ? typesIn(readFileSync(outfile, "utf8")) : [];
  } catch (thrown) {
    // The check of the bundle reports it.
    problemsOf(thrown);
    return [];
  }
}
