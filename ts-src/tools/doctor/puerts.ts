import { existsSync, readFileSync } from "node:fs";
import { coerce, gte } from "semver";
import { type Found, isFound, type Packages } from "../init/packages.js";
import type { UnityProject } from "../init/unity-project.js";
import { absent, error, type Finding, inProject, ok, present, warning } from "./finding.js";

const VERSION = "3.0.2";
const RELEASE = `https://github.com/Tencent/puerts/releases/tag/Unity_v${VERSION}`;

/** One of PuerTS's packages. */
interface PuertsPackage {
  readonly name: string;
  readonly archive: string;
  /** What our assembly definitions need in order to compile against it. */
  readonly symbol: string;
  /** Its native library, which the editor loads. */
  readonly library?: string;
}

const puertsPackage = (id: string, archive: string, symbol: string, library?: string): PuertsPackage => ({
  name: `com.tencent.puerts.${id}`,
  archive: `PuerTS_${archive}_${VERSION}.tar.gz`,
  symbol: `PUERFSM_${symbol}`,
  library,
});

const CORE = puertsPackage("core", "Core", "PUERTS", "PuertsCore");
const V8 = puertsPackage("v8", "V8", "V8", "PapiV8");
const EDITOR_BACKENDS = [V8, puertsPackage("quickjs", "Quickjs", "QUICKJS", "PapiQuickjs")];
const WEBGL = puertsPackage("webgl", "Webgl", "WEBGL");

function download(...parts: PuertsPackage[]): string {
  const archives = parts.map(({ archive }) => archive).join(" and ");
  return `Download ${archives} from ${RELEASE} and extract ${parts.length > 1 ? "them" : "it"} into Packages.`;
}

/** Checks PuerTS, its backends, their native libraries for this system, and its generated code. */
export function checkPuerts(
  project: UnityProject,
  packages: Packages,
  platform = process.platform,
): Finding[] {
  const listed = (each: PuertsPackage): boolean => packages.find(each.name) !== undefined;
  const hasBackend = EDITOR_BACKENDS.some(listed);
  const core = packages.find(CORE.name);
  if (!core)
    return [error("puerts", "PuerTS is not installed.", download(CORE, ...(hasBackend ? [] : [V8])))];
  const findings = [checkPackage(CORE, project, packages)];
  // PuerTS 2 is one package with other libraries, so the rest would only confuse.
  if (isFound(core) && !isRecent(core)) return findings;

  const backends = [...EDITOR_BACKENDS, WEBGL].filter(listed);
  findings.push(...backends.map((each) => checkPackage(each, project, packages)));
  if (!hasBackend) {
    findings.push(
      error("backend", "PuerTS has no backend that runs NPCs in the editor: V8 or QuickJS.", download(V8)),
    );
  }
  for (const each of [CORE, ...backends]) {
    const found = packages.find(each.name);
    if (each.library && isFound(found)) findings.push(checkLibrary(each, found, platform));
  }
  return isFound(core) ? [...findings, checkGenerated(core, packages)] : findings;
}

function isRecent({ version }: Found): boolean {
  return gte(coerce(version, { includePrerelease: true }) ?? "0.0.0", VERSION);
}

function checkPackage(each: PuertsPackage, project: UnityProject, packages: Packages): Finding {
  const { name, symbol } = each;
  const check = each === CORE ? "puerts" : "backend";
  const found = packages.find(name);
  if (!isFound(found)) return absent(check, name, found ?? { place: "broken", spec: "" });
  const path = inProject(project, found.path);
  if (!isRecent(found)) {
    const remedy = `Remove ${path}. ${each === CORE ? download(CORE, V8) : download(each)}`;
    return error(check, `${name} is ${found.version}, and puerfsm needs ${VERSION} or later.`, remedy);
  }
  const core = packages.find(CORE.name);
  if (isFound(core) && core.version !== found.version) {
    const text = `${name} is ${found.version}, but ${CORE.name} is ${core.version}.`;
    return warning(check, text, "Take both from the same release of PuerTS.");
  }
  if (found.place === "assets" && !defines(project, symbol)) {
    const text = `${name} is in ${path}, where Unity does not tell other packages of it, so puerfsm does not use it.`;
    return error(
      check,
      text,
      `Move that folder into Packages, or add ${symbol} to Player > Scripting Define Symbols.`,
    );
  }
  return present(check, name, found, project);
}

function defines(project: UnityProject, symbol: string): boolean {
  return [project.path("ProjectSettings", "ProjectSettings.asset"), project.path("Assets", "csc.rsp")].some(
    (file) => existsSync(file) && new RegExp(`\\b${symbol}\\b`).test(readFileSync(file, "utf8")),
  );
}

function checkLibrary(each: PuertsPackage, found: Found, platform: string): Finding {
  const files: Record<string, string> = {
    win32: `Plugins/x86_64/${each.library}.dll`,
    darwin: `Plugins/macOS/${each.library}.bundle`,
  };
  const file = files[platform] ?? `Plugins/x86_64/lib${each.library}.so`;
  if (found.has(file)) return ok("native", `${each.name} has ${file}`);
  const text = `${each.name} lacks its native library, ${file}. PuerTS's git repository has none, and a .gitignore may have left yours out.`;
  return error("native", text, `Remove this copy. ${download(each)}`);
}

function checkGenerated(core: Found, packages: Packages): Finding {
  const file = "Puerts_il2cpp.cpp";
  if (core.has(`Plugins/puerts_il2cpp/${file}`) || packages.assetsNamed(file).length > 0) {
    return ok("generated", "PuerTS's code for players has been generated");
  }
  const text =
    "PuerTS's code for players has not been generated. Play mode works, but PuerTS cancels a player build.";
  return warning("generated", text, "In Unity, choose Tools > PuerTS > Generate il2cpp > Reflection Mode.");
}
