#if PUERFSM_PHYSICS_2D
using UnityEngine;

namespace PuerFsm.Modules
{
    /// <summary>What a 2D collider is, and the queries' filter.</summary>
    static class Colliders2D
    {
        /// <summary>One that is merged into a composite has no shapes, and one that is not simulated meets nothing.</summary>
        public static bool IsSolid(Collider2D collider) =>
            collider.enabled
            && !collider.isTrigger
            && collider.shapeCount > 0
            && !(collider.attachedRigidbody is var body && body != null && !body.simulated);

        public static bool IsOneWay(Collider2D collider) =>
            collider.usedByEffector
            && collider.TryGetComponent(out PlatformEffector2D effector)
            && effector.enabled
            && effector.useOneWay;

        /// <summary>Leaves out triggers, whatever Queries Hit Triggers says, and takes every depth.</summary>
        public static ContactFilter2D SolidsOn(int layers) =>
            new ContactFilter2D { useLayerMask = true, layerMask = layers };
    }
}
#endif
