import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, test } from "vitest";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

test("spawning, sending and the matchers are typed from the shape", () => {
  const command = [path("../../node_modules/typescript/bin/tsc"), "--project", path("types")];
  const { stdout, status } = spawnSync(process.execPath, command, { encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});

test("the entry point never imports vitest, and loads the engines and the search only on demand", async () => {
  const entryPoints = [path("../../ts-src/testing/index.ts")];
  const { metafile } = await build({
    entryPoints,
    bundle: true,
    packages: "external",
    external: ["./search.js"],
    platform: "node",
    format: "esm",
    write: false,
    metafile: true,
  });
  const packages = Object.values(metafile.outputs)[0].imports.filter(({ path }) => !path.startsWith("node:"));
  expect(packages.map(({ kind, path }) => `${kind} ${path}`)).toEqual([
    "dynamic-import @dimforge/rapier3d-deterministic-compat",
    "dynamic-import recast-navigation",
    "dynamic-import ./search.js",
  ]);
});
