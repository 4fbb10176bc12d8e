using PuerFsm.Senses;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Modules
{
    /// <summary>Sends trigger and collision messages to an NPC while it has a contacts sensor.</summary>
    abstract class ContactRelay : Relay
    {
        static readonly string[] OtherField = { "other" };
        static readonly string[] ImpactFields = { "other", "point", "normal", "speed" };

        protected void PostContact(string eventName, Component other)
        {
            if (Wants(other))
                Post(eventName, OtherField, Npc.Physics.OwnerOf(other).gameObject);
        }

        protected void PostImpact(Component other, Vector3 point, Vector3 normal, float speed) =>
            Post("CollisionEnter", ImpactFields, Npc.Physics.OwnerOf(other).gameObject, point, normal, speed);

        protected bool Wants(Component other) =>
            Npc != null
            && Npc.Sensors.WantsContacts
            && other != null
            && !PhysicsModule.IsPartOf(Npc.Transform, other);

        void Post(string eventName, string[] fields, params NpcValue[] values) =>
            Npc.QueueEvent(eventName, new NpcValue(NpcValueKind.Record, new CompoundValue(fields, values)));
    }
}
