using System.Collections.Generic;
using UnityStandIn;

namespace UnityEngine
{
    public abstract partial class Collider : Component
    {
        internal Shape shape;
        internal Bounds box;
        internal BroadPhase.Place place;
        internal Rigidbody body;
        internal PhysicsScene physics;

        [SerializeField]
        internal bool trigger;

        [SerializeField]
        internal Vector3 middle;
        Vector3 offsetOnBody;
        Quaternion turnOnBody;

        public bool enabled
        {
            get => Native(switchedOn);
            set => Switch(value);
        }
        public bool isTrigger
        {
            get => Native(trigger);
            set => trigger = Native(value);
        }
        public Rigidbody attachedRigidbody => Native(body);
        public Bounds bounds => Native(live ? box : new Bounds(owner.pose.Position, Vector3.zero));

        public Vector3 ClosestPoint(Vector3 position) => Native(shape.Nearest(position));

        internal static void Reattach(GameObject root)
        {
            var colliders = new List<Collider>();
            root.Collect(colliders, false);
            foreach (var collider in colliders)
            {
                if (collider.live)
                    collider.Activate();
            }
        }

        /// <summary>The half size of the shape's box, and its radius, at this scale.</summary>
        internal abstract (Vector3, float) Measure(Vector3 scale);

        internal override void Activate()
        {
            body?.colliders.Remove(this);
            body = owner.Above<Rigidbody>(false) is Rigidbody found && found.live ? found : null;
            body?.colliders.Add(this);
            physics = owner.Home.physics;
            SyncPose();
        }

        internal override void Deactivate()
        {
            body?.colliders.Remove(this);
            body = null;
            BroadPhase.Remove(this);
        }

        internal override void SyncPose()
        {
            if (!live)
                return;
            var pose = owner.pose;
            (shape.Half, shape.Radius) = Measure(pose.Scale.Unsigned);
            if (body is null)
            {
                MoveTo(pose.ToWorld(middle), pose.Rotation);
                return;
            }
            var undo = body.owner.pose.Rotation.Conjugate;
            (offsetOnBody, turnOnBody) = (
                undo * (pose.ToWorld(middle) - body.owner.pose.Position),
                undo * pose.Rotation
            );
            FollowBody();
        }

        internal void FollowBody() =>
            MoveTo(body.place + body.facing * offsetOnBody, body.facing * turnOnBody);

        internal void MoveTo(Vector3 centre, Quaternion rotation)
        {
            shape.Place(centre, rotation);
            box = shape.Bounds;
            BroadPhase.Update(this);
        }

        internal void Resize<T>(ref T field, T value)
        {
            field = Native(value);
            SyncPose();
        }

        internal static (Vector3, float) Capsule(float radius, float height, Vector3 scale)
        {
            radius *= Mathf.Max(scale.x, scale.z);
            return (Vector3.up * Mathf.Max(0, height * scale.y / 2 - radius), radius);
        }
    }

    public class BoxCollider : Collider
    {
        [SerializeField]
        Vector3 sides = Vector3.one;

        public Vector3 center
        {
            get => Native(middle);
            set => Resize(ref middle, value);
        }
        public Vector3 size
        {
            get => Native(sides);
            set => Resize(ref sides, value);
        }

        internal override (Vector3, float) Measure(Vector3 scale) => (Vector3.Scale(sides, scale) / 2, 0);
    }

    public class SphereCollider : Collider
    {
        [SerializeField]
        float localRadius = 0.5f;

        public Vector3 center
        {
            get => Native(middle);
            set => Resize(ref middle, value);
        }
        public float radius
        {
            get => Native(localRadius);
            set => Resize(ref localRadius, value);
        }

        internal override (Vector3, float) Measure(Vector3 scale) =>
            (Vector3.zero, localRadius * Mathf.Max(scale.x, Mathf.Max(scale.y, scale.z)));
    }

    public class CapsuleCollider : Collider
    {
        [SerializeField]
        float localRadius = 0.5f,
            length = 1;

        public Vector3 center
        {
            get => Native(middle);
            set => Resize(ref middle, value);
        }
        public float radius
        {
            get => Native(localRadius);
            set => Resize(ref localRadius, value);
        }
        public float height
        {
            get => Native(length);
            set => Resize(ref length, value);
        }

        /// <summary>0 is X, 1 is Y and 2 is Z. To the stand-in's physics, every capsule lies along Y.</summary>
        public int direction { get; set; } = 1;

        internal override (Vector3, float) Measure(Vector3 scale) => Capsule(localRadius, length, scale);
    }
}
