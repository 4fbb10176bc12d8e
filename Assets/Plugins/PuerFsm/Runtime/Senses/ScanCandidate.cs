using PuerFsm.Hosting;
using PuerFsm.Modules;
using UnityEngine;

namespace PuerFsm.Senses
{
    /// <summary>One of a candidate's colliders, as it is in this frame.</summary>
    struct ScanCollider
    {
        public Component Collider;
        public int LayerBit;
        public Vector3 Centre;
        public Vector3 Extents;

        /// <summary>To the nearest point of the bounds with a side of -1, and to the farthest with 1.</summary>
        public float SquaredDistance(in Vector3 from, float side) =>
            Squared(Centre.x - from.x, side * Extents.x)
            + Squared(Centre.y - from.y, side * Extents.y)
            + Squared(Centre.z - from.z, side * Extents.z);

        static float Squared(float offset, float extent)
        {
            float gap = (offset < 0 ? -offset : offset) + extent;
            return gap > 0 ? gap * gap : 0;
        }
    }

    /// <summary>An object that scans may find. Each fact is read at most once a frame, however many NPCs ask.</summary>
    sealed class ScanCandidate
    {
        public Transform Transform;

        /// <summary>The last <see cref="ScanCandidates.NextPass"/> that met it.</summary>
        public long Pass;

        readonly ScanFilter filter;
        readonly FastList<ScanCollider> colliders = new FastList<ScanCollider>();
        bool hasColliders;

        /// <summary>The object of any one of the colliders, which are all in one scene.</summary>
        GameObject holder;
        Vector3? position;
        Entity entity;

        public ScanCandidate(ScanFilter filter) => this.filter = filter;

        public Vector3 Position =>
            position ??= filter.Physics.Is2D ? (Vector3)(Vector2)Transform.position : Transform.position;

        /// <summary>The solid colliders that count as this object. Empty if the filter does not match it.</summary>
        public FastList<ScanCollider> Colliders => hasColliders ? colliders : ReadColliders();

        public void Reset(Transform target) =>
            (Transform, hasColliders, position, entity) = (target, false, null, null);

        public Entity EntityIn(EntityTable entities) => entity ??= entities.GetOrAdd(Transform.gameObject);

        /// <summary>Whether the bounds of a collider are in range, and in the NPC's physics scene.</summary>
        public bool MayBeInRange(Npc npc, in Vector3 eye, float range, int layers)
        {
            FastList<ScanCollider> all = Colliders;
            for (int i = 0; i < all.Count; i++)
            {
                ref ScanCollider each = ref all.Items[i];
                if ((each.LayerBit & layers) != 0 && each.SquaredDistance(eye, -1) <= range * range)
                    return npc.Physics.IsInSceneOf(npc, holder);
            }
            return false;
        }

        public bool IsInRange(Npc npc, in Vector3 eye, float range, int layers)
        {
            FastList<ScanCollider> all = Colliders;
            for (int i = 0; i < all.Count; i++)
            {
                ref ScanCollider each = ref all.Items[i];
                if ((each.LayerBit & layers) == 0 || each.SquaredDistance(eye, -1) > range * range)
                    continue;
                // Where the range ends inside the bounds, only physics knows the shape.
                if (
                    each.SquaredDistance(eye, 1) <= range * range
                    || npc.Physics.Touches(npc, eye, range, each.LayerBit, each.Collider)
                )
                    return true;
            }
            return false;
        }

        FastList<ScanCollider> ReadColliders()
        {
            hasColliders = true;
            colliders.Truncate(0);
            if (Transform == null)
                return colliders;
            FastList<Component> solids = filter.Physics.SolidCollidersOf(Transform);
            for (int i = 0; i < solids.Count; i++)
            {
                Component collider = solids.Items[i];
                if (!ReferenceEquals(filter.TargetOf(collider), Transform))
                    continue;
                holder = collider.gameObject;
                // The search includes its root even if that is inactive.
                if (!holder.activeInHierarchy)
                    continue;
                Bounds box = filter.Physics.BoundsOf(collider);
                colliders.Add(
                    new ScanCollider
                    {
                        Collider = collider,
                        LayerBit = 1 << holder.layer,
                        Centre = box.center,
                        Extents = box.extents,
                    }
                );
            }
            return colliders;
        }
    }
}
