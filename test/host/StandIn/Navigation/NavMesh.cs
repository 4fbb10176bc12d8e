using System.Collections.Generic;
using System.Linq;
using UnityStandIn;

namespace UnityEngine.AI
{
    public enum NavMeshPathStatus
    {
        PathComplete,
        PathPartial,
        PathInvalid,
    }

    public struct NavMeshHit
    {
        public Vector3 position { get; set; }
        public float distance { get; set; }
        public bool hit { get; set; }
    }

    public struct NavMeshTriangulation
    {
        public Vector3[] vertices;
        public int[] indices;

        /// <summary>One for each triangle.</summary>
        public int[] areas;
    }

    public struct NavMeshQueryFilter
    {
        public int areaMask { get; set; }
        public int agentTypeID { get; set; }
    }

    public sealed class NavMeshPath
    {
        internal readonly List<Vector3> points = new List<Vector3>(8);

        /// <summary>Each link, with the index of the point at its end.</summary>
        readonly List<(int end, Link link)> links = new List<(int, Link)>();
        internal NavMeshPathStatus outcome = NavMeshPathStatus.PathInvalid;

        public NavMeshPathStatus status => EngineCalls.Counted(outcome);
        public Vector3[] corners => EngineCalls.Counted(points.ToArray());

        public int GetCornersNonAlloc(Vector3[] results)
        {
            int count = Mathf.Min(results.Length, points.Count);
            points.CopyTo(0, results, 0, count);
            return EngineCalls.Counted(count);
        }

        public void ClearCorners() => Plan(null, default, default, EngineCalls.Counted(0), 0);

        internal Link LinkTo(int point)
        {
            foreach (var (end, link) in links)
            {
                if (end == point)
                    return link;
            }
            return null;
        }

        internal void CopyFrom(NavMeshPath other) => Set(other.points, other.links, other.outcome);

        internal void Set(List<Vector3> newPoints, List<(int, Link)> newLinks, NavMeshPathStatus newOutcome)
        {
            points.Clear();
            points.AddRange(newPoints);
            links.Clear();
            links.AddRange(newLinks);
            outcome = newOutcome;
        }

        internal bool Plan(Island island, Vector3 start, Vector3 target, float range, int areas)
        {
            points.Clear();
            links.Clear();
            outcome = NavMeshPathStatus.PathInvalid;
            if (island == null || Navigation.Locate(target, range, out var goal) == null)
                return false;
            outcome = island.FindPath(start, goal, points)
                ? NavMeshPathStatus.PathComplete
                : NavMeshPathStatus.PathPartial;
            if (Navigation.links.Count > 0)
                Link.Improve(this, start, goal, areas);
            return true;
        }
    }

    /// <summary>Every floor has the area Walkable, and there is one agent type, 0.</summary>
    public static partial class NavMesh
    {
        public const int AllAreas = ~0;

        /// <summary>How far off the mesh, in metres, an agent or an end of a calculated path may be.</summary>
        internal const float Snap = 1.5f;

        public static bool SamplePosition(
            Vector3 sourcePosition,
            out NavMeshHit hit,
            float maxDistance,
            int areaMask
        )
        {
            bool found =
                Navigation.Locate(
                    EngineCalls.Counted(sourcePosition),
                    (areaMask & 1) == 0 ? -1 : maxDistance,
                    out var nearest
                ) != null;
            hit = new NavMeshHit
            {
                hit = found,
                position = nearest,
                distance = Vector3.Distance(nearest, sourcePosition),
            };
            return found;
        }

        public static bool SamplePosition(
            Vector3 sourcePosition,
            out NavMeshHit hit,
            float maxDistance,
            NavMeshQueryFilter filter
        ) => SamplePosition(sourcePosition, out hit, maxDistance, Areas(filter));

        public static bool CalculatePath(
            Vector3 sourcePosition,
            Vector3 targetPosition,
            int areaMask,
            NavMeshPath path
        ) =>
            path.Plan(
                Navigation.Locate(
                    EngineCalls.Counted(sourcePosition),
                    (areaMask & 1) == 0 ? -1 : Snap,
                    out var start
                ),
                start,
                targetPosition,
                Snap,
                areaMask
            );

        public static bool CalculatePath(
            Vector3 sourcePosition,
            Vector3 targetPosition,
            NavMeshQueryFilter filter,
            NavMeshPath path
        ) => CalculatePath(sourcePosition, targetPosition, Areas(filter), path);

        public static NavMeshTriangulation CalculateTriangulation()
        {
            Vector3[] vertices = EngineCalls.Counted(Navigation.Triangles());
            return new NavMeshTriangulation
            {
                vertices = vertices,
                indices = Enumerable.Range(0, vertices.Length).ToArray(),
                areas = new int[vertices.Length / 3],
            };
        }

        /// <summary>Unity's defaults, in which Jump costs double.</summary>
        public static float GetAreaCost(int areaIndex) => areaIndex == 2 ? 2 : 1;

        static int Areas(NavMeshQueryFilter filter) => filter.agentTypeID == 0 ? filter.areaMask : 0;
    }
}
