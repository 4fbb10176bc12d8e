import { LENGTH_SHIFT, LogLevel, WIRE_VERSION } from "../../wire/codes.js";
import { WireReader } from "../../wire/reader.js";
import { Command, Input, readStep, writeRecording } from "../../wire/records.g.js";
import type { WireWriter } from "../../wire/writer.js";
import { describeFault } from "../fault.js";
import type { Plugin } from "../plugin.js";
import type { Runtime } from "../runtime.js";
import type { SaveData } from "../save/format.js";
import { peekReloadSave } from "../save/reload-save.js";
import { advance, type Clock, secondsOn } from "./clock.js";
import { FileWriter } from "./file-writer.js";
import { BufferKind, RECORDING_VERSION } from "./format.js";
import { canTakeKeyframe, KeyframeWriter, takeKeyframe } from "./keyframe.js";
import { withSaveText } from "./reload-frame.js";
import { Ring, type Segment } from "./ring.js";
import type { Spread } from "./save-text.js";

/** How much the flight recorder keeps. Whichever limit is met first applies. */
export interface RecorderOptions {
  /** Game time. A recording holds at least this much, and up to half as much again. Default 60. */
  readonly seconds?: number;
  /** Memory. A recording holds from half of this to all, before it is packed. Default 96. */
  readonly megabytes?: number;
}

/** What a recorder passes on at a reload. It is plain data, which keeps none of the old bundle alive. */
export interface RecorderHistory {
  readonly version: string;
  readonly clock: Clock;
  readonly segments: Segment[];
}

/** Where the recorder of the running code leaves its history. */
export interface HistoryHolder {
  __puerfsmHistory?: RecorderHistory;
}

const MEGABYTE = 1 << 20;
const MIN_BYTES_PER_NPC = 800;
/** What one `Recording` record can carry. */
const MAX_FILE_BYTES = 32 * MEGABYTE - 64;
/** Bodies in constant motion pack to under two thirds, so that one segment always fits in a file. */
const MAX_SEGMENT_BYTES = 48 * MEGABYTE;

/** Keeps the recent frames, queries and replies, and hands them to the host as a file. */
export class Recorder implements Plugin {
  /** So that a replay can show where waiting NPCs were. */
  readonly poseSpacing = 0.5;
  readonly ring: Ring;
  private readonly clock: Clock = [0, 0, 0];
  private readonly history: RecorderHistory;
  private readonly seconds: number;
  private readonly bytes: number;
  private readonly codes = new WireReader(() => undefined);
  private readonly keyframeWriter = new KeyframeWriter();
  /** The buffer for which the ring has a gap. Each frame writes a part of it. */
  private unfinished: { readonly kind: BufferKind; readonly work: Spread<ArrayBuffer> } | undefined =
    undefined;
  private frames = 0;
  private ticked = false;
  private asked = false;
  private faultSaved = false;
  private warned = false;
  /** After a keyframe has failed, the time at which to try again. */
  private retryAt = 0;

  constructor(
    private readonly runtime: Runtime,
    { seconds = 60, megabytes = 96 }: RecorderOptions,
    private readonly historyHolder: HistoryHolder,
  ) {
    this.seconds = seconds;
    this.bytes = megabytes * MEGABYTE;
    this.ring = new Ring(this.bytes);
    const version = `${RECORDING_VERSION}.${WIRE_VERSION}`;
    this.history = { version, clock: this.clock, segments: this.ring.segments };
  }

  onFrame(frame: ArrayBuffer): void {
    const { ring, clock } = this;
    const { segments } = ring;
    this.ticked = false;
    if (this.runtime.scene.entities.frame === 1) ring.begin(clock);
    else if (this.keyframeIsDue()) this.keyframe();
    else if (this.unfinished) this.writeMore();
    while (segments.length > 1 && secondsOn(clock) - secondsOn(segments[1].start) >= this.seconds) {
      ring.dropOldest();
    }
    // Only when keyframes fail, or two do not fit.
    while (ring.bytes > this.bytes) ring.dropOldest();
    const reloadSave = this.frames === 1 ? peekReloadSave() : undefined;
    if (reloadSave) this.addReloadFrame(frame, reloadSave);
    else ring.add(BufferKind.Frame, frame);
  }

  onRecord(code: Input, reader: WireReader): void {
    if (code === Input.Record) this.asked = true;
    if (code !== Input.Step) return;
    const { phase, dt } = readStep(reader);
    advance(this.clock, phase, dt);
    this.ticked = true;
    this.ring.ownsPages = true;
  }

  onQuery(request: ArrayBuffer, answer: ArrayBuffer): void {
    this.ring.add(BufferKind.Query, request);
    this.ring.add(BufferKind.Answer, answer);
  }

  beforeReply(): void {
    const { link, faults } = this.runtime.scene;
    const { out } = link;
    if (this.ticked) this.ring.add(BufferKind.Tick, out.ints.buffer, out.finished);
    else this.ring.add(BufferKind.Reply, ...withoutSave(out));
    // The next bundle's recorder is about to take over the ring.
    if (!this.ticked && peekReloadSave()) this.finishWriting();
    // A fault while reloading has the reload refused, which changes nothing.
    const faulted = faults > 0 && !this.faultSaved && (this.ticked || this.frames >= 2);
    if (faulted) this.faultSaved = true;
    if (faulted || this.asked) this.save();
    this.asked = false;
  }

  /** A reload is `Hello` and then `Restore`. Until that has worked, the shared history stays the old code's. */
  onReply(reply: ArrayBuffer): void {
    if (++this.frames === 1 && !this.ticked) return;
    if (this.frames === 2 && !this.ticked) {
      if (this.holds(reply, Command.Refused)) return;
      if (this.holds(reply, Command.Restored)) this.inherit(this.historyHolder.__puerfsmHistory);
    }
    this.historyHolder.__puerfsmHistory = this.history;
  }

  private holds(reply: ArrayBuffer, wanted: Command): boolean {
    const codes = this.codes.open(reply);
    for (let code = codes.next(); code; code = codes.next()) if (code === wanted) return true;
    return false;
  }

  private inherit(history: RecorderHistory | undefined): void {
    const { ring, clock } = this;
    if (history?.version !== this.history.version || !this.runtime.scene.resynced) return;
    Object.assign(clock, history.clock);
    for (const { start } of ring.segments) Object.assign(start, clock);
    ring.inherit(history.segments);
  }

  private keyframeIsDue(): boolean {
    const { segments } = this.ring;
    if (secondsOn(this.clock) < this.retryAt) return false;
    if (segments.length === 0) return true;
    const { start, bytes } = segments[segments.length - 1];
    if (start[0] === this.clock[0]) return false;
    const full = bytes >= Math.min(this.bytes / 2, MAX_SEGMENT_BYTES);
    return full || secondsOn(this.clock) - secondsOn(start) >= this.seconds / 2;
  }

  private keyframe(): void {
    this.finishWriting();
    if (!canTakeKeyframe(this.runtime)) return;
    try {
      const work = this.takeKeyframeThatFits();
      const first = work.next();
      this.ring.begin(this.clock);
      this.addOrLeaveGap(BufferKind.Keyframe, work, first);
    } catch (error) {
      this.noteFailedKeyframe(error);
    }
  }

  private *takeKeyframeThatFits(): Spread<ArrayBuffer> {
    // Checked first too, so that a huge scene does not stall for a keyframe that cannot be kept.
    this.checkRoom(this.runtime.scene.npcs.size * MIN_BYTES_PER_NPC);
    const keyframe = yield* takeKeyframe(this.runtime, this.keyframeWriter);
    this.checkRoom(4 * new Int32Array(keyframe)[0]);
    return keyframe;
  }

  private noteFailedKeyframe(error: unknown): void {
    this.retryAt = secondsOn(this.clock) + this.seconds / 2;
    if (!this.warned) this.warn(`cannot take a snapshot. ${describeFault(error).cause}`);
    this.warned = true;
  }

  private addReloadFrame(frame: ArrayBuffer, save: SaveData): void {
    this.finishWriting();
    this.keyframeWriter.reset();
    const work = withSaveText(frame, save, this.keyframeWriter);
    this.addOrLeaveGap(BufferKind.Frame, work, work.next());
  }

  private addOrLeaveGap(
    kind: BufferKind,
    work: Spread<ArrayBuffer>,
    first: IteratorResult<void, ArrayBuffer>,
  ): void {
    if (first.done) this.ring.add(kind, first.value);
    else {
      this.ring.leaveGap();
      this.unfinished = { kind, work };
    }
  }

  private writeMore(): void {
    if (!this.unfinished) return;
    const { kind, work } = this.unfinished;
    try {
      const { done, value } = work.next();
      if (!done) return;
      this.ring.fillGap(kind, value);
    } catch (error) {
      this.ring.undoBegin();
      this.noteFailedKeyframe(error);
    }
    this.unfinished = undefined;
  }

  /** Call before anything reads the ring. */
  protected finishWriting(): void {
    while (this.unfinished) this.writeMore();
  }

  private checkRoom(keyframeBytes: number): void {
    if (keyframeBytes > this.bytes / 4)
      throw new Error("Raise recorderLimits.megabytes in esbuild.config.mjs.");
  }

  /** Sends as many of the newest segments as fit. */
  protected save(): void {
    this.finishWriting();
    const { segments } = this.ring;
    for (let first = 0; first < segments.length; first++) {
      const file = pack(segments.slice(first));
      if (!file) continue;
      writeRecording(this.runtime.scene.link.out, this.asked, file);
      return;
    }
    this.warn("has nothing that it can save, since it has no recent snapshot.");
  }

  private warn(problem: string): void {
    this.runtime.scene.log.write(LogLevel.Warning, `The flight recorder ${problem}`);
  }
}

/** A replay takes no saves, and a reload's text would be kept twice: as `Saved`, and again as `Restore`. */
function withoutSave({ ints, finished }: WireWriter): [buffer: ArrayBuffer, length: number] {
  for (let at = 1; at < finished; at += ints[at] >> LENGTH_SHIFT) {
    if ((ints[at] & ((1 << LENGTH_SHIFT) - 1)) !== Command.Saved) continue;
    const rest = ints.subarray(at + (ints[at] >> LENGTH_SHIFT), finished);
    const kept = new Int32Array(at + rest.length);
    kept.set(ints.subarray(0, at));
    kept.set(rest, at);
    return [kept.buffer, kept.length];
  }
  return [ints.buffer, finished];
}

function pack(segments: readonly Segment[]): Uint8Array | undefined {
  const writer = new FileWriter();
  for (const { start, pages } of segments) {
    writer.segment(start);
    for (const page of pages) {
      writer.page(page);
      if (writer.length > MAX_FILE_BYTES) return undefined;
    }
  }
  writer.end();
  return writer.take();
}
