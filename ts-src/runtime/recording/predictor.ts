import { LENGTH_SHIFT } from "../../wire/codes.js";

const WORDS = 1 << 20;
const SLOT_WORDS = 16;

/**
 * Predicts each word of a wire buffer from the last record with the same code and first field (usually a handle).
 * It also expects the same record to follow as last time. Any change to this is a new file version.
 */
export class Predictor {
  private readonly table = new Int32Array(WORDS);
  private at = 0;
  private kind = 0;
  private header = 0;
  /** How many fields of the record are to come. */
  private left = 0;
  private placed = true;

  begin(kind: number): void {
    this.kind = kind;
    this.at = kind * SLOT_WORDS;
    this.left = 0;
  }

  /** Takes the next word and returns its difference from the guess, or the reverse when `decoding`. */
  next(input: number, decoding: boolean): number {
    const { table, at } = this;
    const result = (decoding ? input + table[at] : input - table[at]) | 0;
    const word = decoding ? result : input;
    table[at] = word;
    this.at = (at + 1) & (WORDS - 1);
    if (this.left-- <= 0) {
      this.header = word;
      this.left = (word >> LENGTH_SHIFT) - 1;
      this.placed = false;
    } else if (!this.placed) {
      this.placed = true;
      const hash = Math.imul(Math.imul(this.header + (this.kind << 28), 0x85ebca6b) ^ word, 0x9e3779b1);
      this.at = (hash >>> 16) * SLOT_WORDS;
    }
    return result;
  }
}
