import { registerBuiltInClass } from "../../machine/snapshot/classes.js";
import { Driver } from "../../wire/codes.js";

/** As a field of a state, gives up the body for as long as the state is active. Made by `handOver`. */
export class HandOver {
  /** @internal */
  constructor(
    /** Who moves the body: 1 for root motion, and 2 for the game. */
    readonly driver: number,
  ) {}
}

/**
 * Keep the result in a field of a state. While that state is active, root motion or the game moves the body,
 * and every state's moves, turns and paths wait.
 */
export function handOver(to: "rootMotion" | "game"): HandOver {
  return new HandOver(to === "rootMotion" ? Driver.RootMotion : Driver.Game);
}

registerBuiltInClass("HandOver", HandOver, true);
