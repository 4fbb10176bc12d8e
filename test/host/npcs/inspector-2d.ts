// The NPC types of Inspector2DTests.cs.
import { defineChart, defineNpc, defineShape, ray, vision } from "puerfsm";

const shape = defineShape({
  sensors: () => ({ eyes: vision({ range: 4, angle: 180 }), feeler: ray({ range: 2 }) }),
});
const machine = defineChart(shape, { states: { Idle: {} } });

export const knight = defineNpc({ name: "Knight", space: "topDown", shape, machine });
export const slime = defineNpc({ name: "Slime", space: "sideView", shape, machine });
export const bat = defineNpc({ name: "Bat", space: "sideView", flying: true, shape, machine });
export const tank = defineNpc({ name: "Tank", space: "topDown", needs: ["Rigidbody"], shape, machine });
export const ogre = defineNpc({ name: "Ogre", shape, machine });
