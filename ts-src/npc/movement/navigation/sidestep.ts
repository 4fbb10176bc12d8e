import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { type ReadonlyVector3, Vector3 } from "../../../math/vector3.js";
import { isLedgeAhead } from "./obstacles.js";
import type { NavigationOwner } from "./owner.js";
import { freeDistance, isBarredByPathfinder } from "./queries.js";

const SECONDS = 0.4;
const MAX_SPEED = 2;
/** Forward and to the right, for each try. The first is always right, so that two who meet head-on pass each other. */
const WAYS = [
  [0, 1],
  [-0.5, -1],
  [-1, 0.5],
  [0, -1],
];

/** A short step aside or back, to get free of whatever an NPC has stalled against. */
export class Sidestep {
  secondsLeft = 0;
  private tries = 0;
  private readonly velocity = new Vector3();

  constructor(private readonly npc: NavigationOwner) {}

  begin(toward: ReadonlyVector3, speed: number): void {
    const { npc, velocity } = this;
    const [ahead, aside] = WAYS[this.tries++ % WAYS.length];
    const forward = npc.space.flatDirection(npc.position, toward);
    npc.space.rightOf(forward, velocity).scale(aside).addScaled(forward, ahead).normalize();
    velocity.scale(Math.min(speed, MAX_SPEED));
    const metres = velocity.magnitude * SECONDS;
    const end = velocity.normalized.scale(metres + 0.25).add(npc.position);
    const isFree = freeDistance(npc, end, undefined, false) === Infinity && !isBarredByPathfinder(npc, end);
    if (isFree && (npc.body.flying || !isLedgeAhead(npc, end, metres + 0.5))) {
      this.secondsLeft = SECONDS;
    }
  }

  drive(): void {
    const { body, position, dt } = this.npc;
    // As a place, so that a move which a low think rate repeats ends there.
    body.moveTowards(position.clone().addScaled(this.velocity, SECONDS), this.velocity.magnitude);
    this.secondsLeft -= dt;
  }

  saveAndLoad(form: SavedForm): void {
    this.secondsLeft = form.field("secondsLeft", this.secondsLeft);
    this.tries = form.field("tries", this.tries);
    this.velocity.copy(form.field("velocity", this.velocity));
  }
}
