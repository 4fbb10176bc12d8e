using PuerFsm.Hosting;
using PuerFsm.Wire;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Senses
{
    /// <summary>Asks the navmesh, for the NPC's own agent type and areas if it has an agent.</summary>
    sealed class NavMeshQueries
    {
        const float EndTolerance = 2;

        NavMeshPath path;
        Vector3[] corners = new Vector3[32];

        public static NpcValue NearestPoint(Npc npc, in NavPointQuery query) =>
            NavMesh.SamplePosition(query.Position, out var hit, query.Range, FilterOf(npc))
                ? hit.position
                : default(NpcValue);

        public NpcValue PathLength(Npc npc, in PathLengthQuery query)
        {
            NavMeshQueryFilter filter = FilterOf(npc);
            path ??= new NavMeshPath();
            if (
                !NavMesh.SamplePosition(query.From, out var from, EndTolerance, filter)
                || !NavMesh.SamplePosition(query.To, out var to, EndTolerance, filter)
                || !NavMesh.CalculatePath(from.position, to.position, filter, path)
                || path.status != NavMeshPathStatus.PathComplete
            )
                return default;
            int count;
            while ((count = path.GetCornersNonAlloc(corners)) == corners.Length)
                corners = new Vector3[2 * count];
            float length = 0;
            for (int i = 1; i < count; i++)
                length += Vector3.Distance(corners[i - 1], corners[i]);
            return length;
        }

        static NavMeshQueryFilter FilterOf(Npc npc)
        {
            NavMeshAgent agent = npc.Navigator?.Agent;
            return agent != null
                ? new NavMeshQueryFilter { agentTypeID = agent.agentTypeID, areaMask = agent.areaMask }
                : new NavMeshQueryFilter { areaMask = NavMesh.AllAreas };
        }
    }
}
