import { rmSync } from "node:fs";
import { create } from "tar";
import { describe, expect, test } from "vitest";
import { buildRelease, loadProject, Watcher } from "../../../ts-src/tools/build/index.js";
import { diagnose } from "../../../ts-src/tools/doctor/doctor.js";
import { MANIFEST, manifestOf, packageJson, unityProject, VERSION_FILE, versionText } from "../init/unity.js";
import { npcSource, OUTFILE } from "../project.js";

const [CORE, V8] = ["core", "v8"].map((id) => `com.tencent.puerts.${id}`);
const LIBRARIES = { core: "PuertsCore", v8: "PapiV8", quickjs: "PapiQuickjs" };
const GENERATED = { "Assets/Gen/Plugins/puerts_il2cpp/Puerts_il2cpp.cpp": "" };

/** One of PuerTS's packages. Its git repository has each library's .meta, and a release has the library too. */
function puerts(id, folder, { version = "3.0.2", suffix = "" } = {}) {
  return {
    [`${folder}/package.json`]: packageJson(`com.tencent.puerts.${id}`, version),
    [`${folder}/Plugins/x86_64/${LIBRARIES[id]}.dll${suffix}`]: "",
  };
}
const definition = (id, folder) => `${folder}/Runtime/com.tencent.puerts.${id}.asmdef`;
const both = (folder, options = {}) => ({
  ...puerts("core", `${folder}core`, options),
  ...puerts("v8", `${folder}v8`, options),
});
const listed = (spec) => ({ [MANIFEST]: manifestOf({ [CORE]: spec("core"), [V8]: spec("v8") }) });

async function troubles(project, checks, machine = {}) {
  const findings = await diagnose(project.root, { platform: "win32", ...machine });
  for (const check of checks.slice(0, 1)) expect(findings.map((each) => each.check)).toContain(check);
  return findings
    .filter(({ check, status }) => checks.includes(check) && status !== "ok")
    .map(({ status, text, remedy }) => `${status}: ${text} ${remedy}`);
}
const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

describe("PuerTS", () => {
  const CHECKS = ["puerts", "backend", "native", "generated"];
  const check = (files, machine = {}) => troubles(unityProject({ ...GENERATED, ...files }), CHECKS, machine);

  test.each([
    ["embedded", both("Packages/")],
    ["with QuickJS", { ...puerts("core", "Packages/core"), ...puerts("quickjs", "Packages/quickjs") }],
    ["in a local folder", { ...both("第三方 libs/"), ...listed((id) => `file:../第三方 libs/${id}`) }],
    [
      "in the cache, beside an earlier version",
      {
        ...both("Library/PackageCache/com.tencent.puerts.", { version: "3.0.2" }),
        ...puerts("core", `Library/PackageCache/${CORE}@2.2.2`, { version: "2.2.2" }),
        ...listed(() => "3.0.2"),
      },
    ],
    [
      "in the cache, as a backend's dependency",
      {
        ...both("Library/PackageCache/com.tencent.puerts."),
        [MANIFEST]: manifestOf({ [V8]: "3.0.2" }),
        "Packages/packages-lock.json": manifestOf({ [CORE]: { version: "3.0.2", depth: 1 } }),
      },
    ],
    [
      "under Assets, with symbols",
      { ...both("Assets/Puerts/"), "Assets/csc.rsp": "-define:PUERFSM_PUERTS;PUERFSM_V8" },
    ],
  ])("is found %s", async (_, files) => {
    expect(await check(files)).toEqual([]);
  });

  async function withTarballs(files) {
    const project = unityProject({ ...GENERATED, ...files, ...listed((id) => `file:${id}.tgz`) });
    for (const id of ["core", "v8"]) {
      await create({ cwd: project.path(id), file: project.path(`Packages/${id}.tgz`), gzip: true }, [
        "package",
      ]);
    }
    return project;
  }

  test("as it is released is ignored in a tarball, and in the cache", async () => {
    const ignored = matching(
      /^error: Unity ignores .*core .*\.meta.*CS0246.*--puerts/,
      /^error: Unity ignores .*v8/,
    );
    const released = (folder) =>
      Object.assign(
        {},
        ...["core", "v8"].map((id) => ({ ...puerts(id, folder(id)), [definition(id, folder(id))]: "" })),
      );
    expect(await troubles(await withTarballs(released((id) => `${id}/package`)), CHECKS)).toEqual(ignored);
    const cached = released((id) => `Library/PackageCache/com.tencent.puerts.${id}@3.0.2`);
    expect(await check({ ...cached, ...listed(() => "3.0.2") })).toEqual(ignored);
    expect(await check(released((id) => `Packages/${id}`))).toEqual([]);
  });

  test("is read from tarballs that have .meta files", async () => {
    const project = await withTarballs({
      ...puerts("core", "core/package"),
      ...puerts("v8", "v8/package", { suffix: ".meta" }),
      [`${definition("core", "core/package")}.meta`]: "",
      [`${definition("v8", "v8/package")}.meta`]: "",
    });
    expect(await troubles(project, CHECKS)).toEqual(matching(/^error: .*v8 lacks .*PapiV8\.dll/));
    project.write("Packages/v8.tgz", "half a download");
    expect(await troubles(project, CHECKS)).toEqual(matching(/^error: .*v8\.tgz, but no such package/));
  });

  test.each([
    [
      "missing",
      {},
      [/^error: PuerTS is not installed\. Download PuerTS_Core_3\.0\.2\.tar\.gz and PuerTS_V8/],
    ],
    ["where Unity does not look", both("Assets/Puerts~/"), [/not installed/]],
    ["left in the cache", both("Library/PackageCache/com.tencent.puerts."), [/not installed/]],
    ["without a backend", puerts("core", "Packages/core"), [/^error: .*no backend.*PuerTS_V8/]],
    [
      "with only WebGL",
      {
        ...puerts("core", "Packages/core"),
        "Packages/webgl/package.json": packageJson("com.tencent.puerts.webgl", "3.0.2"),
      },
      [/^error: .*no backend that runs NPCs in the editor/],
    ],
    [
      "version 2",
      puerts("core", "Packages/upm", { version: "2.2.2" }),
      [/^error: .*2\.2\.2.*Remove Packages\/upm/],
    ],
    [
      "of two releases",
      { ...both("Packages/"), ...puerts("v8", "Packages/v8", { version: "3.1.0" }) },
      [/^warning: .*same release/],
    ],
    [
      "from git",
      both("Packages/", { suffix: ".meta" }),
      [/^error: .*PuertsCore\.dll/, /^error: .*PapiV8\.dll/],
    ],
    ["under Assets", both("Assets/"), [/^error: .*add PUERFSM_PUERTS/, /^error: .*add PUERFSM_V8/]],
    ["not yet fetched", listed(() => "3.0.2"), [/^warning: .*core yet/, /^warning: .*v8 yet/]],
    [
      "listed as .tar.gz",
      listed((id) => `file:${id}.tar.gz`),
      [/^error: .*core\.tar\.gz.*--puerts/, /^error: .*v8\.tar\.gz.*--puerts/],
    ],
    [
      "listed by git URL",
      listed((id) => `https://github.com/Tencent/puerts.git?path=unity/upms/${id}`),
      [/^error: .*core comes from PuerTS's git/, /^error: .*v8 comes from PuerTS's git/],
    ],
    [
      "listed as version 2",
      listed(() => "2.2.2"),
      [/^error: .*2\.2\.2.*Remove its line/, /^error: .*2\.2\.2/],
    ],
  ])("has a remedy when it is %s", async (_, files, expected) => {
    expect(await check(files)).toEqual(matching(...expected));
  });

  test("at an absolute path is a warning, for the team's sake", async () => {
    const project = unityProject({ ...GENERATED, ...both("Downloads/") });
    project.write(MANIFEST, listed((id) => `file:${project.path(`Downloads/${id}`)}`)[MANIFEST]);
    expect(await troubles(project, CHECKS)).toEqual(matching(/^warning: .*absolute/, /^warning: .*absolute/));
  });

  test.each([
    ["darwin", "macOS/PuertsCore.bundle/Contents/Info.plist", /macOS\/PapiV8\.bundle/],
    ["linux", "x86_64/libPuertsCore.so", /x86_64\/libPapiV8\.so/],
  ])("needs the libraries of %s there", async (platform, library, missing) => {
    const files = { ...both("Packages/"), [`Packages/core/Plugins/${library}`]: "" };
    expect(await check(files, { platform })).toEqual(matching(missing));
  });

  describe("has a library that the system would not load", () => {
    const DLL = "Packages/core/Plugins/x86_64/PuertsCore.dll";
    const others = (file) => ({
      ...both("Packages/"),
      [`Packages/core/Plugins/${file("PuertsCore")}`]: "",
      [`Packages/v8/Plugins/${file("PapiV8")}`]: "",
    });

    test("on Windows without all of the Visual C++ runtime", async () => {
      const imports = "MZ\0KERNEL32.dll\0MSVCP140.dll\0VCRUNTIME140.dll\0VCRUNTIME140_1.dll\0";
      const project = unityProject({ ...GENERATED, ...both("Packages/"), [DLL]: imports });
      const found = () => troubles(project, CHECKS, { systemFolder: project.path("System32") });
      expect(await found()).toEqual(matching(/^error: .*Visual C\+\+.*lacks msvcp140\.dll and .*vc_redist/));
      // The runtime of 2015 has only these two.
      project.write("System32/msvcp140.dll", "");
      project.write("System32/vcruntime140.dll", "");
      expect(await found()).toEqual(matching(/lacks vcruntime140_1\.dll\. /));
      project.write("Packages/core/Plugins/x86_64/vcruntime140_1.dll", "");
      expect(await found()).toEqual([]);
    });

    test("on macOS in quarantine", async () => {
      const run = (tool, _, folder) =>
        `${folder}/a.bundle: com.apple.${tool === "xattr" && /v8.Plugins/.test(folder) ? "quarantine" : "provenance"}\n`;
      expect(
        await check(
          others((name) => `macOS/${name}.bundle`),
          { platform: "darwin", run },
        ),
      ).toEqual(
        matching(
          /^error: .*PapiV8\.bundle.* quarantine.*: xattr -r -d com\.apple\.quarantine '.*my game.*macOS'$/,
        ),
      );
    });

    test.each([
      ["\tlibc++.so.1 => not found\n", /needs libc\+\+\.so\.1, which .*apt install/],
      [
        "a.so: /lib/libc.so.6: version `GLIBC_2.34' not found (required by a.so)\n",
        /needs GLIBC_2\.34, which/,
      ],
    ])("on Linux when ldd says %s", async (report, expected) => {
      const run = (_, file) => (file.includes("PapiV8") ? `\tlibPuertsCore.so => not found\n${report}` : "");
      const files = others((name) => `x86_64/lib${name}.so`);
      expect(await check(files, { platform: "linux", run })).toEqual(matching(expected));
    });

    test("in a clone without Git LFS", async () => {
      const pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n";
      expect(await check({ ...both("Packages/"), [DLL]: pointer })).toEqual(
        matching(/^error: .*git lfs pull/),
      );
    });
  });

  test("without its generated code is a warning, since play mode works", async () => {
    expect(await troubles(unityProject(both("Packages/")), CHECKS)).toEqual(
      matching(/^warning: .*Generate il2cpp/),
    );
  });
});

test("an old Node and an old Unity are errors", async () => {
  const project = unityProject({ [VERSION_FILE]: versionText("2020.3.48f1") });
  expect(await troubles(project, ["node", "unity"], { node: "20.9.0" })).toEqual(
    matching(/^error: Node 20\.9\.0 .*20\.19/, /^error: Unity 2020\.3\.48f1 .*2021\.3/),
  );
});

test.each([
  ["0", [/^warning: Run In Background is off.*Resolution and Presentation/]],
  ["1", []],
])("Run In Background at %s is found", async (value, expected) => {
  const settings = `%YAML 1.1\r\nPlayerSettings:\r\n  visibleInBackground: 1\r\n  runInBackground: ${value}\r\n`;
  const project = unityProject({ "ProjectSettings/ProjectSettings.asset": settings });
  expect(await troubles(project, ["background"])).toEqual(matching(...expected));
});

test("a project that cannot be read is a finding", async () => {
  expect(await troubles(unityProject({ [MANIFEST]: "{" }), ["unity"])).toEqual(
    matching(/manifest\.json:1:2: .*JSON/),
  );
});

describe("our own parts", () => {
  const check = (project) => troubles(project, ["workspace", "package", "bundle"]);
  const configOf = (project) => loadProject(project.path("Npcs/esbuild.config.mjs"));

  async function built() {
    const project = unityProject({
      "Packages/com.puerfsm.unity/package.json": packageJson("com.puerfsm.unity", "0.1.0"),
      "Npcs/package.json": manifestOf({ puerfsm: "file:vendor/puerfsm.tgz" }),
      "Npcs/node_modules/puerfsm/package.json": packageJson("puerfsm", "0.1.0"),
      "Npcs/esbuild.config.mjs": `export default { entry: "index.ts", outfile: "../${OUTFILE}" };`,
      "Npcs/index.ts": npcSource(),
    });
    await buildRelease(await configOf(project), { typecheck: false });
    return project;
  }

  test("are missing before init", async () => {
    expect(await check(unityProject())).toEqual(matching(/workspace.*init/, /unity is not installed.*init/));
  });

  test("are in order after a build, also once git has touched the files", async () => {
    const project = await built();
    project.write(OUTFILE, project.bundle().replaceAll("\n", "\r\n"));
    project.write("Npcs/index.ts", npcSource().replaceAll("\n", "\r\n"));
    expect(await check(project)).toEqual([]);
  });

  test("need the physics module of each type's space, and no other", async () => {
    const project = await built();
    const modules = () => troubles(project, ["modules"]);
    expect(await modules()).toEqual([]);
    project.write(MANIFEST, manifestOf({ "com.unity.modules.physics2d": "1.0.0" }));
    expect(await modules()).toEqual(matching(/^warning: \w+ lives in 3D.*modules\.physics\).*Built-in/));
    project.write(OUTFILE, project.bundle().replace('"space":"3d"', '"space":"topDown"'));
    expect(await modules()).toEqual([]);
    project.write(MANIFEST, manifestOf({}));
    expect(await modules()).toEqual(matching(/lives in 2D.*Physics 2D/));
  });

  test("under Assets need the modules that a package would bring", async () => {
    const dependencies = { "com.unity.modules.ai": "1.0.0", "com.unity.modules.animation": "1.0.0" };
    const project = unityProject({
      "Assets/PuerFsm/package.json": JSON.stringify({ name: "com.puerfsm.unity", dependencies }),
    });
    expect(await troubles(project, ["modules"])).toEqual(
      matching(/^error: .*without com\.unity\.modules\.animation/),
    );
  });

  test("are in order with the watcher's bundle", async () => {
    const project = await built();
    const watcher = new Watcher(await configOf(project), { typecheck: false });
    await new Promise((done) => watcher.once("built", done));
    await watcher.close();
    expect(await diagnose(project.path("Npcs"))).toContainEqual({
      check: "bundle",
      status: "ok",
      text: `${OUTFILE} is up to date (dev)`,
    });
  });

  test.each([
    ["Npcs/index.ts", npcSource({ name: "Troll" }), /is stale.*npm run build/],
    ["Npcs/index.ts", "export {", /do not build\.\n.*index\.ts:1/],
    [OUTFILE, undefined, /no bundle at.*npm run build/],
    ["Assets/Samples/Ready/Resources/puerfsm-bundle.txt", "", /Delete Assets\/Samples\/Ready/],
    ["Npcs/node_modules", undefined, /not installed in Npcs.*npm install/],
    [
      "Npcs/node_modules/puerfsm/package.json",
      packageJson("puerfsm", "0.2.0"),
      /is 0\.1\.0, but .* 0\.2\.0.*init/,
    ],
    ["Assets/PuerFsm/package.json", packageJson("com.puerfsm.unity", "0.1.0"), /Delete Assets\/PuerFsm/],
  ])("have a remedy after a change to %s (%#)", async (path, text, expected) => {
    const project = await built();
    if (text === undefined) rmSync(project.path(path), { recursive: true });
    else project.write(path, text);
    expect(await check(project)).toEqual(matching(expected));
  });
});
