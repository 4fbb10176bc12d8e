import { hostClockOf } from "../../npc/scene/host-clock.js";
import type { WireReader } from "../../wire/reader.js";
import { Input, readStep, readStudio, writeStudio } from "../../wire/records.g.js";
import type { Plugin } from "../plugin.js";
import { advance, type Clock, secondsOn } from "../recording/clock.js";
import type { Runtime } from "../runtime.js";
import { paramSetOf, queueEdit } from "./edits.js";
import {
  type FromScript,
  type MapObject,
  type MovingSolid,
  type PathCorners,
  readToScript,
  type ToScript,
} from "./messages.js";
import { Reporter } from "./reporter.js";
import { knownMapObjects } from "./sample.js";

/** Data that a host can supply more exactly than the scripts can. */
export interface HostInfo {
  /** Seconds since the start. */
  time?(): number;
  /** The game clock, in seconds. Scripts know only what it was when they last read it. */
  gameSeconds?(): number;
  figures?(): MapObject[];
  /** In side view, how far the centre of an NPC's body is above its pivot. */
  centreHeight?(id: number): number | undefined;
  moving?(): MovingSolid[] | undefined;
  routes?(ids: readonly number[]): PathCorners[];
  /** Receives the plugin's messages instead of the wire. Studio messages that arrive on the wire are then ignored. */
  sendText?(message: string): void;
}

/** The script's side of the studio. Until it is told to watch, it only keeps time. */
export class StudioPlugin implements Plugin {
  onTrace: Plugin["onTrace"] = undefined;
  private reporter: Reporter | undefined = undefined;
  private readonly clock: Clock = [0, 0, 0];

  constructor(
    private readonly runtime: Runtime,
    private readonly hostInfo: HostInfo = {},
  ) {}

  get poseSpacing(): number | undefined {
    return this.reporter && 0.05;
  }

  onRecord(code: Input, reader: WireReader): void {
    if (code === Input.Step) {
      const { phase, dt } = readStep(reader);
      advance(this.clock, phase, dt);
    } else if (code === Input.Studio && !this.hostInfo.sendText) {
      const message = readToScript(readStudio(reader).message);
      if (message) this.handleMessage(message);
    }
  }

  beforeReply(): void {
    if (this.reporter === undefined) return;
    const time = Math.round((this.hostInfo.time?.() ?? secondsOn(this.clock)) * 1000) / 1000;
    for (const message of this.reporter.report(time)) this.sendText(message);
  }

  handleMessage(message: ToScript): void {
    const { runtime, hostInfo } = this;
    switch (message.is) {
      case "watch":
        if (!this.reporter) {
          const figures = hostInfo.figures ?? ((has2d: boolean) => knownMapObjects(runtime.scene, has2d));
          this.setReporter(new Reporter(runtime, figures, hostInfo.centreHeight));
        }
        this.reporter?.watch(message);
        break;
      case "unwatch":
        this.setReporter(undefined);
        break;
      case "refresh":
        this.reporter?.refresh();
        break;
      case "look":
        this.reporter?.sampleSoon();
        break;
      case "send":
      case "param":
        queueEdit(runtime, message, (npc, result) => {
          this.reporter?.onEdit(npc, result);
          if (message.is === "param" && result.kind === "edit") this.sendText(paramSetOf(npc, message.name));
        });
    }
  }

  private setReporter(reporter: Reporter | undefined): void {
    this.reporter = reporter;
    this.onTrace = reporter?.onTrace.bind(reporter);
    this.runtime.scene.mail.onNoise = reporter?.onNoise.bind(reporter);
    this.runtime.updateTracing();
  }

  private sendText(message: FromScript): void {
    if (message.is === "sample") {
      message.routes = this.hostInfo.routes?.(message.marks.map(([id]) => id));
      message.moving = this.hostInfo.moving?.();
      const { isUsed, seconds } = hostClockOf(this.runtime.scene);
      if (isUsed) message.clock = Math.floor(this.hostInfo.gameSeconds?.() ?? seconds);
    }
    const text = JSON.stringify(message);
    if (this.hostInfo.sendText) this.hostInfo.sendText(text);
    else writeStudio(this.runtime.scene.link.out, text);
  }
}
