import Elk from "elkjs/lib/elk.bundled.js";
import { defineChart } from "puerfsm";
import { describe, expect, it } from "vitest";
import * as examples from "../../../ts-src/examples/index.js";
import { layOut, MAX_STATES } from "../../../ts-src/tools/studio/chart/layout.js";
import { toMermaid } from "../../../ts-src/tools/studio/chart/mermaid.js";
import { toSvg } from "../../../ts-src/tools/studio/chart/svg.js";
import { captionOf } from "../../../ts-src/tools/studio/chart/wording.js";
import { villager } from "./crowd.scenario.js";

const options = { elk: new Elk(), measure: (text, size) => text.length * size * 0.55, aspect: 1.3 };
const graphOf = (config) => defineChart(config).create().describe();

const tangled = graphOf({
  any: { Reset: "Deep", TraceNote: { do() {} } },
  states: {
    Outer: {
      on: { Dive: "Deep", Again: { to: "Outer", reenter: true } },
      states: {
        Inner: { states: { Deep: { on: { Up: "Outer", Out: "Left", Both: { to: ["B", "Right"] } } } } },
        Back: { history: "deep" },
      },
    },
    Pair: {
      parallel: true,
      states: { Left: { states: { A: { on: { Home: "Back" } }, B: { on: { Over: "Deep" } } } }, Right: {} },
    },
  },
});

const contains = (outer, { x, y, width = 0, height = 0 }, slack = 1) =>
  x >= outer.x - slack &&
  y >= outer.y - slack &&
  x + width <= outer.x + outer.width + slack &&
  y + height <= outer.y + outer.height + slack;
const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const onBorder = (box, point) => contains(box, point) && !contains(box, point, -1.5);

describe("a chart's layout", () => {
  const graphs = [...Object.values(examples), villager].map((type) => [
    type.name,
    type.createMachine().describe(),
  ]);
  it.each([...graphs, ["a tangle", tangled]])(
    "of %s nests states, joins the right ones and hides no label",
    async (_, graph) => {
      const { boxes, arrows } = await layOut(graph, options);
      const boxOf = (path) => boxes.find(({ state }) => (state?.path ?? null) === path);
      for (const { path, parent } of graph.states) {
        if (parent !== null) expect(contains(boxOf(parent), boxOf(path)), path).toBe(true);
        expect(boxOf(path).width).toBeGreaterThan(options.measure(boxOf(path).title, 14));
      }
      const solid = [
        ...boxes.filter(({ state }) => !/compound|parallel/.test(state?.type)),
        ...arrows.map(({ label }) => label),
      ];
      expect(solid.filter((a) => solid.some((b) => a !== b && overlap(a, b)))).toEqual([]);
      for (const { id, source, targets } of graph.transitions) {
        const own = arrows.filter(({ lines }) => lines.some((line) => line.id === id));
        const away = targets.filter((target) => target !== source);
        if (away.length === 0) expect(boxOf(source).lines.map((line) => line.id)).toContain(id);
        for (const target of away) {
          const joins = ({ points }) =>
            onBorder(boxOf(source), points[0]) && onBorder(boxOf(target), points.at(-1));
          expect(own.some(joins), id).toBe(true);
        }
      }
    },
  );

  it("tells two transitions on one arrow from a guarded event", async () => {
    const { arrows } = await layOut(examples.sheep.createMachine().describe(), options);
    expect(arrows.map(({ lines }) => lines.map(({ text }) => text))).toContainEqual([
      "Panic",
      "or [nose.nearest !== undefined]",
    ]);
  });

  it("is refused at once beyond its limit", async () => {
    const states = Object.fromEntries(Array.from({ length: MAX_STATES + 1 }, (_, i) => [`S${i}`, {}]));
    await expect(layOut(graphOf({ states }), options)).rejects.toThrow(`${MAX_STATES} at most`);
  });
});

describe("an arrow's caption", () => {
  it.each([
    ["(npc) => npc.inputs.health <= 0", "[health <= 0]"],
    ["e=>e.memory.a>e.params.more.b", "[a>more.b]"],
    ["(npc2) => npc2.target !== void 0", "[target !== undefined]"],
    ["({ time }) => time > 3", "[time > 3]"],
    ["(n, event) => event.payload.n.x > n.time", "[event.payload.n.x > time]"],
    ["function(npc) {\n  return npc.tired;\n}", "[tired]"],
    ["when($) { return $.tired }", "[tired]"],
    ["() => doors[0].name === '$&'", "[doors[0].name === '$&']"],
    ["(npc) => npc.distanceTo(npc.home) > npc.params.leash * 2", "[distanceTo(home) > leash …]"],
  ])("shows the inline guard %s", (guard, caption) => {
    expect(captionOf({ trigger: "always", label: "always [guard]", guard })).toBe(caption);
  });

  it("keeps the event, the timer and a guard's name", () => {
    const brave = () => true;
    const { transitions } = graphOf({
      states: {
        A: {
          on: { "Hit [hard]": { when: (npc) => npc.armed, to: "B" }, "Go [on]": "B" },
          after: { seconds: 2, when: brave, to: "B" },
        },
        B: { always: { when: brave, for: 1, to: "A" } },
      },
    });
    expect(transitions.map(captionOf).sort()).toEqual([
      "Go [on]",
      "Hit [hard] [armed]",
      "[brave] for 1 s",
      "after 2 s [brave]",
    ]);
  });
});

describe("a chart's exports", () => {
  it("write nesting, regions, starts and ends in Mermaid", () => {
    const states = {
      Up: { parallel: true, on: { Hit: "Down" }, states: { Legs: { states: { Run: {} } }, Eyes: {} } },
      Down: { final: true },
    };
    expect(toMermaid(graphOf({ states }))).toBe(`stateDiagram-v2
  state "Up" as s0 {
    state "Legs" as s1 {
      state "Run" as s2
      [*] --> s2
    }
    --
    state "Eyes" as s3
  }
  state "Down" as s4
  s4 --> [*]
  [*] --> s0
  s0 --> s4: Hit
`);
  });

  it("keep names as text", async () => {
    const name = '"<b>&%%;\n}\u0000 direction LR 守';
    const graph = graphOf({ states: { [name]: { on: { [name]: "End" } }, End: {} } });
    const [, declared, , , link, rest] = toMermaid(graph).split("\n");
    for (const text of [
      /^ {2}state "(.*)" as s0$/.exec(declared)[1],
      /^ {2}s0 --> s1: (.*)$/.exec(link)[1],
    ]) {
      expect(text).not.toMatch(/["<>&%}]|direction /);
      expect(text.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code))).toBe(name);
    }
    expect(rest).toBe("");
    const svg = await toSvg(name, graph);
    expect(svg).toContain("&#34;&#60;b&#62;&#38;%%;\\u000a}\\u0000 direction LR 守");
    expect(svg).not.toContain("<b>");
  });
});
