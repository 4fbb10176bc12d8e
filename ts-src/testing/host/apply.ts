import { Driver, Parts } from "../../wire/codes.js";
import type { Actor } from "./actor.js";
import type { MockAnimator } from "./animator.js";
import type { CommandIn } from "./commands.js";
import type { NpcLifetime } from "./lifetime.js";
import type { NpcHistory } from "./npc-history.js";
import type { PathfinderLink } from "./pathfinder.js";
import { Scanner } from "./scanner.js";
import { SkippedTicks } from "./skipped-ticks.js";
import { Wait, type WaitHost } from "./wait.js";

/** What commands need of an NPC. */
interface CommandTarget extends Actor {
  readonly parts: Parts;
  readonly animator: MockAnimator;
  readonly host: WaitHost;
  readonly history: NpcHistory;
  readonly pathfinder: PathfinderLink | undefined;
}

/** Carries out a command for an NPC's body, animator, sensors or ticking. */
export function apply(lifetime: NpcLifetime<CommandTarget>, command: CommandIn<"body" | "ticking">): void {
  const { motor, animator, pathfinder } = lifetime.npc;
  switch (command.is) {
    case "Move":
      motor.steer(command.velocity, command.flying);
      if (lifetime.skipped?.keepsMoving) lifetime.skipped.move = command;
      break;
    case "Turn":
      if (lifetime.skipped?.keepsMoving) lifetime.skipped.turnTo(command.rotation);
      else motor.turn(command.rotation);
      break;
    case "Rest":
      lifetime.skipped = new SkippedTicks(lifetime.npc, command, lifetime.npc.host.dt);
      break;
    case "Wake":
      lifetime.wake();
      break;
    case "Wait":
      lifetime.wait = new Wait(lifetime.npc.host, lifetime.npc, command, lifetime.pose, lifetime.sample);
      break;
    case "WaitOnPose":
    case "WaitOnPath":
    case "WaitOnDistance":
    case "WaitOnEntity":
    case "WaitOnClock":
      lifetime.wait?.conditions.push(command);
      break;
    case "Impulse":
      motor.impulse(command.velocity);
      break;
    case "Launch":
      motor.launch(command.speed);
      break;
    case "Teleport":
      motor.place(command.position);
      break;
    case "Cross":
      motor.cross(command.position);
      break;
    case "EndCross":
      motor.endCross(command.position);
      break;
    case "Velocity":
      motor.restoreVelocity(command.velocity);
      break;
    case "Control":
      lifetime.driver = command.driver;
      // An agent would otherwise slide on under the root motion.
      if (lifetime.driver !== Driver.Script && lifetime.npc.parts & Parts.NavMeshAgent) motor.halt();
      break;
    case "Agent": {
      const pick = (key: keyof typeof motor.agent) => (command[key] < 0 ? motor.defaults : command)[key];
      motor.agent = {
        speed: pick("speed"),
        acceleration: pick("acceleration"),
        angularSpeed: pick("angularSpeed"),
        stoppingDistance: pick("stoppingDistance"),
      };
      break;
    }
    case "GoTo":
      if (lifetime.goal === command.goal && motor.destination?.equals(command.position)) break;
      lifetime.goal = command.goal;
      motor.goTo(command.position);
      break;
    case "FindPath":
      pathfinder?.findPath(command);
      break;
    case "StopPath":
      pathfinder?.cancel();
      lifetime.goal = undefined;
      motor.goTo(undefined);
      break;
    case "Scan": {
      const scanner = lifetime.scanner(command.sensor);
      if (scanner) scanner.settings = command;
      else lifetime.sensors.set(command.sensor, new Scanner(command));
      break;
    }
    case "Track":
      lifetime.scanner(command.sensor)?.track(command);
      break;
    case "Ray":
    case "Contacts":
      lifetime.sensors.set(command.sensor, command);
      break;
    case "StopSensor":
      lifetime.sensors.delete(command.sensor);
      break;
    case "Animate":
      animator.write(command.write, command.name, command.value);
      break;
    case "CrossFade":
      animator.crossFade(command.state, command.layer);
      break;
    case "Halt":
      lifetime.halted = true;
      lifetime.skipped = lifetime.wait = undefined;
      lifetime.npc.history.timeline.add("halt");
      lifetime.goal = undefined;
      lifetime.sensors.clear();
      lifetime.calls.cancelAll();
      pathfinder?.cancel();
      motor.halt();
      motor.finishCrossing();
      break;
    default:
      command satisfies never;
  }
}
