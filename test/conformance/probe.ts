import { defineNpc } from "puerfsm";
import { fighterChart, machine, shape, workerMachine } from "./probe-parts.js";

export const worker = defineNpc({ name: "Worker", shape, machine: workerMachine });
export const fighter = defineNpc({ name: "Fighter", shape, machine: fighterChart });
export const puppet = defineNpc({ name: "Puppet", shape, machine });
export const waiter = defineNpc({ name: "Waiter", shape, machine, tickOnChange: true });
export const framePuppet = defineNpc({ name: "FramePuppet", shape, machine, phase: "Update" });
export const distant = defineNpc({
  name: "Distant",
  shape,
  machine,
  lod: { from: "Player", levels: [{ beyond: 10, thinkRate: 2 }] },
});
export const flier = defineNpc({ name: "Flier", shape, machine, flying: true });
