import { createHash } from "node:crypto";
import { existsSync, readFileSync, unwatchFile, watchFile } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import type { Plugin } from "esbuild";
import { isProcessAlive } from "../process-alive.js";
import { CONFIG_FILE, type Project, unityRootAbove } from "./config.js";
import { isUsersFile } from "./library.js";
import { writeAtomically } from "./write.js";

/** Editor/PlayerBuild/ReleaseRecord.cs reads it. */
const RECORD_FILE = "puerfsm-release.txt";
const RECORD_HEADER =
  "# The release bundle, then its sources. Commit this, so that Unity can check the bundle without Node.";
const SETTINGS = [CONFIG_FILE, "package.json", "tsconfig.json"];

/** Holds the editor's process id while it builds a player. Editor/PlayerBuild/BuildMarker.cs writes it. */
const BUILD_MARKER = join("Temp", "puerfsm-building");
const POLL_MILLISECONDS = 250;

/** Hashes of a release bundle and its sources, so that a machine without Node can detect a stale bundle. */
export class ReleaseRecord {
  private readonly sources = new Map<string, string>();

  constructor(private readonly project: Project) {}

  /** Sees files that a source map leaves out, such as one that only exports. */
  readonly plugin: Plugin = {
    name: "puerfsm-record",
    setup: (build) => {
      build.onLoad({ filter: /^/, namespace: "file" }, ({ path }) => {
        if (isUsersFile(path)) this.add(path);
        return undefined;
      });
    },
  };

  /** Writes nothing for a bundle outside a Unity project. */
  async write(bundle: string): Promise<void> {
    const { root, outfile } = this.project;
    if (unityRootAbove(dirname(outfile)) === undefined) return;
    for (const name of SETTINGS) this.add(join(root, name));
    const named = (file: string): string => relative(root, file).replaceAll(sep, "/");
    const sources = new Map([...this.sources].map(([file, hash]) => [named(file), hash]));
    const lines = [...sources.keys()].sort().map((name) => `${sources.get(name)} ${name}`);
    const first = `${hashOf(Buffer.from(bundle))} ${named(outfile)}`;
    await writeAtomically(join(root, RECORD_FILE), [RECORD_HEADER, first, ...lines, ""].join("\n"));
  }

  private add(file: string): void {
    if (existsSync(file)) this.sources.set(file, hashOf(readFileSync(file)));
  }
}

/** Tells a watcher to leave the release bundle alone while Unity builds a player from it. */
export class PlayerBuild {
  private readonly marker: string | undefined;

  /** `changed` is called after a build has begun or ended. */
  constructor({ outfile }: Project, changed: () => void, closing: AbortSignal) {
    const root = unityRootAbove(dirname(outfile));
    const marker = root && join(root, BUILD_MARKER);
    this.marker = marker;
    if (!marker) return;
    // Polled, since Unity deletes and remakes the whole folder.
    watchFile(marker, { interval: POLL_MILLISECONDS, persistent: false }, changed);
    closing.addEventListener("abort", () => unwatchFile(marker, changed));
  }

  get isRunning(): boolean {
    try {
      return isProcessAlive(Number(this.marker && readFileSync(this.marker, "utf8")));
    } catch {
      return false;
    }
  }
}

/** Without the byte order mark and carriage returns that git or an editor may add. */
function hashOf(bytes: Buffer): string {
  const clean = bytes.toString().replace(/^\uFEFF|\r/g, "");
  return createHash("sha256").update(clean).digest("hex").slice(0, 16);
}
