import type { NpcType } from "../../../npc/definition/define.js";
import type { Edit, ToScript } from "../../../runtime/studio/messages.js";
import { StudioPlugin } from "../../../runtime/studio/plugin.js";
import type { LogEntry } from "../../../testing/host/timeline.js";
import type { Scenario } from "../../../testing/scenario.js";
import type { Level } from "../../../testing/world/level.js";
import { createWorld, type World } from "../../../testing/world/world.js";
import { fromThrown } from "../../build/diagnose.js";
import { printable, printProblems } from "../../terminal.js";
import { type Control, isMessage } from "../protocol.js";
import type { Relay, Source } from "../relay.js";
import { dragTo } from "./drag.js";
import { KeptParams } from "./kept-params.js";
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
  private solids: Level["solids"] = [];
  private starts = 0;
  private readonly keptParams = new KeptParams();
  /** What the user typed for the edit that is being made. */
  private editText = "";

  constructor(
    private readonly relay: Relay,
    private readonly file: string,
  ) {}

  /**
   * Starts from the beginning, after a save or at the user's request. If its setup throws, the world that is
   * running goes on, and this is false.
   */
  async start(scenario: Scenario, cause: "save" | "request" = "save"): Promise<boolean> {
    const { relay } = this;
    const start = ++this.starts;
    let made: World | undefined;
    try {
      made = await createWorld({ ...scenario, errors: "collect" });
      await scenario.setup(made);
    } catch (error) {
      made?.dispose();
      this.fail(error, cause === "save" ? "errors" : "runErrors");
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
    this.keptParams.restart({ carryOver: cause === "save" });
    world.host.use((runtime) => new StudioPlugin(runtime, hostInfoOf(world)));
    world.host.onCommand((command) => {
      if (command.is === "Studio" && this.world === world) this.forward(command.message, world);
    });
    // Starting again runs the last good code, and so fixes no file.
    const errors = cause === "save" ? [] : relay.status.errors;
    relay.begin({ name: scenario.name, seconds: scenario.seconds, game: "playing", errors });
    this.handleMessage(relay.watchRequest);
    return true;
  }

  /** Gives the running NPCs new code. A restart will use the new scenario. */
  async reload(scenario: Scenario, types: readonly NpcType[]): Promise<boolean> {
    const { world, relay } = this;
    if (!world) return this.start(scenario);
    this.scenario = scenario;
    relay.update({ errors: [] });
    this.printLogs(world);
    const taken = this.attempt(() => world.reload(types));
    const logs = this.printLogs(world);
    if (!taken) return false;
    relay.reloaded(logs.filter(({ npc }) => npc === undefined).map(({ message }) => message));
    this.handleMessage(relay.watchRequest);
    this.handleMessage({ is: "refresh" });
    return true;
  }

  handleMessage(message: ToScript | Control): void {
    const { world, relay, scenario } = this;
    if (!world || !scenario) return;
    if (message.is === "restart") void this.start(scenario, "request");
    else if (message.is === "play") relay.update({ game: "playing" });
    else if (message.is === "pause" || message.is === "step") {
      relay.update({ game: "paused" });
      if (message.is === "step") this.step(world);
      this.post({ is: "look" });
    } else if (message.is === "move") {
      const actor = otherActorsOf(world).find(({ name }) => name === message.name);
      if (actor) dragTo(world, actor, message.x, message.z, this.solids);
      this.post({ is: "look" });
    } else if (message.is === "send" || message.is === "param") this.edit(message, world);
    else this.post(message as ToScript);
    if (!this.timer) {
      this.due = performance.now();
      this.advance(world);
    }
  }

  private close(): void {
    const { world } = this;
    this.starts++;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.world = undefined;
    this.attempt(() => world?.dispose());
  }

  private get running(): boolean {
    return this.relay.status.game === "playing" && this.relay.hasPages;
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
    for (const edit of this.keptParams.takeDue(world)) this.edit(edit, world);
    this.printLogs(world);
    // Nothing reads it here, and a scenario may be left running for hours.
    world.host.timeline.entries.length = 0;
    if (world.time - this.level.at >= LEVEL_SECONDS) {
      const level = world.level();
      const text = levelMessage(level);
      this.solids = level.solids;
      if (text !== this.level.text) relay.publish(text);
      this.level = { text, at: world.time };
    }
    const over = before < seconds && world.time >= seconds;
    if (over || (world.host.lifetimes.size === 0 && world.time - this.sampledAt > LOOK_SECONDS))
      this.post({ is: "look" });
    if (!over) return;
    relay.update({ game: "paused" });
    relay.publish(JSON.stringify({ is: "over" }));
  }

  private edit(edit: Edit, world: World): void {
    // The map shows every actor, but scripts can name only those that the host has told them of.
    for (const actor of otherActorsOf(world)) {
      const isNamed = edit.text.trim() === actor.name || edit.text.includes(JSON.stringify(actor.name));
      if (isNamed) world.host.handleOf(actor);
    }
    this.editText = edit.text;
    this.post(edit);
  }

  private printLogs(world: World): LogEntry[] {
    const logs = world.host.logs.splice(0);
    for (const { level, message } of logs) {
      if (level === "info") console.log(printable(message));
      else printProblems(level, [{ text: message }]);
    }
    return logs;
  }

  private forward(text: string, world: World): void {
    if (isMessage(text, "sample")) this.sampledAt = world.time;
    if (isMessage(text, "paramSet")) this.keptParams.keep(world, JSON.parse(text), this.editText);
    else this.relay.publish(text);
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

  private fail(error: unknown, list: "errors" | "runErrors" = "runErrors"): void {
    const { problems } = fromThrown(error, this.file);
    printProblems("error", problems);
    this.relay.report(list, problems);
  }
}
