import { basename, join } from "node:path";
import { minVersion, satisfies } from "semver";
import { packageRoot } from "../build/library.js";
import { JsonFile } from "../init/json-file.js";
import { isFound, Packages } from "../init/packages.js";
import { UNITY_PACKAGE } from "../init/unity-package.js";
import { installedIn, OLDEST_UNITY, UnityProject } from "../init/unity-project.js";
import { describeProblem, problemsOf } from "../problem.js";
import { checkRunInBackground } from "./background.js";
import { checkBundle } from "./bundle.js";
import { absent, error, type Finding, inProject, ok, present } from "./finding.js";
import { checkModules } from "./modules.js";
import { type System, THIS_SYSTEM } from "./native.js";
import { checkPuerts } from "./puerts.js";

interface Computer extends Partial<System> {
  readonly node?: string;
}

/** Checks the Unity project that a folder is in, and changes nothing. */
export async function diagnose(
  folder: string,
  { node = process.versions.node, ...system }: Computer = {},
): Promise<Finding[]> {
  const findings = [checkNode(node)];
  try {
    const project = UnityProject.around(folder);
    const packages = new Packages(project);
    findings.push(checkUnity(project), ...checkPuerts(project, packages, { ...THIS_SYSTEM, ...system }));
    findings.push(...(await checkPuerfsm(project, packages)), ...checkRunInBackground(project.root));
    findings.push(...(await checkModules(packages, project.findWorkspace())));
  } catch (thrown) {
    const text = problemsOf(thrown).map((problem) => describeProblem(problem));
    findings.push(error("unity", text.join("\n"), "The other checks wait for that."));
  }
  return findings;
}

/** The workspace of the project that a folder is in, and the puerfsm installed there, if it has both. */
export function puerfsmOf(folder: string): { workspace: string; library: string } | undefined {
  try {
    const workspace = UnityProject.around(folder).findWorkspace();
    const library = workspace && installedIn(workspace, "puerfsm");
    return workspace && library ? { workspace, library } : undefined;
  } catch (thrown) {
    // `diagnose` reports it.
    problemsOf(thrown);
    return undefined;
  }
}

function checkNode(version: string): Finding {
  const range = new JsonFile(join(packageRoot, "package.json")).get("engines", "node") as string;
  if (satisfies(version, range, { includePrerelease: true })) return ok("node", `Node ${version}`);
  return error("node", `Node ${version} is too old.`, `Install Node ${minVersion(range)} or later.`);
}

function checkUnity({ version, isSupported }: UnityProject): Finding {
  if (isSupported) return ok("unity", `Unity ${version}`);
  return error(
    "unity",
    `Unity ${version} is too old.`,
    `Open the project in Unity ${OLDEST_UNITY} or later.`,
  );
}

async function checkPuerfsm(project: UnityProject, packages: Packages): Promise<Finding[]> {
  const workspace = project.findWorkspace();
  if (workspace === undefined) {
    const remedy = "Run puerfsm's init command on the project.";
    const missing = error("workspace", "No folder beside Assets is a puerfsm workspace.", remedy);
    return [missing, checkUnityPackage(project, packages, remedy)];
  }
  const name = basename(workspace);
  const library = installedIn(workspace, "puerfsm");
  if (library === undefined) {
    const missing = error(
      "workspace",
      `puerfsm is not installed in ${name}.`,
      `Run "npm install" in ${name}.`,
    );
    return [missing, checkUnityPackage(project, packages, "Run puerfsm's init command on the project.")];
  }
  const version = new JsonFile(join(library, "package.json")).strings().get("version");
  return [
    ok("workspace", `puerfsm ${version}, in ${name}`),
    checkUnityPackage(project, packages, `In ${name}, run "npm install" and "npx puerfsm init ..".`, version),
    await checkBundle(project, packages, workspace),
  ];
}

function checkUnityPackage(
  project: UnityProject,
  packages: Packages,
  init: string,
  version?: string,
): Finding {
  const found = packages.find(UNITY_PACKAGE);
  if (!found) return error("package", `${UNITY_PACKAGE} is not installed.`, init);
  if (!isFound(found)) return absent("package", UNITY_PACKAGE, found);
  const copy = found.place === "assets" ? undefined : packages.underAssets(UNITY_PACKAGE);
  if (copy) {
    const path = inProject(project, copy.path);
    return error("package", `${UNITY_PACKAGE} is both a package and in ${path}.`, `Delete ${path}.`);
  }
  if (version === undefined || found.version === version)
    return present("package", UNITY_PACKAGE, found, project);
  const remedy = `${init} If that keeps a copy of your own, upgrade or remove it.`;
  return error(
    "package",
    `${UNITY_PACKAGE} is ${found.version}, but the workspace's puerfsm is ${version}.`,
    remedy,
  );
}
