import { writeGameQuery } from "../../wire/records.g.js";
import type { HostLink } from "../scene/host-link.js";

/** `npc.queries`: for each name, a function that asks the game. */
export function createGameQueries(link: HostLink, handle: number, names: readonly string[]): object {
  const ask = (name: string) => (argument: unknown) => {
    writeGameQuery(link.request, handle, name, argument);
    return link.answer();
  };
  return Object.fromEntries(names.map((name) => [name, ask(name)]));
}
