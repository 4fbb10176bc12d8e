using PuerFsm.Hosting;
using PuerFsm.Wire;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Senses
{
    /// <summary>Asks the navmesh, for the NPC's own agent type and areas if it has an agent.</summary>
    sealed class NavMeshQueries
    {
        /// <summary>Unity's built-in area for the links that a bake makes.</summary>
        public const int JumpArea = 2;

        const float EndTolerance = 2;
        const float CornerTolerance = 0.3f;
        const float DepthProbe = 0.3f;

        NavMeshPath path;
        Vector3[] corners = new Vector3[32];
        int cornerCount;

        enum Route
        {
            Complete,
            Incomplete,
            StartsOffMesh,
        }

        public static NavMeshQueryFilter FilterOf(NavMeshAgent agent) =>
            agent != null
                ? new NavMeshQueryFilter { agentTypeID = agent.agentTypeID, areaMask = agent.areaMask }
                : new NavMeshQueryFilter { areaMask = NavMesh.AllAreas };

        public static NpcValue NearestPoint(Npc npc, in NavPointQuery query) =>
            TrySample(npc, query.Position, query.Range, FilterOf(npc), out Vector3 nearest)
                ? nearest
                : default(NpcValue);

        public NpcValue PathLength(Npc npc, in PathLengthQuery query)
        {
            if (FindCorners(npc, query.From, query.To, FilterOf(npc)) != Route.Complete)
                return default;
            return Corners.Length(corners, cornerCount);
        }

        public NpcValue NextCorner(Npc npc, in NextCornerQuery query)
        {
            NavMeshQueryFilter filter = FilterOf(npc);
            filter.areaMask &= ~(1 << JumpArea);
            Vector3 from = npc.Motor.Position;
            Route route = FindCorners(npc, from, query.To, filter);
            if (route != Route.Complete)
                return route == Route.Incomplete ? false : default(NpcValue);
            for (int i = 1; i < cornerCount - 1; i++)
            {
                if (npc.Space.Flatten(corners[i] - from).magnitude > CornerTolerance)
                    return corners[i];
            }
            return true;
        }

        public NpcValue PathClearance(Npc npc, in PathClearanceQuery query)
        {
            if (FindCorners(npc, npc.Motor.Position, query.To, FilterOf(npc)) != Route.Complete)
                return default;
            Vector3 point = query.Point;
            point.z = npc.NavMeshDepth ?? point.z;
            return Corners.Clearance(corners, cornerCount, point);
        }

        static NavMeshQueryFilter FilterOf(Npc npc) => FilterOf(npc.Navigator?.Agent);

        static bool TrySample(
            Npc npc,
            Vector3 point,
            float range,
            NavMeshQueryFilter filter,
            out Vector3 nearest
        )
        {
            nearest = default;
            if (npc.Space != SpaceKind.ThreeD)
            {
                if (npc.Space == SpaceKind.TopDown)
                    npc.NavMeshDepth ??=
                        FindDepth(npc.AtOwnDepth(point), range, filter)
                        ?? FindDepth((Vector2)point, range, filter);
                if (!(npc.NavMeshDepth is float depth))
                    return false;
                point.z = depth;
            }
            if (!NavMesh.SamplePosition(point, out var hit, range, filter))
                return false;
            nearest = hit.position;
            return npc.Space == SpaceKind.ThreeD || Mathf.Abs(nearest.z - point.z) < DepthProbe;
        }

        /// <summary>
        /// The z of a navmesh in the XY plane near a point. Unity does not say how one lies, but only on such a one
        /// does the nearest point stay where it is when the search moves along z.
        /// </summary>
        static float? FindDepth(Vector3 point, float range, NavMeshQueryFilter filter)
        {
            if (!NavMesh.SamplePosition(point, out var hit, range + EndTolerance, filter))
                return null;
            for (int side = -1; side <= 1; side += 2)
            {
                Vector3 beside = hit.position + Vector3.forward * (side * DepthProbe);
                if (
                    !NavMesh.SamplePosition(beside, out var other, 2 * DepthProbe, filter)
                    || Mathf.Abs(other.position.z - hit.position.z) > DepthProbe / 2
                )
                    return null;
            }
            return hit.position.z;
        }

        Route FindCorners(Npc npc, Vector3 from, Vector3 to, NavMeshQueryFilter filter)
        {
            path ??= new NavMeshPath();
            if (!TrySample(npc, from, EndTolerance, filter, out Vector3 start))
                return Route.StartsOffMesh;
            if (
                !TrySample(npc, to, EndTolerance, filter, out Vector3 end)
                || !NavMesh.CalculatePath(start, end, filter, path)
                || path.status != NavMeshPathStatus.PathComplete
            )
                return Route.Incomplete;
            corners[0] = start;
            while ((cornerCount = path.GetCornersNonAlloc(corners)) == corners.Length)
                corners = new Vector3[2 * cornerCount];
            return Route.Complete;
        }
    }
}
