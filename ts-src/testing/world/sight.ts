import type { Quaternion } from "../../math/quaternion.js";
import { Vector3 } from "../../math/vector3.js";
import type { Actor } from "../host/actor.js";
import type { CommandOf } from "../host/commands.js";
import type { ScanRequest } from "../host/environment.js";
import { isCharacter, type PhysicsEntry, sightPoint } from "./entry.js";
import type { PhysicsQueries } from "./physics-queries.js";

/** The most steps whose ray budgets one tick may spend, as the wire's `Scan` specifies. */
const MAX_BUDGET_STEPS = 5;

/** One tick of a `Scan` sensor, for sight or proximity. */
export class Scan {
  private readonly found: Actor[] = [];
  private readonly settings: CommandOf<"Scan">;
  private readonly toLocal: Quaternion;
  private readonly origin: Vector3;

  constructor(
    private readonly queries: PhysicsQueries,
    private readonly self: Actor,
    private readonly request: ScanRequest,
  ) {
    this.settings = request.scanner.settings;
    const { position, rotation, space } = self.pose;
    this.toLocal = rotation.inverse;
    this.origin = space.dropDepth(request.origin.clone());
    if (space.is2d && request.scanner.isSight) this.origin.y += queries.centreOf(self).y - position.y;
  }

  run(): Actor[] {
    const { scanner, tracked, steps } = this.request;
    const { range, loseRange, rayBudget } = this.settings;
    if (!scanner.isSight) return this.candidates();
    for (const [actor, { inSight, detected }] of tracked) {
      const entry = this.candidate(actor, inSight ? loseRange : range);
      if (entry) this.look(entry, detected);
    }
    if (scanner.waiting.length === 0) {
      const others = this.candidates().filter((actor) => !tracked.has(actor));
      scanner.waiting = nearestLast(others, this.origin);
    }
    let rays = rayBudget * Math.min(steps, MAX_BUDGET_STEPS);
    while (rays > 0 && scanner.waiting.length > 0) {
      const actor = scanner.waiting.pop() as Actor;
      const entry = !tracked.has(actor) && this.candidate(actor, range);
      if (entry) rays -= this.look(entry, false);
    }
    return this.found;
  }

  private candidates(): Actor[] {
    const { scanner } = this.request;
    const { range, layers } = this.settings;
    return this.queries.overlap(this.self, this.origin, range, layers, scanner);
  }

  /** The actor's collider, if the actor is still a candidate. */
  private candidate(actor: Actor, range: number): PhysicsEntry | undefined {
    const { scanner } = this.request;
    const entry = this.queries.entryOf(actor);
    if (!entry || actor === this.self || !scanner.accepts(actor)) return undefined;
    return this.queries.isWithin(entry, this.origin, range, this.settings.layers) ? entry : undefined;
  }

  /** Adds the candidate to `found` if it is in view, and returns what that took from the ray budget. */
  private look(entry: PhysicsEntry, detected: boolean): number {
    const { cosine, sine, points, blockers, closeRange } = this.settings;
    const { origin } = this;
    const { is2d } = this.self.pose.space;
    const local = this.toLocal.rotate(sightPoint(entry, 0, origin).subtract(origin));
    const isClose = detected && local.magnitude <= closeRange;
    if (!isClose && local.z < cosine * (is2d ? local.magnitude : local.flatDistanceTo(Vector3.zero)))
      return 0;
    let rays = 0;
    for (let index = 0; index < Math.min(points, 3); index++) {
      const point = sightPoint(entry, index, origin);
      this.toLocal.rotate(point.minus(origin), local);
      if (!is2d && !detected && sine < 1 && Math.abs(local.y) > sine * local.magnitude) continue;
      rays++;
      if (
        this.queries.castTo(
          this.self,
          origin,
          point,
          0,
          blockers,
          (other) => other.actor === entry.actor || (isClose && isCharacter(other)),
        )
      )
        continue;
      this.found.push(entry.actor);
      break;
    }
    return Math.max(rays, 1);
  }
}

function nearestLast(actors: Actor[], origin: Vector3): Actor[] {
  return actors
    .map((actor) => ({
      actor,
      at: actor.pose.position,
      distance: actor.pose.space.distance(origin, actor.pose.position),
    }))
    .sort((a, b) => b.distance - a.distance || b.at.x - a.at.x || b.at.z - a.at.z || b.at.y - a.at.y)
    .map(({ actor }) => actor);
}
