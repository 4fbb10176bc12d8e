/** A clock is three numbers in a machine's `clocks`: seconds elapsed, seconds to wait, and its status. */
export const CLOCK_SIZE = 3;
export const SECONDS = 1;
export const STATUS = 2;

/** A clock's status. Saves hold these numbers. */
export const RUNNING = 0;
/** The timer is due, but its guard or a `canExit` has stopped it from firing. */
export const BLOCKED = 1;
/** The timer has fired, and its state is still active. */
export const FIRED = 2;
