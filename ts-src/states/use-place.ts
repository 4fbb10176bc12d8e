import { type EventOf, hasElapsed, type SavedForm, secondsUntil } from "../machine/index.js";
import { Quaternion, Vector3 } from "../math/index.js";
import {
  type Claim,
  ConfigurableState,
  type Entity,
  type EventType,
  emitIfDeclared,
  findPlaces,
  type Npc,
  type Outcome,
  type Place,
  type PlaceSlot,
  param,
  paramsOf,
  placeSlots,
  type StateOptions,
  updatePlaceSlot,
  waitForPlace,
} from "../npc/index.js";
import { chooseSlot, isSameSlot } from "./choose-slot.js";
import { common, travel } from "./common.js";
import { noteInterruptedUse } from "./keep-place.js";
import { isOnItsWay } from "./on-its-way.js";
import { roam } from "./roam.js";

const fields = {
  kind: param.text("", { tooltip: "The kind of place, as its NPC Place component has it." }),
  center: param.place({ tooltip: "What to look near. By default, the NPC itself." }),
  radius: param.number(50, { min: 0, tooltip: "How far to look, in metres." }),
  maxWait: param.number(0, {
    min: 0,
    tooltip: "Seconds to wait in line if none is free. With 0 it fails at once.",
  }),
  waitRadius: param.number(0, {
    min: 0,
    tooltip: "How far it strolls while it waits, in metres. With 0 it stands.",
  }),
  seconds: param.number(0, { min: 0, tooltip: "How long to use it. 0 is no limit." }),
  useAnimation: param.text("", { tooltip: "The Animator state to blend to as it starts to use the place." }),
  playOnce: param.boolean(false, { tooltip: "It is done when that animation ends." }),
  ...travel(2, 0.2),
  ...common,
};

/** What `UsePlace` takes beside its settings. */
export interface UsePlaceCallbacks<Owner> {
  /** Leaves out the slots for which it is false, such as other people's beds. */
  filter?(npc: Owner, slot: PlaceSlot): boolean;
  /** Runs in each tick of the use. */
  whileUsing?(npc: Owner, dt: number, slot: PlaceSlot): void;
  /** The use is done once this holds. */
  until?(npc: Owner, slot: PlaceSlot): boolean;
}

/** What `UsePlace` tells the game. `slot` is the slot's index. */
export interface PlaceUse {
  /** The object that is marked as a place. */
  readonly place: Entity;
  /** The place's kind, such as "Bed". */
  readonly kind: string;
  /** Which of the place's slots, counted from 0. */
  readonly slot: number;
}

/** What `UsePlace` tells the game, if the shape has these in its `emits`. */
type PlaceEmit = "StartedUsing" | "StoppedUsing";
type Stage = "choosing" | "going" | "turning" | "using" | "done";

/** How often it asks whether its slot is still there, and while it waits, which slots there are. */
const CHECK_SECONDS = 0.25;
const LIST_SECONDS = 1;
/** A slot that has moved this far between two checks is another one, as from a pool. */
const JUMP_METRES = 5;
/** How much farther from its slot than it meant to be an NPC may stand. */
const SLACK_METRES = 0.6;
/** How long it tries for the very spot while somebody stands there, or to turn a body that will not. */
const INSIST_SECONDS = 3;
/** Those who wait keep this far from the slots. */
const CLEAR_METRES = 1.5;
/** As a part of `speed`. */
const STROLL_SPEED = 0.6;
const TURN_RATE = 6;
const FACING_DEGREES = 0.1;
/** The Animator takes up a cross-fade only at its own next update, which may be several ticks away. */
const ANIMATION_START_SECONDS = 0.5;

const lastPosition = new Vector3();
const stroll = { radius: 0, pause: 3, speed: 0, acceleration: 0, angularSpeed: 0 };
const wanted = new Quaternion();

/**
 * Claims the nearest free slot of a kind of place, goes there, faces its way and uses it. It completes when the use is
 * done. It fails with `NoTarget` if none is free, `Unreachable` if it can get to none, and `TargetLost` if
 * the place goes away during the use.
 */
export class UsePlace<Owner extends Npc = Npc> extends ConfigurableState<typeof fields, Owner> {
  /** Its settings as a group of params, so that the Inspector shows them. Pass any defaults that you want changed. */
  static readonly params = paramsOf(fields);
  /** Add these to a shape's `emits`, and the game is told of each use. */
  static readonly emits: { readonly [Name in PlaceEmit]: EventType<PlaceUse> } = {
    StartedUsing: {},
    StoppedUsing: {},
  };
  readonly #callbacks: UsePlaceCallbacks<Owner>;
  #stage: Stage = "done";
  #stageBeganAt = 0;
  #checkAt = 0;
  #pickedCenter: Place | undefined = undefined;
  /** While it chooses: the slots that may do, and its place in line, which it takes again after an interruption. */
  #candidates: PlaceSlot[] = [];
  #turn: Claim | undefined = undefined;
  readonly #waitCenter = new Vector3();
  #pauseLeft = 0;
  /** The slots that it has set out for in vain. */
  #failed: PlaceSlot[] = [];
  #wasUnreachable = false;
  #slot: PlaceSlot | undefined = undefined;
  /** The nearest to the slot that it can stand. */
  readonly #goal = new Vector3();
  /** When it first came up to the slot, or -1, and how far from the goal it has stopped. */
  #nearAt = -1;
  #metresOff = 0;
  #secondsUsed = 0;
  #hasAnimationBegun = false;

  constructor({
    filter,
    whileUsing,
    until,
    ...options
  }: StateOptions<typeof fields, Owner> & UsePlaceCallbacks<Owner> = {}) {
    super(fields, options);
    this.#callbacks = { filter, whileUsing, until };
  }

  /** The slot that it is going to or using, if any. */
  get slot(): PlaceSlot | undefined {
    return this.#stage === "choosing" || this.#stage === "done" ? undefined : this.#slot;
  }

  /** True once it has arrived and turned, until it stops using the place. */
  get isUsing(): boolean {
    return this.#stage === "using";
  }

  onEnter(npc: Owner, _event?: EventOf<Owner>, resumed?: boolean): void {
    super.onEnter(npc);
    if (!resumed) {
      this.#slot = undefined;
      this.#turn = undefined;
      this.#secondsUsed = 0;
      this.#waitCenter.copy(npc.position);
    }
    this.#pickedCenter = this.pick(npc, "center");
    this.#failed = [];
    this.#wasUnreachable = false;
    this.#begin(npc, "choosing");
    const slot = this.#slot;
    // One who comes back goes before those who wait.
    if (slot && updatePlaceSlot(npc, slot) && !placeSlots.holderOf(npc, slot.entity, slot.index))
      this.#take(npc, slot);
  }

  act(npc: Owner, dt: number): void {
    if (this.#stage === "done") return;
    if (this.#stage !== "choosing" && !this.#keepSlot(npc)) {
      if (this.#stage === "using") this.#end(npc, "TargetLost");
      else this.#chooseAgain(npc);
    }
    if (this.#stage === "choosing") this.#choose(npc, dt);
    if (this.#stage === "using") this.#use(npc, dt);
    if (this.#stage === "going") this.#go(npc);
    if (this.#stage === "turning") this.#face(npc);
  }

  /** It wakes to look at its slot, a few times a second. */
  canWait(npc: Owner): boolean | number {
    const slot = this.slot;
    if (slot === undefined) return this.#stage === "done";
    if (!placeSlots.claimOf(npc, this)?.isHeld) return false;
    const settings = this.settings(npc);
    const untilCheck = this.#checkAt - npc.time;
    if (this.#stage === "going") return isOnItsWay(npc, this.#goal, settings) && untilCheck;
    const { whileUsing, until } = this.#callbacks;
    if (this.#stage !== "using" || whileUsing || until || settings.playOnce) return false;
    if (this.#hasLeftSlot(npc) || this.#degreesToSlot(npc) >= FACING_DEGREES) return false;
    return Math.min(
      untilCheck,
      settings.seconds > 0 ? secondsUntil(this.#secondsUsed, settings.seconds) : Infinity,
    );
  }

  afterWait(_npc: Owner, seconds: number): void {
    if (this.#stage === "using") this.#secondsUsed += seconds;
  }

  onExit(npc: Owner): void {
    if (this.slot) noteInterruptedUse(npc, this.slot);
    npc.nav.stop();
    this.#begin(npc, "done");
  }

  saveAndLoad(form: SavedForm): void {
    super.saveAndLoad(form);
    this.#stage = form.field("stage", this.#stage);
    this.#stageBeganAt = form.field("stageBeganAt", this.#stageBeganAt);
    this.#checkAt = form.field("checkAt", this.#checkAt);
    this.#pickedCenter = form.field("picked", this.#pickedCenter);
    this.#candidates = form.field("candidates", this.#candidates);
    this.#turn = form.field("turn", this.#turn);
    this.#waitCenter.copy(form.field("waitCenter", this.#waitCenter));
    this.#pauseLeft = form.field("pause", this.#pauseLeft);
    this.#failed = form.field("failed", this.#failed);
    this.#wasUnreachable = form.field("wasUnreachable", this.#wasUnreachable);
    this.#slot = form.field("slot", this.#slot);
    this.#goal.copy(form.field("goal", this.#goal));
    this.#nearAt = form.field("nearAt", this.#nearAt);
    this.#metresOff = form.field("metresOff", this.#metresOff);
    this.#secondsUsed = form.field("used", this.#secondsUsed);
    this.#hasAnimationBegun = form.field("animationBegan", this.#hasAnimationBegun);
  }

  #begin(npc: Owner, stage: Stage): void {
    if (this.#stage === "using") this.#tell(npc, "StoppedUsing");
    if (this.#stage === "choosing") {
      this.#turn?.release();
      this.#candidates = [];
    }
    if (stage === "choosing") {
      this.#checkAt = 0;
      this.#pauseLeft = 0;
    }
    if (stage === "going") this.#nearAt = -1;
    this.#stage = stage;
    this.#stageBeganAt = npc.time;
    if (stage === "using") this.#tell(npc, "StartedUsing");
  }

  #tell(npc: Owner, event: PlaceEmit): void {
    const { entity, kind, index } = this.#slot as PlaceSlot;
    emitIfDeclared(npc, event, { place: entity, kind, slot: index } satisfies PlaceUse);
  }

  #choose(npc: Owner, dt: number): void {
    const isListDue = npc.time >= this.#checkAt;
    if (isListDue) this.#list(npc);
    const slots = this.#candidates;
    const count = slots.length;
    const chosen = chooseSlot(npc, this, slots);
    this.#wasUnreachable ||= slots.length < count;
    if (chosen === "later") this.#checkAt = npc.time + LIST_SECONDS;
    else if (chosen) {
      // The list may be a second old.
      if (isListDue || updatePlaceSlot(npc, chosen)) this.#take(npc, chosen);
      else this.#checkAt = 0;
    } else if (slots.length === 0 || hasElapsed(npc.time - this.#stageBeganAt, this.settings(npc).maxWait))
      this.#end(npc, slots.length === 0 && this.#wasUnreachable ? "Unreachable" : "NoTarget");
    else {
      this.#turn = waitForPlace(npc, this, slots, this.#turn);
      if (isListDue) this.#standClear(npc);
      this.#stroll(npc, dt);
    }
  }

  #list(npc: Owner): void {
    const { kind, center = this.#pickedCenter, radius } = this.settings(npc);
    if (kind === "")
      throw new Error('It needs the kind of place to use, as in new UsePlace({ kind: "Bed" }).');
    const { filter } = this.#callbacks;
    const slots = findPlaces(npc, kind, { near: center, radius }).filter(
      (slot) => !this.#failed.some((failed) => isSameSlot(failed, slot)) && (filter?.(npc, slot) ?? true),
    );
    this.#candidates = slots;
    this.#checkAt = npc.time + LIST_SECONDS;
  }

  /** One who has just used a place, and waits for another turn, would otherwise stand in the way of the next. */
  #standClear(npc: Owner): void {
    const near = this.#candidates.find(({ position }) => npc.distanceTo(position) < CLEAR_METRES);
    const point = near && npc.nav.pointAwayFrom(near.position, CLEAR_METRES + 1);
    if (!point) return;
    npc.nav.goTo(point, this.settings(npc));
    this.#pauseLeft = -1;
  }

  #stroll(npc: Owner, dt: number): void {
    const { waitRadius, speed, acceleration, angularSpeed } = this.settings(npc);
    if (waitRadius === 0) return;
    stroll.radius = waitRadius;
    stroll.speed = speed * STROLL_SPEED;
    stroll.acceleration = acceleration;
    stroll.angularSpeed = angularSpeed;
    this.#pauseLeft = roam(npc, this.#waitCenter, stroll, this.#pauseLeft, dt);
  }

  #take(npc: Owner, slot: PlaceSlot): void {
    placeSlots.claim(npc, this, slot.entity, slot.index);
    this.#slot = slot;
    this.#checkAt = npc.time + CHECK_SECONDS;
    this.#aim(npc, slot);
    this.#begin(npc, "going");
  }

  /** A slot may lie inside its own obstacle, as the middle of a bed does. */
  #aim(npc: Owner, { position }: PlaceSlot): void {
    this.#goal.copy((npc.body.flying ? undefined : npc.nav.nearestPoint(position)) ?? position);
  }

  /** Follows the slot if it moves. False if it is no longer there, or no longer this NPC's. */
  #keepSlot(npc: Owner): boolean {
    const slot = this.#slot as PlaceSlot;
    if (!placeSlots.claim(npc, this, slot.entity, slot.index).isHeld) return false;
    if (npc.time < this.#checkAt) return true;
    const seconds = npc.time - this.#checkAt + CHECK_SECONDS;
    this.#checkAt = npc.time + CHECK_SECONDS;
    lastPosition.copy(slot.position);
    if (slot.kind !== this.settings(npc).kind || !updatePlaceSlot(npc, slot)) return false;
    const moved = npc.space.distance(lastPosition, slot.position);
    if (moved > 0) this.#aim(npc, slot);
    return moved < JUMP_METRES * Math.max(1, seconds);
  }

  #chooseAgain(npc: Owner): void {
    placeSlots.claimOf(npc, this)?.release();
    npc.nav.stop();
    this.#begin(npc, "choosing");
    this.#slot = undefined;
  }

  #go(npc: Owner): void {
    const settings = this.settings(npc);
    npc.nav.goTo(this.#goal, settings);
    if (npc.nav.status === "unreachable") {
      this.#failed = [...this.#failed, this.#slot as PlaceSlot];
      this.#wasUnreachable = true;
      this.#chooseAgain(npc);
    }
    if (npc.nav.status !== "arrived") return;
    // Navigation stops beside somebody who stands at the goal, such as the last user. The next goTo tries again.
    npc.nav.stop();
    this.#metresOff = npc.space.flatDistance(npc.position, this.#goal);
    if (this.#nearAt < 0) this.#nearAt = npc.time;
    if (
      this.#metresOff < settings.arriveDistance + SLACK_METRES / 2 ||
      npc.time - this.#nearAt > INSIST_SECONDS
    )
      this.#begin(npc, "turning");
  }

  #face(npc: Owner): void {
    if (!this.#turnToSlot(npc) && npc.time - this.#stageBeganAt < INSIST_SECONDS) return;
    const { useAnimation } = this.settings(npc);
    if (useAnimation) npc.animator.crossFade(useAnimation);
    this.#hasAnimationBegun = false;
    this.#begin(npc, "using");
  }

  /** It also leaves the slot's own rotation in `wanted`. */
  #degreesToSlot(npc: Owner): number {
    const { forward } = this.#slot as PlaceSlot;
    return forward.sqrMagnitude === 0 ? 0 : npc.rotation.angleTo(npc.space.facingAlong(forward, wanted));
  }

  #hasLeftSlot(npc: Owner): boolean {
    return npc.space.flatDistance(npc.position, this.#goal) > this.#metresOff + SLACK_METRES;
  }

  /** Returns true if it faces the slot's way already. */
  #turnToSlot(npc: Owner): boolean {
    const { forward } = this.#slot as PlaceSlot;
    const degrees = this.#degreesToSlot(npc);
    if (degrees < FACING_DEGREES) return true;
    if (degrees < 3) npc.body.setRotation(wanted);
    else npc.body.face(forward, TURN_RATE);
    return false;
  }

  #use(npc: Owner, dt: number): void {
    const slot = this.#slot as PlaceSlot;
    if (this.#hasLeftSlot(npc)) {
      this.animate(npc);
      this.#begin(npc, "going");
      return;
    }
    this.#turnToSlot(npc);
    const { whileUsing, until } = this.#callbacks;
    const { seconds, playOnce } = this.settings(npc);
    this.#secondsUsed += dt;
    whileUsing?.(npc, dt, slot);
    const isOver = seconds > 0 && hasElapsed(this.#secondsUsed, seconds);
    if (isOver || until?.(npc, slot) || (playOnce && this.#hasAnimationEnded(npc))) this.#end(npc);
  }

  #hasAnimationEnded(npc: Owner): boolean {
    const { useAnimation } = this.settings(npc);
    if (useAnimation === "") throw new Error("playOnce needs a useAnimation. Name an Animator state there.");
    // Until the fade begins, the Animator may still show the end of this animation's last playing.
    const isPlaying = (npc.animator.progress(useAnimation) ?? 1) < 1;
    this.#hasAnimationBegun ||= isPlaying;
    return !isPlaying && (this.#hasAnimationBegun || npc.time - this.#stageBeganAt > ANIMATION_START_SECONDS);
  }

  /** A machine with no transition for the completion leaves this state active, and others must not wait for that. */
  #end(npc: Owner, outcome?: Outcome): void {
    placeSlots.claimOf(npc, this)?.release();
    npc.nav.stop();
    this.#begin(npc, "done");
    this.#slot = undefined;
    this.#turn = undefined;
    this.#secondsUsed = 0;
    this.finish(npc, outcome);
  }
}
