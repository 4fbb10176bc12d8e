import type { EventOf, SavedForm } from "../machine/index.js";
import { type ReadonlyVector3, Vector3 } from "../math/index.js";
import {
  type Npc,
  type Place,
  type PositionTest,
  param,
  paramsOf,
  positionOf,
  positions,
  type StateOptions,
} from "../npc/index.js";
import { common, travel } from "./common.js";
import { PositionState, threatFields } from "./position-state.js";

const fields = {
  ...threatFields,
  radius: param.number(2.5, { min: 0, tooltip: "The most metres that it steps out." }),
  ...travel(3, 0.15),
  ...common,
};

/** It steps this much farther, so as not to look past another of its group that is this near to its line of sight. */
const BEHIND_OTHER_METRES = 4;
const LINE_METRES = 1;

/**
 * Steps out to the nearest position from which it can see a threat, and stays there, facing it. Over low cover it does
 * not move. It sends `Arrived`, `Unreachable`, `NoTarget` and `TargetLost`.
 */
export class Peek<Owner extends Npc = Npc> extends PositionState<typeof fields, Owner> {
  /** Its settings as a group of params, so that the Inspector shows them. Pass any defaults that you want changed. */
  static readonly params = paramsOf(fields);
  readonly #sees: PositionTest<Owner>;
  #start = new Vector3();

  constructor(options: StateOptions<typeof fields, Owner> = {}) {
    const threat = (npc: Owner) => this.threat(npc);
    const around = () => this.#start;
    const radius = (npc: Owner) => this.settings(npc).radius;
    super(fields, options, {
      candidates: [
        () => [around()],
        ...[0.4, 0.7, 1].map((share) =>
          positions.ring<Owner>({ around, radius: (npc) => share * radius(npc) }),
        ),
      ],
      tests: [
        positions.distance<Owner>(around, { best: 0 }),
        positions.unclaimed<Owner>(1.2),
        (npc, position) => !isBehindOther(npc, position, threat(npc)) || -BEHIND_OTHER_METRES,
        positions.inSightOf<Owner>(threat),
        positions.pathLength<Owner>({ max: (npc) => 2 * radius(npc), weight: 0.2 }),
      ],
    });
    this.#sees = positions.inSightOf<Owner>(threat, { width: 0 });
  }

  onEnter(npc: Owner, event?: EventOf<Owner>, resumed?: boolean): void {
    super.onEnter(npc, event, resumed);
    if (!resumed) this.#start.copy(npc.position);
  }

  saveAndLoad(form: SavedForm): void {
    super.saveAndLoad(form);
    this.#start = form.field("start", this.#start);
  }

  protected stays(): boolean {
    return true;
  }

  protected isStillGood(npc: Owner, position: ReadonlyVector3): boolean {
    return this.#sees.run(npc, position) === true;
  }
}

function isBehindOther(npc: Npc, position: ReadonlyVector3, threat: Place | undefined): boolean {
  const line = npc.space.flatten(positionOf(threat ?? position).minus(position));
  const length = line.magnitude;
  line.normalize();
  return npc.neighbors(length).some((other) => {
    const offset = npc.space.flatten(other.position.minus(position));
    const along = offset.dot(line);
    return (
      other !== threat &&
      along > 0 &&
      along < length &&
      offset.addScaled(line, -along).magnitude < LINE_METRES
    );
  });
}
