import { writeEntered, writeExited } from "../../wire/records.g.js";
import type { WireWriter } from "../../wire/writer.js";

/** Tells the game which of an NPC's states are active. */
export class StateAnnouncer {
  /** The active states, in the order of entry. */
  active: string[] = [];
  private silent = false;

  constructor(
    private readonly out: WireWriter,
    private readonly handle: number,
  ) {}

  entered(name: string): void {
    // Not push, after which V8 keeps room for 17 in each NPC.
    this.active = this.active.concat(name);
    if (!this.silent) writeEntered(this.out, this.handle, name);
  }

  exited(name: string): void {
    const { active } = this;
    if (active.at(-1) === name) active.pop();
    else active.splice(active.lastIndexOf(name), 1);
    if (!this.silent) writeExited(this.out, this.handle, name);
  }

  /** Runs a restore, and then tells the game only how the active states differ from those that it knew. */
  announceDifference(known: readonly string[], restore: () => void): void {
    const { out, handle } = this;
    this.silent = true;
    restore();
    this.silent = false;
    for (const name of [...known].reverse()) if (!this.active.includes(name)) writeExited(out, handle, name);
    for (const name of this.active) if (!known.includes(name)) writeEntered(out, handle, name);
  }
}
