using System;
using System.Collections.Generic;
using PuerFsm.Bodies;
using PuerFsm.Hosting;
using PuerFsm.Senses;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Modules
{
    /// <summary>
    /// All that the host asks of one of Unity's physics modules. A project may lack either, so only the folders
    /// beside this file name their types, and a collider is a Component everywhere else. Queries look in the asker's
    /// physics scene, ignore triggers, and miss nothing.
    /// </summary>
    abstract class PhysicsModule
    {
        /// <summary>If so, every query ignores z, and bounds have none.</summary>
        public readonly bool Is2D;
        readonly List<NpcEntity> entities = new List<NpcEntity>();

        protected PhysicsModule(bool is2D) => Is2D = is2D;

        public static bool IsPartOf(Transform self, Component collider) =>
            self != null && collider.transform.IsChildOf(self);

        /// <summary>Null if the object has none.</summary>
        public abstract RigidbodyLink RigidbodyOf(GameObject target);

        public abstract bool HasBodyOrCollider(GameObject target);

        public virtual bool HasCharacterController(GameObject target) => false;

        /// <summary>For an NPC that no agent and no motor of the game's moves.</summary>
        public virtual Motor CreateMotor(Npc npc, RigidbodyLink body) =>
            Is2D ? new TransformMotor2D(npc, npc.Transform) : new TransformMotor(npc, npc.Transform);

        /// <summary>Sends the NPC its triggers and collisions from now on.</summary>
        public abstract void RelayContacts(Npc npc);

        /// <summary>What a collider belongs to: its rigidbody, or else itself.</summary>
        public abstract Component OwnerOf(Component collider);

        /// <summary>The enabled colliders of an object and its children, apart from triggers. Valid until the next call.</summary>
        public abstract FastList<Component> SolidCollidersOf(Transform root);

        public abstract Bounds BoundsOf(Component collider);

        public abstract bool IsInSceneOf(Npc npc, GameObject target);

        public abstract bool Cast(in PassedColliders passed, in PhysicsCast cast, out PhysicsHit hit);

        /// <summary>Valid until the next overlap. Includes the asker's own colliders.</summary>
        public abstract ArraySegment<Component> Overlap(Npc self, Vector3 centre, float radius, int layers);

        /// <summary>Answers the wire's Sweep, which only side view has.</summary>
        /// <param name="mayBeBuried">Whether it may start deep inside scenery, which takes more work to find out.</param>
        public virtual bool Sweep(Npc npc, in BoxSweep sweep, bool mayBeBuried, out Surface surface)
        {
            surface = default;
            return false;
        }

        /// <summary>Answers the wire's Measure, which only 2D has.</summary>
        public virtual BodyBox Measure(Npc npc) => BodyBox.Default;

        /// <summary>Writes what one of an NPC's rays hits, now or at <see cref="FlushRays"/>.</summary>
        public virtual void QueueRay(Npc npc, int ray, WireWriter frame) => npc.Sensors.Cast(npc, ray, frame);

        public virtual void FlushRays(WireWriter frame) { }

        /// <summary>Tells physics of the Transforms that have moved.</summary>
        public abstract void SyncTransforms();

        /// <summary>Call it whenever the game may have loaded or unloaded a scene.</summary>
        public abstract void ClearCache();

        public virtual void Dispose() { }

        public bool Cast(Npc self, in PhysicsCast cast, out PhysicsHit hit) =>
            Cast(new PassedColliders(self), cast, out hit);

        public bool Touches(Npc self, Vector3 centre, float radius, int layers, Component target)
        {
            foreach (var collider in Overlap(self, centre, radius, layers))
            {
                if (ReferenceEquals(collider, target))
                    return true;
            }
            return false;
        }

        protected bool IsPassed(in PassedColliders passed, Component collider) =>
            IsPartOf(passed.Self.Transform, collider)
            || IsPartOf(passed.Other, collider)
            || (passed.AllCharacters && IsOnCharacter(collider));

        protected virtual bool IsOnCharacter(Component collider) => Characters.Own(this, collider, entities);
    }
}
