#if PUERFSM_PHYSICS_2D
using System.Collections.Generic;
using System.Linq;
using PuerFsm.Bodies;
using UnityEngine;

namespace PuerFsm.Editor.Export
{
    /// <summary>The shape of a 2D collider, or of a part of one, in world space.</summary>
    sealed class Outline2D
    {
        /// <summary>In degrees: the most that a round side turns at one corner.</summary>
        const float RoundStep = 22.5f;

        /// <summary>In metres. Every polygon has a skin about half as thick, which is no part of its shape.</summary>
        const float MinRadius = 0.02f;

        /// <summary>Of closed paths, one inside another is a hole.</summary>
        public readonly List<Vector2[]> Paths;
        public readonly bool IsOpen;

        Outline2D(IEnumerable<Vector2[]> paths, bool isOpen = false) =>
            (Paths, IsOpen) = (paths.ToList(), isOpen);

        /// <summary>Empty for a collider that is merged into a composite, or whose shape Unity has yet to make.</summary>
        public static IEnumerable<Outline2D> Of(Collider2D collider)
        {
            if (!collider.enabled)
                return Enumerable.Empty<Outline2D>();
            var all = collider.gameObject.activeInHierarchy
                ? FromShapes(collider)
                : new[] { FromSettings(collider) };
            return all.Where(outline => outline?.Paths.Count > 0);
        }

        /// <summary>Whether a path lies inside an odd number of the others.</summary>
        public bool IsHole(Vector2[] path)
        {
            Vector2 point = (path[0] + path[1]) / 2;
            bool Crosses((Vector2 a, Vector2 b) edge) =>
                edge.a.y > point.y != edge.b.y > point.y
                && point.x < edge.a.x + (point.y - edge.a.y) / (edge.b.y - edge.a.y) * (edge.b.x - edge.a.x);
            return !IsOpen && Paths.Where(other => other != path).SelectMany(EdgesOf).Count(Crosses) % 2 == 1;
        }

        static IEnumerable<Outline2D> FromShapes(Collider2D collider)
        {
            var group = new PhysicsShapeGroup2D();
            int count = collider.GetShapes(group);
            var (pieces, loops, local) = (new List<Vector2[]>(), new List<Vector2[]>(), new List<Vector2>());
            for (int i = 0; i < count; i++)
            {
                PhysicsShape2D shape = group.GetShape(i);
                local.Clear();
                group.GetShapeVertices(i, local);
                Vector2[] points = local
                    .Select(point => (Vector2)group.localToWorldMatrix.MultiplyPoint3x4(point))
                    .ToArray();
                if (shape.shapeType == PhysicsShapeType2D.Edges && collider is CompositeCollider2D)
                    loops.Add(points[0] == points.Last() ? points[1..] : points);
                else if (shape.shapeType == PhysicsShapeType2D.Edges)
                    yield return new Outline2D(new[] { points }, isOpen: true);
                else if (points.Length < 3 || (shape.radius > MinRadius && count == 1))
                    yield return new Outline2D(new[] { Rounded(points, shape.radius) });
                else
                    pieces.Add(points);
            }
            yield return new Outline2D(loops.Concat(Join(pieces)));
        }

        /// <summary>An inactive collider has no shapes. Null for a tilemap or a composite, which only Unity can work out.</summary>
        static Outline2D FromSettings(Collider2D collider)
        {
            Transform pose = collider.transform;
            Vector3 scale = Vector3.Max(pose.lossyScale, -pose.lossyScale);
            Vector2 At(Vector2 point) => pose.TransformPoint(point + collider.offset);
            Outline2D Round(float radius, params Vector2[] points) =>
                new Outline2D(new[] { Rounded(points.Distinct().ToArray(), radius) });
            switch (collider)
            {
                case BoxCollider2D box:
                    Vector2 half = box.size / 2;
                    Vector2 other = new Vector2(half.x, -half.y);
                    return Round(box.edgeRadius, At(half), At(other), At(-half), At(-other));
                case CircleCollider2D circle:
                    return Round(circle.radius * Mathf.Max(scale.x, scale.y), At(Vector2.zero));
                case CapsuleCollider2D capsule:
                    int along = capsule.direction == CapsuleDirection2D.Vertical ? 1 : 0;
                    Vector3 size = Vector3.Scale(capsule.size, scale);
                    Vector2 reach =
                        (Vector2)(along == 1 ? pose.up : pose.right)
                        * Mathf.Max(0, size[along] - size[1 - along])
                        / 2;
                    return Round(size[1 - along] / 2, At(Vector2.zero) - reach, At(Vector2.zero) + reach);
                case PolygonCollider2D polygon:
                    var paths = Enumerable
                        .Range(0, polygon.pathCount)
                        .Select(i => polygon.GetPath(i).Select(At).ToArray());
                    return new Outline2D(paths.Where(path => path.Length > 2));
                case EdgeCollider2D edge:
                    return new Outline2D(new[] { edge.points.Select(At).ToArray() }, isOpen: true);
                default:
                    return null;
            }
        }

        /// <summary>The outline at a distance round a point, a line or a convex polygon.</summary>
        static Vector2[] Rounded(Vector2[] core, float radius)
        {
            core = Anticlockwise(core);
            if (core.Length > 2 && radius <= MinRadius)
                return core;
            var outline = new List<Vector2>();
            for (int i = 0; i < core.Length; i++)
            {
                Vector2 before = core[i] - core[(i + core.Length - 1) % core.Length];
                Vector2 after = core[(i + 1) % core.Length] - core[i];
                float start = Spaces.AngleOf(before) - 90;
                float turn =
                    core.Length == 1
                        ? 360
                        : Mathf.Repeat(Spaces.AngleOf(after) - Spaces.AngleOf(before), 360);
                int steps = Mathf.Max(1, Mathf.CeilToInt(turn / RoundStep - 0.01f));
                for (int step = core.Length == 1 ? 1 : 0; step <= steps; step++)
                    outline.Add(core[i] + Spaces.DirectionAt(start + turn * step / steps) * radius);
            }
            return outline.ToArray();
        }

        /// <summary>Joins tiles, or the convex pieces of a polygon, by dropping each side that two of them share.</summary>
        static IEnumerable<Vector2[]> Join(List<Vector2[]> pieces)
        {
            static (int x, int y) Key(Vector2 point) =>
                (Mathf.RoundToInt(point.x * 1000), Mathf.RoundToInt(point.y * 1000));
            var onward = new SortedDictionary<(int x, int y), List<(int x, int y)>>();
            foreach (var (a, b) in pieces.Select(Anticlockwise).SelectMany(EdgesOf))
            {
                onward.TryAdd(Key(a), new List<(int, int)>());
                if (!(onward.TryGetValue(Key(b), out var back) && back.Remove(Key(a))))
                    onward[Key(a)].Add(Key(b));
            }
            foreach (var start in onward.Keys)
            {
                var path = new List<Vector2>();
                for (var at = start; onward[at].Count > 0; )
                {
                    path.Add(new Vector2(at.x, at.y) / 1000);
                    var next = onward[at][0];
                    onward[at].RemoveAt(0);
                    at = next;
                }
                Vector2[] corners = path.Where(
                        (point, i) =>
                            Mathf.Abs(
                                Cross(
                                    point - path[(i + path.Count - 1) % path.Count],
                                    path[(i + 1) % path.Count] - point
                                )
                            ) > 1e-6f
                    )
                    .ToArray();
                if (corners.Length > 2)
                    yield return corners;
            }
        }

        static Vector2[] Anticlockwise(Vector2[] path) =>
            EdgesOf(path).Sum(edge => Cross(edge.a - path[0], edge.b - path[0])) < 0
                ? Enumerable.Reverse(path).ToArray()
                : path;

        static IEnumerable<(Vector2 a, Vector2 b)> EdgesOf(Vector2[] path) =>
            path.Select((point, i) => (point, path[(i + 1) % path.Length]));

        static float Cross(Vector2 a, Vector2 b) => a.x * b.y - a.y * b.x;
    }
}
#endif
