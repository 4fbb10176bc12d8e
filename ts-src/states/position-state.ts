import type { EventOf, SavedForm } from "../machine/index.js";
import { type ReadonlyVector3, Vector3 } from "../math/index.js";
import {
  ConfigurableState,
  type GoOptions,
  isEntity,
  type Npc,
  type Outcome,
  type Param,
  type Place,
  PositionSearch,
  type PositionSearchOptions,
  param,
  type StateOptions,
} from "../npc/index.js";
import { entityIn, positionIn } from "./common.js";

/** The params of a state that chooses its position with a threat in mind. */
export const threatFields = {
  from: param.place({
    tooltip: "The threat. By default, what was just sensed, or the NPC's current target.",
  }),
  turnRate: param.number(10, { min: 0, tooltip: "How fast it turns to the threat. 0 is not at all." }),
};

/** The settings that this class reads. A state without `turnRate` needs no threat. */
interface SharedSettings extends GoOptions {
  readonly from?: Place;
  readonly turnRate?: number;
}

/** How often it checks its position, and how long it waits after a search that has found none. */
const CHECK_SECONDS = 0.4;
const RETRY_SECONDS = 1.5;
/** This near to its position, it faces the threat and not the way that it walks. */
const FACING_METRES = 3;
/** It does not choose again within this many metres of a position that it could not get to. */
const BLOCKED_METRES = 1.5;

/** Searches for a position, claims it and goes there. It searches again when that position is no longer good. */
export abstract class PositionState<
  F extends Readonly<Record<string, Param>>,
  Owner extends Npc,
> extends ConfigurableState<F, Owner> {
  #search: PositionSearch<Owner>;
  #sensed: Place | undefined = undefined;
  #blockedAt: ReadonlyVector3 | undefined = undefined;
  #checkAt = 0;
  #hasArrived = false;
  #hasFailed = false;
  #done = false;

  constructor(fields: F, options: StateOptions<F, Owner>, search: PositionSearchOptions<Owner>) {
    super(fields, options);
    const notBlocked = (npc: Owner, position: ReadonlyVector3): boolean =>
      this.#blockedAt === undefined || npc.space.distance(position, this.#blockedAt) > BLOCKED_METRES;
    this.#search = new PositionSearch<Owner>({ ...search, tests: [...(search?.tests ?? []), notBlocked] });
  }

  /** Whether it holds its position. Otherwise it completes on arrival. */
  protected abstract stays(npc: Owner): boolean;
  /** Asked a few times a second, on the way too. */
  protected abstract isStillGood(npc: Owner, position: ReadonlyVector3): boolean;
  /** Runs when it gives up a position that it had come to. */
  protected onLeavePosition(): void {}

  onEnter(npc: Owner, event?: EventOf<Owner>, resumed?: boolean): void {
    super.onEnter(npc);
    this.#search.reset();
    this.#blockedAt = undefined;
    this.#checkAt = 0;
    this.#hasArrived = this.#hasFailed = this.#done = false;
    if (resumed || this.#shared(npc).turnRate === undefined) return;
    const picked = this.pick(npc, "from");
    const entity = entityIn(event);
    const position = entity ? undefined : positionIn(event);
    this.#sensed = picked ?? (position && Vector3.from(position));
    if (entity && !picked && !this.#shared(npc).from) npc.chooseTarget(event);
  }

  act(npc: Owner): void {
    if (this.#done) return;
    const search = this.#search;
    const settings = this.#shared(npc);
    const { turnRate } = settings;
    if (turnRate !== undefined && !this.#hasThreat(npc, settings)) return;
    if (search.status !== "searching" && npc.time >= this.#checkAt) this.#check(npc);
    if (search.status === "searching" && search.update(npc) !== "searching") this.#takeResult(npc, settings);
    const { best } = search;
    if (best && !this.#done) this.#goOn(npc, best, settings);
    const isOnTheWay = npc.nav.status === "moving" && !(best && npc.distanceTo(best) < FACING_METRES);
    if (turnRate && !isOnTheWay) npc.body.turnTowards(this.threat(npc) as Place, turnRate);
  }

  canWait(_npc: Owner): boolean | number {
    return this.#done;
  }

  onExit(npc: Owner): void {
    this.#search.reset();
    npc.nav.stop();
  }

  saveAndLoad(form: SavedForm): void {
    super.saveAndLoad(form);
    this.#search = form.field("search", this.#search);
    this.#sensed = form.field("sensed", this.#sensed);
    this.#blockedAt = form.field("blockedAt", this.#blockedAt);
    this.#checkAt = form.field("checkAt", this.#checkAt);
    this.#hasArrived = form.field("arrived", this.#hasArrived);
    this.#hasFailed = form.field("failed", this.#hasFailed);
    this.#done = form.field("done", this.#done);
  }

  /** What it chooses its position against: the setting `from`, else what was just sensed, else the NPC's target. */
  protected threat(npc: Owner): Place | undefined {
    return this.#shared(npc).from ?? this.#sensed ?? npc.target;
  }

  #shared(npc: Owner): SharedSettings {
    const settings: object = this.settings(npc);
    return settings;
  }

  #hasThreat(npc: Owner, { from }: SharedSettings): boolean {
    const threat = from ?? this.#sensed ?? npc.chooseTarget();
    if (threat && (!isEntity(threat) || threat.active)) return true;
    this.#end(npc, this.threat(npc) ? "TargetLost" : "NoTarget");
    return false;
  }

  #check(npc: Owner): void {
    const { best } = this.#search;
    this.#checkAt = npc.time + CHECK_SECONDS;
    if (best && this.isStillGood(npc, best)) return;
    if (this.#hasArrived) this.onLeavePosition();
    this.#hasArrived = false;
    this.#search.start(npc);
  }

  #takeResult(npc: Owner, settings: SharedSettings): void {
    const { best } = this.#search;
    this.#search.claim(npc, this);
    this.#checkAt = npc.time + (best ? CHECK_SECONDS : RETRY_SECONDS);
    if (best) npc.nav.goTo(best, settings);
    else if (!this.stays(npc)) this.#end(npc, "Unreachable");
    else if (!this.#hasFailed) {
      npc.nav.stop();
      this.sendFailure("Unreachable");
    }
    if (!best) this.#blockedAt = undefined;
    this.#hasFailed = !best;
  }

  #goOn(npc: Owner, best: ReadonlyVector3, settings: SharedSettings): void {
    const { status } = npc.nav;
    // Once it has arrived, another state may move the NPC. It goes back when that one stops.
    if (status === "idle") npc.nav.goTo(best, settings);
    else if (this.#hasArrived) return;
    else if (status === "unreachable") {
      this.#blockedAt = best;
      this.#search.start(npc);
    } else if (status === "arrived") {
      this.#hasArrived = true;
      if (this.stays(npc)) this.send("Arrived");
      else this.#end(npc, "Arrived");
    }
  }

  #end(npc: Owner, outcome: Outcome): void {
    this.#done = true;
    npc.nav.stop();
    this.finish(npc, outcome);
  }
}
