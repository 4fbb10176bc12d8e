import {
  defineChart,
  defineNpc,
  defineShape,
  type EventOf,
  event,
  type NpcOf,
  param,
  proximity,
  State,
  steer,
} from "puerfsm";

const shape = defineShape({
  params: { walkSpeed: param.number(1, { min: 0 }), runSpeed: param.number(5, { min: 0 }) },
  sensors: { nose: proximity({ range: 5 }) },
  events: { Panic: event({ entity: param.entity() }) },
});

type Sheep = NpcOf<typeof shape>;

class Graze extends State<Sheep> {
  act(npc: Sheep): void {
    steer(npc, { speed: npc.params.walkSpeed })
      .wander(0.6)
      .cohere(10, 2)
      .align(4, 0.2)
      // A pull that grows with distance keeps the flock to its pasture.
      .arrive(npc.home, 20)
      .separate(2, 2)
      .avoidObstacles();
  }
}

class Bolt extends State<Sheep> {
  onEnter(npc: Sheep, event?: EventOf<Sheep>): void {
    npc.target = event?.type === "Panic" ? event.payload.entity : npc.sensors.nose.nearest;
    // Each sheep passes the event on, so that panic spreads through the whole flock.
    if (npc.target) npc.to({ within: 6 }).send("Panic", { entity: npc.target });
  }

  act(npc: Sheep): void {
    const herd = steer(npc, { speed: npc.params.runSpeed });
    if (npc.target) herd.flee(npc.target);
    herd.cohere(10, 2).align(4, 0.6).separate(2, 2).avoidObstacles();
  }
}

const isSafe = (npc: Sheep): boolean => !npc.target?.active || npc.distanceTo(npc.target) > 15;

const chart = defineChart(shape, {
  states: {
    Graze: {
      run: Graze,
      on: { Panic: "Bolt" },
      always: { when: (npc) => npc.sensors.nose.nearest !== undefined, to: "Bolt" },
    },
    Bolt: { run: Bolt, always: { when: isSafe, for: 1, to: "Graze" } },
  },
});

/** One of a flock that grazes together, and bolts together when the player comes near any of them. */
export const sheep = defineNpc({ name: "Sheep", shape, machine: chart, tickOnChange: true });
