using System;
using System.Collections.Generic;
using UnityEngine;

namespace UnityStandIn
{
    /// <summary>The step of 2D physics. It costs nothing until a play has a 2D body or collider.</summary>
    static class Simulation2D
    {
        public const float ContactOffset = 0.01f;
        const float Friction = 0.4f;
        const int Passes = 4;

        public static readonly List<Collider2D> Colliders = new List<Collider2D>();
        public static readonly List<Transform> Moved = new List<Transform>();
        public static readonly int[] IgnoredLayers = new int[32];
        public static Vector2 Gravity = new Vector2(0, -9.81f);
        public static bool IsUsed,
            HitTriggers = true,
            StartInColliders = true;
        static readonly ComponentList<Rigidbody2D> bodies = new ComponentList<Rigidbody2D>();
        static float fraction;

        public static void Reset()
        {
            Moved.Clear();
            Contacts2D.Reset();
            Array.Clear(IgnoredLayers, 0, 32);
            (Gravity, IsUsed, HitTriggers, StartInColliders) = (new Vector2(0, -9.81f), false, true, true);
        }

        public static void Add(Collider2D collider)
        {
            IsUsed = true;
            Colliders.Add(collider);
        }

        public static void Add(Rigidbody2D body)
        {
            IsUsed = true;
            bodies.Add(body);
        }

        public static void SyncTransforms()
        {
            foreach (var pose in Moved)
            {
                if (!pose.destroyed)
                    Sync(pose);
                pose.unsynced2D = false;
            }
            Moved.Clear();
        }

        public static void Step()
        {
            if (!IsUsed)
                return;
            SyncTransforms();
            bodies.Run(body => body.Accelerate(Time.Step));
            bodies.Run(body => Touch(body, separates: false));
            bodies.Run(body => body.Integrate(Time.Step));
            bodies.Run(body => Touch(body, separates: true));
            bodies.Run(body => body.ShowStep());
            Contacts2D.Deliver();
        }

        public static void Interpolate(float sinceStep)
        {
            fraction = sinceStep;
            if (IsUsed)
                bodies.Run(body => body.ShowBetweenSteps(fraction));
        }

        static void Sync(Transform pose)
        {
            pose.owner.Own<Rigidbody2D>()?.SyncPose();
            foreach (var component in pose.owner.components)
                (component as Collider2D)?.SyncPose();
            foreach (var child in pose.children)
                Sync(child);
        }

        /// <summary>Before the move it stops what presses on a surface. After it, it also pushes overlaps apart.</summary>
        static void Touch(Rigidbody2D body, bool separates)
        {
            if (!body.takesPart || body.kind == RigidbodyType2D.Static)
                return;
            foreach (var ours in body.colliders)
            foreach (var other in Colliders)
            {
                bool overlapOnly = ours.trigger || other.trigger;
                if (!Meet(ours, other) || !(overlapOnly || body.IsDynamic || body.touchesAll))
                    continue;
                for (int pass = 0; pass < Passes; pass++)
                {
                    float gap = Deepest(ours, other, out Vector2 normal, out Vector2 point);
                    if (gap > (overlapOnly ? 0 : ContactOffset))
                        break;
                    Vector2 relative = (other.body?.speed ?? default) - body.speed;
                    bool blocks = Contacts2D.Add(ours, other, normal, point, relative);
                    if (overlapOnly || !blocks || !body.IsDynamic)
                        break;
                    Push(body, other.body, normal, relative, separates ? Mathf.Max(0, -gap) : 0);
                    if (!separates || gap > -1e-4f)
                        break;
                }
            }
        }

        static bool Meet(Collider2D a, Collider2D b) =>
            a.body != b.body
            && a.box.IsNear(b.box, default, ContactOffset)
            && b.IsSimulated
            && a.physics == b.physics
            && (IgnoredLayers[a.owner.layerIndex] >> b.owner.layerIndex & 1) == 0;

        static float Deepest(Collider2D ours, Collider2D other, out Vector2 normal, out Vector2 point)
        {
            float least = Mathf.Infinity;
            normal = point = default;
            foreach (Convex a in ours.pieces)
            foreach (Convex b in other.pieces)
            {
                if (
                    a.IsNear(b, default, ContactOffset)
                    && a.Gap(b, default, out var way, out var at) is var gap
                    && gap < least
                )
                    (least, normal, point) = (gap, way, at);
            }
            return least;
        }

        static void Push(Rigidbody2D body, Rigidbody2D other, Vector2 normal, Vector2 relative, float depth)
        {
            float share = other?.IsDynamic == true ? 0.5f : 1,
                blow = Mathf.Max(0, Vector2.Dot(relative, normal)),
                rub = Mathf.Clamp(Vector2.Dot(relative, normal.Left), -Friction * blow, Friction * blow);
            Vector2 change = (normal * blow + normal.Left * rub) * share;
            body.speed += body.Free(change);
            body.spin -= rub * share * Mathf.Rad2Deg;
            body.Shift(normal * (depth * share));
            if (share == 1)
                return;
            other.speed -= other.Free(change);
            other.Shift(normal * (-depth * share));
        }
    }
}
