import type { SavedForm } from "../../machine/snapshot/saved-form.js";
import { Vector3 } from "../../math/vector3.js";
import { saveAndLoadPart } from "../saved-part.js";
import { Entity, type Place, positionOf } from "../scene/entity.js";
import { type Lead, Leads } from "./leads.js";
import { Targeting, type TargetingOwner } from "./targeting.js";
import { Attitudes } from "./teams.js";

/** A lead that is older than this is forgotten. */
const LEAD_SECONDS = 30;

/** These say that an entity has gone, which is no reason to fight it. */
const LEAVING_EVENTS: readonly unknown[] = ["LostSight", "Forgot", "WentAway", "LinkReached"];

/** What an NPC has made of all its senses and messages: its leads, its attitudes and its target. */
export class Knowledge {
  leads: Leads | undefined = undefined;
  attitudes: Attitudes | undefined = undefined;
  private targeting: Targeting | undefined = undefined;

  constructor(private readonly npc: TargetingOwner) {}

  get lead(): Lead | undefined {
    const lead = this.leads?.latest();
    return lead && this.npc.time - lead.time <= LEAD_SECONDS ? lead : undefined;
  }

  addLead(position: Lead["position"], entity: Entity | undefined, by: Lead["by"]): void {
    this.leads ??= new Leads();
    this.leads.add(position, entity, this.npc.time, by);
  }

  /** An event from the game or another NPC is a lead if it says where. */
  noteMessage(payload: unknown): void {
    const { position, entity } = Object(payload);
    if (position instanceof Vector3)
      this.addLead(position, entity instanceof Entity ? entity : undefined, "message");
  }

  alertTo(place: Place): void {
    const entity = place instanceof Entity ? place : undefined;
    this.addLead(positionOf(place), entity, "message");
    if (entity) for (const sight of this.npc.senses.sights) sight.alertTo(entity);
  }

  lastKnown(entity: Entity | undefined): Lead | undefined {
    const { npc } = this;
    // Vision's own memory is newer than the lead that it left when the entity came into sight.
    let lead = this.leads?.latest(entity);
    for (const sight of npc.senses.sights) {
      const seen = sight.lastSeen(entity);
      if (seen && (!lead || seen.time > lead.time)) lead = { ...seen, by: "sight" };
    }
    if (lead?.by === "sight")
      return npc.senses.sights.some((sight) => sight.lastSeen(lead.entity)) ? lead : undefined;
    return lead && npc.time - lead.time <= LEAD_SECONDS ? lead : undefined;
  }

  chooseTarget(
    event: { readonly type: unknown; readonly payload?: unknown } | undefined,
  ): Entity | undefined {
    this.targeting ??= new Targeting(this.npc);
    if (event === undefined) return this.targeting.choose(undefined, false);
    const { entity, sensor } = Object(event.payload);
    const isSuggestion = entity instanceof Entity && !LEAVING_EVENTS.includes(event.type);
    return this.targeting.choose(isSuggestion ? entity : this.attacker(), sensor === undefined);
  }

  ensureAttitudes(): Attitudes {
    this.attitudes ??= new Attitudes();
    return this.attitudes;
  }

  /** Whom `alertTo` has named in this tick, if anyone. */
  private attacker(): Entity | undefined {
    const lead = this.leads?.latest();
    return lead?.by === "message" && lead.time === this.npc.time ? lead.entity : undefined;
  }

  saveAndLoad(form: SavedForm): void {
    this.leads = saveAndLoadPart(form, "leads", this.leads, () => new Leads());
    this.attitudes = saveAndLoadPart(form, "attitudes", this.attitudes, () => new Attitudes());
    this.targeting = saveAndLoadPart(form, "targeting", this.targeting, () => new Targeting(this.npc));
  }
}
