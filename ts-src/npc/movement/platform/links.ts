import { End } from "./ground-trace.js";
import { isWithinReach } from "./jump.js";
import { endOf, endPoint, feetAt, nearestStand, type Platform } from "./platform.js";
import { type Probe, SKIN } from "./probe.js";

/** Places to jump up through a one-way platform are this many body widths apart, and this many at most. */
const THROUGH_WIDTHS = 2;
const MAX_THROUGH = 32;

/** Adds to `from` the jumps and drops that may lead to the platform `to`, which has this index. It casts nothing. */
export function addLinks(probe: Probe, from: Platform, to: Platform, index: number): void {
  const { inset } = probe;
  const left = endPoint(to, -1).x;
  const right = endPoint(to, 1).x;
  if (to.left === End.Wall && to.right === End.Wall && right - left < 2 * probe.halfWidth) return;
  const first = from.links.length;
  const add = (takeOff: number, landing: number, edgeX?: number): void => {
    const fromX = nearestStand(probe, from, takeOff);
    const toX = nearestStand(probe, to, landing);
    const span = { fromX, fromY: feetAt(probe, from, fromX), toX, toY: feetAt(probe, to, toX) };
    const isKnown = from.links.some(
      (old, i) => i >= first && old.fromX === fromX && old.toX === toX && old.edgeX === edgeX,
    );
    if (!isKnown && isWithinReach(probe, span))
      from.links.push({ ...span, to: index, edgeX, jump: undefined, isBlocked: false, misses: 0 });
  };
  for (const direction of [1, -1]) {
    // Off this platform's ledge, and down: first with a run, and then straight.
    const edge = endPoint(from, direction);
    const landing = nearestStand(probe, to, edge.x + direction * (inset + 2 * SKIN));
    const isBeyond = (landing - edge.x) * direction > inset;
    if (endOf(from, direction) === End.Ledge && isBeyond && feetAt(probe, to, landing) < edge.y) {
      add(edge.x, edge.x + direction * 3 * inset, edge.x);
      add(edge.x, landing, edge.x);
    }
    // Onto the other's near end, from ever nearer to it.
    const near = endPoint(to, -direction).x;
    if (endOf(to, -direction) === End.Open) continue;
    for (const insets of [4, 2, 1.1]) {
      const takeOff = nearestStand(probe, from, near - direction * insets * inset);
      if ((near - takeOff) * direction >= probe.halfWidth) add(takeOff, near);
    }
  }
  if (!to.hasOneWay) return;
  const start = Math.max(nearestStand(probe, from, -Infinity), nearestStand(probe, to, -Infinity));
  const length = Math.min(nearestStand(probe, from, Infinity), nearestStand(probe, to, Infinity)) - start;
  // Platforms that barely overlap still have one such place.
  const count = Math.min(Math.ceil(Math.max(length, 0) / (THROUGH_WIDTHS * 2 * inset)), MAX_THROUGH);
  for (let i = 0; i <= count && length > -2 * inset; i++) {
    const x = start + (length * i) / Math.max(count, 1);
    if (feetAt(probe, to, x) > feetAt(probe, from, x)) add(x, x);
  }
}
