import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { FileWriter } from "../../runtime/recording/file-writer.js";
import { type HistoryHolder, Recorder } from "../../runtime/recording/recorder.js";
import type { Segment } from "../../runtime/recording/ring.js";
import type { Runtime } from "../../runtime/runtime.js";
import type { MakePlugin } from "../host/host.js";
import { MAX_RECORDING_BYTES, RecordingError } from "./file.js";

const CHUNK_BYTES = 1 << 14;

/** Writes a whole run to a file as it happens. Until `close`, the file reads as one that was cut short. */
export class RecordingStream implements HistoryHolder {
  __puerfsmHistory: HistoryHolder["__puerfsmHistory"];
  readonly plugin: MakePlugin = (runtime) => new StreamingRecorder(runtime, this);
  private readonly writer = new FileWriter();
  private readonly begun = new WeakSet<Segment>();
  private readonly file: number;
  private written = 0;
  private open = true;

  constructor(path: string) {
    try {
      mkdirSync(dirname(path), { recursive: true });
      this.file = openSync(path, "w");
    } catch (error) {
      const remedy = "Name a file, in a folder that you may write to.";
      throw new RecordingError(
        `The recording cannot be written to "${path}" (${Object(error).code}). ${remedy}`,
      );
    }
  }

  /** Empties the pages of the running code's recorder. */
  drain(): void {
    for (const segment of this.__puerfsmHistory?.segments ?? []) {
      if (!this.begun.has(segment)) this.writer.segment(segment.start);
      this.begun.add(segment);
      for (const page of segment.pages) {
        if (this.open) this.writer.page(page);
        page.used = 0;
      }
      for (const page of segment.pages.splice(0, segment.pages.length - 1))
        segment.bytes -= page.words.byteLength;
    }
    if (this.open && this.writer.length >= CHUNK_BYTES) this.flush();
  }

  close(): void {
    if (!this.open) return;
    this.writer.end();
    this.flush();
    this.stop();
  }

  private flush(): void {
    try {
      this.written += this.writer.length;
      if (this.written > MAX_RECORDING_BYTES) {
        const limit = MAX_RECORDING_BYTES / 2 ** 20;
        throw new RecordingError(`The recording has reached its limit of ${limit} MB. Record a shorter run.`);
      }
      writeFileSync(this.file, this.writer.take());
    } catch (error) {
      this.stop();
      throw error;
    }
  }

  private stop(): void {
    this.open = false;
    closeSync(this.file);
  }
}

class StreamingRecorder extends Recorder {
  constructor(
    runtime: Runtime,
    private readonly stream: RecordingStream,
  ) {
    super(runtime, {}, stream);
  }

  override onReply(reply: ArrayBuffer): void {
    super.onReply(reply);
    this.finishWriting();
    this.stream.drain();
  }

  /** There is nothing to save, because the stream has emptied the ring. */
  protected override save(): void {}
}
