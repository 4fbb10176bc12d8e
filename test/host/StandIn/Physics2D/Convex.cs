using UnityEngine;

namespace UnityStandIn
{
    /// <summary>A point, a line or a convex polygon of either winding, grown by a radius.</summary>
    sealed class Convex
    {
        const float Touching = 1e-5f;

        public readonly Vector2[] Points;
        public float Radius;
        public Vector2 Min,
            Max;

        public Convex(float radius, params Vector2[] points) => (Radius, Points) = (radius, points);

        public static Vector2[] Rectangle(Vector2 centre, Vector2 size)
        {
            var corners = new Vector2[4];
            SetRectangle(corners, centre, size, 0);
            return corners;
        }

        public static void SetRectangle(Vector2[] corners, Vector2 centre, Vector2 size, float degrees)
        {
            for (int i = 0; i < 4; i++)
                corners[i] =
                    centre
                    + new Vector2(i % 3 == 0 ? -size.x : size.x, i < 2 ? -size.y : size.y).Turned(degrees)
                        / 2;
        }

        /// <summary>Call it after changing the points.</summary>
        public void Measure()
        {
            (Min.x, Max.x) = Span(Vector2.right);
            (Min.y, Max.y) = Span(Vector2.up);
            Min -= Vector2.one * Radius;
            Max += Vector2.one * Radius;
        }

        /// <summary>Whether its bounds come within a margin of another's, on the way that it moves.</summary>
        public bool IsNear(Convex other, Vector2 way, float margin) =>
            Min.x + Mathf.Min(way.x, 0) - margin <= other.Max.x
            && Max.x + Mathf.Max(way.x, 0) + margin >= other.Min.x
            && Min.y + Mathf.Min(way.y, 0) - margin <= other.Max.y
            && Max.y + Mathf.Max(way.y, 0) + margin >= other.Min.y;

        /// <summary>The gap to another when this is shifted, which is negative if they overlap.</summary>
        /// <param name="normal">From the other toward this.</param>
        /// <param name="point">On the other.</param>
        public float Gap(Convex other, Vector2 shift, out Vector2 normal, out Vector2 point)
        {
            float gap = Mathf.Infinity;
            (normal, point) = (Vector2.up, default);
            for (int i = 0; i < Points.Length; i++)
            for (int j = 0; j < other.Points.Length; j++)
            {
                Vector2 ours = Points[i] + shift,
                    theirs = other.Points[j];
                Keep(ours, other.NearestOnEdge(j, ours), ref gap, ref normal, ref point);
                Keep(NearestOnEdge(i, theirs - shift) + shift, theirs, ref gap, ref normal, ref point);
            }
            if (Points.Length + other.Points.Length > 3)
            {
                var (widest, axis) = (Mathf.NegativeInfinity, normal);
                Separate(this, other, shift, ref widest, ref axis);
                Separate(other, other, shift, ref widest, ref axis);
                // Where a face decides, its normal is exact, and that between two near points is not.
                if (widest <= 0 || gap - widest < Touching)
                    (gap, normal) = (widest, axis);
            }
            point += normal * other.Radius;
            return gap - Radius - other.Radius;
        }

        /// <summary>How far it can move before it meets another: 0 if it starts in it, and infinite if never.</summary>
        public float Cast(Convex other, Vector2 direction, float range, out Vector2 normal, out Vector2 point)
        {
            float travelled = 0;
            float gap = Gap(other, default, out normal, out point);
            for (int i = 0; i < 32 && gap > Touching; i++)
            {
                float closing = -Vector2.Dot(normal, direction);
                if (closing <= 1e-6f || (travelled += gap / closing) > range)
                    return Mathf.Infinity;
                gap = Gap(other, direction * travelled, out Vector2 next, out point);
                if (gap > Touching)
                    normal = next;
            }
            return travelled;
        }

        static void Keep(Vector2 ours, Vector2 theirs, ref float gap, ref Vector2 normal, ref Vector2 point)
        {
            float distance = Vector2.Distance(ours, theirs);
            if (distance < gap)
                (gap, normal, point) = (distance, distance > 0 ? (ours - theirs) / distance : normal, theirs);
        }

        void Separate(Convex faces, Convex other, Vector2 shift, ref float widest, ref Vector2 best)
        {
            for (int i = 0; faces.Points.Length > 1 && i < faces.Points.Length; i++)
            {
                Vector2 along = faces.Edge(i).normalized;
                // A line has ends, too.
                Vector2 axis = faces.Points.Length == 2 && i == 1 ? along : along.Left;
                if (axis == Vector2.zero)
                    continue;
                var (low, high) = Span(axis);
                var (otherLow, otherHigh) = other.Span(axis);
                float moved = Vector2.Dot(shift, axis);
                if (low + moved - otherHigh > widest)
                    (widest, best) = (low + moved - otherHigh, axis);
                if (otherLow - high - moved > widest)
                    (widest, best) = (otherLow - high - moved, -axis);
            }
        }

        Vector2 Edge(int index) => Points[(index + 1) % Points.Length] - Points[index];

        Vector2 NearestOnEdge(int index, Vector2 point)
        {
            Vector2 edge = Edge(index);
            float squared = edge.sqrMagnitude;
            return Points[index]
                + edge
                    * (squared > 0 ? Mathf.Clamp01(Vector2.Dot(point - Points[index], edge) / squared) : 0);
        }

        (float low, float high) Span(Vector2 axis)
        {
            var (low, high) = (Mathf.Infinity, Mathf.NegativeInfinity);
            foreach (Vector2 point in Points)
                (low, high) = (
                    Mathf.Min(low, Vector2.Dot(point, axis)),
                    Mathf.Max(high, Vector2.Dot(point, axis))
                );
            return (low, high);
        }
    }
}
