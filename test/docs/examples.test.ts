// Compiles and runs the TypeScript in the manual. A block that begins with a comment like `// orc.ts` is that file,
// for the page's other blocks. A fragment, which has no import, is the body of a test that imports from given.ts.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineScenario, matchers, mockActor, mockNpc, runScenario } from "puerfsm/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { NpcType } from "../../ts-src/npc/definition/define.js";
import { sceneFiles } from "../../ts-src/testing/scene/file.js";
import * as given from "./given.js";
import { blocksOf, pages, root, textOf } from "./pages.js";

expect.extend(matchers);

const out = join(root, "out/docs");
const GIVEN = '"../../../test/docs/given.js"';

function asTest(fragment, place) {
  const declared = [...fragment.matchAll(/^(?:const|class) (\w+)/gm)].map((match) => match[1]);
  const used = (name) => !declared.includes(name) && new RegExp(`\\b${name}\\b`).test(fragment);
  const names = [
    ...Object.keys(given).filter(used),
    ...["Guard", "Npc"].filter(used).map((name) => `type ${name}`),
  ];
  return `import { test } from "vitest"; import { ${names} } from ${GIVEN};
test("the fragment at ${place} runs", async () => {\n${fragment}});\n`;
}

rmSync(out, { recursive: true, force: true });
// The manual's levels are the exporter's samples.
mkdirSync(join(out, "scenes"), { recursive: true });
writeFileSync(join(out, "package.json"), '{ "type": "module" }');
copyFileSync(join(root, "test/testing/scene/samples/v1.scene.json"), join(out, "scenes/Level.scene.json"));
copyFileSync(
  join(root, "test/testing/scene/samples/v1-top-down.scene.json"),
  join(out, "scenes/Dungeon.scene.json"),
);
sceneFiles.scenarioFolder = out;
// The tutorial's files change from step to step, so it has a test of its own.
const examples = pages
  .filter((page) => page !== "docs/tutorial.md")
  .flatMap((page) => {
    const folder = join(out, page.replaceAll("/", "-"));
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "guard.ts"), `export { guard } from ${GIVEN};`);
    return blocksOf(page, "ts").map(({ line, code }) => {
      const file = join(folder, /^\/\/ ([\w.-]+\.ts)\n/.exec(code)?.[1] ?? `line-${line}.ts`);
      writeFileSync(file, /^import /m.test(code) ? code : asTest(code, `${page}:${line}`));
      return { name: `${page}:${line}`, file };
    });
  });

test("the examples compile", () => {
  writeFileSync(
    join(out, "tsconfig.json"),
    JSON.stringify({ extends: "../../tsconfig.json", include: ["."] }),
  );
  const tsc = [join(root, "node_modules/typescript/bin/tsc"), "-p", out];
  const { stdout, status } = spawnSync(process.execPath, tsc, { encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});

test("the first NPC is the one that init writes", () => {
  const shown = blocksOf("docs/getting-started.md", "ts").map(({ code }) => code);
  expect(shown).toContain(textOf("templates/workspace/src/pacer.ts"));
});

test("the two READMEs show the same NPC", () => {
  expect(blocksOf("README.zh-CN.md", "ts")[0].code).toBe(blocksOf("README.md", "ts")[0].code);
});

// The recordings that docs/replay.md opens.
beforeAll(async () => {
  const playtest = defineScenario({
    name: "Playtest",
    seconds: 90,
    setup(world) {
      world.addFloor();
      const player = world.addActor({ tag: "Player", position: [40, 0] });
      world.spawn(given.guard, { name: "Gate guard", params: { player } });
      world.at(80, () => (player.position = [0, 10]));
      world.at(85, () => player.disable());
    },
  });
  process.chdir(out);
  mkdirSync("recordings");
  for (const name of ["playtest", "stuck"])
    await runScenario(playtest, { record: `recordings/${name}.pfrec` });
});
afterAll(() => {
  process.chdir(root);
  given.world.dispose();
});

// Importing a block runs it, and declares its tests.
for (const { name, file } of examples) {
  const exported = await import(file);
  if (exported.default?.setup) {
    test(`the scenario at ${name} runs without a warning`, async () => {
      expect((await runScenario(exported.default)).logs).toEqual([]);
    });
  }
  // A recipe's NPC needs its level, which the recipe's own test builds.
  if (name.startsWith("docs/recipes/")) continue;
  for (const type of Object.values(exported).filter((value) => value instanceof NpcType)) {
    test(`${type.name} at ${name} runs without a warning`, () => {
      const player = mockActor({ tag: "Player", position: [0, 5] });
      const wanted = type.manifest.params.filter(
        (param) => param.kind === "entity" && (param.required || param.name === "player"),
      );
      const npc = mockNpc(type, { params: Object.fromEntries(wanted.map((param) => [param.name, player])) });
      npc.sees(player);
      npc.run(10);
      expect(npc.logs).toEqual([]);
    });
  }
}
