using System;
using PuerFsm.Hosting;
using UnityEngine;

namespace PuerFsm.Modules
{
    /// <summary>Takes the place of a physics module that the project lacks. It finds nothing, and says why.</summary>
    sealed class MissingModule : PhysicsModule
    {
        /// <summary>Ends a sentence about an NPC.</summary>
        public readonly string Problem;
        readonly FastList<Component> none = new FastList<Component>();

        public MissingModule(bool is2D)
            : base(is2D) =>
            Problem =
                $"finds nothing with its sensors and casts, because the project lacks Unity's module \"Physics{(is2D ? " 2D" : "")}\". "
                + "Enable it in the Package Manager, under Built-in.";

        public override RigidbodyLink RigidbodyOf(GameObject target) => null;

        public override bool HasBodyOrCollider(GameObject target) => false;

        public override void RelayContacts(Npc npc) => Report(npc);

        public override Component OwnerOf(Component collider) => collider;

        public override FastList<Component> SolidCollidersOf(Transform root) => none;

        public override Bounds BoundsOf(Component collider) => default;

        public override bool IsInSceneOf(Npc npc, GameObject target) => true;

        // Navigation casts by itself, and where nothing has a collider, it is right that nothing is in the way.
        public override bool Cast(in PassedColliders passed, in PhysicsCast cast, out PhysicsHit hit)
        {
            if (!passed.AllCharacters)
                Report(passed.Self);
            hit = default;
            return false;
        }

        public override ArraySegment<Component> Overlap(Npc self, Vector3 centre, float radius, int layers)
        {
            Report(self);
            return ArraySegment<Component>.Empty;
        }

        public override bool Sweep(Npc npc, in BoxSweep sweep, bool mayBeBuried, out Surface surface)
        {
            Report(npc);
            return base.Sweep(npc, sweep, mayBeBuried, out surface);
        }

        public override void SyncTransforms() { }

        public override void ClearCache() { }

        void Report(Npc npc) => npc.Session.ConsoleLog.ErrorOnce(npc, Problem);
    }
}
