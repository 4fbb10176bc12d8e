import { hasElapsed, type SavedForm, secondsUntil } from "../machine/index.js";
import { Vector3 } from "../math/index.js";
import {
  ConfigurableState,
  type Npc,
  param,
  paramsOf,
  positionOf,
  Route,
  type StateOptions,
  type Walker,
} from "../npc/index.js";
import { common, travel } from "./common.js";
import { isOnItsWay } from "./on-its-way.js";

const fields = {
  path: param.path({
    tooltip: "The waypoints. With none, a side-view walker goes from end to end of its platform.",
  }),
  mode: param.choice(["loop", "pingPong", "once"], {
    tooltip: "After the last waypoint: start again, walk back, or stop.",
  }),
  pause: param.number(0, { min: 0, tooltip: "Seconds to stand at each waypoint." }),
  ...travel(2, 0.5),
  ...common,
};

/** A waypoint that cannot be reached is given this many seconds, so that a blocked route does not ask for a path on every tick. */
const UNREACHABLE_PAUSE = 1;
/** Without a path, it also turns when it has been below this share of its speed for this long. */
const STALLED_SHARE = 0.1;
const STALLED_SECONDS = 0.5;
/** On a very short platform, it turns no more often than this. */
const TURN_SECONDS = 1.5;

const step = new Vector3();

/**
 * Walks a path, and after an interruption resumes at the waypoint that it was heading for. It skips destroyed
 * waypoints, and unreachable ones with `Unreachable`. In mode "once" it sends `Arrived` and completes.
 * Without a path, a side-view walker goes from end to end of its platform.
 */
export class Patrol<Owner extends Npc = Npc> extends ConfigurableState<typeof fields, Owner> {
  /** Its settings as a group of params, so that the Inspector shows them. Pass any defaults that you want changed. */
  static readonly params = paramsOf(fields);
  /** How far it has come along its path. Set `route.index` to send it to another waypoint. */
  readonly route = new Route();
  /** Seconds spent at the waypoint, or -1 on the way to it. */
  #secondsAtWaypoint = -1;
  #waypointUnreachable = false;
  /** Without a path: seconds for which it has hardly moved, and when it last turned. */
  #secondsStalled = 0;
  #turnedAt = -TURN_SECONDS;

  constructor(options: StateOptions<typeof fields, Owner> = {}) {
    super(fields, options);
  }

  onEnter(npc: Owner): void {
    super.onEnter(npc);
    if (this.route.finished) this.route.restart();
    this.#secondsAtWaypoint = -1;
    this.#secondsStalled = 0;
  }

  act(npc: Owner, dt: number): void {
    const settings = this.settings(npc);
    const { route } = this;
    if (route.finished) return;
    route.mode = settings.mode;
    if (settings.path.length === 0 && npc.walker) {
      this.#walkPlatform(npc, npc.walker, dt);
      return;
    }
    let waypoint = route.current(settings.path);
    if (waypoint) {
      npc.nav.goTo(positionOf(waypoint), settings);
      if (!this.#isDoneHere(npc, dt, settings.pause)) return;
      route.advance(settings.path);
      const reached = waypoint;
      waypoint = route.current(settings.path);
      // With nowhere else to go it stays, and reports nothing more.
      if (waypoint === reached) return;
    }
    this.#secondsAtWaypoint = -1;
    if (waypoint) npc.nav.goTo(positionOf(waypoint), settings);
    else npc.nav.stop();
    if (!route.finished) return;
    // `Unreachable` has been sent already.
    if (this.#waypointUnreachable && !settings.next.length) this.complete({ failure: "Unreachable" });
    else this.finish(npc, this.#waypointUnreachable ? undefined : "Arrived");
  }

  canWait(npc: Owner): boolean | number {
    const { route } = this;
    if (route.finished) return true;
    const settings = this.settings(npc);
    const waypoint = route.current(settings.path);
    if (!waypoint)
      return npc.nav.status === "idle" && (settings.path.length > 0 || npc.space.hasSides || npc.body.flying);
    if (this.#secondsAtWaypoint < 0) return isOnItsWay(npc, positionOf(waypoint), settings);
    if (!npc.nav.isGoingTo(positionOf(waypoint), settings)) return false;
    const left = secondsUntil(
      this.#secondsAtWaypoint,
      this.#waypointUnreachable ? UNREACHABLE_PAUSE : settings.pause,
    );
    return (left <= 0 && settings.path.length === 1 && settings.mode !== "once") || left;
  }

  afterWait(_npc: Owner, seconds: number): void {
    if (this.#secondsAtWaypoint >= 0) this.#secondsAtWaypoint += seconds;
  }

  onExit(npc: Owner): void {
    npc.nav.stop();
    if (npc.walker && this.settings(npc).path.length === 0) npc.body.move(Vector3.zero);
  }

  saveAndLoad(form: SavedForm): void {
    super.saveAndLoad(form);
    this.#secondsAtWaypoint = form.field("waited", this.#secondsAtWaypoint);
    this.#waypointUnreachable = form.field("blocked", this.#waypointUnreachable);
    this.#secondsStalled = form.field("stalled", this.#secondsStalled);
    this.#turnedAt = form.field("turnedAt", this.#turnedAt);
  }

  /** Walks the way that it faces. At a wall, a ledge or another character it pauses, and then turns. */
  #walkPlatform(npc: Owner, walker: Walker, dt: number): void {
    const { speed, pause, mode } = this.settings(npc);
    const { body, velocity } = npc;
    if (this.#secondsAtWaypoint < 0) {
      const isStalled = velocity.magnitude < STALLED_SHARE * speed;
      this.#secondsStalled = isStalled ? this.#secondsStalled + dt : 0;
      if (!walker.isAtEdge && !walker.isBlocked && this.#secondsStalled < STALLED_SECONDS + dt) {
        // In the air, it leaves a knockback alone.
        if (walker.hasGround) body.move(step.copy(npc.forward).scale(speed));
        return;
      }
      this.#secondsAtWaypoint = 0;
    } else this.#secondsAtWaypoint += dt;
    body.move(Vector3.zero);
    if (!hasElapsed(this.#secondsAtWaypoint, pause)) return;
    if (mode === "once") {
      this.route.finished = true;
      this.finish(npc, "Arrived");
    } else if (npc.time - this.#turnedAt >= TURN_SECONDS) {
      this.#turnedAt = npc.time;
      body.face(step.copy(npc.forward).scale(-1));
      this.#secondsAtWaypoint = -1;
      this.#secondsStalled = 0;
    }
  }

  #isDoneHere(npc: Owner, dt: number, pause: number): boolean {
    if (this.#secondsAtWaypoint >= 0) this.#secondsAtWaypoint += dt;
    else {
      const { status } = npc.nav;
      if (status !== "arrived" && status !== "unreachable") return false;
      this.#secondsAtWaypoint = 0;
      this.#waypointUnreachable = status === "unreachable";
      if (this.#waypointUnreachable) this.send("Unreachable");
    }
    return hasElapsed(this.#secondsAtWaypoint, this.#waypointUnreachable ? UNREACHABLE_PAUSE : pause);
  }
}
