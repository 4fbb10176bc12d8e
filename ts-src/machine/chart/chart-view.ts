import type { DurationSource } from "../duration.js";
import type { State } from "../state.js";
import type { ActiveStates } from "./active-states.js";
import type { RememberedStates, StateChange } from "./state-change.js";
import type { Transition } from "./state-node.js";

/** What the code that selects transitions and runs clocks needs of a running chart. It takes no transitions. */
export interface ChartView extends DurationSource {
  readonly activeStates: ActiveStates;
  readonly states: readonly State[];
  readonly clocks: number[];
  readonly remembered: RememberedStates | undefined;
  readonly overshoot: number;
  changeFor(transition: Transition): StateChange;
}
