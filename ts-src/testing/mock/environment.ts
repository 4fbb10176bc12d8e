import type { Vector3 } from "../../math/vector3.js";
import type { Actor } from "../host/actor.js";
import type { CommandOf } from "../host/commands.js";
import type { CastHit, CastRequest, Environment } from "../host/environment.js";
import { Host, type HostOptions } from "../host/host.js";

/** An environment with no geometry: it answers with what the test has set. */
export class MockEnvironment implements Environment {
  readonly host: Host;
  seen: readonly Actor[] = [];
  obstacle: { readonly actor: Actor; readonly distance: number | undefined } | undefined;
  onGround = true;
  reachable = true;
  private warnedOf: Actor | undefined;

  constructor(options: HostOptions) {
    this.host = new Host(this, options);
  }

  cast(self: Actor, { origin, direction, range, layers }: CastRequest): CastHit | undefined {
    if (!this.obstacle) return undefined;
    const { actor, distance = self.distanceTo(actor) } = this.obstacle;
    if (distance > range || !this.matches(actor, layers)) return undefined;
    return {
      actor,
      distance,
      point: origin.clone().addScaled(direction, distance),
      normal: direction.times(-1),
    };
  }

  scan(self: Actor, origin: Vector3, { range, cosine, layers, blockers, tag }: CommandOf<"Scan">): Actor[] {
    const isProximity = blockers === 0 && cosine <= -1;
    const found = isProximity ? this.overlap(self, origin, range, layers) : this.seen;
    const untagged = found === this.seen && tag !== "" && found.find((each) => each.tag === "Untagged");
    if (untagged && untagged !== this.warnedOf) {
      this.warnedOf = untagged;
      const advice = `Make it with mockActor({ tag: "${tag}" }).`;
      this.host.log(
        "warning",
        `${untagged.name} has no tag, so vision for "${tag}" ignores it. ${advice}`,
        self,
      );
    }
    return found.filter((actor) => this.matches(actor, layers) && (tag === "" || actor.tag === tag));
  }

  overlap(self: Actor, centre: Vector3, radius: number, layers: number): Actor[] {
    return [...this.host.actors].filter(
      (actor) => actor !== self && this.matches(actor, layers) && actor.distanceTo(centre) <= radius,
    );
  }

  navPoint(position: Vector3): Vector3 | undefined {
    return position;
  }

  pathLength(from: Vector3, to: Vector3): number | undefined {
    return this.reachable ? from.distanceTo(to) : undefined;
  }

  grounded(): boolean {
    return this.onGround;
  }

  private matches(actor: Actor, layers: number): boolean {
    return actor.active && (this.host.tagsAndLayers.mask(actor.layer) & layers) !== 0;
  }
}
