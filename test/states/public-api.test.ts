import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";

const root = fileURLToPath(new URL("../..", import.meta.url));

// The published declarations leave out every internal member. They come from `npm run build`.
it("the ready-made states compile as a user's code would, against the published declarations", () => {
  const source = join(root, "ts-src", "states");
  const copy = join(root, "out", "test", "states-as-a-user");
  rmSync(copy, { recursive: true, force: true });
  mkdirSync(copy, { recursive: true });
  for (const file of readdirSync(source)) {
    const text = readFileSync(join(source, file), "utf8");
    expect(text, file).not.toMatch(/as unknown as|as never|@internal/);
    writeFileSync(join(copy, file), text.replaceAll(/"\.\.\/\w+\/index\.js"/g, '"../../../dist/index.js"'));
  }
  const compilerOptions = { strict: true, noEmit: true, target: "ES2022", module: "NodeNext", types: [] };
  writeFileSync(join(copy, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const tsc = [join(root, "node_modules/typescript/bin/tsc"), "-p", copy];
  const { stdout, stderr, status } = spawnSync(process.execPath, tsc, { encoding: "utf8" });
  expect({ output: stdout + stderr, status }).toEqual({ output: "", status: 0 });
});
