import { Quaternion } from "../../math/quaternion.js";
import type { Actor } from "./actor.js";
import type { CommandOf } from "./commands.js";
import type { DirectedLink } from "./crossing.js";

/** The ticks that the host skips for an NPC, and the movement that goes on through them. */
export class SkippedTicks {
  /** Seconds since the tick that sent `Rest`. */
  elapsed = 0;
  private woken = false;
  move: CommandOf<"Move"> | undefined;
  private turning: { readonly from: Quaternion; readonly to: Quaternion } | undefined;
  private readonly inputs: Actor["values"];
  private readonly link: DirectedLink | undefined;

  constructor(
    private readonly actor: Actor,
    private readonly command: CommandOf<"Rest">,
    private readonly dt: number,
  ) {
    this.inputs = actor.values;
    this.link = actor.motor.crossing?.waitingAt;
  }

  /** Whether a `Move` or a `Turn` that comes now applies to all the skipped ticks. */
  get keepsMoving(): boolean {
    return this.command.coast && !this.woken;
  }

  wake(): void {
    this.woken = true;
  }

  /** Counts a tick, and returns true if the NPC must tick again. */
  advance(): boolean {
    const { seconds } = this.command;
    this.elapsed += this.dt;
    const link = this.actor.motor.crossing?.waitingAt;
    if (this.woken || this.actor.values !== this.inputs || (link && link !== this.link)) return true;
    return seconds >= 0 && this.elapsed >= seconds - this.dt / 2;
  }

  turnTo(to: Quaternion): void {
    const { rotation, space } = this.actor.pose;
    // A flip in side view has no way in between.
    this.turning = { from: space.hasSides ? rotation.clone() : to, to };
    this.turn();
  }

  /** Keeps the NPC moving and turning in a skipped tick. */
  repeatMovement(): void {
    if (this.move) this.actor.motor.steer(this.move.velocity, this.move.flying);
    this.turn();
  }

  private turn(): void {
    if (!this.turning) return;
    const fraction = (this.elapsed + this.dt) / this.command.seconds;
    this.actor.motor.turn(Quaternion.slerp(this.turning.from, this.turning.to, fraction));
  }
}
