import type { SavedForm } from "../../machine/snapshot/saved-form.js";
import { didYouMean } from "../../machine/suggest.js";
import type { Entity } from "../scene/entity.js";

/** What an NPC thinks of another. */
export type Attitude = "friendly" | "neutral" | "hostile";

export const ATTITUDES: readonly Attitude[] = ["friendly", "neutral", "hostile"];

export function checkAttitude(attitude: Attitude): Attitude {
  if (ATTITUDES.includes(attitude)) return attitude;
  throw new Error(`"${attitude}" is not an attitude.${didYouMean(String(attitude), ATTITUDES)}`);
}

/** An NPC's attitude where nothing has set one: its own team is friendly, others are hostile, and no team is neutral. */
export function defaultAttitude(
  own: string,
  other: string,
  ofType: Readonly<Record<string, Attitude>>,
): Attitude {
  if (other === "") return "neutral";
  if (Object.hasOwn(ofType, other)) return ofType[other];
  return own === "" ? "neutral" : own === other ? "friendly" : "hostile";
}

/** The attitudes that one NPC has taken in play, toward teams and toward single entities. */
export class Attitudes {
  private byTeamOrEntity = new Map<string | Entity, Attitude>();

  get(entity: Entity): Attitude | undefined {
    return this.byTeamOrEntity.get(entity) ?? this.byTeamOrEntity.get(entity.team);
  }

  set(whom: string | Entity, attitude: Attitude | undefined): void {
    const all = this.byTeamOrEntity;
    for (const key of all.keys()) if (typeof key !== "string" && key.gone) all.delete(key);
    if (attitude === undefined) all.delete(whom);
    else all.set(whom, checkAttitude(attitude));
  }

  saveAndLoad(form: SavedForm): void {
    this.byTeamOrEntity = form.field("toward", this.byTeamOrEntity);
  }
}
