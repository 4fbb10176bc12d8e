#if PUERFSM_PHYSICS_2D
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Tests
{
    sealed partial class Level
    {
        const float TopDownRadius = 0.25f;
        const float PlatformThickness = 0.25f;

        /// <summary>What a top-down navmesh is made of: each floor, and each wall.</summary>
        readonly List<(GameObject thing, Vector2 size, bool isFloor)> ground =
            new List<(GameObject, Vector2, bool)>();

        bool IsTopDown => Space == "topDown";

        /// <summary>In top-down it only makes navmesh. In side view the position is the middle of its top.</summary>
        public GameObject AddFloor2D(string name, Vector3 position, Vector2 size)
        {
            if (!IsTopDown)
                return AddRectangle(name, position, size, -size.y / 2).gameObject;
            GameObject floor = Add(name, position);
            ground.Add((floor, size, true));
            return floor;
        }

        /// <param name="position">Its middle, or in side view the middle of its underside.</param>
        public GameObject AddBox2D(string name, Vector3 position, Vector2 size, bool isTrigger = false)
        {
            BoxCollider2D box = AddRectangle(name, position, size, IsTopDown ? 0 : size.y / 2);
            box.isTrigger = isTrigger;
            if (IsTopDown && !isTrigger)
                ground.Add((box.gameObject, size, false));
            return box.gameObject;
        }

        /// <param name="position">The middle of its top.</param>
        public GameObject AddPlatform(
            string name,
            Vector3 position,
            float width,
            bool isOneWay,
            Vector2 velocity
        )
        {
            BoxCollider2D box = AddRectangle(
                name,
                position,
                new Vector2(width, PlatformThickness),
                -PlatformThickness / 2
            );
            box.usedByEffector = isOneWay;
            if (isOneWay)
                box.gameObject.AddComponent<PlatformEffector2D>();
            if (velocity == Vector2.zero)
                return box.gameObject;
            var body = box.gameObject.AddComponent<Rigidbody2D>();
            body.bodyType = RigidbodyType2D.Kinematic;
#if UNITY_6000_0_OR_NEWER
            body.linearVelocity = velocity;
#else
            body.velocity = velocity;
#endif
            return box.gameObject;
        }

        public GameObject AddRamp(string name, Vector2 from, Vector2 to)
        {
            var (low, high) = from.y < to.y ? (from, to) : (to, from);
            GameObject ramp = Add(name, Vector3.zero);
            ramp.AddComponent<PolygonCollider2D>().points = new[] { low, new Vector2(high.x, low.y), high };
            return ramp;
        }

        /// <summary>A circle round the position, or in side view a capsule, 0.9 m high, that stands on it.</summary>
        /// <param name="body">"none", "rigidbody", "kinematic", or in top-down "agent".</param>
        public GameObject AddActor2D(string name, Vector3 position, string body, float yaw)
        {
            GameObject actor = Add(name, position);
            Turn(actor.transform, yaw);
            if (IsTopDown)
            {
                actor.AddComponent<CircleCollider2D>().radius = TopDownRadius;
                actor.AddComponent<NpcFacing2D>().Mode = NpcFacingMode.Rotate;
            }
            else
            {
                var capsule = actor.AddComponent<CapsuleCollider2D>();
                (capsule.size, capsule.offset) = (new Vector2(0.6f, 0.9f), Vector2.up * 0.45f);
            }
            if (body == "agent")
            {
                Bake();
                var agent = actor.AddComponent<NavMeshAgent>();
                (agent.radius, agent.updateUpAxis, agent.updateRotation) = (TopDownRadius, false, false);
                Turn(actor.transform, yaw);
            }
            else if (body is "rigidbody" or "kinematic")
            {
                var rigidbody = actor.AddComponent<Rigidbody2D>();
                rigidbody.bodyType =
                    body == "kinematic" ? RigidbodyType2D.Kinematic : RigidbodyType2D.Dynamic;
                (rigidbody.freezeRotation, rigidbody.gravityScale) = (body == "rigidbody", IsTopDown ? 0 : 1);
            }
            else if (body != "none")
                throw new ArgumentException($"There is no body {body}.");
            return actor;
        }

        BoxCollider2D AddRectangle(string name, Vector3 position, Vector2 size, float lift)
        {
            var box = Add(name, position).AddComponent<BoxCollider2D>();
            (box.size, box.offset) = (size, Vector2.up * lift);
            return box;
        }

        // Unity bakes a level navmesh, which is then stood up in the XY plane.
        partial void Bake2D()
        {
            var boxes =
                from each in ground
                where each.thing != null && each.thing.activeSelf
                let at = each.thing.transform.position
                select new Bounds(
                    new Vector3(at.x, each.isFloor ? -0.5f : 1, at.y),
                    new Vector3(each.size.x, each.isFloor ? 1 : 2, each.size.y)
                );
            if (ground.Exists(each => each.isFloor))
                Bake(boxes.ToArray(), Quaternion.Euler(-90, 0, 0), TopDownRadius);
        }
    }
}
#endif
