using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.AI;

namespace UnityStandIn
{
    /// <summary>Stands for the AI Navigation package's component, as the owner of a link.</summary>
    public sealed class NavMeshLink : MonoBehaviour
    {
        public int area { get; set; }
        public bool bidirectional => true;

        /// <summary>A whole number in the package's first version. Below 0, the area's cost applies.</summary>
        public int costModifier => -1;

        /// <summary>Relative to its object, without that object's scale.</summary>
        public Vector3 startPoint { get; set; }
        public Vector3 endPoint { get; set; }
    }

    /// <summary>One direction of an off-mesh link. Any number of agents may be on it.</summary>
    sealed class Link
    {
        public Vector3 Start,
            End;
        public OffMeshLinkType Type;
        public Object Owner;

        /// <summary>For a link that has no NavMeshLink. A baked one is in the area Jump.</summary>
        public int OwnArea = 2;

        bool IsActive => !(Owner is NavMeshLink component) || component.live;
        int Area => Owner is NavMeshLink component ? component.area : OwnArea;

        /// <summary>Replaces a path with the shortest complete one over links, if that is better.</summary>
        public static void Improve(NavMeshPath path, Vector3 start, Vector3 goal, int areas)
        {
            float least =
                path.outcome == NavMeshPathStatus.PathComplete ? Length(path.points) : Mathf.Infinity;
            var open = Navigation
                .links.Where(link => link.IsActive && (areas >> link.Area & 1) != 0)
                .ToList();
            var ways = new List<(List<Vector3> points, List<(int, Link)> links)>
            {
                (new List<Vector3> { start }, new List<(int, Link)>()),
            };
            while (ways.Count > 0)
            {
                var way = ways.OrderBy(each => Length(each.points)).First();
                ways.Remove(way);
                if (way.links.Count > 0 && !open.Remove(way.links.Last().Item2))
                    continue;
                if (Extend(way.points, goal) is List<Vector3> whole && Length(whole) < least)
                {
                    least = Length(whole);
                    path.Set(whole, way.links, NavMeshPathStatus.PathComplete);
                }
                foreach (var link in open)
                {
                    if (Extend(way.points, link.Start) is List<Vector3> points)
                        ways.Add(
                            (
                                points.Append(link.End).ToList(),
                                way.links.Append((points.Count, link)).ToList()
                            )
                        );
                }
            }
        }

        /// <summary>Null if one cannot walk from the last point to the goal.</summary>
        static List<Vector3> Extend(List<Vector3> points, Vector3 goal)
        {
            var leg = new List<Vector3>();
            Island island = Navigation.Locate(points.Last(), NavMesh.Snap, out var from);
            return
                island != null
                && Navigation.Locate(goal, NavMesh.Snap, out var to) == island
                && island.FindPath(from, to, leg)
                ? points.Concat(leg.Skip(1)).ToList()
                : null;
        }

        static float Length(List<Vector3> points) => points.Zip(points.Skip(1), Vector3.Distance).Sum();
    }
}
