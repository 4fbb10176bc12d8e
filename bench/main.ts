import { cpus } from "node:os";
import { Command, Option } from "commander";
import { Bench, type Group, type Options } from "./bench.js";
import { capacity } from "./groups/capacity.js";
import { chart } from "./groups/chart.js";
import { guard, routes, usual } from "./groups/guard.js";
import { door, watchers } from "./groups/large-world.js";
import { growth, reload } from "./groups/reload.js";
import { recording, sleep, spawn, stealth } from "./groups/scenes.js";
import { garbage, playtest, size, world } from "./groups/script.js";
import { tree } from "./groups/tree.js";
import { waiting } from "./groups/waiting.js";
import { versionOf } from "./hosts.js";
import { format, type Row } from "./report.js";

/** A new row goes in its group, or in a new one here. */
const groups: Readonly<Record<string, Group>> = {
  capacity,
  guard,
  routes,
  usual,
  spawn,
  sleep,
  stealth,
  waiting,
  recording,
  reload,
  growth,
  garbage,
  chart,
  tree,
  size,
  world,
  playtest,
  watchers,
  door,
};

const options = new Command("npm run bench --")
  .description(
    "Measures puerfsm beside its contenders. It fails if they disagree, not if a target is missed.",
  )
  .addOption(new Option("--only <group...>", "run these groups alone").choices(Object.keys(groups)))
  .addOption(new Option("--runtime <name>", "run the C# host on one runtime").choices(["mono", "dotnet"]))
  .option("--quick", "for tuning: fewer rounds, and Mono alone")
  .option("--json", "print the results as JSON")
  .option("--wall", "use the wall clock, not CPU time")
  .option("--verbose", "print each contender's command; with samples=N added, it runs alone for a profiler")
  .option("--out <folder>", "where to build (default: out/bench)")
  .parse()
  .opts<Options>();

const bench = new Bench(options);
const say = (text: string): void => (options.json ? console.error(text) : console.log(text));
const machine = {
  cpu: `${cpus().length} × ${cpus()[0]?.model}`,
  system: `${process.platform} ${process.arch}`,
  node: process.version,
  mono: versionOf("mono")?.match(/version (\S+)/)?.[1],
  dotnetSdk: versionOf("dotnet"),
};
say(
  Object.entries(machine)
    .map(([name, value = "none"]) => `${name} ${value}`)
    .join("; "),
);
say(
  "Medians, with the middle half of the samples in brackets. Times in ns are per NPC or machine, per tick.",
);

const secondsSince = (time: number): number => Math.round((performance.now() - time) / 1000);
const rows: (Row & { group: string })[] = [];
const failures: { group: string; message: string }[] = [];
const began = performance.now();
for (const group of options.only ?? Object.keys(groups)) {
  say(`\n${group}`);
  const groupBegan = performance.now();
  try {
    for await (const row of groups[group](bench)) {
      rows.push({ group, ...row });
      say(format(row));
    }
  } catch (error) {
    failures.push({ group, message: (error as Error).message });
    say(`  FAILED: ${(error as Error).message}`);
  }
  say(`  (${secondsSince(groupBegan)} s)`);
}

const seconds = secondsSince(began);
const verdicts = rows.map((row) => ("skipped" in row ? "skipped" : row.target?.met));
const count = (verdict: boolean | string): number => verdicts.filter((each) => each === verdict).length;
say(
  `\nTargets met: ${count(true)}, missed: ${count(false)}. Rows skipped: ${count("skipped")}. ` +
    `Groups failed: ${failures.length}. ${seconds} s.`,
);
if (options.json) console.log(JSON.stringify({ machine, options, seconds, rows, failures }, undefined, 2));
if (failures.length > 0) process.exitCode = 1;
