import type { NpcType } from "../../../npc/definition/define.js";
import type { ToScript } from "../../../runtime/studio/messages.js";
import { StudioPlugin } from "../../../runtime/studio/plugin.js";
import type { Scenario } from "../../../testing/scenario.js";
import { createWorld, type World } from "../../../testing/world/world.js";
import { fromThrown } from "../../build/diagnose.js";
import { printable, printProblems } from "../../terminal.js";
import { type Control, isMessage } from "../protocol.js";
import type { Relay, Source } from "../relay.js";
import { hostInfoOf, levelMessage, otherActorsOf } from "./world-info.js";

/** A world that cannot keep up runs slowly, rather than starving the sockets. */
const BUDGET_MILLISECONDS = 40;
/** A world without NPCs sends no frames, so the studio asks for a sample this often. */
const LOOK_SECONDS = 0.06;
const LEVEL_SECONDS = 1;

/** Runs a scenario in real time, for as long as a page is open. */
export class ScenarioSource implements Source {
  private scenario: Scenario | undefined;
  private world: World | undefined;
  private timer: NodeJS.Timeout | undefined;
  /** When the next step is due, by `performance.now`. */
  private due = 0;
  private sampledAt = 0;
  private level = { text: "", at: -Infinity };
  private starts = 0;

  constructor(
    private readonly relay: Relay,
    private readonly file: string,
  ) {}

  /** Starts from the beginning. If its setup throws, the world that is running goes on, and this is false. */
  async start(scenario: Scenario): Promise<boolean> {
    const { relay } = this;
    const start = ++this.starts;
    let made: World | undefined;
    try {
      made = await createWorld({ ...scenario, errors: "collect" });
      await scenario.setup(made);
    } catch (error) {
      made?.dispose();
      this.fail(error);
      return false;
    }
    const world = made;
    if (start !== this.starts) {
      world.dispose();
      return false;
    }
    this.close();
    this.scenario = scenario;
    this.world = world;
    this.level = { text: "", at: -Infinity };
    world.host.use((runtime) => new StudioPlugin(runtime, hostInfoOf(world)));
    world.host.onCommand((command) => {
      if (command.is === "Studio" && this.world === world) this.forward(command.message, world);
    });
    relay.begin({ name: scenario.name, seconds: scenario.seconds, game: "playing", errors: [] });
    this.handleMessage(relay.watchRequest);
    return true;
  }

  /** Gives the running NPCs new code. A restart will use the new scenario. */
  async reload(scenario: Scenario, types: readonly NpcType[]): Promise<boolean> {
    const { world, relay } = this;
    if (!world) return this.start(scenario);
    this.scenario = scenario;
    if (!this.attempt(() => world.reload(types))) return false;
    relay.update({ errors: [] });
    relay.notify("Reloaded. The NPCs carry on with the new code.");
    this.handleMessage(relay.watchRequest);
    this.handleMessage({ is: "refresh" });
    return true;
  }

  handleMessage(message: ToScript | Control): void {
    const { world, relay, scenario } = this;
    if (!world || !scenario) return;
    if (message.is === "restart") void this.start(scenario);
    else if (message.is === "play") relay.update({ game: "playing" });
    else if (message.is === "pause" || message.is === "step") {
      relay.update({ game: "paused" });
      if (message.is === "step") this.step(world);
      this.post({ is: "look" });
    } else if (message.is === "move") {
      const actor = otherActorsOf(world).find(({ name }) => name === message.name);
      actor?.stop();
      if (actor) actor.position = [message.x, actor.position.y, message.z];
      this.post({ is: "look" });
    } else this.post(message as ToScript);
    if (!this.timer) {
      this.due = performance.now();
      this.advance(world);
    }
  }

  close(): void {
    const { world } = this;
    this.starts++;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.world = undefined;
    this.attempt(() => world?.dispose());
  }

  private get running(): boolean {
    return this.relay.status.game === "playing" && this.relay.watchRequest.is === "watch";
  }

  private advance(world: World): void {
    const began = performance.now();
    this.due = Math.max(this.due, began - BUDGET_MILLISECONDS * 2);
    while (this.running && this.due <= began && performance.now() - began < BUDGET_MILLISECONDS) {
      this.due += world.host.dt * 1000;
      this.step(world);
    }
    this.timer = this.running
      ? setTimeout(() => this.advance(world), Math.max(1, this.due - performance.now()))
      : undefined;
  }

  private step(world: World): void {
    const { relay } = this;
    const { seconds = Infinity } = relay.status;
    const before = world.time;
    if (!this.attempt(() => world.step())) relay.update({ game: "paused" });
    for (const { level, message } of world.host.logs.splice(0)) {
      if (level === "info") console.log(printable(message));
      else printProblems(level, [{ text: message }]);
    }
    // Nothing reads it here, and a scenario may be left running for hours.
    world.host.timeline.entries.length = 0;
    if (world.time - this.level.at >= LEVEL_SECONDS) {
      const text = levelMessage(world.level());
      if (text !== this.level.text) relay.publish(text);
      this.level = { text, at: world.time };
    }
    const over = before < seconds && world.time >= seconds;
    if (over || (world.host.lifetimes.size === 0 && world.time - this.sampledAt > LOOK_SECONDS))
      this.post({ is: "look" });
    if (!over) return;
    relay.update({ game: "paused" });
    relay.notify("The scenario is over. Play lets it run on, and R starts it again.");
  }

  private forward(text: string, world: World): void {
    if (isMessage(text, "sample")) this.sampledAt = world.time;
    this.relay.publish(text);
    if (isMessage(text, "break")) this.relay.update({ game: "paused" });
  }

  private post(message: ToScript): void {
    this.attempt(() => this.world?.host.post({ is: "Studio", message: JSON.stringify(message) }));
  }

  private attempt(work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      this.fail(error);
      return false;
    }
  }

  private fail(error: unknown): void {
    const { problems } = fromThrown(error, this.file);
    printProblems("error", problems);
    this.relay.report("errors", problems);
  }
}
