import { Driver, Parts } from "../../wire/codes.js";
import type { CommandIn } from "./commands.js";
import type { NpcLifetime } from "./lifetime.js";
import { SkippedTicks } from "./skipped-ticks.js";

/** Carries out a command for an NPC's body, animator, sensors or ticking. */
export function apply(life: NpcLifetime, command: CommandIn<"body" | "ticking">): void {
  const { motor, animator } = life.npc;
  switch (command.is) {
    case "Move":
      motor.move(command.velocity, command.flying);
      if (life.skipped?.keepsMoving) life.skipped.move = command;
      break;
    case "Turn":
      if (life.skipped?.keepsMoving) life.skipped.turnTo(command.rotation);
      else motor.turn(command.rotation);
      break;
    case "Rest":
      life.skipped = new SkippedTicks(life.npc, command, life.npc.host.dt);
      break;
    case "Wake":
      life.skipped?.wake();
      break;
    case "Impulse":
      motor.impulse(command.velocity);
      break;
    case "Teleport":
      motor.teleport(command.position);
      break;
    case "Control":
      life.driver = command.driver;
      // An agent would otherwise slide on under the root motion.
      if (life.driver !== Driver.Script && life.npc.parts & Parts.NavMeshAgent) motor.halt();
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
      if (life.goal === command.goal) break;
      life.goal = command.goal;
      motor.goTo(command.position);
      break;
    case "StopPath":
      life.goal = undefined;
      motor.goTo(undefined);
      break;
    case "Ray":
    case "Scan":
    case "Contacts":
      life.sensors.set(command.sensor, command);
      break;
    case "StopSensor":
      life.sensors.delete(command.sensor);
      break;
    case "Animate":
      animator.write(command.write, command.name, command.value);
      break;
    case "CrossFade":
      animator.crossFade(command.state, command.layer);
      break;
    case "Halt":
      life.halted = true;
      life.skipped = undefined;
      life.npc.history.timeline.add("halt");
      life.goal = undefined;
      life.sensors.clear();
      motor.halt();
      break;
    default:
      command satisfies never;
  }
}
