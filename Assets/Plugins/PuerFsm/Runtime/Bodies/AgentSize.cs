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
        public static Vector3 PivotOffset(NavMeshAgent agent) =>
            Vector3.up * (agent.baseOffset * agent.transform.lossyScale.y);
    }
}
