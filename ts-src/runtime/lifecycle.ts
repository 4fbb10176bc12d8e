import { NO_ASYNC_HOOKS } from "../machine/async-hooks.js";
import { defaultContext } from "../machine/context.js";
import { type NpcCore, NpcStatus } from "../npc/core.js";
import { COMPONENTS } from "../npc/definition/define.js";
import { RECORD } from "../npc/senses/sensor.js";
import { releaseClaims } from "../npc/sharing/claim-owner.js";
import { Parts } from "../wire/codes.js";
import { type readLink, writeHalt } from "../wire/records.g.js";
import { describeFault, type Fault } from "./fault.js";

/** Gives a new NPC its params, memory, sensors and machine, or halts it with the reason. */
export function prepare(npc: NpcCore): void {
  const problems = applyParams(npc);
  // A type needs an agent in order to find paths, which the game's pathfinder does too.
  const replaced = npc.components & Parts.Pathfinder ? Parts.NavMeshAgent : 0;
  const lacking = npc.type.manifest.needs & ~(npc.components | replaced);
  for (const [component, flag] of lacking ? Object.entries(COMPONENTS) : []) {
    const name = flag === Parts.Rigidbody && npc.space.is2d ? "Rigidbody2D" : component;
    if (lacking & flag) problems.unshift(`it needs a ${name}. Add one to its GameObject.`);
  }
  if (npc.components & Parts.OtherPhysics) {
    // The mismatch is why it seems to have no body, so that is the one thing to say.
    if (lacking) problems.splice(0, problems.length, mismatchOf(npc));
    else npc.warn(mismatchOf(npc));
  }
  if (problems.length > 0) {
    halt(npc, ` cannot start: ${problems.join(" Also, ")}`);
    return;
  }
  try {
    build(npc);
  } catch (error) {
    fail(npc, error);
  }
}

function mismatchOf({ space }: NpcCore): string {
  return space.is2d
    ? `its type has space: "${space.name}", but its GameObject has a 3D body or collider. Give it a Rigidbody2D and a Collider2D instead.`
    : 'its type is 3D, but its GameObject has a Rigidbody2D or a Collider2D. Add space: "topDown" or space: "sideView" to its defineNpc.';
}

/** Takes the params that the game has set, and returns what is wrong with them. */
export function applyParams(npc: NpcCore): string[] {
  return npc.paramStore.applyAll((message) => npc.warn(message));
}

/** Runs the type's own code to make the NPC's memory, sensors and machine. */
export function build(npc: NpcCore): void {
  const { shape } = npc.type;
  npc.memory = shape.createMemory();
  npc.sensors = shape.createSensors(npc.params);
  const machine = npc.type.createMachine();
  if (typeof machine?.attach !== "function")
    throw new Error("machine must return an FSMSystem or a ParallelFSM.");
  // NPCs that spawn together are all given machines before any of those is running.
  if (machine.active.length > 0 || machine.context !== defaultContext)
    throw new Error("machine must build a new machine each time, and not start it.");
  machine.attach(npc);
  npc.machine = machine;
}

/** A bad value is reported and leaves the param as it was. */
export function setParam(npc: NpcCore, name: string, value: unknown): void {
  const problem = npc.paramStore.set(name, value, (message) => npc.warn(message));
  npc.waiting?.wake();
  if (problem) npc.warn(problem);
  if (problem || npc.status === NpcStatus.Halted) return;
  try {
    for (const [key, sensor] of Object.entries(npc.type.shape.createSensors(npc.params))) {
      npc.sensors[key][RECORD].options = sensor[RECORD].options;
    }
    npc.senses.configureAll();
  } catch (error) {
    fail(npc, error);
  }
}

/** Starts the NPC if it is new, then senses, handles its events and ticks its machine. */
export function tick(npc: NpcCore): void {
  const machine = npc.machine;
  if (npc.status === NpcStatus.Halted || machine === undefined) return;
  try {
    if (npc.status === NpcStatus.Spawned) start(npc);
    // In QuickJS, `?.` and destructuring take twice the steps of the longer forms here.
    if (npc.schedule !== undefined) npc.schedule.beginTick();
    npc.time += npc.dt;
    if (npc.hasSensorWork) npc.senses.update(npc);
    if (npc.navigation !== undefined) npc.navigation.update();
    const calls = npc.actionCalls;
    if (calls !== undefined) for (let i = 0; i < calls.length; i++) calls[i].failIfLate();
    if (npc.inbox !== undefined) handleEvents(npc);
    if (npc.schedule === undefined) machine.tick(npc.dt);
    else npc.schedule.tickMachine(machine);
    // Most NPCs have only a body to flush, and in an interpreter every call counts.
    if (npc.schedule || npc.navigation || npc.steering)
      flush(
        npc,
        npc.schedule?.endTick(npc.body.needsEveryTick || npc.navigation?.needsEveryTick === true) ?? 0,
      );
    else npc.body.flush();
    if (npc.waiting?.mayTry) npc.waiting.tryToBegin(npc.scene.waitCheck);
  } catch (error) {
    fail(npc, error);
  }
}

/** Counts the ticks that an NPC has waited through. */
export function addWaitedTime(npc: NpcCore, seconds: number): void {
  if (npc.status !== NpcStatus.Running) return;
  try {
    npc.waiting?.addWaitedTime(seconds);
  } catch (error) {
    fail(npc, error);
  }
}

/** Handles the events that are still queued, and runs the exit hooks. */
export function stop(npc: NpcCore): void {
  if (npc.status !== NpcStatus.Running) return;
  try {
    handleEvents(npc);
    npc.machine?.stop();
    // A machine in a field may have been left running.
    releaseClaims(npc);
    // The host takes an agent that despawns off its link.
    npc.navigation?.abandon();
    flush(npc, 0);
  } catch (error) {
    fail(npc, error);
  }
}

/** Ends an NPC here without running its exit hooks, since its states go on in another host. */
export function abandon(npc: NpcCore): void {
  // So that a promise of its own which fails later halts nothing.
  npc.status = NpcStatus.Halted;
  releaseClaims(npc);
  for (const state of [...npc.announcer.active].reverse()) npc.announcer.exited(state);
}

export function reachLink(npc: NpcCore, link: ReturnType<typeof readLink>): void {
  if (npc.status !== NpcStatus.Running) return;
  try {
    npc.nav.reachLink(link, npc.scene.entities.find(link.owner));
  } catch (error) {
    fail(npc, error);
  }
}

/** Sends again what the host drops at a resync. */
export function resync(npc: NpcCore): void {
  if (npc.status !== NpcStatus.Running) return;
  try {
    npc.senses.configureAll();
    npc.navigation?.follower.resync?.();
  } catch (error) {
    fail(npc, error);
  }
}

function start(npc: NpcCore): void {
  npc.home.copy(npc.position);
  npc.homeYaw = npc.space.yawOf(npc.rotation);
  beginRunning(npc);
  npc.machine?.start(npc);
}

/** What comes before the machine starts, or is restored. */
export function beginRunning(npc: NpcCore): void {
  const { shape } = npc.type;
  npc.status = NpcStatus.Running;
  npc.inputs = npc.entity.inputs(shape);
  for (const tag of shape.params.tagsIn(npc.params)) npc.scene.project.checkTag(tag, npc);
  npc.attachments.attach(npc.sensors);
}

function handleEvents(npc: NpcCore): void {
  const { inbox = [] } = npc;
  npc.inbox = undefined;
  const { storms } = npc.scene;
  try {
    for (const { type, payload } of inbox) {
      if (!npc.quietEvents.has(type)) npc.knowledge.noteMessage(payload);
      storms.handling = type;
      npc.send(type, payload);
    }
  } finally {
    storms.handling = undefined;
  }
}

/** `repeatSeconds` is the seconds for which the host will repeat the move. */
function flush(npc: NpcCore, repeatSeconds: number): void {
  npc.navigation?.flush();
  npc.steering?.flush();
  if (repeatSeconds > 0) npc.body.avoidOvershoot(repeatSeconds);
  npc.body.flush();
}

/** Halts the NPC, and says why. */
export function fail(npc: NpcCore, error: unknown): void {
  haltWithFault(npc, describeFault(error), npc.machine?.failedStateName);
}

/** Halts an NPC whose async hook has thrown. Call it during a frame. */
export function failAsync(npc: NpcCore, error: unknown, state: string | undefined): void {
  if (npc.status === NpcStatus.Halted) return;
  const { cause, stack } = describeFault(error);
  haltWithFault(npc, { cause: `${cause.replace(/\.?$/, ".")} ${NO_ASYNC_HOOKS}`, stack }, state);
}

function haltWithFault(npc: NpcCore, { cause, stack }: Fault, state: string | undefined): void {
  npc.scene.faults++;
  const where = state === undefined ? "" : ` in state "${state}"`;
  // The same line with other numbers in its message is the same fault.
  halt(npc, ` stopped${where}: ${npc.withoutTypeName(cause)}${stack}`, where + (stack || cause));
}

function halt(npc: NpcCore, message: string, kind = message): void {
  npc.status = NpcStatus.Halted;
  npc.haltReason = message;
  npc.waiting?.end();
  npc.inbox = undefined;
  releaseClaims(npc);
  writeHalt(npc.link.out, npc.entity.handle);
  npc.scene.log.error(npc.entity, message, kind);
}
