using System;
using System.Collections.Generic;
using UnityStandIn;

namespace UnityEngine
{
    /// <summary>
    /// A query gives each collider once, however many shapes it has. Casts give the nearest first, and overlaps give the
    /// newest first. A list grows to hold them all, and an array takes what fits.
    /// </summary>
    public readonly struct PhysicsScene2D : IEquatable<PhysicsScene2D>
    {
        static readonly Convex circle = new Convex(0, new Vector2[1]),
            box = new Convex(0, new Vector2[4]);
        static readonly List<RaycastHit2D> hits = new List<RaycastHit2D>();
        readonly int handle;

        internal PhysicsScene2D(int handle) => this.handle = handle;

        public static bool operator ==(PhysicsScene2D lhs, PhysicsScene2D rhs) => lhs.Equals(rhs);

        public static bool operator !=(PhysicsScene2D lhs, PhysicsScene2D rhs) => !lhs.Equals(rhs);

        public bool Equals(PhysicsScene2D other) => handle == other.handle;

        public override bool Equals(object other) => other is PhysicsScene2D scene && Equals(scene);

        public override int GetHashCode() => handle;

        public int Raycast(
            Vector2 origin,
            Vector2 direction,
            float distance,
            ContactFilter2D contactFilter,
            RaycastHit2D[] results
        )
        {
            int count = Mathf.Min(results.Length, Raycast(origin, direction, distance, contactFilter, hits));
            hits.CopyTo(0, results, 0, count);
            return count;
        }

        public int Raycast(
            Vector2 origin,
            Vector2 direction,
            float distance,
            ContactFilter2D contactFilter,
            List<RaycastHit2D> results
        ) => Cast(Circle(origin, 0), direction, distance, contactFilter, results);

        public int CircleCast(
            Vector2 origin,
            float radius,
            Vector2 direction,
            float distance,
            ContactFilter2D contactFilter,
            List<RaycastHit2D> results
        ) => Cast(Circle(origin, radius), direction, distance, contactFilter, results);

        public int BoxCast(
            Vector2 origin,
            Vector2 size,
            float angle,
            Vector2 direction,
            float distance,
            ContactFilter2D contactFilter,
            List<RaycastHit2D> results
        ) => Cast(Box(origin, size, angle), direction, distance, contactFilter, results);

        public int OverlapPoint(Vector2 point, ContactFilter2D contactFilter, List<Collider2D> results) =>
            Overlap(Circle(point, 0), 0, contactFilter, results);

        public int OverlapCircle(
            Vector2 point,
            float radius,
            ContactFilter2D contactFilter,
            List<Collider2D> results
        ) => Overlap(Circle(point, radius), 0, contactFilter, results);

        /// <summary>Polygons have a skin of the contact offset, so it also finds what is that near on both sides.</summary>
        public int OverlapBox(
            Vector2 point,
            Vector2 size,
            float angle,
            ContactFilter2D contactFilter,
            List<Collider2D> results
        ) => Overlap(Box(point, size, angle), 2 * Simulation2D.ContactOffset, contactFilter, results);

        static Convex Circle(Vector2 centre, float radius)
        {
            (circle.Points[0], circle.Radius) = (centre, radius);
            circle.Measure();
            return circle;
        }

        static Convex Box(Vector2 centre, Vector2 size, float angle)
        {
            Convex.SetRectangle(box.Points, centre, size, angle);
            box.Measure();
            return box;
        }

        bool Admits(Collider2D collider, in ContactFilter2D filter) =>
            collider.IsSimulated && collider.physics == this && filter.Admits(collider);

        int Overlap(Convex shape, float skin, in ContactFilter2D filter, List<Collider2D> results)
        {
            EngineCalls.Counted(results).Clear();
            foreach (Collider2D collider in Simulation2D.Colliders)
            {
                if (!shape.IsNear(collider.box, default, skin) || !Admits(collider, filter))
                    continue;
                foreach (Convex piece in collider.pieces)
                {
                    if (!shape.IsNear(piece, default, skin) || shape.Gap(piece, default, out _, out _) > skin)
                        continue;
                    results.Insert(0, collider);
                    break;
                }
            }
            return results.Count;
        }

        int Cast(
            Convex shape,
            Vector2 direction,
            float range,
            in ContactFilter2D filter,
            List<RaycastHit2D> results
        )
        {
            EngineCalls.Counted(results).Clear();
            (direction, range) = (direction.normalized, Mathf.Min(range, 1e5f));
            if (direction == Vector2.zero || range <= 0)
                return 0;
            foreach (Collider2D collider in Simulation2D.Colliders)
            {
                if (!shape.IsNear(collider.box, direction * range, 1e-4f) || !Admits(collider, filter))
                    continue;
                var hit = new RaycastHit2D { target = collider, distance = Mathf.Infinity };
                foreach (Convex piece in collider.pieces)
                {
                    if (
                        shape.IsNear(piece, direction * range, 1e-4f)
                        && shape.Cast(piece, direction, range, out var normal, out var point) is var distance
                        && distance < hit.distance
                    )
                        (hit.distance, hit.point, hit.normal) = (
                            distance,
                            point,
                            distance > 0 ? normal : -direction
                        );
                }
                if (hit.distance > range || (hit.distance == 0 && !Simulation2D.StartInColliders))
                    continue;
                int at = results.Count;
                while (at > 0 && results[at - 1].distance > hit.distance)
                    at--;
                results.Insert(at, hit);
            }
            return results.Count;
        }
    }
}
