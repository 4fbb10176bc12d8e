// The bundle of the Unity package's PlayMode tests.
export { enemy } from "../../ts-src/examples/enemy.js";
export { guard } from "../../ts-src/examples/guard.js";
export * from "../../ts-src/examples/self-test.js";
export * from "./probe.js";
export * from "./probe-2d.js";
