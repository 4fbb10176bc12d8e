import type { Json } from "../control.js";
import { assign, childOf, type Fields, fieldsOf, Tag, tagOf, unwrap } from "./nodes.js";

// The first release saved a nested machine as an instance, by its private fields. The names here are stored keys.
const COMMON_KEYS = ["context", "owner", "phase", "work", "depth", "failedIn", "unentered", "states"];
const FLAT_KEYS = [...COMMON_KEYS, "current", "interrupted", "over", "names", "only"];
const KEYS = {
  fsm: [...FLAT_KEYS, "edits", "warned", "incoming"],
  parallel: [...FLAT_KEYS, "initial", "on", "done"],
};

type Node = Json | undefined;

export function isReflectedMachine(node: Node): boolean {
  const fields = Array.isArray(node) && fieldsOf(node);
  return (
    !!fields &&
    ["context", "phase", "depth", "states"].every((key) => key in fields) &&
    ("over" in fields || "recall" in fields)
  );
}

/** Translates such a machine into the fields of a `Tag.Machine`. Each state is still the instance that was saved. */
export function readReflectedMachine(machine: Node, shared: readonly Json[]): Fields {
  const get = (node: Node, ...keys: string[]): Node =>
    keys.reduce((each, key) => unwrap(childOf(each, key), shared), node);
  const items = (node: Node): Json[] =>
    Array.isArray(node) ? node.slice(1).map((item) => unwrap(item, shared) as Json) : [];
  const pairs = (map: Node): Json[][] =>
    items(map).flatMap((key, i, all) => (i % 2 ? [] : [[key, all[i + 1]]]));
  const pathOf = (node: Node) => get(node, "path") as string;
  const pathsOf = (list: Node) => items(list).map(pathOf);

  const saved = fieldsOf(machine) as Fields;
  const states: Fields = {};
  const fields: Fields = {};
  const payloads: Json[] = [Tag.List];
  const result: Fields = { states, fields, payloads, owner: saved.owner };

  function flatControl(): Json {
    const kind = "incoming" in saved ? "fsm" : "parallel";
    for (const [name, state] of pairs(get(machine, "states"))) assign(states, name as string, state);
    for (const key in saved) if (!KEYS[kind].includes(key)) assign(fields, key, saved[key]);
    const previous = pairs(get(machine, "interrupted")).map(([name, list]) => [name, items(list)]);
    return { kind, ended: saved.over, active: items(get(machine, "names")), previous };
  }

  function chartControl(): Json {
    const paths = pathsOf(get(machine, "chart", "runners"));
    for (const [index, state] of items(get(machine, "states")).entries()) assign(states, paths[index], state);
    const numbers = items(get(machine, "clocks")).map((each) => (tagOf(each) ? null : each));
    const clocksOf = (list: Node) =>
      items(list)
        .filter((transition) => tagOf(get(transition, "duration")) !== Tag.Undefined)
        .map((transition) => numbers.slice(get(transition, "clock") as number).slice(0, 3));
    const remembered = (history: boolean) =>
      pairs(get(machine, "recall"))
        .filter(([node]) => (typeof get(node, "history") === "string") === history)
        .map(([node, list]) => [pathOf(node), pathsOf(list)]);
    const pending = items(get(machine, "pending")).map((each) => {
      const path = pathOf(get(each, "transition", "source"));
      const trigger = String(get(each, "transition", "id")).slice((path || "*").length + 1);
      const event = fieldsOf(get(each, "event"));
      return [path, trigger, event ? [event.type, payloads.push(event.payload) - 2] : null];
    });
    return {
      kind: "chart",
      ended: get(machine, "configuration", "ended") as Json,
      active: pathsOf(get(machine, "configuration", "leaves")),
      clocks: items(get(machine, "configuration", "nodes")).map((node) => [
        pathOf(node),
        clocksOf(get(node, "after")),
        clocksOf(get(node, "always")),
      ]),
      history: remembered(true),
      stack: remembered(false),
      pending,
    };
  }

  const control = "over" in saved ? flatControl() : chartControl();
  if (saved.phase !== 0) result.control = control;
  return result;
}
