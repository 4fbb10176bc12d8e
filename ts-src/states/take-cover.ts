import type { SavedForm } from "../machine/index.js";
import type { ReadonlyVector3 } from "../math/index.js";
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
  stay: param.boolean(false, { tooltip: "It holds its cover, and moves when that no longer hides it." }),
  radius: param.number(12, { min: 0, tooltip: "Metres within which it looks for cover." }),
  kind: param.text("", { tooltip: "The kind of marked place to use. By default, any wall will do." }),
  height: param.number(1.5, {
    min: 0,
    tooltip: "Metres that the cover must hide. Lower it for one that crouches.",
  }),
  minDistance: param.number(4, { min: 0, tooltip: "The least metres between its cover and the threat." }),
  ...travel(5, 0.15),
  ...common,
};

/** Cover is a wall that is no farther than this. */
const WALL_METRES = 2;
/** Between two NPCs in cover. */
const APART_METRES = 2;
/** Cover that it has chosen stays good until the threat is within this share of `minDistance`. */
const KEEP_SHARE = 0.75;
/** It walks this much farther for cover with a view of the threat, a step to the side. */
const NO_VIEW_METRES = 12;
const STEP_METRES = 1.8;

/**
 * Finds the nearest free cover from a threat, runs there and completes. With `stay` it holds that cover. When the threat
 * flanks it, it then fails with "Exposed" and runs to other cover. It sends `Arrived`, `Unreachable`, `NoTarget` and
 * `TargetLost`.
 */
export class TakeCover<Owner extends Npc = Npc> extends PositionState<typeof fields, Owner> {
  /** Its settings as a group of params, so that the Inspector shows them. Pass any defaults that you want changed. */
  static readonly params = paramsOf(fields);
  readonly #hides: PositionTest<Owner>;

  constructor(options: StateOptions<typeof fields, Owner> = {}) {
    const threat = (npc: Owner) => this.threat(npc);
    const radius = (npc: Owner) => this.settings(npc).radius;
    const height = (npc: Owner) => this.settings(npc).height;
    const min = (npc: Owner) => this.settings(npc).minDistance;
    // Smaller bodies hide behind smaller things. Seventeen cells each way is as many as a search takes.
    const spacing = (npc: Owner) =>
      Math.max(2 * npc.space.usualBody.radius * Math.max(1.5, radius(npc) / 10), radius(npc) / 17);
    const anywhere = positions.grid<Owner>({ radius, spacing });
    const candidates = (npc: Owner) => {
      const { kind } = this.settings(npc);
      return kind ? positions.places<Owner>(kind, { radius })(npc) : anywhere(npc);
    };
    super(fields, options, {
      candidates,
      tests: [
        positions.distance<Owner>(threat, { min }),
        positions.unclaimed<Owner>(APART_METRES),
        positions.hiddenFrom<Owner>(threat, { height, within: WALL_METRES }),
        positions.pathLength<Owner>({ max: (npc) => 2 * radius(npc) }),
        positions.pathAvoids<Owner>(threat, min),
        viewBeside<Owner>(threat, (npc) => this.stays(npc)),
      ],
    });
    // With a body that is narrower than the search's, so that a small move of the threat does not drive it out.
    this.#hides = positions.hiddenFrom<Owner>(threat, { height, width: 0 });
  }

  /** Its own private field never changes. Without this method, a save would warn of that field. */
  saveAndLoad(form: SavedForm): void {
    super.saveAndLoad(form);
  }

  protected stays(npc: Owner): boolean {
    return this.settings(npc).stay;
  }

  protected isStillGood(npc: Owner, position: ReadonlyVector3): boolean {
    const distance = npc.space.distance(position, positionOf(this.threat(npc) as Place));
    return distance >= KEEP_SHARE * this.settings(npc).minDistance && this.#hides.run(npc, position) === true;
  }

  protected onLeavePosition(): void {
    this.complete({ failure: "Exposed" });
  }
}

/** Prefers cover from which `Peek` can see the threat. */
function viewBeside<Owner extends Npc>(
  threat: (npc: Owner) => Place | undefined,
  isWanted: (npc: Owner) => boolean,
): PositionTest<Owner> {
  const sees = positions.inSightOf<Owner>(threat);
  return {
    name: "viewBeside",
    queries: 3 * sees.queries,
    bestScore: () => 0,
    run(npc, position) {
      const ahead = npc.space.flatDirection(position, positionOf(threat(npc) as Place));
      const step = npc.space.rightOf(ahead).scale(STEP_METRES);
      const views = [position, position.plus(step), position.minus(step)];
      return !isWanted(npc) || views.some((view) => sees.run(npc, view)) || -NO_VIEW_METRES;
    },
  };
}
