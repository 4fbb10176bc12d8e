// The command line, as the Unity editor starts it (Editor/Tools/ToolRun.cs). A pipe would not survive a domain reload,
// so the output goes to a file that the editor has made. The command ends when that file or the editor is gone.

import { appendFileSync, constants, existsSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { isProcessAlive } from "./process-alive.js";

const POLL_MILLISECONDS = 100;
const CLOSING_MILLISECONDS = 2000;

const { PUERFSM_LOG: log = "", PUERFSM_EDITOR: editor, PATH } = process.env;
// A user's plugin may start `node` by name, and Unity's PATH often lacks it.
process.env.PATH = [dirname(process.execPath), PATH].filter(Boolean).join(delimiter);

/** Each write is one message, so that an error of several lines stays together. */
function write(text: string | Uint8Array, ...rest: unknown[]): boolean {
  try {
    const message = `${Buffer.from(text).toString().replaceAll("\0", "")}\0`;
    appendFileSync(log, message, { flag: (constants.O_WRONLY | constants.O_APPEND) as never });
  } catch {
    // The editor has stopped listening.
  }
  const done = rest.at(-1);
  if (typeof done === "function") process.nextTick(done);
  return true;
}

for (const stream of [process.stdout, process.stderr]) Object.assign(stream, { write, isTTY: false });

process.on("uncaughtException", (error) => {
  write(`error: ${error?.stack ?? error}`);
  process.exit(1);
});

const poll = setInterval(() => {
  if (existsSync(log) && isProcessAlive(Number(editor))) return;
  clearInterval(poll);
  // Windows has no signal that would let `dev` tidy up.
  process.emit("SIGTERM", "SIGTERM");
  setTimeout(() => process.exit(1), CLOSING_MILLISECONDS).unref();
}, POLL_MILLISECONDS).unref();

await import("./cli.js");
