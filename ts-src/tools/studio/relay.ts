import { randomUUID } from "node:crypto";
import type { WebSocket } from "ws";
import type { Breakpoint, ToScript } from "../../runtime/studio/messages.js";
import { describeProblem, type Problem } from "../problem.js";
import { type Control, type FromPage, isMessage, type Status } from "./protocol.js";

/** A page with this many unsent bytes is sent no samples. */
const SKIP_SAMPLES_BYTES = 256 * 1024;
/** A page with this many unsent bytes is disconnected. It connects again by itself. */
const DISCONNECT_BYTES = 64 * 1024 * 1024;
const MAX_BREAKPOINTS = 100;
const MAX_PROBLEMS = 50;

/** Unity, a scenario or a recording. */
export interface Source {
  handleMessage(message: ToScript | Control): void;
  /** The messages for a page that has just connected. */
  backlog?(): readonly string[];
}

/** Joins one source to any number of pages. It never waits for a page. */
export class Relay {
  source: Source | undefined;
  private level: string | undefined;
  /** Each page, and the NPC that it has selected. */
  private readonly pages = new Map<WebSocket, number | undefined>();

  constructor(public status: Status) {}

  /** What the scripts should be sending. */
  get watchRequest(): ToScript {
    if (this.pages.size === 0) return { is: "unwatch" };
    const selected = [...this.pages.values()].filter((id) => id !== undefined);
    return { is: "watch", selected, breakpoints: this.status.breakpoints };
  }

  join(page: WebSocket): void {
    this.pages.set(page, undefined);
    page.on("message", (data) => this.receive(page, readFromPage(String(data))));
    page.on("close", () => {
      this.pages.delete(page);
      this.source?.handleMessage(this.watchRequest);
    });
    page.send(JSON.stringify(this.status));
    if (this.level) page.send(this.level);
    for (const text of this.source?.backlog?.() ?? []) page.send(text);
    this.source?.handleMessage(this.watchRequest);
    this.source?.handleMessage({ is: "refresh" });
  }

  /** With `whole`, a sample is sent also to a page that is behind. */
  publish(text: string, { whole = false } = {}): void {
    if (isMessage(text, "level")) this.level = text;
    for (const page of this.pages.keys()) {
      if (page.bufferedAmount > DISCONNECT_BYTES) page.terminate();
      else if (whole || page.bufferedAmount < SKIP_SAMPLES_BYTES || !isMessage(text, "sample"))
        page.send(text);
    }
  }

  update(changes: Partial<Status>): void {
    this.status = { ...this.status, ...changes };
    this.publish(JSON.stringify(this.status));
  }

  /** Has the pages start their history again. */
  begin(changes: Partial<Status>): void {
    this.level = undefined;
    this.update({ ...changes, run: randomUUID() });
  }

  notify(text: string): void {
    this.publish(JSON.stringify({ is: "notice", text }));
  }

  report(list: "errors" | "warnings", problems: readonly Problem[]): void {
    this.update({ [list]: problems.slice(0, MAX_PROBLEMS).map((problem) => describeProblem(problem)) });
  }

  private receive(page: WebSocket, message: FromPage | undefined): void {
    if (!message) page.close(1008, "That is not a message of the studio.");
    else if (message.is === "select" || message.is === "breakpoints") {
      if (message.is === "select") this.pages.set(page, message.id);
      else this.update({ breakpoints: message.breakpoints.slice(0, MAX_BREAKPOINTS) });
      this.source?.handleMessage(this.watchRequest);
    } else this.source?.handleMessage(message);
  }
}

const isText = (value: unknown) => typeof value === "string";
const isPlace = (value: unknown) => typeof value === "number" && Math.abs(value) < 1e6;
const isBreakpoint = ({ type, state, npc = "" }: Breakpoint) => [type, state, npc].every(isText);

/** A message with just the fields that it should have, or nothing. */
function readFromPage(json: string): FromPage | undefined {
  try {
    const { is, id, name, text, x, z, breakpoints } = JSON.parse(json);
    if (is === "pause" || is === "play" || is === "step" || is === "restart") return { is };
    if (is === "move" && isText(name) && isPlace(x) && isPlace(z)) return { is, name, x, z };
    if (is === "breakpoints" && breakpoints.every(isBreakpoint)) return { is, breakpoints };
    if (!Number.isInteger(id)) return undefined;
    if (is === "select") return { is, id };
    return (is === "send" || is === "param") && isText(name) && isText(text)
      ? { is, id, name, text }
      : undefined;
  } catch {
    return undefined;
  }
}
