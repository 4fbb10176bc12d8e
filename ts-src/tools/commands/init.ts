import type { Command } from "commander";
import { ProblemError, shortPath } from "../problem.js";
import { paint, printable, printProblems } from "../terminal.js";

interface InitOptions {
  readonly workspace?: string;
  readonly install: boolean;
  readonly build: boolean;
}

export function addInit(program: Command): void {
  program
    .command("init")
    .description("add puerfsm to a Unity project, or upgrade it there")
    .argument("<unity-project>", "the folder that holds Assets, Packages and ProjectSettings")
    .option("--workspace <name>", "the folder for your TypeScript, beside Assets; by default, Npcs")
    .option("--no-install", "only write the files: do not run npm, or build")
    .option("--no-build", "do not build the bundle")
    .action(init);
}

async function init(folder: string, { workspace: name, install, build }: InitOptions): Promise<void> {
  const { addToProject, installWorkspace, runInWorkspace } = await import("../init/init.js");
  const { Packages } = await import("../init/packages.js");
  const { checkPuerts } = await import("../doctor/puerts.js");
  const { project, workspace, notes, warnings } = await addToProject(folder, { workspace: name });
  for (const note of notes.length > 0 ? notes : ["The project's files are up to date."])
    console.log(printable(note));
  printProblems("warning", warnings);
  if (install) installWorkspace(workspace);
  if (install && build && !runInWorkspace(workspace, "build")) {
    const text = 'The build failed. Fix what it reports, and run "npm run build" here.';
    throw new ProblemError({ file: workspace, text });
  }

  const place = printable(shortPath(workspace));
  const skipped = [...(install ? [] : ['"npm install"']), ...(install && build ? [] : ['"npm run build"'])];
  const puerts = checkPuerts(project, new Packages(project)).find(({ status }) => status === "error");
  const steps = [
    puerts && `${puerts.text} ${puerts.remedy}`,
    skipped.length > 0 && `In ${place}, run ${skipped.join(" and ")}.`,
    "In Unity, add the component PuerFsm > NPC to a capsule, choose its NPC type (the first is Pacer), and press Play.",
    `In ${place}, run "npm run dev", and edit the NPC while the game plays. "npm test" tests it, and "npm run doctor" checks the set-up.`,
  ].filter((step) => typeof step === "string");
  console.log(`\n${paint("bold", "Next")}`);
  for (const [index, step] of steps.entries()) console.log(`  ${index + 1}. ${step}`);
}
