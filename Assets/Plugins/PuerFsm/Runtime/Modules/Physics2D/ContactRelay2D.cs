#if PUERFSM_PHYSICS_2D
using PuerFsm.Hosting;
using UnityEngine;

namespace PuerFsm.Modules
{
    [AddComponentMenu("")]
    sealed class ContactRelay2D : ContactRelay
    {
        public static void Attach(Npc npc) => Attach<ContactRelay2D>(npc.GameObject, npc);

        // Unlike 3D physics, this one sends an Exit for a collider that is disabled or destroyed. Scripts get the same in both.
        static bool IsPresent(Collider2D collider) => collider != null && collider.isActiveAndEnabled;

        void OnTriggerEnter2D(Collider2D other) => PostContact("TriggerEnter", other);

        void OnTriggerExit2D(Collider2D other)
        {
            if (IsPresent(other))
                PostContact("TriggerExit", other);
        }

        void OnCollisionExit2D(Collision2D collision)
        {
            if (collision.enabled && IsPresent(collision.collider))
                PostContact("CollisionExit", collision.collider);
        }

        void OnCollisionEnter2D(Collision2D collision)
        {
            // It is not enabled while the body passes through a one-way platform.
            if (!collision.enabled || !Wants(collision.collider))
                return;
            Vector3 point = transform.position;
            Vector3 normal = Vector3.zero;
            if (collision.contactCount > 0 && collision.GetContact(0) is var contact)
                (point.x, point.y, normal) = (contact.point.x, contact.point.y, contact.normal);
            PostImpact(collision.collider, point, normal, collision.relativeVelocity.magnitude);
        }
    }
}
#endif
