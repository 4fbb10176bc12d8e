using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Modules
{
    /// <summary>A session's physics.</summary>
    sealed class PhysicsModules
    {
#if PUERFSM_PHYSICS_3D
        public readonly PhysicsModule In3D = new Physics3DModule();
#else
        public readonly PhysicsModule In3D = new MissingModule("Physics");
#endif

        /// <summary>Null if the object has none.</summary>
        public RigidbodyLink RigidbodyOf(GameObject target) => In3D.RigidbodyOf(target);

        public void FlushRays(WireWriter frame) => In3D.FlushRays(frame);

        public void SyncTransforms() => In3D.SyncTransforms();

        public void ClearCache() => In3D.ClearCache();

        public void Dispose() => In3D.Dispose();
    }
}
