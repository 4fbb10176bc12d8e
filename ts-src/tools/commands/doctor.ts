import { Console } from "node:console";
import { realpathSync } from "node:fs";
import type { Command } from "commander";
import { packageRoot } from "../build/library.js";
import type { Finding } from "../doctor/finding.js";
import { paint, printable } from "../terminal.js";

const COLOURS = { ok: "green", warning: "yellow", error: "red" } as const;

export function addDoctor(program: Command): void {
  program
    .command("doctor")
    .description("check a Unity project's set-up, and say how to fix it")
    .argument("[unity-project]", "the project, or any folder in it", ".")
    .option("--json", "print the findings as JSON")
    .action(doctor);
}

async function doctor(folder: string, { json }: { json?: boolean }): Promise<void> {
  const { diagnose, puerfsmOf } = await import("../doctor/doctor.js");
  const { runInWorkspace } = await import("../init/init.js");
  // Only the copy that builds the bundle can tell whether it is stale.
  const own = puerfsmOf(folder);
  if (own && own.library !== realpathSync(packageRoot)) {
    process.exitCode = runInWorkspace(own.workspace, "doctor", ...(json ? ["--json"] : [])) ? 0 : 1;
    return;
  }
  // What the config logs must not end up inside the JSON.
  if (json) globalThis.console = new Console(process.stderr);
  const findings = await diagnose(folder);
  const ok = findings.every(({ status }) => status !== "error");
  process.stdout.write(
    `${json ? JSON.stringify({ ok, findings }, null, 2) : findings.map(describe).join("\n")}\n`,
  );
  if (!ok) process.exitCode = 1;
}

function describe({ status, text, remedy }: Finding): string {
  const lines = [...text.split("\n"), ...(remedy ? [remedy] : [])].map(printable);
  return `${paint(COLOURS[status], status.padEnd(8))} ${lines.join(`\n${" ".repeat(9)}`)}`;
}
