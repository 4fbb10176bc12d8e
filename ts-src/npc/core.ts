import type { MachineContext, Trace } from "../machine/context.js";
import type { BaseMachine } from "../machine/machine.js";
import { listedValues, loadListedValues, type SavedForm } from "../machine/snapshot/saved-form.js";
import { didYouMean } from "../machine/suggest.js";
import type { Quaternion } from "../math/quaternion.js";
import { Random } from "../math/random.js";
import { Vector3, type Vector3Like } from "../math/vector3.js";
import { writeEmit } from "../wire/records.g.js";
import type { RunningCall } from "./actions/types.js";
import { Attachments } from "./attachments.js";
import { isFiniteOrWarn, nonNegative, warnOfNaN } from "./checks.js";
import type { NpcType } from "./definition/define.js";
import { ParamStore } from "./definition/param-store.js";
import type { Values } from "./definition/parts.js";
import type { Shape } from "./definition/shape.js";
import type { Blackboard } from "./messages/blackboard.js";
import { Cooldowns } from "./messages/cooldowns.js";
import { createGameQueries } from "./messages/game-queries.js";
import type { Crowd } from "./messages/mail.js";
import type { MakeNoiseOptions } from "./messages/noise.js";
import { StateAnnouncer } from "./messages/state-announcer.js";
import { Animator } from "./movement/animator.js";
import type { Approach } from "./movement/approach.js";
import { Body } from "./movement/body.js";
import { Body2d } from "./movement/body-2d.js";
import { Navigation } from "./movement/navigation/navigation.js";
import type { NavigationEvents, StuckReason } from "./movement/navigation/types.js";
import { SideViewBody } from "./movement/platform/index.js";
import type { Walker } from "./movement/platform/walker.js";
import type { Steering } from "./movement/steering.js";
import type { NpcBase } from "./npc.js";
import { saveAndLoadPart } from "./saved-part.js";
import { type Entity, type Place, positionOf } from "./scene/entity.js";
import { AWAKE, type Grid, type GridLocation } from "./scene/grid.js";
import type { HostLink } from "./scene/host-link.js";
import { DEFAULT_LAYERS, type Layers } from "./scene/project-settings.js";
import type { Scene } from "./scene.js";
import { checkThinkRate, Schedule } from "./scheduling/schedule.js";
import { Knowledge } from "./senses/knowledge.js";
import type { Lead } from "./senses/leads.js";
import {
  type CastOptions,
  findNearest,
  hasClearLine,
  overlap,
  type RayHit,
  raycast,
} from "./senses/physics-queries.js";
import type { Sensor } from "./senses/sensor.js";
import { SensorSet } from "./senses/sensor-set.js";
import { type Attitude, defaultAttitude } from "./senses/teams.js";
import { type OwnedClaim, releaseClaims } from "./sharing/claim-owner.js";
import type { SearchReport } from "./sharing/search-report.js";
import type { Space } from "./space/space.js";
import { Waiting } from "./waiting/waiting.js";

export enum NpcStatus {
  Spawned,
  Running,
  Halted,
}

/** What tools hear of an NPC: why its machine moved or did not, and when its navigation gave up. */
export type NpcTrace = Trace | { readonly kind: "stuck"; readonly reason: StuckReason };

/** The NPC that an entity is, if any. */
export const npcOf = (entity: Entity): NpcCore | undefined => entity.npc as NpcCore | undefined;

/**
 * One NPC: the object that its states see as an `Npc`, and the context of its machine. It joins the parts, and each
 * part declares the little that it needs of this class as an interface of its own.
 */
export class NpcCore implements NpcBase, MachineContext {
  // What every tick reads. These come first and together, so that they take few lines of the processor's cache.
  readonly position: Vector3;
  readonly rotation: Quaternion;
  readonly space: Space;
  readonly params: Values;
  time = 0;
  /** No initial number here, so that V8 keeps a reference that hooks can be given without allocating. */
  dt: number;
  status = NpcStatus.Spawned;
  readonly link: HostLink;
  readonly body: Body;
  machine: BaseMachine<unknown> | undefined = undefined;
  navigation: Navigation | undefined = undefined;
  steering: Steering | undefined = undefined;
  /** Undefined while the NPC ticks on every step. */
  schedule: Schedule | undefined = undefined;
  /** Undefined unless its type has `tickOnChange`. */
  readonly waiting: Waiting | undefined;
  posedInFrame = AWAKE;
  gridLocation: GridLocation | undefined = undefined;
  actionCalls: readonly RunningCall[] | undefined = undefined;
  /** Events for its next tick. */
  inbox: { readonly type: string; readonly payload: unknown }[] | undefined = undefined;
  hasSensorWork = false;

  // What else states see.
  readonly velocity: Vector3;
  readonly home = new Vector3();
  readonly random: Random;
  inputs: unknown = undefined;
  memory: object = {};
  sensors: Readonly<Record<string, Sensor>> = {};
  homeYaw: number | undefined = undefined;
  target: Entity | undefined = undefined;
  approach: Approach | undefined = undefined;
  group: string;

  // The other parts. Those that may be undefined are made on first use.
  readonly senses: SensorSet;
  /** Holds the NPCs that can be its neighbours. */
  readonly grid: Grid<NpcCore>;
  readonly paramStore: ParamStore;
  readonly attachments: Attachments;
  readonly announcer: StateAnnouncer;
  claims: readonly OwnedClaim[] | undefined = undefined;
  lastActionCall: number | undefined = undefined;
  /** Its latest search for a position, for tools to show. */
  latestSearch: SearchReport | undefined = undefined;
  private lazyKnowledge: Knowledge | undefined = undefined;
  private cooldowns: Cooldowns | undefined = undefined;
  private lazyForward: Vector3 | undefined = undefined;
  private lazyAnimator: Animator | undefined = undefined;
  private lazyQueries: object | undefined = undefined;

  /** The team that a state has given it, until the game gives it another. */
  ownTeam: string | undefined = undefined;
  haltReason = "";
  readonly eventNames: ReadonlySet<string>;
  trace: ((entry: NpcTrace) => void) | undefined = undefined;

  /** `components` are the flags of those on its GameObject. `serial` counts spawns. */
  constructor(
    readonly scene: Scene,
    readonly type: NpcType<Shape>,
    readonly entity: Entity,
    readonly components: number,
    public serial: number,
    seed: number,
  ) {
    this.link = scene.link;
    this.space = type.space;
    this.position = entity.knownPosition;
    this.rotation = entity.knownRotation;
    this.velocity = entity.knownVelocity;
    this.random = new Random(seed);
    this.body = new (!this.space.is2d ? Body : this.space.hasSides ? Body2d : SideViewBody)(
      this,
      type.flying,
    );
    this.grid = this.space.is2d ? scene.grid2d : scene.grid;
    this.grid.isUsed = true;
    this.senses = new SensorSet(this);
    this.paramStore = new ParamStore(type);
    this.attachments = new Attachments(this.senses, this.body);
    this.announcer = new StateAnnouncer(scene.link.out, entity.handle);
    this.params = this.paramStore.values;
    this.eventNames = type.shape.eventNames;
    this.group = type.group;
    this.dt = 0;
    this.waiting = type.tickOnChange ? new Waiting(this) : undefined;
    if (type.thinkRate < Infinity || type.lod) this.ensureSchedule();
  }

  get name(): string {
    return this.entity.name;
  }

  get forward(): Vector3 {
    this.lazyForward ??= new Vector3();
    this.rotation.rotate(Vector3.forward, this.lazyForward);
    if (this.space.is2d) this.space.flatten(this.lazyForward).normalize();
    return this.lazyForward;
  }

  get nav(): Navigation {
    this.navigation ??= new Navigation(this);
    return this.navigation;
  }

  get walker(): Walker | undefined {
    const { body } = this;
    return body instanceof SideViewBody && !body.flying ? body.walker : undefined;
  }

  get animator(): Animator {
    this.lazyAnimator ??= new Animator(this.link, this.entity.handle, this.components);
    return this.lazyAnimator;
  }

  get queries(): object {
    this.lazyQueries ??= createGameQueries(this.link, this.entity.handle, this.type.shape);
    return this.lazyQueries;
  }

  get activeSensors(): readonly Sensor[] {
    return this.senses.active;
  }

  get team(): string {
    return this.entity.team;
  }

  set team(team: string) {
    if (typeof team !== "string") throw new TypeError(`A team is a name, or "" for none, but got ${team}.`);
    if (team !== this.ownTeam) this.scene.waiters.wakeFor(this.entity);
    this.ownTeam = team;
  }

  get lead(): Lead | undefined {
    return this.lazyKnowledge?.lead;
  }

  get thinkRate(): number {
    return this.schedule?.thinkRate ?? Infinity;
  }

  set thinkRate(rate: number) {
    this.ensureSchedule().thinkRate = checkThinkRate(rate);
  }

  get gameObject(): unknown {
    return this.entity.gameObject;
  }

  is(state: string): boolean {
    return this.machine?.is(state) ?? false;
  }

  distanceTo(place: Place): number {
    return this.space.distance(this.position, positionOf(place));
  }

  isWithin(place: Place, metres: number): boolean {
    return this.space.distance(this.position, positionOf(place)) <= metres;
  }

  raycast(
    origin: Vector3Like,
    direction: Vector3Like,
    range: number,
    options?: CastOptions,
  ): RayHit | undefined {
    return raycast(this, origin, direction, range, options);
  }

  overlap(center: Vector3Like, radius: number, layers: Layers = DEFAULT_LAYERS): Entity[] {
    return overlap(this, center, radius, layers);
  }

  findNearest(tag: string): Entity | undefined {
    return findNearest(this, tag);
  }

  hasClearLineTo(entity: Entity, layers: Layers = DEFAULT_LAYERS): boolean {
    return hasClearLine(this, entity, layers);
  }

  attitudeTo(entity: Entity): Attitude {
    return (
      this.lazyKnowledge?.attitudes?.get(entity) ??
      defaultAttitude(this.entity.team, entity.team, this.type.attitudes)
    );
  }

  setAttitude(toward: string | Entity, attitude: Attitude | undefined): void {
    this.knowledge.ensureAttitudes().set(toward, attitude);
  }

  lastKnown(entity?: Entity): Lead | undefined {
    return this.knowledge.lastKnown(entity);
  }

  alertTo(place: Place): void {
    if (isFiniteOrWarn(this, positionOf(place), "alertTo")) this.knowledge.alertTo(place);
  }

  chooseTarget(event?: { readonly type: unknown; readonly payload?: unknown }): Entity | undefined {
    return this.knowledge.chooseTarget(event);
  }

  neighbors(radius: number, group = this.group): Entity[] {
    const npcs = this.grid.listNear(this.position, nonNegative(radius, "radius"), group, this);
    return npcs.map((npc) => npc.entity);
  }

  makeNoise(
    range: number,
    { loudness = 1, kind = "", position = this.position, cooldown }: MakeNoiseOptions = {},
  ): void {
    const carries = nonNegative(range, "range");
    warnOfNaN(this, loudness, "The loudness of a noise");
    if (!isFiniteOrWarn(this, position, "makeNoise") || !this.tryCooldown(`noise ${kind}`, cooldown)) return;
    const noise = { position: position.clone(), loudness, kind, source: this.entity };
    this.scene.mail.makeNoise(this, noise, carries);
  }

  shared<T extends object>(blackboard: Blackboard<T>, key = ""): T {
    const { blackboards, waiters } = this.scene;
    const data = blackboards.get(blackboard, key, this);
    if (waiters.count > 0) waiters.noteUse(data);
    return data;
  }

  sleep(seconds = Infinity): void {
    this.ensureSchedule().requestSleep(seconds);
  }

  emit(event: string, payload?: unknown): void {
    const { emitNames: names, border } = this.type.shape;
    if (!names.has(event))
      throw new Error(`"${event}" is not in the shape's emits.${didYouMean(event, names)}`);
    const checked = border.checkEmit(event, payload, this);
    this.scene.storms.countSend(this.entity);
    writeEmit(this.link.out, this.entity.handle, event, checked);
  }

  send(event: string, payload?: unknown): void {
    this.machine?.post(event, payload, undefined);
  }

  to(whom: Entity | Crowd): { send(event: string, payload?: unknown): void } {
    return {
      send: (event, payload) => {
        if (this.tryCooldown(`event ${event}`, (whom as Crowd | undefined)?.cooldown))
          this.scene.mail.send(this, whom, event, payload);
      },
    };
  }

  // For the runtime and the parts.

  get knowledge(): Knowledge {
    this.lazyKnowledge ??= new Knowledge(this);
    return this.lazyKnowledge;
  }

  sendNavigationEvent<Name extends keyof NavigationEvents>(
    event: Name,
    payload: NavigationEvents[Name],
  ): void {
    if (this.type.shape.builtInEvents.has(event)) this.queueEvent(event, payload);
  }

  traceStuck(reason: StuckReason): void {
    this.trace?.({ kind: "stuck", reason });
  }

  ensureSchedule(): Schedule {
    this.schedule ??= new Schedule(this, this.type);
    return this.schedule;
  }

  /** Gives up the claims of a state that has exited, and cancels its actions. */
  releaseHeldBy(state: object): void {
    releaseClaims(this, (claim) => claim.state === state);
    for (const call of this.actionCalls ?? []) if (call.state === state) call.cancel();
  }

  /** Queues an event for the start of its next tick. */
  queueEvent(type: string, payload: unknown): void {
    if (this.status === NpcStatus.Halted) return;
    this.inbox ??= [];
    this.inbox.push({ type, payload });
    this.schedule?.wake();
    this.waiting?.wake();
  }

  /** The root "npc" of a save. Navigation, steering, sensors and states are roots of their own. */
  saveAndLoad(form: SavedForm): void {
    this.memory = form.field("memory", this.memory);
    this.target = form.field("target", this.target);
    this.group = form.field("group", this.group);
    this.time = form.field("time", this.time);
    this.dt = form.field("dt", this.dt);
    this.serial = form.field("serial", this.serial);
    this.senses.saveAndLoad(form);
    this.inbox = form.field("inbox", this.inbox);
    this.body.saveAndLoad(form);
    // A copy, since a save treats `home` itself as a reference to a part of the NPC.
    this.home.copy(form.field("home", this.home.clone()));
    this.homeYaw = form.field("homeYaw", this.homeYaw);
    this.approach = form.field("approach", this.approach);
    this.ownTeam = form.field("team", this.ownTeam);
    this.lazyKnowledge = saveAndLoadPart(form, "knowledge", this.lazyKnowledge, () => new Knowledge(this));
    this.cooldowns = saveAndLoadPart(form, "cooldowns", this.cooldowns, () => new Cooldowns());
    this.claims = form.field("claims", this.claims);
    this.actionCalls = form.field("actions", this.actionCalls);
    this.lastActionCall = form.field("lastAction", this.lastActionCall);
    this.random.state = form.field("random", this.random.state);
    this.waiting?.saveAndLoad(form);
    const thinkRate = form.field("thinkRate", this.thinkRate);
    const schedule = form.field("pace", this.schedule && listedValues(this.schedule));
    if (form.isLoading && (schedule || thinkRate !== this.thinkRate)) {
      this.ensureSchedule().thinkRate = thinkRate;
      loadListedValues(this.ensureSchedule(), schedule ?? {});
    }
  }

  /** A machine's messages begin with the type's name, which the log gives already. */
  withoutTypeName(message: string): string {
    const prefix = `${this.machineName}: `;
    return message.startsWith(prefix) ? message.slice(prefix.length) : message;
  }

  private tryCooldown(key: string, seconds: number | undefined): boolean {
    if (seconds === undefined) return true;
    this.cooldowns ??= new Cooldowns();
    return this.cooldowns.tryStart(key, seconds, this.time);
  }

  // For the machine.

  get machineName(): string {
    return this.type.name;
  }

  get quietEvents(): ReadonlySet<string> {
    return this.type.shape.builtInEvents;
  }

  get catchUpTick(): Schedule | undefined {
    return this.schedule !== undefined && this.schedule.skippedSeconds > 0 ? this.schedule : undefined;
  }

  nextRandom(): number {
    return this.random.next();
  }

  entered(name: string, state: object | undefined): void {
    this.announcer.entered(name);
    this.waiting?.noteStateChange();
    if (!state) return;
    this.attachments.attach(state);
    this.catchUpTick?.noteEntered(state);
  }

  exited(name: string, state: object | undefined): void {
    if (state) this.attachments.detach(state);
    this.schedule?.cancelSleep();
    this.waiting?.noteStateChange();
    this.announcer.exited(name);
  }

  lostActiveState(): void {
    this.body.stop();
  }

  watchPromise(promise: Promise<unknown>, state: string | undefined): void {
    this.scene.onPromise(this, promise, state);
  }

  warn(message: string): void {
    this.scene.log.warn(this.entity, `: ${this.withoutTypeName(message)}`);
  }
}
