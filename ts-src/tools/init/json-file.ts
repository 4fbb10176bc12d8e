import { readFileSync, statSync } from "node:fs";
import { findNodeAtLocation, getNodeValue, type Node, type ParseError, parseTree } from "jsonc-parser";
import { ProblemError } from "../problem.js";

const MAX_BYTES = 1024 * 1024;

/** A user's settings file as text. A BOM is kept, so that writing the text back gives the same bytes. */
export function readSettings(file: string): string {
  if (statSync(file).size > MAX_BYTES) {
    throw new ProblemError({ file, text: "It is over 1 MB, so it cannot be a settings file. Restore it." });
  }
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new ProblemError({ file, text: "It is not UTF-8 text. Save it as UTF-8." });
  }
}

type Path = readonly string[];

/** A JSON file, maybe with comments, that can be edited without touching any other byte of it. */
export class JsonFile {
  private root: Node;

  constructor(
    readonly file: string,
    public text = readSettings(file),
  ) {
    this.root = this.parse();
  }

  get(...path: Path): unknown {
    const node = this.find(path);
    return node && getNodeValue(node);
  }

  /** The members of an object that are strings. */
  strings(...path: Path): Map<string, string> {
    const members = Object.entries(Object(this.get(...path)));
    return new Map(members.filter((member): member is [string, string] => typeof member[1] === "string"));
  }

  /** Replaces a value, or adds it in its parent, which is made if it is missing. */
  set(path: Path, value: unknown): void {
    const old = this.find(path);
    const [parentPath, key] = [path.slice(0, -1), path[path.length - 1]];
    const parent = this.find(parentPath);
    if (old) this.splice(old.offset, old.length, JSON.stringify(value));
    else if (parent) this.insert(this.expect(parent, "object", parentPath), value, key);
    else this.set(parentPath, { [key]: value });
  }

  /** Adds an item to a list, which is made if it is missing. */
  push(path: Path, value: unknown): void {
    const list = this.find(path);
    if (list) this.insert(this.expect(list, "array", path), value);
    else this.set(path, [value]);
  }

  // jsonc-parser's own `modify` formats the neighbouring lines afresh.
  private insert(parent: Node, value: unknown, key?: string): void {
    const members = parent.children ?? [];
    const last = members.at(-1);
    const eol = /\r\n?|\n/.exec(this.text)?.[0] ?? "\n";
    const step = /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? "  ";
    const outer = this.indentAt(parent.offset);
    const onOneLine = last && !/[\r\n]/.test(this.text.slice(parent.offset, last.offset));
    const lineStart = onOneLine ? " " : eol + (last ? this.indentAt(last.offset) : outer + step);
    const json = onOneLine ? JSON.stringify(value) : JSON.stringify(value, null, step);
    const member = `${key === undefined ? "" : `${JSON.stringify(key)}: `}${json.replaceAll("\n", lineStart)}`;
    // Unity and npm keep keys in order, and would move one that is not.
    const next = members.find((each) => key !== undefined && each.children?.[0].value > key);
    if (next) this.splice(next.offset, 0, `${member},${lineStart}`);
    else if (last) this.splice(last.offset + last.length, 0, `,${lineStart}${member}`);
    else this.splice(parent.offset + 1, 0, lineStart + member + (parent.length === 2 ? eol + outer : ""));
  }

  private indentAt(offset: number): string {
    const line = this.linesBefore(offset).at(-1) as string;
    return line.slice(0, line.search(/[^ \t]|$/));
  }

  private linesBefore(offset: number): string[] {
    return this.text.slice(0, offset).split(/\r\n?|\n/);
  }

  private splice(offset: number, length: number, text: string): void {
    this.text = this.text.slice(0, offset) + text + this.text.slice(offset + length);
    this.root = this.parse();
  }

  private find(path: Path): Node | undefined {
    return findNodeAtLocation(this.root, [...path]);
  }

  private expect(node: Node, type: "object" | "array", path: Path): Node {
    if (node.type === type) return node;
    const name = path.length > 0 ? `"${path.join(".")}"` : "It";
    throw this.mistake(
      node.offset,
      `${name} must be ${type === "object" ? "an object, { … }" : "a list, [ … ]"}.`,
    );
  }

  private parse(): Node {
    const errors: ParseError[] = [];
    const root = parseTree(this.text.replace(/^\uFEFF/, " "), errors, { allowTrailingComma: true });
    if (root && errors.length === 0) return this.expect(root, "object", []);
    throw this.mistake(errors[0]?.offset ?? 0, "This is not valid JSON. Fix it, and try again.");
  }

  private mistake(offset: number, text: string): ProblemError {
    const lines = this.linesBefore(offset);
    const column = lines[lines.length - 1].length + 1;
    return new ProblemError({ file: this.file, line: lines.length, column, text });
  }
}
