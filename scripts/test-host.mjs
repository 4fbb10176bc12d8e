// Compiles the Unity package under four sets of symbols and runs the C# tests. Arguments go to `dotnet test`.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { ensureInstalled, root } from "./install.mjs";
import { checkForLinker } from "./linker-check.mjs";
import { checkWithoutModules } from "./module-check.mjs";

const out = resolve(root, process.env.HostOut ?? "out/host");
const project = "test/host/Tests/PuerFsm.HostTests.csproj";
const tested = ["Unity6Editor", "Unity2021Player"];
const compiledOnly = ["Unity6Player", "Unity2021Editor"];
const options = { cwd: root, env: { ...process.env, HostOut: out, DOTNET_NOLOGO: "1" } };

const run = (command, ...args) => spawnSync(command, args, { ...options, stdio: "inherit" }).status === 0;
const ask = (...args) => spawnSync("dotnet", args, { ...options, encoding: "utf8" }).stdout ?? "";

function fail(message) {
  console.error(message);
  process.exit(1);
}

function compile() {
  const servers = process.env.CI === "true" ? ["--disable-build-servers"] : [];
  [...tested, ...compiledOnly].forEach((set, index) => {
    console.log(`Compiling for ${set}`);
    const flags = [`-p:UnitySet=${set}`, "-v:q", "-clp:NoSummary", ...servers];
    if (!run("dotnet", "build", project, ...flags, ...(index > 0 ? ["--no-restore"] : []))) {
      fail(`The C# does not compile for ${set}.`);
    }
  });
  console.log("Analysing for trimming and AOT");
  const problems = checkForLinker(options, servers);
  if (problems.length > 0) fail(`${problems.join("\n")}\nUnity's linker or IL2CPP could break this C#.`);
  console.log("Compiling without each physics module");
  const missing = checkWithoutModules(options, servers);
  if (missing.length > 0) fail(missing.join("\n"));
}

/** Runs one set's tests, and returns each one's outcome and engine. */
async function test(set) {
  const report = join(out, `${set}.trx`);
  rmSync(report, { force: true });
  const assembly = join(out, set, "PuerFsm.HostTests", "PuerFsm.HostTests.dll");
  const logger = ["--logger", `trx;LogFileName=${set}.trx`, "--results-directory", out];
  const args = ["test", assembly, ...logger, ...process.argv.slice(2)];
  const [status] = await once(spawn("dotnet", args, { ...options, stdio: "inherit" }), "exit");
  const xml = existsSync(report) ? readFileSync(report, "utf8") : "";
  const engines = new Map();
  for (const [, id, body] of xml.matchAll(/<UnitTest [^>]*\bid="([^"]+)"(.*?)<\/UnitTest>/gs)) {
    engines.set(id, /\[((?:ClearScript|PuerTS) [\w ]+)\]/.exec(body)?.[1]);
  }
  const results = [...xml.matchAll(/<UnitTestResult [^>]*\btestId="([^"]+)"[^>]*\boutcome="(\w+)"/g)];
  return {
    set,
    ok: status === 0,
    results: results.map(([, id, outcome]) => ({ engine: engines.get(id) ?? "Other tests", outcome })),
  };
}

function summarise({ set, ok, results }) {
  console.log(`${set}: ${results.length === 0 ? "NO TEST RAN" : ok ? "passed" : "FAILED"}`);
  for (const engine of new Set(results.map((result) => result.engine).sort())) {
    const count = (outcome) =>
      results.filter((each) => each.engine === engine && each.outcome === outcome).length;
    console.log(
      `  ${engine.padEnd(24)} ${count("Passed")} passed, ${count("Failed")} failed, ${count("NotExecuted")} skipped`,
    );
  }
}

if (
  !ask("--list-sdks")
    .split("\n")
    .some((line) => Number.parseInt(line, 10) >= 10)
) {
  fail(
    "The C# tests need the .NET SDK, version 10 or later. Install it from https://dotnet.microsoft.com/download and run this again.",
  );
}
ensureInstalled();
if (!run(process.execPath, "scripts/bundles.mjs")) fail("The bundles that the C# tests run did not build.");
compile();
// Each set runs on one thread, so they run side by side.
const runs = await Promise.all(tested.map(test));

console.log("\nC# tests, on a stand-in for Unity");
runs.forEach(summarise);
console.log(`${compiledOnly.join(" and ")}: compiled only`);
console.log("The trimming and AOT analysers found nothing");
const puerts = JSON.parse(ask("msbuild", project, "-getProperty:HasPuerts,PuertsDir")).Properties;
if (puerts.HasPuerts !== "true") {
  console.log(
    `PuerTS was SKIPPED, and its backends were not compiled: its binaries are not in ${puerts.PuertsDir}`,
  );
  console.log("Set PUERTS_DIR to a folder that holds PuerTS 3.0.2, built for .NET, to test on it too.");
}
process.exitCode = runs.every(({ ok, results }) => ok && results.length > 0) ? 0 : 1;
