import { writeEntered, writeExited } from "../../wire/records.g.js";
import type { WireWriter } from "../../wire/writer.js";

/** Tells the game which of an NPC's states are active. */
export class StateAnnouncer {
  /** The active states, in the order of entry. */
  readonly active: string[] = [];
  /** How many times a state has been entered. */
  entries = 0;
  private silent = false;

  constructor(
    private readonly out: WireWriter,
    private readonly handle: number,
  ) {}

  entered(name: string): void {
    this.active.push(name);
    this.entries++;
    if (!this.silent) writeEntered(this.out, this.handle, name);
  }

  exited(name: string): void {
    const { active } = this;
    // Not splice, which makes a list of what it removes.
    for (let i = active.lastIndexOf(name) + 1; i > 0 && i < active.length; i++) active[i - 1] = active[i];
    active.pop();
    if (!this.silent) writeExited(this.out, this.handle, name);
  }

  /** Runs a restore, and then tells the game only how the active states differ from those that it knew. */
  announceDifference(known: readonly string[], restore: () => void): void {
    const { out, handle } = this;
    this.silent = true;
    restore();
    this.silent = false;
    const { active } = this;
    for (let i = known.length - 1; i >= 0; i--)
      if (!active.includes(known[i])) writeExited(out, handle, known[i]);
    for (let i = 0; i < active.length; i++)
      if (!known.includes(active[i])) writeEntered(out, handle, active[i]);
  }
}
