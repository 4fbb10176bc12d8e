using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.AI;

namespace UnityStandIn
{
    /// <summary>Bakes the navmesh.</summary>
    public static class Navigation
    {
        internal const float AgentRadius = 0.5f;
        internal static readonly List<Island> islands = new List<Island>();
        internal static readonly List<Link> links = new List<Link>();

        /// <summary>How many frames a path stays pending.</summary>
        public static int PendingFrames = 2;

        /// <summary>How many paths agents have asked for since the last reset.</summary>
        public static int PathRequests { get; internal set; }

        /// <summary>
        /// Makes the top of each floor a separate island. Every other solid BoxCollider without a Rigidbody is a
        /// wall, by its bounds. Agents keep 0.5 m from both kinds of edge.
        /// </summary>
        public static void Bake(params GameObject[] floors)
        {
            Simulation.SyncTransforms();
            var walls = Lifetime
                .Objects.Except(floors)
                .SelectMany(go => go.components)
                .OfType<BoxCollider>()
                .Where(box => box.live && !box.trigger && box.body is null)
                .Select(box => box.box)
                .ToArray();
            islands.Clear();
            islands.AddRange(
                floors.Select(floor => new Island(floor.Own<Collider>().box, walls, AgentRadius))
            );
            NavMeshAgent.All.Run(agent => agent.Rebaked());
        }

        /// <summary>
        /// Adds a square of navmesh in the XY plane at this z, round the origin. Each shape of a solid 2D collider that
        /// does not move is a wall, by its bounds. Agents keep 0.25 m from both kinds of edge.
        /// </summary>
        public static void Bake2D(float size = 40, float z = 0)
        {
            static Vector3 Level(Vector2 point, float y) => new Vector3(point.x, y, point.y);
            Simulation2D.SyncTransforms();
            var walls =
                from collider in Simulation2D.Colliders
                where !collider.trigger && collider.body?.kind is null or RigidbodyType2D.Static
                from piece in collider.pieces
                select new Bounds(Level((piece.Min + piece.Max) / 2, 1 - z), Level(piece.Max - piece.Min, 2));
            var floor = new Bounds(Vector3.down * z, Level(Vector2.one * size, 0));
            islands.Add(new Island(floor, walls, 0.25f) { IsUpright = true });
        }

        /// <summary>Joins two points of the navmesh both ways, as a NavMeshLink on this object would.</summary>
        public static void AddLink(GameObject holder, Vector3 from, Vector3 to, int area = 0)
        {
            var owner = holder.AddComponent<NavMeshLink>();
            owner.area = area;
            Vector3 Local(Vector3 point) => holder.pose.Rotation.Conjugate * (point - holder.pose.Position);
            (owner.startPoint, owner.endPoint) = (Local(from), Local(to));
            links.Add(
                new Link
                {
                    Start = from,
                    End = to,
                    Owner = owner,
                }
            );
            links.Add(
                new Link
                {
                    Start = to,
                    End = from,
                    Owner = owner,
                }
            );
        }

        /// <summary>Adds a one-way link in the area Jump, as a bake does.</summary>
        public static void AddBakedLink(Vector3 from, Vector3 to, OffMeshLinkType type) =>
            links.Add(
                new Link
                {
                    Start = from,
                    End = to,
                    Type = type,
                }
            );

        internal static Vector3[] Triangles() => islands.SelectMany(island => island.Triangles).ToArray();

        internal static Island Locate(Vector3 point, float range, out Vector3 nearest)
        {
            Island found = null;
            nearest = Vector3.positiveInfinity;
            foreach (var island in islands)
            {
                var candidate = island.Nearest(point);
                float distance = Vector3.Distance(candidate, point);
                if (distance <= range)
                    (found, nearest, range) = (island, candidate, distance);
            }
            return found;
        }

        internal static void Reset()
        {
            islands.Clear();
            links.Clear();
            (PendingFrames, PathRequests) = (2, 0);
        }
    }
}
