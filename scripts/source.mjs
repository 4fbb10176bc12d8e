import { rm } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { root } from "./install.mjs";

/**
 * Imports a file of ts-src/tools as it is now, without a build or a type check of the whole library. `thread` is a
 * file that it starts as a worker.
 */
export async function importTool(path, thread) {
  // As deep as dist/tools/build, since the tools find the package's root from there.
  const outfile = `${root}out/tools/${process.pid}/${basename(path, ".ts")}.mjs`;
  const options = { bundle: true, format: "esm", platform: "node", packages: "external" };
  await build({ ...options, entryPoints: [`${root}ts-src/tools/${path}`], outfile });
  if (thread)
    await build({ ...options, entryPoints: [`${root}ts-src/tools/${thread}`], outdir: dirname(outfile) });
  try {
    return await import(pathToFileURL(outfile).href);
  } finally {
    await rm(dirname(outfile), { recursive: true });
  }
}
