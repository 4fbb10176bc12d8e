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
            bool hasAgent = target.TryGetComponent(out NavMeshAgent agent) && npc.Space != SpaceKind.SideView;
            bool dynamic = body?.IsDynamic == true;
            Driver driver = npc.Motor?.Driver ?? Driver.Script;
            npc.Motor?.Release();

            // Pools often enable an agent only after placing it.
            bool usesAgent = hasAgent && (agent.enabled || !(dynamic || hasController));
            if (npc.Space != SpaceKind.ThreeD && npc.Facing == null)
            {
                if (hasAgent)
                    KeepInPlane(agent);
                npc.Facing = new Facing2D(npc, usesAgent ? null : body);
            }

            if (target.TryGetComponent(out INpcMotor own))
                npc.Motor = new GameMotor(npc, own);
            else if (usesAgent)
                npc.Motor = new AgentMotor(npc, agent, body);
            else
                npc.Motor = npc.Physics.CreateMotor(npc, body);
            npc.Motor.Driver = driver;

            if (dynamic && npc.Motor is AgentMotor)
            {
                npc.Session.ConsoleLog.ErrorOnce(
                    npc,
                    "has both a NavMeshAgent and a dynamic Rigidbody, which fight over its position. "
                        + (
                            npc.Physics.Is2D
                                ? "Make the Rigidbody2D kinematic"
                                : "Tick Is Kinematic on the Rigidbody"
                        )
                        + ", or remove the NavMeshAgent."
                );
            }
            return (body != null ? Parts.Rigidbody : 0)
                | (hasController ? Parts.CharacterController : 0)
                | (hasAgent ? Parts.NavMeshAgent : 0);
        }

        /// <summary>
        /// An agent would stand its Transform on the navmesh, where a sprite is seen edge on. It may have done so
        /// already. The settings are not put back, since that is never wanted.
        /// </summary>
        static void KeepInPlane(NavMeshAgent agent)
        {
            agent.updateUpAxis = agent.updateRotation = false;
            if (Mathf.Abs(agent.transform.forward.z) < 0.99f)
                agent.transform.rotation = Quaternion.identity;
        }
    }
}
