import type { BaseMachine } from "../../../machine/machine.js";
import { type NpcCore, NpcStatus } from "../../../npc/core.js";
import type { Shape } from "../../../npc/definition/shape.js";
import { STANDARD_EVENTS } from "../../../npc/definition/standard-events.js";
import type { OwnedClaim } from "../../../npc/sharing/claim-owner.js";
import { Hit } from "../../../states/hit.js";
import type { Actor } from "../../host/actor.js";
import type { World } from "../../world/world.js";
import { type Finding, findingOf } from "../finding.js";
import { type Activity, FAILURE_EVENTS } from "./activity.js";
import type { Hoard } from "./claims.js";
import { Exits } from "./exits.js";
import { Reads, ReadWatch } from "./reads.js";

/** An NPC is looked into if it has done nothing for this many seconds when a story ends. */
export const QUIET_SECONDS = 8;
/** The trial: seconds for the NPC to notice that the players have gone, and then hours that pass in one tick each. */
const ALONE_SECONDS = 5;
const HOURS = 25;
const STEPS_PER_HOUR = 4;
const HOUR = 3600;
/** Each event is offered this often, since a state may count them. */
const EVENT_ROUNDS = 100;

/** An NPC that may be at a standstill for good. */
interface Suspect {
  readonly activity: Activity;
  readonly script: NpcCore;
  readonly finding: Finding;
  /** Whether it has got going again. */
  hasEnded(): boolean;
  /** Whether something outside could still end it, by what its code has read. */
  couldEnd(reads: ReadWatch): boolean;
}

/**
 * Finds waits that nothing can end, failures that nothing handles and claims that are never released. Standing still
 * proves none of these. So after a story, the players leave and a day passes, and what the NPC's code reads is noted.
 * Only an NPC that has not moved on by then, and reads nothing that could change, is a finding.
 */
export function findStandstills(
  world: World,
  players: readonly Actor[],
  all: readonly Activity[],
  hoards: readonly Hoard[],
): Finding[] {
  const suspects = [...all.flatMap(suspectsIn), ...hoards.map(hoarder)];
  if (suspects.length === 0) return [];
  const watches = new Map<NpcCore, ReadWatch>();
  for (const { script } of suspects) if (!watches.has(script)) watches.set(script, new ReadWatch(script));
  let left = suspects;
  const { host } = world;
  const pass = (steps: number, seconds = 0) => {
    host.link.runtime.beforeNpcTick = (npc) => {
      npc?.scene.entities.trackReads(undefined);
      if (npc && seconds > 0) npc.dt = seconds;
      if (npc) watches.get(npc)?.beginTick();
    };
    for (let i = 0; i < steps && left.length > 0; i++) {
      for (const lifetime of host.lifetimes) lifetime.wake();
      world.step();
      for (const { activity } of left) activity.update();
      left = left.filter(
        (each) =>
          each.script.status === NpcStatus.Running &&
          each.activity.npc.active &&
          !each.hasEnded() &&
          !each.couldEnd(watches.get(each.script) as ReadWatch),
      );
    }
  };
  pass(2);
  for (const player of players) player.disable();
  pass(ALONE_SECONDS / host.dt);
  for (let hour = 0; hour < HOURS; hour++) {
    world.clock.totalHours++;
    pass(1, HOUR);
    pass(STEPS_PER_HOUR);
  }
  for (const { activity, script } of left) {
    const events = eventsThatCanCome(activity, script);
    for (let round = 0; round < EVENT_ROUNDS; round++)
      for (const event of events) watches.get(script)?.offer(event);
  }
  pass(2);
  return left.map(({ finding }) => finding);
}

function suspectsIn(activity: Activity): Suspect[] {
  const { npc, quietSince, failure, isResting } = activity;
  const { script } = npc.history;
  const machine = script?.machine;
  if (!script || !machine || machine.ended || npc.halted || !npc.active || script.actionCalls?.length)
    return [];
  if (npc.host.time - quietSince < QUIET_SECONDS) return [];
  const graph = machine.describe();
  const when = { time: quietSince, certainAt: quietSince + QUIET_SECONDS };
  const hasEnded = () => activity.quietSince > quietSince;
  const reason =
    failure && failure.time > quietSince - 2
      ? failure.reason
      : script.navigation?.status === "unreachable"
        ? "Unreachable"
        : undefined;
  return machine.active.flatMap((name): Suspect | never[] => {
    const exits = new Exits(graph, name);
    const { path } = exits;
    const states = machine.active.length === 1 ? npc.states : [name];
    if (exits.canBeSentOut && !exits.awaitsOutcome) return [];
    if (reason !== undefined && isUnhandled(reason, exits, script, isResting)) {
      const text = `stands in "${name}" for good after the failure "${reason}", which nothing handles`;
      const details = `Give "${name}" a "failed" transition${FAILURE_EVENTS.includes(reason) ? `, or one on "${reason}"` : ""}.`;
      const finding = findingOf(npc, {
        kind: "failure",
        text,
        details,
        states,
        key: `${name} ${reason}`,
        ...when,
      });
      return {
        activity,
        script,
        finding,
        hasEnded,
        couldEnd: (reads) => (reads.guardsOf(path) & Reads.Outside) !== 0,
      };
    }
    const isStagger = machine.statesByPath().get(path) instanceof Hit;
    const isWait =
      exits.awaitsOutcome || isStagger || (!isResting && (exits.hasOwn || exits.holdsUpTree(npc.states)));
    if (!isWait || exits.canBeSentOut) return [];
    const text = `waits in "${states.join(" + ")}", and nothing can end the wait`;
    const details = isStagger
      ? 'It has nothing to go back to. Enter it with push: true, or give it a "done" transition.'
      : "A day passed without a change, and the wait reads nothing that the world or the game could change. Check what should end it, or give it a time-out.";
    const finding = findingOf(npc, { kind: "wait", text, details, states, ...when });
    return {
      activity,
      script,
      finding,
      hasEnded,
      couldEnd: (reads) => canEnd(exits, reads, Reads.Outside | Reads.Claims, machine),
    };
  });
}

function isUnhandled(reason: string, exits: Exits, script: NpcCore, isResting: boolean): boolean {
  if (!FAILURE_EVENTS.includes(reason)) return !exits.canBeSentOut;
  // A hunter is right to wait under a ledge, and to wait for prey if that is all that it ever does.
  const isWaitingForPrey =
    reason === "Unreachable" ? script.target?.active || script.navigation?.goal.following : isResting;
  return exits.awaitsOutcome && !isWaitingForPrey;
}

/** Whether the state's way out depends on one of these kinds of thing. */
function canEnd(
  { path, hasSideEffects, awaitsOutcome }: Exits,
  reads: ReadWatch,
  outside: Reads,
  machine: BaseMachine,
): boolean {
  const own = reads.hooksOf(path) | reads.guardsOf(path);
  if (own & outside || (own & Reads.OwnData && hasSideEffects)) return true;
  // Another state may write the memory that it reads. One that runs nothing itself waits for another's event.
  const dependsOnOthers = own & Reads.OwnData || (awaitsOutcome && !machine.statesByPath().has(path));
  return Boolean(dependsOnOthers && reads.othersThan(path) & outside);
}

function hoarder({ activity, claim, since, deniedAt, waiter, hasMovedOn }: Hoard): Suspect {
  const { npc } = activity;
  const script = npc.history.script as NpcCore;
  const machine = script.machine as BaseMachine;
  const state = (claim as OwnedClaim).state?.name ?? "";
  const exits = new Exits(machine.describe(), state);
  const finding = findingOf(npc, {
    kind: "claim",
    text: `never releases its claim on "${claim.resource}", which ${waiter} needs`,
    details: `The claim belongs to "${state}", which does not end. Claim in the state that needs it, or call release().`,
    key: `${claim.resource} ${state}`,
    time: since,
    certainAt: deniedAt + QUIET_SECONDS,
  });
  // An NPC that has gone on to other states has forgotten its claim. One that is still using it may be slow, or meant to keep it.
  const couldEnd = (reads: ReadWatch) => {
    if (hasMovedOn || machine.ended) return false;
    const readsOutside = ((reads.guardsOf(exits.path) | reads.hooksOf(exits.path)) & Reads.Outside) !== 0;
    return exits.canBeSentOut || ((readsOutside || !exits.hasOwn) && waitsForNoClaim(script));
  };
  return { activity, script, finding, hasEnded: () => !claim.isHeld, couldEnd };
}

/** One that holds a claim and waits for another may be in a deadlock. */
const waitsForNoClaim = ({ claims = [] }: NpcCore): boolean => claims.every(({ isHeld }) => isHeld);

function eventsThatCanCome({ npc, hasAnimated }: Activity, { activeSensors }: NpcCore): string[] {
  const { eventNames, builtInEvents } = npc.type.shape as Shape;
  const declared = [...eventNames].filter((name) => !builtInEvents.has(name));
  const sensed = Object.keys(STANDARD_EVENTS).filter((name) =>
    /^(Saw|Detected|LostSight|Forgot|Heard|CameNear|WentAway|Trigger|Collision)/.test(name),
  );
  // Without the scenario's clips, nothing is known of the Animator.
  const mayAnimate = npc.animator.hasClips ? npc.animator.playing() !== undefined : hasAnimated;
  return [...declared, ...(activeSensors.length > 0 ? sensed : []), ...(mayAnimate ? ["Animation"] : [])];
}
