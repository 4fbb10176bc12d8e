using System;
using System.Collections.Generic;
using PuerFsm.Hosting;
using PuerFsm.Senses;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Bodies
{
    /// <summary>
    /// Passes the script's requests and queries on to the game's <see cref="INpcPathfinder"/>. A fault in that is
    /// logged once and counts as finding nothing, so the NPC runs on.
    /// </summary>
    sealed class PathfinderLink
    {
        // The wire gives these in the queries that use them.
        const float EndTolerance = 2;
        const float SampleSpacing = 0.25f;
        const int MaxSamples = 128;
        const float LineTolerance = 0.1f;

        readonly Npc npc;
        readonly INpcPathfinder pathfinder;
        readonly List<Vector3> corners = new List<Vector3>();
        NpcPathRequest request;

        public PathfinderLink(Npc npc, INpcPathfinder pathfinder) =>
            (this.npc, this.pathfinder) = (npc, pathfinder);

        public void FindPath(in FindPathCommand wanted)
        {
            Vector3 from = npc.Space.DropDepth(wanted.From),
                to = npc.Space.DropDepth(wanted.To);
            if (request?.Id == wanted.Request && request.From.Equals(from) && request.To.Equals(to))
                return;
            Cancel();
            NpcPathRequest sent = request = new NpcPathRequest(wanted.Request, from, to);
            try
            {
                pathfinder.FindPath(sent);
            }
            catch (Exception error)
            {
                ReportThrow(error);
                sent.Fail();
            }
        }

        public void Cancel()
        {
            request?.Cancel();
            request = null;
        }

        /// <summary>Writes the answer, if it has come.</summary>
        public void Write(WireWriter frame)
        {
            if (!(request?.Answer is PathAnswer answer))
                return;
            if (answer.Problem != null)
                Report(answer.Problem);
            frame.WriteCorners(npc.Handle, request.Id, answer.Status, answer.Corners);
            request = null;
        }

        public NpcValue NearestPoint(in NavPointQuery query) =>
            TryGetNearest(query.Position, query.Range, out Vector3 nearest) ? nearest : default(NpcValue);

        public NpcValue PathLength(in PathLengthQuery query)
        {
            if (!(pathfinder is INpcImmediatePathfinder))
                return false;
            return TryFindCorners(query.From, query.To)
                ? Corners.Length(corners, corners.Count)
                : default(NpcValue);
        }

        public NpcValue PathClearance(in PathClearanceQuery query) =>
            TryFindCorners(npc.Motor.Position, query.To)
                ? Corners.Clearance(corners, corners.Count, npc.Space.DropDepth(query.Point))
                : default(NpcValue);

        public bool HasStraightWay(in StraightWayQuery query)
        {
            float length = FlatDistance(query.From, query.To);
            int samples = Mathf.CeilToInt(Mathf.Min(length / SampleSpacing, MaxSamples));
            float height = TryGetNearest(query.From, EndTolerance, out Vector3 nearest)
                ? nearest.y
                : query.From.y;
            for (int i = 1; i <= samples; i++)
            {
                Vector3 point = Vector3.Lerp(query.From, query.To, (float)i / samples);
                if (npc.Space != SpaceKind.TopDown)
                    point.y = height;
                if (
                    !TryGetNearest(point, EndTolerance, out nearest)
                    || FlatDistance(point, nearest) > LineTolerance
                )
                    return false;
                height = nearest.y;
            }
            return true;
        }

        float FlatDistance(Vector3 a, Vector3 b) => npc.Space.Flatten(a - b).magnitude;

        bool TryGetNearest(Vector3 point, float range, out Vector3 nearest)
        {
            point = npc.Space.DropDepth(point);
            try
            {
                if (!pathfinder.TryGetNearestPoint(point, range, out nearest))
                    return false;
            }
            catch (Exception error)
            {
                ReportThrow(error);
                nearest = default;
                return false;
            }
            if (NpcValue.IsFinite(nearest))
                return npc.Space.DropDepth(nearest - point).magnitude <= range;
            Report("gave a nearest point with NaN or infinity in it.");
            return false;
        }

        /// <summary>Fills <see cref="corners"/>. If the pathfinder cannot answer at once, the path is the straight line.</summary>
        bool TryFindCorners(Vector3 from, Vector3 to)
        {
            corners.Clear();
            if (pathfinder is INpcImmediatePathfinder immediate)
            {
                if (
                    !TryGetNearest(from, EndTolerance, out from)
                    || !TryGetNearest(to, EndTolerance, out to)
                    || !TryFindPathNow(immediate, from, to)
                )
                    return false;
            }
            // A grid's path runs between the middles of cells, which would make a short way seem long.
            while (corners.Count < 2)
                corners.Add(default);
            (corners[0], corners[corners.Count - 1]) = (from, to);
            for (int i = 0; i < corners.Count; i++)
                corners[i] = npc.Space.DropDepth(corners[i]);
            return true;
        }

        bool TryFindPathNow(INpcImmediatePathfinder immediate, Vector3 from, Vector3 to)
        {
            try
            {
                if (!immediate.TryFindPathNow(from, to, corners))
                    return false;
            }
            catch (Exception error)
            {
                ReportThrow(error);
                return false;
            }
            string problem = PathAnswer.ProblemWith(corners);
            if (problem != null)
                Report(problem);
            return problem == null && corners.Count > 0;
        }

        void ReportThrow(Exception error) => Report("threw. Fix this:", error);

        void Report(string problem, Exception cause = null) =>
            npc.Session.ConsoleLog.ErrorOnce(npc, $"finds no path, because its pathfinder {problem}", cause);
    }
}
