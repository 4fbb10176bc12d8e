// Compiles the Unity package without each of Unity's physics modules.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { root } from "./install.mjs";
import { PACKAGE } from "./samples.mjs";

/** The stand-in's folder for each module that the package can do without. */
const FOLDERS = {
  physics: "Physics",
  physics2d: "Physics2D",
  terrain: "Terrain",
  terrainphysics: "Terrain",
  tilemap: "Tilemaps",
};

/** Each physics module, and those that go with it. */
const PROJECTS = [
  ["physics", "terrain", "terrainphysics"],
  ["physics2d", "tilemap"],
];

const sourcesIn = (folder) =>
  (existsSync(folder) ? readdirSync(folder, { recursive: true }) : [])
    .filter((name) => name.endsWith(".cs"))
    .map((name) => ({ path: join(folder, name), text: readFileSync(join(folder, name), "utf8") }));

/** The public types of a module, each with its namespace. */
const typesOf = (module) =>
  sourcesIn(join(root, "test/host/StandIn", FOLDERS[module])).flatMap(({ text }) =>
    [...text.matchAll(/^ {4}public [\w ]*?(?:class|struct|enum) (\w+)/gm)].map(({ 1: name, index }) => ({
      name,
      space: [...text.slice(0, index).matchAll(/^namespace (\S+)/gm)].at(-1)[1],
    })),
  );

/**
 * The stand-in is one assembly, so a missing type is declared again in the source. The compiler then warns of each
 * use, and the build takes a warning for an error. One planted use shows that this works.
 */
function checkWithout(missing, options, flags) {
  const types = missing.flatMap(typesOf);
  if (types.length === 0) return [];
  const declared = new Set(types.map(({ space, name }) => `namespace ${space} { class ${name} { } }`));
  const planted = `class Planted { object Use() => typeof(${types[0].space}.${types[0].name}); }`;
  const out = resolve(root, options.env.HostOut ?? "out/host");
  const file = join(out, "MissingTypes.cs");
  mkdirSync(out, { recursive: true });
  writeFileSync(file, [...declared, planted].join("\n"));

  const symbols = JSON.parse(readFileSync(join(root, PACKAGE, "Editor/PuerFsm.Editor.asmdef"), "utf8"))
    .versionDefines.map(({ name, define }) => ({ module: name.replace("com.unity.modules.", ""), define }))
    .filter(({ module }) => module in FOLDERS && !missing.includes(module))
    .map(({ define }) => define);
  const properties = [`-p:MissingTypes=${file}`, `-p:ModuleSymbols=${symbols.join("+")}`];
  const args = ["build", "test/host/Modules", ...properties, "-v:q", "-tl:off", ...flags];
  const { stdout } = spawnSync("dotnet", args, { ...options, encoding: "utf8" });
  const errors = [...new Set(stdout.split(/\r?\n/).filter((line) => /: \S+ [A-Z]+\d+: /.test(line)))];
  const problems = errors.filter((line) => !line.includes("MissingTypes.cs("));
  if (errors.length === 0) problems.push(`The compiler did not find the planted use.\n${stdout}`);

  // The stand-in has no GUI, so these are not compiled.
  const named = new RegExp(`\\b(${types.map(({ name }) => name).join("|")})\\b`);
  for (const { path, text } of sourcesIn(join(root, PACKAGE, "Editor"))) {
    const name = path.includes("Drawing") && named.exec(text)?.[1];
    if (name) problems.push(`${path} names ${name}.`);
  }
  return problems.map((problem) => `Without com.unity.modules.${missing[0]}: ${problem}`);
}

/** Returns what would keep the package from compiling in a project that lacks a physics module. */
export function checkWithoutModules(options, flags) {
  return PROJECTS.flatMap((missing) => checkWithout(missing, options, flags));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const problems = checkWithoutModules({ cwd: root, env: process.env }, process.argv.slice(2));
  console.log(problems.join("\n") || "The package compiles without each physics module.");
  process.exitCode = problems.length > 0 ? 1 : 0;
}
