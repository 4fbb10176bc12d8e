using System;
using PuerFsm.Hosting;
using PuerFsm.Modules;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Senses
{
    /// <summary>Tests whether an NPC sees a candidate, with the engine calls last.</summary>
    readonly struct View
    {
        public const int SightPoints = 3;

        /// <summary>How far the upper and lower sight points are from the centre, as a part of the height.</summary>
        const float SightPointOffset = 0.4f;

        readonly Npc npc;
        readonly Vector3 eye;
        readonly Quaternion toLocal;
        readonly float range;
        readonly bool isDetected;

        public View(Npc npc, in Vector3 eye, float range, bool isDetected)
        {
            this.npc = npc;
            this.eye = eye;
            this.range = range;
            this.isDetected = isDetected;
            Quaternion facing = npc.Motor.Rotation;
            toLocal = new Quaternion(-facing.x, -facing.y, -facing.z, facing.w);
        }

        /// <summary>The centre of some bounds, then a point above it, then one below it. Top-down: right, then left.</summary>
        public static Vector3 SightPoint(
            SpaceKind space,
            in Vector3 eye,
            Vector3 centre,
            in Vector3 extents,
            int index
        )
        {
            if (index == 0)
                return centre;
            float share = index == 1 ? 2 * SightPointOffset : -2 * SightPointOffset;
            if (space == SpaceKind.TopDown)
                return centre
                    + new Vector3(centre.y - eye.y, eye.x - centre.x, 0).normalized
                        * (share * Mathf.Min(extents.x, extents.y));
            centre.y += share * extents.y;
            return centre;
        }

        /// <param name="cost">What the test takes from the ray budget.</param>
        public bool Sees(in ScanCommand scan, ScanCandidate candidate, bool isRangeKnown, out int cost)
        {
            cost = 0;
            if (!candidate.MayBeInRange(npc, eye, range, scan.Layers))
                return false;
            FastList<ScanCollider> colliders = candidate.Colliders;
            int points = Math.Min(scan.Points, SightPoints);
            int rays = 0;
            for (int i = 0; i < colliders.Count; i++)
            {
                ref ScanCollider part = ref colliders.Items[i];
                if (
                    (part.LayerBit & scan.Layers) == 0
                    || !IsInCone(scan, part.Centre - eye)
                    // A game's motor may have destroyed it since it was read.
                    || part.Collider == null
                    || PhysicsModule.IsPartOf(npc.Transform, part.Collider)
                )
                    continue;
                if (!isRangeKnown && !candidate.IsInRange(npc, eye, range, scan.Layers))
                    return false;
                isRangeKnown = true;
                bool isSeen = SeesPart(scan, candidate, part, points, ref rays);
                cost = Math.Max(1, rays);
                if (isSeen)
                    return true;
                // The other colliders' centres stand in for more points, or a hidden ragdoll would cost dozens of rays.
                points = 1;
            }
            return false;
        }

        bool SeesPart(
            in ScanCommand scan,
            ScanCandidate candidate,
            in ScanCollider part,
            int points,
            ref int rays
        )
        {
            for (int i = 0; i < points; i++)
            {
                Vector3 offset = SightPoint(npc.Space, eye, part.Centre, part.Extents, i) - eye;
                float distance = offset.magnitude;
                if (
                    !isDetected
                    && scan.Sine < 1
                    && npc.Facing == null
                    && Math.Abs((toLocal * offset).y) > scan.Sine * distance
                )
                    continue;
                if (scan.Blockers == 0)
                    return true;
                rays++;
                var line = new PhysicsCast(eye, offset, distance, 0, scan.Blockers);
                PhysicsModule physics = npc.Physics;
                if (
                    !physics.Cast(new PassedColliders(npc, oneWayPlatforms: true), line, out PhysicsHit first)
                    || ReferenceEquals(first.Collider, part.Collider)
                    || PhysicsModule.IsPartOf(candidate.Transform, first.Collider)
                )
                    return true;
                // Close by, only scenery hides what has been detected.
                var passed = new PassedColliders(
                    npc,
                    candidate.Transform,
                    allCharacters: true,
                    oneWayPlatforms: true
                );
                if (IsClose(scan, part.Centre - eye) && !physics.Cast(passed, line, out _))
                    return true;
            }
            return false;
        }

        bool IsClose(in ScanCommand scan, in Vector3 offset) =>
            isDetected && offset.sqrMagnitude <= scan.CloseRange * scan.CloseRange;

        bool IsInCone(in ScanCommand scan, in Vector3 offset)
        {
            if (scan.Cosine <= -1 || IsClose(scan, offset))
                return true;
            Vector3 local = toLocal * offset;
            // In side view, the cone opens upward and downward.
            if (npc.Space == SpaceKind.SideView)
                local.x = local.y;
            return local.z >= scan.Cosine * Mathf.Sqrt(local.x * local.x + local.z * local.z);
        }
    }
}
