import { npcOf } from "../../npc/core.js";
import type { Entity } from "../../npc/scene/entity.js";
import { LogLevel } from "../../wire/codes.js";
import { writeRefused, writeSaved } from "../../wire/records.g.js";
import type { Population } from "../population.js";
import { orDamaged, readSave, type SaveData, writeSave } from "./format.js";
import { refillParams } from "./lost-entities.js";
import { KEPT_IN_ENGINE, takeReloadSave, writeReloadSave } from "./reload-save.js";
import { restoreSnapshot } from "./restore.js";
import { checkReadSize, checkWrittenSize } from "./size-limit.js";
import { takeSnapshot } from "./take-snapshot.js";

/** Answers a `Save` record. */
export function save(population: Population, only: Entity | undefined, portable: boolean): void {
  const { scene } = population;
  orRefuse(population, () => {
    const warnings = new Set<string>();
    const data = takeSnapshot(population, {
      only: only && npcOf(only),
      portable,
      report: (loss) => warnings.add(loss),
    });
    if (only && (!only.npc || data.npcs.length === 0))
      throw new Error(`${only} has not started, so there is nothing to save.`);
    const text = portable ? writeSave(data) : writeReloadSave(data);
    if (portable) checkWrittenSize(text, data, (warning) => warnings.add(warning));
    for (const warning of warnings) scene.log.write(LogLevel.Warning, warning);
    writeSaved(scene.link.out, text);
  });
}

/** Reads a `Restore` record's save, before the frame's new NPCs are built. Returns what answers the record. */
export function prepareRestore(
  population: Population,
  only: Entity | undefined,
  place: boolean,
  text: string,
): (() => void) | undefined {
  const { scene } = population;
  const answer = (data: SaveData): void => {
    const decisions: string[] = [];
    restoreSnapshot(population, data, { only, place, report: (decision) => decisions.push(decision) });
    for (const decision of decisions) scene.log.write(LogLevel.Info, decision);
  };
  return orRefuse(population, () => {
    checkReadSize(text);
    const data = text === KEPT_IN_ENGINE ? takeReloadSave() : readSave(text);
    orDamaged(() => refillParams(scene, data));
    return () => orRefuse(population, () => answer(data));
  });
}

function orRefuse<T>({ scene }: Population, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    writeRefused(scene.link.out, error instanceof Error ? error.message : String(error));
    return undefined;
  }
}
