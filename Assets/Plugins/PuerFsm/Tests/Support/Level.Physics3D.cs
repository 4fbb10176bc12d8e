#if PUERFSM_PHYSICS_3D
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Tests
{
    sealed partial class Level
    {
        const float Height = 2;
        const float Radius = 0.5f;

        readonly List<BoxCollider> scenery = new List<BoxCollider>();

        /// <param name="position">The middle of its top.</param>
        public GameObject AddFloor(string name, Vector3 position, float width, float depth)
        {
            GameObject floor = AddBox(name, position, new Vector3(width, 1, depth));
            floor.GetComponent<BoxCollider>().center = Vector3.down / 2;
            return floor;
        }

        /// <param name="position">The middle of its underside.</param>
        public GameObject AddBox(string name, Vector3 position, Vector3 size, bool isTrigger = false)
        {
            var box = Add(name, position).AddComponent<BoxCollider>();
            (box.size, box.center, box.isTrigger) = (size, Vector3.up * (size.y / 2), isTrigger);
            if (!isTrigger)
                scenery.Add(box);
            return box.gameObject;
        }

        /// <summary>A capsule, 2 m high, with its feet at the position.</summary>
        /// <param name="body">"none", "rigidbody", "kinematic", "character" or "agent".</param>
        public GameObject AddActor(string name, Vector3 position, string body = "none", float yaw = 0)
        {
            GameObject actor = Add(name, position);
            actor.transform.rotation = Quaternion.Euler(0, yaw, 0);
            if (body == "character")
            {
                var character = actor.AddComponent<CharacterController>();
                (character.height, character.radius, character.center) = (Height, Radius, Vector3.up);
                return actor;
            }
            var capsule = actor.AddComponent<CapsuleCollider>();
            (capsule.height, capsule.radius, capsule.center) = (Height, Radius, Vector3.up);
            if (body == "agent")
            {
                Bake();
                actor.AddComponent<NavMeshAgent>();
            }
            else if (body is "rigidbody" or "kinematic")
            {
                var rigidbody = actor.AddComponent<Rigidbody>();
                rigidbody.isKinematic = body == "kinematic";
                rigidbody.constraints =
                    RigidbodyConstraints.FreezeRotationX | RigidbodyConstraints.FreezeRotationZ;
            }
            else if (body != "none")
                throw new ArgumentException($"There is no body {body}.");
            return actor;
        }

        public NpcBehaviour AddNpc(string type, Vector3 position, string body)
        {
            var npc = AddActor(type, position, body).AddComponent<NpcBehaviour>();
            npc.NpcType = type;
            return npc;
        }

        public GameObject AddPlayer(Vector3 position)
        {
            GameObject player = AddActor("Player", position);
            player.tag = "Player";
            return player;
        }

        partial void Bake3D() =>
            Bake(
                scenery
                    .Where(box => box != null && box.gameObject.activeSelf)
                    .Select(box => new Bounds(box.transform.position + box.center, box.size))
                    .ToArray(),
                Quaternion.identity,
                Radius
            );
    }
}
#endif
