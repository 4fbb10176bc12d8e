// The probes in each view of 2D. A scenario's "Puppet" is "topDownPuppet" in a top-down level.
import { defineNpc } from "puerfsm";
import { fighterChart, machine, shape, workerMachine } from "./probe-parts.js";

const probesIn = (space) => ({
  Puppet: defineNpc({ name: `${space}Puppet`, space, shape, machine }),
  Worker: defineNpc({ name: `${space}Worker`, space, shape, machine: workerMachine }),
  Fighter: defineNpc({ name: `${space}Fighter`, space, shape, machine: fighterChart }),
  Waiter: defineNpc({ name: `${space}Waiter`, space, shape, machine, tickOnChange: true }),
  FramePuppet: defineNpc({ name: `${space}FramePuppet`, space, shape, machine, phase: "Update" }),
  Flier: defineNpc({ name: `${space}Flier`, space, shape, machine, flying: true }),
});

export const {
  Puppet: topDownPuppet,
  Worker: topDownWorker,
  Fighter: topDownFighter,
  Waiter: topDownWaiter,
  FramePuppet: topDownFramePuppet,
  Flier: topDownFlier,
} = probesIn("topDown");

export const {
  Puppet: sideViewPuppet,
  Worker: sideViewWorker,
  Fighter: sideViewFighter,
  Waiter: sideViewWaiter,
  FramePuppet: sideViewFramePuppet,
  Flier: sideViewFlier,
} = probesIn("sideView");
