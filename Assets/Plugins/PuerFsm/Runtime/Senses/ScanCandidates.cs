using System.Collections.Generic;
using PuerFsm.Hosting;
using UnityEngine;

namespace PuerFsm.Senses
{
    /// <summary>One collider that a scan may find.</summary>
    struct ScanCandidate
    {
        public Collider Collider;
        public GameObject Owner;
        public int LayerBit;
        public Vector3 Centre;
        public Vector3 Extents;
    }

    /// <summary>
    /// The colliders of the few objects that many NPCs look for, such as the player. With their bounds cached,
    /// an NPC that is far away or faces elsewhere needs no engine call, however many colliders are around it.
    /// </summary>
    sealed class ScanCandidates
    {
        /// <summary>
        /// The first scans of a frame ask physics, which is cheaper than filling the cache for only a few.
        /// </summary>
        const int ScansBeforeCaching = 4;

        /// <summary>With more colliders than this, a physics query is faster than testing each one.</summary>
        const int MaxColliders = 64;
        const int FramesBeforeCountingAgain = 250;

        readonly string tag;
        readonly List<GameObject> owners = new List<GameObject>();
        readonly List<Collider> ownerColliders = new List<Collider>();
        readonly FastList<ScanCandidate> colliders = new FastList<ScanCandidate>();
        int scanFrame;
        int scans;
        int tooManyUntilFrame;

        public ScanCandidates(string tag) => this.tag = tag;

        /// <summary>Null if this scan should ask physics.</summary>
        public FastList<ScanCandidate> ForScanIn(int frame)
        {
            if (scanFrame != frame)
                (scanFrame, scans) = (frame, 0);
            if (frame < tooManyUntilFrame || ++scans <= ScansBeforeCaching)
                return null;
            if (scans > ScansBeforeCaching + 1 || TryCacheColliders())
                return colliders;
            tooManyUntilFrame = frame + FramesBeforeCountingAgain;
            return null;
        }

        bool TryCacheColliders()
        {
            colliders.Truncate(0);
            if (!TryFindOwners() || owners.Count > MaxColliders)
                return false;
            foreach (var owner in owners)
            {
                owner.GetComponentsInChildren(ownerColliders);
                foreach (var collider in ownerColliders)
                {
                    if (collider.enabled && !collider.isTrigger && PhysicsQueries.OwnerOf(collider) == owner)
                        Add(collider, owner);
                }
            }
            return colliders.Count <= MaxColliders;
        }

        bool TryFindOwners()
        {
#if UNITY_6000_0_OR_NEWER
            owners.Clear();
            GameObject.FindGameObjectsWithTag(tag, owners);
            return true;
#else
            // Before Unity 6 the search makes garbage.
            return false;
#endif
        }

        void Add(Collider collider, GameObject owner)
        {
            Bounds box = collider.bounds;
            colliders.Add(
                new ScanCandidate
                {
                    Collider = collider,
                    Owner = owner,
                    LayerBit = 1 << collider.gameObject.layer,
                    Centre = box.center,
                    Extents = box.extents,
                }
            );
        }
    }
}
