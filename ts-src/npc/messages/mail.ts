import type { PayloadArgs } from "../../machine/events.js";
import { didYouMean } from "../../machine/suggest.js";
import { nonNegative } from "../checks.js";
import { copyOf } from "../definition/copy.js";
import { Entity, type EntityNpc } from "../scene/entity.js";
import type { Grid, GridMember } from "../scene/grid.js";
import type { Space } from "../space/space.js";
import type { Noise } from "./noise.js";
import { NOISE, type StormGuard } from "./storm-guard.js";

/** Other NPCs. Those that do not declare the event are left out. */
export interface Crowd {
  /** Only those of this group, such as `npc.group`. */
  readonly group?: string;
  /** Only those within this many metres. */
  readonly within?: number;
  /** Sends nothing if this NPC has sent the event with a cooldown in the last so many seconds. So an alarm is passed on once. */
  readonly cooldown?: number;
}

/** The NPCs that `npc.to` addresses. */
export interface Audience<Events> {
  /** They get a copy of the payload on their next tick, in the order of sending. */
  send<Name extends keyof Events & string>(event: Name, ...payload: PayloadArgs<Events[Name]>): void;
}

type Recipients = Pick<Grid<Recipient>, "listNear" | "listResting" | "search" | "isUsed">;

/** What mail needs of an NPC. */
export interface Recipient extends GridMember, EntityNpc {
  readonly entity: Entity;
  readonly space: Space;
  readonly grid: Recipients;
  readonly inbox: readonly { readonly type: string }[] | undefined;
  readonly senses: { hear(noise: Noise, range: number): void };
}

/** Messages and noises between NPCs. They wait for the end of the frame, so the order of ticking does not matter. */
export class Mail {
  /** Told of every noise, the game's and the NPCs', with its range. */
  onNoise: ((noise: Noise, range: number) => void) | undefined = undefined;
  /** A sensor has thrown. The runtime stops that NPC, and the others still hear the noise. */
  onFault: (npc: Recipient, error: unknown) => void = () => {};
  private readonly deliveries: (() => void)[] = [];

  constructor(
    private readonly grids: readonly Recipients[],
    private readonly storms: StormGuard,
  ) {}

  /** Queues an event for other NPCs. One that is gone, or in a crowd does not declare the event, is left out. */
  send(sender: Recipient, whom: Entity | Crowd, type: string, payload: unknown): void {
    const { storms } = this;
    storms.countSend(sender.entity);
    if (storms.isDropped(type)) return;
    let recipients: EntityNpc[];
    if (whom instanceof Entity) {
      if (!whom.npc) return;
      const names = whom.npc.eventNames;
      if (!names.has(type)) throw new Error(`${whom} has no event "${type}".${didYouMean(type, names)}`);
      recipients = [whom.npc];
    } else {
      const radius = nonNegative(whom.within ?? Infinity, "within");
      // There is no distance between an NPC in 3D and one in 2D.
      const grids = whom.within === undefined ? this.grids : [sender.grid];
      recipients = grids.flatMap((grid) =>
        grid.isUsed ? grid.listNear(sender.position, radius, whom.group, sender) : [],
      );
    }
    if (!storms.admit(sender.entity, type, recipients.length)) return;
    const sent = copyOf(payload);
    this.defer(() => {
      if (storms.isDropped(type)) return;
      for (const npc of recipients) if (npc.eventNames.has(type)) npc.queueEvent(type, copyOf(sent));
    });
  }

  /** Spreads an NPC's own noise. */
  makeNoise(maker: Recipient, noise: Noise, range: number): void {
    const { storms } = this;
    storms.countSend(maker.entity);
    if (storms.isDropped(NOISE)) return;
    const { count } = maker.grid.search(noise.position, range, undefined, maker);
    if (storms.admit(maker.entity, NOISE, count)) this.spreadNoise(noise, range, [maker.grid]);
  }

  /** Offers a noise to every NPC in range, apart from its source. */
  spreadNoise(noise: Noise, range: number, grids = this.grids): void {
    this.onNoise?.(noise, range);
    this.defer(() => {
      if (this.storms.isDropped(NOISE)) return;
      for (const grid of grids) {
        if (!grid.isUsed) continue;
        for (const npc of grid.listNear(noise.position, range, undefined, noise.source?.npc))
          this.offerNoise(npc, noise, range);
      }
    });
  }

  /** The same under a budget, where the host keeps it for the next tick of all but those that rest. Call it before the frame's ticks are read. */
  spreadNoiseToResting(noise: Noise, range: number): void {
    this.onNoise?.(noise, range);
    const resting = this.grids.flatMap((grid) =>
      grid.isUsed ? grid.listResting(noise.position, range, noise.source?.npc) : [],
    );
    this.defer(() => {
      if (this.storms.isDropped(NOISE)) return;
      for (const npc of resting) if (npc.entity.npc === npc) this.offerNoise(npc, noise, range);
    });
  }

  /** Offers a noise to one NPC, which may have left its range since. */
  offerNoise(npc: Recipient, noise: Noise, range: number): void {
    const share = range > 0 ? 1 - npc.space.distance(npc.position, noise.position) / range : 0;
    if (share < 0) return;
    try {
      const queued = npc.inbox?.length ?? 0;
      npc.senses.hear({ ...noise, loudness: noise.loudness * share }, range);
      const heard = npc.inbox?.[queued];
      if (heard) this.storms.noteAnswer(NOISE, heard.type);
    } catch (error) {
      this.onFault(npc, error);
    }
  }

  /** Does the work at the next `deliver`. */
  defer(delivery: () => void): void {
    this.deliveries.push(delivery);
  }

  deliver(): void {
    if (this.deliveries.length > 0) for (const deliver of this.deliveries.splice(0)) deliver();
  }
}
