import { didYouMean } from "../../machine/suggest.js";
import type { NpcType } from "../../npc/definition/define.js";
import type { AnyShape } from "../../npc/definition/parts.js";
import type { Blackboard } from "../../npc/messages/blackboard.js";
import {
  GAME_MAY_BE_2D,
  isInOneXyPlane,
  isMostlyVertical,
} from "../../npc/movement/navigation/wrong-space.js";
import { Parts } from "../../wire/codes.js";
import { Actor, type ActorOptions } from "../host/actor.js";
import { stepsIn, stepUntil, takeSteps } from "../host/clock.js";
import { type CommandIn, isInGroup } from "../host/commands.js";
import { type LinkTraits, readTraits } from "../host/crossing.js";
import type { TestClock } from "../host/game-clock.js";
import type { HostOptions, NoiseOptions } from "../host/host.js";
import { NpcActor } from "../host/npc-actor.js";
import { type NpcOptions, needsOf } from "../host/npc-options.js";
import { PlaceActor, type PlaceOptions } from "../host/places.js";
import { type Point, toVector } from "../host/point.js";
import { isSideView, spaceOf } from "../host/space.js";
import type { LogEntry, TimelineEntry } from "../host/timeline.js";
import { MockEnvironment } from "./environment.js";
import { MockMotor, type MockPath, PATH_STATUS } from "./motor.js";

/** What an NPC told its body, agent or animator to do, such as `{ is: "Move", velocity }`. */
export type MockCommand = CommandIn<"body">;

/** A mock's list of commands keeps at least this many, and at most twice as many. */
const MAX_COMMANDS = 50_000;

export interface MockOptions<S extends AnyShape> extends NpcOptions<S>, HostOptions {
  /** Other objects, for it to find by tag, by distance or as places. Those in its params are there already. */
  readonly actors?: readonly Actor[];
  /** Keeps it where the test puts it. It still turns, and `velocity` shows how it would move. */
  readonly pinned?: boolean;
}

/** An off-mesh link for a mock to reach. */
export interface MockLink extends LinkTraits {
  /** Default: where the NPC is. */
  readonly from?: Point;
  /** Where the NPC leaves the link. */
  readonly to: Point;
  /** The link's object. Default: none. */
  readonly owner?: Actor;
}

/** One NPC with no physics or navmesh, whose senses report what the test says. */
export class MockNpc<S extends AnyShape = AnyShape> extends NpcActor<S> {
  /** Its commands, oldest first. When there are 100,000, the older half is dropped. */
  readonly commands: MockCommand[] = [];
  private readonly environment: MockEnvironment;
  private readonly mockMotor: MockMotor;

  /** @internal */
  constructor(type: NpcType<S>, options: MockOptions<S>) {
    const needs = needsOf(type);
    const space = spaceOf(type as NpcType);
    const environment = new MockEnvironment(options, space);
    const hasOtherBody =
      type.flying || isSideView(space) || needs & (Parts.Rigidbody | Parts.CharacterController);
    super(environment.host, type, options, hasOtherBody ? needs : needs | Parts.NavMeshAgent);
    this.environment = environment;
    this.hideFromDiffs("environment");
    this.mockMotor = new MockMotor(this.pose, options.pinned ?? false, type.flying);
    this.attach(this.mockMotor, options.agent);
    for (const actor of options.actors ?? []) {
      this.host.add(actor);
      this.host.places.noteKindOf(actor);
    }
    this.host.onCommand((command) => {
      if (!isInGroup(command, "body")) return;
      // Its agent arrives at any height, so the script would never learn of this mistake.
      if (
        command.is === "GoTo" &&
        isInOneXyPlane(this.pose.position, command.position) &&
        isMostlyVertical(space, this.pose.position, command.position, type.navigation.maxHeightGap)
      )
        this.host.log("warning", `${type.name} "${this.name}": ${GAME_MAY_BE_2D}`, this);
      if (this.commands.length >= 2 * MAX_COMMANDS) this.commands.splice(0, MAX_COMMANDS);
      this.commands.push(command);
    });
  }

  /** Seconds since the start. */
  get time(): number {
    return this.host.time;
  }

  /** The game clock, to read or set. */
  get clock(): TestClock {
    return this.host.clock;
  }

  /** What has happened to it, oldest first. */
  get timeline(): readonly TimelineEntry[] {
    return this.host.timeline.entries;
  }

  /** What Unity's console would show, oldest first. */
  get logs(): readonly LogEntry[] {
    return this.host.logs;
  }

  /** What its agent reports from now on, once a new path's first tick has passed. Default "complete". */
  setPath(status: MockPath): void {
    const valid = Object.keys(PATH_STATUS);
    if (!valid.includes(status))
      throw new Error(`"${status}" is not a path status.${didYouMean(String(status), valid)}`);
    this.mockMotor.status = status;
    this.environment.reachable = status === "complete" || status === "pending";
  }

  /** Its agent stops at this off-mesh link, and its script hears of it in the next step. */
  reachLink(link: MockLink): void {
    const { crossing } = this.mockMotor;
    if (!(this.parts & Parts.NavMeshAgent))
      throw new Error(`${this.name} cannot reach a link: it has no NavMeshAgent.`);
    if (crossing.active) throw new Error(`${this.name} cannot reach a link: it is still crossing one.`);
    const start = toVector(link.from ?? this.position, "The start of a link", this.host.space);
    const end = toVector(link.to, "The end of a link", this.host.space);
    crossing.reach({ ...readTraits(link), start, end, actor: link.owner }, this.pose.position);
  }

  /** Default true. */
  setGrounded(grounded: boolean): void {
    this.mockMotor.onGround = grounded;
  }

  /** False puts a wall between it and every target, so that blows and sounds are blocked. Default true. */
  setClearLine(clear: boolean): void {
    this.environment.clearLine = clear;
  }

  /** From now on it finds a wall this many metres ahead, whichever way it means to move; or none. */
  setWall(metres: number | undefined): void {
    if (metres !== undefined && !(Number.isFinite(metres) && metres >= 0))
      throw new RangeError(`A wall's distance must be a finite number, 0 or more, not ${metres}.`);
    this.mockMotor.wallDistance = metres;
  }

  /** From now on its vision finds these and no others, wherever they are. Tags, teams and layers still count. */
  sees(...actors: Actor[]): void {
    this.environment.seen = actors;
    for (const actor of actors) this.host.add(actor);
  }

  /** From now on every ray that is long enough hits this, by default at its real distance; or nothing. */
  rayHits(actor: Actor | undefined, distance?: number): void {
    this.environment.rayTarget = actor && { actor, distance };
    if (actor) this.host.add(actor);
  }

  /** Makes a noise for its next step, which by default carries 1 km. */
  hears(at: Actor | Point, options?: NoiseOptions): void {
    if (!this.lifetime?.handle)
      throw new Error(`${this.name} cannot hear before it has started. Take a step first.`);
    this.host.noise(at, { range: 1000, ...options });
  }

  /** A blackboard's data, for the test to read or change. It holds entities, not actors: compare their names. */
  shared<T extends object>(blackboard: Blackboard<T>, key = ""): T {
    return this.host.link.runtime.scene.blackboards.get(blackboard, key);
  }

  /** Its save, with the blackboards and the clock. Other actors are saved by name. */
  override save(): string {
    return this.host.saves.save();
  }

  /** Swaps in a new bundle with these types, as a hot reload does. If it throws, the old code goes on. */
  reload(types: readonly NpcType[]): void {
    this.host.saves.reload(types);
  }

  /** Takes one step, or several. */
  step(count = 1): void {
    takeSteps(this.host, count);
  }

  /** Steps through this much game time. */
  run(seconds: number): void {
    this.step(stepsIn(seconds, this.host.dt));
  }

  /** Steps until the condition holds, and returns the seconds that took. Throws after `timeout` seconds. */
  runUntil(condition: () => unknown, timeout = 30): number {
    return stepUntil(this.host, condition, timeout);
  }
}

/** Runs one NPC with no physics or navmesh. It starts at its first step. */
export function mockNpc<S extends AnyShape>(
  type: NpcType<S>,
  options: NoInfer<MockOptions<S>> = {},
): MockNpc<S> {
  return new MockNpc(type, options);
}

/** An object for a mock NPC to see, hear or chase. It takes the space of the first mock that is given it. */
export function mockActor(options: ActorOptions = {}): Actor {
  return new Actor(options);
}

/** A place for a mock NPC to use, such as a bed. List it in the mock's `actors`. */
export function mockPlace(kind: string, options: PlaceOptions = {}): PlaceActor {
  return new PlaceActor(kind, options);
}
