import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ProblemError, shortPath } from "../problem.js";
import { type Distribution, filesIn, fingerprint } from "./distribution.js";
import type { FileChanges } from "./file-changes.js";
import { JsonFile } from "./json-file.js";
import { isFound, Packages } from "./packages.js";
import type { UnityProject } from "./unity-project.js";

export const UNITY_PACKAGE = "com.puerfsm.unity";
const EMBEDDED = `file:${UNITY_PACKAGE}`;
/** The fingerprint of each file as it was written, which tells ours from the user's at the next upgrade. */
const RECORD = ".puerfsm-files.json";

/** Copies the Unity package into Packages, so that a clone of the project opens without Node. */
export function planUnityPackage(fileChanges: FileChanges, project: UnityProject, from: Distribution): void {
  const folder = project.path("Packages", UNITY_PACKAGE);
  const { manifest } = project;
  const listed = manifest.get("dependencies", UNITY_PACKAGE);
  const found = new Packages(project).find(UNITY_PACKAGE);
  const isOurs = existsSync(join(folder, RECORD)) || !found || (!isFound(found) && listed === EMBEDDED);
  if (!isOurs) {
    const place = isFound(found) ? shortPath(found.path) : found.spec;
    fileChanges.notes.push(
      `Kept your own ${UNITY_PACKAGE}, from ${place}. It must be version ${from.version}.`,
    );
    return;
  }
  if (planFiles(fileChanges, folder, from.read("Assets/Plugins/PuerFsm"))) {
    const change = isFound(found)
      ? `Replaced ${UNITY_PACKAGE} ${found.version} with`
      : `Added ${UNITY_PACKAGE}`;
    fileChanges.notes.push(`${change} ${from.version} in Packages.`);
  }
  if (listed === undefined) {
    manifest.set(["dependencies", UNITY_PACKAGE], EMBEDDED);
    fileChanges.write(manifest.file, manifest.text);
    fileChanges.notes.push("Listed it in Packages/manifest.json.");
  }
}

/** True if anything is to change. */
function planFiles(fileChanges: FileChanges, folder: string, wanted: ReadonlyMap<string, Buffer>): boolean {
  const recordFile = join(folder, RECORD);
  const record = existsSync(recordFile) ? new JsonFile(recordFile).strings() : new Map<string, string>();
  const present = new Map(
    (existsSync(folder) ? filesIn(folder) : []).map((path) => [
      path,
      identify(path, readFileSync(join(folder, path))),
    ]),
  );
  const next = new Map([...wanted].map(([path, content]) => [path, identify(path, content)]));

  const differing = [...new Set([...present.keys(), ...next.keys()])].filter(
    (path) => present.get(path) !== next.get(path),
  );
  // A file that the user added or edited stays, unless this version changes it too.
  const changes = differing.filter((path) => !present.has(path) || record.get(path) !== next.get(path));
  const clashes = changes.filter((path) => present.has(path) && present.get(path) !== record.get(path));
  if (clashes.length > 0) {
    const text = "You have changed this file, and so has this version. Move yours away, and run init again.";
    throw new ProblemError(clashes.map((path) => ({ file: join(folder, path), text })));
  }
  for (const path of changes) {
    const content = wanted.get(path);
    if (content) fileChanges.write(join(folder, path), content);
    else fileChanges.remove(join(folder, path));
  }
  const recordText = `${JSON.stringify(Object.fromEntries(next), null, 2)}\n`;
  return fileChanges.write(recordFile, recordText) || changes.length > 0;
}

/** Unity may rewrite a .meta, and only its GUID is ours. */
function identify(path: string, content: Buffer): string {
  const guid = basename(path).endsWith(".meta") ? /^guid: (\w+)/m.exec(content.toString())?.[1] : undefined;
  return guid ?? fingerprint(content);
}
