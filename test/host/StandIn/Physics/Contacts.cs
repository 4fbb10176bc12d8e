using System.Collections.Generic;
using UnityEngine;

namespace UnityStandIn
{
    /// <summary>Turns each step's touching pairs into Enter, Stay and Exit messages.</summary>
    static class Contacts
    {
        static Dictionary<long, Pair> now = new Dictionary<long, Pair>(),
            before = new Dictionary<long, Pair>();

        // One object serves every callback, as with Physics.reuseCollisionCallbacks.
        static readonly Collision collision = new Collision();

        struct Pair
        {
            public Collider A,
                B;
            public int Epochs;
            public Vector3 Normal,
                Relative;
        }

        public static void Reset()
        {
            now.Clear();
            before.Clear();
        }

        public static void Add(Collider a, Collider b, Vector3 normal, Vector3 relative)
        {
            // The multiplier keeps the key's halves from cancelling in its hash.
            long key = Mathf.Min(a.id, b.id) * 0x1_0001_0003L + Mathf.Max(a.id, b.id);
            now.TryAdd(
                key,
                new Pair
                {
                    A = a,
                    B = b,
                    Epochs = a.epoch + b.epoch,
                    Normal = normal,
                    Relative = relative,
                }
            );
        }

        public static void Deliver()
        {
            foreach (var entry in now)
                SendMessages(
                    entry.Value,
                    before.TryGetValue(entry.Key, out var old) && old.Epochs == entry.Value.Epochs ? 1 : 0
                );
            foreach (var entry in before)
            {
                if (!now.ContainsKey(entry.Key))
                    SendMessages(entry.Value, 2);
            }
            (now, before) = (before, now);
            now.Clear();
        }

        static void SendMessages(Pair pair, int messageOffset)
        {
            // Unity sends no Exit for a collider that was disabled or destroyed.
            if (pair.A.epoch + pair.B.epoch != pair.Epochs)
                return;
            SendMessages(pair.A, pair.B, messageOffset, pair.Normal, pair.Relative);
            SendMessages(pair.B, pair.A, messageOffset, -pair.Normal, -pair.Relative);
        }

        static void SendMessages(
            Collider ours,
            Collider other,
            int messageOffset,
            Vector3 normal,
            Vector3 relative
        )
        {
            var bodyOwner = ours.body?.owner ?? ours.owner;
            if (ours.trigger || other.trigger)
            {
                Scripts.Broadcast(ours.owner, Message.OnTriggerEnter + messageOffset, other);
                if (bodyOwner != ours.owner)
                    Scripts.Broadcast(bodyOwner, Message.OnTriggerEnter + messageOffset, other);
                return;
            }
            (collision.collider, collision.relativeVelocity, collision.contactCount) = (
                other,
                relative,
                messageOffset == 2 ? 0 : 1
            );
            (collision.ours, collision.normal) = (ours, normal);
            Scripts.Broadcast(bodyOwner, Message.OnCollisionEnter + messageOffset, collision);
        }
    }
}
