import { didYouMean } from "../../machine/suggest.js";
import type { NpcType } from "../../npc/definition/define.js";
import type { Space, SpaceName } from "../../npc/space/space.js";
import { SPACES } from "../../npc/space/spaces.js";

export function spaceNamed(name: SpaceName = "3d"): Space {
  if (Object.hasOwn(SPACES, name)) return SPACES[name];
  const names = Object.keys(SPACES);
  throw new Error(`"${name}" is not a space. Use "${names.join('", "')}".${didYouMean(String(name), names)}`);
}

/** The type's space, as this copy of the library has it. A scenario's bundle may bring a copy of its own. */
export function spaceOf(type: NpcType): Space {
  return SPACES[type.space.name];
}

/** Throws unless the type lives in the world's space. */
export function checkSpace(type: NpcType, world: Space): void {
  const { name } = type.space;
  if (name === world.name) return;
  throw new Error(
    `${type.name} has the space "${name}", but this world's is "${world.name}". Give createWorld, or the scenario, the option space: "${name}".`,
  );
}

export function isSideView({ name }: Space): boolean {
  return name === "sideView";
}
