using System.Collections.Generic;
using PuerFsm.Hosting;
using UnityEngine;

namespace PuerFsm.Senses
{
    /// <summary>Lists the objects that match one filter. All scans with that filter share what a frame has read.</summary>
    sealed class ScanCandidates
    {
        /// <summary>
        /// The first lists of a frame ask physics, which is cheaper than reading every tagged object for only a few.
        /// </summary>
        const int ListsBeforeReadingTags = 4;

        /// <summary>With more tagged objects than this, a physics query is faster than testing each one.</summary>
        const int MaxTagged = 64;
        const int FramesBeforeCountingAgain = 250;
        const float SphereMargin = 0.01f;

        readonly ScanFilter filter;

        /// <summary>By Transform and by Collider. Null for a collider that does not match.</summary>
        readonly Dictionary<Object, ScanCandidate> known = new Dictionary<Object, ScanCandidate>(
            new ByReference<Object>()
        );
        readonly List<ScanCandidate> pool = new List<ScanCandidate>();
        readonly FastList<ScanCandidate> tagged = new FastList<ScanCandidate>();
        readonly FastList<ScanCandidate> listed = new FastList<ScanCandidate>();
#if UNITY_6000_0_OR_NEWER
        readonly List<GameObject> withTag = new List<GameObject>();
#endif

        /// <summary>Spheres round the bounds of all candidates, as they were in one frame.</summary>
        readonly FastList<(Vector3 centre, float radius)> spheres = new FastList<(Vector3, float)>();
        int spheresFrame = -1;
        int pooledInUse;
        int frame;
        int lists;
        int tooManyUntilFrame;
        long pass;

        public ScanCandidates(ScanFilter filter) => this.filter = filter;

        /// <summary>Call it before each scan.</summary>
        public void BeginScan(int currentFrame)
        {
            if (frame == currentFrame)
                return;
            (frame, lists, pooledInUse) = (currentFrame, 0, 0);
            known.Clear();
            filter.ClearCache();
        }

        /// <summary>True if no candidate is within reach, and false if one may be.</summary>
        public bool AreAllBeyond(int currentFrame, in Vector3 point, float reach)
        {
            if (spheresFrame != currentFrame)
                ReadSpheres(currentFrame);
            for (int i = 0; i < spheres.Count; i++)
            {
                ref (Vector3 centre, float radius) each = ref spheres.Items[i];
                float x = each.centre.x - point.x,
                    y = each.centre.y - point.y,
                    z = each.centre.z - point.z,
                    limit = reach + each.radius;
                if (x * x + y * y + z * z <= limit * limit)
                    return false;
            }
            return true;
        }

        /// <summary>A new number to mark candidates with, so that a loop meets each only once.</summary>
        public long NextPass() => ++pass;

        public ScanCandidate Of(Transform target)
        {
            if (known.TryGetValue(target, out ScanCandidate candidate))
                return candidate;
            if (pooledInUse == pool.Count)
                pool.Add(new ScanCandidate(filter));
            known[target] = candidate = pool[pooledInUse++];
            candidate.Reset(target);
            return candidate;
        }

        /// <summary>
        /// Valid until the next list. Unless <paramref name="isRangeExact"/>, only their bounds are known to be in
        /// range. It may hold the NPC's children.
        /// </summary>
        public FastList<ScanCandidate> List(
            Npc npc,
            in Vector3 eye,
            float range,
            int layers,
            out bool isRangeExact
        )
        {
            listed.Count = 0;
            long thisPass = NextPass();
            isRangeExact = !TryUseTagged();
            if (isRangeExact)
            {
                foreach (var collider in npc.Physics.Overlap(npc, eye, range, layers))
                {
                    if (!known.TryGetValue(collider, out ScanCandidate candidate))
                        known[collider] = candidate = filter.TargetOf(collider) is Transform t ? Of(t) : null;
                    if (candidate != null)
                        AddOnce(candidate, npc, thisPass);
                }
                return listed;
            }
            for (int i = 0; i < tagged.Count; i++)
            {
                if (tagged.Items[i].MayBeInRange(npc, eye, range, layers))
                    AddOnce(tagged.Items[i], npc, thisPass);
            }
            return listed;
        }

        void ReadSpheres(int currentFrame)
        {
            BeginScan(spheresFrame = currentFrame);
            spheres.Count = 0;
            // Unless the candidates are few and known, one may be anywhere.
            lists = System.Math.Max(lists, ListsBeforeReadingTags);
            if (!TryUseTagged())
            {
                spheres.Add((default, float.PositiveInfinity));
                return;
            }
            for (int i = 0; i < tagged.Count; i++)
            {
                FastList<ScanCollider> colliders = tagged.Items[i].Colliders;
                for (int j = 0; j < colliders.Count; j++)
                    spheres.Add(
                        (colliders.Items[j].Centre, colliders.Items[j].Extents.magnitude + SphereMargin)
                    );
            }
        }

        void AddOnce(ScanCandidate candidate, Npc npc, long thisPass)
        {
            if (candidate.Pass != thisPass && !ReferenceEquals(candidate.Transform, npc.Transform))
                listed.Add(candidate);
            candidate.Pass = thisPass;
        }

        /// <summary>
        /// Many NPCs often look for a few objects, such as the player. With those read once, an NPC that is far
        /// away or faces elsewhere needs no engine call, however many colliders are around it.
        /// </summary>
        bool TryUseTagged()
        {
            if (filter.Tags == null || frame < tooManyUntilFrame || ++lists <= ListsBeforeReadingTags)
                return false;
            if (lists > ListsBeforeReadingTags + 1 || TryReadTagged())
                return true;
            tooManyUntilFrame = frame + FramesBeforeCountingAgain;
            return false;
        }

        bool TryReadTagged()
        {
#if UNITY_6000_0_OR_NEWER
            tagged.Count = 0;
            foreach (string tag in filter.Tags)
            {
                withTag.Clear();
                GameObject.FindGameObjectsWithTag(tag, withTag);
                if (tagged.Count + withTag.Count > MaxTagged)
                    return false;
                foreach (var target in withTag)
                    tagged.Add(Of(target.transform));
            }
            return true;
#else
            // Before Unity 6 the search makes garbage.
            return false;
#endif
        }
    }
}
