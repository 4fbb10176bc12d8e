import type { PayloadArgs } from "../../machine/events.js";
import { didYouMean } from "../../machine/suggest.js";
import type { Vector3 } from "../../math/vector3.js";
import type { NpcType } from "../../npc/definition/define.js";
import type { AnyShape, InputsOf, ParamsOf } from "../../npc/definition/parts.js";
import type { NpcOf, Shape } from "../../npc/definition/shape.js";
import type { EmitsOf, EventsIn } from "../../npc/npc.js";
import { Driver, Parts, REMOTE_INPUT } from "../../wire/codes.js";
import {
  type ActionStub,
  type ActionStubs,
  checkOutcome,
  type StubbedCall,
  type StubbedCalls,
} from "./actions.js";
import { Actor, checkSendable } from "./actor.js";
import { MockAnimator } from "./animator.js";
import type { CommandIn } from "./commands.js";
import type { GameValue } from "./game-value.js";
import type { Host } from "./host.js";
import type { NpcLifetime } from "./lifetime.js";
import { DEFAULT_AGENT, type Motor } from "./motor.js";
import { NpcHistory } from "./npc-history.js";
import { type NpcOptions, type QueryAnswers, type TestValue, toWire } from "./npc-options.js";
import { PathfinderLink } from "./pathfinder.js";
import type { LoadOptions } from "./saves.js";

type Handler = (value: never) => void;

/** An NPC in a test, as the game's C# would see it. It starts at its first step. */
export class NpcActor<S extends AnyShape = AnyShape> extends Actor {
  /** What stands in for its Animator, with the parameters that states have set. */
  readonly animator: MockAnimator;
  /** @internal A reload replaces it. */
  type: NpcType;
  /** @internal */
  parts: Parts;
  /** @internal By wire name. Kept when it is disabled, as the Inspector's are. */
  readonly params: Record<string, unknown>;
  /** @internal */
  readonly history: NpcHistory;
  /** @internal */
  lifetime: NpcLifetime<NpcActor> | undefined;
  /** @internal */
  readonly pathfinder: PathfinderLink | undefined;
  private isRemote: boolean;
  private readonly queries: Map<string, unknown>;
  private readonly stubs = new Map<string, ActionStub<unknown, unknown>>();
  private readonly stubbedCalls: StubbedCall[] = [];
  private readonly handlers = new Map<string, Set<Handler>>();

  /** @internal Call `attach` once the constructor has returned. */
  constructor(
    /** @internal */
    readonly host: Host,
    type: NpcType<S>,
    options: NpcOptions<S>,
    parts: Parts,
  ) {
    const current = host.saves.current(type as NpcType);
    const { manifest } = current;
    super(
      {
        ...options,
        name: options.name ?? type.name,
        inputs: toWire(manifest.inputs, options.inputs, "input", host.space),
      },
      host.space,
    );
    this.type = current;
    this.isRemote = options.hasAuthority === false;
    const logError = (problem: string) =>
      host.log("error", `${this.type.name} "${this.name}" ${problem}`, this);
    this.pathfinder = options.pathfinder && new PathfinderLink(options.pathfinder, host.space, logError);
    this.parts =
      parts | (options.animator === false ? 0 : Parts.Animator) | (this.pathfinder ? Parts.Pathfinder : 0);
    this.params = toWire(manifest.params, options.params, "param", host.space);
    checkSendable(this.params);
    this.queries = new Map(Object.entries(options.queries ?? {}));
    for (const name of this.queries.keys()) this.checkName(name, manifest.queries, "a query");
    for (const [name, stub] of Object.entries(options.actions ?? {})) this.stub(name as never, stub as never);
    this.animator = new MockAnimator(options.clips);
    this.history = new NpcHistory(host, this as NpcActor);
    host.link.runtime.add(this.type);
    this.hideFromDiffs("host", "history", "lifetime", "type");
  }

  /** The shape of its type. */
  get shape(): S {
    return this.type.shape as S;
  }

  /** Names of its active leaf states, and the running leaves of its trees. Empty before its first step and while it is disabled. */
  get states(): readonly string[] {
    return this.lifetime?.handle ? (this.history.script?.machine?.activeLeaves ?? []) : [];
  }

  /** Every state that it has entered, in order, parents too. */
  get entered(): readonly string[] {
    return [...this.history.entered];
  }

  /** Its agent's current destination, if it has one. */
  get destination(): Vector3 | undefined {
    return this.motor.destination?.clone();
  }

  /** Like `HasAuthority` in C#. While it is false, no script runs for the NPC, and others still sense it. */
  get hasAuthority(): boolean {
    return !this.isRemote;
  }

  set hasAuthority(hasAuthority: boolean) {
    if (hasAuthority === this.hasAuthority) return;
    this.isRemote = !hasAuthority;
    if (!this.active) return;
    if (this.lifetime) {
      this.lifetime.lostAuthority = true;
      this.motor.halt();
      this.motor.finishCrossing();
    }
    this.replaceLifetime();
  }

  /** @internal Why it has no lifetime. */
  get whyNotRunning(): string {
    return this.active ? "this host has no authority over it" : "it is not enabled";
  }

  /** True once a script error has stopped it. */
  get halted(): boolean {
    return this.lifetime?.halted ?? false;
  }

  /** The object that its states see. Read it; commands belong in hooks. Its time and pose stand still while it waits. */
  get script(): NpcOf<S> {
    const { script } = this.history;
    if (!script) throw new Error(`${this.name} has not started. Take a step first.`);
    // The test may change what it is given, which nothing else would notice.
    this.lifetime?.wait?.wake();
    return script as unknown as NpcOf<S>;
  }

  /** Its memory, which a test may read and change. */
  get memory(): NpcOf<S>["memory"] {
    return this.script.memory;
  }

  /** True for an active leaf or any of its ancestors. */
  is(state: string): boolean {
    return this.states.length > 0 && (this.history.script?.machine?.is(state) ?? false);
  }

  /** Queues an event for its next tick, as `Send` does in C#. */
  send<Name extends keyof EventsIn<S> & string>(
    event: Name,
    ...payload: PayloadArgs<GameValue<EventsIn<S>[Name]>>
  ): void;
  send(event: string, payload?: unknown): void {
    checkSendable(payload);
    if (!this.lifetime) throw new Error(`${this.name} cannot be sent "${event}": ${this.whyNotRunning}.`);
    this.lifetime.queue(event, payload);
    this.history.timeline.addEvent("event", event, payload);
  }

  /** Changes some params, from its next tick. */
  setParams(params: TestValue<ParamsOf<S>>): void {
    const changes = toWire(this.type.manifest.params, params, "param", this.host.space);
    checkSendable(changes);
    Object.assign(this.params, changes);
    for (const name of Object.keys(changes)) this.lifetime?.changedParams.add(name);
  }

  override setInput<Name extends keyof InputsOf<S> & string>(
    name: Name,
    value: TestValue<InputsOf<S>[Name]>,
  ): void;
  override setInput(name: string, value: unknown): void {
    const changes = toWire(this.type.manifest.inputs, { [name]: value }, "input", this.host.space);
    for (const [key, change] of Object.entries(changes)) super.setInput(key, change);
  }

  /** Sets or replaces the game's answer to one of its queries: a value, or a function of the argument. */
  answer<Name extends keyof QueryAnswers<S> & string>(name: Name, answer: QueryAnswers<S>[Name]): void {
    this.checkName(name, this.type.manifest.queries, "a query");
    this.queries.set(name, answer);
  }

  /** Sets or replaces what stands in for the game in one of its actions, from the next call on. */
  stub<Name extends keyof ActionStubs<S> & string>(name: Name, stub: NonNullable<ActionStubs<S>[Name]>): void;
  stub(name: string, stub: ActionStub<unknown, unknown>): void {
    this.checkAction(name);
    this.stubs.set(name, typeof stub === "function" ? stub : checkOutcome(name, stub));
  }

  /** Each call of this action that has reached the game, oldest first. */
  calls<Name extends keyof StubbedCalls<S> & string>(name: Name): StubbedCalls<S>[Name][] {
    this.checkAction(name);
    return this.stubbedCalls.filter((call) => call.name === name) as StubbedCalls<S>[Name][];
  }

  /** The payload of each time that it has emitted this event, oldest first. */
  emitted<Name extends keyof EmitsOf<S> & string>(event: Name): GameValue<EmitsOf<S>[Name]>[] {
    this.checkName(event, this.type.manifest.emits, "an emitted event");
    const all = this.history.emitted.filter(({ name }) => name === event);
    return all.map(({ payload }) => payload as GameValue<EmitsOf<S>[Name]>);
  }

  /** Calls the handler after each tick in which it emits this event. Returns a function that unsubscribes. */
  on<Name extends keyof EmitsOf<S> & string>(
    event: Name,
    handler: (payload: GameValue<EmitsOf<S>[Name]>) => void,
  ): () => void {
    this.checkName(event, this.type.manifest.emits, "an emitted event");
    return this.subscribe(`Emit ${event}`, handler);
  }

  /** Calls the handler for each state that it enters. Returns a function that unsubscribes. */
  onEnter(handler: (state: string) => void): () => void {
    return this.subscribe("Entered", handler);
  }

  /** Calls the handler for each state that it leaves. Returns a function that unsubscribes. */
  onExit(handler: (state: string) => void): () => void {
    return this.subscribe("Exited", handler);
  }

  /** The `Entity.id` of an actor, or of this NPC. Undefined until a script has read it, and once the entity is gone. */
  idOf(actor: Actor = this): string | undefined {
    const { link, entities } = this.host;
    return link.runtime.scene.entities.find(entities.knownHandleOf(actor))?.knownId;
  }

  /** Does nothing while it runs. An NPC is another entity each time that it is enabled. */
  override resetIdentity(): void {
    if (!this.lifetime?.handle) super.resetIdentity();
  }

  /** Its own save, without blackboards. Other actors are saved by name. */
  save(): string {
    return this.host.saves.save(this as NpcActor);
  }

  /** Loads the save of any one NPC of its type. A bad save throws, and changes nothing. */
  load(save: string, options?: LoadOptions): void {
    this.host.saves.load(save, this as NpcActor, options);
  }

  /** @internal */
  override get isNpc(): boolean {
    return true;
  }

  /** @internal */
  attach(motor: Motor, agent: NpcOptions<S>["agent"]): void {
    this.motor = motor;
    motor.defaults = { ...DEFAULT_AGENT, ...agent };
    this.host.actors.add(this);
    this.onActiveChanged();
  }

  /** @internal */
  ask(name: string, argument: unknown): unknown {
    if (!this.queries.has(name)) {
      throw new Error(`The test has no answer to the query "${name}". Give one in the queries option.`);
    }
    const answer = this.queries.get(name);
    return typeof answer === "function" ? answer(argument, this) : answer;
  }

  /** @internal */
  runStub(call: StubbedCall): void {
    const { name } = call;
    const stub = this.stubs.get(name);
    if (stub === undefined) {
      const advice = `Give one, as in actions: { ${name}: { seconds: 1 } }.`;
      this.host.log(
        "error",
        `${this.name} has no handler for the action "${name}" in this test. ${advice}`,
        this,
      );
      call.fail("NoHandler");
      return;
    }
    this.stubbedCalls.push(call);
    try {
      const outcome = typeof stub === "function" ? checkOutcome(name, stub(call.argument, this)) : stub;
      call.endAfter(outcome);
    } catch (error) {
      call.fail("Error");
      throw error;
    }
  }

  /** @internal */
  handlersOf(command: CommandIn<"notification">): (() => void)[] {
    const [key, value] =
      command.is === "Emit" ? [`Emit ${command.name}`, command.payload] : [command.is, command.state];
    return [...(this.handlers.get(key) ?? [])].map((handler) => () => handler(value as never));
  }

  /** @internal */
  override advance(dt: number): void {
    const { animator, lifetime } = this;
    lifetime?.calls.advance(dt);
    animator.step(dt, (name) => lifetime?.queue("Animation", { name }));
    if (lifetime?.driver === Driver.RootMotion && !lifetime.halted) {
      this.motor.move(this.pose.rotation.rotate(animator.rootVelocity ?? { x: 0, y: 0, z: 0 }), false);
    }
    this.motor.isLeftToGame = !lifetime || lifetime.driver === Driver.Game;
    super.advance(dt);
  }

  /** @internal */
  protected override onActiveChanged(): void {
    super.onActiveChanged();
    this.animator.reset();
    if (!this.active && this.values[REMOTE_INPUT] !== undefined) {
      this.resetIdentity();
      this.values = { ...this.values, [REMOTE_INPUT]: undefined };
    }
    this.replaceLifetime();
  }

  private replaceLifetime(): void {
    const { lifetime, active, isRemote } = this;
    if (active && isRemote) this.values = { ...this.values, [REMOTE_INPUT]: this.type.name };
    this.pathfinder?.cancel();
    this.motor.agent = this.motor.defaults;
    this.lifetime = active && !isRemote ? this.host.begin(this as NpcActor) : undefined;
    if (lifetime) this.host.end(lifetime);
  }

  private subscribe(key: string, handler: Handler): () => void {
    const handlers = this.handlers.get(key) ?? new Set();
    this.handlers.set(key, handlers.add(handler));
    return () => void handlers.delete(handler);
  }

  private checkAction(name: string): void {
    this.checkName(name, [...(this.type.shape as Shape).declaredActions.keys()], "an action");
  }

  private checkName(name: string, valid: readonly string[], what: string): void {
    if (valid.includes(name)) return;
    throw new Error(`"${name}" is not ${what} of ${this.type.name}.${didYouMean(name, valid)}`);
  }
}
