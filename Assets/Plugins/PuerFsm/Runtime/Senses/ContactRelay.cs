using PuerFsm.Hosting;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Senses
{
    /// <summary>Sends trigger and collision messages to an NPC while it has a contacts sensor.</summary>
    [AddComponentMenu("")]
    sealed class ContactRelay : Relay
    {
        static readonly string[] OtherField = { "other" };
        static readonly string[] ImpactFields = { "other", "point", "normal", "speed" };

        public static void Attach(Npc npc) => Attach<ContactRelay>(npc.GameObject, npc);

        void OnTriggerEnter(Collider other) => PostContact("TriggerEnter", other);

        void OnTriggerExit(Collider other) => PostContact("TriggerExit", other);

        void OnCollisionExit(Collision collision) => PostContact("CollisionExit", collision.collider);

        void OnCollisionEnter(Collision collision)
        {
            if (!Wants(collision.collider))
                return;
            Vector3 point = transform.position;
            Vector3 normal = Vector3.zero;
            if (collision.contactCount > 0 && collision.GetContact(0) is var contact)
                (point, normal) = (contact.point, contact.normal);
            GameObject other = PhysicsQueries.OwnerOf(collision.collider);
            Post("CollisionEnter", ImpactFields, other, point, normal, collision.relativeVelocity.magnitude);
        }

        void PostContact(string eventName, Collider other)
        {
            if (Wants(other))
                Post(eventName, OtherField, PhysicsQueries.OwnerOf(other));
        }

        bool Wants(Collider other) =>
            Npc != null
            && Npc.Sensors.WantsContacts
            && other != null
            && !PhysicsQueries.IsPartOf(Npc.Transform, other);

        void Post(string eventName, string[] fields, params NpcValue[] values) =>
            Npc.QueueEvent(eventName, new NpcValue(NpcValueKind.Record, new CompoundValue(fields, values)));
    }
}
