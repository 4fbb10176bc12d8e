import type { NpcType } from "puerfsm";
import type { World } from "puerfsm/testing";
import { stealthGuard } from "../ts-src/examples/stealth-guard.js";

export const POPULATION = 100;

/**
 * Fills a headless world with NPCs of one type, each with a patrol path, and a player who paces beyond a wall's
 * end.
 */
export function populate(world: World, type: NpcType) {
  world.addFloor({ size: [140, 140] });
  world.addWall({ from: [-30, 0, -46], to: [30, 0, -46] });
  const player = world.addActor({ tag: "Player", position: [-40, 0, -58] });
  const waypoints = Array.from({ length: 40 }, (_, index) => [index % 2 ? -40 : 40, 0, -58] as const);
  player.walk(waypoints, { speed: 3 });
  return Array.from({ length: POPULATION }, (_, i) => {
    const [x, z] = [(i % 10) * 8 - 40, Math.floor(i / 10) * 8 - 40];
    const path = [world.addMarker([x + 3 + (i % 7) / 2, 0, z + (i % 4)]), world.addMarker([x, 0, z])];
    const params = type.name === stealthGuard.name ? { Patrol: { path } } : { player, path };
    return world.spawn(type, { position: [x, 0, z], params });
  });
}
