import { playStory } from "puerfsm/testing";
import { describe, expect, it } from "vitest";
import { importFile } from "../../ts-src/tools/sim/load.js";

// As the command loads a scenario, so that its loops are guarded.
const { PLANTED } = (await importFile(`${import.meta.dirname}/planted.ts`)).exports;

describe.each(Object.entries(PLANTED))("the bug planted in %s", (name, { kind, story, make }) => {
  it(`is a finding of the kind "${kind}", which names the NPC`, async () => {
    const findings = await playStory(make(false), story);
    expect(new Set(findings.map((finding) => finding.kind))).toEqual(new Set([kind]));
    expect(findings[0]).toMatchObject({ type: name, state: expect.stringMatching(/^\w/) });
    expect(findings[0].time).toBeLessThanOrEqual(findings[0].certainAt);
  });

  it("is gone once it is fixed", async () => {
    expect(await playStory(make(true), story)).toEqual([]);
  });
});
