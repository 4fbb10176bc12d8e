using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace UnityStandIn
{
    /// <summary>One level rectangle of navmesh, with rectangular holes. Paths run between the holes' corners.</summary>
    sealed class Island
    {
        const float Slack = 1e-3f;
        readonly Vector3 low,
            high;
        readonly Bounds[] walls;
        readonly float[] xs,
            zs,
            cost;
        readonly Vector3[] nodes;
        readonly int[] cameFrom;
        readonly bool[] settled;

        /// <summary>Whether it stands in the XY plane, turned by -90 degrees about X. Private members are before that turn.</summary>
        public bool IsUpright;

        public Vector3 Up => ToWorld(Vector3.up);

        /// <summary>The floor without its holes, cut along every side of a hole. No two triangles share a vertex.</summary>
        public Vector3[] Triangles =>
            (
                from x in Spans(xs, low.x, high.x)
                from z in Spans(zs, low.z, high.z)
                let middle = new Vector3((x.start + x.end) / 2, low.y, (z.start + z.end) / 2)
                where Clear(middle, middle)
                from corner in new[]
                {
                    (x.start, z.start),
                    (x.start, z.end),
                    (x.end, z.end),
                    (x.start, z.start),
                    (x.end, z.end),
                    (x.end, z.start),
                }
                select ToWorld(new Vector3(corner.Item1, low.y, corner.Item2))
            ).ToArray();

        public Island(Bounds floor, IEnumerable<Bounds> solids, float radius)
        {
            var margin = new Vector3(radius, 0, radius);
            float y = floor.max.y;
            (low, high) = (floor.min.Flat + Vector3.up * y + margin, floor.max - margin);
            walls = solids
                .Where(solid => solid.max.y > y + 0.4f && solid.min.y < y + 2)
                .Select(solid => new Bounds(solid.center, solid.size + 2 * margin))
                .ToArray();
            // Index 0 of each of these is filled in per search.
            xs = walls.SelectMany(wall => new[] { wall.min.x, wall.max.x }).Prepend(0).ToArray();
            zs = walls.SelectMany(wall => new[] { wall.min.z, wall.max.z }).Prepend(0).ToArray();
            nodes = (
                from wall in walls
                from x in new[] { wall.min.x, wall.max.x }
                from z in new[] { wall.min.z, wall.max.z }
                select new Vector3(x, y, z)
            )
                .Where(corner => Clamp(corner) == corner && Clear(corner, corner))
                .Prepend(default)
                .ToArray();
            (cost, cameFrom, settled) = (
                new float[nodes.Length],
                new int[nodes.Length],
                new bool[nodes.Length]
            );
        }

        public Vector3 Flatten(Vector3 way) => ToWorld(ToOwn(way).Flat);

        public Vector3 Nearest(Vector3 point) => ToWorld(NearestWithin(ToOwn(point)));

        public bool IsClear(Vector3 from, Vector3 to) => Clear(ToOwn(from), ToOwn(to));

        public bool FindPath(Vector3 start, Vector3 goal, List<Vector3> corners)
        {
            bool arrives = FindPathWithin(ToOwn(start), ToOwn(goal), corners);
            for (int i = 0; IsUpright && i < corners.Count; i++)
                corners[i] = ToWorld(corners[i]);
            return arrives;
        }

        Vector3 ToOwn(Vector3 point) => IsUpright ? new Vector3(point.x, -point.z, point.y) : point;

        Vector3 ToWorld(Vector3 point) => IsUpright ? new Vector3(point.x, point.z, -point.y) : point;

        /// <summary>The nearest point of the island, or of the part that the last search reached.</summary>
        Vector3 NearestWithin(Vector3 point, bool reached = false)
        {
            point = Clamp(point);
            if (Admits(point, reached))
                return point;
            (xs[0], zs[0]) = (point.x, point.z);
            var best = Vector3.positiveInfinity;
            foreach (float x in xs)
            foreach (float z in zs)
            {
                var candidate = Clamp(new Vector3(x, 0, z));
                if (
                    (candidate - point).sqrMagnitude < (best - point).sqrMagnitude
                    && Admits(candidate, reached)
                )
                    best = candidate;
            }
            return best;
        }

        /// <summary>Fills in the corners of the shortest way, or of the way to as near as it gets. True if it arrives.</summary>
        bool FindPathWithin(Vector3 start, Vector3 goal, List<Vector3> corners)
        {
            corners.Clear();
            if (Clamp(goal) == goal && Clear(start, goal))
            {
                corners.Add(start);
                corners.Add(goal);
                return true;
            }
            Search(start);
            var end = NearestWithin(goal, reached: true);
            corners.Add(end);
            for (int node = LastNodeBefore(end); node >= 0; node = cameFrom[node])
                corners.Add(nodes[node]);
            corners.Reverse();
            return (end - goal).magnitude < Slack;
        }

        /// <summary>Walks in short steps, sliding along edges.</summary>
        public Vector3 Slide(Vector3 from, Vector3 motion)
        {
            motion = Flatten(motion);
            int steps = Mathf.CeilToInt(Mathf.Min(motion.magnitude * 4, 1000));
            for (int i = 0; i < steps; i++)
                from = Nearest(from + motion / steps);
            return from;
        }

        void Search(Vector3 start)
        {
            for (int i = 0; i < nodes.Length; i++)
                (cost[i], cameFrom[i], settled[i]) = (Mathf.Infinity, -1, false);
            (nodes[0], cost[0]) = (start, 0);
            for (int at = 0; at >= 0; )
            {
                settled[at] = true;
                int next = -1;
                for (int i = 0; i < nodes.Length; i++)
                {
                    if (settled[i])
                        continue;
                    float through = cost[at] + Vector3.Distance(nodes[at], nodes[i]);
                    if (through < cost[i] && Clear(nodes[at], nodes[i]))
                        (cost[i], cameFrom[i]) = (through, at);
                    if (cost[i] < (next < 0 ? Mathf.Infinity : cost[next]))
                        next = i;
                }
                at = next;
            }
        }

        int LastNodeBefore(Vector3 point)
        {
            var (best, least) = (-1, Mathf.Infinity);
            for (int i = 0; i < nodes.Length; i++)
            {
                float total = cost[i] + Vector3.Distance(nodes[i], point);
                if (total < least - Slack && Clear(nodes[i], point))
                    (best, least) = (i, total);
            }
            return best;
        }

        bool Admits(Vector3 point, bool reached) =>
            Clear(point, point) && (!reached || LastNodeBefore(point) >= 0);

        Vector3 Clamp(Vector3 point) => Vector3.Max(low, Vector3.Min(high, point));

        bool Clear(Vector3 a, Vector3 b)
        {
            Vector3 middle = (a + b) / 2,
                half = (b - a) / 2;
            foreach (var wall in walls)
            {
                Vector3 gap = middle - wall.center,
                    reach = wall.extents - Vector3.one * Slack,
                    span = half.Unsigned;
                bool apart =
                    Mathf.Abs(gap.x) > reach.x + span.x
                    || Mathf.Abs(gap.z) > reach.z + span.z
                    || Mathf.Abs(gap.x * half.z - gap.z * half.x) > reach.x * span.z + reach.z * span.x;
                if (!apart)
                    return false;
            }
            return true;
        }

        static IEnumerable<(float start, float end)> Spans(float[] cuts, float least, float most)
        {
            float[] all = cuts.Skip(1)
                .Where(cut => cut > least && cut < most)
                .Append(least)
                .Append(most)
                .Distinct()
                .OrderBy(cut => cut)
                .ToArray();
            return all.Zip(all.Skip(1), (start, end) => (start, end));
        }
    }
}
