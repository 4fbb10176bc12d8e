import { ParallelFSM } from "../../machine/parallel-fsm.js";
import { State, type StateFor } from "../../machine/state.js";
import { defineNpc } from "../../npc/definition/define.js";
import type { AnyShape } from "../../npc/definition/parts.js";
import type { NpcOf } from "../../npc/definition/shape.js";
import type { SpaceName } from "../../npc/space/space.js";
import { MockNpc, type MockOptions } from "./mock-npc.js";

const COMPLETED = "Completed";

/** What `mockState` takes. */
export interface MockStateOptions<S extends AnyShape> extends MockOptions<S> {
  /** The space of the NPC that runs the state. Default "3d". */
  readonly space?: SpaceName;
}

/** A mock NPC that runs one state. Completing ends the state, as a machine that moved on would. */
export class MockState<S extends AnyShape = AnyShape, Tested = unknown> extends MockNpc<S> {
  /** The state itself, whose fields a test may read. */
  readonly state: Tested;
  /** Names of the events that have reached its machine, from the state, the senses or the test. */
  readonly events: string[] = [];

  /** @internal */
  constructor(shape: S, state: Tested, options: MockStateOptions<S>) {
    const name = (state as State)?.name || "State";
    const machine = () =>
      new ParallelFSM({ [name]: state as State, [COMPLETED]: new State() }, [name], {
        done: { [name]: [COMPLETED] },
      });
    super(defineNpc({ name: "Mock", shape, space: options.space, machine: machine as never }), options);
    this.state = state;
    this.history.countsForCoverage = false;
    this.history.onTrace = (trace) => {
      if (trace.kind === "ignored") this.events.push(String(trace.event));
    };
  }

  /** True once the state has called `complete()`. */
  get completed(): boolean {
    return this.is(COMPLETED);
  }
}

/** Runs one state for an NPC of this shape, with no physics or navmesh. It is entered at the first step. */
export function mockState<S extends AnyShape, Tested extends StateFor<NpcOf<S>>>(
  shape: S,
  state: Tested,
  options: NoInfer<MockStateOptions<S>> = {},
): MockState<S, Tested> {
  return new MockState(shape, state, options);
}
