import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { cp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { list } from "tar";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { packageRoot } from "../../ts-src/tools/build/library.js";
import { filesIn } from "../../ts-src/tools/init/distribution.js";
import { contentsOf, EMPTY_UNITY, packageJson } from "../tools/init/unity.js";
import { attempt, commitAll, run } from "./shell.js";

// These run npm, git and dotnet for real, on a copy of the checkout, and write nothing in the checkout itself.
vi.setConfig({ testTimeout: 600_000, hookTimeout: 600_000 });

/** The oldest that can read the declarations, as docs/commands.md says. */
const OLDEST_TYPESCRIPT = "5.4";
const BUNDLE = "Assets/Resources/puerfsm-bundle.txt";

const temporary = mkdtempSync(join(realpathSync(tmpdir()), "puerfsm-"));
const repository = join(temporary, "puerfsm");
const gameOf = (route) => join(temporary, `我的 game from ${route}`);
const workspaceOf = (route) => join(gameOf(route), "Npcs");
const routes = ["tarball", "git"];
const printed = {};
let tarball = "";

function write(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** Installs puerfsm in a folder of its own, as npx does, and removes it afterwards: the project must not need it. */
async function init(route, spec) {
  write(gameOf(route), EMPTY_UNITY);
  const tool = join(temporary, `tool from ${route}`);
  write(tool, { "package.json": "{}" });
  await run(`npm install "${spec}"`, tool);
  printed[route] = await run(`npx --no puerfsm init "${gameOf(route)}"`, tool);
  rmSync(tool, { recursive: true });
}

beforeAll(async () => {
  const filter = (path) => !/^(\.git|node_modules|dist|out|obj|TestResults)$/.test(basename(path));
  await cp(packageRoot, repository, { recursive: true, filter });
  await commitAll(repository);
  const fromTarball = async () => {
    await run("npm pack", repository);
    tarball = join(
      repository,
      readdirSync(repository).find((name) => name.endsWith(".tgz")),
    );
    await init("tarball", tarball);
  };
  const results = await Promise.allSettled([fromTarball(), init("git", `git+${pathToFileURL(repository)}`)]);
  for (const result of results) if (result.status === "rejected") throw result.reason;
});
afterAll(() => rmSync(temporary, { recursive: true, force: true, maxRetries: 5 }));

describe.concurrent("the tarball", () => {
  test("passes publint", async () => {
    const pack = { tarball: new Uint8Array(readFileSync(tarball)).buffer };
    const { messages, pkg } = await publint({ pack, level: "warning" });
    expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
  });

  test("holds the whole Unity package, the sources and the templates, and nothing else but the build", async () => {
    const paths = [];
    await list({ file: tarball, onReadEntry: ({ path }) => paths.push(path.replace("package/", "")) });
    const carried = ["Assets/Plugins/PuerFsm", "ts-src", "templates"].flatMap((folder) =>
      filesIn(join(repository, folder)).map((path) => `${folder}/${path}`),
    );
    const sources = paths.filter((path) => !/^(dist\/|package\.json$|README[^/]*\.md$|LICENSE$)/.test(path));
    expect(sources.sort()).toEqual(carried.sort());
    expect(paths.filter((path) => /\.test\.|\.tsbuildinfo$|\.log$|\.tmp$|\.tgz$/.test(path))).toEqual([
      "templates/workspace/src/pacer.test.ts",
    ]);
    // What init packs for the workspace is the same package.
    expect(filesIn(join(workspaceOf("tarball"), "node_modules/puerfsm"))).toEqual(paths.sort());
  });

  test(`has types that TypeScript ${OLDEST_TYPESCRIPT} and the last 5 read, with skipLibCheck off`, async () => {
    const user = join(temporary, "types");
    const devDependencies = {
      oldest: `npm:typescript@${OLDEST_TYPESCRIPT}`,
      last: "npm:typescript@5",
      "@types/node": "20",
      puerfsm: `file:${tarball}`,
      vitest: "4",
    };
    write(user, {
      "package.json": JSON.stringify({ type: "module", devDependencies }),
      "entries.ts": 'export * as build from "puerfsm/build";\nexport * as testing from "puerfsm/testing";\n',
    });
    await cp(join(repository, "ts-src/examples"), join(user, "examples"), { recursive: true });
    await run("npm install --no-bin-links", user);
    for (const [tsc, module, moduleResolution] of [
      ["oldest", "esnext", "bundler"],
      ["last", "nodenext", "nodenext"],
    ]) {
      const compilerOptions = {
        module,
        moduleResolution,
        target: "es2022",
        lib: ["es2022"],
        strict: true,
        noEmit: true,
      };
      write(user, { "tsconfig.json": JSON.stringify({ compilerOptions }) });
      const { status, stdout } = await attempt(`node node_modules/${tsc}/bin/tsc`, user);
      expect({ tsc, status, stdout }).toEqual({ tsc, status: 0, stdout: "" });
    }
  });
});

describe.concurrent.each(routes)("after init from %s", (route) => {
  test("the first NPC is built, and the user is told how to get PuerTS", () => {
    expect(readFileSync(join(gameOf(route), BUNDLE), "utf8")).toMatch(/^\/\/ puerfsm bundle .*"Pacer"/s);
    expect(readFileSync(join(gameOf(route), "Assets/Scripts/Npcs.g.cs"), "utf8")).toContain('"Pacer"');
    expect(printed[route]).toContain("1. PuerTS is not installed. Download PuerTS_Core_3.0.2.tar.gz");
  });

  test("the project has the Unity package of the checkout", () => {
    const { ".puerfsm-files.json": _, ...files } = contentsOf(
      join(gameOf(route), "Packages/com.puerfsm.unity"),
    );
    expect(files).toEqual(contentsOf(join(repository, "Assets/Plugins/PuerFsm")));
  });

  test("its test passes", async () => {
    expect(await run("npm test", workspaceOf(route))).toMatch(/Tests +1 passed/);
  });

  test("its scenario runs, and is drawn", async () => {
    expect(await run("npm run sim", workspaceOf(route))).toMatch(/goes to Rest.*goes to Walk/s);
    expect(readFileSync(join(workspaceOf(route), "pacer.svg"), "utf8")).toContain("Pacer");
  });
});

describe.concurrent("the project that init made", () => {
  test("has a bundle on which the C# host, compiled from its Packages folder, moves the NPC", async () => {
    const out = join(temporary, "host");
    const embedded = join(gameOf("tarball"), "Packages/com.puerfsm.unity");
    const properties = `-p:HostOut="${out}" -p:PackageRoot="${embedded}/"`;
    await run(`dotnet build test/host/Tests -v:q --disable-build-servers ${properties}`, repository);
    const assembly = join(out, "Unity6Editor/PuerFsm.HostTests/PuerFsm.HostTests.dll");
    for (const route of routes) {
      const env = { PUERFSM_FIRST_BUNDLE: join(gameOf(route), BUNDLE), DOTNET_CLI_UI_LANGUAGE: "en" };
      const report = await run(`dotnet test "${assembly}" --filter FirstNpcTests`, repository, env);
      expect(report).toMatch(/Failed: +0, Passed: +[1-9]/);
    }
  });

  test("works in a teammate's clone, where doctor tells by its exit code and init has nothing to do", async () => {
    const [original, clone] = [join(temporary, "origin"), gameOf("a clone")];
    await cp(gameOf("git"), original, {
      recursive: true,
      filter: (path) => basename(path) !== "node_modules",
    });
    write(original, { ".gitignore": "*.tgz\n" });
    await commitAll(original);
    await run(`git clone --quiet --config core.autocrlf=true "${original}" "${clone}"`, temporary);
    rmSync(original, { recursive: true });
    const workspace = workspaceOf("a clone");
    await run("npm ci", workspace);
    expect(await run("npx --no puerfsm init .. --no-install", workspace)).toContain("files are up to date");

    // Started from another copy, it hands over to the clone's own.
    const doctor = async () => {
      const { status, stdout } = await attempt(`node dist/tools/cli.js doctor --json "${clone}"`, repository);
      const { ok, findings } = JSON.parse(stdout);
      return {
        status,
        ok,
        errors: findings.filter((each) => each.status === "error").map(({ check }) => check),
      };
    };
    expect(await doctor()).toEqual({ status: 1, ok: false, errors: ["puerts"] });
    for (const [id, library] of Object.entries({ core: "PuertsCore", v8: "PapiV8" })) {
      write(join(clone, "Packages", id), {
        "package.json": packageJson(`com.tencent.puerts.${id}`, "3.0.2"),
        [`Plugins/x86_64/${library}.dll`]: "",
        [`Plugins/x86_64/lib${library}.so`]: "",
        [`Plugins/macOS/${library}.bundle`]: "",
      });
    }
    expect(await doctor()).toEqual({ status: 0, ok: true, errors: [] });
  });
});
