import { type Probe, SKIN } from "./probe.js";

const { abs, max, min, sqrt } = Math;

/** Edges are known only so exactly, so a jump may be this much over the limits. */
const REACH_SLACK = 0.1;
/** A jump rises by this share of its length if it can, and by the second at least. */
const USUAL_RISE = 0.25;
const LEAST_RISE = 0.1;
/** Straight casts for each half of an arc. */
const CHORDS = 3;
/** The most that it drifts forward while it drops, in m/s. */
const DROP_SPEED = 3;

/** Two places for a walker's feet. */
export interface Span {
  readonly fromX: number;
  readonly fromY: number;
  readonly toX: number;
  readonly toY: number;
}

/** A way through the air that the whole body fits along. It is plain data, which a save holds as it is. */
export interface Jump extends Span {
  /** The height of the feet at the top. For a drop it is `fromY`. */
  readonly apex: number;
  /** It starts across at this x. Only a drop walks there first, off its ledge. */
  readonly startX: number;
  /** It goes straight up to this height first, as beside a wall. */
  readonly riseTo: number;
  /** It is over `toX` when it has come down to this height. */
  readonly crossBy: number;
}

/** Metres from the take-off to the landing of its longest jump. */
export const longestJump = (probe: Probe): number =>
  probe.npc.type.navigation.jumpDistance + 2 * probe.inset + REACH_SLACK;

/** Whether the type's settings allow a jump or a drop between two places, whatever is in the way. */
export function isWithinReach(probe: Probe, { fromX, fromY, toX, toY }: Span): boolean {
  const { jumpHeight, dropHeight } = probe.npc.type.navigation;
  return (
    probe.gravity > 0 &&
    abs(toX - fromX) <= longestJump(probe) &&
    toY - fromY <= jumpHeight + REACH_SLACK &&
    fromY - toY <= dropHeight + REACH_SLACK
  );
}

/** The seconds in which it falls this far from rest, or rises this far to rest. */
export const secondsToFall = (probe: Probe, metres: number): number =>
  sqrt((2 * max(metres, 0)) / probe.gravity);

/** Its speed along X while it crosses, in m/s. */
export function crossingSpeed(probe: Probe, { startX, toX, apex, riseTo, crossBy }: Jump): number {
  const seconds = secondsToFall(probe, apex - riseTo) + secondsToFall(probe, apex - crossBy);
  return abs(toX - startX) / max(seconds, 0.05);
}

/**
 * The most natural jump between two places that is within reach and has room. To pass someone, its feet are `over` that
 * height before it lands, and with `isBeside` from the start.
 */
export function findJump(probe: Probe, span: Span, over = -Infinity, isBeside = false): Jump | undefined {
  const { jumpHeight } = probe.npc.type.navigation;
  if (jumpHeight === 0 || !isWithinReach(probe, span)) return undefined;
  const { fromX, fromY, toX, toY } = span;
  const clearance = min(max(probe.height / 3, 0.15), 0.5);
  const top = max(fromY, toY, over);
  const highest = fromY + jumpHeight + REACH_SLACK + clearance;
  const usual = min(max(top + clearance, fromY + USUAL_RISE * abs(toX - fromX)), highest);
  const lowest = top + 3 * SKIN;
  const longest = longestJump(probe);
  const fastest = longest / (2 * secondsToFall(probe, LEAST_RISE * longest));
  const apexes = [usual, (usual + lowest) / 2, lowest, (usual + highest) / 2, highest];
  for (let i = 0; i < apexes.length && lowest <= highest; i++) {
    const apex = apexes[i];
    if (apexes.indexOf(apex) < i) continue;
    const arc = { fromX, fromY, toX, toY, apex, startX: fromX, riseTo: fromY, crossBy: toY };
    // The second goes up a wall before it crosses, or crosses before it falls down a shaft.
    const square = { ...arc, riseTo: top, crossBy: top };
    const isSame = fromX === toX || top - min(fromY, toY) < SKIN;
    const overhead = isBeside ? square : { ...arc, crossBy: top };
    for (const jump of over > -Infinity ? [overhead] : isSame ? [arc] : [arc, square])
      if (crossingSpeed(probe, jump) <= fastest && hasRoom(probe, jump)) return jump;
  }
  return undefined;
}

/** The way down for a walker that steps off the ledge at `edgeX`, if it is within reach and has room. */
export function findDrop(probe: Probe, span: Span, edgeX: number): Jump | undefined {
  const { fromX, fromY, toX, toY } = span;
  const direction = toX < edgeX ? -1 : 1;
  const startX = edgeX + direction * (probe.inset + SKIN);
  if (toY >= fromY || (toX - startX) * direction < 0 || !isWithinReach(probe, span)) return undefined;
  const drop = { fromX, fromY, toX, toY, apex: fromY, startX, riseTo: fromY, crossBy: toY };
  return crossingSpeed(probe, drop) <= DROP_SPEED && hasRoom(probe, drop) ? drop : undefined;
}

function hasRoom(probe: Probe, jump: Jump): boolean {
  const { apex, startX, toX } = jump;
  const up = secondsToFall(probe, apex - jump.riseTo);
  const down = secondsToFall(probe, apex - jump.crossBy);
  let x = startX;
  let y = jump.riseTo;
  if (!probe.isClear(jump.fromX, jump.fromY, x, y)) return false;
  for (let i = up > 0 ? 1 - CHORDS : 1; i <= CHORDS; i++) {
    const sinceApex = ((i < 0 ? up : down) * i) / CHORDS;
    const nextX = startX + ((toX - startX) * (up + sinceApex)) / (up + down);
    const nextY = apex - (probe.gravity * sinceApex * sinceApex) / 2;
    if (!probe.isClear(x, y, nextX, nextY)) return false;
    x = nextX;
    y = nextY;
  }
  return jump.crossBy === jump.toY || probe.isClear(x, y, toX, jump.toY);
}
