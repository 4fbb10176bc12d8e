import { createWorld } from "puerfsm/testing";
import { enemy } from "../../../ts-src/examples/enemy.js";
import { guard } from "../../../ts-src/examples/guard.js";

const world = await createWorld();
const scene = world.addScene("Level.scene.json", [enemy, { type: guard, params: { speed: 4 } }]);
scene.npc("Guard", guard).send("SawPlayer");

// @ts-expect-error The guard has no such param.
world.addScene("Level.scene.json", [enemy, { type: guard, params: { sped: 4 } }]);
// @ts-expect-error The guard has no such event.
scene.npc("Guard", guard).send("SawGhost");
