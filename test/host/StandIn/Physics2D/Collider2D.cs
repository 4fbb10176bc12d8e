using System.Collections.Generic;
using System.Linq;
using UnityStandIn;

namespace UnityEngine
{
    /// <summary>Its shapes are the shadow of its Transform on the XY plane, so z counts for nothing.</summary>
    public abstract partial class Collider2D : Behaviour
    {
        /// <summary>In world space.</summary>
        internal Convex[] pieces = { };
        internal readonly Convex box = new Convex(0);
        internal Rigidbody2D body;
        internal PhysicsScene2D physics;

        [SerializeField]
        internal bool trigger;

        [SerializeField]
        internal bool hasEffector;

        [SerializeField]
        internal bool isMerged;

        [SerializeField]
        internal Vector2 middle;

        /// <summary>Each in its Transform's space. A chain of edges is one outline, and a piece for each edge.</summary>
        internal Vector2[][] outlines = { };
        Vector2[][] local =  { },
            onBody =  { };
        Vector2 builtAtScale;

        public bool isTrigger
        {
            get => Native(trigger);
            set => trigger = Native(value);
        }
        public bool usedByEffector
        {
            get => Native(hasEffector);
            set => hasEffector = Native(value);
        }
        public Vector2 offset
        {
            get => Native(middle);
            set => Reshape(ref middle, value);
        }
        public Rigidbody2D attachedRigidbody => Native(body);
        public CompositeCollider2D composite => Native(Composite);
        public int shapeCount => Native(pieces.Length > 0 ? outlines.Length : 0);

        /// <summary>Flat, at its Transform's z. Empty while it has no shapes.</summary>
        public Bounds bounds =>
            Native(
                pieces.Length == 0
                    ? new Bounds(owner.pose.Position, Vector3.zero)
                    : new Bounds(
                        (Vector3)((box.Min + box.Max) / 2) + Vector3.forward * owner.pose.Position.z,
                        box.Max - box.Min
                    )
            );

#if UNITY_2023_1_OR_NEWER
        public enum CompositeOperation
        {
            None,
            Merge,
        }

        public CompositeOperation compositeOperation
        {
            get => Native(isMerged) ? CompositeOperation.Merge : CompositeOperation.None;
            set => Reshape(ref isMerged, value == CompositeOperation.Merge);
        }
#else
        public bool usedByComposite
        {
            get => Native(isMerged);
            set => Reshape(ref isMerged, value);
        }
#endif

        internal bool IsSimulated => live && body?.takesPart != false;
        internal CompositeCollider2D Composite => isMerged ? body?.owner.Own<CompositeCollider2D>() : null;
        internal virtual PhysicsShapeType2D Kind => PhysicsShapeType2D.Polygon;

        /// <summary>The vertices are in its Rigidbody2D's space, or in the world's.</summary>
        public int GetShapes(PhysicsShapeGroup2D physicsShapeGroup)
        {
            Native(physicsShapeGroup).Clear();
            physicsShapeGroup.localToWorldMatrix = Matrix4x4.TRS(
                body?.place ?? default,
                Quaternion.Euler(0, 0, body?.angle ?? 0),
                Vector3.one
            );
            foreach (Vector2[] outline in pieces.Length > 0 ? outlines : new Vector2[0][])
                physicsShapeGroup.Add(Kind, pieces[0].Radius, outline.Select(OnBody));
            return physicsShapeGroup.shapeCount;
        }

        internal static void Reattach(GameObject root)
        {
            if (!Simulation2D.IsUsed)
                return;
            var colliders = new List<Collider2D>();
            root.Collect(colliders, false);
            colliders.FindAll(collider => collider.live).ForEach(collider => collider.Attach());
        }

        /// <summary>The outlines, before the offset.</summary>
        internal abstract IEnumerable<Vector2[]> Build(Vector2 scale);

        internal virtual float RadiusAt(Vector2 scale) => 0;

        internal override void Activate()
        {
            Simulation2D.Add(this);
            Attach();
        }

        internal override void Deactivate()
        {
            Contacts2D.EndAll(this);
            Simulation2D.Colliders.Remove(this);
            CompositeCollider2D mergedInto = Composite;
            body?.colliders.Remove(this);
            (body, pieces) = (null, new Convex[0]);
            mergedInto?.Rebuild();
        }

        internal override void SyncPose()
        {
            if (!live)
                return;
            if (!builtAtScale.Equals(owner.pose.Scale.Unsigned))
            {
                Rebuild();
                return;
            }
            for (int i = 0; i < pieces.Length; i++)
            for (int j = 0; j < local[i].Length; j++)
                onBody[i][j] = OnBody(local[i][j]);
            FollowBody();
        }

        internal void FollowBody()
        {
            (box.Min, box.Max) = (Vector3.positiveInfinity, -Vector3.positiveInfinity);
            for (int i = 0; i < pieces.Length; i++)
            {
                for (int j = 0; j < onBody[i].Length; j++)
                    pieces[i].Points[j] = body is null
                        ? onBody[i][j]
                        : body.place + onBody[i][j].Turned(body.angle);
                pieces[i].Measure();
                (box.Min, box.Max) = (
                    Vector3.Min(box.Min, pieces[i].Min),
                    Vector3.Max(box.Max, pieces[i].Max)
                );
            }
        }

        internal void Reshape<T>(ref T field, T value)
        {
            field = Native(value);
            Rebuild();
        }

        internal void Rebuild()
        {
            if (!live)
                return;
            builtAtScale = owner.pose.Scale.Unsigned;
            outlines = Build(builtAtScale)
                .Select(outline => outline.Select(point => point + middle).ToArray())
                .ToArray();
            local =
                Composite is object ? new Vector2[0][]
                : Kind != PhysicsShapeType2D.Edges ? outlines
                : outlines.SelectMany(chain => chain.Zip(chain.Skip(1), (a, b) => new[] { a, b })).ToArray();
            onBody = local.Select(points => new Vector2[points.Length]).ToArray();
            pieces = local
                .Select(points => new Convex(RadiusAt(builtAtScale), new Vector2[points.Length]))
                .ToArray();
            SyncPose();
            Composite?.Rebuild();
        }

        void Attach()
        {
            body?.colliders.Remove(this);
            body = owner.Above<Rigidbody2D>(false) is Rigidbody2D found && found.live ? found : null;
            body?.colliders.Add(this);
            physics = owner.Home.physics2D;
            Rebuild();
        }

        Vector2 OnBody(Vector2 point)
        {
            Vector3 world = owner.pose.ToWorld(point);
            return body is null
                ? (Vector2)world
                : ((Vector2)(world - body.owner.pose.Position)).Turned(-body.ShownAngle);
        }
    }

    public enum PhysicsShapeType2D
    {
        Circle,
        Capsule,
        Polygon,
        Edges,
    }

    public struct PhysicsShape2D
    {
        public PhysicsShapeType2D shapeType { get; set; }
        public float radius { get; set; }
        public int vertexCount { get; set; }
    }

    public class PhysicsShapeGroup2D
    {
        readonly List<(PhysicsShape2D shape, Vector2[] vertices)> shapes =
            new List<(PhysicsShape2D, Vector2[])>();

        public int shapeCount => shapes.Count;
        public Matrix4x4 localToWorldMatrix { get; set; }

        public void Clear() => shapes.Clear();

        public PhysicsShape2D GetShape(int shapeIndex) => shapes[shapeIndex].shape;

        public Vector2 GetShapeVertex(int shapeIndex, int vertexIndex) =>
            shapes[shapeIndex].vertices[vertexIndex];

        public void GetShapeVertices(int shapeIndex, List<Vector2> vertices)
        {
            vertices.Clear();
            vertices.AddRange(shapes[shapeIndex].vertices);
        }

        internal void Add(PhysicsShapeType2D kind, float radius, IEnumerable<Vector2> vertices)
        {
            Vector2[] all = vertices.ToArray();
            shapes.Add(
                (
                    new PhysicsShape2D
                    {
                        shapeType = kind,
                        radius = radius,
                        vertexCount = all.Length,
                    },
                    all
                )
            );
        }
    }
}
