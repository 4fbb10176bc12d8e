import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { writeAtomically } from "../build/write.js";
import type { Problem } from "../problem.js";
import { fingerprint } from "./distribution.js";

/**
 * What `init` is going to change. Everything is checked before anything is written, so that an error leaves no
 * partial change.
 */
export class FileChanges {
  /** What to tell the user once it is done. */
  readonly notes: string[] = [];
  readonly warnings: Problem[] = [];
  private readonly writes = new Map<string, string | Buffer>();
  private readonly removals: string[] = [];

  /** False, and nothing to do, if the file is like that already. */
  write(file: string, content: string | Buffer): boolean {
    if (existsSync(file) && fingerprint(readFileSync(file)) === fingerprint(content)) return false;
    this.writes.set(file, content);
    return true;
  }

  remove(file: string): void {
    this.removals.push(file);
  }

  /** Writes in the order in which it was asked to. */
  async apply(): Promise<void> {
    // First, because where case is ignored a renamed file may be both removed and written.
    for (const file of this.removals) {
      rmSync(file, { force: true });
      for (let folder = dirname(file); isEmpty(folder); folder = dirname(folder)) rmdirSync(folder);
    }
    for (const [file, content] of this.writes) await writeAtomically(file, content);
  }
}

function isEmpty(folder: string): boolean {
  return existsSync(folder) && readdirSync(folder).length === 0;
}
