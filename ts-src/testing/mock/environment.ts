import type { Vector3 } from "../../math/vector3.js";
import type { Space } from "../../npc/space/space.js";
import type { Actor } from "../host/actor.js";
import type { Answer, CastHit, CastRequest, Environment, ScanRequest } from "../host/environment.js";
import type { SweptBox } from "../host/fall.js";
import { Host, type HostOptions } from "../host/host.js";
import type { MockMotor } from "./motor.js";

/** An environment with no geometry: it answers with what the test has set. */
export class MockEnvironment implements Environment {
  readonly host: Host;
  seen: readonly Actor[] = [];
  rayTarget: { readonly actor: Actor; readonly distance: number | undefined } | undefined;
  clearLine = true;
  reachable = true;
  private warnedOf: Actor | undefined;

  constructor(options: HostOptions, space: Space) {
    this.host = new Host(this, options, space);
  }

  cast(self: Actor, { origin, direction, range, layers }: CastRequest): CastHit | undefined {
    if (!this.rayTarget) return undefined;
    const { actor, distance = self.distanceTo(actor) } = this.rayTarget;
    if (distance > range || !this.matches(actor, layers)) return undefined;
    return {
      actor,
      distance,
      point: origin.clone().addScaled(direction, distance),
      normal: direction.times(-1),
    };
  }

  scan(self: Actor, { scanner, origin }: ScanRequest): Actor[] {
    const { range, layers } = scanner.settings;
    const found = scanner.isSight ? this.seen : this.overlap(self, origin, range, layers);
    if (scanner.isSight) this.warnOfNoTag(self, scanner.tags);
    return found.filter((actor) => this.matches(actor, layers) && scanner.accepts(actor));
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
    return this.reachable ? this.host.space.distance(from, to) : undefined;
  }

  sweep(self: Actor, box: SweptBox): Answer<"Surface"> | undefined {
    return (self.motor as MockMotor).sweep(box);
  }

  measure(self: Actor): Answer<"BodyBox"> {
    return (self.motor as MockMotor).box;
  }

  isHidden(): boolean {
    return !this.clearLine;
  }

  obstacle(self: Actor, point: Vector3): number | undefined {
    const { wallDistance } = self.motor as MockMotor;
    return wallDistance !== undefined && wallDistance <= self.distanceTo(point) ? wallDistance : undefined;
  }

  wallBetween(_self: Actor, from: Vector3, to: Vector3): number | undefined {
    return this.clearLine ? undefined : Math.min(1, this.host.space.distance(from, to));
  }

  private warnOfNoTag(self: Actor, tags: readonly string[]): void {
    const needsTag = tags.length > 0 && !tags.includes("Untagged");
    const untagged = needsTag && this.seen.find((each) => each.tag === "Untagged");
    if (!untagged || untagged === this.warnedOf) return;
    this.warnedOf = untagged;
    const problem = `${untagged.name} has no tag, so vision for "${tags.join('" or "')}" ignores it.`;
    this.host.log("warning", `${problem} Make it with mockActor({ tag: "${tags[0]}" }).`, self);
  }

  private matches(actor: Actor, layers: number): boolean {
    return actor.active && (this.host.tagsAndLayers.mask(actor.layer) & layers) !== 0;
  }
}
