import type { Clock } from "./clock.js";
import type { BufferKind } from "./format.js";

/** Holds buffers one after another: each is its `BufferKind`, then its words, of which the first is their count. */
export interface Page {
  readonly words: Int32Array;
  used: number;
}

/** A part of the recording from which a replay can start. It begins with a keyframe, or with a runtime's `Hello`. */
export interface Segment {
  readonly start: Clock;
  readonly pages: Page[];
  /** The size of its pages. */
  bytes: number;
}

const PAGE_WORDS = 1 << 16;
/** Lengths are rounded up to this for copying, so that few views of a buffer are ever made. */
const VIEW_WORDS = 64;
/** It has no room, so what is added after it goes on a new page. */
const GAP: Page = { words: new Int32Array(0), used: 0 };

/** The recent segments. Pages are reused, so that a full ring allocates nothing. */
export class Ring {
  segments: Segment[] = [];
  /** False while a reload may still be undone. The old runtime would then need its pages unchanged. */
  ownsPages = true;
  private readonly spare: Page[] = [];
  private readonly buffers: (ArrayBuffer | undefined)[] = [];
  private readonly wholes: Int32Array[] = [];
  private readonly views: Map<number, Int32Array>[] = [];

  constructor(private readonly limit: number) {}

  get bytes(): number {
    let bytes = 0;
    for (let i = 0; i < this.segments.length; i++) bytes += this.segments[i].bytes;
    return bytes;
  }

  begin(clock: Clock): void {
    this.segments.push({ start: [...clock], pages: [], bytes: 0 });
  }

  /** Puts an earlier runtime's segments first. Their last page is cut to size, or quick reloads would fill the ring. */
  inherit(segments: readonly Segment[]): void {
    const last = segments.at(-1);
    const page = last?.pages.at(-1);
    if (last && page && page.used < page.words.length / 2) {
      last.pages.splice(-1, 1, { words: page.words.slice(0, page.used), used: page.used });
      last.bytes -= 4 * (page.words.length - page.used);
    }
    this.segments.unshift(...segments);
    this.ownsPages = false;
  }

  dropOldest(): void {
    const oldest = this.segments.shift();
    if (oldest && this.ownsPages) this.spare.push(...oldest.pages);
  }

  /** Makes the newest segment a part of the one before, or drops it if it is the only one. */
  undoBegin(): void {
    const newest = this.segments.pop();
    const before = this.segments.at(-1);
    if (!newest || !before) return;
    before.pages.push(...newest.pages.filter((page) => page !== GAP));
    before.bytes += newest.bytes;
  }

  /** Keeps a place in the newest segment for a buffer that is not ready. Call `fillGap` or `undoBegin` before the next `begin`. */
  leaveGap(): void {
    this.segments.at(-1)?.pages.push(GAP);
  }

  fillGap(kind: BufferKind, buffer: ArrayBuffer): void {
    const pages = this.segments.at(-1)?.pages ?? [];
    const later = pages.splice(pages.indexOf(GAP)).slice(1);
    this.add(kind, buffer);
    pages.push(...later);
  }

  /** Copies a wire buffer to the newest segment, if there is one. `length` serves one that is unfinished. */
  add(kind: BufferKind, buffer: ArrayBuffer, length?: number): void {
    if (this.segments.length === 0) return;
    const whole = this.open(kind, buffer);
    const count = Math.max(1, Math.min(length ?? whole[0], whole.length));
    const copied = Math.min(Math.ceil(count / VIEW_WORDS) * VIEW_WORDS, whole.length);
    const page = this.pageFor(1 + copied);
    const { words, used } = page;
    let view = copied === whole.length ? whole : this.views[kind].get(copied);
    if (view === undefined) {
      view = whole.subarray(0, copied);
      this.views[kind].set(copied, view);
    }
    words.set(view, used + 1);
    words[used] = kind;
    words[used + 1] = count;
    page.used = used + 1 + count;
  }

  private open(kind: BufferKind, buffer: ArrayBuffer): Int32Array {
    if (buffer !== this.buffers[kind]) {
      this.buffers[kind] = buffer;
      this.wholes[kind] = new Int32Array(buffer);
      this.views[kind] ??= new Map();
      this.views[kind].clear();
    }
    return this.wholes[kind];
  }

  /** If no spare page is large enough, one is freed, since a new page is about to be allocated. */
  private takeSpare(words: number): Page | undefined {
    const { spare } = this;
    let at = spare.length - 1;
    while (at >= 0 && spare[at].words.length < words) at--;
    const page = at >= 0 ? spare[at] : undefined;
    if (page !== undefined) spare[at] = spare[spare.length - 1];
    spare.pop();
    return page;
  }

  private makeRoom(words: number): void {
    while (this.segments.length > 1 && this.bytes + 4 * words > this.limit) this.dropOldest();
  }

  private pageFor(words: number): Page {
    const segment = this.segments[this.segments.length - 1];
    const { pages } = segment;
    const last = pages.length > 0 ? pages[pages.length - 1] : undefined;
    if (last !== undefined && last.used + words <= last.words.length) return last;
    // Room for several buffers of this size, or what is left over at the end of each page would add up.
    const size = Math.max(words, Math.min(Math.max(PAGE_WORDS, 8 * words), this.limit >> 7));
    // Twice: first to free a page, and then because a spare one may be larger than was asked for.
    this.makeRoom(size);
    const page = this.takeSpare(words) ?? { words: new Int32Array(size), used: 0 };
    this.makeRoom(page.words.length);
    page.used = 0;
    pages.push(page);
    segment.bytes += page.words.byteLength;
    return page;
  }
}
