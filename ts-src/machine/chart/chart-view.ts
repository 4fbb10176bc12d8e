import type { DurationSource } from "../duration.js";
import type { State } from "../state.js";
import type { Configuration } from "./configuration.js";
import type { Transition } from "./node.js";
import type { Plan, Recall } from "./plan.js";

/** What the code that selects transitions and runs clocks needs of a running chart. It takes no transitions. */
export interface ChartView extends DurationSource {
  readonly configuration: Configuration;
  readonly states: readonly State[];
  readonly clocks: number[];
  readonly recall: Recall | undefined;
  readonly overshoot: number;
  planFor(transition: Transition): Plan;
}
