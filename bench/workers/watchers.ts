// NPCs who stand 1 m apart in the headless world, and all watch each other. Reports the time of a tick.
import { defineChart, defineNpc, defineShape, vision } from "puerfsm";
import { createWorld } from "puerfsm/testing";
import { serve, settings, time } from "./serve.js";

const shape = defineShape({ sensors: { eyes: vision({ tag: "Watcher" }) } });
const watcher = defineNpc({ name: "Watcher", shape, machine: defineChart(shape, { states: { Watch: {} } }) });

const TICKS = 10;
const count = Number(settings.npcs);
const columns = Math.ceil(Math.sqrt(count));
const world = await createWorld();
world.addFloor();
for (let i = 0; i < count; i++)
  world.spawn(watcher, { tag: "Watcher", position: [i % columns, Math.floor(i / columns)] });

await serve(3, () => ({ tick: time(() => world.step(TICKS)) / TICKS / 1e6 }));
