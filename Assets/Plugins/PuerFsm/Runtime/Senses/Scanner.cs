using PuerFsm.Hosting;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Senses
{
    /// <summary>Finds the objects around an NPC, each once however many colliders it has.</summary>
    static class Scanner
    {
        public static void Overlap(Npc npc, in OverlapQuery query, WireWriter answer)
        {
            PhysicsQueries probe = npc.Session.PhysicsQueries;
            probe.Reported.Clear();
            foreach (var collider in probe.Overlap(query.Center, query.Radius, query.Layers))
            {
                if (!PhysicsQueries.IsPartOf(npc.Transform, collider))
                    WriteFound(npc, 0, PhysicsQueries.OwnerOf(collider), answer);
            }
        }

        /// <summary><paramref name="tagged"/> is null if any tag will do.</summary>
        public static void Scan(Npc npc, in ScanCommand scan, TaggedObjects tagged, WireWriter frame)
        {
            Session session = npc.Session;
            if (session.PhysicsQueries.Reported.Count > 0)
                session.PhysicsQueries.Reported.Clear();
            npc.Motor.ToWorld(scan.Origin, default, out Vector3 eye, out _);
            if (
                tagged?.ScanCandidates.ForScanIn(session.Entities.Frame) is FastList<ScanCandidate> candidates
            )
            {
                for (int i = 0; i < candidates.Count; i++)
                    TestCandidate(npc, scan, eye, candidates.Items[i], frame);
                return;
            }
            foreach (var collider in session.PhysicsQueries.Overlap(eye, scan.Range, scan.Layers))
            {
                GameObject owner = PhysicsQueries.OwnerOf(collider);
                if (
                    !(tagged == null || owner.CompareTag(scan.Tag))
                    || PhysicsQueries.IsPartOf(npc.Transform, collider)
                )
                    continue;
                if (scan.Cosine > -1 || scan.Blockers != 0)
                {
                    Vector3 offset = collider.bounds.center - eye;
                    if (!IsInCone(npc.Motor.Rotation, offset, scan.Cosine))
                        continue;
                    if (IsHidden(npc, owner, eye, offset, scan.Blockers))
                        continue;
                }
                WriteFound(npc, scan.Sensor, owner, frame);
            }
        }

        /// <summary>
        /// Tests a cached collider as <see cref="Scan"/> tests an overlap's results, with the engine calls
        /// last.
        /// </summary>
        static void TestCandidate(
            Npc npc,
            in ScanCommand scan,
            in Vector3 eye,
            in ScanCandidate candidate,
            WireWriter frame
        )
        {
            float squaredRange = scan.Range * scan.Range;
            if (
                (candidate.LayerBit & scan.Layers) == 0
                || SquaredDistanceToBounds(eye, candidate, -1) > squaredRange
            )
                return;
            Vector3 offset = candidate.Centre - eye;
            if (!IsInCone(npc.Motor.Rotation, offset, scan.Cosine))
                return;
            // A game's motor may have destroyed it since it was read.
            if (candidate.Collider == null || PhysicsQueries.IsPartOf(npc.Transform, candidate.Collider))
                return;
            // Where the range ends inside the bounds, only physics knows the shape.
            if (
                SquaredDistanceToBounds(eye, candidate, 1) > squaredRange
                && !npc.Session.PhysicsQueries.Touches(
                    eye,
                    scan.Range,
                    candidate.LayerBit,
                    candidate.Collider
                )
            )
                return;
            if (!IsHidden(npc, candidate.Owner, eye, offset, scan.Blockers))
                WriteFound(npc, scan.Sensor, candidate.Owner, frame);
        }

        /// <summary>To the nearest point with a side of -1, and to the farthest with 1.</summary>
        static float SquaredDistanceToBounds(in Vector3 from, in ScanCandidate candidate, float side) =>
            Squared(candidate.Centre.x - from.x, side * candidate.Extents.x)
            + Squared(candidate.Centre.y - from.y, side * candidate.Extents.y)
            + Squared(candidate.Centre.z - from.z, side * candidate.Extents.z);

        static float Squared(float offset, float extent)
        {
            float gap = (offset < 0 ? -offset : offset) + extent;
            return gap > 0 ? gap * gap : 0;
        }

        static bool IsInCone(in Quaternion facing, in Vector3 offset, float cosine)
        {
            Vector3 local = new Quaternion(-facing.x, -facing.y, -facing.z, facing.w) * offset;
            return cosine <= -1 || local.z >= cosine * Mathf.Sqrt(local.x * local.x + local.z * local.z);
        }

        static bool IsHidden(Npc npc, GameObject target, in Vector3 eye, in Vector3 offset, int blockers)
        {
            if (blockers == 0)
                return false;
            var sight = new PhysicsCast(eye, offset, offset.magnitude, 0, blockers);
            return npc.Session.PhysicsQueries.Cast(npc.Transform, sight, out _, out var first)
                && PhysicsQueries.OwnerOf(first) != target;
        }

        static void WriteFound(Npc npc, int sensor, GameObject found, WireWriter writer)
        {
            Entity entity = npc.Session.Entities.GetOrAdd(found);
            if (npc.Session.PhysicsQueries.Reported.Add(entity.Handle))
                writer.WriteFound(
                    npc.Handle,
                    sensor,
                    entity.Handle,
                    entity.PositionIn(npc.Session.Entities.Frame)
                );
        }
    }
}
