import * as fsm from "puerfsm";
import { createWorld } from "puerfsm/testing";

// samples/v1-mid-work.json was saved from this world by the release that wrote version 1, after `playToSave`.
// Change nothing here that a save refers to.

const { Vector3, param } = fsm;

const target = (npc) => npc.params.partner;
const offset = (x, z) => (npc) => npc.home.plus(new Vector3(x, 0, z));
const path =
  (...points) =>
  (npc) =>
    points.map(([x, z]) => offset(x, z)(npc));

/** A user's subclass, whose own field is saved beside the library's. */
class CountingPatrol extends fsm.Patrol {
  ticks = 0;

  act(npc, dt) {
    super.act(npc, dt);
    this.ticks++;
  }
}

class Drift extends fsm.State {
  act(npc) {
    fsm.steer(npc, { speed: 1 }).wander();
  }
}

class Watch extends fsm.State {
  ahead = fsm.ray({ range: 20, height: 1 });
  near = fsm.proximity({ range: 8 });
}

const eyes = (options) => ({ eyes: fsm.vision({ range: 8, ...options }) });

/**
 * Each NPC has a lane of its own, and a partner tagged Player at `partner`, relative to itself. With `stays`, the
 * chart does not leave the state when it completes.
 */
const lanes = {
  AttackInSwing: { run: () => new fsm.Attack({ target, windUp: 0.8, cooldown: 0.6 }), partner: [0, 2] },
  AttackInCooldown: { run: () => new fsm.Attack({ target, windUp: 0.5, cooldown: 2.5 }), partner: [0, 2] },
  AttackDone: { run: fsm.Attack, stays: true },
  ChaseUnseen: {
    run: () => new fsm.Chase({ target, speed: 0.5 }),
    partner: [0, 6],
    sensors: eyes(),
    at: [1, (partner) => (partner.position = partner.position.plus(new Vector3(0, 0, 30)))],
  },
  ChaseRunner: {
    run: () => new fsm.Chase({ target, speed: 3 }),
    partner: [0, 6],
    at: [0.5, (partner) => partner.walk([partner.position.plus(new Vector3(0, 0, 6))], { speed: 2 })],
  },
  ChaseArrived: { run: () => new fsm.Chase({ target }), partner: [0, 3], stays: true },
  Death: { run: fsm.Death, stays: true },
  FleeRunning: { run: () => new fsm.Flee({ from: target, safeDistance: 12, speed: 2 }), partner: [0, 3] },
  FleeCornered: { run: () => new fsm.Flee({ from: target }), partner: [0, 5], pen: true },
  FleeDone: { run: fsm.Flee, stays: true },
  GoToWalking: { run: () => new fsm.GoTo({ place: offset(0, -12) }) },
  GoToWithoutAgent: { run: () => new fsm.GoTo({ place: offset(0, -12) }), body: "character" },
  GoToDone: { run: () => new fsm.GoTo({ place: offset(0, -1) }), stays: true },
  ReturnHome: { run: fsm.ReturnHome, home: [0, -12] },
  HitStaggering: { run: () => new fsm.Hit({ seconds: 3 }) },
  HitDone: { run: fsm.Hit, stays: true },
  IdleAsleep: { run: () => new fsm.Idle({ seconds: 3, sleep: true }) },
  IdleDone: { run: () => new fsm.Idle({ seconds: 1 }), stays: true },
  InvestigateWalking: { run: () => new fsm.Investigate({ place: offset(0, -9), seconds: 1 }) },
  InvestigateLooking: { run: () => new fsm.Investigate({ place: offset(2, -1), seconds: 3 }) },
  InvestigateDone: { run: fsm.Investigate, stays: true },
  LookAt: { run: () => new fsm.LookAt({ target, turnRate: 0.5 }), partner: [0, -5] },
  PatrolWalkingBack: {
    run: () => new CountingPatrol({ path: path([0, -0.7], [0, -2], [0, -3.5]), mode: "pingPong", speed: 3 }),
  },
  PatrolPausing: { run: () => new fsm.Patrol({ path: path([0, -1], [0, -4]), mode: "once", pause: 2 }) },
  PatrolBlocked: {
    run: () => new fsm.Patrol({ path: path([0, -1], [0, -500], [0, -4]), mode: "once", pause: 0.6 }),
  },
  PatrolFinished: { run: () => new fsm.Patrol({ path: path([0, -1]), mode: "once" }), stays: true },
  AnimationPlaying: { run: () => new fsm.PlayAnimation({ animation: "Bow", timeout: 3, rootMotion: true }) },
  AnimationDone: { run: () => new fsm.PlayAnimation({ animation: "Bow", timeout: 1 }), stays: true },
  SearchPausing: { run: () => new fsm.Search({ center: offset(0, -1), radius: 2, seconds: 4, pause: 4 }) },
  SearchDone: { run: () => new fsm.Search({ seconds: 1, radius: 2 }), stays: true },
  SeekWalking: { run: () => new fsm.Seek({ tag: "Player", speed: 1 }), partner: [0, 5] },
  SeekNothing: { run: () => new fsm.Seek({ tag: "Finish" }) },
  WanderPausing: { run: () => new fsm.Wander({ center: offset(0, -1), radius: 0.5, pause: 6 }) },
  VisionNoticing: { partner: [0, 6], sensors: eyes({ detectAfter: 4 }) },
  VisionDetected: { partner: [0, 6], sensors: eyes({ detectAfter: 0.5 }) },
  VisionRemembering: {
    partner: [0, 6],
    sensors: eyes({ forgetAfter: 2.5 }),
    at: [1, (partner) => (partner.position = partner.position.plus(new Vector3(0, 0, 30)))],
  },
  Hearing: {
    partner: [0, 6],
    sensors: { ears: fsm.hearing({ forgetAfter: 2 }), skin: fsm.contacts() },
    at: [1.5, (partner, world) => world.noise(partner, { range: 8, kind: "cough" })],
  },
  SensorsOfAState: { run: Watch, partner: [0, 6] },
  Steering: { run: Drift, body: "character" },
  LevelOfDetail: {
    run: Drift,
    body: "character",
    partner: [0, 9],
    lod: { from: "Player", levels: [{ beyond: 3, thinkRate: 2 }] },
  },
};

const types = Object.entries(lanes).map(([name, { run, stays, sensors, lod }]) => {
  const shape = fsm.defineShape({ params: { partner: param.entity() }, sensors });
  const states = { Work: { ...(run && { run }), ...(run && !stays && { done: "Over" }) }, Over: {} };
  return fsm.defineNpc({ name, shape, lod, machine: fsm.defineChart(shape, { states }) });
});

const LANE_METRES = 12;

/** The world before its first step, and its NPCs and their partners by the NPCs' names. */
export async function midWorkWorld() {
  const world = await createWorld();
  world.addFloor({ size: [LANE_METRES * 10, LANE_METRES * 20] });
  const [npcs, partners] = [{}, {}];
  types.forEach((type, i) => {
    const { partner: near, body = "agent", pen } = lanes[type.name];
    const [x, z] = [LANE_METRES * ((i % 8) - 4), 4 * LANE_METRES * (Math.floor(i / 8) - 2) - 5];
    const partner =
      near &&
      world.addActor({ name: `${type.name}'s partner`, tag: "Player", position: [x + near[0], z + near[1]] });
    const corners = [
      [-1.3, -1.3],
      [1.3, -1.3],
      [1.3, 1.3],
      [-1.3, 1.3],
    ].map(([a, b]) => [x + a, z + b]);
    if (pen) corners.forEach((from, side) => void world.addWall({ from, to: corners[(side + 1) % 4] }));
    partners[type.name] = partner;
    npcs[type.name] = world.spawn(type, {
      body,
      position: [x, z],
      params: { partner },
      clips: { Bow: { seconds: 9 } },
    });
  });
  return { world, npcs, partners };
}

/** Plays the two seconds that came before the save. */
export function playToSave({ world, npcs, partners }) {
  for (const [name, { at }] of Object.entries(lanes))
    if (at) world.at(at[0], () => at[1](partners[name], world));
  world.step();
  for (const [name, { home }] of Object.entries(lanes))
    if (home) npcs[name].script.home.add(new Vector3(home[0], 0, home[1]));
  world.run(1.98);
}
