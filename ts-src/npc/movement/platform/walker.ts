import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import type { WaitCheck } from "../../../machine/wait-check.js";
import { type ReadonlyVector3, Vector3 } from "../../../math/vector3.js";
import { Driver } from "../../../wire/codes.js";
import { writeLaunch } from "../../../wire/records.g.js";
import { checkFinite, nonNegative } from "../../checks.js";
import { type Place, positionOf } from "../../scene/entity.js";
import { Flight, launch } from "./flight.js";
import { Footing } from "./footing.js";
import { End, trace } from "./ground-trace.js";
import { findJump } from "./jump.js";
import { feetOn, Ground } from "./landing.js";
import { Lookout } from "./lookout.js";
import { LEVEL_SLOPE, Probe, SKIN, type WalkerOwner } from "./probe.js";
import { Traffic } from "./traffic.js";

/** Each metre that it looks ahead costs about four casts. */
const MAX_LOOK_METRES = 100;
/** A body with little friction slides about as far as it would have walked in this time. */
const SLIDE_SECONDS = 1.5;
/** In m/s, for a walker that has been pushed half off its ledge. */
const STEP_BACK_SPEED = 1.5;
/** For this long after a slope, its upward speed may still be the slope's. After an impulse, it is the impulse's. */
const SETTLE_SECONDS = 0.15;

/** Where a walker's platform ends. */
export interface PlatformEdge {
  /** A wall is also a step up, a slope over 50 degrees, or a ceiling that is too low. A ledge is any step down. */
  readonly kind: "wall" | "ledge";
  /** Metres that the NPC can still walk. */
  readonly distance: number;
  /** Where its pivot is when it stands at the edge. */
  readonly position: ReadonlyVector3;
}

const edge = { kind: "wall" as PlatformEdge["kind"], distance: 0, position: new Vector3() };
const landing = new Ground();

/** The legs of an NPC in side view: it senses ground, walls and ledges, keeps every move on its platform, and jumps. */
export class Walker {
  /** Whether its moves end at a ledge or a wall. It starts as the type's `navigation.avoidObstacles`. */
  stopsAtEdges: boolean;
  /** @internal */
  readonly probe: Probe;
  /** @internal */
  readonly footing: Footing;
  /** @internal */
  readonly lookout: Lookout;
  /** @internal */
  readonly flight: Flight;
  /** @internal */
  readonly traffic: Traffic;
  private onSlopeAt = -1;
  private thrownAt = -1;

  /** @internal */
  constructor(private readonly npc: WalkerOwner) {
    this.stopsAtEdges = npc.type.navigation.avoidObstacles;
    this.probe = new Probe(npc);
    this.footing = new Footing(this.probe);
    this.lookout = new Lookout(this.probe, this.footing);
    this.traffic = new Traffic(this.probe, this.footing);
    this.flight = new Flight(this.probe, this.footing);
  }

  /** Whether it is in a jump or a drop of `nav` or `jumpTo`. That goes on to its landing, whatever the states do. */
  get isJumping(): boolean {
    return this.flight.jump !== undefined;
  }

  /** Whether it can walk now: it is on the ground or just above it, and is not being thrown upward. */
  get hasGround(): boolean {
    return !this.isJumping && this.footing.sense().hasGround;
  }

  /** Whether it stands at a wall or a ledge, on the side that it faces. */
  get isAtEdge(): boolean {
    if (!this.hasGround) return false;
    return this.lookout.room(this.npc.forward.x < 0 ? -1 : 1, 2 * SKIN) < 2 * SKIN;
  }

  /** Whether its last move has walked it into another character, whose body collides with its own. */
  get isBlocked(): boolean {
    return this.traffic.findBlocker() !== undefined;
  }

  /**
   * The end of its platform within `range` metres, 100 at most, or undefined, as in the air. `direction` is 1 for right
   * and -1 for left, and by default the way that it faces. The next call reuses the object.
   */
  edgeAhead(range: number, direction: number = this.npc.forward.x): PlatformEdge | undefined {
    const metres = Math.min(nonNegative(range, "range"), MAX_LOOK_METRES);
    if (!(Math.abs(direction) > 0))
      throw new RangeError(`A direction is 1 for right or -1 for left, but got ${direction}.`);
    const { probe, footing } = this;
    if (!this.hasGround) return undefined;
    const sign = Math.sign(direction);
    trace.begin(footing, sign, footing.isMoving).advanceTo(probe, probe.x + sign * (metres + probe.inset));
    const distance = Math.max(0, (trace.x - probe.x) * sign - probe.inset);
    if (trace.end === End.Open || distance > metres) return undefined;
    const x = probe.x + sign * distance;
    edge.kind = trace.end === End.Wall ? "wall" : "ledge";
    edge.distance = distance;
    probe.pivotAt(x, trace.y - trace.slope * (trace.x - x), edge.position);
    return edge;
  }

  /** Jumps straight up by `height` metres, and returns true, if it stands on the ground. Moves steer it in the air. */
  jump(height: number = this.npc.type.navigation.jumpHeight): boolean {
    nonNegative(height, "height");
    if (!this.canTakeOff() || height === 0) return false;
    launch(this.probe, height);
    this.thrownAt = this.npc.time;
    return true;
  }

  /** Jumps to the ground at a place, and returns true, if it stands on the ground and that jump is in reach and has room. */
  jumpTo(place: Place): boolean {
    const position = positionOf(place);
    checkFinite(position, "walker.jumpTo");
    const { probe, footing } = this;
    if (!this.canTakeOff()) return false;
    const { maxHeightGap, jumpHeight } = this.npc.type.navigation;
    if (!landing.findBelow(probe, position, maxHeightGap + jumpHeight)) return false;
    const fromY = Math.max(probe.y, feetOn(probe, footing));
    const jump = findJump(probe, { fromX: probe.x, fromY, toX: landing.x, toY: feetOn(probe, landing) });
    if (jump) this.flight.begin(jump, 0);
    return jump !== undefined;
  }

  /** @internal Whether it is in a jump, or a dynamic body on a slope. */
  get needsEveryTick(): boolean {
    const isOnSlope = this.npc.time - this.onSlopeAt <= SETTLE_SECONDS && this.footing.askedSpeed !== 0;
    return this.isJumping || (isOnSlope && this.probe.collidesWith !== 0);
  }

  /** @internal The body has been given an impulse, or is put somewhere else. */
  letGo(): void {
    this.flight.jump = undefined;
    this.thrownAt = this.npc.time;
  }

  /** @internal Has the last word on this tick's move, which the host will repeat for `repeatSeconds`. */
  flush(repeatSeconds: number): void {
    const { footing, flight } = this;
    const { body } = this.npc;
    let speed = 0;
    if (body.flying || body.driver !== Driver.Script) flight.jump = undefined;
    else {
      flight.update();
      const wanted = body.speedAlongX ?? (this.wouldSlideOff() ? 0 : undefined);
      if (flight.jump !== undefined) flight.drive(flight.jump);
      else if (wanted !== undefined && footing.sense().hasGround) {
        speed = this.stopsAtEdges && wanted !== 0 ? this.limitToPlatform(wanted, repeatSeconds) : wanted;
        // A round body that stood still there would slide off.
        if (speed === 0 && footing.isHanging && this.stopsAtEdges)
          speed = Math.sign(footing.x - this.probe.x) * STEP_BACK_SPEED;
        body.moveAlongX(speed + footing.velocityX);
        this.holdToSlope(speed);
        // Between two thoughts, a dynamic body would fly off the top of a slope.
        if (speed !== 0 && this.probe.collidesWith !== 0 && !this.lookout.isLevel) this.npc.schedule?.wake();
      }
    }
    footing.askedSpeed = speed;
  }

  /** @internal */
  mayWait(check: WaitCheck): boolean {
    return !this.isJumping || check.refuse("is in a jump");
  }

  /** @internal */
  saveAndLoad(form: SavedForm): void {
    this.stopsAtEdges = form.field("stopsAtEdges", this.stopsAtEdges);
    this.onSlopeAt = form.field("onSlopeAt", this.onSlopeAt);
    this.thrownAt = form.field("thrownAt", this.thrownAt);
    this.probe.saveAndLoad(form);
    this.footing.saveAndLoad(form);
    this.lookout.saveAndLoad(form);
    this.flight.saveAndLoad(form);
    this.traffic.saveAndLoad(form);
  }

  private canTakeOff(): boolean {
    const { npc } = this;
    const isFree = !this.isJumping && this.thrownAt !== npc.time && npc.body.driver === Driver.Script;
    return isFree && this.footing.sense().isGrounded && this.probe.gravity > 0;
  }

  /** Whether its moves have just ended, and their momentum alone would carry a dynamic body over a ledge. */
  private wouldSlideOff(): boolean {
    const { npc, footing } = this;
    const speed = footing.askedSpeed;
    if (speed === 0 || this.probe.collidesWith === 0 || !this.stopsAtEdges || this.thrownAt === npc.time)
      return false;
    const isKnocked = Math.abs(npc.velocity.x - footing.sense().velocityX - speed) > Math.abs(speed) / 2;
    return !isKnocked && this.edgeAhead(Math.abs(speed) * SLIDE_SECONDS, speed)?.kind === "ledge";
  }

  /** The speed at which it is still on its platform at its next tick. */
  private limitToPlatform(speed: number, repeatSeconds: number): number {
    const seconds = Math.max(repeatSeconds, this.npc.dt, this.npc.scene.step);
    const wanted = Math.abs(speed) * seconds;
    const metres = Math.min(wanted, MAX_LOOK_METRES);
    const room = this.lookout.room(Math.sign(speed), metres, metres / seconds);
    if (room >= wanted) return speed;
    return room < SKIN / 3 ? 0 : (Math.sign(speed) * room) / seconds;
  }

  /** Left to physics, a dynamic body hops down a slope, and flies off its top or when it stops on the way up. */
  private holdToSlope(speed: number): void {
    const { npc, footing } = this;
    if (Math.abs(footing.slope) > LEVEL_SLOPE) this.onSlopeAt = npc.time;
    const rise = speed * footing.slope;
    if (npc.time - this.onSlopeAt > SETTLE_SECONDS || npc.time - this.thrownAt <= SETTLE_SECONDS) return;
    // Uphill, physics turns a level move into the right one.
    if (!footing.isMoving && npc.velocity.y > rise + (rise > 0 ? 1 : 0.1))
      writeLaunch(npc.link.out, npc.entity.handle, Math.min(rise, 0));
  }
}
