using PuerFsm.Wire;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Bodies
{
    /// <summary>An agent's measures in world space. Its own properties are before its Transform's scale.</summary>
    static class AgentSize
    {
        public static float Radius(NavMeshAgent agent)
        {
            Vector3 scale = agent.transform.lossyScale;
            return agent.radius * Mathf.Max(Mathf.Abs(scale.x), Mathf.Abs(scale.z));
        }

        /// <summary>From a point of the navmesh to the pivot of an agent that stands there.</summary>
        public static Vector3 PivotOffset(NavMeshAgent agent, SpaceKind space) =>
            space.Up() * (agent.baseOffset * agent.transform.lossyScale.y);
    }
}
