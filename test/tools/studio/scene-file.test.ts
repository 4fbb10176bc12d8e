import { expect, test, vi } from "vitest";
import { sceneText } from "../../testing/scene/files.js";
import { WAIT } from "./browser.js";
import { kennel } from "./kennel.js";

test("the studio waits for a scene file that is missing, and starts again at each export", async () => {
  const project = kennel({
    "package.json": "{}",
    "src/yard.scenario.ts":
      'export default { name: "Yard", seconds: 9, setup: (world) => world.addScene("scenes/Yard.scene.json") };',
  });
  const { printed } = await project.dev("src/yard.scenario.ts");
  await vi.waitFor(() => expect(printed()).toContain("There is no scene file"), WAIT);
  for (const count of [1, 2]) {
    project.write("scenes/Yard.scene.json", sceneText({ tags: ["x".repeat(count)] }));
    await vi.waitFor(() => expect(printed().match(/Loaded .*Yard.scene.json/g)).toHaveLength(count), WAIT);
  }
});
