// Searches an example, and reports hours of game time per minute on one core.
import { playtest } from "puerfsm/testing";
import brawl from "../../ts-src/examples/brawler.scenario.js";
import stealth from "../../ts-src/examples/stealth-guard.scenario.js";
import { serve, settings } from "./serve.js";

const scenario = settings.scenario === brawl.name ? brawl : stealth;
let seed = 0;

await serve(1, async () => {
  const began = performance.now();
  const { gameSeconds, findings } = await playtest(scenario, { runs: 12, seed: ++seed });
  if (findings.length > 0) throw new Error(`${findings[0].message}, so shrinking took part of the time.`);
  return { hours: gameSeconds / 3600 / ((performance.now() - began) / 60_000) };
});
