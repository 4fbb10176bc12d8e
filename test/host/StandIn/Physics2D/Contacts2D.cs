using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace UnityStandIn
{
    /// <summary>Turns each step's touching pairs into Enter and Exit messages.</summary>
    static class Contacts2D
    {
        static Dictionary<long, Pair> now = new Dictionary<long, Pair>(),
            before = new Dictionary<long, Pair>();
        static readonly List<(Pair pair, bool begins)> changes = new List<(Pair, bool)>();

        // One object serves every callback, as with Physics2D.reuseCollisionCallbacks.
        static readonly Collision2D collision = new Collision2D();

        struct Pair
        {
            public Collider2D A,
                B;
            public bool Blocks;
            public Vector2 Normal,
                Point,
                Relative;
        }

        public static void Reset()
        {
            now.Clear();
            before.Clear();
        }

        /// <summary>Returns false for a pair that a one-way platform lets through, which lasts until they part.</summary>
        public static bool Add(Collider2D a, Collider2D b, Vector2 normal, Vector2 point, Vector2 relative)
        {
            long key = Mathf.Min(a.id, b.id) * 0x1_0001_0003L + Mathf.Max(a.id, b.id);
            if (now.TryGetValue(key, out Pair known))
                return known.Blocks;
            bool blocks = before.TryGetValue(key, out known)
                ? known.Blocks
                : Holds(b, normal) && Holds(a, -normal);
            now[key] = new Pair
            {
                A = a,
                B = b,
                Blocks = blocks,
                Normal = normal,
                Point = point,
                Relative = relative,
            };
            return blocks;
        }

        public static void Deliver()
        {
            foreach (var entry in now)
            {
                if (!before.ContainsKey(entry.Key))
                    changes.Add((entry.Value, true));
            }
            foreach (var entry in before)
            {
                if (!now.ContainsKey(entry.Key))
                    changes.Add((entry.Value, false));
            }
            (now, before) = (before, now);
            now.Clear();
            foreach (var (pair, begins) in changes)
            {
                if (pair.A.live && pair.B.live)
                    Send(pair, begins);
            }
            changes.Clear();
        }

        /// <summary>Unlike in 3D, a collider that is disabled or destroyed sends its Exits, and does so at once.</summary>
        public static void EndAll(Collider2D collider)
        {
            foreach (
                var entry in before
                    .Where(each => each.Value.A == collider || each.Value.B == collider)
                    .ToArray()
            )
            {
                before.Remove(entry.Key);
                Send(entry.Value, begins: false);
            }
        }

        static bool Holds(Collider2D platform, Vector2 normal) =>
            !(
                platform.hasEffector
                && platform.owner.Own<PlatformEffector2D>() is { live: true, isOneWay: true } effector
            )
            || Vector3.Angle(normal, platform.owner.pose.Rotation * Vector3.up) < effector.arc / 2 - 0.1f;

        static void Send(in Pair pair, bool begins)
        {
            Send(pair, pair.A, pair.B, begins, 1);
            Send(pair, pair.B, pair.A, begins, -1);
        }

        static void Send(in Pair pair, Collider2D ours, Collider2D other, bool begins, float side)
        {
            if (ours.trigger || other.trigger)
            {
                Send(ours, begins ? Message.OnTriggerEnter2D : Message.OnTriggerExit2D, other);
                return;
            }
            (collision.collider, collision.enabled, collision.contactCount) = (
                other,
                pair.Blocks,
                begins ? 1 : 0
            );
            collision.relativeVelocity = pair.Relative * side;
            collision.contact = new ContactPoint2D { point = pair.Point, normal = pair.Normal * side };
            Send(ours, begins ? Message.OnCollisionEnter2D : Message.OnCollisionExit2D, collision);
        }

        static void Send<T>(Collider2D ours, Message message, T argument)
        {
            Scripts.Broadcast(ours.owner, message, argument);
            if (ours.body is object && ours.body.owner != ours.owner)
                Scripts.Broadcast(ours.body.owner, message, argument);
        }
    }
}

namespace UnityEngine
{
    public struct ContactPoint2D
    {
        public Vector2 point { get; internal set; }
        public Vector2 normal { get; internal set; }
    }

    public class Collision2D
    {
        internal ContactPoint2D contact;

        /// <summary>The other object's.</summary>
        public Collider2D collider { get; internal set; }

        /// <summary>False while a body passes through a one-way platform, which sends its messages all the same.</summary>
        public bool enabled { get; internal set; }
        public Vector2 relativeVelocity { get; internal set; }
        public int contactCount { get; internal set; }

        public ContactPoint2D GetContact(int index) =>
            index >= 0 && index < contactCount
                ? contact
                : throw new System.ArgumentOutOfRangeException(nameof(index));
    }
}
