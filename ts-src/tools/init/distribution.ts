import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { create } from "tar";
import { ProblemError } from "../problem.js";
import { JsonFile } from "./json-file.js";

/** Every file in a folder, by its path from there, with slashes. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== ".DS_Store")
    .flatMap((entry) =>
      entry.isDirectory()
        ? filesIn(join(folder, entry.name)).map((path) => `${entry.name}/${path}`)
        : entry.name,
    )
    .sort();
}

/** A hash that ignores line ends, since git may change them. */
export function fingerprint(content: Buffer | string): string {
  const text = Buffer.from(content).toString("latin1").replaceAll("\r\n", "\n");
  return createHash("sha256").update(text, "latin1").digest("hex").slice(0, 12);
}

/** The copy of puerfsm that is running, and that `init` puts into a project. */
export class Distribution {
  readonly json: JsonFile;
  readonly version: string;

  constructor(private readonly root: string) {
    this.json = new JsonFile(join(root, "package.json"));
    this.version = this.json.get("version") as string;
  }

  read(folder: string): Map<string, Buffer> {
    const from = join(this.root, folder);
    return new Map(filesIn(from).map((path) => [path, readFileSync(join(from, path))]));
  }

  /** Itself, as a tarball for npm. The name changes with the contents, or npm would keep its cached copy. */
  pack(): { name: string; bytes: () => Buffer } {
    const paths = this.paths();
    const fingerprints = paths.map((path) => `${path} ${fingerprint(readFileSync(join(this.root, path)))}`);
    const options = {
      cwd: this.root,
      prefix: "package",
      gzip: true,
      portable: true,
      mtime: new Date(2000, 0),
    };
    // pnpm makes files of equal contents hard links to each other, and npm does not unpack a link.
    const filter = (_: string, stat: object): boolean => Boolean(Object.assign(stat, { nlink: 1 }));
    return {
      name: `puerfsm-${this.version}-${fingerprint(fingerprints.join("\n"))}.tgz`,
      bytes: () => create({ ...options, filter, sync: true }, paths).read() as Buffer,
    };
  }

  private paths(): string[] {
    const folders = this.json.get("files") as string[];
    const missing = folders.find((folder) => !existsSync(join(this.root, folder)));
    if (missing !== undefined) {
      const text = `This copy of puerfsm has no ${missing}. Run "npm run build" in it, or install it again.`;
      throw new ProblemError({ file: this.root, text });
    }
    return [
      ...readdirSync(this.root).filter((name) => /^(package\.json|README.*|LICENSE)$/.test(name)),
      ...folders.flatMap((folder) => filesIn(join(this.root, folder)).map((path) => `${folder}/${path}`)),
    ].sort();
  }
}
