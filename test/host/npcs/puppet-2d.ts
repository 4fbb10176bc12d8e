export * from "../../conformance/probe.js";
export * from "../../conformance/probe-2d.js";
