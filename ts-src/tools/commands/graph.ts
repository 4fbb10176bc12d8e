import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { didYouMean } from "../../machine/suggest.js";
import type { NpcType } from "../../npc/definition/define.js";
import { writeAtomically } from "../build/write.js";
import { ProblemError, shortPath } from "../problem.js";

interface GraphOptions {
  readonly format?: "mermaid" | "svg";
  readonly type?: string;
  readonly out?: string;
  readonly config?: string;
}

export function addGraph(program: Command): void {
  program
    .command("graph")
    .description("draw an NPC type's machine")
    .argument("<npc-file>", "a file that exports NPC types")
    .addOption(
      new Option("--format <format>", "by default svg for an .svg file, else mermaid").choices([
        "mermaid",
        "svg",
      ]),
    )
    .option("--type <name>", "which NPC type, if the file exports several")
    .option("-o, --out <file>", "write it there, rather than print it")
    .option("-c, --config <file>", "a config whose esbuild options the file needs")
    .action(graph);
}

async function graph(path: string, { format, type: name, out, config }: GraphOptions): Promise<void> {
  const file = resolve(path);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new ProblemError({ file, text: "There is no such file. Name one that exports an NPC type." });
  }
  const { npcTypesIn } = await import("../../runtime/install.js");
  const { loadProject } = await import("../build/config.js");
  const { fromThrown } = await import("../build/diagnose.js");
  const { importFile } = await import("../sim/load.js");
  const { toMermaid } = await import("../studio/chart/mermaid.js");
  // What the file logs must not end up inside the diagram.
  globalThis.console = new console.Console(process.stderr);
  const { exports } = await importFile(file, config === undefined ? undefined : await loadProject(config));
  const draw = async () => {
    const type = choose(npcTypesIn(exports), name);
    const machine = type.createMachine().describe();
    const svg = format === undefined ? /\.svg$/i.test(out ?? "") : format === "svg";
    return svg ? (await import("../studio/chart/svg.js")).toSvg(type.name, machine) : toMermaid(machine);
  };
  const text = await draw().catch((error) => Promise.reject(fromThrown(error, file)));
  if (out !== undefined) await writeAtomically(resolve(out), text);
  process.stdout.write(out === undefined ? text : `Wrote ${shortPath(resolve(out))}\n`);
}

function choose(types: readonly NpcType[], name: string | undefined): NpcType {
  const names = types.map((type) => type.name);
  const type = name === undefined && types.length === 1 ? types[0] : types[names.indexOf(name ?? "")];
  if (type) return type;
  if (name === undefined) throw new Error(`It exports ${names.join(", ")}. Choose one with --type.`);
  throw new Error(`It exports no NPC type "${name}".${didYouMean(name, names)}`);
}
