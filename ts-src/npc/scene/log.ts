import { LogLevel } from "../../wire/codes.js";
import { writeLog } from "../../wire/records.g.js";
import type { WireWriter } from "../../wire/writer.js";
import type { Entity } from "./entity.js";

/** Beyond this many kinds of message the counts start again, so that they cannot grow for ever. */
const MAX_KINDS = 1000;

interface Problem {
  readonly level: LogLevel;
  first: Entity;
  who: string;
  message: string;
  count: number;
  /** The count at which it is next logged. */
  nextReportAt: number;
}

/** Writes to the game's console. One problem in many NPCs is one message, repeated at each tenfold count. */
export class Log {
  private readonly problems = new Map<string, Problem>();
  private readonly toReport = new Set<Problem>();

  constructor(private readonly out: WireWriter) {}

  /** `message` follows the entity's name. Problems of one NPC type with the same `kind` are counted as one. */
  warn(about: Entity, message: string, kind = message): void {
    this.count(LogLevel.Warning, about, message, kind);
  }

  error(about: Entity, message: string, kind = message): void {
    this.count(LogLevel.Error, about, message, kind);
  }

  write(level: LogLevel, message: string, about?: Entity): void {
    writeLog(this.out, about?.handle ?? 0, level, message);
  }

  /** Call at the end of each frame. */
  flush(): void {
    if (this.toReport.size === 0) return;
    for (const problem of this.toReport) {
      const others = problem.count > 1 ? ` (and ${problem.count - 1} more)` : "";
      this.write(problem.level, problem.who + others + problem.message, problem.first);
      problem.nextReportAt = problem.count * 10;
    }
    this.toReport.clear();
    if (this.problems.size > MAX_KINDS) this.problems.clear();
  }

  private count(level: LogLevel, about: Entity, message: string, kind: string): void {
    const type = about.npc ? `${about.npc.type.name} ` : "";
    const key = `${level}${type}${kind}`;
    const problem = this.problems.get(key) ?? {
      level,
      first: about,
      who: "",
      message,
      count: 0,
      nextReportAt: 1,
    };
    this.problems.set(key, problem);
    if (++problem.count < problem.nextReportAt || this.toReport.has(problem)) return;
    problem.first = about;
    problem.who = type + about;
    problem.message = message;
    this.toReport.add(problem);
  }
}
