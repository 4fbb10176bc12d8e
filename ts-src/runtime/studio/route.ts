import type { Vector3Like } from "../../math/vector3.js";
import type { NpcCore } from "../../npc/core.js";
import type { Link } from "../../npc/movement/platform/platform.js";

const MAX_POINTS = 64;
/** Straight lines that draw the arc of one jump. */
const CHORDS = 8;

/** The way to an NPC's goal, as far as scripts know it. In side view it is that of the body's centre. */
export function routeOf({ navigation, walker }: NpcCore): Vector3Like[] {
  const planner = navigation?.onPlatforms?.planner;
  if (!planner || !walker) return navigation?.follower.cornersLeft?.slice(-MAX_POINTS).reverse() ?? [];
  const half = walker.probe.height / 2;
  const arcs = planner.links.slice(0, MAX_POINTS / CHORDS).map((link) => arcOf(link, half));
  if (planner.flying && planner.flying === planner.links[0]) arcs[0] = arcs[0].slice(-1);
  return arcs.flat();
}

/** How far the centre of a side-view body is above its pivot, if scripts have measured it. */
export function measuredCentreOf({ walker, position }: NpcCore): number | undefined {
  return walker?.probe.gravity ? walker.probe.y + walker.probe.height / 2 - position.y : undefined;
}

/** A parabola through the link's ends and the top of its jump. A drop begins at its ledge. */
function arcOf({ fromX, fromY, toX, toY, edgeX = fromX, jump }: Link, lift: number): Vector3Like[] {
  const apex = Math.max(jump?.apex ?? fromY, fromY, toY);
  const [up, down] = [Math.sqrt(apex - fromY), Math.sqrt(apex - toY)];
  return Array.from({ length: CHORDS + 1 }, (_, i) => {
    const share = i / CHORDS;
    return { x: edgeX + (toX - edgeX) * share, y: lift + apex - (share * (up + down) - up) ** 2, z: 0 };
  });
}
