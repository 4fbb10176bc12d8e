import { relative, sep } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { defineNpc, defineShape, FSMSystem } from "../../ts-src/index.js";
import { mockNpc } from "../../ts-src/testing/index.js";
import { buildBundle } from "../../ts-src/tools/build/bundle.js";
import { Bundler } from "../../ts-src/tools/build/bundler.js";
import { librarySource, packageRoot } from "../../ts-src/tools/build/library.js";
import { runOnQuickJs } from "../runtime/save/quickjs.js";
import { tickOnce } from "./engines.js";
import { makeProject, npcSource } from "./project.js";

/** The files of ts-src that have code in the release bundle of an entry file. */
async function filesIn(entry, settings = {}) {
  const project = { root: packageRoot, entry, outfile: librarySource("bundle.txt"), ...settings };
  const bundler = new Bundler(project, "release");
  const { sources } = await bundler.compile().finally(() => bundler.dispose());
  return sources.flatMap((file) => (file ? relative(librarySource(""), file).replaceAll(sep, "/") : []));
}

const entryWith = (parts) => makeProject({ "src/index.ts": npcSource(parts) }).config.entry;

const FEATURES = [
  "machine/chart/",
  "machine/tree/",
  "machine/parallel-fsm.ts",
  "machine/sequence.ts",
  "math/curve.ts",
  "npc/actions/",
  "npc/movement/navigation/trip.ts",
  "npc/movement/navigation/agent-follower.ts",
  "npc/movement/navigation/body-follower.ts",
  "npc/movement/navigation/pathfinder-follower.ts",
  "npc/movement/platform/walker.ts",
  "npc/movement/platform/route-search.ts",
  "npc/movement/steering.ts",
  "npc/positions/",
  "npc/scene/game-clock.ts",
  "npc/scene/places.ts",
  "npc/senses/hearing.ts",
  "npc/senses/vision.ts",
  "npc/sharing/line.ts",
  "runtime/recording/",
  "states/",
];
const featuresIn = (files) => FEATURES.filter((path) => files.some((file) => file.startsWith(path)));

describe("a release bundle", () => {
  it("has every feature if the game uses them all, and still no tools", async () => {
    const entry = entryWith({ top: 'import * as all from "puerfsm"; globalThis.all = [all, "sideView"];' });
    const files = await filesIn(entry, { recorder: true });
    expect(featuresIn(files)).toEqual(FEATURES);
    expect(files.filter((file) => /^(testing|tools|runtime\/studio)\/|loop-guard/.test(file))).toEqual([]);
  });

  it("has none of them for the classic guard", async () => {
    expect(featuresIn(await filesIn(librarySource("examples/guard.ts")))).toEqual([]);
  });

  it("has only the ready-made states that are used, and navigation for those", async () => {
    const files = await filesIn(librarySource("examples/stealth-guard.ts"));
    expect(files).toEqual(expect.arrayContaining(["states/patrol.ts", "npc/movement/navigation/trip.ts"]));
    expect(files).not.toContain("states/take-cover.ts");
  });

  it("has navigation if the game's own code names it", async () => {
    const files = await filesIn(entryWith({ act: "const { nav } = npc; nav.stop();" }));
    expect(files).toContain("npc/movement/navigation/trip.ts");
  });

  it("has the side view's walker only if a type lives there", async () => {
    const walkerFiles = async (example) =>
      (await filesIn(librarySource(`examples/${example}.ts`))).filter((file) =>
        /platform\/(?!index)/.test(file),
      );
    expect(await walkerFiles("stealth-guard")).toEqual([]);
    expect(await walkerFiles("platformer")).toContain("npc/movement/platform/route-search.ts");
  });

  it("says why navigation is missing, if it is reached by a computed key", async () => {
    const entry = entryWith({ act: 'npc["NAV".toLowerCase()].stop();' });
    const [, tick] = await tickOnce("V8", await buildBundle({ entry, mode: "release" }));
    expect(tick.find(({ is }) => is === "Log").message).toContain("The release bundle has no navigation");
  });

  it("without navigation loads a save of an NPC that was on its way", async () => {
    const orcRunning = async (act) => {
      const bundle = await buildBundle({ entry: entryWith({ act }), mode: "release" });
      const npc = mockNpc(defineNpc({ name: "Orc", shape: defineShape(), machine: () => new FSMSystem() }));
      onTestFinished(runOnQuickJs(npc.host.link.runtime, bundle));
      npc.step();
      return npc;
    };
    const walker = await orcRunning("npc.nav.goTo(new Vector3(0, 0, 9));");
    const save = walker.save();
    expect(JSON.parse(save).data.npcs[0].roots).toHaveProperty("nav");
    const stander = await orcRunning("");
    stander.load(save);
    stander.step();
    expect(Object.keys(JSON.parse(stander.save()).data.npcs[0].roots)).toEqual(["npc"]);
  });
});
