/** A clock is three numbers in a machine's `clocks`: seconds elapsed, seconds to wait, and its status. */
export const CLOCK_SIZE = 3;
export const SECONDS = 1;
export const STATUS = 2;

export const RUNNING = 0;
/** Came due, and was kept back by its guard or by `canExit`. */
export const BLOCKED = 1;
/** Has fired without leaving its state. */
export const FIRED = 2;
