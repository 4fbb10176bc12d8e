using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Modules
{
    /// <summary>A session's physics, and the spaces that its NPCs have started in.</summary>
    sealed class PhysicsModules
    {
#if PUERFSM_PHYSICS_3D
        public readonly PhysicsModule In3D = new Physics3DModule();
#else
        public readonly PhysicsModule In3D = new MissingModule(is2D: false);
#endif
#if PUERFSM_PHYSICS_2D
        public readonly PhysicsModule In2D = new Physics2DModule();
#else
        public readonly PhysicsModule In2D = new MissingModule(is2D: true);
#endif

        public bool Uses3D { get; private set; }

        public bool Uses2D { get; private set; }

        public bool UsesSideView { get; private set; }

        /// <summary>The physics for an NPC that starts in this space.</summary>
        public PhysicsModule Use(SpaceKind space)
        {
            Uses3D |= space == SpaceKind.ThreeD;
            Uses2D |= space != SpaceKind.ThreeD;
            UsesSideView |= space == SpaceKind.SideView;
            return space == SpaceKind.ThreeD ? In3D : In2D;
        }

        /// <summary>Null if the object has none of either kind.</summary>
        public RigidbodyLink RigidbodyOf(GameObject target) =>
            In3D.RigidbodyOf(target) ?? In2D.RigidbodyOf(target);

        /// <summary>Whether an object has a body or a collider of the other physics only.</summary>
        public bool IsOfOtherPhysics(GameObject target, SpaceKind space)
        {
            var (own, other) = space == SpaceKind.ThreeD ? (In3D, In2D) : (In2D, In3D);
            return other.HasBodyOrCollider(target) && !own.HasBodyOrCollider(target);
        }

        public void FlushRays(WireWriter frame) => In3D.FlushRays(frame);

        public void SyncTransforms()
        {
            In3D.SyncTransforms();
            if (Uses2D)
                In2D.SyncTransforms();
        }

        public void ClearCache()
        {
            In3D.ClearCache();
            if (Uses2D)
                In2D.ClearCache();
        }

        public void Dispose() => In3D.Dispose();
    }
}
