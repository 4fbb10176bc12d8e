using System.Collections.Generic;
using System.Linq;
using UnityStandIn;

namespace UnityEngine
{
    public sealed partial class BoxCollider2D : Collider2D
    {
        [SerializeField]
        Vector2 sides = Vector2.one;

        [SerializeField]
        float rounding;

        public Vector2 size
        {
            get => Native(sides);
            set => Reshape(ref sides, value);
        }
        public float edgeRadius
        {
            get => Native(rounding);
            set => Reshape(ref rounding, value);
        }

        internal override IEnumerable<Vector2[]> Build(Vector2 scale) =>
            new[] { Convex.Rectangle(default, sides) };

        internal override float RadiusAt(Vector2 scale) => rounding;
    }

    public sealed partial class CircleCollider2D : Collider2D
    {
        [SerializeField]
        float localRadius = 0.5f;

        public float radius
        {
            get => Native(localRadius);
            set => Reshape(ref localRadius, value);
        }

        internal override PhysicsShapeType2D Kind => PhysicsShapeType2D.Circle;

        internal override IEnumerable<Vector2[]> Build(Vector2 scale) => new[] { new Vector2[1] };

        internal override float RadiusAt(Vector2 scale) => localRadius * Mathf.Max(scale.x, scale.y);
    }

    public enum CapsuleDirection2D
    {
        Vertical,
        Horizontal,
    }

    public sealed partial class CapsuleCollider2D : Collider2D
    {
        [SerializeField]
        Vector2 sides = new Vector2(0.5f, 1);

        [SerializeField]
        CapsuleDirection2D way;

        public Vector2 size
        {
            get => Native(sides);
            set => Reshape(ref sides, value);
        }
        public CapsuleDirection2D direction
        {
            get => Native(way);
            set => Reshape(ref way, value);
        }

        internal override PhysicsShapeType2D Kind => PhysicsShapeType2D.Capsule;

        internal override IEnumerable<Vector2[]> Build(Vector2 scale)
        {
            Vector2 end =
                way == CapsuleDirection2D.Vertical
                    ? Vector2.up * Mathf.Max(0, sides.y / 2 - RadiusAt(scale) / scale.y)
                    : Vector2.right * Mathf.Max(0, sides.x / 2 - RadiusAt(scale) / scale.x);
            return new[] { new[] { -end, end } };
        }

        internal override float RadiusAt(Vector2 scale) =>
            (way == CapsuleDirection2D.Vertical ? sides.x * scale.x : sides.y * scale.y) / 2;
    }

    /// <summary>A chain of lines, with no inside.</summary>
    public sealed partial class EdgeCollider2D : Collider2D
    {
        [SerializeField]
        Vector2[] chain = { Vector2.left / 2, Vector2.right / 2 };

        [SerializeField]
        float rounding;

        public Vector2[] points
        {
            get => Native(chain);
            set => Reshape(ref chain, value);
        }
        public float edgeRadius
        {
            get => Native(rounding);
            set => Reshape(ref rounding, value);
        }

        internal override PhysicsShapeType2D Kind => PhysicsShapeType2D.Edges;

        internal override IEnumerable<Vector2[]> Build(Vector2 scale) => new[] { chain };

        internal override float RadiusAt(Vector2 scale) => rounding;
    }

    /// <summary>Has one path, which may be concave. It is cut into triangles.</summary>
    public sealed partial class PolygonCollider2D : Collider2D
    {
        [SerializeField]
        Vector2[] path = Convex.Rectangle(default, Vector2.one);

        public Vector2[] points
        {
            get => Native(path);
            set => Reshape(ref path, value);
        }
        public int pathCount => Native(1);

        public Vector2[] GetPath(int index) => new[] { points }[index].ToArray();

        internal override IEnumerable<Vector2[]> Build(Vector2 scale)
        {
            static float Turn(Vector2 a, Vector2 b, Vector2 c) => Vector2.Dot((b - a).Left, c - a);
            var left = path.ToList();
            if (path.Select((point, i) => Turn(default, point, path[(i + 1) % path.Length])).Sum() < 0)
                left.Reverse();
            for (int i = 0; i < left.Count && left.Count > 2; i++)
            {
                var (a, b, c) = (
                    left[(i + left.Count - 1) % left.Count],
                    left[i],
                    left[(i + 1) % left.Count]
                );
                bool Covers(Vector2 p) =>
                    p != a
                    && p != b
                    && p != c
                    && Turn(a, b, p) >= 0
                    && Turn(b, c, p) >= 0
                    && Turn(c, a, p) >= 0;
                if (Turn(a, b, c) <= 0 || left.Exists(Covers))
                    continue;
                yield return new[] { a, b, c };
                left.RemoveAt(i);
                i = -1;
            }
        }
    }

    /// <summary>
    /// Takes over the polygons of the colliders that are merged into it, which then have none. As outlines, which is the
    /// default, it is hollow. Here, polygons join only along an edge that both have whole, as tiles do.
    /// </summary>
    [RequireComponent(typeof(Rigidbody2D))]
    public sealed partial class CompositeCollider2D : Collider2D
    {
        public enum GeometryType
        {
            Outlines,
            Polygons,
        }

        [SerializeField]
        GeometryType geometry;

        [SerializeField]
        float rounding;

        public GeometryType geometryType
        {
            get => Native(geometry);
            set => Reshape(ref geometry, value);
        }
        public float edgeRadius
        {
            get => Native(rounding);
            set => Reshape(ref rounding, value);
        }

        internal override PhysicsShapeType2D Kind =>
            geometry == GeometryType.Outlines ? PhysicsShapeType2D.Edges : PhysicsShapeType2D.Polygon;

        internal override IEnumerable<Vector2[]> Build(Vector2 scale)
        {
            var polygons =
                from part in body?.colliders ?? new List<Collider2D>()
                where part.isMerged
                from outline in part.outlines
                select outline
                    .Select(point => (Vector2)owner.pose.ToLocal(part.owner.pose.ToWorld(point)))
                    .ToArray();
            return geometry == GeometryType.Polygons ? polygons : Trace(polygons);
        }

        internal override float RadiusAt(Vector2 scale) => geometry == GeometryType.Outlines ? rounding : 0;

        static IEnumerable<Vector2[]> Trace(IEnumerable<Vector2[]> polygons)
        {
            var all = new HashSet<(Vector2 from, Vector2 to)>(
                polygons.SelectMany(points =>
                    points.Select((point, i) => (point, points[(i + 1) % points.Length]))
                )
            );
            var outer = all.Where(edge => !all.Contains((edge.to, edge.from))).ToList();
            while (outer.Count > 0)
            {
                var chain = new List<Vector2> { outer[0].from };
                for (
                    int at;
                    (at = outer.FindIndex(edge => edge.from == chain.Last())) >= 0;
                    outer.RemoveAt(at)
                )
                {
                    var (from, to) = outer[at];
                    if (
                        chain.Count > 1
                        && (from - chain[chain.Count - 2]).normalized == (to - from).normalized
                    )
                        chain.RemoveAt(chain.Count - 1);
                    chain.Add(to);
                }
                yield return chain.ToArray();
            }
        }
    }

    public class Effector2D : Behaviour { }

    /// <summary>Changes contacts only. Queries meet its colliders from every side.</summary>
    public partial class PlatformEffector2D : Effector2D
    {
        [SerializeField]
        internal bool isOneWay = true;

        [SerializeField]
        internal float arc = 180;

        public bool useOneWay
        {
            get => Native(isOneWay);
            set => isOneWay = Native(value);
        }
        public float surfaceArc
        {
            get => Native(arc);
            set => arc = Native(value);
        }
    }
}
