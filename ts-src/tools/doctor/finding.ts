import { relative } from "node:path";
import type { Absent, Found } from "../init/packages.js";
import type { UnityProject } from "../init/unity-project.js";

type Check =
  | "node"
  | "unity"
  | "background"
  | "modules"
  | "puerts"
  | "backend"
  | "native"
  | "generated"
  | "workspace"
  | "package"
  | "bundle";

/** The result of one check. With an error, NPCs do not run as written; a warning can wait. */
export interface Finding {
  readonly check: Check;
  readonly status: "ok" | "warning" | "error";
  readonly text: string;
  readonly remedy?: string;
}

export const ok = (check: Check, text: string): Finding => ({ check, status: "ok", text });

export function warning(check: Check, text: string, remedy: string): Finding {
  return { check, status: "warning", text, remedy };
}

export function error(check: Check, text: string, remedy: string): Finding {
  return { check, status: "error", text, remedy };
}

/** From the project's root, with slashes. */
export function inProject(project: UnityProject, path: string): string {
  return relative(project.root, path).replaceAll("\\", "/");
}

/** For a package that the manifest lists, and whose files are not here. */
export function absent(check: Check, name: string, { place, spec }: Absent): Finding {
  if (place === "unfetched") {
    return warning(
      check,
      `Unity has not fetched ${name} yet, from ${spec}.`,
      "Open the project in Unity, and check again.",
    );
  }
  const remedy = /\.tar\.gz$/.test(spec)
    ? "Unity reads only tarballs that end in .tgz. Extract it into Packages, and remove that line."
    : "Put the package's folder into Packages, and remove that line.";
  return error(check, `Packages/manifest.json has ${name} at ${spec}, but no such package is there.`, remedy);
}

/** A package that is in order, unless its path is one that only this machine has. */
export function present(check: Check, name: string, found: Found, project: UnityProject): Finding {
  const path = inProject(project, found.path);
  const isAbsolute = /^file:([\\/]|[a-z]:)/i.test(project.manifest.strings("dependencies").get(name) ?? "");
  if (found.place === "embedded" || !isAbsolute) return ok(check, `${name} ${found.version}, in ${path}`);
  const text = `Packages/manifest.json has ${name} at an absolute path, so the project opens on this machine only.`;
  return warning(check, text, "Move its folder into Packages, and remove that line.");
}
