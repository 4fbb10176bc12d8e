#if PUERFSM_PHYSICS_3D
using PuerFsm.Hosting;
using UnityEngine;

namespace PuerFsm.Modules
{
    [AddComponentMenu("")]
    sealed class ContactRelay3D : ContactRelay
    {
        public static void Attach(Npc npc) => Attach<ContactRelay3D>(npc.GameObject, npc);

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
            PostImpact(collision.collider, point, normal, collision.relativeVelocity.magnitude);
        }
    }
}
#endif
