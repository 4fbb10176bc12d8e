import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";

const MAX_FILES_IN_A_CIRCLE = 5;
const root = fileURLToPath(new URL("../../ts-src", import.meta.url));

/** The relative imports in a source text. It is scanned, because a bundler would drop `import type`. */
function importsIn(source: string): string[] {
  return [...source.matchAll(/\b(?:from|import)\s*\(?\s*"(\.\.?\/[^"]+)\.js"/g)].map(([, path]) => path);
}

/** For each file of ts-src, the files that it imports. */
function importGraph(): Map<string, string[]> {
  const files = readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => file.replaceAll(sep, "/"));
  const resolve = (from: string, path: string) =>
    [".ts", ".tsx"].map((end) => posix.join(from, "..", path + end)).filter((file) => files.includes(file));
  return new Map(
    files.map((file) => [
      file,
      importsIn(readFileSync(join(root, file), "utf8")).flatMap((path) => resolve(file, path)),
    ]),
  );
}

/** The strongly connected components with more than one file: groups in which each file leads to every other. */
function circlesIn(graph: Map<string, string[]>): string[][] {
  const reachable = new Map<string, Set<string>>();
  for (const file of graph.keys()) {
    const found = new Set([file]);
    for (const each of found) for (const next of graph.get(each)) found.add(next);
    reachable.set(file, found);
  }
  return [...reachable].flatMap(([file, found]) => {
    const circle = [...found].filter((other) => reachable.get(other).has(file)).sort();
    return circle.length > 1 && circle[0] === file ? [circle] : [];
  });
}

it(`no import circle in ts-src holds more than ${MAX_FILES_IN_A_CIRCLE} files, counting types`, () => {
  const graph = importGraph();
  expect(graph.get("index.ts")).toContain("machine/index.ts");
  const tooLarge = circlesIn(graph).filter((circle) => circle.length > MAX_FILES_IN_A_CIRCLE);
  const advice = "Move shared types to a file of their own, or give a part an interface for what it needs";
  expect(tooLarge, advice).toEqual([]);
});

it("counts every form of import", () => {
  const source = `
    import type { A } from "./a.js";
    import {
      b,
    } from "../b.js";
    export * from "./c.js";
    export type { D } from "./d.js";
    import "./e.js";
    type F = import("./f.js").F;
    import { g } from "a-package/g.js";`;
  expect(importsIn(source)).toEqual(["./a", "../b", "./c", "./d", "./e", "./f"]);
});

it("finds each circle once, without the files that only lead to it or from it", () => {
  const graph = { top: ["b"], a: ["b"], b: ["c"], c: ["a", "x"], x: ["y"], y: ["x", "leaf"], leaf: [] };
  expect(circlesIn(new Map(Object.entries(graph)))).toEqual([
    ["a", "b", "c"],
    ["x", "y"],
  ]);
});
