import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { blocksOf, root } from "../docs/pages.js";
import { skirmish } from "./skirmish.js";
import { BODIES } from "./support.js";

/** `npm run test:search` plays many more. */
const RUNS = import.meta.env.MODE === "search" ? 60 : 3;

const file = join(root, "out/test/readme-orc.ts");
mkdirSync(join(file, ".."), { recursive: true });
writeFileSync(file, blocksOf("README.md", "ts")[0].code);
const { orc } = await import(file);

describe.each(BODIES)(
  "the README's orcs, with the body %s, in random levels among moving players",
  (body) => {
    it("are not stuck, do not flip between states, and strike only what is in front and in the open", {
      timeout: 20_000 * RUNS,
    }, async () => {
      const faults = [];
      let blows = 0;
      for (let run = 0; run < RUNS; run++) {
        const seed = 1000 * BODIES.indexOf(body) + run;
        const result = await skirmish(orc, seed, body);
        faults.push(...result.faults.map((fault) => `Seed ${seed}: ${fault}`));
        blows += result.blows;
      }
      expect(faults).toEqual([]);
      expect(blows).toBeGreaterThan(5 * RUNS);
    });
  },
);
