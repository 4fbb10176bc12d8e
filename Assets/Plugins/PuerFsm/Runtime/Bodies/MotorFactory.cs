using PuerFsm.Hosting;
using PuerFsm.Modules;
using PuerFsm.Wire;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Bodies
{
    /// <summary>Chooses the motor for the components that an NPC has.</summary>
    static class MotorFactory
    {
        public static Parts AssignMotor(Npc npc)
        {
            GameObject target = npc.GameObject;
            RigidbodyLink body = npc.Physics.RigidbodyOf(target);
            bool hasController = npc.Physics.HasCharacterController(target);
            bool hasAgent = target.TryGetComponent(out NavMeshAgent agent);
            bool dynamic = body?.IsDynamic == true;
            Driver driver = npc.Motor?.Driver ?? Driver.Script;
            npc.Motor?.Release();

            if (target.TryGetComponent(out INpcMotor own))
                npc.Motor = new GameMotor(npc, own);
            // Pools often enable an agent only after placing it.
            else if (hasAgent && (agent.enabled || !(dynamic || hasController)))
                npc.Motor = new AgentMotor(npc, agent, body);
            else
                npc.Motor = npc.Physics.CreateMotor(npc, body);
            npc.Motor.Driver = driver;

            if (dynamic && npc.Motor is AgentMotor)
            {
                npc.Session.ConsoleLog.ErrorOnce(
                    npc,
                    "has both a NavMeshAgent and a dynamic Rigidbody, which fight over its position. "
                        + "Tick Is Kinematic on the Rigidbody, or remove the NavMeshAgent."
                );
            }
            return (body != null ? Parts.Rigidbody : 0)
                | (hasController ? Parts.CharacterController : 0)
                | (hasAgent ? Parts.NavMeshAgent : 0);
        }
    }
}
