// The names that users were promised, in the forms that they write.
import {
  Attack,
  Chase,
  defineChart,
  defineNpc,
  defineShape,
  type Entity,
  type EventOf,
  event,
  FSMState,
  FSMSystem,
  LookAt,
  type Npc,
  type NpcOf,
  ParallelFSM,
  Patrol,
  Seek,
  Sensor,
  type Settings,
  State,
  type VisionOptions,
  vision,
} from "puerfsm";

defineShape({ params: {}, inputs: {}, memory: {}, sensors: {}, queries: {}, events: {}, emits: {} });

const shape = defineShape({
  params: { brave: true },
  inputs: { health: 100 },
  events: { Bored: event(), Killed: event(), SawPlayer: event(), LostPlayer: event() },
});
type Guard = NpcOf<typeof shape>;
declare const owner: Guard;

export class Wait extends State<Guard> {
  waited = 0;
  onEnter(_npc: Guard) {
    this.waited = 0;
  }
  reason(_npc: Guard, _dt: number) {
    if (this.waited > 2) this.send("Bored");
  }
  act(_npc: Guard, dt: number) {
    this.waited += dt;
  }
  onEvent(_npc: Guard, _event: EventOf<Guard>) {}
  onExit(_npc: Guard) {}
}

class Follow extends FSMState<Guard> {
  constructor() {
    super("FollowingPath");
  }
}
const follow = new Follow();
follow.addTransition("SawPlayer", "ChasingPlayer");
const fsm = new FSMSystem();
fsm.addState(follow);

const enemy = new ParallelFSM({ Seek: new Seek(), Attack: new Attack(), LookAt: new LookAt() }, ["Seek"]);
enemy.transitionState(["Attack", "LookAt"]);

const chart = defineChart(shape, {
  initial: "Calm",
  any: { Killed: "Dead" },
  states: {
    Calm: {
      on: { SawPlayer: "Combat" },
      states: { Patrol: { run: Patrol }, Rest: {}, Resume: { history: "deep", initial: "Patrol" } },
    },
    Combat: {
      parallel: true,
      on: { LostPlayer: [{ when: (npc, _event) => npc.params.brave, to: "Search" }, "Resume"] },
      always: { when: (npc) => npc.inputs.health < 10, to: "Flee" },
      states: { Legs: { run: () => new Chase({ speed: 6 }) }, Eyes: { run: LookAt } },
    },
    Search: { after: { seconds: 5, to: "Resume" } },
    Flee: {},
    Dead: { final: true },
  },
});
export const guard = defineNpc({ name: "Guard", shape, machine: chart });

const m = chart.create();
m.start(owner);
m.tick(0.02);
m.send("SawPlayer");
m.is("Combat");
m.active.join();
m.restore(owner, m.snapshot());
m.stop();

// A sensor of the user's own.
interface SmellOptions {
  readonly range: number;
}
type Hound = Npc<{ events: { Smelled: { entity: Entity } } }>;
class Smell extends Sensor<SmellOptions, Hound> {
  level = 0;
  constructor(options?: Settings<SmellOptions, Hound>) {
    super("smell", { range: 5 }, options);
  }
  sense(npc: Hound, dt: number): void {
    this.level += dt * this.settings.range;
    this.send("Smelled", { entity: npc.entity });
    // @ts-expect-error The payload is missing.
    this.send("Smelled");
    // @ts-expect-error There is no such event.
    this.send("Smelt", { entity: npc.entity });
  }
}
const houndShape = defineShape({
  sensors: () => ({ nose: new Smell({ range: 8 }) }),
  events: { Smelled: event<{ entity: Entity }>() },
});
export const smellLevel = (npc: NpcOf<typeof houndShape>): number => npc.sensors.nose.level;

export const tagOf = (options: VisionOptions): string => options.tag;
defineShape({ sensors: { eyes: vision({ tag: ["Player", "Pet"], filter: (entity) => entity.active }) } });

// A shape's own event may have the name of one that navigation sends.
const glued = defineShape({ events: { Stuck: event<{ glue: number }>() } });
defineChart(glued, {
  states: { Walk: { on: { Stuck: { when: (_, { payload }) => payload.glue > 0, to: "Walk" } } } },
});
defineChart(defineShape(), {
  states: { Walk: { on: { Stuck: { when: (_, { payload }) => payload.reason === "ledge", to: "Walk" } } } },
});
