import type { Actor } from "./actor.js";
import type { CommandOf } from "./commands.js";

/** What the host keeps for one `Scan` sensor from tick to tick. */
export class Scanner {
  readonly is = "Scan";
  /** By handle. */
  readonly tracks = new Map<number, CommandOf<"Track">>();
  /** The candidates that sight has yet to test, nearest last. */
  waiting: Actor[] = [];

  constructor(public settings: CommandOf<"Scan">) {}

  get tags(): readonly string[] {
    return this.settings.tags as string[];
  }

  /** False for a proximity sensor, which finds every candidate. */
  get isSight(): boolean {
    return this.settings.rayBudget > 0;
  }

  track(command: CommandOf<"Track">): void {
    if (command.inSight || command.detected) this.tracks.set(command.entity, command);
    else this.tracks.delete(command.entity);
  }

  /** Whether the actor's tag and team make it a candidate. */
  accepts(actor: Actor): boolean {
    const { tags } = this;
    if (tags.length > 0 && !tags.includes(actor.tag)) return false;
    return !this.settings.teamsOnly || actor.isNpc || Boolean(actor.team);
  }
}
