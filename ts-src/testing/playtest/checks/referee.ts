import type { NpcCore, NpcTrace } from "../../../npc/core.js";
import { BehaviourWatch, type Misbehaviour } from "../../../runtime/behaviour/behaviour-watch.js";
import type { CommandRecord } from "../../../wire/record-codec.js";
import type { Actor } from "../../host/actor.js";
import { NpcActor } from "../../host/npc-actor.js";
import type { World } from "../../world/world.js";
import { type Finding, findingOf, type Sighting } from "../finding.js";
import type { PlaytestSettings } from "../settings.js";
import { Activity } from "./activity.js";
import { ClaimWatch } from "./claims.js";
import { LevelEdge } from "./edge.js";
import { errorSighting, gapIn } from "./errors.js";
import { findStandstills, QUIET_SECONDS } from "./standstill.js";

/** A player this many metres from an NPC may be what blocks it, or the queue that it is in. */
const BLOCKING_METRES = { touching: 1.5, queue: 6 };
/** A wall is looked for this high up, and this far beyond the body. */
const KNEE_METRES = 0.4;
const STEPS_PER_BOUNDS_CHECK = 10;

/** Watches one run, and collects what goes wrong in it. Make it before the scenario's setup. */
export class Referee {
  /** By cause. */
  readonly findings = new Map<string, Finding>();
  /** What is wrong with the scenario, and not with its NPCs. */
  readonly notes = new Set<string>();
  readonly activities = new Map<NpcActor, Activity>();
  private readonly claims = new ClaimWatch();
  private readonly edge: LevelEdge;
  private logsRead = 0;
  private isOver = false;

  constructor(
    private readonly world: World,
    private readonly settings: PlaytestSettings,
  ) {
    const { host } = world;
    this.edge = new LevelEdge(world);
    host.use((runtime) => new BehaviourWatch(runtime, (npc, found) => this.noteMisbehaviour(npc, found)));
    host.onCommand((command) => this.noteCommand(command));
  }

  get players(): Actor[] {
    const { players } = this.settings;
    return [...this.world.host.actors].filter(
      ({ name, tag, destroyed }) => !destroyed && (players ? players.includes(name) : tag === "Player"),
    );
  }

  noteTrace(script: NpcCore, trace: NpcTrace): void {
    this.activityOf(script.entity.handle)?.noteTrace(trace);
  }

  /** Call after each step. */
  check(cast: unknown): void {
    const { world, activities } = this;
    const { host } = world;
    for (const activity of activities.values()) activity.update();
    if (host.link.runtime.scene.claims) this.claims.update(activities.values(), world.time);
    this.readLogs();
    if (host.steps % STEPS_PER_BOUNDS_CHECK === 0) this.checkBounds();
    for (const name in this.settings.rules) this.checkRule(name, cast);
  }

  /** Call when the story is over. It plays on, so the world is of no use afterwards. */
  checkEnd(): void {
    const { world, activities, findings } = this;
    const troubled = new Set([...findings.values()].map(({ npc }) => npc));
    const others = [...activities.values()].filter(({ npc }) => !troubled.has(npc.name));
    const hoards = this.claims.hoards(others, world.time - QUIET_SECONDS);
    this.isOver = true;
    for (const finding of findStandstills(world, this.players, others, hoards)) this.add(finding);
  }

  /** For what is not about one NPC. It is put down to the one that has done something most recently. */
  addGeneral(sighting: Sighting, message: string): void {
    const latest = this.world.timeline.filter(({ kind }) => kind !== "event").at(-1)?.npc;
    const npcs = [...this.activities.keys()];
    const npc = npcs.find(({ name }) => name === latest) ?? npcs[0];
    if (npc) this.add({ ...findingOf(npc, sighting), cause: `${sighting.kind} ${sighting.key}`, message });
  }

  add(finding: Finding): void {
    if (!this.findings.has(finding.cause) && !this.settings.ignore?.(finding))
      this.findings.set(finding.cause, finding);
  }

  private activityOf(handle: number): Activity | undefined {
    const npc = this.world.host.entities.actorOf(handle);
    if (!(npc instanceof NpcActor)) return undefined;
    if (!this.activities.has(npc)) this.activities.set(npc, new Activity(npc));
    return this.activities.get(npc);
  }

  private noteCommand(command: CommandRecord): void {
    if (command.is === "Entered" || command.is === "Emit" || command.is === "StartAction")
      this.activityOf(command.npc)?.noteAction();
    else if (command.is === "CrossFade" || command.is === "Animate")
      Object.assign(this.activityOf(command.npc) ?? {}, { hasAnimated: true });
    else if (command.is === "Halt") this.activityOf(command.npc);
  }

  private noteMisbehaviour(
    script: NpcCore,
    { kind, states, seconds, text, advice, push }: Misbehaviour,
  ): void {
    const activity = this.activityOf(script.entity.handle);
    const time = Math.max(0, Math.round((this.world.time - seconds) * 100) / 100);
    if (!activity || this.isOver || (kind === "stuck" && this.isExcused(activity, push, time))) return;
    this.add(findingOf(activity.npc, { kind, text, states, time, details: advice }));
  }

  /** No NPC can pass a player who will not move. It is enough that it noticed, or that it was going for that player. */
  private isExcused({ npc, gaveUpAt }: Activity, push: Misbehaviour["push"], since: number): boolean {
    const { world } = this;
    const isPlayerWithin = (metres: number) =>
      this.players.some((each) => each.active && each.distanceTo(npc) < metres);
    if (push === undefined) return gaveUpAt >= since && isPlayerWithin(BLOCKING_METRES.queue);
    const knee = world.space.above(npc.pose.position, KNEE_METRES);
    const reach = (world.host.environment.radius?.(npc) ?? 0) + KNEE_METRES;
    const facesWall = !world.isClear(knee, knee.plus(push.direction.times(reach)));
    return !facesWall && (push.isAtGoal || isPlayerWithin(BLOCKING_METRES.touching));
  }

  private readLogs(): void {
    const { logs } = this.world;
    for (; this.logsRead < logs.length; this.logsRead++) {
      const entry = logs[this.logsRead];
      if (entry.level !== "error") continue;
      const npc = [...this.world.host.actors].find((actor) => actor.name === entry.npc);
      const gap = gapIn(entry);
      const [line, ...stack] = entry.message.split("\n");
      if (gap) this.notes.add(gap);
      else if (npc instanceof NpcActor)
        this.add(findingOf(npc, { ...errorSighting(entry, npc), time: entry.time }));
      else
        this.addGeneral(
          { kind: "error", text: "", key: line.replace(/\d+/g, ""), details: stack.join("\n") },
          line,
        );
    }
  }

  private checkBounds(): void {
    for (const activity of this.activities.values()) {
      const sighting = this.edge.check(activity);
      if (sighting) this.add(findingOf(activity.npc, sighting));
    }
  }

  private checkRule(name: string, cast: unknown): void {
    if (this.findings.has(`rule ${name}`)) return;
    let details = "";
    let holds: unknown = false;
    try {
      holds = this.settings.rules?.[name](cast, this.world);
    } catch (error) {
      details = String(Object(error).message ?? error);
    }
    // A rule that is async, or has lost its return, could otherwise never be broken.
    if (typeof holds !== "boolean")
      throw new TypeError(`The rule "${name}" must return true or false, but returned ${holds}.`);
    if (!holds)
      this.addGeneral({ kind: "rule", text: "", key: name, details }, `The rule "${name}" is broken`);
  }
}
