import type { Runtime } from "../../../runtime/runtime.js";
import { type HostInfo, StudioPlugin } from "../../../runtime/studio/plugin.js";
import type { Scenario, ScenarioRun } from "../../../testing/scenario.js";
import { writePage } from "../html.js";
import { firstStatus, isMessage, type Status } from "../protocol.js";
import { hostInfoOf, levelMessage } from "./world-info.js";

/** Samples are dropped to stay within this many characters. If the changes alone exceed it, the capture ends there. */
const MAX_CHARACTERS = 20_000_000;
const SAMPLE_SECONDS = 0.1;

/** A whole run as the studio's messages, to be shown afterwards. */
export class RunCapture {
  private kept: string[] = [];
  private samples = { seen: 0, stride: 1, characters: 0 };
  private changeCharacters = 0;
  private ended = false;

  constructor(private readonly limit = MAX_CHARACTERS) {}

  get messages(): string[] {
    const text = "The run was too long to keep whole, so it ends early.";
    return this.changeCharacters > this.limit
      ? [...this.kept, JSON.stringify({ is: "notice", text })]
      : this.kept;
  }

  /** A plugin that writes to this capture. */
  plugin(runtime: Runtime, hostInfo: HostInfo = {}): StudioPlugin {
    const plugin = new StudioPlugin(runtime, { ...hostInfo, sendText: (text) => this.add(text) });
    plugin.handleMessage({ is: "watch", selected: [], breakpoints: [], every: SAMPLE_SECONDS });
    return plugin;
  }

  /** The same scenario, but running it fills this capture. */
  capturing(scenario: Scenario): Scenario {
    return {
      ...scenario,
      setup: (world) => {
        world.host.use((runtime) => this.plugin(runtime, hostInfoOf(world)));
        return scenario.setup(world);
      },
    };
  }

  /** The run that filled this capture, as one HTML file. */
  toPage({ name, level }: Pick<ScenarioRun, "name" | "level">, opensAt?: Status["opensAt"]): Promise<string> {
    const status = JSON.stringify({ ...firstStatus("run", name), run: "saved", opensAt });
    return writePage(name, [status, levelMessage(level), ...this.messages]);
  }

  /** Stops capturing. Otherwise disposing of the world would remove every NPC from the last moment. */
  end(): void {
    this.ended = true;
  }

  add(text: string): void {
    const { samples } = this;
    if (this.ended || this.changeCharacters > this.limit) return;
    if (!isMessage(text, "sample")) this.changeCharacters += text.length;
    else if (samples.seen++ % samples.stride === 0) samples.characters += text.length;
    else return;
    this.kept.push(text);
    if (samples.characters <= this.limit) return;
    let count = 0;
    this.kept = this.kept.filter((each) => !isMessage(each, "sample") || count++ % 2 === 0);
    samples.stride *= 2;
    samples.characters /= 2;
  }
}
