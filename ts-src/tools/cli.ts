#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { causeOf, placeOfThrown } from "./build/diagnose.js";
import { packageRoot } from "./build/library.js";
import { addBuild } from "./commands/build.js";
import { addDev } from "./commands/dev.js";
import { addDoctor } from "./commands/doctor.js";
import { addGraph } from "./commands/graph.js";
import { addInit } from "./commands/init.js";
import { addPlaytest } from "./commands/playtest.js";
import { addReplay } from "./commands/replay.js";
import { addSim } from "./commands/sim.js";
import { addVerify } from "./commands/verify.js";
import { problemsOf } from "./problem.js";
import { printProblems } from "./terminal.js";

const { version, description } = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8"));
const program = new Command("puerfsm").description(description).version(version);
// A command imports what it needs when it runs, so that each starts quickly.
for (const add of [
  addInit,
  addDev,
  addBuild,
  addSim,
  addPlaytest,
  addReplay,
  addGraph,
  addDoctor,
  addVerify,
]) {
  add(program);
}

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

// Users' scripts run in this process. A promise that one of them leaves to fail must not end the command.
process.on("unhandledRejection", (reason, promise) => {
  // A bundle that is being checked runs in another context, with its own `Promise`.
  if (!(promise instanceof Promise)) {
    printProblems("warning", [{ text: `A promise failed while the bundle loaded. ${causeOf(reason)}` }]);
    return;
  }
  const text = `A promise failed, and nothing waited for it. ${causeOf(reason)}`;
  printProblems("error", [{ ...placeOfThrown(reason), text }]);
  process.exitCode = 1;
});

try {
  await program.parseAsync();
} catch (error) {
  printProblems("error", problemsOf(error));
  process.exitCode = 1;
}
