import { readdirSync, readFileSync } from "node:fs";

export const PACKAGE = "Assets/Plugins/PuerFsm";

/** What the Unity package holds that has its source elsewhere, by path. An install by git URL gets only its folder. */
export async function copiedFiles(buildBundle) {
  const classic = `${PACKAGE}/Samples~/ClassicNpcs`;
  const flat = `${PACKAGE}/Samples~/Npcs2D`;
  const copies = [
    ["LICENSE", `${PACKAGE}/LICENSE.md`],
    ...readdirSync("Assets/Scripts").map((name) => [`Assets/Scripts/${name}`, `${classic}/${name}`]),
    ...["guard.ts", "enemy.ts", "merchant.ts"].map((name) => [
      `ts-src/examples/${name}`,
      `${classic}/TypeScript/${name}`,
    ]),
    ...readdirSync("Assets/Scripts2D").map((name) => [`Assets/Scripts2D/${name}`, `${flat}/${name}`]),
    ...["top-down.ts", "platformer.ts"].map((name) => [
      `ts-src/examples/${name}`,
      `${flat}/TypeScript/${name}`,
    ]),
  ];
  const bundle = await buildBundle({ entry: "ts-src/examples/index.ts", mode: "release" });
  return new Map([
    ...copies.map(([from, to]) => [to, readFileSync(from, "utf8")]),
    [`${PACKAGE}/Samples~/ReadyBundle/Resources/puerfsm-bundle.txt`, bundle],
  ]);
}
