// The puerfsm command, from source, for the C# tests to start.
import { importTool } from "../../scripts/source.mjs";

await importTool("cli.ts", process.argv[2] === "playtest" ? "playtest/worker.ts" : undefined);
