import type * as Rapier from "@dimforge/rapier3d-deterministic-compat";
import type { Recast } from "./navmesh/recast.js";

export interface Engines {
  readonly rapier: typeof Rapier;
  readonly recast: Recast;
}

let loading: Promise<Engines> | undefined;

/** Loads the WebAssembly once, and only for tests that make a world. */
export function loadEngines(): Promise<Engines> {
  loading ??= load();
  return loading;
}

async function load(): Promise<Engines> {
  const [rapier, recast] = await Promise.all([
    import("@dimforge/rapier3d-deterministic-compat"),
    import("recast-navigation") as Promise<unknown> as Promise<Recast>,
  ]);
  await Promise.all([rapier.init(), recast.init()]);
  return { rapier, recast };
}
